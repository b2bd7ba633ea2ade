"""What composing one task's questions on one pool of documents needs to know."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from longgen.index.corpus import Corpus
from longgen.index.side import Side
from longgen.models.tokens import Tokenizer
from longgen.tasks.taught.replies import Prompts
from longgen.tasks.taught.sentences import Sentences, dated_title, merged, reading_order
from longgen.tasks.taught.shelves import Shelf, shelves_of
from longgen.tasks.taught.similar import Neighbourhood

_WINDOWS_IN_A_PASSAGE, _SMALLEST_WINDOW = 6, 96
_MOST_SURROUNDING_TOKENS = 1600
_SHORTEST_STRETCH, _STRETCHES = 8, 4


@dataclass(frozen=True, eq=False)
class Study:
    """The material and the settings for some questions.

    Attributes:
        corpus: The corpus.
        side: The documents to ask about.
        tokenizer: The dataset's tokenizer.
        prompts: Makes the requests.
        seed: The config's seed.
        language: The config's language.
        passage: The most tokens that the teacher reads at once.
        rooms: For each question that is wanted, the tokens that its row has for it, in increasing order.
        longest: The length of the longest row.
        held_out: Whether the questions are for a held-out split.
        read: The passages that have been read already, if their facts have run out.
    """

    corpus: Corpus
    side: Side
    tokenizer: Tokenizer
    prompts: Prompts
    seed: int
    language: str
    passage: int
    rooms: Sequence[int]
    longest: int
    held_out: bool
    read: frozenset[Sentences] = frozenset()

    @property
    def window(self) -> int:
        """The tokens of each excerpt that a checker reads."""
        return max(self.passage // _WINDOWS_IN_A_PASSAGE, _SMALLEST_WINDOW)

    def choose_shelves(self, wanted: int, *, works: int = 2, whole: bool = False) -> list[Shelf]:
        """Return shelves with at least `wanted` passages that are not `read`, or with all that there are.

        Args:
            wanted: The number of passages.
            works: The fewest works on a shelf.
            whole: Read works whole. Otherwise only a stretch of a long one is read, so that more are asked about.
        """
        stretch, before = max(_SHORTEST_STRETCH, wanted // _STRETCHES), -1
        while True:
            shelves, passages = [], 0
            for shelf in shelves_of(
                self.corpus, self.side, self.seed, self.passage, works, None if whole else stretch, self.read
            ):
                shelves.append(shelf)
                if (passages := passages + len(shelf.passages)) >= wanted:
                    return shelves
            if whole or passages == before:
                return shelves
            stretch, before = 2 * stretch, passages

    def surroundings(self, evidence: Sequence[Sentences]) -> list[Sentences]:
        """Return evidence with the text around it. Most of that comes before, where a `he` or an `it` is named."""
        size = min(self.window, _MOST_SURROUNDING_TOKENS // len(evidence))
        return merged(run.widened(self.corpus, size * 0.5, size * 0.25) for run in evidence)

    def excerpts(self, runs: Iterable[Sentences]) -> str:
        """Return some text for a checker, in reading order, under its titles."""
        ordered = sorted(merged(runs), key=lambda run: reading_order(self.corpus, run))
        shown = ((dated_title(self.corpus, run.document), run.text(self.corpus)) for run in ordered)
        return "\n\n".join(self.prompts.say("excerpt", title=title, text=text) for title, text in shown)

    def neighbourhood(self, shelf: Shelf) -> Neighbourhood:
        """Return the text that a row on a shelf's documents is filled from first."""
        return _neighbourhood(self, tuple(shelf.documents))


@lru_cache(maxsize=4)
def _neighbourhood(study: Study, documents: tuple[int, ...]) -> Neighbourhood:
    return Neighbourhood(study.corpus, study.side, documents, study.window)
