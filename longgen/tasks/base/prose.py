"""Writes the parts of an answer in prose, in the forms that the scorer and `verify` read back."""

import re
from collections.abc import Iterable, Sequence
from zlib import crc32

from longgen.core.spacing import on_one_line
from longgen.tasks.base.blocks import BaseBlock, DocumentBlock, Evidence, ShownDocument
from longgen.tasks.base.layout import Layout
from longgen.wording.groups import Groups
from longgen.wording.phrasing import Phrasing, sentence_case

ANSWERS = "answers/"
"""The folder of `templates/` with each language's wording for answers."""
_INNER_MARKS = str.maketrans({"“": "‘", "”": "’", "„": "‚", "«": "‹", "»": "›", "「": "『", "」": "』", '"': "'"})
_SHORT_QUOTE = 240


class ProseWriter:
    """Writes the parts of one row's answers in prose. It draws from no random stream, so it changes no question.

    `Question.prose` gives the rules that the whole text must follow.

    Args:
        groups: The task's wording, with that of `templates/answers/`.
        question_number: The number of the row's question in its split, by which the wording varies.
    """

    def __init__(self, groups: Groups, question_number: int) -> None:
        self.groups, self._number = groups, question_number

    def say(self, group: str, /, **slots: object) -> str:
        """Fill in one of a group's phrasings, with a capital first letter. A phrasing need not use every slot."""
        return sentence_case(self.fill(group, **slots))

    def fill(self, group: str, /, **slots: object) -> str:
        """Do as `say` does, for a part of a sentence. The first letter stays as it is."""
        choices = self.groups.phrasings_within(group, slots)
        return self._choose(group, choices, slots.values()).pattern.format_map(slots)

    def _choose(self, group: str, choices: Sequence[Phrasing], values: Iterable[object]) -> Phrasing:
        # The slots count, so that the answers to a row's several questions differ in wording too.
        key = f"{self._number} {group} {list(map(str, values))}" if len(choices) > 1 else ""
        return choices[(crc32(key.encode("utf-8", "replace")) >> 8) % len(choices)]

    def bold(self, answer: object) -> str:
        """Return the answer, or one item of it, in bold."""
        return f"**{_without_bold(on_one_line(str(answer)))}**"

    def join(self, items: Iterable[str]) -> str:
        """Return items as a sentence lists them: `a, b and c`."""
        *others, last = items
        if not others:
            return last
        comma = self.fill("comma", first="", second="")
        return self.fill("and", first=comma.join(others), second=last)

    def quote(self, text: str, *, around: str = "", most: int = _SHORT_QUOTE) -> str:
        """Return a document's words on one line, in the language's quotation marks.

        Args:
            text: The words, exactly as the document has them.
            around: If the text has to be cut, the part to keep.
            most: A text with more characters is cut between words, and `…` marks each cut.
        """
        text = _shortened(on_one_line(text), on_one_line(around), most)
        return self.fill("quoted", text=_without_bold(text.translate(_INNER_MARKS)))

    def source(self, layout: Layout, place: BaseBlock | ShownDocument | Evidence) -> str:
        """Return the title and the number of the document that holds something: `*Lease* (Document 3)`."""
        place = place.within if isinstance(place, Evidence) else place
        number = layout.document_number(place)
        if isinstance(place, DocumentBlock | ShownDocument):
            title = place.passage.title if isinstance(place, DocumentBlock) else place.title
        else:
            title = next((passage.title for passage, shown, *_ in layout.shown if shown == number), "")
        if not (title := on_one_line(title)):
            return self.document(number)
        return self.fill("titled_document", title=title.replace("*", r"\*").translate(_INNER_MARKS), number=number)

    def document(self, number: int) -> str:
        """Return the name of a document by its number alone: `Document 3`."""
        return self.fill("numbered_document", number=number)


def _without_bold(text: str) -> str:
    """Escape the asterisks that Markdown would read as bold."""
    return re.sub(r"\*{2,}|^\*|\*$", lambda run: r"\*" * len(run[0]), text) if "*" in text else text


def _shortened(text: str, around: str, most: int) -> str:
    """Return about `most` characters of a text that include `around`, with `…` for what is left out."""
    if len(text) <= most:
        return text
    found = text.find(around) if around else -1
    first, last = (found, found + len(around)) if found >= 0 else (0, 0)
    start = max(min(first - max(most - (last - first), 0) // 2, len(text) - most), 0)
    end = max(start + most, last)
    if start and (space := text.find(" ", start - 1, first)) >= 0:
        start = space + 1
    if end < len(text) and (space := text.rfind(" ", max(last, start + 1), end + 1)) >= 0:
        end = space
    return "…" * bool(start) + text[start:end].strip() + "…" * (end < len(text))
