"""`longgen corpus`: indexes documents and reports what was read, skipped and grouped."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import ValidationError

from longgen.core.errors import InputError, nearest
from longgen.core.executors import Executor
from longgen.index.corpus import Corpus, open_corpus
from longgen.index.store import MOST_COLUMN_VALUES, SIDES
from longgen.models.tokens import load_tokenizer
from longgen.reading.files.limits import Skip
from longgen.reading.files.locations import expand_home
from longgen.reading.options import CorpusOptions
from longgen.storage.life_cycle import output_files

DEFAULT_TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"
ALL_HELD_OUT = (
    "With corpus.holdout at 1, every document is held out, so this set may overlap training data that was made from "
    "the same documents. `longgen verify DIR --against OTHER` checks that."
)

_UNASKED = {
    "no_answer": "they have no answer",
    "missing_documents": "the corpus lacks their documents",
    "repeated": "they repeat an earlier question on the same documents",
    "test_in_training": "they are from a test file and their documents are trained on (see corpus.holdout)",
    "masked": "their answers were masked (see corpus.redact)",
    "shared": "their answers may lie in passages that training documents have too (see corpus.cut_shared)",
}
_SHOWN_WARNINGS = 10
_SAMPLE_GROUPS = 3
_GROUP_SIZE = 8

Paths = str | Path | Sequence[str | Path | dict[str, Any]]


def corpus(
    paths: Paths = (),
    *,
    tokenizer: str = DEFAULT_TOKENIZER,
    dump: str | Path | None = None,
    overwrite: bool = False,
    workers: int | None = None,
    executor: str = "local",
    **options: Any,
) -> dict[str, Any]:
    """Index documents as `generate` would, and report what was read, skipped and grouped.

    Args:
        paths: Files, folders, globs, URLs or hub datasets. By default, the packaged starter corpus.
        tokenizer: The hub name or folder of the tokenizer to count with.
        dump: A JSONL file to write, with each document as it was read.
        overwrite: Replace an earlier dump even if it has been edited.
        workers: The number of processes. By default it follows the size of the files, up to all cores.
        executor: `local` or `ray`.
        **options: Other keys of a config's `corpus` section, such as `text_field` and `strict`.

    Returns:
        A dict with the index's summary (`documents`, `tokens`, `sides`, `duplicates`, `questions`, `skipped` and more),
        and `document_tokens`, `longest_row` (for each side), `sample_groups` and `notes`.
    """
    try:
        settings = CorpusOptions.model_validate({"paths": paths, **options})
    except ValidationError as error:
        problem = error.errors()[0]
        key = str(problem["loc"][0])
        if problem["type"] == "extra_forbidden" and len(problem["loc"]) == 1:
            raise InputError(f"Unknown option '{key}'. {nearest(key, CorpusOptions.model_fields)}") from None
        raise InputError(f"{key}: {problem['msg'].removeprefix('Value error, ')}.") from None
    files = [] if dump is None else [expand_home(dump)]
    with (
        Executor(executor, workers) as running,
        output_files(
            files, "dump", flag="--dump", inputs=settings.locations(), overwrite=overwrite or None
        ) as temporary,
    ):
        index = open_corpus(settings, load_tokenizer(tokenizer), running)
        if temporary:
            _dump(index, temporary[0])
    summary = index.summary()
    low, middle, high = map(int, np.percentile(index.lengths, [0, 50, 100]))
    return {
        **summary,
        "tokenizer": tokenizer,
        "document_tokens": {"min": low, "p50": middle, "max": high},
        "longest_row": {name: side["tokens"] for name, side in summary["sides"].items()},
        "sample_groups": _sample_groups(index),
        "notes": corpus_notes(summary, settings.holdout) + question_notes(summary, ["held_out"]),
    }


def corpus_notes(summary: Mapping[str, Any], holdout: float | None = None) -> list[str]:
    """Return the warnings that an index's summary calls for."""
    notes = [ALL_HELD_OUT] if holdout == 1 else []
    notes += _notes_on_safety(summary)
    if (markup := summary["mostly_markup"])["documents"]:
        notes.append(
            f"Mostly HTML or XML tags: {markup['documents']:,} of the documents, such as {', '.join(markup['first'])}. "
            "Strip the tags, or drop the documents, with your own function under corpus.clean."
        )
    if (hidden := summary["hidden_text"])["files"]:
        notes.append(
            f"Left out {hidden['characters']:,} characters of hidden or struck-out text, in {hidden['files']:,} of the "
            f"files. The most is in {next(iter(hidden['most']))}."
        )
    if count := summary["warnings"]:
        shown = "".join(f"\n  {Skip(**warning)}" for warning in summary["warned"][:_SHOWN_WARNINGS])
        more = f"\n  and {count - _SHOWN_WARNINGS:,} more, which `longgen corpus --json` lists"
        notes.append(
            "These files may have been misread. Check them with `longgen corpus --dump`, or leave them out:"
            f"{shown}{more if count > _SHOWN_WARNINGS else ''}"
        )
    return notes


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:_SHOWN_WARNINGS]) + f" and {len(names) - _SHOWN_WARNINGS:,} more" * (
        len(names) > _SHOWN_WARNINGS
    )


def _notes_on_safety(summary: Mapping[str, Any]) -> Iterator[str]:
    """Yield what was done to keep secrets out of rows, and the two sides of the holdout apart."""
    if files := summary["credential_files"]:
        yield f"Left out as key or credential files (see corpus.redact): {_listed(files)}."
    if counts := summary["redacted"]:
        kinds = ", ".join(f"{kind.replace('_', ' ')} {count:,}" for kind, count in sorted(counts.items()))
        yield f"Replaced in the text (see corpus.redact): {kinds}."
    if files := summary["test_files"]:
        yield f"Held out as your own test data: {_listed(files)}. To train on such a file, give it held_out: []."
    if count := summary["test_records"]:
        yield f"{count:,} records are held out by their field `split`. To train on them, give their file held_out: []."
    if (shared := summary["shared_passages"])["shortened"] or shared["left_out"]:
        yield (
            f"Training documents have {shared['tokens']:,} tokens of the held-out text too, so {shared['shortened']:,} "
            f"held-out documents were shortened and {shared['left_out']:,} left out (see corpus.cut_shared)."
        )
    if count := summary["threads"]["left_out"]:
        yield f"{count:,} messages are left out, since their collection and their thread are on different sides."


def question_notes(summary: Mapping[str, Any], sides: Collection[str]) -> list[str]:
    """Return notes on what is not used of the user's own questions, if they are asked on these sides of the holdout."""
    counts, notes = summary["questions"], []
    usable, used = sum(counts[name] for name in (*SIDES, "straddling")), sum(counts[name] for name in sides)
    if "held_out" in sides and used < usable:
        who = "The splits get" if "train" in sides else "A held-out split gets"
        notes.append(
            f"{who} {used:,} of your {usable:,} questions, since the holdout divides their documents. "
            "To evaluate on all of them, set corpus.holdout to 1, in a config with no train split."
        )
    notes += [
        f"{counts[key]:,} of your questions are not asked, since {why}." for key, why in _UNASKED.items() if counts[key]
    ]
    if varied := summary["varied_question_columns"]:
        notes.append(
            f"These columns of your questions have over {MOST_COLUMN_VALUES} different values, so results are not "
            f"broken down by them: {', '.join(varied)}."
        )
    return notes


def _dump(index: Corpus, path: Path) -> None:
    sides: list[str | None] = [None] * len(index)
    for held_out, name in enumerate(SIDES):
        for n in index.side(bool(held_out)).documents.tolist():
            sides[n] = name
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for n, side in enumerate(sides):
            fields = {
                key: value
                for key, value in asdict(index.document(n)).items()
                if value and (key, value) != ("type", "prose")
            }
            file.write(json.dumps({**fields, "tokens": int(index.lengths[n]), "side": side}, ensure_ascii=False) + "\n")


def _sample_groups(index: Corpus) -> list[list[dict[str, Any]]]:
    side = max(index.side(False), index.side(True), key=lambda side: len(side.documents))
    groups = []
    for ordinal in range(min(_SAMPLE_GROUPS, -(-len(side.documents) // _GROUP_SIZE))):
        members = islice(side.related(side.anchor(ordinal, 0)), _GROUP_SIZE)
        groups.append([{"id": index.doc_id(n), "title": index.passage(n, 1).title} for n in members])
    return groups
