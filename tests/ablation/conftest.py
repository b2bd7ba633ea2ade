import pytest

import longgen

FLAGS = [{"name": "ablation.flags:Flags", "source": "world"}]


def save_model(folder, tokenizer_folder, family="Llama", **settings):
    """Save a random model of three small layers, with a tokenizer."""
    import torch
    import transformers

    hf = transformers.AutoTokenizer.from_pretrained(tokenizer_folder)
    size = {"hidden_size": 32, "num_hidden_layers": 3, "num_attention_heads": 2, "max_position_embeddings": 2048}
    if family != "GPT2":
        size |= {"intermediate_size": 64, "num_key_value_heads": 1}
    ids = {"vocab_size": len(hf), "eos_token_id": hf.eos_token_id, "bos_token_id": None}
    torch.manual_seed(0)
    config = getattr(transformers, f"{family}Config")(**ids, **size | settings)
    transformers.AutoModelForCausalLM.from_config(config).save_pretrained(folder)
    hf.save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def model(tmp_path_factory, tokenizer_of):
    return save_model(tmp_path_factory.mktemp("model"), tokenizer_of("qwen2_5"), initializer_range=0.1)


@pytest.fixture(scope="session")
def lively(tmp_path_factory, tokenizer_of):
    """A model whose replies depend strongly on what it has read."""
    return save_model(tmp_path_factory.mktemp("lively"), tokenizer_of("qwen2_5"), initializer_range=0.3)


@pytest.fixture(scope="session")
def flags(tmp_path_factory, model):
    """A dataset of short rows, with 240 to train on and 24 to test."""
    splits = {"train": {"rows": 240, "lengths": [320]}, "test": {"rows": 24, "lengths": [320], "reserve": 16}}
    out = tmp_path_factory.mktemp("data") / "flags"
    longgen.generate({"tokenizer": model, "tasks": FLAGS, "splits": splits}, out=out)
    return out
