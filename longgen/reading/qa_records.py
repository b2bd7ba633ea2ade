"""Question-and-answer records: SQuAD's layout, HotpotQA's, and plain rows."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from longgen.core.documents import Document
from longgen.core.seeding import stable_hash
from longgen.reading.cleaning import normalise, one_line
from longgen.reading.fields import as_label, as_text, first_of, lookup, short_fields
from longgen.reading.files.field_names import Fields, fold_name

_QUESTION = ("question", "query")
_ANSWERS = ("answers", "answer", "golden_answers")
_CONTEXT = ("context", "contexts", "paragraphs", "passages", "documents", "passage", "document")
_GOLD_IDS = ("gold_ids", "gold_doc_ids", "doc_ids", "document_ids", "doc_id", "document_id")
_OTHER_PARTS = ("id", "question_id", "title", "answer_start", "answer_aliases", "is_impossible", "answerable")
_NOT_COLUMNS = set(map(fold_name, _QUESTION + _ANSWERS + _CONTEXT + _GOLD_IDS + _OTHER_PARTS))


@dataclass(frozen=True, slots=True)
class AskedQuestion:
    """A question as it was read, which names its documents by id.

    Attributes:
        columns: Its record's other short fields.
        is_test: Whether it is from a test file of the user's own, and so is never trained on.
    """

    id: str
    text: str
    answers: tuple[str, ...]
    gold: tuple[str, ...]
    distractors: tuple[str, ...] = ()
    columns: dict[str, str] = field(default_factory=dict)
    is_test: bool = False


def _is_squad(row: Fields) -> bool:
    paragraphs = row.get("paragraphs")
    return isinstance(paragraphs, list) and any(isinstance(p, dict) and "qas" in p for p in paragraphs)


def holds_questions(rows: Sequence[Fields]) -> bool:
    """Return whether any of the rows has a question with its answer and its documents."""
    return any(
        _is_squad(row) or all(first_of(row, names) is not None for names in (_QUESTION, _ANSWERS, _CONTEXT + _GOLD_IDS))
        for row in rows
    )


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _answers(row: Fields) -> tuple[str, ...]:
    if row.get("is_impossible") or row.get("answerable") is False:
        return ()
    answers = []
    for answer in _listed(first_of(row, _ANSWERS)) + _listed(row.get("answer_aliases")):
        if isinstance(answer, dict):
            answers += _listed(first_of(answer, ("text", "value"))) + _listed(answer.get("aliases"))
        else:
            answers.append(("yes" if answer else "no") if isinstance(answer, bool) else answer)
    return tuple(dict.fromkeys(filter(None, (one_line(as_label(answer) or "") for answer in answers))))


def _paragraph(title: Any, body: Any) -> Document:
    if isinstance(body, list) and all(isinstance(sentence, str) for sentence in body):
        body = " ".join(sentence.strip() for sentence in body)
    text, name = normalise(as_text(body)), one_line(as_label(title) or "").replace("_", " ")
    name = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), name)  # HotpotQA's titles are escaped
    key = f"{stable_hash(text):016x}"
    return Document(f"{name or 'paragraph'}#{key[:12]}", text, name or None)


def _question(row: Fields, place: str, gold: Sequence[str], others: Sequence[str]) -> AskedQuestion:
    return AskedQuestion(
        as_label(first_of(row, ("id", "question_id"))) or place,
        normalise(as_text(first_of(row, _QUESTION))),
        _answers(row),
        tuple(dict.fromkeys(gold)),
        tuple(other for other in dict.fromkeys(others) if other not in gold),
        short_fields(row, _NOT_COLUMNS),
    )


def _zipped(value: Any, second: str) -> list[Any]:
    """Return a list of pairs. The hub stores HotpotQA's pairs as two parallel lists."""
    if isinstance(value, dict) and isinstance(value.get("title"), list):
        return [list(pair) for pair in zip(value["title"], _listed(value.get(second)), strict=False)]
    return _listed(value)


def read_question(row: Fields, place: str) -> Iterator[Document | AskedQuestion]:
    """Yield a record's paragraphs, then its questions. `place` is the id of a question that has none."""
    if _is_squad(row):
        parts = [part for part in row["paragraphs"] if isinstance(part, dict)]
        documents = [_paragraph(row.get("title"), part.get("context")) for part in parts]
        yield from (document for document in documents if document.text)
        for at, (part, document) in enumerate(zip(parts, documents, strict=True)):
            beside = [other.id for other in documents[max(0, at - 8) : at + 9]]
            for number, asked in enumerate(_listed(part.get("qas"))):
                if isinstance(asked, dict):
                    yield _question(asked, f"{place}.{at}.{number}", [document.id], beside)
        return
    facts = _zipped(lookup(row, "supporting_facts"), "sent_id")
    supporting = {str(fact[0]) for fact in facts if isinstance(fact, list) and fact}
    unseen = set(supporting)
    gold: list[str] = []
    others: list[str] = []
    for part in _zipped(first_of(row, _CONTEXT), "sentences"):
        if isinstance(part, list) and len(part) == 2:
            title, body, needed = part[0], part[1], not supporting or str(part[0]) in supporting
        elif isinstance(part, dict):
            title, body = part.get("title"), first_of(part, ("text", "paragraph_text", "content"))
            needed = str(title) in supporting if supporting else part.get("is_supporting", True)
        else:
            title, body, needed = lookup(row, "title"), part, True
        document = _paragraph(title, body)
        if document.text:
            unseen.discard(str(title))
            yield document
        (gold if needed else others).append(document.id)
    if not gold and not others:
        gold = [as_label(name) or "" for name in _listed(first_of(row, _GOLD_IDS))]
    # A question that lacks one of its supporting paragraphs cannot be answered from the rest.
    yield _question(row, place, [] if unseen else gold, others)
