"""Summaries as bullets with citations, matched one to one on their key facts."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from longgen.scoring.answer_types.free_text import LongAnswer
from longgen.scoring.markup import plain_brackets
from longgen.scoring.overlap import f1
from longgen.scoring.remarks import BULLET
from longgen.scoring.result import UNPARSED, Score
from longgen.scoring.values import HEDGE, canonical, key, mentions, shape_of, words

_SOURCE = r"(?:(?:doc(?:ument)?|source|part)s?\.? ?#?)"
_CITATION = re.compile(
    rf"\[{_SOURCE}?\d{{1,6}}(?:(?:[,; ]|and)+{_SOURCE}?\d{{1,6}})*\]"
    rf"|\({_SOURCE}\d{{1,6}}(?:(?:[,; ]|and)+{_SOURCE}?\d{{1,6}})*\)",
    re.I,
)


def read_bullets(text: str) -> list[tuple[str, set[int]]]:
    """Return each line that has a bullet mark or a citation, with the numbers that it cites."""
    bullets = []
    for line in plain_brackets(text).splitlines():
        mark = BULLET.match(line)
        cited = {int(n) for group in _CITATION.findall(line) for n in re.findall(r"\d+", group)}
        if mark or cited:
            bullets.append((_CITATION.sub("", line[mark.end() if mark else 0 :]).replace("*", ""), cited))
    return bullets


def _states(bullet: str, gold: Mapping[str, Any]) -> bool:
    """Whether a bullet holds all the gold's keys, with no rival value or hedge that the gold lacks."""
    if len(bullet) > 2 * len(gold["text"]) + 80:
        return False
    said, truth = canonical(bullet), canonical(gold["text"])
    keys = [canonical(str(fact)) for fact in gold["keys"]]
    padded = f" {' '.join(words(said))} "
    if not all(f" {' '.join(words(key(fact)))} " in padded for fact in keys):
        return False
    for shape in set(map(shape_of, keys)):
        found, known = mentions(said, shape), mentions(truth, shape)
        wanted = {key(fact) for fact in keys if shape_of(fact) == shape}
        if not wanted & known <= found <= known | wanted:
            return False
    return len(HEDGE.findall(said)) <= len(HEDGE.findall(truth))


def _score_bullets(text: str, gold: Sequence[Mapping[str, Any]]) -> Score:
    """Score bullets as recall times citation F1, divided by one more than the gold's size per wrong bullet.

    That is the mildest such penalty under which listing the traps too never beats a random pick: with g gold
    bullets and t traps the list earns (g + 1) ** -t, and the pick 1 / comb(g + t, t).
    """
    bullets = read_bullets(text)
    if not bullets:
        return UNPARSED
    pairs = [
        (f1(len(cited & set(g["citations"])), len(cited), len(set(g["citations"]))), len(g["keys"]), b, n)
        for b, (bullet, cited) in enumerate(bullets)
        for n, g in enumerate(gold)
        if _states(bullet, g)
    ]
    matched: dict[int, float] = {}
    used = set()
    for citation, _, b, n in sorted(pairs, reverse=True):
        if b not in used and n not in matched:
            used.add(b)
            matched[n] = citation
    right = len(matched)
    coverage = right / len(gold) * (len(gold) + 1.0) ** (right - len(bullets))
    cited_f1 = sum(matched.values()) / right if right else None
    return Score(coverage * (cited_f1 or 0.0), "ok", right / len(bullets), right / len(gold), cited_f1)


class BulletsAnswer(LongAnswer):
    """A list of `{"text", "keys", "citations"}`. A bullet's wording is free, unlike its key facts and citations."""

    name = "bullets"
    metric = "penalised key-fact recall × citation F1"
    ordered = False

    def write(self, gold: Any) -> str:
        return "\n".join(f"- {bullet['text']} [{', '.join(map(str, bullet['citations']))}]" for bullet in gold)

    def completion(self, gold: Any, working: str) -> str:
        return super().completion(gold, working) if working else self.render(gold)

    def score(self, text: str, gold: Any) -> Score:
        return _score_bullets(self.after_label(text), gold)

    def item_key(self, item: Any) -> str:
        return super().item_key({k: v for k, v in item.items() if k != "text"} if isinstance(item, dict) else item)

    def substrings(self, gold: Any) -> list[str]:
        return super().substrings(gold) if gold is None else [str(key) for bullet in gold for key in bullet["keys"]]
