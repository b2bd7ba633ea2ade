"""The `corpus:` section of a config."""

import codecs
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from longgen.core.options import Options, Weight
from longgen.core.resources import packaged
from longgen.reading.files.locations import anchored


def _listed(value: object) -> object:
    values = [] if value is None else [value] if isinstance(value, str | Path | dict) else value
    if isinstance(values, list | tuple):
        return [str(item) if isinstance(item, Path) or type(item) is int else item for item in values]
    return values


def _listed_if_set(value: object) -> object:
    return value if value is None else _listed([value] if isinstance(value, int) else value)


def _encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise ValueError(f"'{name}' is not an encoding. Try utf-8, cp1252, gbk or shift_jis") from None
    return codecs.lookup(name).name


def _pattern(pattern: str) -> str:
    try:
        if re.search(pattern, ""):
            raise ValueError(f"the pattern '{pattern}' matches empty text. Make it match a character or more")
    except re.error as error:
        raise ValueError(f"'{pattern}' is not a regular expression: {error}") from None
    return pattern


def _as_sources(value: object) -> object:
    values = _listed(value)
    if isinstance(values, list):
        return [entry for item in values for entry in _one_path_each(item)]
    return values


def _one_path_each(entry: object) -> list[object]:
    if isinstance(entry, dict) and isinstance(paths := _listed(entry.get("path")), list) and paths:
        return [{**entry, "path": path} for path in paths]
    return [{"path": entry} if isinstance(entry, str) else entry]


class ReadingOptions(Options):
    """How files become documents. Fields are matched in any letter case; `a.b` looks inside `a`."""

    text_field: str | list[str] | None = None
    """The field that holds the text, or several to join. Found by itself where there is no doubt."""
    id_field: str | None = None
    """The field that holds a document's own id."""
    title_field: str | None = None
    """The field that holds the title."""
    date_field: str | None = None
    """The field that holds the date."""
    author_field: str | None = None
    """The field that holds the author."""
    summary_field: str | None = None
    """The field that holds a reference summary."""
    group_by: str | None = None
    """The field that related documents share, or `folder`. By default they are related by content."""
    collection: str | None = None
    """The field that the parts of one work share, `folder` for each top folder, or `whole` for the whole path."""
    held_out: Annotated[list[str] | None, BeforeValidator(_listed_if_set)] = None
    """The collections, chapters or documents to hold out; the rest are for training. By default a hash decides."""
    chapters: bool | None = None
    """Split books at their chapters, and give each chapter a side of the holdout of its own."""
    parts: bool | None = None
    """Split long documents at their chapters, or else into even parts, and give each a side of the holdout."""
    table: bool | None = None
    """Read files of records as tables, and not as one document per row."""
    decimal: Literal[".", ","] | None = None
    """The decimal mark in a table, for a number such as 1.234 that can be read in two ways."""
    label_field: str | None = None
    """The field that holds a record's class, for `classification`."""
    clean: Annotated[str, Field(pattern=r"^[\w.]+:[\w.]+$")] | None = None
    """Your own `module:function`. It takes a document, and returns text, a changed document, or None to drop it."""
    keep_generated: bool | None = None
    """Keep vendored, generated and minified code, which is otherwise left out and counted."""
    version_of: str | None = None
    """The field that the dated revisions of one work share. Revisions are a collection, and are never duplicates."""
    thread_field: str | None = None
    """Rows that share this field become one document, in date order."""
    date_order: Literal["dmy", "mdy"] | None = None
    """How to read a date such as 01/02/2024. Without it, such dates are left out and counted."""
    encoding: Annotated[str, AfterValidator(_encoding)] | None = None
    """The encoding of text files. Found by itself by default."""


class CorpusPath(ReadingOptions):
    """One entry of `paths`. What it leaves unset comes from the `corpus` section."""

    path: str = Field(min_length=1)
    """A file, folder, glob, URL or hub dataset, or a list of them."""
    name: str | None = Field(None, min_length=1)
    """The name of the source that this entry belongs to, for a task's `corpus` and for a mix."""
    weight: Weight | None = Field(None, gt=0)
    """The source's relative share of each task that it suits. Once any source has a weight, the default is 1."""
    split: str | None = None
    """The split of a hub or saved dataset: `train`, or the only one, by default."""
    subset: str | None = None
    """The subset (configuration) of a hub dataset."""
    train_only: bool | None = None
    """Hold none of its documents out, as for a single contract that should stay whole."""

    @property
    def follows_split_field(self) -> bool:
        """Whether a record whose field `split` says `test` is held out. Naming a split or `held_out` overrides that."""
        return self.held_out is None and self.split is None


class Redaction(Options):
    """What to replace in every document."""

    secrets: bool = True
    """Leave out key and credential files, and mask tokens, passwords, and card, account and identity numbers."""
    emails: bool = True
    """Replace e-mail addresses with [EMAIL]."""
    phones: bool = True
    """Replace phone numbers with [PHONE]."""
    stand_ins: bool = False
    """Give each address and phone number an invented one of its own, in place of the mark."""
    patterns: Annotated[list[Annotated[str, AfterValidator(_pattern)]], BeforeValidator(_listed)] = Field(
        default_factory=list
    )
    """Regular expressions whose matches become [REDACTED]."""


def _switch(value: object) -> object:
    return {} if value is True else None if value is False else value


class CorpusOptions(ReadingOptions):
    """The documents that rows are made from."""

    paths: Annotated[list[CorpusPath], BeforeValidator(_as_sources)] = Field(default_factory=list)
    """Files, folders, globs, URLs or hub datasets. The packaged starter corpus by default."""
    holdout: float = Field(0.15, ge=0, le=1)
    """The share of documents kept for held-out splits. With 1, an eval has all of them, and all of your questions."""
    max_reuse: float | None = Field(None, gt=0)
    """The most times over that a split may use its documents."""
    repeat: bool = False
    """Let a row repeat documents when the corpus is too small to fill it."""
    strict: bool = False
    """Make every skipped file or line an error."""
    near_duplicates: float = Field(0.7, ge=0.5, le=1)
    """The share of four-word runs that makes two documents near-duplicates; 1 finds exact copies only."""
    cut_shared: bool = True
    """Keep out of held-out rows the passages that training documents have too."""
    exclude: Annotated[list[CorpusPath], BeforeValidator(_as_sources)] = Field(default_factory=list)
    """Eval sets. A document that shares a run of 13 words with one is left out."""
    redact: Annotated[Redaction | None, BeforeValidator(_switch)] = Redaction(stand_ins=True)
    """By default secrets are masked, and addresses and phones get stand-ins. `true` marks those too; `false` is off."""
    embedding_model: str | None = None
    """A sentence-embedding model (hub name or folder) that helps to find related documents."""

    @model_validator(mode="after")
    def _weighted_by_name(self) -> Self:
        given = {(entry.name, entry.weight) for entry in self.paths if entry.weight}
        if given and not all(entry.name for entry in self.paths):
            raise ValueError("where one path has a weight, every path needs a name; add them")
        if len(given) > len(dict(given)):
            raise ValueError("paths with the same name are one source; give it one weight")
        return self

    def source_names(self) -> list[str]:
        """Return the names of the sources, in alphabetical order."""
        return sorted({entry.name for entry in self.paths if entry.name})

    def source_weights(self) -> dict[str, float]:
        """Return each source's weight, or nothing if none was given."""
        given = {entry.name: entry.weight for entry in self.paths if entry.weight}
        return {name: given.get(name, 1.0) for name in self.source_names()} if given else {}

    def sources(self) -> list[CorpusPath]:
        """Return the entries of `paths`, each with the section's settings filled in."""
        shared: dict[str, Any] = {name: getattr(self, name) for name in ReadingOptions.model_fields}
        entries = self.paths or [CorpusPath(path=str(packaged("data", "state-of-the-union.jsonl.gz")))]
        return [
            entry.model_copy(update={k: v for k, v in shared.items() if getattr(entry, k) is None}) for entry in entries
        ]

    def resolved(self, base: Path) -> Self:
        """Return the options with relative paths resolved against `base`. Hub names and URLs are unchanged."""
        update: dict[str, Any] = {
            key: [entry.model_copy(update={"path": anchored(entry.path, base)}) for entry in entries]
            for key, entries in (("paths", self.paths), ("exclude", self.exclude))
        }
        if self.embedding_model and (base / self.embedding_model).is_dir():
            update["embedding_model"] = anchored(self.embedding_model, base)
        return self.model_copy(update=update)

    def locations(self) -> list[str]:
        """Return every path, glob, URL and hub name that is read."""
        return [entry.path for entry in [*self.sources(), *self.exclude]]
