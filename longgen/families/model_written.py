"""What the tasks that a model writes have in common: their sources, and checks against them."""

import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Literal

import regex
from pydantic import Field

from longgen.core.documents import Passage
from longgen.core.errors import Redraw
from longgen.core.model import Reply
from longgen.core.options import Length
from longgen.drafting.blocks import DocumentBlock
from longgen.drafting.context import Context
from longgen.drafting.task import TaskOptions
from longgen.scoring.values import words

FRAME_TOKENS = 256
HEADER_TOKENS = 64
"""Room to leave beside the sources: for the instruction and question, and for each source's header."""

_FIGURE = regex.compile(r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?")
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_NAME = r"\p{Lu}\p{L}+(?: \p{Lu}\p{L}+)*"
_LIST_NUMBER = regex.compile(r"^\s*\d{1,2}[.)]\s", regex.MULTILINE)
_OPENS_SENTENCE = regex.compile(r"(?r)(?:^|[.!?:\n])[^\p{L}\d]*\Z")
_PUNCTUATION = str.maketrans("‘’“”–—", "''\"\"--")


class WrittenOptions(TaskOptions):
    source: Literal["corpus"] | None = None
    """Only real documents."""
    max_tokens: Length = Field(512, ge=32)
    """The budget of each request. A reasoning model needs several thousand."""


class Rejected(Redraw):
    """A model's reply failed a check. `reason` is one word, by which failures are counted."""

    def __init__(self, reason: str, detail: str, reply: str = "") -> None:
        super().__init__(reason)
        self.detail = detail
        self.reply = reply


def whole_text(reply: Reply) -> str:
    """The text of a reply that is neither missing, cut nor empty."""
    if reply.failure:
        raise Rejected(reply.failure, reply.detail, reply.text)
    if reply.garbled:
        raise Rejected("unparsed", "it holds a broken character", reply.text)
    return reply.content


def label(passage: Passage) -> str:
    """How a row's header, and so its question, names a document."""
    return f"{passage.title} ({passage.date})" if passage.date else passage.title


def hidden(context: Context, sources: Sequence[Passage]) -> list[DocumentBlock]:
    """The sources as evidence, each in its own part of the row."""
    return [
        DocumentBlock(source, position=(n + context.spec.depth) / len(sources), evidence=True)
        for n, source in enumerate(sources)
    ]


def apart_from(sources: Sequence[Passage], filler: Iterable[Passage]) -> Iterator[Passage]:
    """Filler that a question's naming of its sources could not also mean."""
    labels = set(map(label, sources))
    return (passage for passage in filler if label(passage) not in labels)


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).translate(_PUNCTUATION).casefold().split())


def is_quoted(quote: str, source: str) -> bool:
    """Whether a quote is in the source, apart from case, line breaks, curly marks and its last stop."""
    inner = _plain(quote).strip("\"'.,;:… ")
    return len(words(inner)) >= 3 and holds(source, inner) and inner in _plain(source)


def holds(text: str, phrase: str) -> bool:
    """Whether the phrase's words stand together in the text, and its figures are whole figures there."""
    wanted = " ".join(words(_plain(phrase)))
    together = f" {wanted} " in f" {' '.join(words(_plain(text)))} "
    return bool(wanted) and together and _figures(phrase).keys() <= _figures(text).keys()


def listed_with(answer: str, quote: str, joiners: Sequence[str]) -> list[str]:
    """The names that stand next to a name in a list, any of which a loose question could mean as well."""
    word = f"(?:{'|'.join(map(regex.escape, joiners))})"
    between = rf"(?:,? {word}(?: \p{{Ll}}{{1,3}})? |, )"
    found = []
    if name := regex.search(r"\p{Lu}.*", regex.sub(r"^(?:The|An?) ", "", answer)):
        for match in regex.finditer(rf"\b{regex.escape(name[0])}\b", quote):
            # A sentence's first word has a capital whatever it is.
            found += regex.findall(rf"(?r)(?<= )({_NAME}){between}\Z", quote[: match.start()])
            found += regex.findall(rf"\A{between}({_NAME})", quote[match.end() :])
    return found


def _figures(text: str) -> dict[Decimal, str]:
    return {Decimal(figure.replace(",", "")): figure for figure in _FIGURE.findall(text)}


class KnownFacts:
    """The figures and words of some documents.

    `openers` are words whose capital at the start of a sentence does not make them names, and `numerals`
    are figures written as words.
    """

    def __init__(self, text: str, openers: Collection[str], numerals: Collection[str]) -> None:
        self._figures = _figures(text).keys()
        self._words = set(_WORD.findall(_plain(text)))
        self._openers, self._numerals = openers, numerals

    def knows(self, word: str) -> bool:
        word = _plain(word)
        return not self._words.isdisjoint((word, f"{word}s", word.removesuffix("s")))

    def lacks(self, text: str) -> list[str]:
        """The figures and names of a text that the source does not have.

        Any word with a capital is a name. One that opens a sentence is too, unless it is known not to be.
        """
        text = _LIST_NUMBER.sub("", text)
        missing = [figure for value, figure in _figures(text).items() if value not in self._figures]
        for match in _WORD.finditer(text):
            word, lower = match[0], match[0].casefold()
            if len(word) < 2 or (word.islower() and lower not in self._numerals) or self.knows(word):
                continue
            if lower in self._numerals or (lower != word and not self._is_opener(text, match.start(), lower)):
                missing.append(word)
        return list(dict.fromkeys(missing))

    def _is_opener(self, text: str, start: int, word: str) -> bool:
        return word in self._openers and bool(_OPENS_SENTENCE.search(text, 0, start))
