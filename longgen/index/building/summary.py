"""What an index says of its corpus: what was left out, changed or guessed, and how large each source is."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from longgen.core.errors import InputError
from longgen.index import store
from longgen.index.building.index_writer import IndexWriter
from longgen.index.words import Numbers
from longgen.reading.account import MOST_LISTED, ReadingAccount
from longgen.reading.files.listing import public_url
from longgen.reading.files.locations import is_url
from longgen.reading.inputs import Input
from longgen.reading.masking.masker import Masker
from longgen.reading.options import CorpusOptions


def reading_summary(account: ReadingAccount, writer: IndexWriter, options: CorpusOptions) -> dict[str, Any]:
    """Return the summary's keys for what was left out, changed or guessed in reading."""
    guessed = defaultdict(list)
    for encoding, label in account.guessed:
        guessed[encoding].append(label)
    return {
        "tables": account.tables,
        "left_out": dict(sorted(account.left_out.items())),
        "cleaned": {name: account.counts[name] for name in ("changed", "dropped")},
        "mostly_markup": {
            "documents": account.counts["markup"],
            "first": [Masker(options.redact).name(name) for name in account.markup],
        },
        "credential_files": sorted(account.credential_files),
        "test_files": sorted(account.test_files),
        "test_records": account.counts["test_records"],
        "hidden_text": {
            "files": len(account.hidden),
            "characters": sum(size for _, size in account.hidden),
            "most": dict(sorted(account.hidden, key=lambda file: -file[1])[:5]),
        },
        "defused_special_tokens": writer.changes["defused"],
        "renamed_ids": writer.counts["renamed_ids"],
        "unclear_dates": account.counts["unclear_dates"],
        "guessed_encodings": {
            name: {"files": len(files), "first": files[:5]} for name, files in sorted(guessed.items())
        },
        "redacted": {rule: count for rule, count in writer.changes.items() if count and rule != "defused"},
        "excluded": len(writer.excluded),
        "excluded_ids": writer.excluded[:MOST_LISTED],
        "warnings": len(account.warnings),
        "warned": [asdict(warning) for warning in account.warnings[:MOST_LISTED]],
        "skips": account.counts["skips"],
        "skipped": [asdict(skip) for skip in sorted(account.skipped, key=lambda skip: (skip.file, skip.line or 0))],
    }


def source_sizes(names: Sequence[str], sources: Numbers, side_of: NDArray[np.int8], lengths: Numbers) -> dict[str, Any]:
    """Return each named source's documents and tokens on each side."""

    def size(members: NDArray[np.bool_]) -> dict[str, int]:
        return {"documents": int(members.sum()), "tokens": int(lengths[members].sum())}

    return {
        name: {side: size((sources == n) & (side_of == held_out)) for held_out, side in enumerate(store.SIDES)}
        for n, name in enumerate(names)
    }


def empty_corpus_error(inputs: Sequence[Input], account: ReadingAccount, writer: IndexWriter) -> InputError:
    """Return the error for a corpus with no documents, with what became of its files."""
    where = ", ".join(public_url(e.source.path) if is_url(e.source.path) else e.source.path for e in inputs[:5])
    causes = [str(skip) for skip in account.skipped[:10]]
    if account.counts["skips"] > len(causes):
        causes.append(f"and {account.counts['skips'] - len(causes):,} more skips")
    if writer.excluded:
        causes.append(f"{len(writer.excluded):,} documents overlap corpus.exclude")
    causes += [
        f"{count:,} files were left out ({why}); set keep_generated to read them"
        for why, count in account.left_out.items()
    ]
    causes += [
        f"{name} is a key or credential file; set redact to false to read it" for name in account.credential_files[:10]
    ]
    if dropped := account.counts["dropped"]:
        causes.append(f"the cleaning function dropped {dropped:,} documents")
    if not causes and writer.counts["asked"]:
        causes.append("it holds only questions; add the documents that they name")
    details = "".join(f"\n  {cause}" for cause in causes) or " Give files or folders that hold text."
    return InputError(f"The corpus is empty: no document could be read from {where}.{details}")
