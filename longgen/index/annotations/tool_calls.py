"""The questions that stretches of an agent's run allow about its tool calls."""

import json
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, Literal, NamedTuple, get_args

from longgen.index.annotations.records import Records, StoredRecord, key_number
from longgen.index.corpus import Corpus

ToolLogForm = Literal["last_result", "returning_call", "arguments", "calls_made", "all_arguments"]
FORMS = get_args(ToolLogForm)
STRETCH_SIZES = (800, 1200, 1600, 2400, 3200, 6400, 12_800)
"""A run is cut into stretches of up to each of these numbers of tokens, so that rows of any length can show it."""
OPENS_TURN = re.compile(r"(?m)^(?:(?:user|human|assistant|gpt|model): |\[call \d)")

_STEP = re.compile(r"\[(call|result) (\d+)\] (\S+):(?: (.*))?")
_PLAIN_VALUE = re.compile(r"""(?!and |\d{1,2}[.)] )[\w$#][^\n\0"“”;؛；`*\\]{0,59}(?<! )""")
_FIELD_NAME = re.compile(r"[^\W\d][\w.-]{0,40}")
_ID = re.compile(r"(?!\d{4}-\d\d|[\d.]{1,5}$)(?=.*\d|[A-Z]{6,}$)[A-Za-z\d#][A-Za-z\d_-]{4,59}")
_MOST_LISTED = 40
_MOST_PARTS = 5
_SMALLEST_PART = 250
_MOST_ADVANTAGE = 0.06
"""How much better than a random guess it may be to know which candidates can be the answer."""


class LogQuestion(NamedTuple):
    """A question on a stretch of a run.

    Attributes:
        slots: What fills its phrasing, apart from the run's title.
        lines: The run's lines that are its evidence.
        values: What each of those gives the field, if it asks for a field's last value.
    """

    form: str
    slots: dict[str, Any]
    answer: Any
    lines: list[int]
    values: Sequence[str | None] = ()


class _LogStep(NamedTuple):
    """A call or a result. `fields` has the values of its JSON at any depth, with None for a list or an object."""

    line: int
    is_call: bool
    number: int
    tool: str
    arguments: dict[str, Any]
    fields: dict[str, list[str | None]]


def _collect(name: str, value: Any, fields: dict[str, list[str | None]]) -> None:
    text = value if isinstance(value, str) else str(value).lower() if isinstance(value, bool) else None
    fields.setdefault(name, []).append(text)
    for key, item in value.items() if isinstance(value, dict) else ():
        _collect(key, item, fields)
    for item in value if isinstance(value, list) else ():
        _collect(f"{name}[]", item, fields)


def _steps(lines: Sequence[str]) -> Iterator[_LogStep]:
    for line, match in enumerate(map(_STEP.fullmatch, lines)):
        if match:
            content, fields = None, dict[str, list[str | None]]()
            try:
                if (match[4] or "").startswith(("{", "[")):
                    _collect("", content := json.loads(match[4], parse_int=str, parse_float=str), fields)
            except (ValueError, RecursionError):
                content, fields = None, {}
            arguments = content if isinstance(content, dict) else {}
            yield _LogStep(line, match[1] == "call", int(match[2]), match[3], arguments, fields)


def _is_plain(value: str | None) -> bool:
    return bool(value and _PLAIN_VALUE.fullmatch(value))


def _is_even(answers: int, candidates: int) -> bool:
    return answers > 1 and 1 / answers - 1 / candidates <= _MOST_ADVANTAGE


def _last_results(steps: Sequence[_LogStep]) -> Iterator[tuple[str, LogQuestion]]:
    """Each value that a field takes is asked for once, at the last call before it is replaced."""
    having = defaultdict(list)
    for step in steps:
        for name in () if step.is_call else step.fields:
            having[name].append(step)
    calls = [step for step in steps if step.is_call]
    call_lines = [call.line for call in calls]
    for name, results in having.items():
        values = [set(step.fields[name]) for step in results]
        candidates = {value for found in values if len(found) == 1 for value in found}
        if len(candidates) < 2 or any(None in found for found in values) or not _FIELD_NAME.fullmatch(name):
            continue
        lasts, by_answer = [step.fields[name][-1] for step in results], {}
        for n, end in enumerate([*(step.line for step in results[1:]), steps[-1].line + 1]):
            before = bisect_left(call_lines, end)
            if before and call_lines[before - 1] > results[n].line and len(values[n]) == 1 and _is_plain(lasts[n]):
                by_answer[lasts[n]] = n + 1, calls[before - 1]
        if _is_even(len(by_answer), len(candidates)) and len({str(v).casefold() for v in candidates}) == len(
            candidates
        ):
            for answer, (count, call) in by_answer.items():
                slots, lines = {"term": name, "number": call.number}, [step.line for step in (*results[:count], call)]
                yield name, LogQuestion("last_result", slots, answer, lines, lasts[:count])


def _returning_calls(steps: Sequence[_LogStep], lines: Sequence[str]) -> Iterator[tuple[str, LogQuestion]]:
    """Nearly every result with ids returns a new one in the same field, so an id's shape does not tell the call."""
    results = [step for step in steps if not step.is_call]
    by_field: dict[str, list[LogQuestion]] = defaultdict(list)
    with_ids, earlier, start = 0, "", steps[0].line
    for n, step in enumerate(results):
        # A result that is not JSON may have several lines.
        earlier += "\n".join(line for line in lines[start : step.line] if not OPENS_TURN.match(line)).lower()
        ids = {name: [v for v in values if v and _ID.fullmatch(v)] for name, values in step.fields.items()}
        with_ids, start = with_ids + any(ids.values()), step.line
        for name, values in ids.items():
            if value := next((value for value in values if value.lower() not in earlier), None):
                later = [other for other in results[n + 1 :] if value in lines[other.line]]
                if all(other.number > step.number for other in later):  # joint calls may be answered in any order
                    evidence = [step.line, *(other.line for other in later)]
                    by_field[name].append(LogQuestion("returning_call", {"term": value}, step.number, evidence))
    asked = set()
    for name, questions in by_field.items():
        for question in questions if with_ids > 2 and _is_even(len(questions), with_ids) else ():
            if question.slots["term"] not in asked:
                asked.add(question.slots["term"])
                yield name, question


def _on_calls(steps: Sequence[_LogStep]) -> Iterator[tuple[str, LogQuestion]]:
    """A list of calls has some tool twice, so that the tools in the order of their first use are not the answer."""
    calls = [step for step in steps if step.is_call]
    tools = [call.tool for call in calls]
    if 2 < len(set(tools)) < len(tools) <= _MOST_LISTED and all(map(_is_plain, tools)):
        yield "", LogQuestion("calls_made", {}, tools, [call.line for call in calls])
    for tool in dict.fromkeys(tools):
        same = [call for call in calls if call.tool == tool]
        for name in filter(_FIELD_NAME.fullmatch, same[0].arguments if len(same) <= _MOST_LISTED else ()):
            values = [call.fields[name][0] for call in same if name in call.arguments and len(call.fields[name]) == 1]
            if len(values) == len(same) and all(map(_is_plain, values)):
                question = LogQuestion("all_arguments", {"term": name, "other": tool}, values, [c.line for c in same])
                yield f"{tool} {name}", question
                is_varied = 1 < len(set(values)) == len({str(value).casefold() for value in values})
                # An agent often goes through a list that a result gave it, which could be copied.
                is_listed = any(values in step.fields.values() for step in steps if not step.is_call)
                if len(values) > 2 and is_varied and not is_listed:
                    yield f"{tool} {name}", question._replace(form="arguments")


def _stretches(first: int, calls: Sequence[int], before: Sequence[int], size: int) -> Iterator[tuple[int, int]]:
    """Yield the first line and the end of each stretch. `before` has the tokens before each line, and then all."""
    start = first if before[-1] - before[first] <= size else calls[0]
    while True:
        end = bisect_right(before, before[start] + size) - 1
        if end > start:
            yield start, end
        following = bisect_left(calls, max(end - 1, start + 1))  # a call that lost its result opens the next stretch
        if end == len(before) - 1 or following == len(calls):
            return
        start = calls[following]


class ToolCalls(Records):
    """A record for each `LogQuestion`, with the lines at which its stretch is cut into parts.

    Its columns are the form's number; a `kind`, which the questions on one field or argument share; the stretch's
    `start` and `tokens`; and `sizes`, with a bit for each of `STRETCH_SIZES` that gives this stretch.
    """

    document_type = "log"
    columns = ("form", "kind", "start", "tokens", "sizes")

    @classmethod
    def records_of(cls, corpus: Corpus, document: int) -> Iterator[StoredRecord]:
        text, pieces = corpus.text(document), corpus.pieces(document)
        offsets, before = [0, *pieces.cuts.tolist()], [0, *pieces.tokens.tolist()]
        lines = [text[start:end].lstrip("\n") for start, end in pairwise(offsets)]
        steps = list(_steps(lines))
        if not (calls := [step.line for step in steps if step.is_call]):
            return
        first = next(n for n, line in enumerate(lines) if OPENS_TURN.match(line))  # below the system prompt
        stretches = defaultdict[tuple[int, int], int](int)
        for bit, size in enumerate(STRETCH_SIZES):
            for stretch in _stretches(first, calls, before, size):
                stretches[stretch] |= 1 << bit
        may_leak = corpus.doc_id(document) in corpus.overlapping_ids

        def is_leaked(start: int, end: int) -> bool:
            return may_leak and corpus.is_leaked(text[offsets[start] : offsets[end]], is_prose=False)

        for (start, end), sizes in stretches.items():
            shown, tokens = [step for step in steps if start <= step.line < end], before[end] - before[start]
            inner = [step.line for step in shown if step.is_call]
            # The parts have about as many calls each, and are as many as leave none of them leaked.
            for count in range(max(min(tokens // _SMALLEST_PART, _MOST_PARTS), 1), 0, -1) if inner else ():
                edges = sorted({start, *(inner[n * len(inner) // count] for n in range(1, count)), end})
                if not any(is_leaked(*part) for part in pairwise(edges)):
                    for kind, question in (*_last_results(shown), *_returning_calls(shown, lines), *_on_calls(shown)):
                        numbers = FORMS.index(question.form), key_number(kind), start, tokens, sizes
                        yield StoredRecord([json.dumps(question), json.dumps(edges)], numbers)
                    break

    def question(self, record: int) -> LogQuestion:
        """Return a record's question."""
        return LogQuestion(*json.loads(self.read_run(record, record + 1)[0]))

    def edges(self, record: int) -> list[int]:
        """Return the first line of each part of a record's stretch, and then its end."""
        return list(json.loads(self.read_run(record, record + 1)[1]))
