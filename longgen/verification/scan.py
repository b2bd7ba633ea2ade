"""One pass over a stored dataset: reads each shard once, and hands its rows to the workers that check them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pyarrow as pa

from longgen.core.errors import InputError
from longgen.core.executors import Executor
from longgen.core.progress import progress
from longgen.core.seeding import stream
from longgen.models.tokens import Tokenizer
from longgen.reading.files.own_output import MANIFEST, local_reader
from longgen.storage.companions import damaged_companions
from longgen.storage.dataset import StoredDataset
from longgen.storage.shards import read_with_hash
from longgen.verification.prompts import PromptReader
from longgen.verification.report import VerifyReport
from longgen.verification.shard import CheckJob, RowChecker
from longgen.verification.sources import SourceDocuments
from longgen.verification.traces import Traces

_JOB_BYTES = 4 * 1024**2
_TOKENS_PER_WORKER = 12 * 1024**2


class DatasetScan:
    """One pass over a dataset's rows, or over a random sample of them.

    Args:
        dataset: The dataset.
        report: Takes the faults and the findings.
        executor: Runs the checks.
        sample: The number of rows to check. By default all.
        sources: The corpus, if labels are to be checked against their source.
        recount_all: Count every row with transformers, and not only a sample.

    Attributes:
        doc_ids: The ids of the corpus documents in each split that has been read.
    """

    def __init__(
        self,
        dataset: StoredDataset,
        report: VerifyReport,
        executor: Executor,
        sample: int | None = None,
        sources: SourceDocuments | None = None,
        recount_all: bool = False,
    ) -> None:
        self.dataset, self._report, self._executor, self._sources = dataset, report, executor, sources
        self._recount_all, self._wording = recount_all, dataset.wording()
        self.doc_ids: dict[str, set[str]] = {}
        rows = {split: dataset.n_rows(split) for split in dataset.splits}
        self._chosen: dict[str, set[int] | range] = {split: range(count) for split, count in rows.items()}
        if sample and sample < sum(rows.values()):
            picks, first = stream(0, "verify").sample(range(sum(rows.values())), sample), 0
            for split, count in rows.items():
                self._chosen[split] = {n - first for n in picks if 0 <= n - first < count}
                first += count
        for name in damaged_companions(dataset.manifest, local_reader(dataset.path)):
            split, _, file = name.rpartition("/")
            report.fault("hashes", split, file, "it is missing, or does not agree with the manifest")

    def _batches(self, split: str, shard: Mapping[str, Any]) -> Iterator[pa.RecordBatch]:
        """Yield a shard's batches. One with the wrong hash is reported, and still read as far as it can be."""
        try:
            found, batches = read_with_hash(self.dataset.path / shard["path"])
            if found != shard["sha256"]:
                self._report.fault("hashes", split, shard["path"], "its SHA-256 is not the manifest's")
            yield from batches
        except InputError as error:
            self._report.fault("hashes", split, shard["path"], f"it is missing or unreadable: {error}")

    def _jobs(self, split: str, listed: Traces, traced: bool) -> Iterator[CheckJob]:
        """Yield a split's chosen rows. The document ids of all its rows, which are cheap, are added to `listed`."""
        chosen, ids, pairs, rows = self._chosen[split], Counter[str](), Counter[tuple[str, str]](), 0
        for shard in self.dataset.manifest["splits"][split]["shards"]:
            job, size = CheckJob(split, [], opens_shard=True, traced=traced), 0
            for batch in self._batches(split, shard):
                ids.update(batch["id"].to_pylist() if "id" in batch.schema.names else ())
                if "pair_id" in batch.schema.names and batch["pair_id"].null_count < batch.num_rows:
                    pairs.update(zip(batch["task"].to_pylist(), batch["pair_id"].to_pylist(), strict=True))
                if "doc_ids" in batch.schema.names and pa.types.is_list(batch["doc_ids"].type):
                    listed.doc_ids.update(batch["doc_ids"].flatten().unique().to_pylist())
                wanted = [n for n in range(batch.num_rows) if rows + n in chosen]
                rows += batch.num_rows
                if wanted:
                    job.batches.append(batch if len(wanted) == batch.num_rows else batch.take(wanted))
                    if (size := size + job.batches[-1].nbytes) >= _JOB_BYTES:
                        yield job
                        job, size = CheckJob(split, [], opens_shard=False, traced=traced), 0
            if job.batches:
                yield job
        if rows != (stated := self.dataset.n_rows(split)):
            self._report.fault("hashes", split, MANIFEST, f"it lists {stated:,} rows, and {rows:,} are there")
        if self.dataset.manifest.get("command") == "generate":
            if twice := [id for id, n in ids.items() if n > 1]:
                self._report.fault("columns", split, twice[0], f"{len(twice):,} ids are each on several rows")
            whole_pair = max(pairs.values(), default=0)
            for (task, _), size in pairs.items():
                if size < whole_pair:
                    self._report.unpaired[split, task] += size

    def _traces(self, splits: Sequence[str], tokenizer: Tokenizer | None, traced: bool) -> Iterator[tuple[str, Traces]]:
        """Stream the splits' traces, or unless `traced`, empty ones. With a tokenizer, also check their rows."""
        listed = {split: Traces() for split in splits}
        jobs = (job for split in splits for job in self._jobs(split, listed[split], traced))
        rows = {split: len(self._chosen[split]) for split in splits}
        stats = self.dataset.manifest["splits"]
        tokens = sum(rows[s] * max(stats[s].get("tokens", 0) // max(stats[s]["rows"], 1), 256) for s in splits)
        useful_workers = 1 + tokens * (10 if self._recount_all else 1) / _TOKENS_PER_WORKER
        checker = RowChecker(stats, PromptReader(self._wording), tokenizer, self._sources, self._recount_all)
        with progress(f"verifying {', '.join(splits)}", sum(rows.values())) as advance:
            for findings in self._executor.run(checker, jobs, max_useful_workers=useful_workers):
                advance(findings.rows)
                if tokenizer:
                    self._report.add(findings)
                yield findings.split, findings.traces
        self.doc_ids |= {split: traces.doc_ids for split, traces in listed.items()}
        yield from listed.items()

    def held_out_traces(self, tokenizer: Tokenizer | None) -> dict[str, Traces]:
        """Return each held-out split's traces, merged in memory. With a tokenizer, also check their rows."""
        gathered = {split: Traces() for split in self.dataset.splits if split != "train"}
        for split, traces in self._traces(list(gathered), tokenizer, traced=True):
            gathered[split].merge(traces)
        return gathered

    def train_traces(self, tokenizer: Tokenizer | None, *, traced: bool = True) -> Iterator[Traces]:
        """Stream the traces of the `train` split, if there is one. With a tokenizer, also check its rows."""
        splits = [split for split in self.dataset.splits if split == "train"]
        return (traces for _, traces in self._traces(splits, tokenizer, traced))
