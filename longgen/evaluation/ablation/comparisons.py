"""An ablation's results: its measurements grouped and compared, the file that holds them, and how they are shown."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from longgen.core.checksums import CHECKSUM, is_intact
from longgen.core.errors import InputError
from longgen.core.units import format_duration, format_length
from longgen.evaluation.eval_questions import length_groups
from longgen.evaluation.statistics import compare_arms
from longgen.reading.files.own_output import ABLATION, local_reader, read_object

ABLATION_VERSION = 1
MEASURES = ("score", "likelihood", "context_gain")
UNTRAINED = "untrained"
"""The name under which results give the model as it was loaded."""
ByArm = Mapping[str, Sequence[Mapping[str, Any]]]
"""By arm, each seed's measurement of one question or text."""


class MeasuredQuestion(NamedTuple):
    """A question, and what every run made of it.

    `about` has its `test`, `id`, `part`, `task`, `kind`, `length` and `gold`. The rows of a pair have one `context`,
    and every use of a question has one `identity`.
    """

    about: dict[str, Any]
    context: str
    identity: str
    by_arm: ByArm


def _compared(measured: Sequence[tuple[tuple[str, ...], ByArm]], measure: str) -> dict[str, Any] | None:
    """Compare the arms on the questions or texts that have a measure, each with its name in every grouping."""
    known = [(names, by_arm) for names, by_arm in measured if by_arm[UNTRAINED][0][measure] is not None]
    if not known:
        return None
    values = {arm: np.array([[run[measure] for run in by_arm[arm]] for _, by_arm in known]).T for arm in known[0][1]}
    groupings = list(zip(*(names for names, _ in known), strict=True))
    return compare_arms(values, groupings, fixed=UNTRAINED, is_score=measure == "score")


def _groups(questions: Sequence[MeasuredQuestion]) -> Iterator[tuple[dict[str, Any], Sequence[MeasuredQuestion]]]:
    """Yield one kind's questions: all of them, and then each part that differs from the whole that it is part of."""
    lengths = length_groups({question.about["length"] for question in questions})

    def parts(whole: Sequence[MeasuredQuestion], key: str) -> dict[Any, list[MeasuredQuestion]]:
        found = defaultdict(list)
        for question in whole:
            found[lengths[question.about[key]] if key == "length" else question.about[key]].append(question)
        return found if key == "test" else dict(sorted(found.items()))

    yield {}, questions
    by_test = parts(questions, "test")
    wholes = [({}, questions), *(({"test": test}, group) for test, group in by_test.items() if len(by_test) > 1)]
    for where, whole in wholes:
        if where:
            yield where, whole
        for key in ("length", "task") if where or len(by_test) == 1 else ("length",):
            if len(found := parts(whole, key)) > 1:
                yield from (({**where, key: value}, group) for value, group in found.items())


def compare_on_questions(questions: Sequence[MeasuredQuestion]) -> list[dict[str, Any]]:
    """Return the arms' results on each group of questions. No group mixes retrieval with synthesis."""
    groups = []
    for kind in sorted({question.about["kind"] for question in questions}):
        for where, group in _groups([question for question in questions if question.about["kind"] == kind]):
            measured = [((question.context, question.identity), question.by_arm) for question in group]
            groups.append(
                {"kind": kind, "test": None, "length": None, "task": None, **where}
                | {"contexts": len({question.context for question in group}), "questions": len(group)}
                | {measure: _compared(measured, measure) for measure in MEASURES}
            )
    return groups


def compare_on_text(texts: Sequence[ByArm]) -> dict[str, Any]:
    """Return the arms' loss on the examples of short text."""
    return {"examples": len(texts), "loss": _compared([((str(n),), text) for n, text in enumerate(texts)], "loss")}


def is_ablation(path: str | Path) -> bool:
    """Return whether a path is a folder that `ablate` wrote its results in."""
    return (Path(path).expanduser() / ABLATION).is_file()


def read_ablation(folder: str | Path) -> dict[str, Any]:
    """Return the results in a folder. Raise `InputError` if they are damaged or from a newer format."""
    file = Path(folder).expanduser() / ABLATION
    stored = read_object(local_reader(file.parent), ABLATION)
    if isinstance(version := stored.get("format_version"), int) and version > ABLATION_VERSION:
        raise InputError(f"{file} has format version {version}. Upgrade longgen to read it.")
    if CHECKSUM not in stored or not is_intact(stored):
        raise InputError(
            f"{file} is damaged: it does not match its checksum. Repeat the `ablate` command that wrote it."
        )
    return stored


STYLES = {
    "score": ("Score, %", 100, 1),
    "likelihood": ("Log-likelihood of the answer", 1, 2),
    "context_gain": ("Context gain", 1, 2),
    "loss": ("Loss per token", 1, 3),
}
"""Each measure's title, and the factor and the decimal places with which it is shown."""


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
