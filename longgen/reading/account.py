"""What reading some files found besides their documents. The accounts of several files add up."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import astuple, dataclass, field
from typing import Any

from longgen.core.errors import InputError
from longgen.reading.files.limits import Skip

MOST_LISTED = 1000
MARKUP_EXAMPLES = 5


@dataclass
class ReadingAccount:
    """The counts, skips and names that a corpus's summary and its checks need.

    Attributes:
        strict: Whether a skip is an error.
        counts: The number of `skips`, of documents `read`, of `unclear_dates`, of documents that the cleaning function
            `changed` and `dropped`, of those that are mostly `markup`, and of `test_records` by their field `split`.
        left_out: The number of files of code that were left out, by the reason.
        skipped: The first skipped files and lines.
        warnings: What may have been misread in files that were read.
        hidden: Each file that has hidden or struck-out text, with the number of characters that were left out.
        guessed: Each encoding that had to be guessed, with its file.
        markup: The ids of the first few documents that are mostly markup.
        credential_files: The names of the key and credential files that were left out.
        test_files: The names of the files that are the user's own test or validation sets.
        tables: Each table's name, size, columns and join.
        found_fields: Each option that names a field, with that name, if some document had it.
        field_names: The names of the fields that documents have.
        collections: The names by which `held_out` can mean a collection or a chapter.
    """

    strict: bool = False
    counts: Counter[str] = field(default_factory=Counter)
    left_out: Counter[str] = field(default_factory=Counter)
    skipped: list[Skip] = field(default_factory=list)
    warnings: list[Skip] = field(default_factory=list)
    hidden: list[tuple[str, int]] = field(default_factory=list)
    guessed: list[tuple[str, str]] = field(default_factory=list)
    markup: list[str] = field(default_factory=list)
    credential_files: list[str] = field(default_factory=list)
    test_files: list[str] = field(default_factory=list)
    tables: list[dict[str, Any]] = field(default_factory=list)
    found_fields: set[tuple[str, str]] = field(default_factory=set)
    field_names: set[str] = field(default_factory=set)
    collections: set[str] = field(default_factory=set)

    def skip(self, skip: Skip) -> None:
        """Count a file or a line that was left out."""
        if self.strict:
            raise InputError(f"{str(skip).rstrip('?')}. Mend or remove it, or turn strict off to skip it.")
        self.counts["skips"] += 1
        if len(self.skipped) < MOST_LISTED:
            self.skipped.append(skip)

    def plain(self) -> dict[str, Any]:
        """Return the parts that are not empty, as built-in types, for `add`."""
        parts = {**vars(self), "strict": None, "counts": dict(self.counts), "left_out": dict(self.left_out)}
        parts |= {"skipped": list(map(astuple, self.skipped)), "warnings": list(map(astuple, self.warnings))}
        return {name: part for name, part in parts.items() if part}

    def add(self, plain: Mapping[str, Any]) -> None:
        """Add the account of some later files."""
        for name, part in plain.items():
            total = getattr(self, name)
            if isinstance(total, list):
                total += [Skip(*skip) for skip in part] if name in ("skipped", "warnings") else part
            else:
                total.update(part)
        del self.skipped[MOST_LISTED:], self.markup[MARKUP_EXAMPLES:]
