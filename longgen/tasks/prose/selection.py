"""Chooses a row's excerpts by the terms that they use, which the index lists."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from itertools import chain, islice, pairwise

from longgen.core.documents import Passage
from longgen.core.sampling import between, shuffled
from longgen.index.annotations.languages import DocumentLanguages
from longgen.index.annotations.quotable import Quotable
from longgen.index.annotations.terms import Subjects, Terms
from longgen.index.corpus import Corpus
from longgen.index.side import Side
from longgen.tasks.base.context import Context
from longgen.tasks.real_text.excerpts import IndexedExcerpt
from longgen.tasks.real_text.terms import Term
from longgen.tasks.real_text.whole import WholeDocuments

ANNOTATIONS = (DocumentLanguages, Quotable, Terms)
_MOST_PASSED_OVER = 1000
_SENTENCES_TRIED, _USES_TRIED = 2, 8
_MOST_SHARE = 0.7
"""A term that is in more of a row's documents than this is no test of reading."""


def count_subjects(corpus: Corpus, side: Side, least_grade: int, documents: int, *, quotable: bool) -> int:
    """Return how many terms of a side, in all its languages, are in about so many documents."""
    by_parts = len(side.documents) < 4 * documents
    languages = (corpus.languages.by_code[code] for code in set(DocumentLanguages.of(corpus).codes[side.documents]))
    each = (Terms.of(corpus).subjects(side, language, least_grade, quotable, by_parts) for language in languages)
    return sum(subjects.in_at_least(subjects.most_documents(documents)) for subjects in each)


class Selection(WholeDocuments):
    """Excerpts of about one size: first those that are cut around the questions' terms, then others that lack them.

    The others look the same. Each is cut around some term, and they come from documents that use the questions' terms
    elsewhere, or from the neighbours of those that do. So neither a title nor a wealth of names points at an answer.

    With `context: whole` nothing is cut around a term. `fill` adds whole documents, and they suggest the questions.

    Attributes:
        size: About how many tokens an excerpt has.
        chosen: The excerpts so far. `fill` puts them in `shared`.
        kept_out: The terms that further excerpts must not have.
    """

    def __init__(self, context: Context, budget: int) -> None:
        super().__init__(context, budget)
        side = self.stage.side
        self.terms, self.quotable = Terms.of(self.corpus), Quotable.of(self.corpus).flags.data
        self.size = self.shared_size()
        self.chosen: list[IndexedExcerpt] = []
        self.kept_out: list[Term] = []
        self._revisits = side.tokens_available(self.size) < 1.5 * budget  # a document may give several excerpts
        # Short documents are passed over where the long ones alone could fill the row.
        has_long = side.tokens_available(self.size) - side.tokens_available(self.size // 2) > budget
        self._shortest = self.size // 2 * has_long
        self._taken: dict[int, list[tuple[int, int]]] = {}
        self._lookalikes: list[int] = []

    @property
    def most_holders(self) -> int:
        """How many more excerpts may be cut around the questions' terms."""
        if self.stage.whole:
            return 0
        usual = self.stage.side.tokens_available(self.size) / len(self.stage.side.documents) + 16
        size = self.size + 16 if self._shortest else usual
        return max(int(_MOST_SHARE * self.budget / size) - len(self.chosen), 0)

    def subjects(self, least_grade: int, *, quotable: bool = False) -> Subjects:
        """Return the terms that the row's side of the holdout offers."""
        return self.terms.subjects(self.stage.side, self.language, least_grade, quotable, self._revisits)

    def deal(self, subjects: Subjects, documents: int, each: int = 8) -> Iterator[int]:
        """Yield this row's share of the terms that are in so many documents, if no excerpt has them yet."""
        for card in self.context.deal(subjects.in_at_least(documents), each):
            term = self.term(self.terms.text(subjects.terms[card]))
            if term not in self.kept_out and not any(map(term.is_near, self.chosen)):
                yield subjects.terms[card]

    def _cut(self, document: int, sentence: int) -> IndexedExcerpt | None:
        """Return an excerpt around a sentence, if it can be shown beside the others."""
        taken = self._taken.get(document, ())
        if self.corpus.lengths.item(document) < self._shortest or (taken and not self._revisits):
            return None
        first, last = self.corpus.window(document, sentence, self.size, self.rng.random())
        for start, end in taken:
            first, last = (max(first, end), last) if start <= sentence else (first, min(last, start))
        return self._shown(document, first, last) if first <= sentence else None

    def _shown(self, document: int, first: int, last: int) -> IndexedExcerpt | None:
        excerpt = IndexedExcerpt(self.corpus, document, first, last)
        is_clear = self.can_show(excerpt.passage) and not any(term.is_near(excerpt) for term in self.kept_out)
        return excerpt if is_clear else None

    def _add(self, excerpt: IndexedExcerpt) -> bool:
        if (cost := self.cost(excerpt.passage)) > self.left:
            return False
        self.left -= cost
        self.chosen.append(excerpt)
        self._taken.setdefault(excerpt.document, []).append((excerpt.first, excerpt.last))
        return True

    def remove(self, excerpts: Iterable[IndexedExcerpt]) -> None:
        """Take chosen excerpts out again."""
        for excerpt in excerpts:
            self.left += self.cost(excerpt.passage)
            self.chosen.remove(excerpt)
            self._taken[excerpt.document].remove((excerpt.first, excerpt.last))

    def add_uses(
        self,
        term: int,
        subjects: Subjects,
        wanted: int,
        fewest: int,
        accepts: Callable[[IndexedExcerpt, int], object],
        suits: Callable[[int, int], object] = lambda *_: True,
    ) -> list[IndexedExcerpt]:
        """Add and return excerpts of related documents that are cut around a term, or none if there are too few.

        Args:
            term: The term's number.
            subjects: Those that it is among.
            wanted: The most excerpts.
            fewest: The fewest.
            accepts: Says whether an excerpt will do, given the number of the sentence that it was cut around.
            suits: Says whether a sentence will do, given its document and its number, before an excerpt is cut.
        """
        postings, added = self.terms.postings(term, subjects, self.rng), list[IndexedExcerpt]()
        nearest = iter(shuffled(self.rng, list(islice(postings, 2 * wanted + 2))))
        for document, sentences in chain(nearest, islice(postings, 6 * wanted)) if wanted else ():
            for sentence in islice(filter(partial(suits, document), shuffled(self.rng, sentences)), _SENTENCES_TRIED):
                if (excerpt := self._cut(document, sentence)) and accepts(excerpt, sentence) and self._add(excerpt):
                    added.append(excerpt)
                    break
            if len(added) == wanted:
                break
        if len(added) < fewest:
            self.remove(added)
            return []
        self._lookalikes += (document for document, _ in nearest)
        return added

    def _unshown(self) -> Iterator[tuple[int, int, int]]:
        """Yield the parts of the used documents that no excerpt shows, in pieces of up to the usual size."""
        for document, taken in list(self._taken.items()) if self._revisits else ():
            low, high = self.corpus.sentence_bounds(document)
            for (_, first), (last, _) in pairwise([(low, low), *sorted(taken), (high, high)]):
                while first < last:
                    ends = self.corpus.window(document, first, self.size, 0)
                    yield document, first, (first := min(ends[1], last))

    def _any_use(self, document: int, quotable: bool) -> int:
        """Return a random sentence of a document: one with a term, and one that is quotable, if it can."""
        low, high = self.corpus.sentence_bounds(document)
        first, last = self.terms.first_use[low], self.terms.first_use[high]
        if first == last:
            return between(self.rng, low, high - 1)
        for _ in range(_USES_TRIED if quotable else 1):
            if self.quotable[sentence := self.terms.sentence_of[between(self.rng, first, last - 1)]]:
                break
        return sentence

    def _others(self, quotable: bool) -> Iterator[IndexedExcerpt]:
        centres = [excerpt.document for excerpt in self.chosen] or self._lookalikes or [self.stage.anchor]
        self.stage.move_to(self.stage.side, centres[0])
        tried, passed_over = set[int](), 0
        for document in chain(
            self._lookalikes, chain.from_iterable(zip(*map(self.stage.side.related, centres), strict=True))
        ):
            if document not in tried:
                tried.add(document)
                if excerpt := self._cut(document, self._any_use(document, quotable)):
                    passed_over = 0
                    yield excerpt
                elif (passed_over := passed_over + 1) == _MOST_PASSED_OVER:
                    break
        yield from filter(None, (self._shown(*part) for part in shuffled(self.rng, list(self._unshown()))))

    def fill(self, *, quotable: bool = False) -> None:
        """Add excerpts until the budget is spent, and share them all in random order.

        If the questions' excerpts were cut around `quotable` sentences, these are too, or lists would be bad guesses.
        """
        if self.stage.whole:
            super().fill()
            self.chosen = list(self.runs)
            return
        for excerpt in self._others(quotable):
            if not self._add(excerpt):
                break
        self.chosen = shuffled(self.rng, self.chosen)
        self.shared = list(self.chosen)

    @cached_property
    def listed(self) -> dict[int, list[IndexedExcerpt]]:
        """For each term that the index lists in the excerpts, those that it is listed in. They must be settled."""
        found: dict[int, list[IndexedExcerpt]] = {}
        for excerpt in self.chosen:
            for term in dict.fromkeys(self.terms.in_sentences(excerpt.first, excerpt.last)):
                found.setdefault(term, []).append(excerpt)
        return found

    def shown_uses(self) -> dict[int, list[tuple[IndexedExcerpt, int]]]:
        """Return each term's uses that the index lists in the excerpts, each as an excerpt and a sentence."""
        terms, found = self.terms, defaultdict(list)
        for excerpt in self.chosen:
            low, high = terms.first_use[excerpt.first], terms.first_use[excerpt.last]
            for term, sentence in zip(terms.term_of[low:high], terms.sentence_of[low:high], strict=True):
                found[term].append((excerpt, sentence))
        return found

    def filler(self, passages: Iterable[Passage] | None = None) -> Iterator[Passage]:
        """Yield filler from the other documents, and where those are too few, from the rest of the used ones."""
        self.stage.taken.update(document for document, taken in self._taken.items() if taken)
        has_plenty = self.stage.side.tokens_available(self.size) > 3 * self.stage.tokens
        if self.chosen and not self.shared and has_plenty:  # `fill` has added none that look like the chosen ones
            passages = (excerpt.passage for excerpt in self._others(quotable=True))
        yield from super().filler(passages)
        yield from super().filler(self.corpus.span(*part) for part in self._unshown())
