"""The output of `balance`, `mix` and `pack`, each of which makes a dataset from other datasets."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from longgen.core.seeding import fingerprint
from longgen.models.tokens import Tokenizer
from longgen.reading.files.own_output import WORDING
from longgen.storage.dataset import describe_tokenizer
from longgen.storage.run import open_run
from longgen.storage.writer import DatasetWriter, Receipt, dataset_files, library_versions
from longgen.training.sources import DataSource


@dataclass(frozen=True)
class DerivedDataset:
    """A dataset that is being made from `sources`. `manifest` holds the command, its settings and its inputs."""

    writer: DatasetWriter
    sources: Sequence[DataSource]
    manifest: Mapping[str, Any]
    out: Path

    def earlier_result(self) -> dict[str, Any] | None:
        """Return the result of this same run if it has already finished there, else None."""
        manifest = self.writer.finished_manifest()
        return manifest and {**manifest["result"], "out": str(self.out)}

    def finish(self, receipts: Sequence[Receipt], result: dict[str, Any], card: str, **manifest: Any) -> dict[str, Any]:
        """Publish the dataset with `result` and any further keys in its manifest, and return the command's result."""
        run = self.writer.run
        files = (source.root / WORDING for source in self.sources if source.root)
        wordings = {file.read_text("utf-8") for file in files if file.is_file()}
        if len(wordings) == 1 and manifest.get("form") not in ("packed", "tokenised"):
            run.stage(WORDING, wordings.pop())  # so that `verify` can still read the generated rows
        if configs := [config for source in self.sources for config in source.generating_configs]:
            manifest = {"generated_with": configs, **manifest}  # so that `balance` can plan more rows like them
        self.writer.finish(receipts, {**self.manifest, **manifest, "result": result}, card)
        return {**result, "notes": result["notes"] + run.notes, "out": str(self.out)}


@contextmanager
def open_derived(
    command: str,
    config: Mapping[str, Any],
    sources: Sequence[DataSource],
    tokenizer: Tokenizer,
    out: str | Path,
    *,
    overwrite: bool,
    other_inputs: Sequence[str | Path | None] = (),
) -> Iterator[DerivedDataset]:
    """Open the run of `command` in `out`. `config` holds the settings that its rows depend on."""
    manifest = {
        "command": command,
        "config": dict(config),
        "inputs": [{"source": s.label, "split": s.split, "fingerprint": s.fingerprint()} for s in sources],
        "tokenizer": describe_tokenizer(tokenizer),
    }
    inputs = [*(source.location for source in sources), tokenizer.name, *filter(None, other_inputs)]
    writes = dataset_files(source.split for source in sources)
    identity = fingerprint([manifest, library_versions()])
    with open_run(out, identity, writes=writes, inputs=inputs, overwrite=overwrite) as run:
        yield DerivedDataset(DatasetWriter(run), sources, manifest, Path(out).expanduser())
