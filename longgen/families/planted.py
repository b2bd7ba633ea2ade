"""The family of tasks that plant invented sentences in filler.

Their sentences come from phrasings, so a prompt can be read backwards: the grammar finds each planted statement and
the values in its slots, and the task's `solve` works the answer out from those.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

from pydantic import Field

from longgen.drafting.context import Context
from longgen.drafting.draft import Draft
from longgen.drafting.errors import Unsolvable
from longgen.drafting.prompt import Guess, Prompt
from longgen.drafting.task import OptionsT, Task, TaskOptions
from longgen.families.joined import join_drafts
from longgen.scoring.bm25 import bm25
from longgen.wording.grammar import Grammar, Statement
from longgen.wording.groups import Groups

_NAME_SLOTS = ("item", "other", "who", "whom")


class PlantedOptions(TaskOptions):
    """The options of a task whose decoys are single statements or small groups of them."""

    decoys: float = Field(3, ge=0, le=12)
    """Decoy statements for every 1,024 tokens, beyond the traps that belong to the question."""


class StoryOptions(TaskOptions):
    """The options of a task whose decoys are whole stories."""

    decoys: float = Field(2, ge=0, le=12)
    """Decoy statements for every 1,024 tokens, told as whole stories like the asked one."""


@dataclass(frozen=True, slots=True)
class Candidate:
    """Something in a planted statement that has the shape of an answer, or of one item of it.

    Attributes:
        value: The answer or item, in the form of the gold.
        statement: The statement that holds it.
        near: Whether the statement names what the question names.
        plausible: Whether the question could mean it. Chance is a random pick among the plausible candidates.
        date: The date of its source, as a tuple that sorts.
        rank: The authority of its source, where higher is better.
    """

    value: Any
    statement: Statement
    near: bool = True
    plausible: bool = True
    date: tuple[int, ...] = ()
    rank: int | None = None


@dataclass(frozen=True)
class PlantedPrompt(Prompt):
    """A prompt whose planted statements have been parsed.

    Attributes:
        grammar: Finds the task's phrasings in text.
        stated: The `say_*` phrasings that were found in the body, in order.
    """

    grammar: Grammar
    stated: list[Statement]

    @cached_property
    def asked(self) -> list[Statement]:
        """The `ask_*` phrasings that were found in the question, in order."""
        return self.grammar.questions(self.question)

    def only(self, places: Sequence[tuple[int, int]]) -> Self:
        """Return the prompt with only the statements that start in these places."""
        return replace(self, stated=[s for s in self.stated if any(start <= s.start < end for start, end in places)])

    def span_fault(self, start: int, end: int) -> str | None:
        """Return a fault unless the span consists of whole statements and nothing else."""
        inside = [s for s in self.stated if start <= s.start and s.end <= end]
        whole = inside and (inside[0].start, inside[-1].end) == (start, end)
        if whole and not any(self.body[one.end : two.start].strip() for one, two in pairwise(inside)):
            return None
        return "does not start and end with a whole statement"

    def question_form(self) -> str:
        """Return the names of the question's phrasing groups, which leave out its slot values."""
        return " ".join(statement.kind for statement in self.asked)

    def invented_names(self) -> set[str]:
        """Return the names of all the items and parties in the statements."""
        return {s.slots[slot] for s in (*self.stated, *self.asked) for slot in _NAME_SLOTS if slot in s.slots}

    def held_out_phrasings(self) -> set[str]:
        """Return the phrasings in use, except those that are alone in their group and so serve both sides."""
        return {s.phrasing for s in (*self.stated, *self.asked) if not s.only_phrasing}


class PlantedTask(Task[OptionsT]):
    """A task whose evidence and decoys are sentences from its wording files.

    A subclass defines these, where other tasks define `derive` and `shortcuts`:

    - `solve(asked, told, groups)` returns the answer from the statements in the question and in the text.
    - `candidates(asked, told, groups)` returns what a cheating solver could answer, in the order of the text.
    - `slots` may give regular expressions for slots that `wording.grammar.SLOTS` lacks.

    Args:
        options: The task's entry in the config.
    """

    needs_evidence = True

    def draft_row(self, context: Context) -> Draft:
        """Return one draft, or with `per_context` above 1, that many joined."""
        count = self.options.per_context
        return self.draft(context) if count == 1 else join_drafts(self.draft, context, count)

    @classmethod
    def can_derive(cls) -> bool:
        """Return whether the task defines `solve`."""
        return cls.overrides("solve")

    @classmethod
    def prompt_parser(cls, groups: Groups) -> Callable[[Prompt], Prompt]:
        """Return a function that finds the planted statements in a prompt, with the document that each lies in."""
        grammar = Grammar(groups, cls.slots)

        def parse(prompt: Prompt) -> Prompt:
            stated, starts = grammar.statements(prompt.body), [document.start for document in prompt.documents]
            for statement in stated:
                statement.document = bisect_right(starts, statement.start)
            return PlantedPrompt(**vars(prompt), grammar=grammar, stated=stated)

        return parse

    @classmethod
    def derive(cls, prompt: Prompt) -> Any:
        """Return what `solve` makes of the prompt's statements."""
        assert isinstance(prompt, PlantedPrompt)
        if not prompt.asked:
            raise Unsolvable("the question is in none of the templates' phrasings")
        return cls.solve(prompt.asked, prompt.stated, prompt.groups)

    @classmethod
    def shortcuts(cls, prompt: Prompt) -> list[Guess]:
        """Return the task's `candidates` as guesses, with cues for subject frequency, BM25 and rank."""
        assert isinstance(prompt, PlantedPrompt)
        if not prompt.asked or not (candidates := cls.candidates(prompt.asked, prompt.stated, prompt.groups)):
            return []
        subjects = Counter(statement.slots.get("item") for statement in prompt.stated)
        values = Counter(value for statement in prompt.stated for value in statement.slots.values())
        matches = bm25(prompt.question, {s.start: prompt.body[s.start : s.end] for s in prompt.stated})

        def guess(c: Candidate) -> Guess:
            s = c.statement
            cues = {"most_frequent/subject": subjects[s.slots.get("item")], "bm25/sentence": matches[s.start]}
            if c.rank is not None:
                cues["by_rank/highest"] = c.rank
            features = {f"in {s.kind}": 1.0, **{f"uses of {slot}": values[value] for slot, value in s.slots.items()}}
            return Guess(c.value, s.start, s.end, c.near, c.plausible, c.date, cues, features)

        return [guess(candidate) for candidate in candidates]
