"""The real documents of one row while it is drafted: choosing them, and keeping the filler from changing an answer."""

import math
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from random import Random

from stringzilla import contains

from longgen.core.documents import Passage
from longgen.index.annotations.languages import DocumentLanguages
from longgen.tasks.base.blocks import DocumentBlock, Evidence, spread
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Question
from longgen.tasks.base.markers import Markers
from longgen.tasks.real_text.excerpts import Excerpt, part_of
from longgen.tasks.real_text.terms import Phrase, Term
from longgen.wording.languages import Language

BASE_TOKENS = 4096
_EXCERPT_TOKENS = 330
"""The size of a document in a row of `BASE_TOKENS`. It grows with the square root of the row's length."""
_MOST_PASSED_OVER = 1000
_FEWEST_SHARED = 5
_SHORTEST_CLEAN_PART = 200


@dataclass(slots=True)
class QuestionProposal:
    """A question that a task proposes.

    Attributes:
        question: The question.
        subjects: What it is about. No two questions of a row share a subject.
        secrets: Texts that give its answer away, and so must be in no other question.
        terms: Terms that the filler must not have.
        phrases: Texts, each on one line, that the filler must not have.
        titles: Titles that it names, which the filler must not have.
        blocks: Documents of its own, which join the row with it.
        altered: Whether those documents were changed.
        asked_first: In a conversation, the same question as it is asked before the last of those documents arrive.
    """

    question: Question
    subjects: Collection[Hashable] = ()
    secrets: Sequence[str] = ()
    terms: Sequence[Term] = ()
    phrases: Sequence[str] = ()
    titles: Sequence[str] = ()
    blocks: Sequence[DocumentBlock] = ()
    altered: bool = False
    asked_first: Question | None = None


class Material:
    """The documents that a row's questions are about, and the questions chosen so far.

    Everything here depends on `context.room` and never on the row's own length, so the rows of a pair share it.

    Attributes:
        budget: The tokens that these documents may take.
        shared: The documents that all the questions are about.
    """

    def __init__(self, context: Context, budget: int) -> None:
        self.context, self.rng, self.stage, self.budget = context, context.truth, context.documents, budget
        self.shared: list[Excerpt] = []
        self.asked: list[QuestionProposal] = []
        self.excerpt_tokens = excerpt_tokens(context.room)
        self._terms: dict[tuple[str, bool, bool], Term] = {}

    @cached_property
    def language(self) -> Language:
        """The documents' language, which need not be the question's."""
        return DocumentLanguages.of(self.stage.corpus)[self.stage.anchor]

    @property
    def blocks(self) -> list[DocumentBlock]:
        """Every document so far."""
        return [
            *(excerpt.block for excerpt in self.shared),
            *(block for proposal in self.asked for block in proposal.blocks),
        ]

    def term(self, text: str, *, any_case: bool = False, derived: bool = False) -> Term:
        """Return a term in the documents' language."""
        if (key := (text, any_case, derived)) not in self._terms:
            self._terms[key] = Term(text, self.language, any_case=any_case, derived=derived)
        return self._terms[key]

    def cost(self, passage: Passage) -> int:
        """Return about how many tokens a passage takes, with its header."""
        body = self.context.setting.count_tokens(passage.text) if passage.tokens is None else passage.tokens.item(-1)
        return body + self.header_cost(passage)

    def header_cost(self, passage: Passage) -> int:
        """Return about how many tokens a passage's header takes."""
        setting = self.context.setting
        return _header_tokens(setting.count_tokens, setting.markers, passage.title, passage.date)

    def can_show(self, passage: Passage) -> bool:
        """Return whether a passage has no line that a reader could take for one of the prompt's own."""
        markers = self.context.setting.markers
        return not contains(passage.text, markers.end) and not (
            markers.opening and contains(passage.text, markers.opening)
        )

    def is_leaked(self, text: str) -> bool:
        """Return whether some held-out code or log is mostly in the training side too, as a copied function is."""
        return self.context.spec.split != "train" and self.stage.corpus.is_leaked(text, is_prose=False)

    def shared_size(self) -> int:
        """Return the size of the shared documents: the usual one, or more if they would be over half of all."""
        size = self.excerpt_tokens
        while size < self.budget and self.stage.side.tokens_available(size) < 2 * self.budget:
            size += size // 4
        return min(size, max(self.budget // _FEWEST_SHARED, self.excerpt_tokens))

    def count_flat(self, phrase: str) -> int:
        """Return how often the shared documents have a phrase, across line breaks too."""
        wanted = Phrase(phrase)
        return sum(map(wanted.count_in, self.shared))

    def is_new(self, proposed: QuestionProposal) -> bool:
        """Return whether a question has subjects of its own, and neither gives nor is given an answer by another."""
        for other in self.asked:
            texts = ((proposed.secrets, other.question.text), (other.secrets, proposed.question.text))
            if any(subject in other.subjects for subject in proposed.subjects):
                return False
            builds_on_it = proposed.question.follows and other is self.asked[-1]
            if not builds_on_it and any(
                secret.lower() in text.lower() for secrets, text in texts for secret in secrets
            ):
                return False
        return True

    def breaks(self) -> list[Evidence]:
        """Return the places between the sections of the documents, as empty spans."""
        return []

    def arrange(self) -> list[DocumentBlock]:
        """Spread the documents over the row, keeping the order of those that belong together."""
        rng, context = self.rng, self.context
        shared = spread(rng, [excerpt.block for excerpt in self.shared])
        if shared and context.spec.target_tokens - context.setting.reserve == context.room:
            # There is room for little filler. It would always lie in the middle, where no answer could then be.
            before = rng.randrange(len(shared) + 1)
            for n, block in enumerate(shared):
                block.position = block.position / 1000 + 0.999 * (n >= before)
        return shared + [block for proposal in self.asked for block in spread(rng, list(proposal.blocks))]

    def filler(self, passages: Iterable[Passage] | None = None) -> Iterator[Passage]:
        """Yield filler that cannot bear on any question: by default, the other related documents.

        A passage that has one of the questions' terms is cut down to its longest run of sentences without them, or in a
        row of whole documents, passed over.
        """
        terms = [term for proposal in self.asked for term in proposal.terms]
        phrases = [Phrase(phrase) for proposal in self.asked for phrase in proposal.phrases]
        titles = {title for proposal in self.asked for title in proposal.titles}
        if passages is None:
            used = {block.passage.doc_id for block in self.blocks}
            stage, size = self.stage, excerpt_tokens(self.stage.tokens)
            passages = stage.filler() if stage.whole else stage.passages(stage.related(), size)
            passages = (passage for passage in islice(passages, 100 * _MOST_PASSED_OVER) if passage.doc_id not in used)
        passed_over = 0
        for passage in passages:
            excerpt = Excerpt(passage)
            clear = self.can_show(passage) and passage.title not in titles
            clear = clear and not any(term.is_in_title(passage.title) for term in terms)
            if (
                clear
                and not any(phrase.count(passage.text) for phrase in phrases)
                and (part := _without(excerpt, terms))
            ):
                passed_over = 0
                yield part
            elif (passed_over := passed_over + 1) == _MOST_PASSED_OVER:
                return


@lru_cache(maxsize=100_000)
def _header_tokens(count: Callable[[str], int], markers: Markers, title: str, date: str | None) -> int:
    return count(f"{markers.header(9999, title, date)}\n\n") + 2


def excerpt_tokens(row_tokens: int) -> int:
    """Return the usual size of a document in a row of this length."""
    return round(_EXCERPT_TOKENS * math.sqrt(row_tokens / BASE_TOKENS))


def _without(excerpt: Excerpt, terms: Sequence[Term]) -> Passage | None:
    if not (places := [place for term in terms for place in term.places(excerpt)]):
        return excerpt.passage
    if excerpt.passage.cut_last:
        return None
    spoilt = sorted({(sentence.start, sentence.end) for sentence in map(excerpt.sentence_at, places)})
    edges = [0, *(edge for span in spoilt for edge in span), len(excerpt.text)]
    start, end = max(zip(edges[::2], edges[1::2], strict=True), key=lambda run: run[1] - run[0])
    return part_of(excerpt.passage, start, end) if end - start >= _SHORTEST_CLEAN_PART else None


def interleave(rng: Random, wholes: Sequence[Sequence[Excerpt]]) -> list[Excerpt]:
    """Return the parts of several wholes in one order, in which each whole's parts keep theirs and lie far apart."""
    placed = [((n + rng.random()) / len(parts), part) for parts in wholes for n, part in enumerate(parts)]
    return [part for _, part in sorted(placed, key=lambda pair: pair[0])]
