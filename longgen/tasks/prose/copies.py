"""Copies of a real document that disagree in a few values, for a corpus that has no revisions."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import regex
from stringzilla import contains

from longgen.core.sampling import pick, shuffled
from longgen.core.spacing import on_one_line
from longgen.index.names import find_figures, find_names, find_years
from longgen.tasks.real_text.excerpts import Excerpt, Sentence
from longgen.tasks.real_text.material import Material

_SNIPPET_CHARACTERS = 45
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]")


@dataclass(frozen=True, slots=True)
class Dispute:
    """A place where the copies disagree.

    Attributes:
        start: Where the value starts in the original.
        original: The value that the original has.
        before: The words that lead up to it.
        after: The words that follow it.
        values: What each copy has.
    """

    start: int
    original: str
    before: str
    after: str
    values: Sequence[str]

    @property
    def majority(self) -> str:
        """The value that most copies have."""
        return Counter(self.values).most_common(1)[0][0]


@lru_cache(maxsize=4096)
def _sort_of(value: str) -> str:
    return "name" if not value[0].isdigit() else "year" if find_years(value) else f"{len(value)} digits"


def _by_sort(values: Sequence[tuple[int, str]]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for _, value in values:
        found[_sort_of(value)].append(value)
    return found


def _values(excerpt: Excerpt, material: Material) -> list[tuple[int, str]]:
    """Return the figures and one-word names that stand apart from the words around them."""
    text, language = excerpt.text, material.language
    names = [(at, name) for at, name in find_names(text, language) if name.isalpha() and name[0].isupper()]
    names = [(at, name) for at, name in names if not language.not_a_subject.search(name)]
    sure = [(at, name) for at, name in names if material.term(name).stands_alone(text, at, at + len(name))]
    return sorted(sure + find_figures(text))


def _snippet(excerpt: Excerpt, start: int, end: int) -> tuple[str, str]:
    """Return a few whole words on each side of a value, within its sentence."""
    sentence = excerpt.sentence_at(start)
    before, after = excerpt.text[sentence.start : start], excerpt.text[end : sentence.end]
    unspaced = bool(_UNSPACED.search(sentence.text))
    if len(before) > _SNIPPET_CHARACTERS:
        before = regex.sub(r"^[\p{Latin}\p{M}\d,.]*" if unspaced else r"^\S*", "", before[-_SNIPPET_CHARACTERS:])
    if len(after) > _SNIPPET_CHARACTERS:
        after = regex.sub(r"[\p{Latin}\d,.]*$" if unspaced else r"\S*$", "", after[:_SNIPPET_CHARACTERS])
    return before.lstrip(), after.rstrip()


def find_disputes(excerpt: Excerpt, wider: Excerpt, material: Material, copies: int, most: int) -> list[Dispute]:
    """Return up to `most` disputes, each in a sentence of its own and between two of the document's values.

    The second value comes from `wider` if it can, since a value that a copy has twice would stand out.

    The majority is by one copy, and is the original in only half of them. So neither one copy, nor how well a value
    suits its place, nor how often it occurs elsewhere gives the answer.
    """
    rng, values = material.rng, _values(excerpt, material)
    unseen = [(at, value) for at, value in _values(wider, material) if not contains(excerpt.text, value)]
    pools = [_by_sort(unseen), _by_sort(values)]
    disputes: dict[Sentence, Dispute] = {}
    used: set[str] = set()
    for start, value in shuffled(rng, values):
        if len(disputes) == most:
            break
        sentence = excerpt.sentence_at(start)
        if sentence in disputes or value in used or not excerpt.can_quote(sentence, 400):
            continue
        before, after = _snippet(excerpt, start, start + len(value))
        unique = excerpt.count_phrase(on_one_line(max(before, after, key=len))) == 1
        alike = ([v for v in pool[_sort_of(value)] if v not in used] for pool in pools)
        rivals = (v for v in next(filter(None, alike), []) if v not in sentence.text)
        if unique and before and after and (choices := list(rivals)):
            pair = shuffled(rng, [value, pick(rng, choices)])
            used.update(pair)
            disputes[sentence] = Dispute(start, value, before, after, shuffled(rng, (pair * copies)[:copies]))
    return sorted(disputes.values(), key=lambda dispute: dispute.start)


def write_copy(text: str, disputes: Sequence[Dispute], copy: int) -> tuple[str, list[tuple[int, int]]]:
    """Return one copy's text, and where each dispute lies in it with the words around it."""
    written, done, spans = "", 0, []
    for dispute in disputes:
        written += text[done : dispute.start]
        value, done = dispute.values[copy], dispute.start + len(dispute.original)
        spans.append((len(written) - len(dispute.before), len(written) + len(value) + len(dispute.after)))
        written += value
    return written + text[done:], spans
