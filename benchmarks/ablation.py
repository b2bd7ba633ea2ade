"""What each kind of training data does to SmolLM2-135M-Instruct. docs/ablation.md has the plan and the results.

    pip install ".[train]" && python benchmarks/ablation.py DATA --out DIR

DATA is a folder with the files that `FILES` names. The command makes the datasets, runs `longgen ablate` and writes the
report. Repeat it to resume.
"""

import argparse
import os
from pathlib import Path
from typing import Any

from task_names import PLANTED

import longgen
from longgen.cli import main as command

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
FILES = {
    "articles": "encyclopaedia.jsonl.gz",
    "requests": "labelled-requests.jsonl.gz",
    "table": "tables/birdstrikes.csv.gz",
    "xquad": "qa/squad-format.json",
    "natural-questions": "qa/natural-questions.jsonl.gz",
    "hotpotqa": "qa/hotpotqa-format.json",
}
REAL_TEXT = ("quote", "digest", "reconstruction")  # `mentions` and `versions` need rows longer than 1k
ARMS = {
    "needles": {"needle": 1},
    "planted": dict.fromkeys(PLANTED, 1),
    "real-text": dict.fromkeys(REAL_TEXT, 1),
    "both": dict.fromkeys(PLANTED, len(REAL_TEXT)) | dict.fromkeys(REAL_TEXT, len(PLANTED)),
}
TRAINING = "--tokens 96k --steps 96 --seeds 2 --layers 8 --modules attention --learning-rate 3e-4"
QUESTIONS_PER_CONTEXT = {"xquad": 4, "natural-questions": 4, "hotpotqa": 3}
CONTEXTS, REPLY_TOKENS = 10, 32
# Keeps glibc from handing large arrays back to the system, only to ask for them again.
MALLOC = {"MALLOC_MMAP_THRESHOLD_": str(2**25), "MALLOC_TRIM_THRESHOLD_": str(2**30)}


def arm_configs(data: Path) -> dict[str, Any]:
    """Return each arm's config: 1k rows on the articles, with every task's default options."""
    return {
        arm: {
            "corpus": {"paths": [str(data / FILES["articles"])]},
            "tasks": [{"name": task, "source": "corpus", "weight": weight} for task, weight in weights.items()],
            "splits": {"train": {"rows": 400, "lengths": ["1k"]}},
        }
        for arm, weights in ARMS.items()
    }


def test_configs(data: Path) -> dict[str, Any]:
    """Return each test set's config."""

    def config(corpus: dict[str, Any], tasks: list[dict[str, Any]], rows: int, **split: Any) -> dict[str, Any]:
        split = {"rows": rows, "lengths": ["1k"], "reserve": 2 * REPLY_TOKENS, **split}
        return {"corpus": corpus, "tasks": tasks, "splits": {"test": split}}

    tests = {
        name: config(
            {"paths": [str(data / FILES[name])], "holdout": 1},
            [{"name": "document_qa", "per_context": count}],
            2 * CONTEXTS,
            lengths=["1k", "2k"],
            paired=True,
        )
        for name, count in QUESTIONS_PER_CONTEXT.items()
    }
    trained = [
        {"name": "entity_tracking", "source": "corpus", "forms": ["now", "previous"]},
        {"name": "aggregation", "source": "corpus", "forms": ["count", "top"]},
        {"name": "reconstruction", "weight": 2},
    ]
    tests["trained-tasks"] = config({"paths": [str(data / FILES["articles"])]}, trained, 24)
    sources = [
        {"name": "requests", "path": str(data / FILES["requests"]), "label_field": "intent"},
        {"name": "table", "path": str(data / FILES["table"]), "table": True},
    ]
    unseen = [
        {"name": "classification", "corpus": "requests", "forms": ["label"], "per_context": 3},
        {"name": "table_qa", "corpus": "table", "forms": ["row_count", "largest_group"], "per_context": 3},
    ]
    tests["unseen-tasks"] = config({"paths": sources}, unseen, 16)
    return tests


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--out", required=True, type=Path)
    args, more = parser.parse_known_args()  # such as --dry-run
    arms, tests = arm_configs(args.data.resolve()), test_configs(args.data.resolve())
    for name, config in (arms | tests).items():
        if not (args.out / name / "manifest.json").exists():
            longgen.generate({"tokenizer": MODEL, **config}, out=args.out / name)
    os.environ.update(MALLOC)  # for the workers
    os.chdir(args.out)
    flags = ["--control", "both", "--max-tokens", str(REPLY_TOKENS), "--workers", "2", *TRAINING.split(), *more]
    status = command(["ablate", *arms, "--model", MODEL, "--test", *tests, "--out", "results", *flags])
    return status or ("--dry-run" not in more and command(["report", "results", "--out", "report.html"]))


if __name__ == "__main__":
    raise SystemExit(int(main()))
