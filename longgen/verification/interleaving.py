"""Checks that each question of a conversation, of plain text or of a chain of keys is where and what its row says.

`core/interleaving.py` turns each into an ordinary row, which is then proved like any other. These checks show that the
stored text really asks that question, and only after its evidence. They share no logic with the writers.
"""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from longgen.core.interleaving import TITLED, ContextBefore, Place, messages_of, questions_in, text_at
from longgen.core.rows import Row
from longgen.core.spacing import on_one_line
from longgen.wording.groups import Groups

_KEY = "[0-9a-f]{8}"
_LINK = re.compile(rf'^\{{"{_KEY}": ".*"\}}$', re.MULTILINE)


def check_interleaving(row: Row, groups: Groups) -> Iterator[str]:
    """Yield what is wrong with the places and the words of a row's questions."""
    questions = questions_in(row)
    if row.meta.interleaved["kind"] == "hidden":
        yield from _chain_faults(row, questions[0])
        return
    for number, (earlier, question) in enumerate(zip([None, *questions], questions, strict=False), 1):
        if not all(map(ContextBefore(row, question["asked"]).find, question["evidence"])):
            yield f"question {number} stands before its evidence"
        if "reply" in question and tuple(question["reply"]) < tuple(question["asked"]):
            yield f"question {number} stands after its answer"
        if fault := _wording_fault(row, groups, question, earlier):
            yield f"question {number} {fault}"


def _chain_faults(row: Row, question: dict[str, Any]) -> Iterator[str]:
    context, links = ContextBefore(row, question["asked"]), dict[str, tuple[str, Place]]()
    for number, message in enumerate(row.prompt):
        for line in _LINK.finditer(message["content"]):
            if not context.find(place := (number, *line.span())):
                [(key, value)] = json.loads(line[0]).items()
                if links.setdefault(key, (value, place))[1] != place:
                    yield f"the key {key} is given twice"
    reached, followed = "".join(re.findall(_KEY, row.question)[:1]), set[Place]()
    while reached in links:
        reached, link = links.pop(reached)
        followed.add(link)
    if reached != question["in_full"]:
        yield f"its chain of keys leads to {reached!r}, which is not the question that it answers"
    if {place for place in question["evidence"] if not context.find(place)} != followed:
        yield "its evidence does not have just the lines of its chain"
    if all(re.fullmatch(_KEY, value) or value == reached for value, _ in links.values()):
        yield "no other chain leads to a question"


def _text_before(row: Row, place: Place) -> str:
    return "\n".join(message["content"] for message in messages_of(row)[: place[0]]) + text_at(
        row, (place[0], 0, place[1])
    )


def _namings(groups: Groups, kind: str, name: str) -> list[str]:
    return [phrasing.pattern.format(name=name) for phrasing in groups.phrasings_within(f"named_{kind}", ["name"])]


def _is_given(groups: Groups, earlier: dict[str, Any], kind: str, name: str) -> bool:
    """Return whether the turn before names that document, or has that as its answer or the first item of it."""
    if kind in TITLED:
        return any(naming in earlier["in_full"] for naming in _namings(groups, kind, name))
    items: Sequence[Any] = earlier["answer"] if isinstance(earlier["answer"], list) else [earlier["answer"]]
    return items[0] == name and (len(items) == 1 or kind.startswith("first_"))


def _wording_fault(row: Row, groups: Groups, question: dict[str, Any], earlier: dict[str, Any] | None) -> str:
    """Return why the words in the row, with all that came before them, do not make the question in full."""
    readings, in_full = [on_one_line(text_at(row, question["asked"]))], on_one_line(question["in_full"])
    for kind, name in question["refers"]:
        if not earlier or not _is_given(groups, earlier, kind, name):
            return f"refers back to '{name}', which the turn before does not give"
        pairs = list(product(groups.texts(f"that_{kind}"), _namings(groups, kind, name)))
        readings = [
            text[: found.start()] + naming + text[found.end() :]
            for text in readings
            for phrase, naming in pairs
            for found in re.finditer(re.escape(phrase), text)
        ]
    before = _text_before(row, question["asked"])
    for name in groups.names():
        prefix, _, rule = name.partition("_")
        if prefix in ("standing", "always") and groups.file_of(rule) and groups.texts(name)[0] in before:
            in_full, *readings = (on_one_line(text.replace(groups.texts(rule)[0], "")) for text in (in_full, *readings))
    return "" if any(text.endswith(in_full) for text in readings) else "is not the one that its answer is proved for"
