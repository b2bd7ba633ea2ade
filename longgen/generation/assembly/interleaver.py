"""What conversations, plain text with questions, and hidden questions share: each question is written by itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, ClassVar

from longgen.core.row_format import TOKENS_AROUND_A_QUESTION, Placing
from longgen.core.sampling import pick
from longgen.generation.assembly.follow_ups import without_repeats
from longgen.generation.assembly.questions import questions_for
from longgen.generation.assembly.single_questions import SingleQuestionWriter, numbered_in_order
from longgen.generation.assembly.splice import Splice
from longgen.generation.assembly.written import Answered, Written
from longgen.tasks.base.blocks import BaseBlock
from longgen.tasks.base.draft import Draft, Question
from longgen.tasks.base.layout import Layout, Place
from longgen.tasks.base.markers import Markers
from longgen.wording.groups import Groups


@dataclass(frozen=True)
class InterleavingTools:
    """What the rows of one task entry are written with.

    Attributes:
        writer: Writes a question and its reply.
        markers: The lines that open and close the documents.
        groups: The task's wording, with that of `templates/forms/`.
        count_tokens: Counts a text's tokens.
        keeps_intro: Whether the task's opening instruction is needed to answer its questions.
    """

    writer: SingleQuestionWriter
    markers: Markers
    groups: Groups
    count_tokens: Callable[[str], int]
    keeps_intro: bool


@dataclass(slots=True)
class PlacedQuestion:
    """A question in a `Splice`. A prompt's last question is not in it yet, and has no places.

    Attributes:
        written: The question in full, and its reply.
        asked: Where it stands, perhaps in fewer words.
        reply: Where its reply stands.
        refers: For each phrase in it that refers back, its kind and the words that it stands for.
    """

    written: Written
    asked: Place | None = None
    reply: Place | None = None
    refers: Sequence[tuple[str, str]] = ()


@dataclass(slots=True)
class Interleaved:
    """A row's text with its questions in it.

    Attributes:
        kind: How they are placed.
        intro: The instruction that opens it.
        splice: The text.
        questions: The questions, in the order in which they are asked.
        drafted: All the draft's questions, with any that are decoys.
        last: What ends the prompt, and the completion. Plain text has neither.
        further_evidence: The places that the last answer rests on beside its own evidence.
    """

    kind: Placing
    intro: str
    splice: Splice
    questions: list[PlacedQuestion]
    drafted: list[Answered]
    last: Written | None = None
    further_evidence: list[Place] = field(default_factory=list)


class Interleaver(ABC):
    """Sets one draft's questions among its documents, in the same way for each layout that the fit tries.

    Attributes:
        draft: The draft, with the opening that suits the form.
        trials: Its questions, written for a guess at the layout. There are none if they are chosen after the fit.
    """

    kind: ClassVar[Placing]

    def __init__(self, draft: Draft, tools: InterleavingTools, seed: int) -> None:
        self.tools, self._seed = tools, seed
        self._blocks: Sequence[BaseBlock] = sorted(draft.blocks, key=lambda block: block.position)
        self._closing, layout = draft.closing, numbered_in_order(self._blocks)
        self.trials = [] if callable(draft.questions) else self._write(draft.questions, layout)
        if self.kind != "hidden":
            self.trials = without_repeats(tools.groups, self.trials, layout)
        self.draft = replace(draft, intro=self.opening(draft.intro, Random(~seed)))

    def opening(self, intro: str, rng: Random) -> str:
        """Return the instruction that opens the row, given the task's."""
        return intro

    @abstractmethod
    def tokens(self, reserve: int) -> int:
        """Return about how many tokens the questions add under the length rule."""

    @abstractmethod
    def place(self, each: list[Written], layout: Layout, splice: Splice, rng: Random) -> Interleaved:
        """Copy the layout into the splice, with the questions in their places."""

    def _write(self, questions: Sequence[Question], layout: Layout) -> list[Written]:
        return [self.tools.writer.write(question, self._closing, self._blocks, layout) for question in questions]

    def __call__(self, layout: Layout) -> Interleaved:
        """Return the row's text for one layout."""
        each, splice = self._write(questions_for(self.draft, layout), layout), Splice(layout, self.tools.markers.end)
        return self.place(each, layout, splice, Random(self._seed))

    def say(self, rng: Random, group: str, /, **slots: Any) -> str:
        """Return one of a group's phrasings."""
        return pick(rng, self.tools.groups.phrasings_within(group, slots)).pattern.format_map(slots)

    def count_with_frames(self, texts: Sequence[str]) -> int:
        """Return the tokens of some texts, and of what stands around each of the draft's questions."""
        return self.tools.count_tokens("\n".join(texts)) + TOKENS_AROUND_A_QUESTION[self.kind] * len(self.trials) // 2
