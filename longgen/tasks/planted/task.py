"""The base class of the tasks that plant statements."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from longgen.index.bm25 import bm25
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Draft
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.base.prompt import Guess, Prompt
from longgen.tasks.base.task import OptionsT, Task
from longgen.tasks.planted.features import CandidateFeatures
from longgen.tasks.planted.joined import join_drafts
from longgen.tasks.planted.prompt import Candidate, PlantedPrompt
from longgen.wording.grammar import Grammar, Statement
from longgen.wording.groups import Groups

_QUOTED_DOCUMENT = re.compile(r"\d+\. \D*(\d+)")


class PlantedTask(Task[OptionsT]):
    """A task whose evidence and decoys are sentences from its wording files.

    Its `derive`, `shortcuts` and `follow_steps` read the statements back out of a prompt, and hand them to `solve`,
    `candidates` and `follow`, which a subclass defines.

    Args:
        options: The task's entry in the config.
    """

    needs_evidence = True
    slots: ClassVar[Mapping[str, str]] = {}
    """Regular expressions for the slots of its phrasings that have no built-in pattern."""
    note_slots: ClassVar[Mapping[str, str]] = {}
    """Regular expressions for the slots of its `note_*` phrasings, where they differ from `slots`."""

    def draft_row(self, context: Context) -> Draft:
        """Return one draft, or with `per_context` above 1, that many joined."""
        count = self.options.per_context
        return self.draft(context) if count == 1 else join_drafts(self.draft, context, count)

    @classmethod
    def solve(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> Any:
        """Return the answer, from the `ask_*` phrasings in the question and the `say_*` phrasings in the text.

        It must share no logic with `draft`. Raise `Unsolvable` where the statements give no single answer.
        """
        raise NotImplementedError

    @classmethod
    def candidates(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> list[Candidate]:
        """Return what a cheating solver could answer, in the order of the text. This puts the task in the audit."""
        return []

    @classmethod
    def overrides(cls, method: str) -> bool:
        """Count `derive` and `follow_steps` as the task's own only if it defines what they call."""
        if called := {"derive": "solve", "follow_steps": "follow"}.get(method):
            return any(getattr(cls, name).__func__ is not vars(PlantedTask)[name].__func__ for name in (method, called))
        return super().overrides(method)

    @classmethod
    def prompt_parser(cls, groups: Groups) -> Callable[[Prompt], Prompt]:
        """Return a function that finds the planted statements in a prompt, with the document that each lies in."""
        grammar = Grammar(groups, cls.slots, cls.note_slots)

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
    def follow(cls, asked: Sequence[Statement], steps: Sequence[Statement], groups: Groups) -> Any:
        """Return the answer that the steps of a worked answer lead to. Raise `Unsolvable` if one does not follow.

        `steps` holds the statements that it quotes, and its notes, whose `kind` starts with `note_`. The `document` of
        each is the one that its step quotes.
        """
        raise NotImplementedError

    @classmethod
    def follow_steps(cls, prompt: Prompt, working: str) -> Any:
        """Return what `follow` makes of the text of a worked answer's steps, which are one to a line."""
        assert isinstance(prompt, PlantedPrompt)
        steps = []
        for line in working.splitlines():
            quoted = _QUOTED_DOCUMENT.match(line)
            for step in prompt.grammar.steps(line):
                step.document = int(quoted[1]) if quoted else 0
                steps.append(step)
        return cls.follow(prompt.asked, steps, prompt.groups)

    @classmethod
    def shortcuts(cls, prompt: Prompt) -> list[Guess]:
        """Return the task's `candidates` as guesses, with cues for subject frequency, BM25 and rank."""
        assert isinstance(prompt, PlantedPrompt)
        if not prompt.asked or not (candidates := cls.candidates(prompt.asked, prompt.stated, prompt.groups)):
            return []
        subjects = Counter(statement.slots.get("item") for statement in prompt.stated)
        features = CandidateFeatures(prompt, candidates)
        matches = bm25(prompt.question, {s.start: prompt.body[s.start : s.end] for s in prompt.stated})

        def guess(c: Candidate) -> Guess:
            s = c.statement
            cues = {"most_frequent/subject": subjects[s.slots.get("item")], "bm25/sentence": matches[s.start]}
            if c.rank is not None:
                cues["by_rank/highest"] = c.rank
            return Guess(c.value, s.start, s.end, c.near, c.plausible, c.date, cues, features.of(c))

        return [guess(candidate) for candidate in candidates]
