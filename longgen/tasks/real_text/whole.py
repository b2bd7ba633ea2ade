"""A row's documents under `context: whole`: each is shown whole, or else as an unbroken run of its sections."""

from bisect import bisect_left, bisect_right
from itertools import groupby, islice

from longgen.core.sampling import between, shuffled
from longgen.index.annotations.sections import Sections
from longgen.tasks.base.blocks import DocumentBlock, Evidence
from longgen.tasks.base.context import Context
from longgen.tasks.real_text.excerpts import IndexedExcerpt
from longgen.tasks.real_text.material import Material, QuestionProposal
from longgen.tasks.real_text.terms import Phrase

_SHORTEST_RUN, _LEAST_ROOM = 50, 120
_DOCUMENTS_TRIED = 10_000
_SHARE_MOVED = 8
"""An end of a run moves by at most one part in so many of its length, to fall between two sections."""
_BETWEEN_BLOCKS = 1e-9
_SENTENCE_ENDS = ".!?。！？।؟”"


class WholeDocuments(Material):
    """Whole documents and unbroken runs of long ones.

    A row's length is known only once its questions are, so the run that takes up the last of the budget has a `tail`:
    the text after it, of which the row shows as much as it has room for. No question may depend on that text. One whose
    `terms` or `phrases` are in it is passed over, and a task must check anything else itself.

    Attributes:
        runs: What is shown of each document, without the tail. `shared` has them too.
        tail: The text that follows one of the runs, if any.
        left: The tokens of the budget that the runs leave.
    """

    def __init__(self, context: Context, budget: int) -> None:
        super().__init__(context, budget)
        self.corpus, self.left = self.stage.corpus, budget
        self.runs: list[IndexedExcerpt] = []
        self.tail: IndexedExcerpt | None = None

    def bounds(self, document: int, first: int, last: int, tokens: int, after: int = 0) -> tuple[int, int] | None:
        """Return the bounds of a run of up to `tokens` that has the sentences `first:last` at a random place.

        If it can, the run leaves `after` tokens of the document to follow it. It is None if those sentences do not fit.
        """
        (low, high), ends = self.corpus.sentence_bounds(document), self.corpus.pieces(document).tokens.data

        def tokens_before(sentence: int) -> int:
            return ends[sentence - low - 1] if sentence > low else 0

        if ends[-1] <= tokens:
            return low, high
        earliest = max(tokens_before(last) - tokens, 0)
        if earliest > tokens_before(first):
            return None
        # A run that would stick out of the document is moved inside, so that its ends are shown as often as the rest.
        aim = between(self.rng, tokens_before(last) - tokens, tokens_before(first))
        aim = max(min(aim, ends[-1] - tokens - after), earliest)
        start = low + bisect_left(ends, aim) + 1 if aim else low
        latest = min(low + bisect_right(ends, aim + tokens // _SHARE_MOVED), first)
        soonest = low + bisect_left(ends, max(aim - tokens // _SHARE_MOVED, earliest)) + 1
        if start > low and (headings := Sections.of(self.corpus).between(soonest, latest)):
            start = max([heading for heading in headings if heading <= start] or headings[:1])
        return start, low + bisect_right(ends, tokens_before(start) + tokens)

    def show(self, document: int, first: int, last: int, tokens: int | None = None) -> IndexedExcerpt | None:
        """Add a document whole, or else a run of it around the sentences `first:last`, and return what is shown.

        Args:
            document: The document's number. It is kept out of the filler.
            first: The first sentence that must be shown, numbered as in `Corpus.sentence_bounds`.
            last: The one after the last.
            tokens: The most that it may take. Give none for a row's last run, which then gets the `tail`.

        Returns:
            None if those sentences do not fit, or if the text has a line that looks like one of the prompt's own.
        """
        corpus, (low, high) = self.corpus, self.corpus.sentence_bounds(document)
        header = self.header_cost(corpus.span(document, low, low + 1))
        size, is_last = min(tokens or self.left, self.left) - header, tokens is None and not self.tail
        spare = (self.context.room - self.budget) * is_last
        if size < _SHORTEST_RUN or not (bounds := self.bounds(document, first, last, size, spare)):
            return None
        start, end = bounds
        if not is_last and end < high:
            soonest = max(end - (end - start) // _SHARE_MOVED, last)
            end = max(Sections.of(corpus).between(soonest, end), default=end)
        run, tail = IndexedExcerpt(corpus, document, start, end), None
        left = self.left - self.cost(run.passage)
        if is_last and end < high:
            tail = IndexedExcerpt(corpus, document, end, corpus.window(document, end, spare + left, 0)[1])
        if not all(self.can_show(part.passage) for part in (run, tail) if part):
            return None
        if not self.runs:
            self.stage.move_to(self.stage.side, document)
        self.left, self.tail = 0 if tail else left, self.tail or tail
        self.stage.taken.add(document)
        self.runs.append(run)
        self.shared.append(run)
        return run

    def hide(self, run: IndexedExcerpt) -> None:
        """Take a run out again."""
        self.runs.remove(run)
        self.shared.remove(run)
        self.stage.taken.discard(run.document)
        self.tail = None if self.tail and self.tail.document == run.document else self.tail
        self.left = 0 if self.tail else self.budget - sum(self.cost(other.passage) for other in self.runs)

    def fill(self) -> None:
        """Add the related documents until the budget is spent, and put them all in the order of the row.

        Only the last that is added is cut. The parts of one work stay together and in their own order.
        """
        corpus, is_last = self.corpus, False
        for document in islice(self.stage.in_reading_order(self.budget), _DOCUMENTS_TRIED):
            if self.tail or is_last:
                break
            if document not in self.stage.taken:
                # The last run is worth a little more than the budget, since its tail then fills the row.
                is_last, self.left = self.left < _LEAST_ROOM, max(self.left, _LEAST_ROOM)
                low, high = corpus.sentence_bounds(document)
                from_start = self.runs and corpus.lengths[document] < self.budget
                sentence = low if from_start else between(self.rng, low, high - 1)
                self.show(document, sentence, sentence + 1)
        runs = sorted(self.runs, key=lambda run: corpus.place_in_work(run.document))
        works = [list(parts) for _, parts in groupby(runs, lambda run: corpus.place_in_work(run.document)[0])]
        self.runs = [run for work in shuffled(self.rng, works) for run in work]
        self.shared = list(self.runs)

    def is_new(self, proposed: QuestionProposal) -> bool:
        """Also return False for a question that the tail could bear on."""
        if tail := self.tail:
            has_phrase = any(Phrase(phrase).count(tail.text) for phrase in proposed.phrases)
            if has_phrase or any(term.places(tail) for term in proposed.terms):
                return False
        return super().is_new(proposed)

    def breaks(self) -> list[Evidence]:
        """A heading that follows no sentence may be in a table or a list, so it is passed over."""
        sections = Sections.of(self.corpus)
        cuts = (
            (run, run.passage.cuts.item(heading - run.first - 1))
            for run in self.runs
            for heading in sections.between(run.first + 1, run.last - 1)
        )
        return [run.block.span(cut, cut) for run, cut in cuts if run.text[cut - 1] in _SENTENCE_ENDS]

    def arrange(self) -> list[DocumentBlock]:
        """Keep the runs together, before a little filler or at a random place among more, and join the tail on."""
        blocks = super().arrange()
        if not self.runs:
            return blocks
        has_little_filler = self.context.spec.target_tokens == self.context.shortest and self.left < _LEAST_ROOM
        position = 0 if has_little_filler else self.rng.random() * (1 - _BETWEEN_BLOCKS * len(self.runs))
        for n, run in enumerate(run for run in self.shared if run in self.runs):
            run.block.position = position + n * _BETWEEN_BLOCKS
        for run in self.runs:
            if self.tail and self.tail.document == run.document:
                run.block.passage = self.corpus.span(run.document, run.first, self.tail.last)
                run.block.stretch, run.block.always_shown = True, len(run.text)
        return blocks
