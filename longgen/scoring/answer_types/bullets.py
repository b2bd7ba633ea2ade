"""Answers in bullets with citations: summaries that are matched on their key facts, and quoted sentences."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

import regex

from longgen.scoring.answer_types.free_text import LongAnswer
from longgen.scoring.items import write_value
from longgen.scoring.markup import plain, plain_brackets
from longgen.scoring.overlap import f1
from longgen.scoring.remarks import BULLET, FALSITY, disowns, is_courtesy
from longgen.scoring.result import UNPARSED, Score
from longgen.scoring.values import (
    HEDGE,
    canonical,
    is_in_doubt,
    key,
    mentions,
    other_currency,
    quoted_terms,
    shape_of,
    words,
)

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
    in_bullets = True
    json_shape = '[{"text": <text>, "documents": [<document>, ...]}, ...]'
    metric = "penalised key-fact recall × citation F1"
    ordered = False

    def write(self, gold: Any) -> str:
        return "\n".join(f"- {bullet['text']} [{', '.join(map(str, bullet['citations']))}]" for bullet in gold)

    def to_json(self, gold: Any) -> Any:
        return gold and [{"text": bullet["text"], "documents": bullet["citations"]} for bullet in gold]

    def from_json(self, value: Any) -> str:
        items = (
            item if isinstance(item, dict) else {"text": item} for item in (value if type(value) is list else [value])
        )
        return "\n".join(f"- {write_value(item.get('text'))} [{write_value(item.get('documents'))}]" for item in items)

    def completion(self, gold: Any, working: str) -> str:
        return super().completion(gold, working) if working else self.render(gold)

    def score(self, text: str, gold: Any) -> Score:
        return _score_bullets(self.after_label(text), gold)

    def item_key(self, item: Any) -> str:
        return super().item_key({k: v for k, v in item.items() if k != "text"} if isinstance(item, dict) else item)

    def substrings(self, gold: Any) -> list[str]:
        return super().substrings(gold) if gold is None else [str(key) for bullet in gold for key in bullet["keys"]]


_INTRODUCTION = re.compile(r"\W*(?:(?:sure|certainly)\W+)?(?:here|below) (?:is|are) [^:]*:\W*", re.I)
_NO_MORE = re.compile(r"\W*no other (?:document|sentence)s? (?:mention|name|refer)\w*[^.]{0,60}\.?\W*", re.I)
_CONFIDENCE = re.compile(r"\W*confidence\W+\w+\W*", re.I)
_LONGEST_FRAMING = 200


def _says_nothing(line: str) -> bool:
    """Return whether a line only introduces the bullets, closes the reply, or says that there are no more."""
    is_introduction = _INTRODUCTION.fullmatch(line) and not is_in_doubt(line)
    is_framing = is_introduction or _NO_MORE.fullmatch(line) or _CONFIDENCE.fullmatch(line) or is_courtesy(line)
    return bool(is_framing) and len(line) <= _LONGEST_FRAMING and not FALSITY.search(line)


def _quotes(text: str) -> Counter[tuple[tuple[str, ...], frozenset[int]]]:
    """Return each bullet's words and citations. Any other line that says something counts as a wrong one."""
    lines = (line for line in text.splitlines() if words(line))
    found = (quote for line in lines for quote in read_bullets(line) or [(line, set())] * (not _says_nothing(line)))
    return Counter((quoted_terms(plain(quote)), frozenset(cited)) for quote, cited in found)


class CitedQuotesAnswer(BulletsAnswer):
    """A list of `{"text", "citations"}`. A missing quote loses its share of the score, and a wrong one loses all."""

    name = "cited_quotes"
    metric = "recall of exact cited quotes at full precision"

    def completion(self, gold: Any, working: str) -> str:
        return LongAnswer.completion(self, gold, working)

    def score(self, text: str, gold: Any) -> Score:
        given, written = self.after_label(text).strip(), self.write(gold)
        if gold and given == written:
            return Score(1.0, "ok", 1.0, 1.0)
        if not (said := _quotes(given)):
            return UNPARSED
        wanted = _quotes(written)
        right = (said & wanted).total()
        recall = right / wanted.total()
        return Score(recall if said <= wanted else 0.0, "ok", right / said.total(), recall)

    def score_answer(self, answer: Any, gold: Any) -> float:
        return 0.0 if len(answer) > len(gold) else super().score_answer(answer, gold)  # one of them must be wrong

    def item_key(self, item: Any) -> str:
        return self.write([item]) if isinstance(item, dict) else super().item_key(item)

    def substrings(self, gold: Any) -> list[str]:
        return super().substrings(gold) if gold is None else [quote["text"] for quote in gold]


_FIGURE = regex.compile(r"\d+(?:[,.]\d+)*")
_NAME_IN_MID_SENTENCE = regex.compile(r"(?<=[\p{L}\d,;] \(?)\p{Lu}[\p{Lu}\p{Ll}]+")
_CASED_WORD = regex.compile(r"[\p{Lu}\p{Ll}]+")
_LABEL = regex.compile(r"^(?:\p{L}+ ){0,3}\p{L}+: ")
_STEM = 4


def _facts(text: str) -> set[str]:
    return {*(figure.replace(",", "") for figure in _FIGURE.findall(text)), *_CASED_WORD.findall(text.casefold())}


def _is_kept(key: str, stated: set[str]) -> bool:
    """Return whether a key fact is stated. A name may have a short ending added, as in Western for West."""
    name = key.casefold()
    longer = (
        len(name) >= _STEM
        and name.isalpha()
        and any(word.startswith(name) and len(word) <= len(name) + 3 for word in stated)
    )
    return longer or _facts(key) <= stated


def _is_supported(bullet: str, known: set[str]) -> bool:
    """Return whether a document has a bullet's figures, and its names in some form, such as Italy for Italian."""
    stems = {fact[:_STEM] for fact in known}
    figures = (figure.replace(",", "") for figure in _FIGURE.findall(bullet))
    names = _NAME_IN_MID_SENTENCE.findall(_LABEL.sub("", bullet))
    parts = (part for name in names for part in _facts(name))  # folding splits a name such as İzmir, as it did `known`
    return all(figure in known for figure in figures) and all(part[:_STEM] in stems for part in parts)


class KeyFactsAnswer(BulletsAnswer):
    """Bullets whose `keys` are the names and figures of real sentences. Any wording scores, true or not.

    The score is the mean share of each gold bullet's keys that stand in a bullet which cites its document. A further
    bullet costs nothing if the documents that it cites name the subject and have its names and figures, which
    `scoring["support"]` lists. Any other bullet costs its share of the score, and so does text beyond `most_words`.
    """

    name = "key_facts"
    metric = "key-fact recall × share of supported bullets"
    word_overlap = True
    min_score = 0.8

    def completion(self, gold: Any, working: str) -> str:
        return LongAnswer.completion(self, gold, working)

    def item_key(self, item: Any) -> str:
        return super().item_key({**item, "keys": sorted(item["keys"])} if isinstance(item, dict) else item)

    def score(self, text: str, gold: Any) -> Score:
        text = self.after_label(text)
        if not (bullets := read_bullets(text)):
            return UNPARSED
        support = {
            wanted["citations"][0]: _facts(known) for wanted, known in zip(gold, self.scoring["support"], strict=True)
        }
        stated: dict[int, set[str]] = defaultdict(set)
        sound = 0
        for bullet, cited in bullets:
            if cited and cited <= support.keys():
                sound += _is_supported(bullet, set().union(*(support[n] for n in cited)))
                for number in cited:
                    stated[number] |= _facts(bullet)
        recall = fmean(
            fmean(_is_kept(key, stated[wanted["citations"][0]]) for key in wanted["keys"]) for wanted in gold
        )
        length = sum(len(words(bullet)) for bullet, _ in bullets)
        within_limit = min(self.scoring["most_words"] / max(length, 1), 1) ** 2
        return Score(recall * sound / len(bullets) * within_limit, "ok", sound / len(bullets), recall)
