"""`longgen answer`: a model's completions for a dataset that already exists."""

import logging
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from longgen.core.errors import InputError, LonggenError, nearest
from longgen.core.progress import tracked
from longgen.core.rows import GRADED_KINDS, Row
from longgen.core.seeding import fingerprint
from longgen.core.tally import Tally
from longgen.core.units import allowed_shortfall
from longgen.generation.changed_copy import publish_copy
from longgen.generation.shard import write_rows
from longgen.generation.teacher.account import ModelAccount, keep_failures, model_summary, stage_failures
from longgen.generation.teacher.completing import CompletionWriter
from longgen.models.client import ModelClient, ask_for_each
from longgen.models.rounds import Exchange, Rounds, model_batches
from longgen.models.settings import model_options
from longgen.reading.files.own_output import FAILURES
from longgen.storage.dataset import StoredDataset, open_dataset
from longgen.storage.life_cycle import open_run
from longgen.storage.shards import CHAT_SCHEMA, read_shard
from longgen.storage.writer import DatasetWriter, Receipt, dataset_files
from longgen.tasks.base.markers import markers_by_language
from longgen.tasks.registry import find_task

log = logging.getLogger(__name__)

LITTLE_ROOM = 64


@dataclass(frozen=True)
class _Answering:
    """The rows of a dataset that are to be answered, and what answers them."""

    dataset: StoredDataset
    completions: CompletionWriter
    splits: Sequence[str]
    tasks: Sequence[str]

    def chosen(self, split: str, row: Row) -> bool:
        """Return whether a row is one of those to answer."""
        return split in self.splits and row.is_graded and row.task in self.tasks

    def _exchange(self, split: str, row: Row, account: ModelAccount) -> Exchange[Row | None]:
        if not self.chosen(split, row):
            return row
        # A row that a balance or mix has moved no longer has its split's reserve, but its length shows it.
        short = row.n_tokens < row.target_tokens - allowed_shortfall(row.target_tokens)
        reserve = self.dataset.manifest["splits"][split].get("reserve") or 0
        result = yield from self.completions.complete(row, account, reserved=short or reserve > 0, reserve=reserve)
        if isinstance(result, Row):
            return result
        account.tally["unanswered"][result.reason] += 1
        if self.completions.options.unanswered == "keep":
            account.count(row.task, "kept")
            return row
        account.count(row.task, "missing")
        why = f"{row.task}: the model gave no accepted answer ({result.reason}; see {FAILURES})"
        account.tally["missing"][why] += 1
        return None

    def shard(self, rounds: Rounds, writer: DatasetWriter, split: str, number: int) -> Receipt:
        """Answer one shard's rows and stage the result, unless it is staged already."""
        if receipt := writer.receipt(split, number):
            return receipt
        file, account = self.dataset.shard(split, number), ModelAccount(Tally())

        def answered() -> Iterator[Row]:
            rows = (Row(columns) for batch in read_shard(file) for columns in batch.to_pylist())
            batches = model_batches(rows, lambda row: row.n_tokens)
            for done in ask_for_each(rounds.run, ([self._exchange(split, r, account) for r in own] for own in batches)):
                yield from filter(None, done)

        schema = next(read_shard(file)).schema  # a mix has added a column
        return write_rows(writer, split, number, schema, answered(), account, self.completions.tokenizer)


def _tasks(dataset: StoredDataset, splits: Sequence[str], wanted: Sequence[str]) -> list[str]:
    """Return the tasks to answer. This reads every shard, so a damaged one is found before any request is sent."""
    found: dict[str, Row] = {}
    for split in dataset.splits:
        for batch in dataset.batches(split):
            if not {*CHAT_SCHEMA.names} <= {*batch.schema.names}:
                raise InputError(
                    f"{dataset.path} has no questions with gold answers: it is documents, or tokenised or packed. "
                    "Give a dataset of questions as `longgen generate` wrote it."
                )
            if split in splits:
                rows = map(Row, batch.select(["task", "kind", "meta"]).to_pylist())
                found |= {row.task: row for row in rows if row.kind in GRADED_KINDS}
    if not found:
        raise InputError(f"No row of {dataset.path} has a gold answer. Give a dataset from `longgen generate`.")
    for name in wanted:
        if name not in found:
            raise InputError(f"{dataset.path} has no rows of the task '{name}'. {nearest(name, found)}")
    for name in wanted or found:
        find_task(found[name].meta.task_class or name)  # one from outside longgen has to be installed here too
    return sorted(set(wanted or found))


def _room_warnings(job: _Answering) -> list[str]:
    """Return a warning for each split whose first rows leave little room for the model's answer."""
    warnings = []
    for split in job.splits:
        rows = map(Row, next(job.dataset.batches(split)).slice(0, 16).to_pylist())
        rooms = [job.completions.room(row) for row in rows if job.chosen(split, row)]
        if rooms and min(rooms) < LITTLE_ROOM:
            warnings.append(
                f"The rows of '{split}' leave little room for an answer, as few as {max(min(rooms), 0)} tokens. "
                f"For longer answers, generate them with a reserve: --set splits.{split}.reserve=512"
            )
    return warnings


def _finish(job: _Answering, writer: DatasetWriter, receipts: Sequence[Receipt]) -> dict[str, Any]:
    """Write the new dataset's manifest and card, publish it, and return the manifest."""
    source = job.dataset.manifest
    account = model_summary(Tally(receipt.stats for receipt in receipts), job.completions.options)
    stage_failures(writer.run)
    missing = {split: Counter(reasons) for split, reasons in source.get("missing", {}).items()}
    unanswered = Counter[str]()
    for split in source["splits"]:
        tally = Tally(receipt.stats for receipt in receipts if receipt.split == split)
        missing.setdefault(split, Counter()).update(tally["missing"])
        unanswered.update(tally["unanswered"])
    if not any(receipt.rows for receipt in receipts):
        reasons = ", ".join(f"{reason} {rows:,}" for reason, rows in unanswered.most_common())
        advice = " Rows need room for an answer: generate them with a reserve." * ("no_room" in unanswered)
        raise LonggenError(
            f"The model answered no row ({reasons}), so there is no dataset. {keep_failures(writer.run)} has its "
            f"replies.{advice} To try again, add --overwrite; replies that came are not paid for twice."
        )
    changes = {
        "command": "answer",
        "answered_from": source["fingerprint"],
        "earlier_models": [*source.get("earlier_models", ()), *filter(None, [source.get("model")])],
        "model": account | {"unanswered": dict(unanswered.most_common())},
        "missing": {split: dict(reasons) for split, reasons in missing.items() if reasons},
    }
    return publish_copy(job.dataset, writer, receipts, changes)


def answer(
    path: str | Path,
    *,
    model: str,
    out: str | Path,
    base_url: str | None = None,
    batch: str | Path | None = None,
    backend: str | None = None,
    splits: Sequence[str] = (),
    tasks: Sequence[str] = (),
    tokenizer: str | None = None,
    set: Sequence[str] | Mapping[str, Any] = (),
    overwrite: bool = False,
) -> dict[str, Any]:
    """Copy a dataset to `out`, with completions that a model wrote and the tasks' scorers accepted.

    Args:
        path: A dataset of questions that longgen wrote.
        model: A hub name or folder, or for a server the name that it serves.
        out: The folder to write. Repeating an interrupted call resumes it.
        base_url: The URL of an OpenAI-compatible server.
        batch: A folder for requests and replies in OpenAI's batch format.
        backend: `vllm`, `server`, `batch` or `transformers`. By default `vllm`, unless `base_url` or `batch` is given.
        splits: The splits to answer, by default all. Other rows are copied as they are.
        tasks: The tasks to answer, by default all. Other rows are copied as they are.
        tokenizer: Where the dataset's tokenizer is now, if it has moved.
        set: Further keys of a config's `model` section, as a mapping or as `KEY=VALUE` strings.
        overwrite: Replace what longgen wrote in `out` before, once the new output is complete.

    Returns:
        A dict with `ok` (no row was dropped), `out`, the row counts `answered`, `kept` and `dropped`, `warnings`,
        `notes`, the model `usage` of this call alone, and the `manifest`.
    """
    options = model_options({"name": model, "base_url": base_url, "batch": batch, "backend": backend}, set)
    dataset = open_dataset(path)
    chosen = sorted({dataset.choose_split(split) for split in splits} or dataset.splits)
    names = _tasks(dataset, chosen, tasks)
    counter, saved = dataset.tokenizer(tokenizer), dataset.manifest["tokenizer"]
    if counter.fingerprint != saved["fingerprint"]:
        raise InputError(
            f"'{counter.name}' is not the tokenizer that {dataset.path} was counted with. "
            f"Give --tokenizer a copy of '{saved['name']}' as it was then."
        )
    completions = CompletionWriter(options, counter, markers_by_language(dataset.wording()))
    job = _Answering(dataset, completions, chosen, names)
    warnings = _room_warnings(job)
    shards = [(split, n) for split in dataset.splits for n in range(len(dataset.shards(split)))]
    identity = fingerprint(["answer", dataset.manifest["splits"], options.identity(), chosen, names])
    inputs = [str(dataset.path), options.name, completions.tokenizer.name, *filter(None, [options.cache])]
    writes = [*dataset_files(dataset.splits), FAILURES]
    with (
        open_run(out, identity, writes=writes, inputs=inputs, outside=[dataset.path], overwrite=overwrite) as run,
        ModelClient(options, completions.tokenizer, run.work) as client,
    ):
        writer = DatasetWriter(run, dataset.manifest.get("config", {}).get("compress", False))
        if not (manifest := writer.finished_manifest()):
            rounds = Rounds(client)
            for warning in warnings:
                log.warning("%s", warning)
            in_turn = tracked(shards, "answering", len(shards), "shards")
            receipts = list(ask_for_each(lambda shard: job.shard(rounds, writer, *shard), in_turn))
            manifest = _finish(job, writer, receipts)
    account = manifest["model"]
    return {
        "ok": not account["missing"],
        "out": str(out),
        "answered": account["accepted"],
        "kept": account["kept"],
        "dropped": account["missing"],
        "warnings": warnings,
        "notes": run.notes,
        "usage": client.usage,
        "manifest": manifest,
    }
