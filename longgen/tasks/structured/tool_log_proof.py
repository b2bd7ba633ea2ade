"""The proof and the shortcuts of `tool_log`. Fields are read from the text of the JSON, which is never parsed whole."""

import json
import re
from functools import lru_cache
from typing import Any, NamedTuple

from longgen.tasks.base.blocks import ShownDocument
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.base.prompt import Guess, Prompt
from longgen.tasks.real_text.proof_tools import question_of

_IDENTIFIER = re.compile(r"(?!\d{4}-\d\d|[\d.]{1,5}$)(?=.*\d|[A-Z]{6,}$)[A-Za-z\d#][A-Za-z\d_-]{4,59}")
"""What counts as an id: a word with digits in it that is no date or small number, or a code in capitals."""

_LINE = re.compile(r"(?m)^\[(call|result) (\d+)\] (\S+): ?(.*)")
_STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"'
_TOKEN = re.compile(rf"({_STRING}: )?({_STRING}(?!: )|-?\d[\d.eE+-]*|true|false|null|[\[{{])|[\]}}]")


class _LogLine(NamedTuple):
    """A call or a result. `start` and `end` are its place in the prompt's `body`."""

    run: str
    is_call: bool
    number: int
    tool: str
    content: str
    start: int
    end: int

    def values(self) -> list[tuple[str | None, str, int]]:
        """Return each single value of its JSON, with its field's name if it has one, and how deep it lies."""
        return _values(self.content)

    def field(self, wanted: str) -> list[str]:
        """Return the values of a field: at any depth in a result, and at the top in a call."""
        found = self.values() if f'"{wanted}"' in self.content else ()
        return [value for name, value, depth in found if name == wanted and (depth == 1 or not self.is_call)]


@lru_cache(maxsize=1024)
def _values(content: str) -> list[tuple[str | None, str, int]]:
    depth, found = 0, list[tuple[str | None, str, int]]()
    for name, value in _TOKEN.findall(content) if content.startswith(("{", "[")) else ():
        if value in ("[", "{", ""):
            depth += 1 if value else -1
        elif value != "null":
            found.append((_unquoted(name[:-2]) if name else None, _unquoted(value), depth))
    return found


def _unquoted(value: str) -> str:
    return value if value[0] != '"' else json.loads(value) if "\\" in value else value[1:-1]


@lru_cache(maxsize=1024)
def _lines_in(document: ShownDocument) -> list[_LogLine]:
    matches = ((match, document.start + match.start()) for match in _LINE.finditer(document.text))
    return [
        _LogLine(document.title, match[1] == "call", int(match[2]), match[3], match[4], start, start + len(match[0]))
        for match, start in matches
    ]


def _lines(prompt: Prompt) -> list[_LogLine]:
    return [line for document in prompt.documents for line in _lines_in(document)]


def _of_run(prompt: Prompt) -> list[_LogLine]:
    title = question_of(prompt).slots.get("title")
    return [line for line in _lines(prompt) if title in (None, line.run)]


def derive(prompt: Prompt) -> Any:
    """Return the answer that the prompt's calls and results give."""
    question, lines = question_of(prompt), _of_run(prompt)
    if question.form == "calls_made":
        return [line.tool for line in lines if line.is_call]
    if question.form == "returning_call":
        having = (
            line for line in lines if not line.is_call and question["term"] in (value for _, value, _ in line.values())
        )
        return min(line.number for line in having)
    if question.form == "last_result":
        (call,) = [line for line in lines if line.is_call and line.number == int(question["number"])]
        earlier = [line for line in lines if not line.is_call and line.start < call.start]
        if not (values := [value for line in earlier for value in line.field(question["term"])]):
            raise Unsolvable("no earlier result has the field")
        return values[-1]
    values = [
        value
        for line in lines
        if line.is_call and line.tool == question["other"]
        for value in line.field(question["term"])
    ]
    return values if question.form == "arguments" else list(dict.fromkeys(values))


def shortcuts(prompt: Prompt) -> list[Guess]:
    """Return the calls' tools, the results' numbers, or the values that the field or argument has anywhere."""
    question = question_of(prompt)
    if question.form == "calls_made":
        return [Guess(line.tool, line.start, line.end) for line in _lines(prompt) if line.is_call]
    if question.form == "returning_call":
        results = (line for line in _of_run(prompt) if not line.is_call)
        return [
            Guess(
                line.number, line.start, line.end, plausible=any(_IDENTIFIER.fullmatch(v) for _, v, _ in line.values())
            )
            for line in results
        ]
    if question.form == "last_result":
        found = [(line, line.field(question["term"])) for line in _of_run(prompt) if not line.is_call]
        return [
            Guess(v, line.start, line.end, plausible=len(set(values)) == 1) for line, values in found for v in values
        ]
    return [
        Guess(v, line.start, line.end) for line in _lines(prompt) if line.is_call for v in line.field(question["term"])
    ]


def cheap_answers(prompt: Prompt) -> dict[str, Any]:
    """Return the answers of solvers that read the run's last turn, or that ignore which run or tool is meant."""
    question, lines = question_of(prompt), _lines(prompt)
    if question.form == "calls_made":
        return {"condition_dropped/run": [line.tool for line in lines if line.is_call]}
    if question.form == "returning_call":
        return {"last_turn": _of_run(prompt)[-1].number}
    values = [
        value
        for line in lines
        if line.is_call != (question.form == "last_result")
        for value in line.field(question["term"])
    ]
    if question.form == "last_result":
        last = [value for line in _of_run(prompt)[-1:] for value in line.field(question["term"])]
        return {"last_turn": last[-1] if last else None, "nearest_the_end": values[-1]}
    return {"condition_dropped/tool": values if question.form == "arguments" else list(dict.fromkeys(values))}
