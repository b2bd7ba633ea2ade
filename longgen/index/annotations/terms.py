"""The corpus's names and other terms: which of them each sentence uses, and which documents use each of them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, pairwise
from random import Random

import numpy as np
from numpy.typing import NDArray

from longgen.core.sampling import between
from longgen.core.segments import find_turns
from longgen.index.annotations.base import Annotation, Arrays
from longgen.index.annotations.languages import DocumentLanguages
from longgen.index.annotations.quotable import Quotable
from longgen.index.corpus import Corpus
from longgen.index.names import find_names, find_nouns, find_years
from longgen.index.side import Side
from longgen.wording.languages import Language

UNFIT, ORDINARY, DESCRIPTIVE, PROPER = range(4)
"""How good a subject a term is. It is used only once, or numbers things as `Step` does; or is a year, a noun, or a word
that has a capital only at times; or is a name that may be an adjective or a plural; or is a name like any other."""

_PART_TOKENS = 4096
_OPENING_CHARACTERS = 1500
_SAMPLE_DOCUMENTS, _SAMPLE_TOKENS = 500, 2000
_ENOUGH_SUBJECTS = 60
_FOLLOWING_NUMBER = re.compile(r" \d{1,3}\b(?!,\d)")


def _find_terms(text: str, language: Language) -> list[tuple[int, str]]:
    found = find_names(text, language)
    # A document with many years is a good guess for any year, so years serve only where names are hard to find.
    if language.term_pattern:
        found += [(at, year) for at, year in find_years(text) if int(year) % 50]  # 1500 may be a quantity
    if find_turns(text[:_OPENING_CHARACTERS]):  # speech has few names
        speakers = " ".join({turn.speaker or "" for turn in find_turns(text)}).lower()
        found = [(at, term) for at, term in found + find_nouns(text, language) if term.lower() not in speakers]
    return sorted(found)


def _ordinary_words(corpus: Corpus) -> set[str]:
    """Return the words of a sample that are in lower case, or that their language marks as common nouns."""
    languages, found = DocumentLanguages.of(corpus), set[str]()
    for n in range(0, len(corpus), max(len(corpus) // _SAMPLE_DOCUMENTS, 1)):
        words = corpus.passage(n, max(_SAMPLE_TOKENS, _SAMPLE_DOCUMENTS * _SAMPLE_TOKENS // len(corpus))).text.split()
        found.update(filter(str.islower, words))
        if markers := languages[n].noun_markers:
            found.update(word.lower() for before, word in pairwise(words) if before in markers)
    return found


@dataclass(frozen=True)
class Subjects:
    """The terms that the documents of one side and language offer as subjects.

    Attributes:
        terms: Their numbers, with those in the most documents first.
        spread: In how many documents each is, in the same order.
        usable: Whether each of the corpus's postings counts towards that.
        grade: The lowest grade among them.
    """

    terms: memoryview
    spread: NDArray[np.int64]
    usable: memoryview
    grade: int

    def most_documents(self, wanted: int) -> int:
        """Return `wanted`, or a lower number of documents if too few subjects are in that many."""
        return min(wanted, max(int(self.spread[min(_ENOUGH_SUBJECTS, len(self.spread)) - 1]), 2)) if self.terms else 0

    def in_at_least(self, documents: int) -> int:
        """Return how many of the first subjects are in at least so many documents."""
        return len(self.spread) - int(self.spread[::-1].searchsorted(documents))


class Terms(Annotation):
    """Numbers the terms, and lists their uses.

    A use is one that a pattern finds, such as a capital in mid-sentence, so a text may have a term in other places too.
    A row must therefore search what it shows before it says that a document lacks one.

    A posting is a term's uses in one part of a document, of a few thousand tokens. Postings are in the order in
    which the index arranges documents, so those of related documents lie together.

    Attributes:
        grades: Each term's grade, from `UNFIT` to `PROPER`.
        term_of: Each use's term. Uses are numbered in the order of the text.
        sentence_of: Each use's sentence.
        first_use: For each sentence, the number of the first use in it or after it.
    """

    def __init__(self, corpus: Corpus, arrays: Arrays) -> None:
        super().__init__(corpus, arrays)
        self.grades, self.term_of, self.sentence_of, self.first_use = (
            arrays[name].data for name in ("grades", "term_of", "sentence_of", "first_use")
        )
        self._letters, self._letter_ends = arrays["letters"].data, arrays["letter_ends"].data
        self._first_posting, self._documents = arrays["first_posting"].data, arrays["posting_documents"].data
        self._first_sentence, self._sentences = arrays["first_sentence"].data, arrays["posting_sentences"].data
        self.subjects = cache(self._subjects)
        """Gives the `Subjects` of a side in a language. See `_subjects` for the arguments."""

    @classmethod
    def annotate(cls, corpus: Corpus, documents: range) -> Arrays:
        languages, numbers = DocumentLanguages.of(corpus), dict[str, int]()
        terms: list[int] = []
        numbered: list[bool] = []
        places = []
        for n in documents:
            text, pieces = corpus.text(n), corpus.pieces(n)
            found = _find_terms(text, languages[n])
            terms += [numbers.setdefault(term, len(numbers)) for _, term in found]
            numbered += [_FOLLOWING_NUMBER.match(text, at + len(term)) is not None for at, term in found]
            sentences = pieces.cuts.searchsorted([at for at, _ in found], "right")
            parts = pieces.tokens[sentences] // _PART_TOKENS
            places.append(np.stack([np.full(len(found), n), parts, sentences + corpus.sentence_bounds(n)[0]], 1))
        return {
            "letters": np.frombuffer("".join(f"{term}\0" for term in numbers).encode(), np.uint8),
            "terms": np.array(terms, np.int32),
            "numbered": np.array(numbered, np.bool_),
            "places": np.concatenate(places).astype(np.uint32),
        }

    @classmethod
    def combine(cls, corpus: Corpus, parts: Iterable[Arrays]) -> Arrays:
        numbers: dict[bytes, int] = {}

        def renumbered(part: Arrays) -> Arrays:
            texts = part["letters"].tobytes().split(b"\0")[:-1]
            new = np.array([numbers.setdefault(text, len(numbers)) for text in texts], np.int32)
            return {"terms": new[part["terms"]], "numbered": part["numbered"], "places": part["places"]}

        uses = super().combine(corpus, map(renumbered, parts))
        terms, (documents, part_of, sentences) = uses["terms"], uses["places"].T
        order = np.lexsort((corpus.arrangement()[documents], terms))
        opens_posting = np.ones(len(order), np.bool_)
        opens_posting[1:] = np.any([np.diff(column[order]) != 0 for column in (terms, documents, part_of)], axis=0)
        firsts = np.flatnonzero(opens_posting)
        every_sentence = np.arange(corpus.sentence_bounds(len(corpus) - 1)[1] + 1, dtype=np.uint32)
        return {
            "letters": np.frombuffer(b"".join(numbers), np.uint8),
            "letter_ends": np.cumsum([0, *map(len, numbers)]),
            "grades": _grades(corpus, list(numbers), uses),
            "term_of": terms,
            "sentence_of": sentences.copy(),
            "first_use": sentences.searchsorted(every_sentence).astype(np.uint32),
            "first_posting": terms[order[firsts]].searchsorted(np.arange(len(numbers) + 1)),
            "posting_documents": documents[order[firsts]],
            "first_sentence": np.append(firsts, len(order)).astype(np.uint32),
            "posting_sentences": sentences[order],
        }

    def text(self, term: int) -> str:
        """Return a term as it is written."""
        return str(self._letters[self._letter_ends[term] : self._letter_ends[term + 1]], "utf-8")

    def commonness(self, term: int) -> int:
        """Return how many postings a term has."""
        return self._first_posting[term + 1] - self._first_posting[term]

    def in_sentences(self, first: int, last: int) -> list[int]:
        """Return the term of each use in the sentences `first:last`."""
        return self.term_of[self.first_use[first] : self.first_use[last]].tolist()

    def postings(self, term: int, subjects: Subjects, rng: Random) -> Iterator[tuple[int, list[int]]]:
        """Yield each usable posting of a term as a document and its sentences, from a random one to its neighbours."""
        low, high = self._first_posting[term], self._first_posting[term + 1]
        start, usable = between(rng, low, high - 1), subjects.usable
        for posting in chain(range(start, high), range(low, start)):
            if usable[posting]:
                first, last = self._first_sentence[posting], self._first_sentence[posting + 1]
                yield self._documents[posting], self._sentences[first:last].tolist()

    def _subjects(self, side: Side, language: Language, least_grade: int, quotable: bool, by_parts: bool) -> Subjects:
        """Return the terms of at least a grade. `DESCRIPTIVE` takes in `ORDINARY` too, where names are few.

        Args:
            side: The documents.
            language: Only documents in this language count.
            least_grade: The grade.
            quotable: Count only the postings that have a quotable sentence.
            by_parts: Count each part of a long document as a document.
        """
        arrays, is_ours = self.arrays, np.zeros(len(self.corpus), np.bool_)
        is_ours[side.documents] = DocumentLanguages.of(self.corpus).codes[side.documents] == language.code
        usable = is_ours[arrays["posting_documents"]]
        if quotable and len(usable):
            flags = Quotable.of(self.corpus).flags[arrays["posting_sentences"]]
            usable &= np.logical_or.reduceat(flags, arrays["first_sentence"][:-1].astype(np.int64))
        terms = np.repeat(np.arange(len(self.grades)), np.diff(arrays["first_posting"]))[usable]
        if not by_parts:
            documents = arrays["posting_documents"][usable].astype(np.int64)
            terms = terms[(np.diff(terms, prepend=-1) != 0) | (np.diff(documents, prepend=-1) != 0)]
        spread = np.bincount(terms, minlength=len(self.grades))
        grades = arrays["grades"]
        has_few = least_grade == DESCRIPTIVE and ((grades >= DESCRIPTIVE) & (spread > 1)).sum() < _ENOUGH_SUBJECTS
        grade = ORDINARY if has_few else least_grade
        chosen = np.flatnonzero((grades >= grade) & (spread > 0))
        chosen = chosen[np.argsort(-spread[chosen], kind="stable")]
        return Subjects(chosen.data, spread[chosen], usable.data, grade)


def _grades(corpus: Corpus, texts: list[bytes], uses: Arrays) -> NDArray[np.int8]:
    counts = np.bincount(uses["terms"], minlength=len(texts))
    is_numbered = 4 * np.bincount(uses["terms"], uses["numbered"], len(texts)) >= counts  # as in `Step 1`
    some_document = np.zeros(len(texts), np.int64)
    some_document[uses["terms"]] = uses["places"][:, 0]
    languages, ordinary = DocumentLanguages.of(corpus), _ordinary_words(corpus)
    grades = np.full(len(texts), UNFIT, np.int8)
    for term in np.flatnonzero((counts > 1) & ~is_numbered).tolist():
        text = texts[term].decode()
        if text.isdigit() or text.islower() or (text.istitle() and text.lower() in ordinary):
            grades[term] = ORDINARY
        else:
            grades[term] = DESCRIPTIVE if languages[some_document[term]].not_a_subject.search(text) else PROPER
    return grades
