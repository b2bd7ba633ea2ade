"""The result of scoring one reply."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

Status = Literal["ok", "unparsed", "truncated", "error"]


@dataclass(frozen=True, slots=True)
class Score:
    """The score of one reply.

    Attributes:
        value: The score, from 0 to 1. It is 0 unless `status` is `ok`.
        status: `ok`, `unparsed` (no single answer was found), `truncated` or `error`.
        precision: For an answer with several items, the share of the given items that are right.
        recall: For such an answer, the share of the gold's items that were given.
        citation: For an answer with sources, the F1 of the sources cited for the items that were right.
        read: The part of the reply that was taken for its answer, if any. It does not count when scores are compared.
    """

    value: float
    status: Status = "ok"
    precision: float | None = None
    recall: float | None = None
    citation: float | None = None
    read: str | None = field(default=None, compare=False)


UNPARSED = Score(0.0, "unparsed")
TRUNCATED = Score(0.0, "truncated")


def score_set(found: Sequence[object | None], wanted: int) -> Score:
    """Score a set, given for each of its items the gold's item that it matches, or None.

    A missing item loses its share. A wrong one loses everything, or else it would pay to name every candidate.
    """
    if not found:
        return UNPARSED
    precision, recall = 1 - found.count(None) / len(found), len(set(found) - {None}) / wanted
    return Score(recall if precision == 1 else 0.0, "ok", precision, recall)


def score_sequence(right: int, given: int, wanted: int) -> Score:
    """Score a list of `given` items, of which some are `right` in their place. Only the whole gold earns anything."""
    return Score(float(right == given == wanted), "ok", right / given, right / wanted) if given else UNPARSED
