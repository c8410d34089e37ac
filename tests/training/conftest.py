import pytest

from heidelneural.training.corpus import write_documents
from heidelneural.training.labels.synthesize import Synthesizer


@pytest.fixture(scope="session")
def phrases(tmp_path_factory):
    path = tmp_path_factory.mktemp("data") / "phrases.jsonl"
    write_documents(path, [d for code in ("en", "de") for d in Synthesizer(code).documents(150, 0)])
    return path


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """An untrained XLM-R of twelve narrow layers, with a tokenizer for the phrases."""
    import torch
    from tokenizers import SentencePieceUnigramTokenizer
    from transformers import PreTrainedTokenizerFast, XLMRobertaConfig, XLMRobertaModel

    folder, special = tmp_path_factory.mktemp("encoder"), ["<s>", "<pad>", "<unk>", "<mask>"]
    texts = [d.text for code in ("en", "de") for d in Synthesizer(code).documents(300, 1)]
    pieces = SentencePieceUnigramTokenizer()
    pieces.train_from_iterator(texts, 600, False, special, unk_token="<unk>")
    names = dict(zip(("cls_token", "pad_token", "unk_token", "mask_token"), special, strict=True))
    PreTrainedTokenizerFast(tokenizer_object=pieces._tokenizer, **names).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_attention_heads": 2, "intermediate_size": 64}
    XLMRobertaModel(XLMRobertaConfig(vocab_size=600, **sizes)).save_pretrained(folder)
    return folder
