"""The lines that open each document of a prompt and close them all, and how to find them again."""

import re
from collections.abc import Sequence
from itertools import accumulate

from longgen.core.row_format import GAP as GAP
from longgen.core.rows import Message
from longgen.wording.files import Wording, load_wording
from longgen.wording.groups import Groups
from longgen.wording.languages import LANGUAGES
from longgen.wording.phrasing import Phrasing

_SLOT_PATTERNS = {"number": r"\d{1,18}", "title": r"[^\n]*", "date": r"\d{4}(?:-\d\d){0,2}|\d{1,2} \w+ \d{4}"}


def message_offsets(messages: Sequence[Message]) -> list[int]:
    """Return where each message starts when they are joined by `GAP`."""
    return [0, *accumulate(len(message["content"]) + len(GAP) for message in messages[:-1])]


class Markers:
    """The `header`, `dated_header` and `end` lines of some wording."""

    def __init__(self, groups: Groups) -> None:
        self._undated = groups.fixed("header", "number", "title")
        self._dated = groups.fixed("dated_header", "number", "title", "date")
        self.end = groups.fixed("end").pattern.format()
        self.opening = self._undated.literals[0]
        """The text that a header starts with."""
        self._patterns = [_pattern(self._dated), _pattern(self._undated)]
        either = "|".join(re.sub(r"\(\?P<\w+>", "(?:", pattern.pattern) for pattern in self._patterns)
        self._line = re.compile(f"{GAP}({either})(?={GAP})")

    def header(self, number: int, title: str, date: str | None) -> str:
        """Return the line that opens a document."""
        return (self._dated if date else self._undated).pattern.format(number=number, title=title, date=date)

    def find_headers(self, text: str) -> list[re.Match[str]]:
        """Return a match for each header in a prompt's text, with the groups `number`, `title` and perhaps `date`."""
        spans = (line.span(1) for line in self._line.finditer(text))
        return [next(filter(None, (pattern.fullmatch(text, *span) for pattern in self._patterns))) for span in spans]


def _pattern(phrasing: Phrasing) -> re.Pattern[str]:
    slots = [
        f"(?:{_SLOT_PATTERNS[slot]})" if slot in phrasing.slots[:n] else f"(?P<{slot}>{_SLOT_PATTERNS[slot]})"
        for n, slot in enumerate(phrasing.slots)
    ]
    return re.compile(
        "".join(re.escape(text) + slot for text, slot in zip(phrasing.literals, [*slots, ""], strict=True))
    )


def markers_by_language(wording: Wording) -> dict[str, Markers]:
    """Return the markers that all tasks share in each language. Wording that lacks them gets the packaged ones."""
    wording = wording if "tasks/common" in wording else load_wording()
    files = {name.removeprefix(LANGUAGES): [name] for name in wording if name.startswith(LANGUAGES)}
    files.setdefault("en", [])
    return {code: Markers(Groups(wording, ["tasks/common", *names])) for code, names in files.items()}
