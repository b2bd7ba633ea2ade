"""`longgen verify`: prove a dataset from its own files."""

import json
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from longgen.core.errors import InputError
from longgen.core.parallel import available_cores, run_jobs
from longgen.core.progress import progress
from longgen.core.seeding import stream
from longgen.io.own_output import MANIFEST
from longgen.storage.dataset import StoredDataset, open_dataset
from longgen.storage.files import sha256
from longgen.storage.shards import read_shard
from longgen.tokens import Tokenizer
from longgen.verification.audit import Audit
from longgen.verification.leakage import describe, foreign_traces, listed_documents, same_corpus
from longgen.verification.shard import CheckJob, Findings, RowChecker
from longgen.verification.traces import Overlap, Traces

_JOB_TOKENS = 1024**2
_TOKENS_A_WORKER = 4 * 1024**2
_FAULTS_LISTED = 100


class _Report:
    def __init__(self) -> None:
        self.rows = self.resolved = 0
        self.unresolved, self.failed = Counter[str](), Counter[str]()
        self.faults: list[dict[str, str]] = []
        self.audit = Audit()
        self.evidence: dict[str, list[tuple[int, float]]] = defaultdict(list)
        self.leakage: list[dict[str, Any]] = []

    def fault(self, check: str, split: str, id: str, detail: str) -> None:
        self.failed[check] += 1
        if self.failed[check] <= _FAULTS_LISTED:
            self.faults.append({"check": check, "split": split, "id": id, "detail": detail})

    def add(self, findings: Findings) -> None:
        self.rows += findings.rows
        self.resolved += findings.resolved
        self.unresolved += findings.unresolved
        for fault in findings.faults:
            self.fault(**fault)
        for attempts in findings.attempts:
            self.audit.add(attempts)
        for task, pieces, spread in findings.evidence:
            self.evidence[task].append((pieces, spread))

    def compared(self, comparison: dict[str, Any]) -> None:
        self.leakage.append(comparison)
        for what, examples in comparison["examples"].items():
            detail = f"shares {comparison['shared'][what]:,} {what} with {comparison['train']}, such as {examples[0]!r}"
            self.fault("leakage", comparison["held_out"], what, detail)


def _sound_shards(dataset: StoredDataset, report: _Report) -> dict[str, dict[Path, int]]:
    """Each split's readable shards with their numbers of rows. One with the wrong hash is still read."""
    sound: dict[str, dict[Path, int]] = {}
    for split in dataset.splits:
        sound[split], ids = {}, Counter[str]()
        listed = dataset.manifest["splits"][split]["shards"]
        for path, entry in zip(dataset.shards(split), listed, strict=True):
            try:
                if sha256(path) != entry["sha256"]:
                    report.fault("hashes", split, entry["path"], "its SHA-256 is not the manifest's")
                rows = 0
                for batch in read_shard(path):
                    rows += batch.num_rows
                    ids.update(batch["id"].to_pylist() if "id" in batch.schema.names else ())
                sound[split][path] = rows
            except (OSError, InputError) as error:
                report.fault("hashes", split, entry["path"], f"it is missing or unreadable: {error}")
        if (rows := sum(sound[split].values())) != dataset.n_rows(split):
            report.fault("hashes", split, MANIFEST, f"it lists {dataset.n_rows(split):,} rows, and {rows:,} are there")
        if dataset.manifest.get("command") == "generate" and (twice := [id for id, n in ids.items() if n > 1]):
            report.fault("columns", split, twice[0], f"{len(twice):,} ids are each on several rows")
        if _files_loaded(dataset.path / split) != [path.name for path in dataset.shards(split)]:
            report.fault("hashes", split, "state.json", "load_from_disk would not read the manifest's shards")
    return sound


def _files_loaded(folder: Path) -> list[str] | None:
    try:
        return [file["filename"] for file in json.loads((folder / "state.json").read_bytes())["_data_files"]]
    except (OSError, ValueError, KeyError, TypeError):
        return None


class _Pass:
    """One reading of a dataset's rows, or of a sample of them."""

    def __init__(self, dataset: StoredDataset, report: _Report, sample: int | None, workers: int | None) -> None:
        self.dataset, self._report, self._workers = dataset, report, workers
        self._shards = _sound_shards(dataset, report)
        self.held_out = [split for split in dataset.splits if split != "train"]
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
        workers = self._workers or min(available_cores(), 1 + tokens // _TOKENS_A_WORKER)
        with progress(f"verifying {', '.join(splits)}", sum(len(job.rows) for job in jobs)) as advance:
            for findings in run_jobs(RowChecker(self.dataset, tokenizer), jobs, workers):
                advance(findings.rows)
                if tokenizer:
                    self._report.add(findings)
                yield findings.split, findings.traces

    def gather(self, splits: Sequence[str], tokenizer: Tokenizer | None) -> dict[str, Traces]:
        gathered = {split: Traces() for split in splits}
        for split, traces in self.traces(splits, tokenizer):
            gathered[split].merge(traces)
        return gathered


def _check(own: _Pass, other: _Pass | str | None, tokenizer: Tokenizer, report: _Report) -> None:
    """Held-out splits are kept in memory as traces, and `train` splits stream past them."""
    held = own.gather(own.held_out, tokenizer)
    theirs = other.gather(other.held_out, None) if isinstance(other, _Pass) else {}
    inside = {split: Overlap(traces) for split, traces in held.items()}
    across = {split: Overlap(traces) for split, traces in theirs.items()}
    train = Traces()
    has_train = "train" in own.dataset.splits
    for _, traces in own.traces(["train"] * has_train, tokenizer):
        for overlap in (*inside.values(), *across.values()):
            overlap.add(traces)
        if other is not None:
            train.merge(traces if isinstance(other, str) and not held else Traces(rows=traces.rows))
    for split, overlap in inside.items() if has_train else ():
        report.compared(describe(split, "train", overlap, ids_agree=True))
    if other is None:
        return

    name = other if isinstance(other, str) else str(other.dataset.path)
    agree = isinstance(other, _Pass) and same_corpus(own.dataset, other.dataset)
    for split, overlap in across.items() if has_train else ():
        report.compared(describe(f"{name}/{split}", "train", overlap, ids_agree=agree))
    mine = {split: Overlap(traces) for split, traces in {**held, **({"train": train} if has_train else {})}.items()}
    if isinstance(other, str):
        streamed, name = foreign_traces(other), other
    else:
        for traces in theirs.values():  # two held-out sets may share documents and names, but not rows
            for overlap in mine.values():
                overlap.add(Traces(rows=traces.rows))
        streamed = (traces for _, traces in other.traces(["train"] * ("train" in other.dataset.splits), None))
    for traces in streamed:
        for overlap in mine.values():
            overlap.add(traces)
    for split, overlap in mine.items():
        only = "rows" if split == "train" and (held or isinstance(other, _Pass)) else ""
        report.compared(describe(split, name, overlap, ids_agree=agree, only=only))


def verify(
    path: str | Path,
    *,
    sample: int | None = None,
    against: str | Path | None = None,
    workers: int | None = None,
    tokenizer: str | None = None,
    strict: bool = False,
) -> dict[str, Any]:
    """Check hashes, lengths, spans, labels and leakage, and audit the tasks for shortcuts.

    `ok` in the result says that no check failed. A shortcut that beats chance fails only with `strict`.
    `tokenizer` says where the dataset's tokenizer is now, if it has moved.
    """
    for flag, value in (("--sample", sample), ("--workers", workers)):
        if value is not None and value < 1:
            raise InputError(f"{flag} is {value}. Give 1 or more.")
    dataset, report = open_dataset(path), _Report()
    other: _Pass | str | None = None if against is None else str(against)
    if against is not None and (Path(against).expanduser() / MANIFEST).is_file():
        other = _Pass(open_dataset(against), report, None, workers)
    elif against is not None:
        next(foreign_traces(against), None)  # refuses a wrong path before the long work
    _check(_Pass(dataset, report, sample, workers), other, dataset.tokenizer(tokenizer), report)
    audit = report.audit.table()
    for group, line in audit.items():
        if strict and not line["ok"]:
            report.fault("shortcuts", "", group, f"a shortcut beats chance by {100 * line['excess']:.0f} points")
    return {
        "ok": not report.failed,
        "rows": sum(map(dataset.n_rows, dataset.splits)),
        "checked": report.rows,
        "resolved": report.resolved,
        "not_resolved": dict(sorted(report.unresolved.items())),
        "failed": dict(sorted(report.failed.items())),
        "faults": sorted(report.faults, key=lambda fault: tuple(fault.values())),
        "leakage": report.leakage,
        "evidence": {
            task: {
                "fewest_pieces": min(pieces for pieces, _ in rows),
                "median_spread": round(statistics.median(spread for _, spread in rows), 3),
            }
            for task, rows in sorted(report.evidence.items())
        },
        "audit": audit,
    }
