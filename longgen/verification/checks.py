"""What must hold for one row. Each check yields a sentence for every fault that it finds."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from longgen.core.rows import Gold, Row, RowQuestion
from longgen.scoring.json_answers import STEPS
from longgen.scoring.score import answer_format
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.base.task import Task
from longgen.tasks.grading import answer_type_of, score_questions
from longgen.verification.prompts import derive, is_same_answer

_STEP = re.compile(r"^(\d+)\. .*", re.MULTILINE)


def check_answer(task: type[Task[Any]], prompt: Prompt, gold: Gold, text: str = "the text") -> Iterator[str]:
    """Check that the prompt gives the gold. `text` says what the prompt holds."""
    comparable = task.answer_type(gold.scoring).comparable
    try:
        if not is_same_answer(task, derived := derive(task, prompt), gold):
            yield f"{text} gives {comparable(derived)}, and the stored answer is {comparable(gold.answer)}"
    except Unsolvable as error:
        yield f"{text} gives no single answer: {error}"


def steps_text(row: Row) -> str:
    """Return the part of a completion in which any numbered line is a worked step."""
    form = answer_format(row.gold.scoring)
    if form == "line" or row.reasoning_field:
        return row.working if form == "line" else row.reasoning
    if form == "json":
        with suppress(ValueError, AttributeError):  # `check_completion` reports what is not a JSON object
            return "\n".join(json.loads(row.reply).get(STEPS, ()))
        return ""
    # Several answers with no steps are a numbered list themselves.
    return "" if len(row.questions) > 1 and _STEP.match(row.reply) else row.reply


def workings(row: Row) -> list[str]:
    """Return the numbered steps for each of a row's questions, or nothing if a program did not work them out."""
    found: list[list[str]] = []
    for step in _STEP.finditer(steps_text(row)) if row.answer_source == "program" else ():
        if step[1] == "1" or not found:
            found.append([])
        found[-1].append(step[0])
    return ["\n".join(steps) for steps in found + [[]] * (len(row.questions) - len(found))] if found else []


def check_steps(task: type[Task[Any]], prompt: Prompt, gold: Gold, working: str) -> Iterator[str]:
    """Check that each step follows from those before it, and that together they give the gold."""
    comparable = task.answer_type(gold.scoring).comparable
    try:
        if not is_same_answer(task, reached := derive(task, prompt, working), gold):
            yield f"its steps lead to {comparable(reached)}, and the stored answer is {comparable(gold.answer)}"
    except Unsolvable as error:
        yield f"its steps do not lead to an answer: {error}"


def check_completion(row: Row) -> Iterator[str]:
    """Check that the completion earns full marks. A model's summary or free text is accepted short of that."""
    by_model = row.answer_source.startswith("model")
    try:
        for gold, score in zip(row.gold.parts, score_questions(row.gold, row.reply), strict=True):
            answer_type = answer_type_of(gold)
            least = 1 if not by_model else answer_type.min_score if answer_type.provable else 0
            if score.value < least:
                yield f"its completion scores {score.value:.2f} against its answer"
    except (LookupError, ValueError, TypeError):
        yield f"its answer is not of the type '{row.gold.scoring['type']}'"


def check_span_bounds(row: Row) -> Iterator[str]:
    """Check that each piece of evidence lies within the prompt, and is listed once.

    In a format other than the default, the spans of the context and the question must also make up the whole prompt.
    """
    if row.format.context and row.prompt_with(row.context) != row.prompt:
        yield "its prompt is not its context and its question, arranged as its format says"
    for n, span in enumerate(row.evidence):
        text = row.prompt[span["message"]]["content"] if 0 <= span["message"] < len(row.prompt) else ""
        if not 0 <= span["start"] < span["end"] <= len(text):
            yield f"evidence {n} lies outside the prompt"
        elif row.format.context and not any(part.holds(**span) for part in row.context_parts):
            yield f"evidence {n} lies outside the documents"
    if len({tuple(span.values()) for span in row.evidence}) < len(row.evidence):
        yield "a piece of evidence is listed twice"


def check_evidence(task: type[Task[Any]], prompt: Prompt, question: RowQuestion) -> Iterator[str]:
    """Check that a provable question's evidence has sound edges, and gives the answer by itself."""
    places = [prompt.place(span) for span in question.evidence]
    if faults := [f"evidence {n} {fault}" for n, place in enumerate(places) if (fault := prompt.span_fault(*place))]:
        yield faults[0]
    elif places or task.needs_evidence:
        yield from check_answer(task, prompt.only(places), question.gold, "the evidence alone")


def check_unproved_evidence(row: Row, task: type[Task[Any]], prompt: Prompt, question: RowQuestion) -> Iterator[str]:
    """Check the edges of evidence that nothing can be derived from."""
    places = [prompt.place(span) for span in question.evidence]
    if row.answer_source == "reference":
        yield from task.check_reference(prompt, question.gold.answer, places)
    elif any(Prompt.span_fault(prompt, *place) for place in places):
        yield "a piece of evidence starts or ends with white space"
