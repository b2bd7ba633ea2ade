"""What a task is. docs/custom-tasks.md shows one being written."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Generic, Literal, TypeVar

from pydantic import Field

from longgen.core.model import Reply, Request
from longgen.core.options import Options
from longgen.core.rows import RowSpec
from longgen.drafting.draft import Block, Draft
from longgen.drafting.stage import CorpusStage, Stage, WorldStage
from longgen.scoring.result import Score
from longgen.scoring.score import score_reply
from longgen.wording.grammar import Statement
from longgen.wording.groups import Groups
from longgen.wording.phrasebook import Phrasebook

T = TypeVar("T")


class TaskOptions(Options):
    """The keys that every entry under `tasks` takes."""

    name: str
    """The task's name, or `module:Class`."""
    weight: float = Field(1, gt=0)
    """The task's share of each split, relative to the other weights."""
    source: Literal["corpus", "world"] | None = None
    """Real or simulated documents. By default the first that the task supports."""
    scenarios: list[str] | None = Field(None, min_length=1)
    """With `source: world`, the scenarios to draw from. By default all."""
    worked: bool = False
    """Have the completion quote the evidence and reason step by step before the answer."""
    answers: Literal["program", "model"] = "program"
    """Who writes the completion. A model's is kept only if the scorer accepts it."""


class PlantedOptions(TaskOptions):
    decoys: float = Field(3, ge=0, le=12)
    """Decoy statements for every 1,024 tokens, beyond the traps that belong to the question."""


class StoryOptions(TaskOptions):
    decoys: float = Field(2, ge=0, le=12)
    """Decoy statements for every 1,024 tokens, told as whole stories like the asked one."""


OptionsT = TypeVar("OptionsT", bound=TaskOptions)


class Pending(Exception):
    """A draft needs replies that are not there yet. It is drawn again once they are."""

    def __init__(self, requests: Sequence[Request]) -> None:
        super().__init__(f"{len(requests)} requests wait for a model")
        self.requests = list(requests)


class Unsolvable(Exception):
    """The text gives no single answer to its question."""


@dataclass(slots=True)
class Context:
    """All that a draft may depend on.

    Draw the question and everything that bears on its answer from `truth`, and before anything else; draw
    what grows with the length from `noise`. Then one question can be posed at every length. `room` is the
    most tokens that the question can count on at any of its lengths. `ask` gives a model's replies, or
    raises `Pending`.
    """

    spec: RowSpec
    truth: Random
    noise: Random
    words: Phrasebook
    stage: Stage
    room: int
    redraws: int
    worked: bool
    ask: Callable[[Sequence[Request]], list[Reply]]

    @property
    def documents(self) -> CorpusStage:
        """The stage of a row with `source: corpus`."""
        assert isinstance(self.stage, CorpusStage)
        return self.stage

    @property
    def simulated(self) -> bool:
        return isinstance(self.stage, WorldStage)

    def in_turn(self, choices: Sequence[T]) -> T:
        """Go round the choices from row to row, so that each gets an equal share at every length."""
        return choices[self.spec.ordinal % len(choices)]

    def in_share(self, share: float) -> bool:
        """True for `share` of the rows, spread evenly over lengths and depths."""
        return (self.spec.ordinal * 2**0.5) % 1 < share

    def say(self, group: str, /, **slots: object) -> str:
        """Wording for the question and its frame."""
        return self.words.say(self.truth, group, **slots)

    def note(self, group: str, /, **slots: object) -> str:
        """Wording for a worked answer. It draws from neither stream, so `worked` changes no question."""
        return self.words.say(Random(self.spec.index), group, **slots) if self.worked else ""

    def decoys(self, per_1k: float, size: int, tell: Callable[[Random], list[Block]]) -> list[Block]:
        """More stories of about `size` statements each, about other things, as many as the length calls for."""
        stories = round(per_1k * self.spec.target_tokens / 1024 / size)
        blocks = [block for _ in range(stories) for block in tell(self.noise)]
        for block in blocks:
            block.evidence = False
        return blocks

    def frame(self, question: str, form: str, intro: str = "intro") -> tuple[str, str]:
        """The opening instruction, and the question followed by the group `form`, which says how to answer."""
        opening = f"{self.say('opening', documents=self.stage.description)} {self.say(intro)}"
        return opening, " ".join(filter(None, [f"{question}\n\n{self.say(form)}", self.note("show_work")]))

    def draft(self, frame: tuple[str, str], blocks: list[Block], answer: Any, type: str, **more: Any) -> Draft:
        """A draft of blocks planted in the stage's filler. `more` sets further fields of `Draft`."""
        fields = {
            "filler": more.get("filler") or self.stage.filler(),
            "scoring": {"type": type},
            "clock": self.stage.date_at if self.simulated else None,
            "altered": not self.simulated and any(block.stands != "document" for block in blocks),
        }
        return Draft(intro=frame[0], question=frame[1], blocks=blocks, answer=answer, **{**fields, **more})


def spread(rng: Random, blocks: list[Block]) -> list[Block]:
    """Give each block a random position within its own equal part of the row, keeping their order."""
    for n, block in enumerate(blocks):
        block.position = (n + 0.1 + 0.8 * rng.random()) / len(blocks)
    return blocks


@dataclass(frozen=True, slots=True)
class Candidate:
    """Something answer-shaped in a statement: a whole answer, or one item of a list.

    `near` says that the statement names what the question names. `plausible` says that the question could
    mean it, which puts it in the draw that defines chance. `date` and `rank` are its source's, higher being
    later or better.
    """

    value: Any
    statement: Statement
    near: bool = True
    plausible: bool = True
    date: tuple[int, ...] = ()
    rank: int | None = None


class Task(ABC, Generic[OptionsT]):
    """A task's docstring opens with the line that `longgen tasks` shows."""

    name: ClassVar[str]
    kind: ClassVar[Literal["retrieval", "synthesis", "document"]]
    sources: ClassVar[tuple[str, ...]] = ("corpus", "world")
    options_type: ClassVar[type[TaskOptions]] = TaskOptions
    wording: ClassVar[tuple[str, ...]] = ()
    """Its files under `templates/`, without the suffix. `tasks/common` comes before them."""
    templates: ClassVar[Path | None] = None
    """For a task outside longgen, the folder that holds those files."""
    slots: ClassVar[Mapping[str, str]] = {}
    """Regular expressions for the slots in its phrasings that `world.grammar.SLOTS` lacks."""
    needs_model: ClassVar[bool] = False

    def __init__(self, options: OptionsT) -> None:
        self.options = options

    @abstractmethod
    def draft(self, context: Context) -> Draft:
        """Make a truth, tell it, and compute the answer from the truth. Raise `Redraw` to reject a draw."""

    @classmethod
    def solve(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> Any:
        """Derive the answer from what the grammar finds in the question and in the text before it.

        `groups` is the task's wording. It must share no logic with `draft`.
        A task without one has its rows reported as not re-solved.
        """
        raise NotImplementedError

    @classmethod
    def candidates(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> list[Candidate]:
        """What the shortcut audit's solvers choose among, in the order of the text."""
        return []

    @classmethod
    def score(cls, reply: str, answer: Any, scoring: Mapping[str, Any], finish_reason: str | None) -> Score:
        return score_reply(reply, answer, scoring, finish_reason=finish_reason)
