"""The prompts that a stored row gives a model: the whole of it, the question alone, or the evidence alone."""

from bisect import bisect_right
from collections.abc import Sequence

from longgen.core.interleaving import asked_alone, questions_in
from longgen.core.row_format import GAP, Message
from longgen.core.rows import Row
from longgen.tasks.base.markers import Markers


def _asking(row: Row, context: str) -> list[Message]:
    """Return a prompt on another context. A question that is hidden, or refers to earlier turns, is asked in full."""
    return row.prompt_with([{"role": "user", "content": context}], row.questions[0].text * bool(row.meta.interleaved))


def question_alone(row: Row) -> list[Message]:
    """Return the row's prompt with the instruction and the question, but no documents."""
    return _asking(row, row.intro)


def evidence_alone(row: Row, markers: Markers) -> list[Message]:
    """Return the row's prompt with only the evidence, under its documents' headers, in place of the documents."""
    plain = asked_alone(row, questions_in(row)[-1], markers.end) if row.meta.interleaved else row
    return _asking(row, _evidence_text(plain, markers))


def _evidence_text(row: Row, markers: Markers) -> str:
    turns = row.context_parts
    headers = markers.find_headers(row.prompt[turns[0].message]["content"]) if len(turns) == 1 else []
    ends = [header.end() for header in headers]
    parts, shown = [row.intro], 0
    for span in row.evidence:
        text = row.prompt[span["message"]]["content"][span["start"] : span["end"]]
        if len(turns) > 1:
            role = next((turn.role for turn in turns if turn.holds(**span)), "user")
            text = f"{role.capitalize()}: {text}"
        elif (above := bisect_right(ends, span["start"])) > shown:
            parts.append(headers[above - 1][0])
            shown = above
        parts.append(text)
    return GAP.join(parts)


def as_chat(row: Row, prompt: Sequence[Message]) -> list[Message]:
    """Return a prompt of this row for a chat model. Plain text loses its answer prefix, which the reply then writes."""
    if row.is_chat:
        return list(prompt)
    return [{"role": "user", "content": prompt[0]["content"].removesuffix(row.format.answer_prefix).rstrip()}]


def with_system(prompt: Sequence[Message], system: str | None, *, chat: bool = True) -> list[Message]:
    """Return a prompt with a further instruction before its own system prompt. Templates take only one."""
    if not system:
        return list(prompt)
    first, *rest = prompt
    if chat and first["role"] != "system":
        return [{"role": "system", "content": system}, *prompt]
    return [{"role": first["role"], "content": GAP.join([system, first["content"]])}, *rest]
