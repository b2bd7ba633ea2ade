"""A prompt as a planted task reads it back: its statements, and the candidates for its answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

from longgen.tasks.base.prompt import Prompt
from longgen.wording.grammar import Grammar, Statement

_NAME_SLOTS = ("item", "other", "who", "whom")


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
