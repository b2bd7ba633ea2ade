"""The list of sources in a reply under `format.cite`: how it is read, scored and added to the reward.

A question's `scoring["cite"]` has the list's `heading`, the word for `none`, and the gold `passages`, each as the
number of its document and its text. A turn of a chat has no number.
"""

import re
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from longgen.scoring.model_marks import drop_reasoning
from longgen.scoring.values import words

MOST_CITED = 8
"""A reply gets full marks for so many of a question's passages."""
MATCHING_WORDS = 4
"""A quote and a passage are compared by their runs of so many words."""

_CITATION = re.compile(r"""[\s*•-]*(?:\[[^\]\d]{0,20}(\d{1,9})\]:?|(?=["“]))\s*(.*)""")
_FOR_CITATIONS_ALONE = 0.1

Citation = tuple[int | None, str]


def _settings(scoring: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    return [part["cite"] for part in scoring.get("parts") or [scoring] if "cite" in part]


def split_citations(reply: str, scoring: Mapping[str, Any]) -> tuple[str, list[Citation] | None]:
    """Return a reply without its last list of sources, and the citations in that, or None if it has no list."""
    if not (settings := _settings(scoring)):
        return reply, None
    heading, nothing = (re.escape(settings[0][name].rstrip(":： ")) for name in ("heading", "none"))
    pattern = rf"^[ \t#*_]*{heading}[*_ ]*(?:[:：]|$)[*_ ]*(?:\s*-? ?\"?{nothing}\"?\.?$)?"
    if not (found := list(re.finditer(pattern, reply, re.MULTILINE | re.IGNORECASE))):
        return reply, None
    lines, citations = reply[found[-1].end() :].split("\n"), list[Citation]()
    taken = 0
    for line in lines:
        if cited := _CITATION.match(line):
            citations.append((int(cited[1]) if cited[1] else None, cited[2]))
        elif line.strip():
            break
        taken += 1
    return (reply[: found[-1].start()] + "\n".join(lines[taken:])).strip(), citations


def _runs(text: str, size: int) -> set[tuple[str, ...]]:
    found = words(text)
    return {tuple(found[n : n + size]) for n in range(len(found) - size + 1)}


def _score(citations: Sequence[Citation], questions: Sequence[Sequence[Citation]]) -> float:
    """Return the F1 of some citations against each question's passages.

    A citation counts for one passage, and is worth the share of its words that lie in it. If that passage has been
    cited as well already, it is worth nothing. So neither a long quote nor many can buy recall.
    """
    passages = list(dict.fromkeys(passage for own in questions for passage in own))
    if not passages or not citations:
        return float(not passages and not citations)
    size = min(MATCHING_WORDS, *(max(len(words(text)), 1) for _, text in passages))
    runs = {passage: _runs(passage[1], size) for passage in passages}
    best, worths = dict.fromkeys(passages, 0.0), []
    for number, quote in citations:
        cited = _runs(quote, size)
        shares = {own: len(cited & runs[own]) / len(cited) for own in passages if cited and own[0] in (number, None)}
        chosen = max((own for own in shares if shares[own] > best[own]), key=shares.__getitem__, default=None)
        worths.append(shares[chosen] if chosen else 0)
        if chosen:
            best[chosen] = shares[chosen]
    found = (sorted(map(best.__getitem__, own), reverse=True)[:MOST_CITED] for own in questions if own)
    precision, recall = fmean(worths), fmean(map(fmean, found))
    return 2 * precision * recall / (precision + recall) if precision else 0.0


def citation_score(reply: str, scoring: Mapping[str, Any]) -> float:
    """Return from 0 to 1 how well a reply's list of sources matches its row's evidence. With no list it is 0."""
    if (citations := split_citations(drop_reasoning(reply, "") or "", scoring)[1]) is None:
        return 0.0
    return _score(citations, [[(number, text) for number, text in own["passages"]] for own in _settings(scoring)])


def with_citations(answer_reward: float, reply: str, scoring: Mapping[str, Any]) -> float:
    """Return a row's whole reward. Under `format.cite`, half of it is for the citations, mostly of a right answer."""
    if not _settings(scoring):
        return answer_reward
    weight = _FOR_CITATIONS_ALONE + (1 - _FOR_CITATIONS_ALONE) * answer_reward
    return (answer_reward + weight * citation_score(reply, scoring)) / 2
