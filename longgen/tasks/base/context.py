"""What a task is given to draft one row."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from random import Random
from typing import Any, TypeVar

from longgen.core.documents import Passage
from longgen.core.model import Reply, Request
from longgen.core.row_format import AnswerFormat, Placing
from longgen.core.rows import RowSpec
from longgen.core.sampling import between, scatter
from longgen.tasks.base.blocks import BaseBlock, BlockT, DocumentBlock
from longgen.tasks.base.draft import Draft, Question
from longgen.tasks.base.markers import Markers
from longgen.tasks.base.prose import FilledPhrasing, ProseWriter
from longgen.tasks.base.stage import CorpusFiller, FillerSource, ScenarioFiller
from longgen.wording.groups import Groups
from longgen.wording.languages import Language, Languages
from longgen.wording.phrasebook import Phrasebook

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class RowSetting:
    """What a task needs to know of the run, to fit its own documents and questions into a row.

    Attributes:
        reserve: The tokens that the completion may take beyond `Context.room`. With 0, it counts towards the room.
        language: The language that the question is asked in.
        languages: All the languages, to find that of the documents.
        markers: The lines that open and close the documents.
        count_tokens: Counts a text's tokens.
        measure: Gives the tokens that some questions on some blocks take, and those that their completion takes.
        pair_numbers: In a paired split, numbers that the documents keep at every length.
        answer_format: Whether the completion is an `Answer:` line, prose or JSON.
        answer_wording: The task's wording, with that of its language's file in `templates/answers/`.
        placing: Whether the questions are asked together after the documents, or how else.
        cite: Whether a reply lists its sources.
        write_alone: Gives a question on some blocks as it is asked by itself, its reply, and the parts of its gold.
    """

    reserve: int
    language: Language
    languages: Languages
    markers: Markers
    count_tokens: Callable[[str], int]
    measure: Callable[[Sequence[Question], Sequence[BaseBlock]], tuple[int, int]]
    pair_numbers: Iterator[int] | None
    answer_format: AnswerFormat
    answer_wording: Groups
    placing: Placing
    cite: bool
    write_alone: Callable[[Question, Sequence[BaseBlock]], tuple[str, str, list[str]]]

    @property
    def asks_in_series(self) -> bool:
        """Whether the questions are asked and answered one after another."""
        return self.placing in ("turns", "in_text")


@dataclass(slots=True)
class SharedDrafting:
    """What the drafts that are joined into one row have in common.

    Attributes:
        shortest: The whole row's `Context.shortest`.
        notes: Whatever a task keeps from one of its drafts to the next.
        decoys: Functions that write each draft's decoys. They are called once all the questions are drawn, since the
            number of decoys depends on the length, and a pair's questions must not.
    """

    shortest: int
    notes: dict[str, Any] = field(default_factory=dict)
    decoys: list[Callable[[], Sequence[BaseBlock]]] = field(default_factory=list)


@dataclass(slots=True)
class Context:
    """Everything that a draft may depend on.

    Draw the question and all that bears on its answer from `truth`, before anything else. Draw what grows with the
    length from `noise`. Then the same question can be asked at every length of a pair.

    Attributes:
        spec: The planned slot, with its split, target length and depth.
        truth: The random stream for the question. The rows of a pair share it.
        noise: The random stream for filler and decoys, which each row has for itself.
        words: The task's wording for this side of the holdout.
        stage: The source of filler and invented names.
        room: The most tokens that the prompt can take at the shortest length that the question is asked at.
        redraws: How many earlier draws of this slot were rejected.
        worked: Whether the completion shows worked steps.
        ask: Returns a model's replies to some requests, or raises `Pending` until they have come.
        shared: Set if this draft is one of several that are joined into a row.
        in_prose: Whether the completion is prose. Like a worked one, it ends with the question's `conclusion`.
        prepared: For a packaged task that a teacher writes, the row's checked questions, once the teacher has run.
    """

    spec: RowSpec
    truth: Random
    noise: Random
    words: Phrasebook
    stage: FillerSource
    room: int
    redraws: int
    worked: bool
    ask: Callable[[Sequence[Request]], list[Reply]]
    shared: SharedDrafting | None = None
    _setting: RowSetting | None = None
    in_prose: bool = False
    prepared: Sequence[Any] | None = None

    @property
    def setting(self) -> RowSetting:
        """The language, the reserve, and the means to count tokens."""
        assert self._setting is not None
        return self._setting

    @property
    def answer_format(self) -> AnswerFormat:
        """The config's `format.answer` for this row. It must change no question and no gold."""
        return self.setting.answer_format

    @property
    def explains(self) -> bool:
        """Whether the question's `conclusion` is to explain an answer in prose, and is not the end of worked steps."""
        return self.in_prose and not self.worked

    @property
    def prose(self) -> ProseWriter:
        """Writes the parts of `Question.prose`, in varied wording that draws from neither stream."""
        return ProseWriter(self.setting.answer_wording, self.spec.question)

    @property
    def documents(self) -> CorpusFiller:
        """The stage of a row with `source: corpus`."""
        assert isinstance(self.stage, CorpusFiller)
        return self.stage

    @property
    def simulated(self) -> bool:
        """Whether the row has `source: world`."""
        return isinstance(self.stage, ScenarioFiller)

    @property
    def shortest(self) -> int:
        """The shortest length that the row's question is asked at. Unless the split is paired, that is the row's."""
        return self.shared.shortest if self.shared else self.room + self.setting.reserve

    def in_turn(self, choices: Sequence[T]) -> T:
        """Return the next choice in a cycle over the rows, so that each gets an equal share at every length."""
        return choices[self.spec.ordinal % len(choices)]

    def in_share(self, share: float) -> bool:
        """Return True for `share` of the rows, spread evenly over lengths and depths."""
        return (self.spec.ordinal * 2**0.5) % 1 < share

    def deal(self, count: int, each: int = 8, *, every: int = 1, repeat: bool = True) -> Iterator[int]:
        """Yield up to `each` of the numbers below `count`, which are dealt out to the split's rows like cards.

        A task that numbers its questions or subjects, and asks the first that it can, thus draws without replacement.
        A row gets its own cards in random order, and no other row gets those, even with another `count`.

        Args:
            count: The number of cards.
            each: The most to yield.
            every: Deal only to one row in so many, for a form that takes turns with others.
            repeat: Go on with other rows' cards once the row's own have run out.
        """
        players = -(-self.spec.peers // every)
        seat = self.spec.ordinal // every % players
        hand = range(seat, count, players)
        if hand:
            start, stride = between(self.truth, 0, len(hand) - 1), scatter(len(hand), 0)[1]
            yield from (hand[(start + n * stride) % len(hand)] for n in range(min(each, len(hand))))
        if repeat and count:  # the first repeats go round all the cards too
            start, stride = between(self.truth, 0, count - 1) if hand or self.redraws else seat, scatter(count, 0)[1]
            others = ((start + n * stride) % count for n in range(count))
            yield from islice((card for card in others if card not in hand), max(each - len(hand), 0))

    def say(self, group: str, /, **slots: object) -> str:
        """Fill in one of a group's phrasings for the question or its instructions. This draws from `truth`."""
        return self.as_form(group, self.words.say(self.truth, group, **slots), **slots)

    def as_form(self, group: str, text: str, /, **slots: object) -> str:
        """Mark a question's text as one of a group, whose `answer_to_` wording then opens an answer in prose."""
        return FilledPhrasing.of(text, group, slots) if self.in_prose else text

    def note(self, group: str, /, **slots: object) -> str:
        """Fill in a phrasing for a worked answer or one in prose, or return "" if there is to be none.

        It draws from neither stream, so `worked` changes no question.
        """
        return self.words.say_by_number(self.spec.question, group, slots) if self.worked or self.in_prose else ""

    def decoys(self, per_1k: float, size: int, tell: Callable[[Random], list[BlockT]]) -> list[BlockT]:
        """Return `per_1k` decoy statements per 1,024 tokens. Each call of `tell` writes about `size` of them."""
        if self.shared:
            self.shared.decoys.append(partial(replace(self, shared=None).decoys, per_1k, size, tell))
            return []
        stories = round(per_1k * self.spec.target_tokens / 1024 / size)
        blocks = [block for _ in range(stories) for block in tell(self.noise)]
        for block in blocks:
            block.evidence = False
        return blocks

    def opening(self) -> str:
        """Return a sentence that introduces the documents."""
        return self.say("opening", documents=self.stage.description)

    def draft(
        self,
        question: Question,
        blocks: Sequence[BaseBlock],
        *,
        guards: Sequence[str] = (),
        filler: Iterator[Passage] | None = None,
        intro: str = "intro",
        answer_source: str = "program",
    ) -> Draft:
        """Return the usual draft of a task that has wording files: one question on some blocks, among filler.

        Args:
            question: The question. Its `instruction` says how to end the reply, if it has one.
            blocks: The evidence and the decoys.
            guards: Filler that holds any of these strings is passed over.
            filler: By default the stage's.
            intro: The group whose phrasing follows the opening sentence.
            answer_source: Who made the gold: `program`, `reference` or `model`.
        """
        return Draft(
            filler or self.stage.filler(),
            f"{self.opening()} {self.say(intro)}",
            blocks=list(blocks),
            guards=guards,
            clock=self.stage.date_at if self.simulated else None,
            answer_source=answer_source,
            altered=not self.simulated and not all(isinstance(block, DocumentBlock) for block in blocks),
            questions=[question],
            closing=self.note("show_work") if question.instruction else None,
        )
