"""Where a row's filler and names come from: the user's corpus, or a simulated world."""

import weakref
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import count, filterfalse, islice, tee
from random import Random

import numpy as np
import regex
from numpy.typing import NDArray

from longgen.core.documents import Passage
from longgen.core.sampling import GOLDEN
from longgen.index.corpus import Corpus
from longgen.index.names import name_words
from longgen.index.side import Side
from longgen.tasks.world.documents import simulate
from longgen.tasks.world.names import NamePools, Names
from longgen.tasks.world.scenario import Scenario
from longgen.tasks.world.values import draw_day, write_date
from longgen.wording.phrasebook import Phrasebook

_FEWEST_DOCUMENTS = 8
_TERM_TOKENS = 350
_TERM_DOCUMENTS = 200
_MOST_WITHOUT_NAMES = 16
_UNCASED_WORD = regex.compile(r"\p{Lo}[\p{Lo}\p{M}]+")


class FillerSource(ABC):
    """The source of one row's filler, invented names and dates.

    Attributes:
        names: Gives out the row's invented names and values.
        description: What the opening instruction calls the documents.
        scenario: The simulated scenario's name, if any.
        first_day: The start of the period in which simulated documents are dated, as a day's ordinal.
        days: The length of that period.
        tokens: The row's target length.
    """

    names: Names
    description: str
    scenario: str | None = None

    def __init__(self, truth: Random, filler_rng: Random, tokens: int) -> None:
        self.first_day = draw_day(truth)
        self.days = 720
        self._filler_rng = filler_rng
        self.tokens = tokens

    def day_at(self, position: float) -> int:
        """Return the ordinal of the day at a position in the row, from 0 to 1."""
        return self.first_day + int(position * self.days)

    def date_at(self, position: float) -> str:
        """Return the date at a position in the row, in words."""
        return write_date(self.day_at(position))

    @abstractmethod
    def filler(self, *, document_tokens: int | None = None, dialogue: bool = False) -> Iterator[Passage]:
        """Yield documents of at most about `document_tokens`, and short enough that a row holds eight or more."""

    def _document_tokens(self, wanted: int | None) -> int:
        return max(min(self.tokens // _FEWEST_DOCUMENTS, wanted or self.tokens), 60)


class ScenarioFiller(FillerSource):
    """Filler that is simulated from a scenario."""

    def __init__(self, scenario: Scenario, pools: NamePools, truth: Random, filler_rng: Random, tokens: int) -> None:
        super().__init__(truth, filler_rng, tokens)
        self._scenario = scenario
        self.scenario, self.description = scenario.name, scenario.description
        self.names = Names(pools, iter([pools.codenames]), scenario.nouns)

    def filler(self, *, document_tokens: int | None = None, dialogue: bool = False) -> Iterator[Passage]:
        """Yield simulated documents without end. With `dialogue`, all of them are conversations."""
        # A generator, so that names are drawn only once the task has named everyone in its stories. Those
        # people are mentioned but never speak here, so that nobody refers to themselves in the third person.
        speakers = self.names.speakers(self._filler_rng, min(8 + self.tokens // 8192, 24))
        subjects = self.names.things(self._filler_rng, min(6 + self.tokens // 2048, 200))
        tokens = min(self._document_tokens(document_tokens), 1500)
        yield from simulate(
            self._scenario,
            self._filler_rng,
            speakers,
            subjects,
            tokens=tokens,
            dialogue=dialogue,
            absent=self.names.people,
        )


class CorpusFiller(FillerSource):
    """Filler from the real documents that are related to one anchor document.

    A task that uses a document in another way adds its number to `taken`, which keeps it out of the filler. With
    `whole`, the filler is whole documents, and not excerpts.
    """

    def __init__(
        self,
        corpus: Corpus,
        side: Side,
        anchor: int,
        words: Phrasebook,
        pools: NamePools,
        truth: Random,
        filler_rng: Random,
        tokens: int,
        repeat: bool,
        *,
        whole: bool = False,
    ) -> None:
        super().__init__(truth, filler_rng, tokens)
        self.corpus, self.side, self.anchor = corpus, side, anchor
        self.taken: set[int] = set()
        self.description = words.pool("corpus_description")[0]
        self.repeat, self.whole = repeat, whole
        self._phase = truth.random()
        self._related = side.related(anchor)
        # A cycle of references would keep every row's text until the next garbage collection.
        self.names = Names(
            pools, CorpusFiller._terms(weakref.proxy(self), pools), words.pool("nouns"), words.pool("units")
        )

    def move_to(self, side: Side, anchor: int) -> None:
        """Build the row around another anchor, with filler from `side`. The row counts towards the anchor's source."""
        self.side, self.anchor, self._related = side, anchor, side.related(anchor)

    def related(self) -> Iterator[int]:
        """Yield the number of the anchor, then those of the side's other documents, nearest first."""
        self._related, copy = tee(self._related)
        return copy

    def in_reading_order(self, tokens: int) -> Iterator[int]:
        """Yield what `related` does, but first the parts of the anchor's book in order, from the anchor on.

        They start earlier if they would otherwise come to less than `tokens`.
        """
        work, parts = self.corpus.place_in_work(self.anchor)[0], list[int]()
        if (documents := _works(self.corpus, self.side).get(work)) is not None:
            has_enough = self.corpus.lengths[documents[::-1]].cumsum() >= tokens
            start = min(int((documents == self.anchor).argmax()), max(int(has_enough.sum()) - 1, 0))
            parts = documents[start:].tolist()
        yield from parts
        yield from filterfalse(set(parts).__contains__, self.related())

    def excerpt(self, document: int, tokens: int) -> Passage:
        """Return up to `tokens` of a document. Within one row, its shorter excerpts lie inside its longer ones."""
        return self.corpus.passage(document, tokens, (self._phase + document * GOLDEN) % 1)

    def _terms(self, pools: NamePools) -> Iterator[Sequence[str]]:
        """Yield batches of names from the text that the row will show, then codenames when those run out."""
        english, without_names = self.corpus.languages.by_code["en"], 0
        for document in islice(self.related(), _TERM_DOCUMENTS):
            passage = self.excerpt(document, _TERM_TOKENS)
            yield (terms := name_words(passage.text, english) or _UNCASED_WORD.findall(passage.title))
            if (without_names := 0 if terms else without_names + 1) == _MOST_WITHOUT_NAMES:
                break
        yield pools.codenames

    def filler(self, *, document_tokens: int | None = None, dialogue: bool = False) -> Iterator[Passage]:
        """Yield excerpts of the related documents, nearest first."""
        documents = self.in_reading_order(self.tokens) if self.whole else self.related()
        return self.passages(documents, self._document_tokens(document_tokens))

    def passages(self, documents: Iterator[int], tokens: int, unlike: Collection[str] = ()) -> Iterator[Passage]:
        """Yield excerpts of the given documents, except those in `taken` and those with a title in `unlike`.

        With `whole`, only a document that is longer than the row is not whole.
        """
        tokens = self.tokens if self.whole else enough_to_fill(self.side, tokens, self.tokens)
        for _ in count() if self.repeat else range(1):
            documents, this_pass = tee(documents)
            found = False
            for document in this_pass:
                if document not in self.taken and (passage := self.excerpt(document, tokens)).title not in unlike:
                    found, passage.cut_last = True, self.whole
                    yield passage
            if not found:
                return


@lru_cache(maxsize=64)
def _works(corpus: Corpus, side: Side) -> dict[int, NDArray[np.int64]]:
    return {corpus.place_in_work(work.documents.item(0))[0]: work.documents for work in corpus.collections_of(side)}


def enough_to_fill(side: Side, tokens: int, target: int) -> int:
    """Double the excerpt size until the side's documents, each used once, fill the row with room to spare."""
    while tokens < target and side.tokens_available(1 << (tokens.bit_length() - 1)) < 2 * target:
        tokens *= 2
    return tokens
