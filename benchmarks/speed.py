"""longgen beside lm-eval's RULER generator: the same text, tokenizer and lengths, one core each, in one run.

    pip install ".[benchmarks]" && python -m nltk.downloader punkt_tab
    python benchmarks/speed.py ARTICLES.jsonl --meetings M.jsonl --revisions R.jsonl --tables T.csv --code REPOS/ ...

The articles have a `text` in each line. Each other input is a path, or an entry of `corpus.paths` in YAML, and a row
whose input is not given is left out. docs/speed.md gives the method.
"""

import argparse
import json
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from running import LONGGEN, run
from task_names import PLANTED

from longgen.core.executors import WORKER_ENV, collect_garbage_seldom
from longgen.core.units import format_length, parse_length

TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"
CONTEXT_EXTENSION = Path(__file__).parents[1] / "configs" / "context-extension.yaml"
PEER_WORDS = 1_000_000
PEER_TOKENS, WHOLE_WAY_TOKENS = 4 * 1024**2, 32 * 1024**2
TOKENS_PER_MULTIPLE = 1024**2
"""A run has so many tokens for each multiple of the peer's speed in its floor, so that the timed runs last alike."""
FIRST_SHARD_TOKENS, ENOUGH_SECONDS = 512 * 1024, 3
"""Each shard is twice the one before, and a slow run ends with the shard that passes so many seconds."""
UNTIMED_ROWS = 2
"""Each tool first makes so many rows off the clock, which takes one-off imports out of its rate."""
COMMAND_ROWS = 200

INPUTS: dict[str, dict[str, Any]] = {
    "articles": {},
    "meetings": {},
    "revisions": {"version_of": "work"},
    "contracts": {},
    "reports": {},
    "tables": {"table": True},
    "code": {"collection": "folder"},
    "labels": {"label_field": "label"},
    "logs": {},
}
"""The inputs, each with the keys that its entry of `corpus.paths` has unless it is given others."""

Floors = dict[int, float]
ON_PLANTED: Floors = {4096: 6, 32768: 20}
ON_PROSE: Floors = {4096: 6, 32768: 15}
ON_STRUCTURE: Floors = {4096: 3, 32768: 8}
ON_WHOLE_WAY: Floors = {4096: 1.5, 32768: 4}
CONVERSATION = {"per_context": 8, "format": {"turns": True, "answer": "prose"}}


class Line(NamedTuple):
    """A line of the table: a task on one input, with the least multiple of the peer's speed at each length."""

    task: str
    floors: Floors
    input: str = "articles"
    source: str = "corpus"
    options: Mapping[str, Any] = {}


LINES = {
    **{task: Line(task, ON_PLANTED) for task in PLANTED},
    **{task: Line(task, ON_PROSE) for task in ("quote", "mentions", "digest", "versions")},
    "revisions": Line("versions", ON_PROSE, "revisions"),
    "speakers": Line("speakers", ON_PROSE, "meetings"),
    "reconstruction": Line("reconstruction", ON_STRUCTURE),
    "clauses": Line("clauses", {32768: 8}, "contracts"),
    "figures": Line("figures", {32768: 8}, "reports"),
    "table_qa": Line("table_qa", ON_STRUCTURE, "tables"),
    "code_qa": Line("code_qa", ON_STRUCTURE, "code"),
    "classification": Line("classification", ON_STRUCTURE, "labels"),
    "tool_log": Line("tool_log", ON_STRUCTURE, "logs"),
    "documents": Line("documents", {}),
    "questions": Line("documents", {32768: 10}, "reports", options={"questions": 12}),
    "turns": Line("figures", {32768: 6}, "reports", options=CONVERSATION),
    "contract_questions": Line("documents", {32768: 10}, "contracts", options={"questions": 12}),
    "contract_turns": Line("clauses", {32768: 6}, "contracts", options=CONVERSATION),
    "cite": Line("figures", {}, "reports", options={"format": {"cite": True}}),
    "hidden": Line("figures", {}, "reports", options={"hidden_question": True}),
    "simulated": Line("needle", {}, source="world"),
}
CHOICES = [*LINES, "whole", "commands"]


class Cell(NamedTuple):
    """Tokens a second over a run's timed rows, and the seconds before the first of those. Both are in CPU time."""

    rate: float
    start: float


def _peer(corpus: str, length: int) -> Cell:
    import nltk

    nltk.data.find("tokenizers/punkt_tab")  # raises where the peer would start a download

    from lm_eval.tasks.ruler import niah_utils, prepare_niah
    from transformers import AutoTokenizer

    from longgen.reading.files.records import read_records

    times = []

    def timed(numbers: range, **_: Any) -> Iterator[int]:
        """Stands in for the progress bar around the peer's loop over rows."""
        yield from numbers[:UNTIMED_ROWS]
        times.append(time.process_time())
        yield from numbers[UNTIMED_ROWS:]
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
        num_samples=UNTIMED_ROWS + max(PEER_TOKENS // length, 2),
    )
    return Cell(sum(row["length"] for row in rows[UNTIMED_ROWS:]) / (times[1] - times[0]), times[0])


def _longgen(corpus: str | dict[str, Any], entry: dict[str, Any], length: int, multiple: float | None = None) -> Cell:
    from longgen.generation.generate import prepare
    from longgen.generation.shard import ShardJob, ShardWorker
    from longgen.storage.folder import Folder
    from longgen.storage.life_cycle import Run
    from longgen.storage.writer import DatasetWriter

    collect_garbage_seldom()  # as the command line does
    rows = UNTIMED_ROWS + max(int((multiple or 12) * TOKENS_PER_MULTIPLE) // length, 2)
    splits = {"train": {"rows": rows, "lengths": [length]}}
    config = {"corpus": {"paths": [corpus]}, "tasks": [entry], "splits": splits}
    maker, plans, _ = prepare(config, ())
    slots = plans["train"]
    with tempfile.TemporaryDirectory() as folder:
        worker = ShardWorker(maker, DatasetWriter(Run(Folder(Path(folder)), "run")))

        def make(number: int, first: int, count: int) -> int:
            shard = replace(slots, first=first, table=slots.table[first : first + count])
            return int(sum(worker(ShardJob(number, shard)).stats["tokens"].values()))

        make(0, 0, UNTIMED_ROWS)
        start, made, first, number = time.process_time(), 0, UNTIMED_ROWS, 1
        while first < len(slots) and time.process_time() - start < ENOUGH_SECONDS:
            count = max(min(FIRST_SHARD_TOKENS << (number - 1), maker.recipe.config.shard_tokens) // length, 1)
            made, first, number = made + make(number, first, count), first + count, number + 1
        return Cell(made / (time.process_time() - start), start)


def _in_new_process(corpus: str | dict[str, Any], *arguments: Any) -> Cell:
    done = run([sys.executable, __file__, json.dumps(corpus), "--cell", json.dumps(arguments)], WORKER_ENV)
    return Cell(*json.loads(done.output.splitlines()[-1]))


def _context_extension(folder: Path, corpus: str, splits: dict[str, Any]) -> Path:
    """Write a config with the tasks of `context-extension`, and return its path."""
    tasks = yaml.safe_load(CONTEXT_EXTENSION.read_text())["tasks"]
    (folder / "config.json").write_text(json.dumps({"corpus": {"paths": [corpus]}, "tasks": tasks, "splits": splits}))
    return folder / "config.json"


def _whole_way(corpus: str, length: int) -> Cell:
    """Index, generate, verify and pack with the command line, from an empty cache and with all start-up."""
    with tempfile.TemporaryDirectory() as name:
        folder, env = Path(name), {**WORKER_ENV, "LONGGEN_CACHE": f"{name}/cache"}
        config = _context_extension(folder, corpus, {"train": {"tokens": WHOLE_WAY_TOKENS, "lengths": [length]}})
        commands = [
            ["generate", config, "--out", folder / "rows"],
            ["verify", folder / "rows"],
            ["pack", folder / "rows", "--window", 2 * length, "--out", folder / "packs"],
        ]
        steps = [run([*LONGGEN, *command, "--workers", 1, "--json"], env) for command in commands]
    seconds = ", ".join(f"{command[0]} {step.cpu:.1f} s" for command, step in zip(commands, steps, strict=True))
    print(f"The whole way at {format_length(length)}: {seconds}", file=sys.stderr)
    return Cell(json.loads(steps[-1].output)["tokens"] / sum(step.cpu for step in steps), 0)


def _commands(corpus: str, tenths: int) -> dict[str, str]:
    """Time `init` on some tenths of the corpus from an empty cache, and the others on `COMMAND_ROWS` for each tenth."""
    from longgen.reading.files.records import read_records
    from longgen.storage.dataset import open_dataset

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        part, data, replies = folder / "part.jsonl", folder / "rows", folder / "replies.jsonl"
        records = (record.fields for n, record in enumerate(read_records(corpus)) if n % 10 < tenths)
        part.write_text("".join(json.dumps(dict(fields)) + "\n" for fields in records))
        config = _context_extension(folder, corpus, {"test": {"rows": COMMAND_ROWS * tenths, "lengths": ["4k", "8k"]}})
        run([*LONGGEN, "generate", config, "--out", data], WORKER_ENV)
        rows = list(open_dataset(data).rows("test", ["id", "completion"]))
        # Every second reply is that of the row before, and so is wrong.
        answers = ((row["id"], rows[n - n % 2]["completion"][-1]["content"]) for n, row in enumerate(rows))
        replies.write_text("".join(json.dumps({"id": id, "prediction": reply}) + "\n" for id, reply in answers))
        commands = [
            (["init", part, "--out", folder / "made.yaml"], {"LONGGEN_CACHE": f"{name}/cache"}),
            (["verify", data, "--workers", 1], {}),
            (["score", data, replies], {}),
            (["report", data, replies, "--out", folder / "report.html"], {}),
        ]
        done = {str(command[0]): run([*LONGGEN, *command], WORKER_ENV | env) for command, env in commands}
    return {command: f"{step.cpu:.1f} s, {step.megabytes:.0f} MB" for command, step in done.items()}


def _entry(name: str, given: Any) -> dict[str, Any]:
    """Return the entry of `corpus.paths` for one input."""
    return INPUTS[name] | (given if isinstance(given, dict) else {"path": given})


def _beside_peer(cell: Cell, peer: Cell, floor: float | None) -> str:
    multiple = cell.rate / peer.rate
    beside = "" if floor is None else f", {'**under** ' * (multiple < floor)}floor {floor:g}×"
    return f"{cell.rate / 1e6:.2f} ({multiple:.1f}×{beside})"


def _show_rates(args: argparse.Namespace) -> None:
    lengths = list(map(parse_length, args.lengths))
    peer = [_in_new_process(args.articles, length) for length in lengths]

    def show(name: str, cells: list[Cell], floors: Floors) -> None:
        rates = " | ".join(map(_beside_peer, cells, peer, map(floors.get, lengths)))
        print(f"| {name} | {rates} | {f'{cells[-1].start:.1f}' if cells[-1].start else 'included'} |", flush=True)

    print(f"| Million tokens a second | {' | '.join(args.lengths)} | Start-up, s |\n|---|{'--:|' * (len(lengths) + 1)}")
    show("RULER's needle", peer, {})
    for task, floors, input, source, options in (LINES[name] for name in args.only if name in LINES):
        if given := getattr(args, input):
            where = " in simulated documents" if source == "world" else f" on {input}" * (input != "articles")
            entry, form = {"name": task, "source": source, **options}, yaml.safe_dump(options, default_flow_style=True)
            cells = [_in_new_process(_entry(input, given), entry, n, floors.get(n)) for n in lengths]
            show(f"`{task}`{where}" + f" with `{form.strip()[1:-1]}`" * bool(options), cells, floors)
        else:
            print(f"`{task}` on {input} is left out: give --{input}.", file=sys.stderr)
    if "whole" in args.only:
        show("The whole way", [_whole_way(args.articles, length) for length in lengths], ON_WHOLE_WAY)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name, keys in INPUTS.items():
        flag = name if name == "articles" else f"--{name}"
        parser.add_argument(flag, type=yaml.safe_load, help=f"read with {keys}" if keys else None)
    parser.add_argument("--lengths", nargs="+", default=["4k", "32k"])
    parser.add_argument("--only", nargs="+", default=CHOICES, choices=CHOICES, metavar="ROW", help=", ".join(CHOICES))
    parser.add_argument("--cell", type=json.loads, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.cell:
        print(
            json.dumps(_peer(args.articles, *args.cell) if len(args.cell) == 1 else _longgen(args.articles, *args.cell))
        )
        return
    args.articles = str(Path(args.articles).resolve())
    if set(args.only) != {"commands"}:
        _show_rates(args)
    if "commands" in args.only:
        small, large = (_commands(args.articles, tenths) for tenths in (1, 10))
        print("\n| CPU time and peak memory | Small | Ten times larger |\n|---|--:|--:|")
        print("\n".join(f"| `{command}` | {small[command]} | {large[command]} |" for command in small))


if __name__ == "__main__":
    main()
