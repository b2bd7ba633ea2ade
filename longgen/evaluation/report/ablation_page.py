"""The report on an ablation: every arm's results, and the differences between arms, drawn with their intervals."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from longgen.evaluation.ablation.comparisons import (
    MEASURES,
    STYLES,
    group_title,
    is_whole_kind,
    read_ablation,
    write_estimate,
)
from longgen.reading.files.locations import expand_home


class DrawnEstimate(NamedTuple):
    """One estimate on its column's axis. Places run from 0 to 1, and `zero` is None if the axis leaves 0 out."""

    text: str
    clear: bool
    value: float
    low: float
    high: float
    seeds: list[float]
    zero: float | None


def _column(estimates: Sequence[Mapping[str, Any]], measure: str) -> list[DrawnEstimate]:
    """Put some estimates of one measure on one axis. It includes 0 wherever that means no effect."""
    points = [[one["value"], one["low"], one["high"], *one.get("by_seed", ())] for one in estimates]
    known = [point for figures in points for point in figures if point is not None]
    has_zero = "against" in estimates[0] or measure in ("score", "context_gain")
    least, most = min(known + [0] * has_zero), max(known + [0] * has_zero)

    def place(value: float) -> float:
        return (value - least) / (most - least) if most > least else 0.5

    drawn = []
    for estimate, figures in zip(estimates, points, strict=True):
        value, low, high, *seeds = (place(figures[0] if point is None else point) for point in figures)
        text, zero = write_estimate(estimate, measure), place(0) if has_zero else None
        drawn.append(DrawnEstimate(text, estimate.get("clear", False), value, low, high, seeds, zero))
    return drawn


def _table(results: Mapping[str, Any], measures: Sequence[str]) -> dict[str, Any]:
    """Return the titles of a table's columns, its lines for the arms, and those for their differences."""
    known = {measure: results[measure] for measure in measures if results[measure]}
    first = next(iter(known.values()))
    means = [_column(list(compared["arms"].values()), measure) for measure, compared in known.items()]
    differences = [_column(compared["differences"], measure) for measure, compared in known.items()]
    return {
        "columns": [STYLES[measure][0] for measure in known],
        "arms": list(zip(first["arms"], zip(*means, strict=True), strict=True)),
        "differences": list(zip(first["differences"], zip(*differences, strict=True), strict=True)),
    }


def ablation_context(folder: str | Path) -> dict[str, Any]:
    """Return what the template needs to draw the results in a folder that `ablate` wrote."""
    result = read_ablation(folder)
    groups = [
        {**group, "title": group_title(group), "whole": is_whole_kind(group), "table": _table(group, MEASURES)}
        for group in result["groups"]
    ]
    name, text = expand_home(folder).resolve().name, _table(result["text"], ["loss"])
    colours = {arm: number % 7 for number, arm in enumerate(result["arms"])}
    return {"name": name, "result": result, "groups": groups, "text": text, "colours": colours}
