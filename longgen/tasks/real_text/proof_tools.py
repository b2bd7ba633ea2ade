"""What the proofs share: reading a question back, matching exact words, and splitting text into sentences."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import TypeVar

import numpy as np
import regex

from longgen.core.spacing import on_one_line
from longgen.tasks.base.blocks import ShownDocument
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.base.prompt import Guess, Prompt
from longgen.wording.groups import Groups
from longgen.wording.phrasing import Phrasing, sentence_case

Found = TypeVar("Found")

BLANK = "____"
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}ー"
_IN_WORD = regex.compile(rf"[\p{{L}}\p{{M}}\d--{_UNSPACED}]", regex.V1)
_LONGEST_FILL = 201
_DOCUMENTS_KEPT = 256
"""A row's documents are read once for each question, for its evidence, and for each cheap solver."""
# The patterns that scan whole rows are for `re`, and start with one set of characters, which it finds fastest.
_SENTENCE_END = re.compile(
    r"[.!?。！？।؟\n](?:(?<=[.!?])[\"'”’)*_]{0,3}\s+|(?<=[。！？।؟])\s*|(?<=\n)\s*\n\s*)",
)
_WORD = regex.compile(rf"[{_UNSPACED}]|[\p{{L}}\p{{M}}\d--{_UNSPACED}]+", regex.V1)
_LATIN_WORD, _NOT_LATIN = re.compile("[0-9a-zªµºß-öø-ʯ]+"), re.compile("[^\0-ʯ‐-₿]")


@cache
def cased_letters() -> tuple[str, str]:
    """Return the capital letters and the small ones, as ranges for a set in `re`, which has no name for them."""
    characters = np.arange(0xD800, dtype="<u2").tobytes().decode("utf-16-le")
    capital, small = (regex.findall(rf"\p{{{case}}}+", characters) for case in ("Lu", "Ll"))
    return "".join(f"{run[0]}-{run[-1]}" for run in capital), "".join(f"{run[0]}-{run[-1]}" for run in small)


@cache
def _name_or_figure() -> re.Pattern[str]:
    """Return the pattern of a figure, or of capitalised words in the middle of a sentence."""
    capital, small = cased_letters()
    name = rf"(?<=[{small},] .)[^\W\d_]+(?: [{capital}][^\W\d_]+)*"
    return re.compile(rf"[{capital}\d](?:(?<=\d)\d*(?:,\d{{3}})*|{name})")


def phrasing_pattern(phrasing: Phrasing) -> re.Pattern[str]:
    """Return a pattern that matches a phrasing, with a named group for each slot."""
    literals = [re.escape(text) for text in (sentence_case(phrasing.literals[0]), *phrasing.literals[1:])]
    slots = [
        f"(?P={slot})"
        if slot in phrasing.slots[:n]
        else rf"(?P<{slot}>\d+)"
        if slot == "number"
        else f"(?P<{slot}>.+?)"
        for n, slot in enumerate(phrasing.slots)
    ]
    return re.compile("".join(text + slot for text, slot in zip(literals, [*slots, ""], strict=True)), re.DOTALL)


@dataclass(frozen=True, slots=True)
class ReadQuestion:
    """A question that was matched with a phrasing of the group `ask_<form>`. `rest` is the text after it."""

    form: str
    slots: Mapping[str, str]
    phrasing: str
    rest: str

    def __getitem__(self, slot: str) -> str:
        return self.slots[slot]


class QuestionReader:
    """Reads questions back with the wording that they were written in."""

    def __init__(self, groups: Groups) -> None:
        named = ((name, text) for name in groups.names() if name.startswith("ask_") for text in groups.texts(name))
        phrasings = [(name.removeprefix("ask_"), groups.parse(name, text)) for name, text in named]
        # Where two phrasings match, the one with more fixed text is the one that was written.
        phrasings.sort(key=lambda named: -sum(map(len, named[1].literals)))
        self._patterns = [(form, phrasing.source, phrasing_pattern(phrasing)) for form, phrasing in phrasings]

    def read(self, question: str) -> ReadQuestion | None:
        """Return the form and the slots of the phrasing that a question starts with, if any."""
        for form, source, pattern in self._patterns:
            if match := pattern.match(question):
                return ReadQuestion(form, match.groupdict(), source, question[match.end() :])
        return None


@dataclass(frozen=True)
class RealTextPrompt(Prompt):
    """A prompt whose question can be read back."""

    reader: QuestionReader

    @cached_property
    def _read(self) -> ReadQuestion | None:
        return self.reader.read(self.question)

    def read_question(self) -> ReadQuestion:
        """Return the question's form and slots. Raises `Unsolvable` if it is in none of the phrasings."""
        if self._read is None:
            raise Unsolvable("the question is in none of the templates' phrasings")
        return self._read

    def question_form(self) -> str:
        return self._read.form if self._read else ""

    def held_out_phrasings(self) -> set[str]:
        several = self._read and len(self.groups.texts(f"ask_{self._read.form}")) > 1
        return {self._read.phrasing} if self._read and several else set()


def question_of(prompt: Prompt) -> ReadQuestion:
    """Return the form and the slots of a prompt's question."""
    assert isinstance(prompt, RealTextPrompt)
    return prompt.read_question()


def pattern_of(prompt: Prompt, group: str) -> re.Pattern[str]:
    """Return the pattern of a group that has one phrasing."""
    return phrasing_pattern(prompt.groups.parse(group, prompt.groups.texts(group)[0]))


@lru_cache(maxsize=_DOCUMENTS_KEPT)
def flatten(text: str) -> str:
    """Return a text with each run of white space as one space."""
    return on_one_line(text.replace("\n\n", " "))


def documents_with(prompt: Prompt, phrase: str) -> dict[int, str]:
    """Return the text, on one line and by number, of each document that has a phrase's longest word."""
    word = max(phrase.split(), key=len, default="")
    return {document.number: flatten(document.text) for document in prompt.documents if word in document.text}


def find_words(text: str, wanted: str) -> list[int]:
    """Return the offsets at which a text on one line has exactly these words, and not as part of longer ones."""

    def runs_on(inner: str, outer: str) -> bool:
        return bool(_IN_WORD.match(inner) and _IN_WORD.match(outer))

    found, end = [], 0
    while wanted and (start := text.find(wanted, end)) >= 0:
        end = start + len(wanted)
        if not runs_on(wanted[0], text[max(start - 1, 0) : start]) and not runs_on(wanted[-1], text[end : end + 1]):
            found.append(start)
    return found


@lru_cache(maxsize=_DOCUMENTS_KEPT)
def sentences_by_start(text: str) -> dict[int, str]:
    """Return a text's sentences, each on one line. A sentence ends at every stop and at every blank line."""
    edges = [0, *(end.end() for end in _SENTENCE_END.finditer(text)), len(text)]
    return {start: sentence for start, end in pairwise(edges) if (sentence := on_one_line(text[start:end].strip()))}


def split_sentences(text: str) -> list[str]:
    """Return the sentences of `sentences_by_start`, without their places."""
    return list(sentences_by_start(text).values())


def word_list(text: str) -> list[str]:
    """Return a text's words in lower case. In a script without spaces, each character is one."""
    return (_WORD if _NOT_LATIN.search(text := text.lower()) else _LATIN_WORD).findall(text)


def fills(cloze: str, text: str) -> list[str]:
    """Return what a text on one line has in the blank, for each place where it has the rest of `cloze`."""
    before, after = cloze.split(BLANK)
    if not before:
        return re.findall(f"(.{{1,{_LONGEST_FILL}}}?){re.escape(after)}", text)
    # A short opening such as "The " stands in many places, and only the one nearest to the rest is meant.
    starts, opening = {}, text.find(before)
    while opening >= 0:
        start = opening + len(before)
        if (end := text.find(after, start + 1, start + _LONGEST_FILL + len(after))) >= 0:
            starts[end] = start
        opening = text.find(before, opening + 1)
    return [text[start:end] for end, start in starts.items()]


def only_one(found: Collection[Found], what: str) -> Found:
    """Return the single item of `found`, or raise `Unsolvable`. `what` is a plural noun phrase for the message."""
    if len(found) != 1:
        raise Unsolvable(f"the text has {len(found)} {what}")
    return next(iter(found))


@lru_cache(maxsize=_DOCUMENTS_KEPT)
def _describe(title: str, date: str | None, text: str) -> tuple[set[str], tuple[int, ...], dict[str, float]]:
    """Return the words of a document's title, its date in numbers, and its features."""
    names = _name_or_figure().findall(text)
    years = sum(len(name) == 4 for name in filter(str.isdigit, names))
    features: dict[str, float] = {"title_length": len(title), "names": len(names), "years": years}
    return set(word_list(title)), tuple(map(int, re.findall(r"\d+", date))) if date else (), features


def document_guesses(prompt: Prompt, documents: Iterable[ShownDocument]) -> list[Guess]:
    """Return a guess for each document's number, with the cues that need no reading."""
    asked = set(word_list(" ".join(question_of(prompt).slots.values())))
    guesses = []
    for document in documents:
        title, date, features = _describe(document.title, document.date, document.text)
        cues = {"longest_document": len(document.text), "title_match": len(asked & title)}
        end = document.start + len(document.text)
        guesses.append(Guess(document.number, document.start, end, date=date, cues=cues, features=features))
    return guesses


def name_guesses(prompt: Prompt) -> list[Guess]:
    """Return a guess for each use of a capitalised name or a figure. Those in a title are marked."""
    return list(_name_guesses(tuple((document.title, document.start, document.text) for document in prompt.documents)))


@lru_cache(maxsize=1)  # for a row's several questions
def _name_guesses(documents: tuple[tuple[str, int, str], ...]) -> list[Guess]:
    titles, cues = " ".join(title for title, _, _ in documents), [{"title_match": 0}, {"title_match": 1}]
    return [
        Guess(name := match[0], start + match.start(), start + match.end(), cues=cues[name in titles])
        for _, start, text in documents
        for match in _name_or_figure().finditer(text)
    ]


def lines_of(document: ShownDocument) -> Iterator[tuple[str, int, int]]:
    """Yield each line of a document that is not empty, with where it starts and ends in the prompt's `body`."""
    for line in re.finditer(r"[^\n]+", document.text):
        yield line[0], document.start + line.start(), document.start + line.end()
