"""The user's own cleaning function, which `corpus.clean` names."""

import inspect
import pkgutil
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from longgen.core.documents import Document
from longgen.core.errors import InputError, first_line
from longgen.reading.cleaning import normalise, one_line
from longgen.reading.read_document import ReadDocument

_LABELS = ("title", "date", "author", "group", "label")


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
