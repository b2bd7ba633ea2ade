"""A gold answer as the text that a completion ends with."""

import datetime
from typing import Any

NOT_STATED = "not stated"
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)


def render_answer(answer: Any, type: str) -> str:
    """The gold's text, without the leading `Answer: `."""
    if answer is None:
        return NOT_STATED
    if type == "bullets":
        return "\n".join(f"- {b['text']} [{', '.join(map(str, b['citations']))}]" for b in answer)
    if type == "overlap":
        return str(answer)
    if type == "date":
        day = datetime.date.fromisoformat(answer)
        return f"{day.day} {MONTHS[day.month - 1]} {day.year}"
    if isinstance(answer, list):
        return "; ".join(render_answer(item, "text") for item in answer)
    if isinstance(answer, dict):
        return f"{render_answer(answer['value'], 'text')} [{answer['source']}]"
    if type == "number":
        return f"{answer:,}"
    return " ".join(str(answer).split())
