"""Checks what code can of a teacher's question: that its quotes are in its evidence, and that its sum holds."""

from collections.abc import Iterator

from longgen.core.rows import RowQuestion
from longgen.scoring.calculation import calculation_fault
from longgen.scoring.values import words
from longgen.tasks.base.prompt import Prompt


def _spaced(text: str) -> str:
    return f" {' '.join(words(text))} "


def check_rubric(prompt: Prompt, question: RowQuestion) -> Iterator[str]:
    """Check a question whose grade is `checked`, with no model."""
    gold, scoring = question.gold.answer, question.gold.scoring
    if gold is None:
        text = _spaced("\n".join(document.text for document in prompt.documents))
        for value in (value for value in scoring["withheld"] if _spaced(value) in text):
            yield f"it is marked unanswerable, and its documents have '{value}'"
        return
    evidence = [prompt.body[slice(*prompt.place(span))] for span in question.evidence]
    quotes = [quote for point in scoring["rubric"] for quote in point["quotes"]]
    if not quotes:
        yield "its rubric has no quotes"
    for quote in (quote for quote in quotes if not any(quote in text for text in evidence)):
        yield f"its rubric quotes words that its evidence does not have: {quote}"
    if scoring["type"] != "rubric" and [point["fact"] for point in scoring["rubric"]] != [gold]:
        yield f"its answer, {gold}, is not the one that was checked"
    if "calculation" in scoring and (fault := calculation_fault(scoring["calculation"], "\n".join(quotes), gold)):
        yield f"its sum does not hold: {fault}"
