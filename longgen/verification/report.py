"""Collects what `verify` finds across a dataset's shards."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from longgen.verification.audit import Audit
from longgen.verification.evidence import EvidenceTally
from longgen.verification.repeats import RepeatedQuestions
from longgen.verification.shard import Findings

_FAULTS_LISTED = 100


class VerifyReport:
    """The running totals of one `verify` call. Every fault is counted, and the first 100 per check are listed."""

    def __init__(self, manifest: Mapping[str, Any]) -> None:
        self.rows = self.resolved = self.followed = 0
        self.unresolved, self.failed, self.proofs = Counter[str](), Counter[str](), Counter[str]()
        self.caveats, self.counted = Counter[str](), Counter[str]()
        self.unpaired = Counter[tuple[str, str]]()
        self.faults: list[dict[str, str]] = []
        self.audit, self.repeats = Audit(), RepeatedQuestions()
        tasks = manifest.get("config", {}).get("tasks") or ()
        self.evidence = EvidenceTally(chosen={entry["name"] for entry in tasks if entry.get("depths")})
        self.leakage: list[dict[str, Any]] = []

    def fault(self, check: str, split: str, id: str, detail: str) -> None:
        """Record one failure of a check."""
        self.failed[check] += 1
        if self.failed[check] <= _FAULTS_LISTED:
            self.faults.append({"check": check, "split": split, "id": id, "detail": detail})

    def add(self, findings: Findings) -> None:
        """Add what a worker found in some rows."""
        self.rows += findings.rows
        self.counted += findings.counted
        self.resolved += findings.resolved
        self.followed += findings.followed
        self.unresolved += findings.unresolved
        self.proofs += findings.proofs
        self.caveats += findings.caveats
        for fault in findings.faults:
            self.fault(**fault)
        for question in findings.questions:
            self.repeats.add(findings.split, question)
        for attempts in findings.attempts:
            self.audit.add(attempts)
        for places in findings.evidence:
            self.evidence.add(places)

    def add_comparison(self, comparison: dict[str, Any]) -> None:
        """Record a leakage comparison, with a fault for each type of trace that is shared."""
        self.leakage.append(comparison)
        for what, examples in comparison["examples"].items():
            detail = f"shares {comparison['shared'][what]:,} {what} with {comparison['train']}, such as {examples[0]!r}"
            self.fault("leakage", comparison["held_out"], what, detail)

    def notes(self) -> list[str]:
        """Return the warnings that fail no check."""
        notes = [f"{caveat} ({rows:,} rows)." for caveat, rows in sorted(self.caveats.items())]
        notes += [
            f"{rows:,} rows of {task} in '{split}' lack a partner at some length, so compare lengths without them."
            for (split, task), rows in sorted(self.unpaired.items())
        ]
        return notes + self.repeats.notes() + self.evidence.notes() + self.audit.notes()
