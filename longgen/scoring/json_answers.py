"""Answers in JSON: how they are written, and how a reply is restated as the `Answer:` line that every scorer reads."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from longgen.scoring.answer_types.base import AnswerType

STEPS = "steps"
"""The key of a worked answer's steps."""
_DECODER = json.JSONDecoder(strict=False)
_MOST_TRIES = 200


def answer_keys(count: int) -> list[str]:
    """Return the key of each answer in a reply to so many questions."""
    return ["answer"] if count == 1 else [f"answer_{number}" for number in range(1, count + 1)]


def write_json(answers: Sequence[tuple[AnswerType, Any]], steps: Sequence[str] = ()) -> str:
    """Return the completion for some questions' golds, after any worked steps."""
    values = [answer_type.to_json(gold) for answer_type, gold in answers]
    reply = ({STEPS: steps} if steps else {}) | dict(zip(answer_keys(len(answers)), values, strict=True))
    return json.dumps(reply, ensure_ascii=False)


def _last_object(reply: str, keys: Sequence[str]) -> dict[str, Any]:
    """Return the last object in a reply that has any of some keys. A code fence or a sentence may be around it."""
    found, end = dict[str, Any](), 0
    for _, opening in zip(range(_MOST_TRIES), re.finditer(r'\{\s*"', reply), strict=False):
        with suppress(ValueError, RecursionError):
            if opening.start() >= end:
                candidate, end = _DECODER.raw_decode(reply, opening.start())
                found = candidate if candidate.keys() & keys else found
    return found


def restate_json(reply: str, answers: Sequence[tuple[AnswerType, Any]]) -> list[str]:
    """Return a reply to each question as it would be with an `Answer:` line, or empty if the JSON has none."""
    keys, restated = answer_keys(len(answers)), []
    given = _last_object(reply, keys)
    for key, (answer_type, gold) in zip(keys, answers, strict=True):
        if key not in given:
            restated.append("")
        elif given[key] is None or given[key] == []:
            restated.append(f"Answer: {answer_type.render(gold if gold == [] else None)}")
        else:
            gap = "\n" if answer_type.scoring.get("lines") else " "
            restated.append(f"Answer:{gap}{answer_type.from_json(given[key])}")
    return restated
