"""Applies `corpus.redact` to the texts of one document or question."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from longgen.corpora.masking.addresses import find_addresses
from longgen.corpora.masking.numbers import find_numbers
from longgen.corpora.masking.passwords import find_passwords, is_unlike_a_word
from longgen.corpora.masking.spans import SensitiveKind, SensitiveSpan
from longgen.corpora.masking.stand_ins import stand_in_address, stand_in_phone
from longgen.corpora.masking.tokens import find_tokens
from longgen.corpora.options import Redaction
from longgen.corpora.reading.tables.blocks import write_csv

_MARKS: dict[SensitiveKind, str] = {
    "secrets": "[SECRET]",
    "cards": "[CARD]",
    "accounts": "[ACCOUNT]",
    "identity_numbers": "[ID]",
    "emails": "[EMAIL]",
    "phones": "[PHONE]",
}
_PATTERN_MARK = "[REDACTED]"
_STAND_INS = {"emails": stand_in_address, "phones": stand_in_phone}
_COULD_BE_SENSITIVE = re.compile(r"[0-9@:=]|[A-Za-z]{20}|(?i:pass|pw|kennwort|contrase|senha)|[^\x00-\u024f]")
_SHORT_TEXT = 200
_CELLS_TRIED = 3


class Masker:
    """Replaces what the rules call for. With no rules it changes nothing.

    Attributes:
        counts: The number of replacements of each kind.
        removed: The values that were replaced by a mark, and so can no longer be the answer to a question.
    """

    def __init__(self, rules: Redaction | None) -> None:
        self._rules = rules
        self.counts = Counter[str]()
        self.removed: list[str] = []

    def text(self, text: str, *, in_code: bool = False) -> str:
        """Return a document's text, title or summary, or a question, masked."""
        text = self._without_patterns(text)
        return self._replaced(text, self._find(text, in_code=in_code))

    def name(self, name: str) -> str:
        """Return an id or a path, masked. Numbers stay, since that is what most ids are."""
        name = self._without_patterns(name)
        return self._replaced(name, [span for span in self._find(name) if span.kind in ("emails", "secrets")])

    def field(self, name: str, value: str) -> str:
        """Return a record's value, masked. The field's name may be what shows it to be a password or a phone number."""
        value = self._without_patterns(value)
        return self._replaced(value, self._find_in_field(name, value))

    def table(self, block: str, types: Sequence[str]) -> tuple[str, list[str]]:
        """Return a block of CSV with its cells masked, and the types that its columns then have."""
        block, types = self._without_patterns(block), list(types)
        names, *rows = csv.reader(block.split("\n")) if self._rules else [[]]
        if {len(names), *map(len, rows)} != {len(types)}:  # a cleaning function changed the columns
            return self._replaced(block, self._find(block)), types
        columns, before = list(zip(*rows, strict=True)), self.counts.total()
        for n, cells in enumerate(columns):
            if self._is_sensitive_column(names[n], cells, types[n]):
                columns[n] = tuple(self._replaced(cell, self._find_in_field(names[n], cell)) for cell in cells)
                types[n] = types[n] if columns[n] == cells else "text"
        return block if self.counts.total() == before else write_csv([names, *zip(*columns, strict=True)]), types

    def _is_sensitive_column(self, name: str, cells: Sequence[str], column_type: str) -> bool:
        """Return whether a column's cells are worth trying one by one. Its longest cells show what its name implies."""
        if column_type not in ("text", "number"):
            return False
        longest = sorted(set(cells), key=lambda cell: (len(cell), cell))[-_CELLS_TRIED:]
        found = (span for cell in longest for span in self._find_in_field(name, cell))
        return any(found) or (column_type == "text" and bool(self._find("\n".join(cells))))

    def _find_in_field(self, name: str, value: str) -> list[SensitiveSpan]:
        label = f'{name}: "'
        spans = self._find(f'{label}{value}"')
        return [
            SensitiveSpan(start - len(label), min(end - len(label), len(value)), kind)
            for start, end, kind in spans
            if start >= len(label)
        ]

    def _without_patterns(self, text: str) -> str:
        for pattern in self._rules.patterns if self._rules else ():
            text = re.sub(pattern, lambda match: self._mark("patterns", match[0], _PATTERN_MARK), text)
        return text

    def _find(self, text: str, *, in_code: bool = False) -> list[SensitiveSpan]:
        """Return the spans to replace. They may overlap."""
        rules = self._rules
        if not rules or (len(text) < _SHORT_TEXT and not _COULD_BE_SENSITIVE.search(text)):
            return []
        spans = []
        if rules.secrets:
            data = text.encode("ascii", "replace")
            spans += [*find_tokens(data), *find_passwords(text, data, in_code=in_code)]
            spans += list(_repeats(text, spans))
        numbers = find_numbers(text, in_code=in_code, every_phone=not rules.stand_ins)
        spans += [span for span in numbers if (rules.phones if span.kind == "phones" else rules.secrets)]
        return [*spans, *find_addresses(text)] if rules.emails else spans

    def _replaced(self, text: str, spans: Sequence[SensitiveSpan]) -> str:
        """Replace the spans. Of those that overlap, the first gives its mark to all the text that they cover."""
        parts, done = [], 0
        for start, end, kind in sorted(spans, key=lambda span: (span.start, -span.end)):
            if start >= done:
                parts += [text[done:start], self._replacement(text, start, end, kind)]
            elif kind == "emails" and end > done:  # it is a URL's password and host
                continue
            done = max(done, end)
        return "".join([*parts, text[done:]]) if parts else text

    def _replacement(self, text: str, start: int, end: int, kind: SensitiveKind) -> str:
        value = text[start:end]
        if self._rules and self._rules.stand_ins and kind in _STAND_INS:
            self.counts[kind] += 1
            replacement = _STAND_INS[kind](value)
        else:
            replacement = self._mark(kind, value, _MARKS[kind])
        is_json_number = value.isdigit() and text.endswith(('":', '": '), 0, start)
        return f'"{replacement}"' if is_json_number else replacement

    def _mark(self, kind: str, value: str, mark: str) -> str:
        self.counts[kind] += 1
        self.removed.append(value)
        return mark


def _repeats(text: str, secrets: Sequence[SensitiveSpan]) -> Iterator[SensitiveSpan]:
    """Yield the other places of each secret that is no ordinary word. There it may have no label."""
    for value in filter(is_unlike_a_word, {text[start:end] for start, end, _ in secrets}):
        if text.count(value) > 1:
            places = re.finditer(rf"(?<![A-Za-z0-9_]){re.escape(value)}(?![A-Za-z0-9_])", text)
            yield from (SensitiveSpan(*place.span(), "secrets") for place in places)
