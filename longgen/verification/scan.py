"""One pass over a stored dataset: checks its shard files, and hands its rows to the workers that check them."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from longgen.core.errors import InputError
from longgen.core.parallel import available_cores, run_jobs
from longgen.core.progress import progress
from longgen.core.seeding import stream
from longgen.io.own_output import MANIFEST
from longgen.storage.dataset import StoredDataset
from longgen.storage.files import sha256
from longgen.storage.shards import read_shard
from longgen.tokens import Tokenizer
from longgen.verification.report import VerifyReport
from longgen.verification.shard import CheckJob, RowChecker
from longgen.verification.sources import SourceDocuments
from longgen.verification.traces import Traces

_JOB_TOKENS = 1024**2
_TOKENS_PER_WORKER = 4 * 1024**2


def _check_shard_files(dataset: StoredDataset, report: VerifyReport) -> dict[str, dict[Path, int]]:
    """Check the shards against the manifest, and return each split's readable ones with their row counts.

    A shard with the wrong hash is reported, and still read.
    """
    readable: dict[str, dict[Path, int]] = {}
    for split in dataset.splits:
        readable[split], ids = {}, Counter[str]()
        listed = dataset.manifest["splits"][split]["shards"]
        for path, entry in zip(dataset.shards(split), listed, strict=True):
            try:
                if sha256(path) != entry["sha256"]:
                    report.fault("hashes", split, entry["path"], "its SHA-256 is not the manifest's")
                rows = 0
                for batch in read_shard(path):
                    rows += batch.num_rows
                    ids.update(batch["id"].to_pylist() if "id" in batch.schema.names else ())
                readable[split][path] = rows
            except (OSError, InputError) as error:
                report.fault("hashes", split, entry["path"], f"it is missing or unreadable: {error}")
        if (rows := sum(readable[split].values())) != dataset.n_rows(split):
            report.fault("hashes", split, MANIFEST, f"it lists {dataset.n_rows(split):,} rows, and {rows:,} are there")
        if dataset.manifest.get("command") == "generate" and (twice := [id for id, n in ids.items() if n > 1]):
            report.fault("columns", split, twice[0], f"{len(twice):,} ids are each on several rows")
        if _files_loaded(dataset.path / split) != [path.name for path in dataset.shards(split)]:
            report.fault("hashes", split, "state.json", "load_from_disk would not read the manifest's shards")
    return readable


def _files_loaded(folder: Path) -> list[str] | None:
    """Return the names of the files that `load_from_disk` would read from a split's folder."""
    try:
        return [file["filename"] for file in json.loads((folder / "state.json").read_bytes())["_data_files"]]
    except (OSError, ValueError, KeyError, TypeError):
        return None


def listed_documents(shard: Path) -> Traces:
    """Return the document ids of all a shard's rows. This is cheap, so it covers rows outside a sample too."""
    traces = Traces()
    for batch in read_shard(shard):
        if "doc_ids" in batch.schema.names:
            traces.doc_ids.update(batch["doc_ids"].flatten().unique().to_pylist())
    return traces


class DatasetScan:
    """One pass over a dataset's rows, or over a random sample of them. Creating it checks the shard files."""

    def __init__(
        self,
        dataset: StoredDataset,
        report: VerifyReport,
        sample: int | None,
        workers: int | None,
        sources: SourceDocuments | None = None,
    ) -> None:
        self.dataset, self._report, self._workers, self._sources = dataset, report, workers, sources
        self._shards = _check_shard_files(dataset, report)
        self.held_out = [split for split in dataset.splits if split != "train"]
        self.has_train = "train" in dataset.splits
        self._chosen: dict[Path, Sequence[int]] = {}
        total = sum(rows for shards in self._shards.values() for rows in shards.values())
        picks = sorted(stream(0, "verify").sample(range(total), sample)) if sample and sample < total else None
        first = 0
        for path, rows in (item for shards in self._shards.values() for item in shards.items()):
            self._chosen[path] = range(rows) if picks is None else [n - first for n in picks if 0 <= n - first < rows]
            first += rows

    def traces(self, splits: Sequence[str], tokenizer: Tokenizer | None) -> Iterator[tuple[str, Traces]]:
        """Stream the splits' traces. With a tokenizer, also check their rows into the report."""
        jobs, tokens = [], 0
        for split in splits:
            stats = self.dataset.manifest["splits"][split]
            mean = max(stats.get("tokens", 0) // max(stats["rows"], 1), 256)
            step = max(_JOB_TOKENS // mean, 1)
            for path in self._shards[split]:
                yield split, listed_documents(path)
                rows = self._chosen[path]
                tokens += mean * len(rows)
                parts = (frozenset(rows[n : n + step]) for n in range(0, len(rows), step))
                jobs += [CheckJob(split, path, part) for part in parts]
        workers = self._workers or min(available_cores(), 1 + tokens // _TOKENS_PER_WORKER)
        with progress(f"verifying {', '.join(splits)}", sum(len(job.rows) for job in jobs)) as advance:
            for findings in run_jobs(RowChecker(self.dataset, tokenizer, self._sources), jobs, workers):
                advance(findings.rows)
                if tokenizer:
                    self._report.add(findings)
                yield findings.split, findings.traces

    def gather(self, splits: Sequence[str], tokenizer: Tokenizer | None) -> dict[str, Traces]:
        """Return each split's traces, merged in memory. With a tokenizer, also check their rows."""
        gathered = {split: Traces() for split in splits}
        for split, traces in self.traces(splits, tokenizer):
            gathered[split].merge(traces)
        return gathered

    def train_traces(self, tokenizer: Tokenizer | None) -> Iterator[Traces]:
        """Stream the traces of the `train` split, if there is one. With a tokenizer, also check its rows."""
        return (traces for _, traces in self.traces(["train"] if self.has_train else [], tokenizer))
