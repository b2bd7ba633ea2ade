"""Applies `corpus.redact` to the texts of one document or question."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from longgen.core.seeding import stable_hash
from longgen.reading.masking.addresses import find_addresses
from longgen.reading.masking.credentials import LABEL_WORDS, WORD, find_passwords, find_tokens, is_unlike_a_word
from longgen.reading.masking.personal_numbers import find_numbers
from longgen.reading.masking.spans import SensitiveKind, SensitiveSpan, is_in_quotes
from longgen.reading.options import Redaction
from longgen.reading.tables.blocks import write_csv

_SYLLABLES = [consonant + vowel for consonant in "bdfghjklmnprstvz" for vowel in "aeio"]
_SUBSCRIBER_DIGITS = 9
"""So many last digits are the same whether a number is written with its country code, its trunk 0 or neither."""

_MARKS: dict[SensitiveKind, str] = {
    "secrets": "[SECRET]",
    "cards": "[CARD]",
    "accounts": "[ACCOUNT]",
    "identity_numbers": "[ID]",
    "emails": "[EMAIL]",
    "phones": "[PHONE]",
}
_PATTERN_MARK = "[REDACTED]"
_COULD_BE_SENSITIVE = re.compile(
    "|".join([r"[0-9](?:\W{0,3}[0-9]){5}|@|%40|[a-z0-9_+/-]{20}|from|curl ", *map(re.escape, LABEL_WORDS)])
)
"""One search of a title or a field, in lower case, that saves most of them from all the finders."""
_SHORT_TEXT = 200
_GRID = re.compile(r"\|[^\n]*+(?:\n[^\n|]*+\|[^\n]*+)*+")
_SAMPLE_VALUES = ("2025550143", "4111111111111111", "x7Kq2mVb9Lp4Zr8T")
_LONGEST_LABEL = 40


def _word(text: str) -> str:
    number = stable_hash(text)
    return "".join(_SYLLABLES[number // len(_SYLLABLES) ** place % len(_SYLLABLES)] for place in range(3))


def _stand_in_address(address: str) -> str:
    """Return an address under the reserved `.example`, always the same. Addresses that share a domain still do."""
    address = address.lower().replace(" at ", "@").replace("%40", "@")
    return f"{_word(address)}.{_word(f'{address} ')}@{_word(address.rpartition('@')[2])}.example"


def _stand_in_phone(number: str) -> str:
    """Return a number under the country code 999, which no country has."""
    digits = f"{stable_hash(re.sub('[^0-9]', '', number)[-_SUBSCRIBER_DIGITS:]) % 10**9:09}"
    return f"+999-{digits[:3]}-{digits[3:6]}-{digits[6:]}"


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
        spans = [*self._find(text, in_code=in_code), *self._find_in_grids(text)]
        return self._replaced(text, spans, in_code=in_code)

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
        """Return whether a column's cells are worth trying one by one."""
        if column_type in ("text", "number") and _is_a_label(name):
            return True
        return column_type == "text" and bool(self._find("\n".join(cells)))

    def _find_in_grids(self, text: str) -> Iterator[SensitiveSpan]:
        """Yield what the header says is sensitive, in a document's tables. Their cells have `|` between them."""
        for grid in _GRID.finditer(text) if self._rules and "|" in text else ():
            start = text.rfind("\n", 0, grid.start()) + 1
            header, *lines = text[start : grid.end()].split("\n")
            names = [name.strip(" *") for name in header.split("|")]
            labels = {n: name for n, name in enumerate(names) if lines and _is_a_label(name)}
            start += len(header) + 1
            for line in lines if labels else ():
                for n, cell in enumerate(line.split("|")):
                    at = start + len(cell) - len(cell.lstrip(" `"))
                    for span in self._find_in_field(labels[n], cell.strip(" `")) if n in labels else ():
                        yield SensitiveSpan(at + span.start, at + span.end, span.kind)
                    start += len(cell) + 1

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
        if not rules or (len(text) < _SHORT_TEXT and not _COULD_BE_SENSITIVE.search(text.lower())):
            return []
        spans, data = [], text.encode("ascii", "replace")
        if rules.secrets:
            spans += [*find_tokens(data), *find_passwords(text, data, in_code=in_code)]
            spans += list(_repeats(text, spans))
        numbers = find_numbers(text, data, in_code=in_code, every_phone=not rules.stand_ins)
        spans += [span for span in numbers if (rules.phones if span.kind == "phones" else rules.secrets)]
        return [*spans, *find_addresses(text, in_code=in_code)] if rules.emails else spans

    def _replaced(self, text: str, spans: Sequence[SensitiveSpan], *, in_code: bool = False) -> str:
        """Replace the spans. Of those that overlap, the first gives its mark to all the text that they cover."""
        if not spans:
            return text
        parts, done = [], 0
        for start, end, kind in sorted(spans, key=lambda span: (span.start, -span.end)):
            if start >= done:
                replacement = self._replacement(text[start:end], kind)
                is_typed = in_code or text.endswith(('":', '": '), 0, start)  # code and JSON must still parse
                is_number = is_typed and text[start:end].lstrip("+").isdigit() and not is_in_quotes(text, start)
                parts += [text[done:start], f'"{replacement}"' if is_number else replacement]
            elif kind == "emails" and end > done:  # it is a URL's password and host
                continue
            done = max(done, end)
        return "".join([*parts, text[done:]])

    def _replacement(self, value: str, kind: SensitiveKind) -> str:
        if not (self._rules and self._rules.stand_ins and kind in ("emails", "phones")):
            return self._mark(kind, value, _MARKS[kind])
        self.counts[kind] += 1
        return _stand_in_address(value) if kind == "emails" else _stand_in_phone(value)

    def _mark(self, kind: str, value: str, mark: str) -> str:
        self.counts[kind] += 1
        self.removed.append(value)
        return mark


@lru_cache(maxsize=4096)
def _is_a_label(name: str) -> bool:
    """Return whether a column's name makes a value sensitive that would not be so alone."""
    masker = Masker(Redaction(stand_ins=True))
    return len(name) <= _LONGEST_LABEL and any(
        masker.field(name, value) != masker.field("", value) for value in _SAMPLE_VALUES
    )


def _repeats(text: str, secrets: Sequence[SensitiveSpan]) -> Iterator[SensitiveSpan]:
    """Yield the other places of each secret that is no ordinary word. There it may have no label."""
    values = set(filter(is_unlike_a_word, {text[start:end] for start, end, _ in secrets}))
    for word in WORD.finditer(text) if values else ():
        for value in values & {word[0], word[0].rstrip(".?"), word[0].rstrip(".?!")}:
            yield SensitiveSpan(word.start(), word.start() + len(value), "secrets")
