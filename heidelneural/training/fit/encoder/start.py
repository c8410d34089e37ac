"""Where training starts: from a pretrained encoder, or from a model folder."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import torch
from tokenizers import Regex, Tokenizer, pre_tokenizers
from transformers import AutoModel, AutoTokenizer, logging

from heidelneural import cir
from heidelneural.errors import SettingError, SetupError
from heidelneural.model import folder as files
from heidelneural.model.backends import in_torch
from heidelneural.model.cleaning import Ints
from heidelneural.model.encoder.network import Network
from heidelneural.model.encoder.predictor import Predictor
from heidelneural.model.encoder.subwords import NUMBER_TOKENS, Splitter
from heidelneural.model.encoder.tense import load_scores
from heidelneural.model.weights import Arrays, Floats, Lexicon, WordTable, load_weights
from heidelneural.training.fit.recipe import ATTRIBUTES, Architecture


@dataclass
class Model:
    """A model in training."""

    config: dict[str, Any]
    splitter: Splitter
    table: WordTable
    network: Network
    tense_scores: Floats | None = None

    @property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.table, self.network.tuned_ids.cpu().numpy())

    @property
    def weights(self) -> Arrays:
        return {name: tensor.cpu().numpy() for name, tensor in self.network.state_dict().items()}

    def predictor(self) -> Predictor:
        steps = self.network.transitions.detach()
        networks = [in_torch(getattr(self.network, n), str(steps.device)) for n in files.GRAPHS]
        return Predictor(self.config, self.splitter, self.lexicon, networks, steps.cpu().numpy())

    def tune(self, ids: Ints) -> None:
        """Give these tokens a learned correction too, which starts at zero."""
        state = self.network.state_dict()
        added = torch.from_numpy(np.setdiff1d(ids, state["tuned_ids"].numpy()))
        for name in ("gate.tuned.weight", "extractor.tuned.weight"):
            state[name] = torch.nn.functional.pad(state[name], (0, 0, 0, len(added)))
        state["tuned_ids"] = torch.cat([state["tuned_ids"], added])
        self.network = Network(self.config, state["tuned_ids"])
        self.network.load_state_dict(state)


def from_folder(folder: files.ModelFolder, weights: Arrays | None = None) -> Model:
    weights = weights or load_weights(folder.file(files.WEIGHTS))
    network = Network(folder.config, torch.from_numpy(weights["tuned_ids"]))
    network.load_state_dict({name: torch.from_numpy(array) for name, array in weights.items()})
    splitter = Splitter.load(folder.file(files.TOKENIZER))
    table = WordTable.load(folder.file(files.EMBEDDINGS))
    tense_scores = load_scores(folder.path / files.TENSE)
    return Model(dict(folder.config), splitter, table, network, tense_scores)


def from_encoder(architecture: Architecture) -> Model:
    """Cut the extractor and the slot model out of a Hugging Face encoder."""
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        tokenizer = AutoTokenizer.from_pretrained(architecture.base)
        encoder = AutoModel.from_pretrained(architecture.base, dtype=torch.float32)
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0][:200]
        raise SetupError(
            f"{architecture.base}: {cause} Give --base an encoder's name or folder."
        ) from None
    skipped = architecture.extractor_layers if architecture.slot_input == "states" else 0
    needed = max(architecture.extractor_layers, skipped + architecture.slot_layers)
    if needed > encoder.config.num_hidden_layers:
        raise SettingError(
            f"{architecture.base} has {encoder.config.num_hidden_layers} layers, and the model "
            f"needs {needed}. Lower --extractor-layers or --slot-layers."
        )
    words = encoder.get_input_embeddings().weight.detach()
    settings = encoder.config.to_dict()
    config = asdict(architecture) | {
        "format": 1,
        "heads": ["gate", "tags", "slots", "crf", *ATTRIBUTES],
        "encoder": {k: v for k, v in settings.items() if not k.startswith("_") and k != "dtype"},
        "word_width": words.shape[1],
        "state_width": architecture.tuning_rank
        + (settings["hidden_size"] if skipped else words.shape[1]),
        "vocabulary": list(cir.vocabulary()),
        "attributes": ATTRIBUTES,
        "margin": [max(8, architecture.context[0]), max(6, architecture.context[1])],
        "gate_threshold": -1.0,
        "threshold": 0.5,
        "least_confidence": 0.5,
        "tense_threshold": 0.7,
    }
    network = Network(config, torch.zeros(0, dtype=torch.int64))
    _copy_layers(encoder, network.extractor.encoder, 0)
    _copy_layers(encoder, network.slots.encoder, skipped)
    special = [tokenizer.cls_token_id or 0, tokenizer.mask_token_id or 0]
    pieces = [[id_] for id_ in special] + tokenizer(
        list(NUMBER_TOKENS), add_special_tokens=False
    ).input_ids
    with torch.no_grad():
        network.extractor.own.weight[1:] = torch.stack([words[ids].mean(0) for ids in pieces])
    splitter = Splitter(_part_words_from_punctuation(tokenizer.backend_tokenizer))
    return Model(config, splitter, WordTable.quantise(words.numpy()), network)


def _part_words_from_punctuation(tokenizer: Tokenizer) -> Tokenizer:
    """Give a word the same subwords after a bracket, quote or hyphen as after a space."""
    if tokenizer.pre_tokenizer:
        part = pre_tokenizers.Split(Regex(r"\p{P}(?=[\p{Lu}\p{Ll}])"), "merged_with_previous")
        tokenizer.pre_tokenizer = pre_tokenizers.Sequence([part, tokenizer.pre_tokenizer])
    return tokenizer


def _copy_layers(source: Any, target: Any, skipped: int) -> None:
    """Copy an encoder's weights, but for its word table, leaving out its first layers."""
    stacks = (n for n, m in source.named_modules() if isinstance(m, torch.nn.ModuleList))
    stack, weights = next(stacks) + ".", source.state_dict()
    layered = len(source.get_submodule(stack[:-1])) == source.config.num_hidden_layers
    for name, tensor in target.state_dict().items():
        if layered and name.startswith(stack):
            layer, rest = name.removeprefix(stack).split(".", 1)
            name = f"{stack}{int(layer) + skipped}.{rest}"
        if weights[name].shape == tensor.shape:
            tensor.copy_(weights[name])
