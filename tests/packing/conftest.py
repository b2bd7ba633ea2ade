import pytest
from rowfiles import sums, write_jsonl

from longgen.training.packing.pack import pack


@pytest.fixture(scope="session")
def tiny(tmp_path_factory, tokenizer):
    """A folder with a random two-layer Llama that takes SmolLM2's tokens and a window of 512."""
    import torch
    from transformers import LlamaConfig, LlamaForCausalLM

    torch.manual_seed(0)
    config = LlamaConfig(
        vocab_size=len(tokenizer.hf),
        hidden_size=32,
        intermediate_size=64,
        num_hidden_layers=2,
        num_attention_heads=2,
        max_position_embeddings=512,
        initializer_range=0.2,
    )
    folder = tmp_path_factory.mktemp("tiny")
    LlamaForCausalLM(config).save_pretrained(folder)
    tokenizer.hf.save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def packed(tmp_path_factory, tokenizer):
    """A folder of packs of three or four chats."""
    folder = tmp_path_factory.mktemp("packed")
    pack(write_jsonl(folder / "a.jsonl", sums(40)), tokenizer=tokenizer.name, window=224, out=folder / "out")
    return folder / "out"
