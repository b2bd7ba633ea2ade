"""The `corpus` command: what is read, skipped and grouped."""

import json
import os
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import ValidationError

from longgen.core.errors import InputError, nearest
from longgen.corpora.index import Corpus, open_corpus
from longgen.corpora.indexing.store import SIDES
from longgen.corpora.options import CorpusOptions
from longgen.corpora.reading.inputs import list_inputs
from longgen.storage.files import atomic
from longgen.tokens import load_tokenizer

DEFAULT_TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"
_SAMPLE_GROUPS = 3
_GROUP_SIZE = 8

Paths = str | Path | Sequence[str | Path | dict[str, Any]]


def corpus(
    paths: Paths = (), *, tokenizer: str = DEFAULT_TOKENIZER, dump: str | Path | None = None, **options: Any
) -> dict[str, Any]:
    """Index documents, and return the index's summary with sample groups and the longest possible rows.

    `options` are the keys of a config's `corpus` section, such as `text_field` and `strict`. With no paths
    the starter corpus is read. `dump` names a JSONL file to write, with each document as it was read.
    """
    try:
        settings = CorpusOptions.model_validate({"paths": paths, **options})
    except ValidationError as error:
        problem = error.errors()[0]
        key = str(problem["loc"][0])
        if problem["type"] == "extra_forbidden" and len(problem["loc"]) == 1:
            raise InputError(f"Unknown option '{key}'. {nearest(key, CorpusOptions.model_fields)}") from None
        raise InputError(f"{key}: {problem['msg'].removeprefix('Value error, ')}.") from None
    if dump is not None:
        _check_target(Path(dump), settings)
    index = open_corpus(settings, load_tokenizer(tokenizer))
    if dump is not None:
        _dump(index, Path(dump))
    summary = index.summary()
    low, middle, high = map(int, np.percentile(index.lengths, [0, 50, 100]))
    return {
        **summary,
        "tokenizer": tokenizer,
        "document_tokens": {"min": low, "p50": middle, "max": high},
        "longest_row": {name: side["tokens"] for name, side in summary["sides"].items()},
        "sample_groups": _sample_groups(index),
    }


def _check_target(dump: Path, settings: CorpusOptions) -> None:
    if dump.is_dir():
        raise InputError(f"--dump {dump} is a folder. Give a file name, such as documents.jsonl.")
    inputs = list_inputs([*settings.sources(), *settings.exclude], lambda skip: None) if dump.exists() else []
    if any(os.path.realpath(file.label) == os.path.realpath(dump) for e in inputs for file in e.files or []):
        raise InputError(f"--dump {dump} would overwrite a file of the corpus. Write it somewhere else.")


def _dump(index: Corpus, path: Path) -> None:
    sides: list[str | None] = [None] * len(index)
    for held_out, name in enumerate(SIDES):
        for n in index.side(bool(held_out)).documents.tolist():
            sides[n] = name
    with ExitStack() as stack:
        # A device or a pipe must be written to, not replaced.
        target = (
            path if path.exists() and (path.is_symlink() or not path.is_file()) else stack.enter_context(atomic(path))
        )
        file = stack.enter_context(target.open("w", encoding="utf-8", newline="\n"))
        for n, side in enumerate(sides):
            fields = {key: value for key, value in asdict(index.document(n)).items() if value is not None}
            file.write(json.dumps({**fields, "tokens": int(index.lengths[n]), "side": side}, ensure_ascii=False) + "\n")


def _sample_groups(index: Corpus) -> list[list[dict[str, Any]]]:
    side = max(index.side(False), index.side(True), key=lambda side: len(side.documents))
    groups = []
    for ordinal in range(min(_SAMPLE_GROUPS, -(-len(side.documents) // _GROUP_SIZE))):
        members = islice(side.related(side.anchor(ordinal, 0)), _GROUP_SIZE)
        groups.append([{"id": index.doc_id(n), "title": index.passage(n, 1).title} for n in members])
    return groups
