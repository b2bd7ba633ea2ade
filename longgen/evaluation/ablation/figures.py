"""How an ablation's results are named and written, in the terminal and in the report."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from longgen.core.units import format_duration, format_length

MEASURES = ("score", "likelihood", "context_gain")


class MeasureStyle(NamedTuple):
    """A measure's title, and the factor and the decimal places with which it is shown."""

    title: str
    scale: int
    digits: int


STYLES = {
    "score": MeasureStyle("Score, %", 100, 1),
    "likelihood": MeasureStyle("Log-likelihood of the answer", 1, 2),
    "context_gain": MeasureStyle("Context gain", 1, 2),
    "loss": MeasureStyle("Loss per token", 1, 3),
}


def write_estimate(estimate: Mapping[str, Any], measure: str) -> str:
    """Return a mean or a difference with its interval, such as `+1.20 (0.40 to 2.00)`."""
    _, scale, digits = STYLES[measure]
    value = f"{scale * estimate['value']:{'+' if 'against' in estimate else ''}z.{digits}f}"
    if estimate["low"] is None:
        return value
    return f"{value} ({scale * estimate['low']:z.{digits}f} to {scale * estimate['high']:z.{digits}f})"


def is_whole_kind(group: Mapping[str, Any]) -> bool:
    """Return whether a group has all the retrieval questions, or all the synthesis questions."""
    return not (group["test"] or group["length"] or group["task"])


def group_title(group: Mapping[str, Any]) -> str:
    """Return what a group of questions has in common, such as `retrieval, xquad, 2k`."""
    length = group["length"] and format_length(group["length"])
    return ", ".join(filter(None, [group["kind"], group["test"], group["task"], length]))


def describe_estimate(estimate: Mapping[str, Any]) -> str:
    """Return a sentence that says how long the work that is left will take."""
    training, measuring = estimate["training"], estimate["measuring"]
    if not measuring:
        return "Every run is trained and measured already."
    return (
        f"This should take about {format_duration(training + measuring)}: {format_duration(training)} to train and "
        f"{format_duration(measuring)} to measure. The weights will take {estimate['bytes'] / 1024**2:,.0f} MB of disk."
    )
