"""The unit of verifying: some rows of one shard."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

from longgen.storage.dataset import WORDING, StoredDataset
from longgen.storage.shards import read_shard
from longgen.tokens import Tokenizer
from longgen.verification.audit import Attempts
from longgen.verification.checks import Row, check_answer, check_completion, check_length, check_spans
from longgen.verification.reading import Reader, Reading, comparable
from longgen.verification.shortcuts import try_shortcuts
from longgen.verification.traces import Traces

_readers: dict[str, Reader] = {}


@dataclass(frozen=True)
class Job:
    """With no `tokenizer`, the rows are only read for their traces. `run` tells one call of `verify` from another."""

    run: str
    dataset: StoredDataset
    split: str
    shard: Path
    rows: frozenset[int]
    tokenizer: Tokenizer | None


@dataclass
class Findings:
    """`evidence` holds the task, number of pieces and spread of each synthesis row that has an answer."""

    split: str
    rows: int = 0
    resolved: int = 0
    unresolved: Counter[str] = field(default_factory=Counter)
    faults: list[dict[str, str]] = field(default_factory=list)
    attempts: list[Attempts] = field(default_factory=list)
    evidence: list[tuple[str, int, float]] = field(default_factory=list)
    traces: Traces = field(default_factory=Traces)


def _chosen(job: Job) -> Iterator[Row]:
    first = 0
    for batch in read_shard(job.shard):
        if wanted := [n for n in range(batch.num_rows) if first + n in job.rows]:
            yield from batch.take(wanted).to_pylist()
        first += batch.num_rows


def _reader(job: Job) -> Reader:
    if job.run not in _readers:
        _readers.clear()
        _readers[job.run] = Reader(job.dataset)
    return _readers[job.run]


def _measure(row: Row, reading: Reading, gold: Any, meta: Row, findings: Findings) -> None:
    kind, difficulty = meta["scoring"]["type"], meta.get("difficulty") or {}
    if row["kind"] == "synthesis" and gold is not None and row["evidence"]:
        places = [reading.place(span) for span in row["evidence"]]
        spread = (max(end for _, end in places) - min(start for start, _ in places)) / len(reading.body)
        findings.evidence.append((row["task"], len(places), spread))
    if difficulty.get("outcome") != "agree" and (gold is None or reading.candidates()):
        chance, right = try_shortcuts(reading, gold, kind, Random(row["id"]))
        group = row["task"] + " (latent)" * bool(difficulty.get("latent"))
        question = " ".join(statement.kind for statement in reading.asked)
        findings.attempts.append(Attempts(group, row["kind"], question, comparable(gold, kind), chance, right))


def check_label(row: Row, reading: Reading, findings: Findings, *, exact: bool) -> dict[str, list[str]]:
    """`meta` gives the answer's type, for comparing and scoring. The re-solver has no sight of it."""
    gold, meta = json.loads(row["answer"]), json.loads(row["meta"])
    kind = meta["scoring"]["type"]
    solvable = reading.has_solver and kind not in ("qa", "overlap")
    faults = {
        "answer": list(check_answer(reading, gold, kind)) if solvable else [],
        "completion": list(check_completion(row, kind)),
        "spans": list(check_spans(row, reading, gold, kind, solvable=solvable)) if exact or row["evidence"] else [],
    }
    if not solvable:
        source = row["answer_source"].partition(":")[0]
        findings.unresolved[f"{row['task']}: " + ("no solver" if source == "program" else f"{source} answer")] += 1
    else:
        findings.resolved += 1
        if not any(faults.values()):
            _measure(row, reading, gold, meta, findings)
    return faults


def check_rows(job: Job) -> Findings:
    findings = Findings(job.split)
    reserve = job.dataset.manifest["splits"][job.split].get("reserve")
    for row in _chosen(job):
        findings.rows += 1
        faults: dict[str, list[str]] = {}
        reading, why_not = None, f"{row.get('task') or 'other data'}: no label"
        try:
            if row.get("kind") in ("retrieval", "synthesis") and "prompt" in row:
                reading = _reader(job).read(row)
                why_not = f"{row['task']}: the task is not installed, or {WORDING} lacks it"
            findings.traces.add(row, reading)
            if job.tokenizer is None:
                continue
            faults["length"] = list(check_length(row, job.tokenizer, reserve))
            if reading is None:
                findings.unresolved[why_not] += 1
            else:
                faults |= check_label(row, reading, findings, exact=reserve is not None)
        except (LookupError, ValueError, TypeError, AttributeError) as error:
            faults["columns"] = [f"a column is missing or malformed ({error!r})"]
        findings.faults += [
            {"check": check, "split": job.split, "id": str(row.get("id")), "detail": detail[:400]}
            for check, details in faults.items()
            for detail in details
        ]
    return findings
