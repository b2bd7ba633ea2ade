"""Spares a process that only tokenises the seconds and the memory that transformers spends on importing torch."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

NO_MODELS = "LONGGEN_NO_MODELS"
"""Set only in processes that are longgen's own: transformers remembers that it saw no torch, and loads no model."""


@contextmanager
def torch_hidden_if_unneeded() -> Iterator[None]:
    hide = NO_MODELS in os.environ and "torch" not in sys.modules
    if hide:
        sys.modules["torch"] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        if hide:
            del sys.modules["torch"]
