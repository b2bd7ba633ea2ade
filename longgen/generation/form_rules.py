"""Which forms of row go together, and which tasks stand behind `documents` with `questions`."""

from typing import Any

from longgen.core.row_format import FormatOptions
from longgen.tasks.base.task import TaskOptions
from longgen.tasks.prose.documents import DocumentsOptions
from longgen.tasks.registry import find_task

CHAINS = 4
"""The usual number of questions in a row that hides them."""

_USUAL_WEIGHTS = {"clauses": 12, "figures": 12, "speakers": 12, "versions": 12, "quote": 0.01, "mentions": 0.01}
"""The tasks that ask the questions of `documents`. The last two only search for words, and so are a last resort."""
_IN_TEXT: dict[str, dict[str, Any]] = {
    "versions": {"forms": ["added", "in_force", "changed", "removed", "first_revision"]},
    "clauses": {"unanswerable": 0},
    "figures": {"unanswerable": 0},
}


def as_asked_in_text(name: str) -> dict[str, Any]:
    """Return the options with which a task shows documents whole and unchanged, and asks only what they say."""
    is_whole = find_task(name).is_on_prose() and name != "document_qa"
    return ({"context": "whole"} if is_whole else {}) | _IN_TEXT.get(name, {})


def entries_that_ask(entry: TaskOptions) -> list[dict[str, Any]]:
    """Return the entries that share the rows of a `documents` entry with `questions`, or none for any other."""
    if not isinstance(entry, DocumentsOptions) or not entry.questions:
        return []
    given = entry.tasks or [{"name": name, "weight": weight} for name, weight in _USUAL_WEIGHTS.items()]
    listed: list[dict[str, Any]] = [{"name": own} if isinstance(own, str) else own for own in given]
    shared = {"per_context": entry.questions, "in_text": True, "optional": entry.optional or not entry.tasks}
    shared |= entry.model_dump(include={"corpus", "worked", "reword"}, exclude_defaults=True)
    each = entry.weight / sum(own.get("weight", 1) for own in listed)
    return [
        {**shared, **as_asked_in_text(str(own.get("name"))), **own, "weight": each * own.get("weight", 1)}
        for own in listed
    ]


def check_form(entry: TaskOptions, options: FormatOptions) -> None:
    """Raise `ValueError` if an entry cannot be written in a format."""
    name = entry.name
    if find_task(name).kind == "document" and (entry.hidden_question or entry.in_text):
        raise ValueError(f"{name} has no question to hide or to place; remove 'hidden_question' and 'in_text'")
    if entry.in_text and (entry.hidden_question or entry.answers == "model"):
        raise ValueError(f"{name} is plain text here; remove its 'hidden_question' and 'answers: model'")
    if entry.hidden_question and find_task(name).several_questions and entry.per_context == 1:
        raise ValueError(f"a hidden question needs others as decoys; raise the per_context of {name}")
    if entry.hidden_question and options.turns:
        raise ValueError(f"a conversation cannot hide its questions; give {name} 'format: {{turns: false}}'")
    if options.turns and (not options.chat or options.question != "last"):
        raise ValueError("format.turns needs a chat whose questions come last; remove format.chat and format.question")
    if options.cite and options.answer == "json":
        raise ValueError(f"format.cite needs an answer on a line or in prose, and that of {name} is JSON")
