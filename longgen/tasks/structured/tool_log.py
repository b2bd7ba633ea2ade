"""`tool_log`: what the tools were asked and what they returned, in real agent runs that are shown side by side."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from types import ModuleType
from typing import Any, ClassVar, Literal, get_args

from pydantic import Field

from longgen.core.documents import Passage
from longgen.core.sampling import shuffled
from longgen.tasks.base.blocks import Evidence
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Question
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.real_text.balance import evenly
from longgen.tasks.real_text.material import QuestionProposal
from longgen.tasks.real_text.proof_tools import question_of
from longgen.tasks.real_text.task import RealTextOptions, RealTextTask, instruction
from longgen.tasks.structured import tool_log_proof
from longgen.tasks.structured.runs import AgentRun, Runs, Step
from longgen.tasks.structured.tool_log_proof import IDENTIFIER

ToolLogForm = Literal["last_result", "calls_made", "all_arguments", "returning_call", "arguments"]

_PLAIN_VALUE = re.compile(r"""(?!and |\d{1,2}[.)] )[\w$#][^\n"“”;؛；`*\\]{0,59}(?<! )""")
_FIELD_NAME = re.compile(r"[^\W\d][\w.-]{0,40}")
_MOST_LISTED = 40


class ToolLogOptions(RealTextOptions):
    """The options of `tool_log`."""

    forms: list[ToolLogForm] = Field(list(get_args(ToolLogForm)), min_length=1)
    """A field's last value before some call; a run's calls in order; an argument's values in all the runs; the call
    that first returned an id; or an argument's values in one run, in order."""


def _is_plain(value: str | None) -> bool:
    return bool(value and _PLAIN_VALUE.fullmatch(value))


def _ask(
    material: Runs, form: str, gold: Any, evidence: Sequence[Evidence], how: tuple[str, str], **slots: object
) -> Question:
    """`how` holds the answer's type, and the group that says how to write it."""
    context = material.context
    return Question(
        context.say(f"ask_{form}", **slots), gold, how[0], evidence, instruction(context, how[1], "rule_runs")
    )


def _last_result(material: Runs, run: AgentRun, wanted: int) -> Iterator[QuestionProposal]:
    """The value is drawn evenly among those that the field ever has, so the last one is no better a guess."""
    values: dict[str, dict[Step, set[str | None]]] = defaultdict(lambda: defaultdict(set))
    for step in run.results:
        for name, value in step.fields:
            values[name][step].add(value)
    names = [
        name for name in values if _FIELD_NAME.fullmatch(name) and not any(None in own for own in values[name].values())
    ]
    for name in sorted(names, key=lambda name: 3 * material.rng.random() - min(len(values[name]), 2 * wanted)):
        by_gold: dict[str | None, list[tuple[list[Step], Step]]] = defaultdict(list)
        seen: list[Step] = []
        for step in run.steps:
            if step in values[name]:
                seen = [*seen, step]
            elif step.is_call and seen and len(last := values[name][seen[-1]]) == 1 and _is_plain(*last):
                by_gold[next(iter(last))].append((seen, step))
        candidates = {value for own in values[name].values() if len(own) == 1 for value in own}
        if len(by_gold) < 2 or len({str(value).casefold() for value in candidates}) < len(candidates):
            continue
        for steps, call in evenly(material.rng, by_gold, len(candidates), lambda option: len(option[0])):
            lasts = [[value for own, value in step.fields if own == name][-1] for step in steps]
            notes = (material.context.note("note_field", term=name, other=value) for value in lasts)
            evidence = [*map(Step.evidence, steps, notes), call.evidence()]
            slots = {"title": run.title, "term": name, "number": call.number}
            yield QuestionProposal(
                _ask(material, "last_result", lasts[-1], evidence, ("value", "give_value"), **slots), [(run, name)]
            )


def _returning_call(material: Runs, run: AgentRun) -> Iterator[QuestionProposal]:
    """An id that the run uses again is preferred, and the call is drawn evenly among those that return any."""
    by_gold, with_ids = defaultdict(list), 0
    for n, step in enumerate(run.results):
        ids = [value for _, value in step.fields if value and IDENTIFIER.fullmatch(value)]
        with_ids += bool(ids)
        for value in dict.fromkeys(ids):
            is_first = not any(value.lower() in own.whole_text.lower() for own in run.results[:n])
            # Calls that are made together may be answered in any order.
            if is_first and all(own.number > step.number for own in run.results[n + 1 :] if value in own.whole_text):
                by_gold[step].append((step, value))
    # The first result can always be the gold, so it is passed over as often as the others cannot.
    if by_gold and material.rng.random() * with_ids > len(by_gold):
        del by_gold[next(iter(by_gold))]
        with_ids -= 1
    for step, value in (
        evenly(material.rng, by_gold, with_ids, lambda own: run.text.count(own[1]) > 1) if with_ids > 2 else ()
    ):
        note = material.context.note("note_result_of", number=step.number)
        having = [own for own in run.results if any(found == value for _, found in own.fields)]
        evidence = [own.evidence(note * (own is step)) for own in having]
        question = _ask(
            material, "returning_call", step.number, evidence, ("number", "give_call"), title=run.title, term=value
        )
        yield QuestionProposal(question, [step])


def _calls_made(material: Runs, run: AgentRun) -> Iterator[QuestionProposal]:
    """Some tool is called twice, so that the tools in the order of their first use are not the answer."""
    tools = [call.tool for call in run.calls]
    if 2 < len(set(tools)) < len(tools) <= _MOST_LISTED and all(map(_is_plain, tools)):
        evidence = [call.evidence() for call in run.calls]
        yield QuestionProposal(
            _ask(material, "calls_made", tools, evidence, ("value_sequence", "give_in_order"), title=run.title), [run]
        )


def _calls_by_argument(calls: Sequence[Step]) -> Iterator[tuple[str, str, list[Step]]]:
    """Yield a tool, an argument for which all its calls give a plain value, and those calls."""
    for tool in dict.fromkeys(call.tool for call in calls):
        own = [call for call in calls if call.tool == tool]
        for name in own[0].arguments if len(own) <= _MOST_LISTED else ():
            is_single = all(sum(field == name for field, _ in call.fields) == 1 for call in own)
            if is_single and _FIELD_NAME.fullmatch(name) and all(_is_plain(call.arguments.get(name)) for call in own):
                yield tool, name, own


def _on_arguments(material: Runs, run: AgentRun | None, wanted: int) -> Iterator[QuestionProposal]:
    """Other calls give the argument other values, so that collecting all of them is not the answer."""
    order = {part: n for n, part in enumerate(material.shared)}
    every = sorted(
        (call for own in material.runs for call in own.calls), key=lambda call: (order[call.part], call.line)
    )
    options = shuffled(material.rng, list(_calls_by_argument(run.calls if run else every)))
    for tool, name, calls in sorted(options, key=lambda own: -min(len(own[2]), wanted)):
        values = [call.arguments[name] or "" for call in calls]
        different = list(dict.fromkeys(values))
        passed = list(dict.fromkeys(value for call in every if (value := call.arguments.get(name))))
        in_runs = {call.part.passage.title for call in calls}
        if len({value.casefold() for value in passed}) < len(passed) or len(different) < 2 or len(calls) < 3:
            continue
        if set(different) in (set(passed[: len(different)]), set(passed[-len(different) :])) or (
            not run and len(in_runs) < 2
        ):
            continue
        evidence = [call.evidence() for call in calls]
        if run:
            question = _ask(
                material,
                "arguments",
                values,
                evidence,
                ("value_sequence", "give_in_order"),
                title=run.title,
                term=name,
                other=tool,
            )
        else:
            question = _ask(
                material, "all_arguments", different, evidence, ("values", "give_values"), term=name, other=tool
            )
            material.avoided_tools[question.text] = tool
        yield QuestionProposal(question, [(tool, name)])


class ToolLog(RealTextTask[ToolLogOptions, Runs]):
    """Follow the tool calls of real agent runs: what was called, with which arguments, and what came back."""

    name = "tool_log"
    kind = "synthesis"
    options_type = ToolLogOptions
    document_types = ("log",)
    needs = "several chats, each with four or more tool calls whose arguments and results are JSON"
    proof: ClassVar[ModuleType] = tool_log_proof
    finds_words = True
    evidence_size = 3

    @classmethod
    def audit_subject(cls, prompt: Prompt, part: int) -> str | None:
        """A few runs give many rows, and a ranker would learn them by heart."""
        return question_of(prompt).slots.get("title")

    def gather(self, context: Context, budget: int) -> Runs:
        return Runs(context, budget, self.wanted(context))

    def forms(self, material: Runs) -> Sequence[str]:
        return self.options.forms if len(material.runs) > 1 else []

    def propose(self, material: Runs, form: str) -> Iterator[QuestionProposal]:
        wanted = self.wanted(material.context)
        if form == "all_arguments":
            yield from _on_arguments(material, None, wanted)
            return

        def size(run: AgentRun) -> int:
            return max(Counter(call.tool for call in run.calls).values()) if form == "arguments" else len(run.calls)

        for run in sorted(material.runs, key=lambda run: 3 * material.rng.random() - min(size(run), 2 * wanted)):
            if form == "last_result":
                yield from _last_result(material, run, wanted)
            elif form == "returning_call":
                yield from _returning_call(material, run)
            else:
                yield from _calls_made(material, run) if form == "calls_made" else _on_arguments(material, run, wanted)

    def filler(self, material: Runs) -> Iterator[Passage]:
        return material.other_runs()
