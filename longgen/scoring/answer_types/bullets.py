"""Summaries as bullets with citations, matched one to one on their key facts."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from longgen.scoring.answer_types.free_text import LongAnswer
from longgen.scoring.markup import plain_brackets
from longgen.scoring.overlap import f1
from longgen.scoring.remarks import BULLET, disowns
from longgen.scoring.result import UNPARSED, Score
from longgen.scoring.values import HEDGE, canonical, key, mentions, other_currency, shape_of, words

_SOURCE = r"(?:(?:doc(?:ument)?|source|part)s?\.? ?#?)"
_CITATION = re.compile(
    rf"\[{_SOURCE}?\d{{1,6}}(?:(?:[,; ]|and)+{_SOURCE}?\d{{1,6}})*\]"
    rf"|\({_SOURCE}\d{{1,6}}(?:(?:[,; ]|and)+{_SOURCE}?\d{{1,6}})*\)",
    re.I,
)
# No list could hold every way to deny a fact, so these are the only words that a bullet may add to the gold's.
_NEUTRAL_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a an the its their it they we this that which s is are was were be been has have had will to of for on in at
        as by with and still now currently remains stands comes amounts equals totals listed recorded reported stated
        given confirmed figure value amount total percent per cent dollars usd item point question decision agreed
        owner owns owned responsible assigned led people hours pages""",
    )
)
_SUBJECT = re.compile(r"\b[Tt]he [A-Z][\w'-]+ [a-z]+\b|(?<=for )[A-Z][\w'-]+ [a-z]+(?= is |:)")
"""The thing that a summary is about, such as `the Harlow audit`. The gold's bullets leave it out."""


def read_bullets(text: str) -> list[tuple[str, set[int]]]:
    """Return each line that has a bullet mark or a citation, with the numbers that it cites."""
    bullets = []
    for line in plain_brackets(text).splitlines():
        mark = BULLET.match(line)
        cited = {int(n) for group in _CITATION.findall(line) for n in re.findall(r"\d+", group)}
        if mark or cited:
            bullets.append((_CITATION.sub("", line[mark.end() if mark else 0 :]).replace("*", ""), cited))
    return bullets


def _adds_nothing(said: str, truth: str) -> bool:
    """Return whether a bullet has only the gold's words and neutral ones, apart from naming its subject once."""
    allowed = _NEUTRAL_WORDS | set(words(truth))
    shorter = (said[: subject.start()] + said[subject.end() :] for subject in _SUBJECT.finditer(said))
    return any(set(words(reading)) <= allowed for reading in (said, *shorter))


def _in_order(text: str, keys: Sequence[str]) -> list[str]:
    return sorted(keys, key=text.casefold().find)


def _states(bullet: str, gold: Mapping[str, Any]) -> bool:
    """Whether a bullet holds all the gold's keys, and no other value, currency, hedge or claim than the gold."""
    if len(bullet) > 2 * len(gold["text"]) + 80 or other_currency(bullet, gold["text"]):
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
        if shape != "phrase" and _in_order(said, sorted(wanted)) != _in_order(truth, sorted(wanted)):
            return False  # two figures or two names have changed places
    return len(HEDGE.findall(said)) == len(HEDGE.findall(truth)) and _adds_nothing(said, truth)


def _score_bullets(text: str, gold: Sequence[Mapping[str, Any]]) -> Score:
    """Score bullets as recall times citation F1, divided by one more than the gold's size per wrong bullet.

    That is the mildest such penalty under which listing the traps too never beats a random pick: with g gold
    bullets and t traps the list earns (g + 1) ** -t, and the pick 1 / comb(g + t, t).
    """
    bullets = read_bullets(text)
    if not bullets:
        return UNPARSED
    if any(disowns(line) for line in text.splitlines() if not read_bullets(line)):
        return Score(0.0)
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
    """A list of `{"text", "keys", "citations"}`. A bullet may put the gold's words in another order."""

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
