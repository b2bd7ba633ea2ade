"""`tool_log`: what the tools were asked and what they returned, in real agent runs that are shown side by side."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, pairwise, repeat
from types import ModuleType
from typing import ClassVar

import numpy as np
from pydantic import Field

from longgen.core.documents import Passage
from longgen.core.sampling import GOLDEN, between, pick, shuffled
from longgen.index.annotations.records import Numbers
from longgen.index.annotations.tool_calls import FORMS, OPENS_TURN, STRETCH_SIZES, LogQuestion, ToolCalls, ToolLogForm
from longgen.index.corpus import Corpus, DocumentPieces
from longgen.index.side import Side
from longgen.tasks.base.blocks import Evidence
from longgen.tasks.base.citations import Citations, bullets, quoted_text, run_on
from longgen.tasks.base.context import Context
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.real_text.excerpts import Excerpt, line_evidence
from longgen.tasks.real_text.material import Material, QuestionProposal, excerpt_tokens, interleave
from longgen.tasks.real_text.proof_tools import question_of
from longgen.tasks.real_text.task import RealTextOptions, RealTextTask
from longgen.tasks.structured import tool_log_proof
from longgen.tasks.structured.asking import ask, deal_from_decks

_HOW_TO_ANSWER = {
    "last_result": ("value", "give_value"),
    "returning_call": ("number", "give_call"),
    "arguments": ("value_sequence", "give_in_order"),
    "calls_made": ("value_sequence", "give_in_order"),
    "all_arguments": ("values", "give_values"),
}
_STRETCH_SHARE = 0.4
"""The most that one run takes of a row, so that another as long fits beside it."""
_AROUND_A_VALUE = 80
_MOST_MISSES = 12
_MOST_ON_ONE_SUBJECT = 4


class ToolLogOptions(RealTextOptions):
    """The options of `tool_log`."""

    forms: list[ToolLogForm] = Field(["last_result", "returning_call", "arguments"], min_length=1)
    """A field's last value before some call; the call that first returned an id; an argument's values in one run, in
    order; a run's calls in order; or an argument's values in all the runs. The last two need many different runs."""


def _size_bit(length: int) -> int:
    """Return the bit of the longest stretches that suit rows of a length."""
    return 1 << max(bisect_right(STRETCH_SIZES, _STRETCH_SHARE * length) - 1, 0)


@lru_cache(maxsize=64)
def _deck(calls: ToolCalls, side: Side, size_bit: int, form: str) -> tuple[Numbers, Numbers]:
    """Return a side's questions of a form, and their kinds in increasing order. Two or more runs have each kind."""
    columns = calls.arrays
    suits = (columns["form"] == FORMS.index(form)) & (columns["sizes"] & size_bit > 0)
    records = np.flatnonzero(suits & np.isin(calls.documents, side.documents))
    records = records[np.lexsort((records * GOLDEN % 1, calls.documents[records], columns["kind"][records]))]
    kinds, runs, most = columns["kind"][records], calls.documents[records], _MOST_ON_ONE_SUBJECT
    is_kept = np.ones(len(records), bool)
    is_kept[most:] = (kinds[most:] != kinds[:-most]) | (runs[most:] != runs[:-most])
    records, kinds, runs = records[is_kept], kinds[is_kept], runs[is_kept]
    has_rival = runs[kinds.searchsorted(kinds)] != runs[kinds.searchsorted(kinds, "right") - 1]
    return records[has_rival], kinds[has_rival]


def _lines(corpus: Corpus, document: int, pieces: DocumentPieces, first: int, last: int) -> Passage:
    """Return the lines `first:last` of a run."""
    text = corpus.text_of_pieces(document, first, last).lstrip()
    cuts = pieces.cuts[first:last] - (pieces.cuts[last - 1] - len(text))
    tokens = pieces.tokens[first:last] - (pieces.tokens[first - 1] if first else 0)
    return Passage(corpus.title(document), text, cuts, tokens, corpus.doc_id(document), structured=True)


class _ShownRun:
    """The stretch of a run that a question is on, in parts that will lie apart in the row."""

    def __init__(self, calls: ToolCalls, record: int) -> None:
        self.record, self.document, self._edges = record, int(calls.documents[record]), calls.edges(record)
        pieces = calls.corpus.pieces(self.document)
        self.parts = [Excerpt(_lines(calls.corpus, self.document, pieces, *part)) for part in pairwise(self._edges)]
        self.title = self.parts[0].passage.title

    def evidence(self, line: int, note: str = "") -> Evidence:
        """Return one of the run's lines as evidence."""
        part = bisect_right(self._edges, line) - 1
        return line_evidence(self.parts[part], line - self._edges[part], note)


class _Runs(Material):
    """The stretch of a question that was dealt to the row, and those of others like it, so that none stands out.

    Attributes:
        runs: The stretches by their runs' titles, with the dealt question's first.
        form: That question's form.
    """

    def __init__(self, context: Context, budget: int, forms: Sequence[str]) -> None:
        super().__init__(context, budget)
        self.calls, self._left, self._size_bit = ToolCalls.of(self.stage.corpus), budget, _size_bit(context.room)
        self.runs: dict[str, _ShownRun] = {}
        decks = [_deck(self.calls, self.stage.side, self._size_bit, form) for form in forms]
        if not any(sizes := [len(records) for records, _ in decks]):
            return
        turn, card = deal_from_decks(context, sizes)
        self.form, (records, kinds) = forms[turn], decks[turn]
        if self._show(int(records[card])):
            alike = records[kinds.searchsorted(kinds[card]) : kinds.searchsorted(kinds[card], "right")]
            self._show_any(alike)
            for others in [records, *(deck for deck, _ in decks if len(deck))] if len(self.runs) > 1 else ():
                self._show_any(others)
        self.shared = interleave(self.rng, [run.parts for run in self.runs.values()])

    def _show_any(self, records: Numbers) -> None:
        misses = 0
        while misses < _MOST_MISSES * (1 if len(self.runs) > 1 else 8) and self._left > STRETCH_SIZES[0] // 2:
            misses = 0 if self._show(int(records[between(self.rng, 0, len(records) - 1)])) else misses + 1

    def _show(self, record: int) -> bool:
        tokens = int(self.calls.arrays["tokens"][record])
        if tokens >= self._left or self.stage.corpus.title(self.calls.documents[record]) in self.runs:
            return False
        run = _ShownRun(self.calls, record)
        cost = sum(self.cost(part.passage) for part in run.parts)
        if cost > self._left or not all(self.can_show(part.passage) for part in run.parts):
            return False
        self.runs[run.title], self._left = run, self._left - cost
        return True

    def records_on(self, run: _ShownRun, form: str) -> list[int]:
        """Return all the questions of a form on a run's stretch."""
        columns, records = self.calls.arrays, np.array(self.calls.of_document(run.document))
        is_shown = (columns["start"][records] == columns["start"][run.record]) & (
            columns["sizes"][records] & self._size_bit > 0
        )
        return list(records[is_shown & (columns["form"][records] == FORMS.index(form))].tolist())

    def questions(self, form: str) -> Iterator[tuple[_ShownRun, LogQuestion]]:
        """Yield the dealt question, and then the others that the shown runs allow."""
        first, *others = self.runs.values()
        if form == self.form:
            yield first, self.calls.question(first.record)
        for run in shuffled(self.rng, [first, *others]):
            yield from ((run, self.calls.question(n)) for n in shuffled(self.rng, self.records_on(run, form)))

    def other_runs(self, tools: Sequence[str]) -> Iterator[Passage]:
        """Yield further runs, each from a random turn up to its first call of one of some tools."""
        corpus, titles, size = self.stage.corpus, set(self.runs), 8 * excerpt_tokens(self.stage.tokens)
        stop = re.compile(rf"(?m)^\[call \d+\] (?:{'|'.join(map(re.escape, tools))}):")
        runs = self.stage.side.documents
        start = between(self.context.noise, 0, len(runs) - 1)
        for document in map(int, chain(runs[start:], runs[:start])):
            if corpus.title(document) in titles:
                continue
            text, pieces = corpus.text(document), corpus.pieces(document)
            if not (opening := OPENS_TURN.search(text)):
                continue
            first = int(pieces.cuts.searchsorted(opening.start(), "right"))
            if pieces.tokens[-1] - pieces.tokens[first] > self.stage.tokens:
                turns = [turn.start() for turn in OPENS_TURN.finditer(text)]
                first = int(pieces.cuts.searchsorted(pick(self.context.noise, turns), "right"))
            last = int(pieces.tokens.searchsorted(pieces.tokens[first] + max(size, self.stage.tokens // 4), "right"))
            if tools and (call := stop.search(text, pieces.cuts[first - 1] if first else 0)):
                last = min(last, int(pieces.cuts.searchsorted(call.start(), "right")))
            passage = _lines(corpus, document, pieces, first, last) if last > first else None
            if passage and self.can_show(passage):
                titles.add(passage.title)
                yield passage


def _call_number(line: Evidence) -> str:
    return str(re.findall(r"\d+", quoted_text(line)[:40])[0])


def _field(line: Evidence, value: object, name: str, prose: Citations) -> str:
    """Quote the last place where a line gives a value, with its field if that stands right before it."""
    field = re.escape(name) if name else r"[^\"]+"
    found = re.findall(rf'"{field}": ?"?{re.escape(str(value))}(?![\w.])"?', quoted_text(line))
    return prose.code(found[-1]) if found else prose.excerpt(line, str(value), most=_AROUND_A_VALUE)


def _reasons(asked: LogQuestion, lines: Sequence[Evidence], prose: Citations) -> str:
    """Say which calls and results give the answer. For `last_result`, the last line is the call that is named."""
    term = asked.slots.get("term", "")
    if asked.form == "last_result":
        slots = {"number": _call_number(lines[-2]), "source": prose.name(lines[-2])}
        return prose.say("why_last_result", **slots, quote=_field(lines[-2], asked.answer, term, prose))
    if asked.form == "returning_call":
        found = prose.say("why_result", source=prose.name(lines[0]), quote=_field(lines[0], term, "", prose))
        later = prose.join(map(_call_number, lines[1:])) if lines[1:] else ""
        return run_on(
            found, later and prose.say("why_later_results" if lines[2:] else "why_later_result", number=later)
        )

    def line(call: Evidence, value: str) -> str:
        where = prose.say("why_call", number=_call_number(call), source=prose.name(call))
        return prose.fill(
            "passage", source=where, quote=_field(call, value, term, prose) if term else prose.code(value)
        )

    return bullets(map(line, lines, asked.answer))


def _on_one_run(material: _Runs, run: _ShownRun, asked: LogQuestion) -> QuestionProposal:
    context, term = material.context, asked.slots.get("term", "")
    notes = [context.note("note_field", term=term, other=value) for value in asked.values]
    if asked.form == "returning_call":
        notes = [context.note("note_result_of", number=asked.answer)]
    evidence = list(map(run.evidence, asked.lines, chain(notes, repeat(""))))
    how = *_HOW_TO_ANSWER[asked.form], "rule_runs"
    question = ask(context, asked.form, asked.answer, evidence, how, title=run.title, **asked.slots)
    question.subject = f"{term or 'calls'} in {run.title}"
    question.reasons = partial(_reasons, asked, evidence)
    return QuestionProposal(question, [question.subject])


def _on_all_runs(material: _Runs, asked: LogQuestion) -> Iterator[QuestionProposal]:
    """Yield the question, unless some run calls the tool without a plain value for the argument."""
    places, tool = list[tuple[Evidence, str]](), asked.slots["other"]
    for run in material.runs.values():
        found = map(material.calls.question, material.records_on(run, asked.form))
        if same := next((other for other in found if other.slots == asked.slots), None):
            places += zip(map(run.evidence, same.lines), same.answer, strict=True)
        elif any(f"] {tool}:" in part.text for part in run.parts):
            return
    blocks: list[object] = [*material.blocks]
    places.sort(key=lambda place: blocks.index(place[0].within))
    values = list(dict.fromkeys(value for _, value in places))
    if 1 < len(values) == len({value.casefold() for value in values}):
        evidence, how = [line for line, _ in places], (*_HOW_TO_ANSWER[asked.form], "rule_runs")
        question = ask(material.context, asked.form, values, evidence, how, **asked.slots)
        question.subject = f"{asked.slots['term']} of {tool}"
        firsts = [next(line for line, given in places if given == value) for value in values]
        question.reasons = partial(_reasons, asked._replace(answer=values), firsts)
        yield QuestionProposal(question, [question.subject], phrases=[tool])


class ToolLog(RealTextTask[ToolLogOptions, _Runs]):
    """Follow the tool calls of real agent runs: what was called, with which arguments, and what came back."""

    name = "tool_log"
    kind = "synthesis"
    options_type = ToolLogOptions
    document_types = ("log",)
    annotations = (ToolCalls,)
    needs = "several chats that call the same tools, each three or more times, with arguments and results in JSON"
    proof: ClassVar[ModuleType] = tool_log_proof
    finds_words = True
    evidence_size = 3

    @classmethod
    def audit_subject(cls, prompt: Prompt, part: int) -> str | None:
        """A few runs give many rows, and a ranker would learn them by heart."""
        return question_of(prompt).slots.get("title")

    def count_questions(self, corpus: Corpus, side: Side, length: int) -> int:
        return sum(len(_deck(ToolCalls.of(corpus), side, _size_bit(length), form)[0]) for form in self.options.forms)

    def gather(self, context: Context, budget: int) -> _Runs:
        return _Runs(context, budget, self.options.forms)

    def forms(self, material: _Runs) -> Sequence[str]:
        if len(material.runs) < 2:
            return []
        return [material.form] if self.options.per_context == 1 else self.options.forms

    def propose(self, material: _Runs, form: str) -> Iterator[QuestionProposal]:
        for run, asked in material.questions(form):
            yield from _on_all_runs(material, asked) if form == "all_arguments" else [_on_one_run(material, run, asked)]

    def filler(self, material: _Runs) -> Iterator[Passage]:
        return material.other_runs([tool for proposal in material.asked for tool in proposal.phrases])
