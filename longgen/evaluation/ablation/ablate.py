"""`longgen ablate`: checks what is asked, runs the experiment, and writes its results."""

import json
import logging
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import asdict, replace
from functools import partial
from importlib import metadata, util
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from longgen.core.checksums import with_checksum
from longgen.core.errors import InputError, check_counts, missing_extra
from longgen.core.executors import Executor
from longgen.core.seeding import fingerprint
from longgen.core.units import parse_length
from longgen.evaluation.ablation.arms import Budget, choose_budget, read_arms
from longgen.evaluation.ablation.checks import (
    check_nothing_is_lost,
    check_window,
    open_tests,
    overlap_notes,
    score_notes,
)
from longgen.evaluation.ablation.comparisons import (
    ABLATION_VERSION,
    UNTRAINED,
    MeasuredQuestion,
    compare_on_questions,
    compare_on_text,
    describe_estimate,
)
from longgen.evaluation.ablation.question_sets import QuestionSet, short_examples
from longgen.evaluation.ablation.setup import LEARNING_RATE, LORA_LEARNING_RATE, Setup
from longgen.evaluation.statistics import CONFIDENCE
from longgen.models.pretrained import config_files
from longgen.models.reply_cache import folder_stamp
from longgen.models.tokens import Tokenizer
from longgen.reading.files.locations import expand_home
from longgen.reading.files.own_output import ABLATION, MEASUREMENTS, WORK
from longgen.storage.life_cycle import Run, open_run
from longgen.training.derived import choose_tokenizer, column_names
from longgen.training.examples.encoding import Encoder
from longgen.training.examples.sources import DataSource
from longgen.training.rope import rope as scale_positions

log = logging.getLogger(__name__)

SEEDS, MOST_SEEDS = 2, 100
Paths = Sequence[str | Path] | str | Path


def _listed(paths: Paths) -> list[str | Path]:
    return [paths] if isinstance(paths, str | Path) else list(paths)


def ablate(
    data: Paths,
    *,
    model: str | Path,
    test: Paths,
    out: str | Path,
    control: Paths = (),
    tokens: int | str | None = None,
    steps: int | None = None,
    seeds: int = SEEDS,
    seed: int = 0,
    lora: int | None = None,
    layers: int | None = None,
    modules: str = "all",
    learning_rate: float | None = None,
    rope: int | str | None = None,
    rope_method: str = "yarn",
    rope_trained: int | str | None = None,
    dtype: str = "auto",
    settings: Mapping[str, Any] | None = None,
    columns: str | Sequence[str] | None = None,
    chat_template: str | Path | None = None,
    split: str | None = None,
    max_tokens: int | str | None = None,
    text: str | Path | None = None,
    workers: int | None = None,
    dry_run: bool = False,
    overwrite: bool = False,
) -> dict[str, Any]:
    """Fine-tune one model on each dataset with the same number of tokens, and compare the results on test sets.

    It first logs how long it expects to take. Repeating the call resumes it, also with more datasets, tests or seeds.

    Args:
        data: The datasets, each of which is one arm. They may be anything that `pack` reads.
        model: A hub name or folder.
        test: Datasets of questions that longgen wrote.
        out: The folder for `ablation.json` and `measurements.jsonl`.
        control: Those of the datasets that get a second arm, with the same questions and only their evidence.
        tokens: The tokens that each run trains on. By default as many as the smallest dataset has.
        steps: The optimiser steps of each run. By default `tokens` over the longest row's length, up to 1,000.
        seeds: The number of runs of each arm. The seed chooses a run's rows and their order.
        seed: The first seed.
        lora: Train LoRA adapters of this rank, and not the weights themselves.
        layers: Train only this many of the top layers.
        modules: `all`, or `attention` to train only that part of each layer.
        learning_rate: The peak learning rate. By default 2e-5, or 2e-4 with `lora`.
        rope: Scale the model's positions to this window, such as `32k`, for every arm and the untrained model.
        rope_method: `yarn`, `ntk` or `linear`.
        rope_trained: The window that the model was trained at, where its config overstates it.
        dtype: `float32`, `bfloat16`, or `auto` for bfloat16 on a GPU that has it.
        settings: Further keyword arguments for TRL's SFTConfig.
        columns: The datasets' column of text, messages or ids, or of prompts and then of answers, if not detected.
        chat_template: A Jinja file to use instead of the datasets' or the model's chat template.
        split: The split of each test set. By default the one that `eval` would choose.
        max_tokens: The longest reply. By default a test split's reserve, or 512 if it has none.
        text: Short texts or chats whose loss shows harm. By default paragraphs of the starter corpus.
        workers: The number of processes, each with a copy of the model and one CPU core. By default one uses all cores.
        dry_run: Only check the inputs and estimate the time.
        overwrite: Start afresh, and replace what longgen wrote in `out` before.

    Returns:
        A dict with the `arms` and their runs, the `tests`, the results on `groups` of questions and on short `text`,
        the `estimate` of the time, `notes` and `out`. A dry run has no results. docs/ablation.md describes the keys.
    """
    if not all(map(util.find_spec, ("torch", "trl"))):
        raise missing_extra("ablate", "train")
    check_counts({"--steps": steps, "--seeds": seeds})
    check_counts({"--seed": seed}, least=0)
    if seeds > MOST_SEEDS or seed + seeds > 2**32:
        raise InputError(f"Give --seeds up to {MOST_SEEDS}, and a --seed that keeps them all under 2**32.")
    wanted_tokens, reply_tokens = (None if n is None else parse_length(n) for n in (tokens, max_tokens))
    executor, name = Executor("local", workers), os.fspath(model)
    sources = [DataSource(path, "train", column_names(columns)) for path in _listed(data)]
    if not sources:
        raise InputError("Give at least one dataset.")
    tests = open_tests(_listed(test), split, reply_tokens)
    scaling, notes = _scaling(name, rope, rope_method, rope_trained)
    rate = (LORA_LEARNING_RATE if lora else LEARNING_RATE) if learning_rate is None else learning_rate
    setup = Setup(name, scaling, layers, modules, lora, rate, dtype, dict(settings or {}))
    encoder = Encoder(choose_tokenizer(name, chat_template, sources))

    from longgen.evaluation.ablation.experiment import Experiment, TrainingRun
    from longgen.evaluation.ablation.trainee import chosen_dtype

    setup = replace(setup, dtype=chosen_dtype(dtype))
    with ExitStack() as stack:
        arms = read_arms(sources, _listed(control), encoder, expand_home(out), stack)
        budget = choose_budget(arms, wanted_tokens, steps)
        runs = [TrainingRun(arm, n, budget.plan(arm, n)) for arm in arms for n in range(seed, seed + seeds)]
        texts, notes_on_text = short_examples(encoder, text)
        check_window(setup, encoder, arms, tests, texts)
        notes += [
            *(note for source in sources for note in source.notes()),
            *notes_on_text,
            *overlap_notes(sources, tests),
        ]
        notes += score_notes(tests)
        if seeds == 1:
            notes.append("With one seed, the intervals leave out how much one run differs from another. Raise --seeds.")
        planned = _describe_plan(setup, budget, runs, tests) | {"notes": notes}
        identity = _identity(setup, budget, encoder.tokenizer, column_names(columns))
        if dry_run:
            work = Path(stack.enter_context(TemporaryDirectory())) if overwrite else expand_home(out) / WORK / identity
            estimate = Experiment(setup, encoder, runs, tests, texts, work).plan(workers or 1)
            return planned | {"estimate": estimate, "out": None}
        datasets = [one.dataset.path for one in tests] + [expand_home(one.location) for one in sources if one.manifest]
        inputs = [*_listed(data), *_listed(test), name, *filter(None, [text, chat_template])]
        writes = [MEASUREMENTS, ABLATION]
        with open_run(out, identity, writes=writes, inputs=inputs, outside=datasets, overwrite=overwrite) as run:
            if not run.replacing:
                check_nothing_is_lost(run.folder.path, planned)
            experiment = Experiment(setup, encoder, runs, tests, texts, run.work)
            if (estimate := experiment.plan(workers or 1))["measuring"]:
                log.warning("%s", describe_estimate(estimate))
            experiment.finish(executor)
            on_text = {"source": text and str(text), **compare_on_text(experiment.measured_texts())}
            result = _publish(run, planned | {"text": on_text}, list(experiment.measured_questions()), seed)
    return result | {"estimate": estimate, "notes": notes + run.notes, "out": str(out)}


def _scaling(
    model: str, window: int | str | None, method: str, trained: int | str | None
) -> tuple[dict[str, Any], list[str]]:
    """Return the arguments that scale a model's positions, and any notes. Flags get their names in `ablate`."""
    if window is None:
        return {}, []
    renamed = partial(re.sub, r"--(method|trained)\b", r"--rope-\1")
    try:
        found = scale_positions(model, to=window, method=method, trained=trained)
    except InputError as error:
        raise InputError(renamed(str(error))) from None
    return found["transformers"], list(map(renamed, found["notes"]))


def _versions() -> dict[str, str]:
    return {name: metadata.version(name) for name in ("longgen", "trl", "transformers", "torch")}


def _identity(setup: Setup, budget: Budget, tokenizer: Tokenizer, columns: Sequence[str]) -> str:
    """Return a digest of what every run depends on. It leaves out the arms, seeds and tests, so more can be added."""
    weights = folder_stamp(setup.model) or next((file.parent.name for file in config_files(setup.model)), None)
    reading = [tokenizer.fingerprint, tokenizer.chat_template, columns]
    return fingerprint(["ablate", asdict(setup), asdict(budget), weights, reading, _versions()])


def _describe_plan(setup: Setup, budget: Budget, runs: Sequence[Any], tests: Sequence[QuestionSet]) -> dict[str, Any]:
    """Return the part of the results that is known before any training."""
    arms: dict[str, dict[str, Any]] = {}
    for run in runs:
        arm, control_of = run.arm, run.arm.control_of and run.arm.control_of.name
        about = {"data": arm.source.label, "fingerprint": arm.fingerprint, "control_of": control_of}
        arms.setdefault(arm.name, {**about, "runs": []})["runs"].append(run.describe())
    tested = {t.name: {"path": str(t.dataset.path), "split": t.split, "fingerprint": t.fingerprint} for t in tests}
    return {"format_version": ABLATION_VERSION, "setup": asdict(setup), **asdict(budget), "arms": arms, "tests": tested}


def _publish(run: Run, known: dict[str, Any], questions: Sequence[MeasuredQuestion], first_seed: int) -> dict[str, Any]:
    """Add the comparisons on questions to the results, write them with every measurement, and return them."""
    result = known | {"groups": compare_on_questions(questions), "confidence": CONFIDENCE, "versions": _versions()}
    with run.staging(MEASUREMENTS) as temporary, temporary.open("w", encoding="utf-8", newline="\n") as lines:
        for question in questions:
            for arm, by_seed in question.by_arm.items():
                for seed, measurement in enumerate(by_seed, first_seed):
                    line = {"format_version": ABLATION_VERSION, "arm": arm, "seed": None if arm == UNTRAINED else seed}
                    lines.write(json.dumps({**line, **question.about, **measurement}) + "\n")
    run.stage(ABLATION, with_checksum(result))
    run.publish(keep_work=True)
    return result
