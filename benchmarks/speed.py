"""longgen beside lm-eval's RULER generator: the same text, tokenizer and lengths, one core each, in one run.

    pip install ".[benchmarks]" && python benchmarks/speed.py

Every cell is a fresh process. Rates are in CPU time and leave start-up out, for both tools: the peer's is its
search for a haystack size, and longgen's is loading, planning and a first shard. longgen's rate includes
hashing and writing its shards; the peer's rows stay in memory.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from longgen.core.parallel import WORKER_ENV

TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"
PLANTED = ("needle", "multi_hop", "ordinal_recall", "entity_tracking")
PLANTED += ("reconciliation", "summarisation", "aggregation", "timeline")
LENGTHS = {"4k": 4096, "32k": 32768, "128k": 131072, "1M": 1048576}
PEER_LONGEST = 131072  # its search for a size takes time in the square of the length: over half an hour at 1M
PEER_TOKENS = 2 * 1024**2


def _text() -> str:
    import gzip

    from longgen.resources import packaged

    with gzip.open(packaged("data", "state-of-the-union.jsonl.gz")) as file:
        return "\n\n".join(json.loads(line)["text"] for line in file)


def _peer(length: int) -> tuple[int, float]:
    from lm_eval.tasks.ruler import niah_utils, prepare_niah
    from transformers import AutoTokenizer

    started = []

    def at_first_row(rows: Any, **_: Any) -> Any:
        started.append(time.process_time())
        return rows

    prepare_niah.tqdm = at_first_row
    rows = prepare_niah.generate_samples(
        _text().split(),
        AutoTokenizer.from_pretrained(TOKENIZER),
        max_seq_length=length,
        type_haystack="essay",
        type_needle_k="words",
        type_needle_v="numbers",
        template=niah_utils.TEMPLATE,
        num_samples=PEER_TOKENS // length,
    )
    return sum(row["length"] for row in rows), started[0]


def _ceiling(length: int, tokens: int) -> tuple[int, float]:
    from longgen.tokens import load_tokenizer

    tokenizer, text = load_tokenizer(TOKENIZER), _text()
    pieces = [text[start : start + 5 * length] for start in range(0, len(text), 5 * length)]
    once = sum(map(tokenizer.count, pieces))
    started = time.process_time()
    return sum(tokenizer.count(piece) for piece in pieces * (tokens // once)), started


def _longgen(task: str, source: str, length: int, tokens: int) -> tuple[int, float]:
    from longgen.pipeline.generate import prepare
    from longgen.pipeline.shard import ShardJob, run_shard
    from longgen.storage.output import Output

    split = {"tokens": tokens + 8 * 1024**2, "lengths": [length]}
    recipe, plans = prepare({"tasks": [{"name": task, "source": source}], "splits": {"train": split}}, ())
    with tempfile.TemporaryDirectory() as folder:
        parts = enumerate(plans["train"].cut(recipe.config.shard_tokens))
        first, *rest = (ShardJob(recipe, Output(Path(folder), "run", recipe.config.compress), *part) for part in parts)
        run_shard(first)
        started = time.process_time()
        return sum(sum(run_shard(job).stats["tokens"].values()) for job in rest), started


def _measure(task: str, source: str, length: int, tokens: int) -> dict[str, float]:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    if task == "peer":
        made, started = _peer(length)
    else:
        made, started = _ceiling(length, tokens) if task == "ceiling" else _longgen(task, source, length, tokens)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
    return {"rate": made / (time.process_time() - started), "start": started, "megabytes": peak}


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
    parser.add_argument("--tokens", type=int, default=16 * 1024**2, help="how many are timed in each longgen cell")
    parser.add_argument("--cell", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.cell:
        print(json.dumps(_measure(*json.loads(args.cell))))
        return
    _cell("needle", "corpus", 32768, 1024**2)  # builds the corpus's index, if it is not there yet
    lines = [("peer", "corpus"), ("ceiling", "corpus")]
    lines += [(t, s) for s in ("corpus", "world") for t in args.tasks if (t, s) != ("documents", "world")]
    print("Million tokens a second (times the peer's). Start-up is at the first length, and memory at the last.\n")
    print(f"| Task | Source | {' | '.join(args.lengths)} | Start-up, s | Peak, MB |")
    print("|---|---|" + "---:|" * (len(args.lengths) + 2))
    peer: dict[str, float] = {}
    for task, source in lines:
        lengths = [name for name in args.lengths if task != "peer" or LENGTHS[name] <= PEER_LONGEST]
        cells = {name: _cell(task, source, LENGTHS[name], args.tokens) for name in lengths}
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
