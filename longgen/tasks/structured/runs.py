"""The agent runs that one row of `tool_log` shows, with their calls and results."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from longgen.core.documents import Passage
from longgen.core.sampling import pick
from longgen.tasks.base.blocks import Evidence
from longgen.tasks.base.context import Context
from longgen.tasks.real_text.excerpts import Excerpt, line_evidence, part_of
from longgen.tasks.real_text.material import Material, deal, excerpt_tokens

_STEP = re.compile(r"\[(call|result) (\d+)\] (\S+):(?: (.*))?")
_OPENS_TURN = re.compile(r"(?:user|human|assistant|gpt|model): |\[call \d")
_PARTS = 4
_FEW_RUNS = 50
_SMALLEST_PART = 250
_LARGEST_RUN = 16_000


@dataclass(frozen=True, eq=False)
class Step:
    """A call or a result, as one line of a part."""

    is_call: bool
    number: int
    tool: str
    text: str
    part: Excerpt
    line: int

    @cached_property
    def fields(self) -> list[tuple[str, str | None]]:
        """The fields of its JSON at any depth, in order, with their values as text; None for a list or an object."""
        return list(_fields("", self._content))

    @cached_property
    def arguments(self) -> dict[str, str | None]:
        """The fields at the top of its JSON."""
        return (
            {name: _scalar(value) for name, value in self._content.items()} if isinstance(self._content, dict) else {}
        )

    @cached_property
    def _content(self) -> Any:
        try:
            return json.loads(self.text, parse_int=str, parse_float=str) if self.text[:1] in ("{", "[") else None
        except (ValueError, RecursionError):
            return None

    @property
    def whole_text(self) -> str:
        """Its text with all that could be more of it, since a result that is not JSON may have several lines."""
        rest = self.part.text[int(self.part.passage.cuts[self.line]) :]
        return self.text if self._content is not None else self.text + _OPENS_TURN.split(rest, 1)[0]

    def evidence(self, note: str = "") -> Evidence:
        """Return its line as evidence."""
        return line_evidence(self.part, self.line, note)


def _scalar(value: Any) -> str | None:
    return value if isinstance(value, str) else str(value).lower() if isinstance(value, bool) else None


def _fields(name: str, value: Any) -> Iterator[tuple[str, str | None]]:
    if name:
        yield name, _scalar(value)
    if isinstance(value, dict):
        yield from (found for key, item in value.items() for found in _fields(key, item))
    elif isinstance(value, list):  # an item has no name of its own
        yield from (found for item in value for found in _fields("[]", item))


class AgentRun:
    """A stretch of one run, cut between lines into parts that will lie apart in the row."""

    def __init__(self, passage: Passage, parts: int) -> None:
        assert passage.tokens is not None
        self.title = passage.title
        count = max(min(parts, int(passage.tokens[-1]) // _SMALLEST_PART), 1)
        # Each part has as many calls as the next, so that the calls lie far apart.
        calls = [match.start() for match in re.finditer(r"\n+\[call ", passage.text)]
        edges = sorted({0, *(calls[n * len(calls) // count] for n in range(1, count) if calls), len(passage.text)})
        self.parts = [Excerpt(part_of(passage, start, end)) for start, end in pairwise(edges)]
        self.steps = [
            Step(match[1] == "call", int(match[2]), match[3], match[4] or "", part, n)
            for part in self.parts
            for n, end in enumerate(part.passage.cuts.tolist())
            if (match := _STEP.fullmatch(part.text, part.text.rfind("\n", 0, end) + 1, end))
        ]
        self.calls = [step for step in self.steps if step.is_call]
        self.results = [step for step in self.steps if not step.is_call]

    @cached_property
    def text(self) -> str:
        """All that is shown of it."""
        return "\n".join(part.text for part in self.parts)


class Runs(Material):
    """Two or more runs, whose parts are dealt through the row in turn. Their system prompts are left out."""

    def __init__(self, context: Context, budget: int, wanted: int) -> None:
        super().__init__(context, budget)
        self.runs: list[AgentRun] = []
        self.avoided_tools: dict[str, str] = {}
        """For each question that was proposed on all the runs, by its text, the tool that the filler must not call."""
        left, size = budget, min(budget * 3 // 5, _LARGEST_RUN)
        for number in self._longest_first(budget):
            if left < _SMALLEST_PART:
                break
            passage = self._stretch(number, min(size, left) * 9 // 10)
            run = self._run(passage, max(_PARTS, wanted)) if passage else None
            if not run or not run.calls or any(run.title == own.title for own in self.runs):
                continue
            if (cost := sum(self.cost(part.passage) for part in run.parts)) <= left:
                self.runs.append(run)
                left -= cost
        self.shared = deal(self.rng, [run.parts for run in self.runs])

    def _run(self, passage: Passage, most_parts: int) -> AgentRun | None:
        """Return a stretch in as many parts as leave none of them leaked."""
        runs = (AgentRun(passage, parts) for parts in range(most_parts, 0, -1))
        return next((run for run in runs if not any(self.is_leaked(part.text) for part in run.parts)), None)

    def _longest_first(self, budget: int) -> list[int]:
        """Return the related runs. Of those nearest, the few longest come first, since a long row needs long runs."""
        related, lengths = list(self.unused()), self.stage.corpus.lengths
        fitting = int(lengths[related].cumsum().searchsorted(budget))
        longest = sorted(related[: 3 * fitting], key=lambda n: -lengths[n])[: fitting // 3]
        return [*longest, *(n for n in related if n not in longest)]

    def _stretch(self, number: int, tokens: int) -> Passage | None:
        """Return whole lines of a run, from the start of a turn. Of a long run, a stretch with many calls is taken."""
        whole = self.stage.corpus.passage(number)
        assert whole.tokens is not None
        starts, before = [0, *whole.cuts[:-1].tolist()], np.append(0, whole.tokens[:-1])
        lines = [whole.text[start:end].lstrip("\n") for start, end in zip(starts, whole.cuts.tolist(), strict=True)]
        ends, calls = (
            whole.tokens.searchsorted(before + tokens, "right"),
            np.cumsum([0, *(line.startswith("[call ") for line in lines)]),
        )
        firsts = [n for n, line in enumerate(lines) if _OPENS_TURN.match(line) and ends[n] > n]
        if not firsts or not self.can_show(whole):
            return None
        most = max(calls[ends[n]] - calls[n] for n in firsts)
        # Where there are few runs, each is shown from many starts, or a few questions would fill most rows.
        is_scarce = len(self.stage.side.documents) < _FEW_RUNS
        busy = [n for n in firsts if calls[ends[n]] - calls[n] >= (most / 2 if is_scarce else most - 1)]
        first = firsts[0] if ends[firsts[0]] == len(lines) and not is_scarce else pick(self.rng, busy)
        return part_of(whole, starts[first], int(whole.cuts[ends[first] - 1]))

    def other_runs(self) -> Iterator[Passage]:
        """Yield further runs, each up to its first call of a tool that a question follows through all the runs."""
        tools = [self.avoided_tools[own.question.text] for own in self.asked if own.question.text in self.avoided_tools]
        titles, size = {run.title for run in self.runs}, 8 * excerpt_tokens(self.stage.tokens)
        for number in self.unused(len(self.stage.side.documents)):
            if (passage := self._stretch(number, size)) and passage.title not in titles:
                titles.add(passage.title)
                steps = (own for own in re.finditer(r"(?m)^\[call \d+\] (\S+):", passage.text) if own[1] in tools)
                end = next((own.start() for own in steps), len(passage.text))
                if end and (part := self.unleaked(part_of(passage, 0, end))):
                    yield part
