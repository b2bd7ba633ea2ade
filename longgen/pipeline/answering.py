"""`longgen answer`: a model's completions for a dataset that already exists."""

import json
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from longgen.core.errors import InputError, LonggenError, nearest
from longgen.core.model import ModelOptions
from longgen.core.progress import progress
from longgen.core.seeding import fingerprint
from longgen.core.units import allowed_shortfall
from longgen.inference.client import ModelClient
from longgen.inference.completing import Row, complete, room_for_answer
from longgen.inference.ledger import FAILURES, Ledger, Rejection, card_section, settle
from longgen.inference.rounds import Exchange, Rounds, groups
from longgen.inference.settings import model_options
from longgen.pipeline.manifest import write_card
from longgen.pipeline.tally import Tally, bucket, histogram
from longgen.registry import task_of
from longgen.storage.dataset import MANIFEST, WORDING, StoredDataset, open_dataset
from longgen.storage.output import Output, Receipt, open_output
from longgen.storage.shards import CHAT_SCHEMA, batched, read_shard
from longgen.tokens import Tokenizer

LITTLE_ROOM = 64
_GRADED = ("retrieval", "synthesis")


@dataclass(frozen=True)
class _Run:
    dataset: StoredDataset
    options: ModelOptions
    tokenizer: Tokenizer
    splits: Sequence[str]
    tasks: Sequence[str]

    def chosen(self, split: str, row: Row) -> bool:
        return split in self.splits and row["kind"] in _GRADED and row["task"] in self.tasks

    def _exchange(self, split: str, row: Row, ledger: Ledger, tally: Tally) -> Exchange[Row | None]:
        if not self.chosen(split, row):
            return row
        # A row that a balance or mix has moved no longer has its split's reserve, but its length shows it.
        short = row["n_tokens"] < row["target_tokens"] - allowed_shortfall(row["target_tokens"])
        reserved = short or bool(self.dataset.manifest["splits"][split].get("reserve"))
        result = yield from complete(row, self.options, self.tokenizer, ledger, reserved=reserved)
        if not isinstance(result, Rejection):
            return result
        tally["unanswered"][result.reason] += 1
        if self.options.unanswered == "keep":
            ledger.count(row["task"], "kept")
            return row
        ledger.count(row["task"], "missing")
        tally["missing"][f"{row['task']}: the model gave no accepted answer ({result.reason}; see {FAILURES})"] += 1
        return None

    def shard(self, rounds: Rounds, output: Output, split: str, number: int) -> Receipt:
        stats: dict[str, Any] = {}
        file = self.dataset.shards(split)[number]

        def answered() -> Iterator[Row]:
            ledger, tally = Ledger(), Tally()
            rows = (row for batch in read_shard(file) for row in batch.to_pylist())
            for group in groups(rows, lambda row: row["n_tokens"]):
                for row in filter(None, rounds.run([self._exchange(split, row, ledger, tally) for row in group])):
                    tally["tasks"][row["task"]] += 1
                    tally["tokens"][row["task"]] += row["n_tokens"]
                    tally["buckets"][str(bucket(row["target_tokens"] or row["n_tokens"]))] += 1
                    tally["altered"][row["task"]] += json.loads(row["meta"] or "{}").get("altered", False)
                    tally["answer_sources"][row["answer_source"] or "external"] += 1
                    yield row
            ledger.stage(output, split, number)
            stats.update(tally.plain())

        if receipt := output.receipt(split, number):
            return receipt
        schema = next(read_shard(file)).schema  # a mix has added a column
        return output.write_shard(split, number, schema, batched(answered(), schema), stats)


def _tasks(dataset: StoredDataset, splits: Sequence[str], wanted: Sequence[str]) -> list[str]:
    """The tasks to answer. Reading every shard now finds a damaged one before anything is paid for."""
    found: dict[str, Row] = {}
    for split in dataset.splits:
        for batch in (batch for shard in dataset.shards(split) for batch in read_shard(shard)):
            if not {*CHAT_SCHEMA.names} <= {*batch.schema.names}:
                raise InputError(
                    f"{dataset.path} has no questions with gold answers: it is plain text, tokenised or packed. "
                    "Give a chat dataset as `longgen generate` wrote it."
                )
            if split in splits:
                rows = batch.select(["task", "kind", "meta"]).to_pylist()
                found |= {row["task"]: row for row in rows if row["kind"] in _GRADED}
    if not found:
        raise InputError(f"No row of {dataset.path} has a gold answer. Give a dataset from `longgen generate`.")
    for name in wanted:
        if name not in found:
            raise InputError(f"{dataset.path} has no rows of the task '{name}'. {nearest(name, found)}")
    for name in wanted or found:
        task_of(found[name])  # one from outside longgen has to be installed here too
    return sorted(set(wanted or found))


def _tokenizer(dataset: StoredDataset, name: str | None) -> Tokenizer:
    tokenizer, saved = dataset.tokenizer(name), dataset.manifest["tokenizer"]
    if tokenizer.fingerprint != saved["fingerprint"]:
        raise InputError(
            f"'{tokenizer.name}' is not the tokenizer that {dataset.path} was counted with. "
            f"Give --tokenizer a copy of '{saved['name']}' as it was then."
        )
    return tokenizer


def _cramped(run: _Run) -> list[str]:
    """A warning for each split whose first rows leave an answer little more room than the program's took."""
    warnings = []
    for split in run.splits:
        rows = next(read_shard(run.dataset.shards(split)[0])).slice(0, 16).to_pylist()
        rooms = [room_for_answer(row, run.tokenizer) for row in rows if run.chosen(split, row)]
        if rooms and min(rooms) < LITTLE_ROOM:
            warnings.append(
                f"The rows of '{split}' leave little room for an answer, as few as {max(min(rooms), 0)} tokens. "
                f"For longer answers, generate them with a reserve: --set splits.{split}.reserve=512"
            )
    return warnings


def _finish(run: _Run, output: Output, receipts: Sequence[Receipt]) -> None:
    source = run.dataset.manifest
    account = settle(output, run.options)
    missing = {split: Counter(reasons) for split, reasons in source.get("missing", {}).items()}
    splits, unanswered = {}, Counter[str]()
    for split, before in source["splits"].items():
        tally = Tally(receipt.stats for receipt in receipts if receipt.split == split)
        missing.setdefault(split, Counter()).update(tally["missing"])
        unanswered.update(tally["unanswered"])
        splits[split] = {
            **{key: value for key, value in before.items() if key not in ("sources", "supervised_tokens")},
            **{name: dict(tally[name]) for name in ("tasks", "answer_sources")},
            "tokens": tally["tokens"].total(),
            "tokens_by_task": dict(tally["tokens"]),
            "altered": tally["altered"].total(),
            "histogram": histogram(tally["buckets"]),
        }
    if not any(receipt.rows for receipt in receipts):
        reasons = ", ".join(f"{reason} {rows:,}" for reason, rows in unanswered.most_common())
        advice = " Rows need room for an answer: generate them with a reserve." * ("no_room" in unanswered)
        raise LonggenError(
            f"The model answered no row ({reasons}), so there is no dataset. {output.path / FAILURES} has its "
            f"replies.{advice} To try again, add --overwrite; replies that came are not paid for twice."
        )
    manifest = {
        **{key: value for key, value in source.items() if key not in ("fingerprint", "libraries", "result")},
        "command": "answer",
        "answered_from": source["fingerprint"],
        "earlier_models": [*source.get("earlier_models", ()), *filter(None, [source.get("model")])],
        "model": account | {"unanswered": dict(unanswered.most_common())},
        "missing": {split: dict(reasons) for split, reasons in missing.items() if reasons},
        "splits": splits,
    }
    if (wording := run.dataset.path / WORDING).exists():
        output.put(WORDING, wording.read_text("utf-8"))
    generated = "tasks" in source.get("config", {}) and not source["config"].get("mix")
    card = write_card(manifest) if generated else f"# A dataset answered with longgen\n{card_section(manifest)}"
    output.finish(receipts, manifest, card)


def answer(
    path: str | Path,
    *,
    model: str,
    out: str | Path,
    base_url: str | None = None,
    backend: str | None = None,
    splits: Sequence[str] = (),
    tasks: Sequence[str] = (),
    tokenizer: str | None = None,
    set: Sequence[str] | Mapping[str, Any] = (),
    overwrite: bool = False,
) -> dict[str, Any]:
    """Copy a dataset to `out`, with completions that a model wrote and the tasks' scorers accepted.

    `set` gives further keys of a config's `model` section. Rows outside `splits` and `tasks` are copied as
    they are. The result has `ok` (no row was dropped), `out`, the counts `answered`, `kept` and `dropped`,
    `warnings`, the `usage` of this call alone, and the `manifest`.
    """
    options = model_options({"name": model, "base_url": base_url, "backend": backend}, set)
    dataset = open_dataset(path)
    chosen = sorted({dataset.choose_split(split) for split in splits} or dataset.splits)
    names = _tasks(dataset, chosen, tasks)
    run = _Run(dataset, options, _tokenizer(dataset, tokenizer), chosen, names)
    if Path(out).resolve().is_relative_to(dataset.path.resolve()):
        raise InputError(f"{out} is inside the dataset that it would answer. Give --out another folder.")
    warnings = _cramped(run)
    shards = [(split, n) for split in dataset.splits for n in range(len(dataset.shards(split)))]
    identity = fingerprint(["answer", dataset.manifest["splits"], options.identity(), chosen, names])
    inputs = [str(dataset.path / MANIFEST), options.name, run.tokenizer.name, *filter(None, [options.cache])]
    compress = dataset.manifest.get("config", {}).get("compress", False)
    with (
        open_output(out, identity, overwrite=overwrite, inputs=inputs, compress=compress) as output,
        ModelClient(options, run.tokenizer, output.work) as teacher,
        progress("answering", len(shards), "shards") as advance,
    ):
        if not output.is_complete():
            rounds, receipts = Rounds(teacher), []
            for warning in warnings:
                print(f"warning: {warning}", file=sys.stderr)
            for split, number in shards:
                receipts.append(run.shard(rounds, output, split, number))
                advance(1)
            _finish(run, output, receipts)
    manifest = open_dataset(out).manifest
    account = manifest["model"]
    return {
        "ok": not account["missing"],
        "out": str(out),
        "answered": account["accepted"],
        "kept": account["kept"],
        "dropped": account["missing"],
        "warnings": warnings,
        "usage": teacher.usage,
        "manifest": manifest,
    }
