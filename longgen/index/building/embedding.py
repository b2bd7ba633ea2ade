"""Document vectors from a sentence-embedding model."""

import os
from collections.abc import Callable, Sequence

import numpy as np

from longgen.core.errors import InputError, first_line, missing_extra
from longgen.index.building.vectors import Vectors, rounded

_TOKENS = 256


def load_embedder(name: str) -> Callable[[Sequence[str]], Vectors]:
    """Return a function that mean-pools a transformers encoder over the start of each text."""
    try:
        import torch
    except ImportError:
        raise missing_extra("corpus.embedding_model", "torch") from None
    from transformers import AutoModel, AutoTokenizer

    device = "cuda" if torch.cuda.is_available() else "cpu"
    try:
        tokenizer = AutoTokenizer.from_pretrained(os.path.expanduser(name), trust_remote_code=False)
        model = AutoModel.from_pretrained(os.path.expanduser(name), trust_remote_code=False)
    except Exception as error:  # noqa: BLE001 - the hub client and each model class raise their own types
        raise InputError(
            f"Cannot load the embedding model '{name}': {first_line(error)}\n"
            "Give a folder, or a hub name such as sentence-transformers/all-MiniLM-L6-v2."
        ) from None
    if model.config.is_encoder_decoder or tokenizer.pad_token is None:
        raise InputError(f"'{name}' is not a sentence-embedding model. Try sentence-transformers/all-MiniLM-L6-v2.")
    model.to(device).eval()
    limit = min(_TOKENS, tokenizer.model_max_length)

    def embed(texts: Sequence[str]) -> Vectors:
        batch = tokenizer(list(texts), truncation=True, max_length=limit, padding=True, return_tensors="pt")
        with torch.inference_mode():
            states = model(**batch.to(device)).last_hidden_state.float()
            pooled = (states * batch["attention_mask"].unsqueeze(-1)).sum(dim=1)
        return rounded(np.asarray(pooled.cpu()))

    return embed
