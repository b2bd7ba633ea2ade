"""Sets a teacher's questions in a row: widens their evidence to excerpts or whole documents, and adds filler."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from longgen.core.documents import Passage
from longgen.core.row_format import TOKENS_AROUND_A_QUESTION
from longgen.index.corpus import Corpus
from longgen.tasks.base.blocks import DocumentBlock, Evidence, spread
from longgen.tasks.base.context import Context
from longgen.tasks.taught.grounding import contains_phrase
from longgen.tasks.taught.questions import TaughtQuestion
from longgen.tasks.taught.sentences import Sentences, merged, reading_order
from longgen.tasks.taught.writing import HEADER_TOKENS

FRAME_TOKENS = 384
"""The room that a row needs beside its questions and their text: for its instructions, and a little filler."""

_EXCERPTS_IN_A_ROW = 8
_FILLER_SUPPLY = 1.5
_BETWEEN_BLOCKS = 1e-9


def without_clashes(questions: Sequence[TaughtQuestion]) -> list[TaughtQuestion]:
    """Return a row's questions. One is asked with its evidence after all, if another needs that text or gives it."""

    def clashes(question: TaughtQuestion, other: TaughtQuestion) -> bool:
        assert question.withheld
        documents = {run.document for run in [*other.shown, *(other.withheld.shown if other.withheld else ())]}
        is_told = any(contains_phrase(other.text, value) for value in question.withheld.values)
        return is_told or not documents.isdisjoint(question.withheld.barred)

    return [
        replace(one, withheld=None) if one.withheld and any(clashes(one, o) for o in questions if o is not one) else one
        for one in questions
    ]


class Placement:
    """The documents of one row.

    Attributes:
        blocks: What is shown of the questions' documents, in reading order, and then any notes.
        notes: The block of each question's note.
    """

    def __init__(self, context: Context, questions: Sequence[TaughtQuestion], *, whole: bool) -> None:
        self._stage, self._corpus = context.documents, context.documents.corpus
        self._withheld = [question.withheld for question in questions if question.withheld]
        self._fixed = [run for withheld in self._withheld for run in withheld.shown]
        needed = merged(run for question in questions if not question.withheld for run in question.shown)
        # Evidence in the middle of its excerpt would be easy to find.
        self._shares_before = {run: 0.1 + 0.8 * context.truth.random() for run in needed}
        self._stage.taken.update((run.document for run in needed), *(own.barred for own in self._withheld))

        length = context.spec.target_tokens - context.setting.reserve
        size = length - FRAME_TOKENS - sum(question.tokens - self._tokens(question.shown) for question in questions)
        size -= TOKENS_AROUND_A_QUESTION[context.setting.placing] * len(questions)
        others = self._stage.side.tokens - int(self._corpus.lengths[list(self._stage.taken)].sum())
        fills_row = whole or others < _FILLER_SUPPLY * length
        longest = int(self._corpus.lengths[[run.document for run in needed]].max(initial=0))
        margins = range(0, 10 * longest + 16 if fills_row else length // _EXCERPTS_IN_A_ROW, 16)
        fitting = bisect_right(margins, size, key=lambda margin: self._tokens(self._widened(margin)))
        runs = sorted(self._widened(margins[max(fitting - 1, 0)]), key=lambda run: reading_order(self._corpus, run))

        self._runs = {run: DocumentBlock(run.passage(self._corpus)) for run in runs}
        self.notes = {q: DocumentBlock(Passage.whole(*q.note)) for q in questions if q.note}
        self.blocks = [*self._runs.values(), *self.notes.values()]
        self._before: list[Passage] = []
        self._position(context, together=fills_row)
        if needed and fills_row and fitting < len(margins):
            self._use_up_the_room(is_alone=not others)

    def _tokens(self, runs: Sequence[Sentences]) -> int:
        return sum(run.tokens(self._corpus) + HEADER_TOKENS for run in runs)

    def _widened(self, margin: int) -> list[Sentences]:
        shares = self._shares_before.items()
        return merged(
            [*self._fixed, *(run.widened(self._corpus, margin * own, margin * (1 - own)) for run, own in shares)]
        )

    def _position(self, context: Context, *, together: bool) -> None:
        """Spread the runs over the row in order. If they are `together`, those of one document stay side by side."""
        blocks = spread(context.truth, list(self._runs.values()))
        if len(blocks) == 1:
            blocks[0].position = context.spec.depth
        for (run, block), (before, earlier) in zip(list(self._runs.items())[1:], self._runs.items(), strict=False):
            if together and run.document == before.document:
                block.position = earlier.position + _BETWEEN_BLOCKS
        for block in self.notes.values():
            block.position = context.truth.random()

    def _use_up_the_room(self, *, is_alone: bool) -> None:
        """Let the run with the most text after it go on as far as the row's length allows."""

        def following(run: Sentences) -> Sentences:
            whole = Sentences.all_of(self._corpus, run.document)
            return whole.short_of(list(self._runs), run)._replace(first=run.first)

        free = (run for run in self._runs if run not in self._fixed)
        run = max(free, key=lambda run: following(run).tokens(self._corpus) - run.tokens(self._corpus))
        block = self._runs[run]
        block.stretch, block.always_shown = True, len(block.passage.text)
        block.passage = following(run).passage(self._corpus)
        if is_alone and (first := next(iter(self._runs))).first and not self._withheld:
            self._before = [Sentences(first.document, 0, first.first).passage(self._corpus)]
            for n, block in enumerate(reversed(self._runs.values())):
                block.position = 1 - n * _BETWEEN_BLOCKS

    def filler(self) -> Iterator[Passage]:
        """Yield the related documents. If there are none, the start of the row's own document makes up its length."""
        values = [value for withheld in self._withheld for value in withheld.values]
        passages = chain(self._stage.filler(), self._before)
        return (passage for passage in passages if not any(contains_phrase(passage.text, v) for v in values))

    def blocks_of(self, question: TaughtQuestion) -> list[DocumentBlock]:
        """Return the documents that a question is about."""
        documents = {run.document for run in question.shown}
        return [block for run, block in self._runs.items() if run.document in documents]

    def span(self, sentences: Sentences) -> Evidence:
        """Return some of the shown sentences as evidence."""
        run = next(run for run in self._runs if run.overlaps(sentences))
        end = _characters(self._corpus, run, sentences.last)
        return self._runs[run].span(end - len(sentences.text(self._corpus)), end)


def _characters(corpus: Corpus, run: Sentences, last: int) -> int:
    """Return the length of a run's text up to the end of the sentence before `last`."""
    return int(run.passage(corpus).cuts[last - run.first - 1])
