"""The arguments and the printed output of `longgen ablate`."""

import argparse
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from longgen.cli.common import add_json, add_out, add_trainer_settings, emit, print_notes, print_table
from longgen.evaluation.ablation.figures import STYLES, group_title, is_whole_kind, write_estimate
from longgen.evaluation.ablation.results import MEASURES
from longgen.evaluation.ablation.run import SEEDS, ablate, describe_estimate
from longgen.evaluation.ablation.setup import DTYPES, MODULES
from longgen.training.packing.rope import METHODS


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `longgen ablate`."""
    add = parser.add_argument
    add("data", nargs="+", metavar="DATA", help="the datasets to train on, one for each arm")
    add("--model", required=True, help="a hub name or a folder")
    add("--test", required=True, nargs="+", action="extend", metavar="DIR", help="datasets of questions")
    add_out(parser)
    add("--control", action="append", default=[], metavar="DATA", help="also train on its questions with only evidence")
    add("--tokens", metavar="N", help="tokens of each run; by default all of the smallest dataset")
    add("--steps", type=int, metavar="N", help="optimiser steps of each run; by default about one per longest row")
    add("--seeds", type=int, default=SEEDS, metavar="N", help=f"runs of each arm (default {SEEDS})")
    add("--seed", type=int, default=0, metavar="N", help="the first seed (default 0)")
    add("--lora", type=int, metavar="RANK", help="train LoRA adapters, not the weights")
    add("--layers", type=int, metavar="N", help="train only the top N layers")
    add("--modules", choices=MODULES, default="all", help="what is trained in each layer (default: all)")
    add("--learning-rate", type=float, metavar="RATE", help="by default 2e-5, or 2e-4 with --lora")
    add("--rope", metavar="N", help="scale the model's positions to this window, such as 32k")
    add("--rope-method", choices=METHODS, default="yarn", help="default: yarn")
    add("--rope-trained", metavar="N", help="the old window (default: max_position_embeddings)")
    add("--dtype", choices=DTYPES, default="auto", help="by default bfloat16 on a GPU that has it, else float32")
    add_trainer_settings(parser)
    add("--columns", metavar="A[,B]", help="the column of text or messages, or those of the prompt and the answer")
    add("--chat-template", metavar="FILE", help="a Jinja file to use instead of the datasets' or the model's")
    add("--split", metavar="S", help="the split of each test set; by default test")
    add("--max-tokens", metavar="N", help="the longest reply; by default a test split's reserve, or 512")
    add("--text", metavar="DATA", help="short texts or chats whose loss shows harm; by default packaged ones")
    add("--workers", type=int, metavar="N", help="processes, each with one core and a copy of the model")
    add("--dry-run", action="store_true", help="only check the inputs and say how long it would take")
    add_json(parser)


def _show_comparison(title: str, results: Mapping[str, Any], measures: Sequence[str]) -> None:
    """Print each arm's means, and then the differences between arms. A star marks one that is clear of 0."""
    known = {measure: results[measure] for measure in measures if results[measure]}
    first = next(iter(known.values()))
    rows = [
        [arm, *(write_estimate(own["arms"][arm], name) + " " for name, own in known.items())] for arm in first["arms"]
    ]
    for number, pair in enumerate(first["differences"]):
        differences = {name: own["differences"][number] for name, own in known.items()}
        figures = (write_estimate(own, name) + ("*" if own["clear"] else " ") for name, own in differences.items())
        rows.append([f"[{pair['arm']}] - [{pair['against']}]", *figures])
    print(f"\n{title}")
    print_table(["", *(STYLES[name].title + " " for name in known)], rows)


def _show(result: dict[str, Any]) -> None:
    sizes = ("rows", "tokens", "supervised_tokens")
    rows = [
        [name, len(arm["runs"]), result["steps"], *(round(fmean(run[key] for run in arm["runs"])) for key in sizes)]
        for name, arm in result["arms"].items()
    ]
    print_table(["arm", "runs", "steps", "rows a run", "tokens", "with loss"], rows)
    if result["out"] is None:
        print(describe_estimate(result["estimate"]))
    else:
        for group in result["groups"]:
            if is_whole_kind(group):
                title = f"{group_title(group)}: {group['questions']:,} questions on {group['contexts']:,} contexts"
                _show_comparison(title, group, MEASURES)
        _show_comparison(f"short text: {result['text']['examples']:,} examples", result["text"], ["loss"])
        print(f"\nIntervals are {result['confidence']:.0%}, and * marks a difference whose interval leaves out 0.")
        print(f"For each test, length and task, run: longgen report {result['out']} --out ablation.html")
    print_notes(result["notes"])


def run(args: argparse.Namespace) -> int:
    """Run the ablation, print the result, and return the exit status."""
    flags = (
        "model test out control tokens steps seeds seed lora layers modules learning_rate rope rope_method dtype "
        "rope_trained columns chat_template split max_tokens text workers dry_run overwrite"
    )
    emit(
        args, ablate(args.data, settings=dict(args.set), **{flag: getattr(args, flag) for flag in flags.split()}), _show
    )
    return 0
