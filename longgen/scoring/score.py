"""Scoring a reply against a typed gold answer, with no judge."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from longgen.core.errors import InputError, nearest
from longgen.scoring.bullets import score_bullets
from longgen.scoring.extract import after_marker, answer_text, drop_reasoning
from longgen.scoring.overlap import rouge_l, token_f1
from longgen.scoring.render import render_answer
from longgen.scoring.result import TRUNCATED, UNPARSED, Score
from longgen.scoring.values import abstains, canonical, key, read_value, without_remark

__all__ = ["METRICS", "Score", "score_reply"]

METRICS = {
    "text": "exact match",
    "number": "exact match",
    "date": "exact match",
    "sequence": "exact match",
    "cited": "exact match of value and source",
    "set": "recall at full precision",
    "cited_set": "recall at full precision",
    "bullets": "penalised key-fact recall × citation F1",
    "qa": "SQuAD token F1",
    "overlap": "ROUGE-L F1",
}
"""The name of the metric for each type of answer."""

_MAX_EXTRA_CHARACTERS = 2000
_SOURCE = re.compile(r"\[([^\[\]]*)\]|\(([^()]*\d[^()]*)\)|\b(?:source|according to|per):? (\S*\d\w*)", re.I)
_SOURCE_WORD = re.compile(r"^(?:source|record|report|doc(?:ument)?|ref)\b[.:]? ?", re.I)


def _judge(text: str, gold: Any) -> tuple[bool | None, bool | None]:
    """Whether one item's value is right (None: it gives no single value), and whether its source is."""
    if isinstance(gold, dict):
        found = _SOURCE.findall(text)
        cited = [f for f in found if f[0]] or found
        sources = {key(_SOURCE_WORD.sub("", "".join(groups))) for groups in cited}
        wanted = key(_SOURCE_WORD.sub("", canonical(str(gold["source"]))))
        return _judge(_SOURCE.sub("", text).strip(" ,."), gold["value"])[0], sources == {wanted}
    expected = canonical(render_answer(gold, "text"))
    value = read_value(text, expected)
    return None if value is None else value == key(expected), None


def _score_one(text: str, gold: Any) -> Score:
    right, sourced = _judge(text, gold)
    if right is None:
        return UNPARSED
    citation = float(sourced) if right and sourced is not None else None
    return Score(float(right and sourced is not False), citation=citation)


def _items(text: str, gold: Sequence[Any]) -> list[str]:
    """Split at semicolons; failing that, at commas, arrows and `and`, unless the gold's items hold them."""
    inside = [canonical(render_answer(item, "text")) for item in gold]
    marks = [";"] if ";" in text else [", ", " and ", "->", "→", " then "]
    pattern = "|".join(mark for mark in marks if not any(mark in item for item in inside)) or ";"
    items = (re.sub(r"^(?:and|then|\d{1,2}[.)]) ", "", item.strip()) for item in re.split(pattern, text))
    return [item for item in items if item.strip(". ")]


def _is(item: str, gold: Any) -> bool:
    return _score_one(item, gold).value == 1


def _score_set(text: str, gold: Sequence[Any]) -> Score:
    items = list({key(item): item for item in _items(text, gold)}.values())
    if not items:
        return UNPARSED
    matches = [next((n for n, wanted in enumerate(gold) if _is(item, wanted)), None) for item in items]
    recall = len(set(matches) - {None}) / len(gold)
    precision = 1 - matches.count(None) / len(items)
    # Any credit for a list with a wrong item in it would pay for naming every candidate.
    return Score(recall if precision == 1 else 0.0, "ok", precision, recall)


def _score_sequence(text: str, gold: Sequence[Any]) -> Score:
    items = _items(text, gold)
    if not items:
        return UNPARSED
    right = sum(map(_is, items, gold))
    return Score(float(right == len(items) == len(gold)), "ok", right / len(items), right / len(gold))


_LISTS: dict[str, Callable[[str, Sequence[Any]], Score]] = {
    "set": _score_set,
    "cited_set": _score_set,
    "sequence": _score_sequence,
}


def _score_short(text: str, gold: Any, kind: str) -> Score:
    written = render_answer(gold, kind)
    if len(text) > 2 * len(written) + _MAX_EXTRA_CHARACTERS:
        return UNPARSED
    if gold is None:
        return Score(float(abstains(canonical(text))))
    if kind == "qa":
        return Score(max(token_f1(said, written) for said in (text, without_remark(text))))
    if kind in _LISTS and isinstance(gold, list):
        return _LISTS[kind](canonical(text), gold)
    return _score_one(canonical(text), gold)


def _score_long(text: str, gold: Any, kind: str) -> Score:
    rest = after_marker(text)
    if not text.strip():
        return UNPARSED
    if kind == "bullets":
        return score_bullets(text if rest is None else rest, gold)
    return Score(max(rouge_l(said, gold) for said in (text, rest) if said is not None))


def score_reply(reply: str, answer: Any, scoring: Mapping[str, Any], *, finish_reason: str | None = None) -> Score:
    """Score a reply. `answer` is the row's gold, decoded, and `scoring` is from its `meta`.

    Any of `scoring["aliases"]`, which have the shape of `answer`, is as good as the gold. A reply whose
    `finish_reason` is `length` counts only if its answer line had ended.
    """
    kind = scoring["type"]
    if kind not in METRICS:
        raise InputError(f"There is no answer type '{kind}'. {nearest(kind, METRICS)}")
    if finish_reason == "error":
        return Score(0.0, "error")
    text = drop_reasoning(reply)
    if text is None:
        return TRUNCATED
    golds = [answer, *(scoring.get("aliases") or ())]
    cut = finish_reason == "length"
    if kind in ("bullets", "overlap") and answer is not None:
        scores = [TRUNCATED] if cut else [_score_long(text, gold, kind) for gold in golds]
    else:
        short, finished = answer_text(text)
        if cut and not finished:
            return TRUNCATED
        scores = [UNPARSED] if short is None else [_score_short(short, gold, kind) for gold in golds]
    return max(scores, key=lambda score: (score.value, score.status == "ok"))
