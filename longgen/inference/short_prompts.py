"""Shorter prompts that are cut from a stored row: the question alone, or the evidence alone."""

from bisect import bisect_right

from longgen.core.rows import Message, Row
from longgen.drafting.markers import GAP, Markers


def question_alone(row: Row) -> list[Message]:
    """Return the instruction and the question, with no documents."""
    return [{"role": "user", "content": GAP.join([row.intro, row.question])}]


def evidence_alone(row: Row, markers: Markers) -> list[Message]:
    """Return the instruction, the evidence under its documents' headers, and the question, as one message."""
    headers = markers.find_headers(row.prompt[0]["content"]) if len(row.prompt) == 1 else []
    ends = [header.end() for header in headers]
    parts, shown = [row.intro], 0
    for span in row.evidence:
        message = row.prompt[span["message"]]
        text = message["content"][span["start"] : span["end"]]
        if len(row.prompt) > 1:
            text = f"{message['role'].capitalize()}: {text}"
        elif (above := bisect_right(ends, span["start"])) > shown:
            parts.append(headers[above - 1][0])
            shown = above
        parts.append(text)
    return [{"role": "user", "content": GAP.join([*parts, row.question])}]
