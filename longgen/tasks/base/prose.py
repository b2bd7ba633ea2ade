"""Writes the parts of an answer in prose, in the forms that the scorer and `verify` read back."""

import re
from collections.abc import Iterable, Mapping
from typing import Self
from zlib import crc32

from longgen.core.errors import InputError
from longgen.core.spacing import on_one_line
from longgen.scoring.prose_claims import ReadingPatterns
from longgen.tasks.base.blocks import BaseBlock, DocumentBlock, Evidence, ShownDocument
from longgen.tasks.base.layout import Layout
from longgen.wording.files import Wording
from longgen.wording.groups import Groups
from longgen.wording.phrasing import sentence_case

ANSWERS = "answers/"
"""The folder of `templates/` with each language's wording for answers."""
FORMS = "forms/"
"""That with the wording for conversations, questions in plain text, citations and hidden questions."""
_INNER_MARKS = str.maketrans({"“": "‘", "”": "’", "„": "‚", "«": "‹", "»": "›", "「": "『", "」": "』"})
SHORT_QUOTE = 240
_SENTENCE_END = re.compile(r"(?<=[a-z\d)]{3}[.!?]) (?=[A-Z])|(?<=[a-z] [.!?]) (?=[A-Z])|(?<=[。।]) ?")
_CLAUSE_END = re.compile(r" ?[,;،] |[，；、]")
_OPTIONAL_GROUPS = ("answer_to_", "absent_to_", "instead_of_")
_SET_BY_LAYOUT = ("source", "sources", "quote", "answer")


class FilledPhrasing(str):
    """A text that remembers the group and the slots that it was made from, so that its answer can use them too."""

    group: str
    slots: Mapping[str, object]

    @classmethod
    def of(cls, text: str, group: str, slots: Mapping[str, object]) -> Self:
        """Return a text that was made from a phrasing of `group`."""
        filled = cls(text)
        filled.group, filled.slots = group, slots
        return filled


def with_answer_wording(groups: Groups, language: str) -> Groups:
    """Return a task's groups together with a language's for answers, and for the other forms of row."""
    return groups.over(groups.wording, ANSWERS + language).over(groups.wording, FORMS + language)


def require_answer_wording(wording: Wording, language: str, answer_format: str) -> None:
    """Raise `InputError` unless a language has the groups that any answer in prose or JSON may need."""
    file, english = ANSWERS + language, wording[f"{ANSWERS}en"]
    needed = {name for name in english if not name.startswith(_OPTIONAL_GROUPS)}
    needed |= {f"reads_as_{name}" for name in ReadingPatterns.names() if language != "en"}
    if missing := sorted(needed - wording.get(file, {}).keys()):
        problem = (
            f"lacks the groups {', '.join(missing)}" if file in wording else "is missing from your templates folder"
        )
        raise InputError(
            f"format.answer is {answer_format}, but {file}.yaml {problem}. "
            f"Translate the packaged {ANSWERS}de.yaml, or set format.answer to line."
        )


class ProseWriter:
    """Writes the parts of one row's answers in prose. It draws from no random stream, so it changes no question.

    `Question.prose` gives the rules that the whole text must follow.

    Args:
        groups: The task's wording, with that of `templates/answers/`.
        seed: What the wording varies by, such as the number of the row's question.
    """

    def __init__(self, groups: Groups, seed: object) -> None:
        self.groups, self._seed = groups, seed

    def say(self, group: str, /, **slots: object) -> str:
        """Fill in one of a group's phrasings, with a capital first letter. A phrasing need not use every slot."""
        return sentence_case(self.fill(group, **slots))

    def fill(self, group: str, /, **slots: object) -> str:
        """Do as `say` does, for a part of a sentence. The first letter stays as it is."""
        choices = self.groups.phrasings_within(group, slots)
        # The slots count, so that the answers to a row's several questions differ in wording too.
        steady = [str(value) for name, value in slots.items() if name not in _SET_BY_LAYOUT and len(choices) > 1]
        turn = crc32(f"{self._seed} {group} {steady}".encode("utf-8", "replace")) >> 8
        return choices[turn % len(choices)].pattern.format_map(slots)

    def bold(self, answer: object) -> str:
        """Return the answer, or one item of it, in bold."""
        return f"**{without_bold(on_one_line(str(answer)))}**"

    def join(self, items: Iterable[str]) -> str:
        """Return items as a sentence lists them: `a, b and c`."""
        *others, last = items
        if not others:
            return last
        comma = self.fill("comma", first="", second="")
        return self.fill("and", first=comma.join(others), second=last)

    def quote(self, text: str, *, around: str = "", most: int = SHORT_QUOTE) -> str:
        """Return a document's words on one line, in the language's quotation marks.

        Args:
            text: The words, exactly as the document has them.
            around: If the text has to be cut, the part to keep.
            most: A text with more characters is cut between words, and `…` marks each cut.
        """
        text = shortened(on_one_line(text), on_one_line(around), most)
        return self.fill("quoted", text=as_inner_text(text))

    def source(self, layout: Layout, place: BaseBlock | ShownDocument | Evidence) -> str:
        """Return the title and the number of the document that holds something: `*Lease* (Document 3)`."""
        place = place.within if isinstance(place, Evidence) else place
        number = layout.document_number(place)
        if not (title := title_of(layout, place)):
            return self.document(number)
        return self.fill("titled_document", title=title, number=number)

    def document(self, number: int) -> str:
        """Return the name of a document by its number alone: `Document 3`."""
        return self.fill("numbered_document", number=number)


def title_of(layout: Layout, place: BaseBlock | ShownDocument) -> str:
    """Return the title of the document that is or holds something, ready to be set in italics."""
    if isinstance(place, DocumentBlock | ShownDocument):
        title = place.passage.title if isinstance(place, DocumentBlock) else place.title
    else:
        number = layout.document_number(place)
        title = next((passage.title for passage, shown, *_ in layout.shown if shown == number), "")
    return as_inner_text(on_one_line(title))


def without_bold(text: str) -> str:
    """Escape the asterisks that Markdown would read as bold or italic."""
    if "*" not in text and not text.endswith("\\"):
        return text
    return re.sub(r"\*|\\(?=\\*(?:\*|$))", r"\\\g<0>", text)


def as_inner_text(text: str) -> str:
    """Return someone else's words so that none of their marks is taken for a quote, a title or an answer."""
    return without_bold(text if text.isascii() else text.translate(_INNER_MARKS))


def find_words(text: str, words: str) -> int:
    """Return where a text first has some words, other than as part of longer ones, or -1."""

    def joins(at: int) -> bool:
        pair = text[max(at - 1, 0) : at + 1]
        return len(pair) == 2 and pair.isascii() and pair.isalnum()

    at = text.find(words) if words else -1
    while at >= 0 and (joins(at) or joins(at + len(words))):
        at = text.find(words, at + 1)
    return at


def shortened(text: str, around: str, most: int) -> str:
    """Return up to about `most` characters of a text that include `around`.

    Cuts fall between clauses where that loses little, or else between words. `…` marks a cut within a sentence.
    """
    if len(text) <= most:
        return text
    found = at if (at := find_words(text, around)) >= 0 or not around else text.find(around)
    first, last = (found, found + len(around)) if found >= 0 else (0, 0)
    start = max(min(first - max(most - (last - first), 0) // 2, len(text) - most), 0)
    if opening := max((cut.end() for cut in _SENTENCE_END.finditer(text, start, first + 1)), default=0):
        start = opening
    elif start and (cut := _CLAUSE_END.search(text, start, (start + first) // 2)):
        start = cut.end()
    elif start and (space := text.find(" ", start - 1, first)) >= 0:
        start = space + 1
    end, before = max(start + most, last), "…" * (start != opening)
    if end >= len(text):
        return before + text[start:]
    if cuts := list(_SENTENCE_END.finditer(text, max(last, start + most // 3), end + 2)):
        return before + text[start : cuts[-1].start()]
    if cuts := list(_CLAUSE_END.finditer(text, max(last, (last + end) // 2), end + 1)):
        end = cuts[-1].start()
    elif (space := text.rfind(" ", max(last, start + 1), end + 1)) >= 0:
        end = space
    return f"{before}{text[start:end].rstrip(' ,;:')}…"
