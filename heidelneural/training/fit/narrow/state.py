"""A model of format 2 in training: where it starts from, and how it is written to a folder."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from heidelneural.anchoring.story import Votes
from heidelneural.cir.grammar import vocabulary
from heidelneural.errors import SetupError
from heidelneural.model import folder as files
from heidelneural.model.backends import in_torch
from heidelneural.model.cleaning import Ints
from heidelneural.model.narrow import layout
from heidelneural.model.narrow.cues import Cues
from heidelneural.model.narrow.loading import NETWORKS, assemble
from heidelneural.model.narrow.network import Network
from heidelneural.model.narrow.numbers import Numbers
from heidelneural.model.narrow.predictor import Predictor
from heidelneural.model.narrow.subwords import Subwords
from heidelneural.model.narrow.vectors import CODES, FEATURES
from heidelneural.model.narrow.words import Splitter
from heidelneural.model.weights import Arrays, WordTable, load_weights, save_weights
from heidelneural.training.fit.folders import write_whole
from heidelneural.training.fit.recipe import ATTRIBUTES, Narrow
from heidelneural.training.labels.spelling import number_names

_CRF_RANK = 8


@dataclass
class Model:
    """`codes` has a row for each of the sorted hashes in `features`."""

    config: dict[str, Any]
    splitter: Splitter
    table: WordTable
    network: Network
    features: Ints
    codes: Tensor
    crf: dict[str, Tensor]
    cues: Cues
    tenses: bytes | None = None

    @property
    def weights(self) -> Arrays:
        tensors = self.network.state_dict() | self.crf | {CODES: self.codes}
        arrays = {name: tensor.detach().cpu().numpy() for name, tensor in tensors.items()}
        return arrays | {FEATURES: self.features} | self.cues.arrays()

    def learn(self, features: Ints) -> None:
        """Give these features a code too, which starts at zero."""
        merged = np.union1d(self.features, features)
        codes = self.codes.new_zeros(len(merged), self.codes.shape[1])
        codes[torch.from_numpy(merged.searchsorted(self.features))] = self.codes
        self.features, self.codes = merged, codes

    def speak(self, languages: Sequence[str]) -> None:
        """Give these languages a vector too, which starts as that of an unknown language."""
        added = [code for code in languages if code not in self.config["languages"]]
        state, name = self.network.state_dict(), "words.languages.weight"
        state[name] = torch.cat([state[name], state[name][:1].expand(len(added), -1)])
        self.config["languages"] = [*self.config["languages"], *added]
        self.network = Network(self.config)
        self.network.load_state_dict(state)

    def predictor(self) -> Predictor:
        device = str(self.codes.device)
        networks = [in_torch(getattr(self.network, name), device) for name in NETWORKS]
        return assemble(self.config, self.splitter, self.table, self.weights, networks)

    def write_fixed(self, folder: Path) -> None:
        """Write the files that training never changes."""
        write_whole(folder / files.SUBWORDS, self.splitter.subwords.save)
        write_whole(folder / files.NUMBERS, self.splitter.numbers.save)
        write_whole(folder / files.EMBEDDINGS, self.table.save)
        if (tenses := self.tenses) is not None:
            write_whole(folder / files.TENSE, lambda path: path.write_bytes(tenses))

    def write_weights(self, folder: Path, quantised: Collection[str] = ()) -> None:
        def write(path: Path) -> None:
            save_weights(self.weights, path, quantise=True, only=quantised)

        write_whole(folder / files.WEIGHTS, write)


def from_folder(folder: files.ModelFolder, weights: Arrays | None = None) -> Model:
    weights = weights or load_weights(folder.file(files.WEIGHTS))
    tensors = {name: torch.tensor(array) for name, array in weights.items()}
    network = Network(folder.config)
    network.load_state_dict({name: tensors[name] for name in network.state_dict()})
    subwords = Subwords.load(folder.file(files.SUBWORDS))
    splitter = Splitter(subwords, Numbers.load(folder.file(files.NUMBERS)))
    tenses = folder.path / files.TENSE
    return Model(
        *(dict(folder.config), splitter, WordTable.load(folder.file(files.EMBEDDINGS)), network),
        features=weights[FEATURES],
        codes=tensors[CODES],
        crf={name: tensor for name, tensor in tensors.items() if name.startswith("crf.")},
        cues=Cues.load(weights),
        tenses=tenses.read_bytes() if tenses.exists() else None,
    )


def from_scratch(architecture: Narrow) -> Model:
    """Start with nothing but a frozen word table, and the subword model that goes with it."""
    subwords, table = _word_table(architecture.base)
    config = asdict(architecture) | {
        "format": 2,
        "base": architecture.base or files.ModelFolder().config["base"],
        "table_width": table.width,
        "vocabulary": list(vocabulary()),
        "slots": {slot: " ".join(tokens) for slot, tokens in layout.slot_tokens().items()},
        "attributes": ATTRIBUTES,
        "languages": [],
        "gate": {"least": -1.0, "reach": 6},
        "threshold": 0.7,
        "tense_threshold": 0.7,
        "least_reference": 0.3,
        "story": asdict(Votes()),
    }
    size = int(layout.columns(config).max()) + 1, _CRF_RANK
    return Model(
        *(config, Splitter(subwords, Numbers.of(number_names())), table, Network(config)),
        features=np.zeros(0, np.int64),
        codes=torch.zeros(0, architecture.code_width),
        crf={"crf.ahead": torch.zeros(size), "crf.back": 0.1 * torch.randn(size)},
        cues=Cues({}),
    )


def _word_table(base: str | None) -> tuple[Subwords, WordTable]:
    if base is None:
        bundled = files.ModelFolder()
        table = WordTable.load(bundled.file(files.EMBEDDINGS))
        return Subwords.load(bundled.file(files.SUBWORDS)), table
    from transformers import AutoModel
    from transformers.utils.hub import cached_file

    try:
        subwords = cached_file(base, "sentencepiece.bpe.model")
        words = AutoModel.from_pretrained(base, dtype=torch.float32).get_input_embeddings()
    except (OSError, ValueError) as error:
        raise SetupError(
            f"{base}: {str(error).splitlines()[0][:200]} "
            "Give --base an encoder with XLM-R's subwords, or take --preset small."
        ) from None
    table = WordTable.quantise(words.weight.detach().numpy())
    return Subwords.from_sentencepiece(Path(subwords or "")), table
