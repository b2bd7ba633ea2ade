"""What happens to each document once it is read: it is split into chapters, given a side by name, and cleaned."""

import inspect
import pkgutil
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from longgen.core.documents import Document
from longgen.core.errors import InputError, first_line, nearest
from longgen.core.seeding import unit_hash
from longgen.reading.account import MARKUP_EXAMPLES, ReadingAccount
from longgen.reading.chapters import split_chapters, split_parts
from longgen.reading.cleaning import is_mostly_markup, normalise, one_line, title_from_id
from longgen.reading.options import CorpusPath
from longgen.reading.read_document import ReadDocument
from longgen.reading.titles import title_of_part

_LABELS = ("title", "date", "author", "group", "label")
_MOST_SUGGESTED = 1000


class CleaningFunction:
    """A function that takes a `Document`, and returns new text, a changed document, or None to drop it."""

    def __init__(self, name: str) -> None:
        self._name = name
        try:
            self._function: Callable[[Document], Any] = pkgutil.resolve_name(name)
        except Exception as error:  # noqa: BLE001 - importing runs the user's code
            raise InputError(
                f"Cannot import '{name}', which `clean` names: {first_line(error)}. Mend it, or set PYTHONPATH."
            ) from None
        if not callable(self._function):
            raise InputError(f"'{name}', which `clean` names, is not a function. Write it as module:function.")

    def source(self) -> str | None:
        """Return the text of the function's module, or None if it has no file. An edit to it rebuilds the index."""
        try:
            with open(inspect.getsourcefile(inspect.unwrap(self._function)) or "", errors="replace") as file:
                return file.read()
        except (OSError, TypeError):
            return None

    def __call__(self, document: ReadDocument) -> ReadDocument | None:
        """Return the cleaned document, which keeps its id, its collection and its side of the holdout."""
        try:
            cleaned = self._function(document.public())
        except Exception as error:  # noqa: BLE001 - the user's code can raise anything
            raise self._error(document, f"raised {type(error).__name__}: {first_line(error)}") from None
        if isinstance(cleaned, str):
            cleaned = replace(document, text=cleaned)
        if cleaned is not None and not (isinstance(cleaned, Document) and isinstance(cleaned.text, str)):
            raise self._error(document, f"returned a {type(cleaned).__name__}, and not text, a document or None")
        if cleaned is None or not (text := normalise(cleaned.text)):
            return None
        labels: dict[str, Any] = {name: one_line(str(getattr(cleaned, name) or "")) or None for name in _LABELS}
        if labels["date"] and not re.fullmatch(r"\d{4}(?:-\d\d){0,2}", labels["date"]):
            raise self._error(document, f"gave the date '{labels['date']}', which is not written as 2024-01-31")
        if text != document.text:
            document = replace(document, side_text=document.side_text or document.text, compared_text=None)
        return replace(document, text=text, summary=normalise(str(cleaned.summary or "")) or None, **labels)

    def _error(self, document: Document, what: str) -> InputError:
        return InputError(f"On the document '{document.id}', {self._name} {what}. Mend the function.")


class Finisher:
    """Applies the options `chapters`, `parts`, `held_out` and `clean`."""

    def __init__(self, account: ReadingAccount, holdout: float) -> None:
        self._account, self._holdout = account, holdout
        self._functions: dict[str, CleaningFunction] = {}

    def finish(self, document: ReadDocument, source: CorpusPath) -> Iterator[ReadDocument]:
        """Yield the documents that one becomes."""
        can_split = document.type == "prose" and not (document.is_revision or document.is_paragraph)
        parts = list(_split(document, source)) if can_split and (source.chapters or source.parts) else [document]
        by_chapter = len(parts) > 1 or (can_split and bool(source.chapters))
        for part in parts:
            if cleaned := self._cleaned(self._with_side(part, source, by_chapter), source):
                if cleaned.type == "prose" and is_mostly_markup(cleaned.text):
                    self._account.counts["markup"] += 1
                    self._account.markup += [cleaned.id] * (len(self._account.markup) < MARKUP_EXAMPLES)
                yield cleaned

    def _with_side(self, document: ReadDocument, source: CorpusPath, by_chapter: bool) -> ReadDocument:
        if document.held_out is not None:
            return document
        if source.train_only:
            return replace(document, held_out=False)
        if not document.collection:
            is_by_name = source.held_out and not (source.collection or source.version_of)
            return self._with_named_side(document, source, {document.id, document.path}) if is_by_name else document
        if source.held_out is None:  # a chapter's side follows its words, as any other document's does
            return (
                document if by_chapter else replace(document, held_out=unit_hash(document.collection) < self._holdout)
            )
        names: set[str | None] = {document.collection}
        if by_chapter:  # "A History: Chapter 3. Releases" can be named as "Chapter 3"
            title = document.title or ""
            parts = (title, title.partition(": ")[2], *re.split(r"[:.] ", title))
            names.update((document.id, document.path, *parts))
        return self._with_named_side(document, source, names)

    def _with_named_side(self, document: ReadDocument, source: CorpusPath, names: set[str | None]) -> ReadDocument:
        is_named, known = not names.isdisjoint(source.held_out or ()), self._account.collections
        if is_named or len(known) < _MOST_SUGGESTED:
            known.update(filter(None, names))
        return replace(document, held_out=is_named)

    def _cleaned(self, document: ReadDocument, source: CorpusPath) -> ReadDocument | None:
        if not source.clean:
            return document
        if source.clean not in self._functions:
            self._functions[source.clean] = CleaningFunction(source.clean)
        cleaned = self._functions[source.clean](document)
        self._account.counts["changed" if cleaned else "dropped"] += cleaned != document
        return cleaned


def check_held_out(source: CorpusPath, known: set[str]) -> None:
    """Raise `InputError` if `held_out` has a name that no collection, chapter or document has."""
    for name in sorted(set(source.held_out or ()) - known):
        hint = nearest(name, sorted(known)[:200]) if known else "Remove it."
        raise InputError(
            f"held_out names '{name}', which is no collection, chapter or document of {source.path}. {hint}"
        )


def _split(book: ReadDocument, source: CorpusPath) -> Iterator[ReadDocument]:
    chapters = list(split_parts(book.text)) if source.parts else split_chapters(book.text)
    if len(chapters) == 1:  # with `chapters`, it is itself one, of the book that its path holds
        whole = book.id if book.links is None else book.source or "."
        yield replace(book, collection=book.collection or whole) if source.chapters else book
        return
    for number, (heading, text) in enumerate(chapters, 1):
        title = heading and title_of_part(book.title or title_from_id(book.id), heading)
        part = replace(book, id=f"{book.id}#{number}", text=text, title=title, summary=None)
        yield replace(part, collection=book.collection or book.id, links=book.links if number == 1 else None)
