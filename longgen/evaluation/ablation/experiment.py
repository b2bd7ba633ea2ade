"""The work of one ablation: which runs there are, what is left to do, and doing it. Importing this needs TRL."""

import json
import math
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from longgen.core.atomic_files import write_text
from longgen.core.checksums import CHECKSUM, is_intact, with_checksum
from longgen.core.errors import InputError
from longgen.core.executors import Executor
from longgen.core.progress import tracked
from longgen.core.rows import Row
from longgen.core.seeding import fingerprint
from longgen.evaluation.ablation.arms import Arm
from longgen.evaluation.ablation.comparisons import UNTRAINED, ByArm, MeasuredQuestion
from longgen.evaluation.ablation.fine_tuning import TrainingJob, diverged, train
from longgen.evaluation.ablation.measuring import Measurement, Measurer, MeasuringJob
from longgen.evaluation.ablation.question_sets import QuestionSet
from longgen.evaluation.ablation.setup import Setup
from longgen.evaluation.ablation.timing import time_model
from longgen.evaluation.eval_questions import question_identity
from longgen.reading.files.shard_hashes import sha256
from longgen.storage.shards import write_shard
from longgen.tasks.grading import gold_text
from longgen.training.examples.encoding import Encoder, Marked
from longgen.training.packing.bins import Packs
from longgen.training.packing.pack import PACKED_SCHEMA, packed_batches
from longgen.training.packing.trial import check_settings

WORK_VERSION = 1


class SavedWork:
    """An ablation's work folder. Anything in it that is damaged counts as not yet done.

    Attributes:
        measurements: By the keys of a run and of a row or text, the measurement of each question or of the text.
    """

    def __init__(self, folder: Path) -> None:
        self._folder, self._log = folder, folder / "measured.log"
        self.measurements: dict[tuple[str, str], list[dict[str, Any]]] = {}
        for line in self._log.read_bytes().splitlines() if self._log.exists() else ():
            with suppress(ValueError, TypeError, KeyError):
                entry = json.loads(line)
                if CHECKSUM in entry and is_intact(entry) and entry["version"] == WORK_VERSION:
                    self.measurements[entry["run"], entry["subject"]] = entry["measurements"]

    def weights(self, run: str) -> Path:
        """Return where a run's weights are kept."""
        return self._folder / f"{run}.safetensors"

    def mark_trained(self, run: str) -> None:
        """Record the hash of a run's new weights."""
        write_text(self.weights(run).with_suffix(".sha256"), sha256(self.weights(run)))

    def is_trained(self, run: str) -> bool:
        """Return whether a run's weights are there, and whole."""
        try:
            return self.weights(run).with_suffix(".sha256").read_bytes() == sha256(self.weights(run)).encode()
        except FileNotFoundError:
            return False

    def add(self, subject: str, by_run: Mapping[str, list[dict[str, Any]]]) -> None:
        """Keep several runs' measurements of one row or text."""
        with self._log.open("a", encoding="utf-8", newline="\n") as log:
            for run, measurements in by_run.items():
                entry = {"version": WORK_VERSION, "run": run, "subject": subject, "measurements": measurements}
                log.write("\n" + json.dumps(with_checksum(entry)))  # a line that a kill cut short stays on its own
                self.measurements[run, subject] = measurements


_SWAPPED_BYTES = 256 * 1024**2
"""Runs with more trained weights than this are measured one after another, since swapping them would take too long."""


@dataclass(frozen=True)
class TrainingRun:
    """One arm with one seed, and the rows of each of its steps."""

    arm: Arm
    seed: int
    plan: Packs

    @property
    def name(self) -> str:
        """What progress lines and errors call it."""
        return f"{self.arm.name}, seed {self.seed}"

    @property
    def key(self) -> str:
        """A digest that tells it from the other runs with the same settings."""
        return fingerprint([self.arm.fingerprint, self.arm.name, self.seed])

    @property
    def lengths(self) -> list[int]:
        """The length of each row that it trains on."""
        return list(self.arm.examples.lengths[self.plan.examples].tolist())

    def describe(self) -> dict[str, int]:
        """Return its seed, and how much it trains on."""
        supervised = sum(int((self.arm.examples.read(row) >= 0).sum()) for row in self.plan.examples[:, None])
        lengths = self.lengths
        return {"seed": self.seed, "rows": len(lengths), "tokens": sum(lengths), "supervised_tokens": supervised}


class Experiment:
    """Trains and measures whatever a work folder lacks."""

    def __init__(
        self,
        setup: Setup,
        encoder: Encoder,
        runs: Sequence[TrainingRun],
        tests: Sequence[QuestionSet],
        texts: Sequence[Marked],
        folder: Path,
    ) -> None:
        check_settings(setup.trainer)
        self._setup, self._encoder, self._runs, self._tests = setup, encoder, runs, tests
        self._texts = [(fingerprint(text.tolist()), text) for text in texts]
        self._work, self._steps = SavedWork(folder), folder / "steps"
        self._weights = {UNTRAINED: None} | {run.key: self._work.weights(run.key) for run in runs}
        self._to_train: list[TrainingRun] = []
        self._measured_together: list[list[str]] = []  # the keys of the runs that share one pass over the tests
        self._job_count = 0

    def _rows(self) -> Iterator[tuple[QuestionSet, Row, str]]:
        return ((test, row, test.key_of(row)) for test in self._tests for row in test.rows())

    def _unmeasured(self, runs: Iterable[str], key: str) -> dict[str, Path | None]:
        """Return those of some runs that have not been measured on a row or a text, with their files of weights."""
        return {run: self._weights[run] for run in runs if (run, key) not in self._work.measurements}

    def _measuring_jobs(self) -> Iterator[MeasuringJob]:
        for runs in self._measured_together:
            for test, row, key in self._rows():
                if left := self._unmeasured(runs, key):
                    yield MeasuringJob(key, test.pose(row, self._encoder), left)
            for key, text in self._texts:
                if left := self._unmeasured(runs, key):
                    yield MeasuringJob(key, text, left)

    def plan(self, workers: int) -> dict[str, Any]:
        """Find what is left to do. Return the seconds of `training` and `measuring`, and the `bytes`."""
        keys = [*(key for *_, key in self._rows()), *(key for key, _ in self._texts)]
        if not (wanted := {run for key in keys for run in self._unmeasured(self._weights, key)}):
            return {"training": 0.0, "measuring": 0.0, "bytes": 0}
        self._to_train = [run for run in self._runs if run.key in wanted and not self._work.is_trained(run.key)]
        measurer = Measurer(self._setup, self._encoder.tokenizer)
        speeds = time_model(self._setup, measurer, max(max(run.lengths) for run in self._runs), workers)
        size = sum(weight.nbytes for weight in measurer.trainee.weights.values())
        self._measured_together = [list(self._weights)] if size <= _SWAPPED_BYTES else [[run] for run in self._weights]
        seconds = list(map(speeds.to_measure, self._measuring_jobs()))
        self._job_count, training = len(seconds), sum(speeds.to_train(run.lengths) for run in self._to_train)
        return {"training": training, "measuring": sum(seconds), "bytes": size * len(self._to_train)}

    def _training_jobs(self) -> Iterator[TrainingJob]:
        for run in self._to_train:
            steps = self._steps / run.key / "steps.arrow"
            write_shard(steps, PACKED_SCHEMA, packed_batches(run.arm.examples, run.plan))
            yield TrainingJob(run.name, run.seed, steps, self._work.weights(run.key))

    def finish(self, executor: Executor) -> None:
        """Do the work that `plan` found, and keep each part as soon as it is done."""
        trainer = partial(train, self._setup, self._encoder.tokenizer)
        try:
            for job in executor.run(trainer, self._training_jobs(), max_useful_workers=1, in_order=False):
                self._work.mark_trained(job.weights.stem)
        finally:
            shutil.rmtree(self._steps, ignore_errors=True)
        measurer = Measurer(self._setup, self._encoder.tokenizer)
        measured = executor.run(measurer, self._measuring_jobs(), max_useful_workers=1, in_order=False)
        for key, by_run in tracked(measured, "Measuring", self._job_count):
            self._refuse_divergence(by_run)
            self._work.add(key, by_run)

    def _refuse_divergence(self, by_run: Mapping[str, Sequence[Measurement]]) -> None:
        names = {run.key: run.name for run in self._runs}
        for key, measurements in by_run.items():
            if not all(math.isfinite(v) for one in measurements for v in one.values() if isinstance(v, float)):
                if key == UNTRAINED:
                    raise InputError(f"'{self._setup.model}' gives values that are not numbers. Try another --dtype.")
                raise diverged(names[key])

    def _by_arm(self, key: str, part: int) -> ByArm:
        by_arm = {UNTRAINED: [self._work.measurements[UNTRAINED, key][part]]}
        for run in self._runs:
            by_arm.setdefault(run.arm.name, []).append(self._work.measurements[run.key, key][part])
        return by_arm

    def measured_questions(self) -> Iterator[MeasuredQuestion]:
        """Yield every question of the tests, with what each run made of it."""
        for test, row, key in self._rows():
            for part, question in enumerate(row.questions):
                about = {"test": test.name, "id": row.id, "part": part, "task": row.task, "kind": row.kind}
                about |= {"length": row.target_tokens, "gold": gold_text(question.gold)}
                context = f"{test.name} {row.pair_id or row.id}"
                yield MeasuredQuestion(about, context, question_identity(row, part), self._by_arm(key, part))

    def measured_texts(self) -> list[ByArm]:
        """Return each run's loss on each example of short text."""
        return [self._by_arm(key, 0) for key, _ in self._texts]
