"""A stored prompt as the re-solver sees it: its text, read with the templates' grammar, and nothing else."""

import json
import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from longgen.core.errors import InputError
from longgen.core.rows import Message, Span
from longgen.drafting.task import Candidate, Task, Unsolvable
from longgen.registry import task_of, wording_of
from longgen.storage.dataset import WORDING, StoredDataset
from longgen.wording.files import Wording
from longgen.wording.grammar import Grammar, Statement
from longgen.wording.groups import Groups

_GAP = "\n\n"


@dataclass(frozen=True, slots=True)
class Reading:
    """`body` is the messages, joined, up to the question. `headers` holds the span of each document's header."""

    task: type[Task[Any]]
    groups: Groups
    body: str
    question: str
    offsets: list[int]
    headers: list[tuple[int, int]]
    asked: list[Statement]
    told: list[Statement]

    @property
    def has_solver(self) -> bool:
        return self.task.solve.__func__ is not Task.solve.__func__  # type: ignore[attr-defined]

    def place(self, span: Span) -> tuple[int, int]:
        """Where a span of a message lies in `body`."""
        offset = self.offsets[span["message"]]
        return offset + span["start"], offset + span["end"]

    def documents(self) -> list[tuple[int, int]]:
        """The span of each document's text."""
        ends = [start for start, _ in self.headers[1:]] + [len(self.body)]
        return [(start + len(_GAP), end - len(_GAP)) for (_, start), end in zip(self.headers, ends, strict=False)]

    def solve(self, told: Sequence[Statement] | None = None) -> Any:
        """The answer that all the statements give, or only those in `told`."""
        if not self.asked:
            raise Unsolvable("the question is in none of the templates' phrasings")
        try:
            return self.task.solve(self.asked, self.told if told is None else told, self.groups)
        except (LookupError, ValueError) as error:  # damaged text, such as a date that does not exist
            raise Unsolvable(f"the text cannot be read ({error!r})") from None

    def candidates(self) -> list[Candidate]:
        return self.task.candidates(self.asked, self.told, self.groups) if self.asked else []


class TaskReader:
    def __init__(self, task: type[Task[Any]], wording: Wording) -> None:
        self._task, self._groups = task, wording_of(task, wording)
        self._grammar = Grammar(self._groups, task.slots)
        self._end = self._groups.texts("end")[0]
        self._header = re.compile(f"{_GAP}({self._line('header')}|{self._line('dated_header')})(?={_GAP})")

    def _line(self, group: str) -> str:
        phrasing = self._groups.parse(group, self._groups.texts(group)[0])
        slots = [r"\d+" if slot == "number" else r"[^\n]*" for slot in phrasing.slots]
        return "".join(re.escape(text) + slot for text, slot in zip(phrasing.literals, [*slots, ""], strict=True))

    def read(self, prompt: Sequence[Message]) -> Reading:
        contents = [message["content"] for message in prompt]
        offsets = [0, *accumulate(len(content) + len(_GAP) for content in contents[:-1])]
        last, _, question = contents[-1].rpartition(self._end + _GAP)
        body = _GAP.join([*contents[:-1], last])
        headers = [match.span(1) for match in self._header.finditer(body)]
        told = self._grammar.statements(body)
        starts = [start for start, _ in headers]
        for statement in told:
            statement.document = bisect_right(starts, statement.start)
        asked = self._grammar.questions(question)
        return Reading(self._task, self._groups, body, question, offsets, headers, asked, told)


class Reader:
    """Reads a dataset's rows with the wording that was saved beside them. The packaged wording may have moved on."""

    def __init__(self, dataset: StoredDataset) -> None:
        file = dataset.path / WORDING
        try:
            self._wording: Wording = dict(json.loads(file.read_text("utf-8-sig"))) if file.exists() else {}
        except (ValueError, TypeError) as error:
            raise InputError(f"{file} is damaged ({error}). Copy or make the dataset again.") from None
        self._readers: dict[type[Task[Any]], TaskReader] = {}

    def read(self, row: Mapping[str, Any]) -> Reading | None:
        """None if the row's task is not installed, or its wording was not saved."""
        try:
            task = task_of(row)
            if task not in self._readers:
                self._readers[task] = TaskReader(task, self._wording)
        except InputError:
            return None
        return self._readers[task].read(row["prompt"])


def comparable(answer: Any, kind: str) -> str:
    """An answer as text that is equal for equal answers. Only a sequence's order matters."""
    if isinstance(answer, list):
        items = [comparable(item, kind) for item in answer]
        return "; ".join(items if kind == "sequence" else sorted(items))
    if isinstance(answer, dict):  # a bullet's wording is free; its key facts and citations are not
        answer = {key: value for key, value in answer.items() if key != "text"}
    return json.dumps(answer, sort_keys=True, ensure_ascii=False)
