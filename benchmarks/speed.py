"""longgen beside lm-eval's RULER generator: the same text, tokenizer and lengths, one core each, in one run.

    pip install ".[benchmarks]" && python benchmarks/speed.py CORPUS.jsonl

The corpus has a `text` in each line. docs/speed.md gives the method. The peer needs NLTK's punkt_tab, which it
downloads unless NLTK_DATA holds it.
"""

import argparse
import json
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from running import LONGGEN, run
from task_names import PLANTED

from longgen.core.executors import WORKER_ENV, collect_garbage_seldom
from longgen.core.units import parse_length

TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"
REAL_TEXT = ("quote", "versions", "mentions", "digest", "reconstruction")
PEER_WORDS = 1_000_000
PEER_TOKENS, PLANTED_TOKENS, REAL_TEXT_TOKENS, WHOLE_WAY_TOKENS = (n * 1024**2 for n in (2, 12, 2, 32))


class Cell(NamedTuple):
    """Tokens a second over all of a run's rows, and the seconds before its first row. Both are in CPU time."""

    rate: float
    start: float


def _peer(corpus: str, length: int) -> Cell:
    from lm_eval.tasks.ruler import niah_utils, prepare_niah
    from transformers import AutoTokenizer

    from longgen.reading.files.records import read_records

    times = []

    def timed(numbers: range, **_: Any) -> Iterator[int]:
        """Stands in for the progress bar around the peer's loop over rows."""
        times.append(time.process_time())
        yield from numbers
        times.append(time.process_time())

    prepare_niah.tqdm = timed
    words = (word for record in read_records(corpus) for word in record.fields["text"].split())
    rows = prepare_niah.generate_samples(
        list(islice(words, PEER_WORDS)),
        AutoTokenizer.from_pretrained(TOKENIZER),
        max_seq_length=length,
        type_haystack="essay",
        type_needle_k="words",
        type_needle_v="numbers",
        template=niah_utils.TEMPLATE,
        num_samples=max(PEER_TOKENS // length, 2),
    )
    return Cell(sum(row["length"] for row in rows) / (times[1] - times[0]), times[0])


def _config(corpus: str, tasks: list[dict[str, str]], length: int, tokens: int) -> dict[str, Any]:
    return {"corpus": {"paths": [corpus]}, "tasks": tasks, "splits": {"train": {"tokens": tokens, "lengths": [length]}}}


def _longgen(corpus: str, task: str, source: str, length: int) -> Cell:
    from longgen.generation.generate import prepare
    from longgen.generation.shard import ShardJob, ShardWorker
    from longgen.storage.folder import Folder
    from longgen.storage.life_cycle import Run
    from longgen.storage.writer import DatasetWriter

    collect_garbage_seldom()  # as the command line does
    tokens = REAL_TEXT_TOKENS if task in REAL_TEXT else PLANTED_TOKENS
    maker, plans, _ = prepare(_config(corpus, [{"name": task, "source": source}], length, tokens), ())
    maker.recipe.tokenizer.count("a")  # loads it
    with tempfile.TemporaryDirectory() as folder:
        worker, start = ShardWorker(maker, DatasetWriter(Run(Folder(Path(folder)), "run"))), time.process_time()
        shards = enumerate(plans["train"].cut(maker.recipe.config.shard_tokens))
        made = sum(sum(worker(ShardJob(*shard)).stats["tokens"].values()) for shard in shards)
        return Cell(made / (time.process_time() - start), start)


def _whole_way(corpus: str, length: int) -> Cell:
    """Index, generate, verify and pack with the command line, from an empty cache and with all start-up."""
    with tempfile.TemporaryDirectory() as name:
        folder, env = Path(name), {**WORKER_ENV, "LONGGEN_CACHE": f"{name}/cache"}
        config = _config(corpus, [{"name": task, "source": "corpus"} for task in PLANTED], length, WHOLE_WAY_TOKENS)
        (folder / "config.json").write_text(json.dumps(config))
        commands = [
            ["generate", folder / "config.json", "--out", folder / "rows"],
            ["verify", folder / "rows"],
            ["pack", folder / "rows", "--window", 2 * length, "--out", folder / "packs"],
        ]
        steps = [run([*LONGGEN, *command, "--workers", 1, "--json"], env) for command in commands]
    print(f"whole way at {length}: {', '.join(f'{step.cpu:.1f} s' for step in steps)}", file=sys.stderr)
    return Cell(json.loads(steps[-1].output)["tokens"] / sum(step.cpu for step in steps), 0)


def _in_new_process(*arguments: Any) -> Cell:
    done = run([sys.executable, __file__, arguments[0], "--cell", json.dumps(arguments[1:])], WORKER_ENV)
    return Cell(*json.loads(done.output.splitlines()[-1]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("--lengths", nargs="+", default=["4k", "32k"])
    parser.add_argument("--tasks", nargs="+", default=[*PLANTED, *REAL_TEXT, "documents"])
    parser.add_argument("--cell", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.cell:
        cell = json.loads(args.cell)
        print(json.dumps(_peer(args.corpus, *cell) if len(cell) == 1 else _longgen(args.corpus, *cell)))
        return
    args.corpus = str(Path(args.corpus).resolve())
    lengths = list(map(parse_length, args.lengths))
    run([*LONGGEN, "corpus", args.corpus])  # builds the index
    peer = [_in_new_process(args.corpus, length) for length in lengths]

    def show(name: str, cells: list[Cell]) -> None:
        rates = [
            f"{own.rate / 1e6:.2f}" + (f" ({own.rate / other.rate:.1f}×)" if cells is not peer else "")
            for own, other in zip(cells, peer, strict=True)
        ]
        start = f"{cells[-1].start:.1f}" if cells[-1].start else "included"
        print(f"| {name} | {' | '.join(rates)} | {start} |", flush=True)

    print(f"| Million tokens a second | {' | '.join(args.lengths)} | Start-up, s |\n|---|{'--:|' * (len(lengths) + 1)}")
    show("RULER's needle", peer)
    for task in args.tasks:
        show(f"`{task}`", [_in_new_process(args.corpus, task, "corpus", length) for length in lengths])
    show("`needle` in simulated documents", [_in_new_process(args.corpus, "needle", "world", n) for n in lengths])
    show("The whole way", [_whole_way(args.corpus, length) for length in lengths])


if __name__ == "__main__":
    main()
