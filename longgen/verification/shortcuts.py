"""Solvers that cheat. Each picks among a row's candidates by one cue, and none sees the gold's values."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from longgen.drafting.task import Candidate, Unsolvable
from longgen.verification.chance import random_pick
from longgen.verification.reading import Reading, comparable

_WORD = re.compile(r"\w+")
_K1, _B = 1.5, 0.75

Cue = Callable[[Candidate], Any]


def _bm25(question: str, passages: dict[int, str]) -> dict[int, float]:
    words = {start: Counter(_WORD.findall(text.lower())) for start, text in passages.items()}
    mean = sum(counts.total() for counts in words.values()) / len(words)
    scores = dict.fromkeys(words, 0.0)
    for term in sorted(set(_WORD.findall(question.lower()))):
        holders = [start for start, counts in words.items() if term in counts]
        rarity = math.log(1 + (len(words) - len(holders) + 0.5) / (len(holders) + 0.5))
        for start in holders:
            count, length = words[start][term], words[start].total()
            scores[start] += rarity * count * (_K1 + 1) / (count + _K1 * (1 - _B + _B * length / mean))
    return scores


def _cues(reading: Reading, candidates: Sequence[Candidate], kind: str) -> Iterator[tuple[str, Cue, bool]]:
    """A solver's name, its cue, and whether it takes the highest. After `/` comes the name's variant."""
    mentions = Counter(comparable(c.value, kind) for c in candidates)
    subjects = Counter(s.slots.get("item") for s in reading.told)
    scores = _bm25(reading.question, {s.start: reading.body[s.start : s.end] for s in reading.told})
    yield "first_mention/value", lambda c: c.statement.start, False
    yield "last_mention/value", lambda c: c.statement.start, True
    yield "most_frequent/value", lambda c: mentions[comparable(c.value, kind)], True
    yield "most_frequent/subject", lambda c: subjects[c.statement.slots.get("item")], True
    yield "bm25/sentence", lambda c: scores[c.statement.start], True
    if any(c.date for c in candidates):
        yield "by_date/latest", lambda c: c.date, True
        yield "by_date/latest of another kind", lambda c: c.date[::-1], True
        yield "by_date/earliest", lambda c: c.date or (math.inf,), False
    if any(c.rank is not None for c in candidates):
        yield "by_rank/highest", lambda c: c.rank, True


def _take(candidates: Sequence[Candidate], cue: Cue, highest: bool, gold: Any, kind: str) -> bool:
    """The solver is told how many items the answer has, and lists a sequence in the order of its cue."""
    ranked = dict.fromkeys(comparable(c.value, kind) for c in sorted(candidates, key=cue, reverse=highest))
    chosen = list(ranked)[: len(gold) if isinstance(gold, list) else 1]
    ordered = sorted(chosen) if kind != "sequence" else chosen[::-1] if highest else chosen
    return "; ".join(ordered) == comparable(gold, kind)


def try_shortcuts(reading: Reading, gold: Any, kind: str, rng: Random) -> tuple[float, dict[str, float]]:
    """A row's chance, and how likely each solver is to get its whole answer right.

    A variant that ends in `+question` uses the question's words, at least to narrow the candidates down.
    """

    def guess(among: Sequence[Candidate]) -> float:
        return random_pick({comparable(c.value, kind) for c in among}, gold, kind)

    candidates = reading.candidates()
    rng.shuffle(candidates)  # breaks the cues' ties
    right = {"planted_guess/any": guess(candidates)}
    near = [c for c in candidates if c.near]
    for name, cue, highest in _cues(reading, candidates, kind) if candidates else ():
        right[name] = _take(candidates, cue, highest, gold, kind)
        right[f"{name}+question"] = _take(near, cue, highest, gold, kind)
    tenth = len(reading.body) // 10
    for name, low, high in (("first_tenth", 0, tenth), ("last_tenth", 9 * tenth, len(reading.body))):
        right[f"{name}/guess"] = guess([c for c in candidates if low <= c.statement.start < high])
        with suppress(Unsolvable):
            answer = reading.solve([s for s in reading.told if low <= s.start < high])
            right[f"{name}/solve+question"] = comparable(answer, kind) == comparable(gold, kind)
    return guess([c for c in candidates if c.plausible]), right
