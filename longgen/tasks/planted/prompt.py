"""A prompt as a planted task reads it back: its statements, and the candidates for its answer."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import attrgetter
from typing import Any, Self

from longgen.tasks.base.prompt import Prompt
from longgen.wording.grammar import Grammar, Statement

_NAME_SLOTS = ("item", "other", "who", "whom")
_START = attrgetter("start")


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

    @property
    def asked(self) -> list[Statement]:
        """The `ask_*` phrasings that were found in the question, in order."""
        return self.grammar.questions(self.question)

    def _starting_in(self, start: int, end: int) -> range:
        return range(bisect_left(self.stated, start, key=_START), bisect_left(self.stated, end, key=_START))

    def only(self, places: Sequence[tuple[int, int]]) -> Self:
        """Return the prompt with only the statements that start in these places."""
        kept = {n for place in places for n in self._starting_in(*place)}
        return replace(self, stated=[self.stated[n] for n in sorted(kept)])

    def span_fault(self, start: int, end: int) -> str | None:
        """Return a fault unless the span consists of whole statements and nothing else."""
        inside = [self.stated[n] for n in self._starting_in(start, end)]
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
