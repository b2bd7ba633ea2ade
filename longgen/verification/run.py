"""`longgen verify`: prove a dataset from its own files."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from longgen.core.errors import InputError, nearest
from longgen.core.executors import Executor
from longgen.reading.files.own_output import MANIFEST
from longgen.storage.dataset import StoredDataset, open_dataset
from longgen.verification.audit import SHORTCUT, TOO_FEW
from longgen.verification.leakage import find_leakage, foreign_traces, trained_test_documents
from longgen.verification.lengths import RECOUNTS
from longgen.verification.report import VerifyReport
from longgen.verification.scan import DatasetScan
from longgen.verification.sources import open_sources


def _notes_on_form(dataset: StoredDataset) -> list[str]:
    """Return a note if the rows are token ids, from which no prompt can be read back."""
    if dataset.manifest.get("form") != "tokenised" and dataset.manifest.get("command") != "pack":
        return []
    made_here = dataset.manifest.get("config", {}).get("mix")
    how = "generate the same config with --set mix=null, and verify that" if made_here else "verify its inputs"
    return [f"These rows are stored as token ids, so no label in them was proved. To prove the generated ones, {how}."]


def _verdict(report: VerifyReport, audit: Mapping[str, Any]) -> str:
    """Return what the checks and the audit come to, in a sentence or two."""
    if report.failed:
        return "FAILED: " + ", ".join(f"{check} {count:,}" for check, count in sorted(report.failed.items()))
    beaten, unjudged = ([task for task, line in audit.items() if line["verdict"] == v] for v in (SHORTCUT, TOO_FEW))
    if beaten:
        return f"No check failed, but the audit found a shortcut on {', '.join(beaten)}. With --strict, that fails."
    if not report.resolved:
        return "No check failed, but no label was proved."
    if not unjudged:
        return "All checks passed."
    cells = (cell for task in unjudged for cell in audit[task]["cells"] if not cell["form"] and not cell["length"])
    splits = ", ".join(sorted({f"'{cell['split']}'" for cell in cells if not cell["judged"]}))
    too_few = f"The audit had too few questions in {splits} to judge {len(unjudged)} of its {len(audit)} tasks."
    return f"{too_few} All checks passed."


def verify(
    path: str | Path,
    *,
    sample: int | None = None,
    against: str | Path | None = None,
    workers: int | None = None,
    tokenizer: str | None = None,
    strict: bool = False,
    corpus: str | Path | Sequence[str | Path] | None = None,
    recount: str = "sample",
    executor: str = "local",
) -> dict[str, Any]:
    """Check a dataset's hashes, lengths, evidence, labels, steps and leakage, and audit its tasks for shortcuts.

    Args:
        path: A dataset that longgen wrote.
        sample: Check only this many random rows. The hashes of all shards are still checked.
        against: Another dataset, from longgen or not, to look for leakage to or from.
        workers: The number of processes. By default it follows the size of the dataset, up to all cores.
        tokenizer: Where the dataset's tokenizer is now, if it has moved.
        strict: Also fail if a shortcut beats chance.
        corpus: The corpus, to check the labels that need their source. With no path (an empty list), it is read from
            where the manifest says it was.
        recount: Which rows transformers counts: a `sample`, or `all`, which is many times slower. The others are
            counted by the fast tokenizer.
        executor: `local` or `ray`.

    Returns:
        A dict with `ok` (no check failed), the `verdict` in words, the row counts `rows`, `checked` and `resolved`,
        `not_resolved` (rows by reason), `worked_answers` (how many had their steps followed), `proofs` (rows by grade
        of proof), `failed` (faults by check), `faults` (up to 100 per check), `leakage`, `evidence`, `spread` (of
        evidence, by fifths of the row), `subjects` (the commonest one's share of the rows), `audit`, `notes`, and
        `counted` (rows by what counted them: `fast`, `transformers`, or `ends` where transformers read only those).
    """
    if sample is not None and sample < 1:
        raise InputError(f"--sample is {sample}. Give 1 or more.")
    if recount not in RECOUNTS:
        raise InputError(f"--recount is '{recount}'. {nearest(recount, RECOUNTS)}")
    with Executor(executor, workers) as running:
        dataset = open_dataset(path)
        report = VerifyReport(dataset.manifest)
        other: DatasetScan | str | None = None if against is None else str(against)
        if against is not None and (Path(against).expanduser() / MANIFEST).is_file():
            other = DatasetScan(open_dataset(against), report, running)
        elif against is not None:
            next(foreign_traces(against), None)  # refuses a wrong path before the long work
        counter, paths = dataset.tokenizer(tokenizer), [corpus] if isinstance(corpus, str | Path) else corpus
        sources = None if paths is None else open_sources(dataset, paths, counter, running)
        scan = DatasetScan(dataset, report, running, sample, sources, recount == "all")
        for comparison in find_leakage(scan, other, counter):
            report.add_comparison(comparison)
        if tests := trained_test_documents(scan, sources):
            detail = f"has {len(tests):,} documents from your own test files, such as {tests[0]!r}"
            report.fault("leakage", "train", "test files", detail)
    audit = report.audit.table()
    for group, line in audit.items():
        if strict and (beaten := [cell["excess"] for cell in (line, *line["cells"]) if not cell["ok"]]):
            report.fault("shortcuts", "", group, f"a shortcut beats chance by {100 * max(beaten):.0f} points")
    return {
        "ok": not report.failed,
        "verdict": _verdict(report, audit),
        "rows": sum(map(dataset.n_rows, dataset.splits)),
        "checked": report.rows,
        "counted": {how: report.counted[how] for how in ("fast", "transformers", "ends")},
        "resolved": report.resolved,
        "worked_answers": report.followed,
        "not_resolved": dict(sorted(report.unresolved.items())),
        "proofs": dict(sorted(report.proofs.items())),
        "failed": dict(sorted(report.failed.items())),
        "faults": sorted(report.faults, key=lambda fault: tuple(fault.values())),
        "leakage": report.leakage,
        "evidence": report.evidence.synthesis(),
        "spread": report.evidence.spread(),
        "subjects": report.repeats.subjects(),
        "audit": audit,
        "notes": [*report.notes(), *_notes_on_form(dataset)],
    }
