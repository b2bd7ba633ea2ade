"""longgen beside lm-eval's RULER generator: the same text, tokenizer and lengths, one core each, in one run.

    pip install ".[benchmarks]" && python benchmarks/speed.py

Every cell is a fresh process, and gives the best of its four timed parts. Rates are in CPU time and leave start-up
out, for both tools: the peer's is its search for a haystack size, and longgen's is loading, planning and a first
shard. longgen's rate includes hashing and writing its shards; the peer's rows stay in memory. The peer needs NLTK's
punkt_tab, which it downloads unless NLTK_DATA holds it.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from longgen.core.executors import WORKER_ENV
from longgen.pipeline.shard import ShardWorker
from longgen.storage.folder import Folder
from longgen.storage.run import Run
from longgen.storage.writer import DatasetWriter

TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"
PLANTED = ("needle", "multi_hop", "ordinal_recall", "entity_tracking")
PLANTED += ("reconciliation", "summarisation", "aggregation", "timeline")
LENGTHS = {"4k": 4096, "32k": 32768, "128k": 131072, "1M": 1048576}
PEER_LONGEST = 131072  # its search for a size takes time in the square of the length: over half an hour at 1M
PEER_TOKENS = 2 * 1024**2
PARTS, PART_TOKENS = 4, 4 * 1024**2


def _text() -> str:
    import gzip

    from longgen.resources import packaged

    with gzip.open(packaged("data", "state-of-the-union.jsonl.gz")) as file:
        return "\n\n".join(json.loads(line)["text"] for line in file)


def _peer(length: int, lap: Callable[[int], None]) -> None:
    from lm_eval.tasks.ruler import niah_utils, prepare_niah
    from transformers import AutoTokenizer

    def timed(numbers: range, **_: Any) -> Iterator[int]:
        """Stands in for the progress bar around the peer's loop over rows."""
        for part in range(PARTS):
            lap(0)
            yield from numbers[part * len(numbers) // PARTS : (part + 1) * len(numbers) // PARTS]
            lap(len(numbers) // PARTS * length)  # a little more than it made, since its rows fall short

    prepare_niah.tqdm = timed
    prepare_niah.generate_samples(
        _text().split(),
        AutoTokenizer.from_pretrained(TOKENIZER),
        max_seq_length=length,
        type_haystack="essay",
        type_needle_k="words",
        type_needle_v="numbers",
        template=niah_utils.TEMPLATE,
        num_samples=PEER_TOKENS // length,
    )


def _ceiling(length: int, lap: Callable[[int], None]) -> None:
    from longgen.tokens import load_tokenizer

    tokenizer, text = load_tokenizer(TOKENIZER), _text()
    pieces = [text[start : start + 5 * length] for start in range(0, len(text), 5 * length)]
    for part in range(1 + PARTS):
        lap(sum(map(tokenizer.count, pieces)) * bool(part))


def _longgen(task: str, source: str, length: int, lap: Callable[[int], None]) -> None:
    from longgen.pipeline.generate import prepare
    from longgen.pipeline.shard import ShardJob

    split = {"tokens": (1 + PARTS) * PART_TOKENS, "lengths": [length]}
    maker, plans, _ = prepare({"tasks": [{"name": task, "source": source}], "splits": {"train": split}}, ())
    with tempfile.TemporaryDirectory() as folder:
        worker = ShardWorker(maker, DatasetWriter(Run(Folder(Path(folder)), "run")))
        parts = enumerate(plans["train"].cut(PART_TOKENS))
        for number, slots in parts:
            receipt = worker(ShardJob(number, slots))
            lap(sum(receipt.stats["tokens"].values()) * bool(number))


def _measure(task: str, source: str, length: int) -> dict[str, float]:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    laps: list[tuple[int, float]] = []

    def lap(tokens: int) -> None:
        """So many tokens were made since the last lap. The first lap ends the start-up."""
        laps.append((tokens, time.process_time()))

    if task in ("peer", "ceiling"):
        (_peer if task == "peer" else _ceiling)(length, lap)
    else:
        _longgen(task, source, length, lap)
    rate = max(tokens / (end - start) for (_, start), (tokens, end) in pairwise(laps) if tokens)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
    return {"rate": rate, "start": laps[0][1], "megabytes": peak}


def _cell(*arguments: Any) -> dict[str, float]:
    env = {**os.environ, **WORKER_ENV}  # one thread
    done = subprocess.run([sys.executable, __file__, "--cell", json.dumps(arguments)], env=env, capture_output=True)
    if done.returncode:
        sys.exit(f"{arguments} failed:\n{done.stderr.decode()}")
    return dict(json.loads(done.stdout.splitlines()[-1]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--lengths", nargs="+", choices=LENGTHS, default=list(LENGTHS))
    parser.add_argument("--tasks", nargs="+", default=[*PLANTED, "documents"])
    parser.add_argument("--cell", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.cell:
        print(json.dumps(_measure(*json.loads(args.cell))))
        return
    _cell("needle", "corpus", 32768)  # builds the corpus's index, if it is not there yet
    lines = [("peer", "corpus"), ("ceiling", "corpus")]
    lines += [(t, s) for s in ("corpus", "world") for t in args.tasks if (t, s) != ("documents", "world")]
    print("Million tokens a second (times the peer's). Start-up is at the first length, and memory at the last.\n")
    print(f"| Task | Source | {' | '.join(args.lengths)} | Start-up, s | Peak, MB |")
    print("|---|---|" + "---:|" * (len(args.lengths) + 2))
    peer: dict[str, float] = {}
    for task, source in lines:
        lengths = [name for name in args.lengths if task != "peer" or LENGTHS[name] <= PEER_LONGEST]
        cells = {name: _cell(task, source, LENGTHS[name]) for name in lengths}
        peer = peer or {name: cell["rate"] for name, cell in cells.items()}
        shown = [
            f"{cells[name]['rate'] / 1e6:.{2 if task == 'peer' else 1}f}"
            + (f" ({cells[name]['rate'] / peer[name]:.0f}×)" if name in peer and task != "peer" else "")
            if name in cells
            else "not run"
            for name in args.lengths
        ]
        start, peak = (cells[lengths[0]]["start"], cells[lengths[-1]]["megabytes"]) if cells else (0, 0)
        print(f"| {task} | {source} | {' | '.join(shown)} | {start:.1f} | {peak:.0f} |", flush=True)


if __name__ == "__main__":
    main()
