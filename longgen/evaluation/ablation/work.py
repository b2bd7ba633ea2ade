"""What an ablation keeps so that it can resume: each run's weights, and every measurement so far."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from longgen.core.atomic_files import write_text
from longgen.core.checksums import CHECKSUM, is_intact, with_checksum
from longgen.reading.files.shard_hashes import sha256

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
