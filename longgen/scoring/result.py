"""The result of scoring one reply."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["ok", "unparsed", "truncated", "error"]


@dataclass(frozen=True, slots=True)
class Score:
    """`value` runs from 0 to 1, and is 0 unless `status` is `ok`.

    Answers with several items also have `precision` and `recall`; those with sources have `citation`, the
    F1 of the sources cited for the items that were right.
    """

    value: float
    status: Status = "ok"
    precision: float | None = None
    recall: float | None = None
    citation: float | None = None


UNPARSED = Score(0.0, "unparsed")
TRUNCATED = Score(0.0, "truncated")
