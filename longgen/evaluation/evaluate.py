"""`longgen eval`: runs a model on a split, saves its replies and scores them."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import Any

from longgen.core.checksums import with_checksum
from longgen.core.errors import InputError
from longgen.core.model import ModelOptions, Reply, Request
from longgen.core.progress import progress
from longgen.core.rows import Row
from longgen.core.seeding import fingerprint
from longgen.evaluation.eval_questions import EvalQuestion, load_questions, reply_budget, scored_rows
from longgen.evaluation.marking import by_row, mark_all, mark_row
from longgen.evaluation.predictions import (
    PREDICTIONS_CHECKSUM,
    Prediction,
    lines_checksum,
    prompt_hash,
    read_predictions,
)
from longgen.evaluation.results import DEFAULT_SHARE, check_share, summarise
from longgen.models.cache import weights_stamp
from longgen.models.client import ModelClient
from longgen.models.rounds import model_batches
from longgen.models.settings import model_options
from longgen.reading.files.own_output import PREDICTIONS, RESULTS
from longgen.storage.dataset import StoredDataset, open_dataset
from longgen.storage.life_cycle import Run, open_run
from longgen.tasks.model_prompts import question_alone, with_system

MOST_SAMPLES = 1024

_ONLY_FOR_ANSWER = ("tries", "draws", "sees", "min_score", "unanswered")


def _request(row: Row, options: ModelOptions, no_context: bool) -> Request:
    messages = with_system(question_alone(row) if no_context else row.prompt, options.system, chat=row.is_chat)
    kwargs = json.dumps(row.template_kwargs, sort_keys=True) if row.template_kwargs else None
    return replace(Request.of(messages, options.max_tokens), template_kwargs=kwargs, plain=not row.is_chat)


def _line(reply: Reply) -> dict[str, Any]:
    """Return what a line of predictions says about its reply."""
    if reply.error:
        return {"prediction": reply.text, "error": reply.error, "detail": reply.detail}
    about = {key: getattr(reply, key) for key in ("finish_reason", "prompt_tokens", "completion_tokens")}
    dropped = {"dropped_settings": reply.dropped_settings} if reply.dropped_settings else {}
    return {"prediction": reply.text, **about, **dropped}


def _answers(questions: Sequence[EvalQuestion], reply: Reply) -> list[dict[str, Any]]:
    """Return what the scorer read in a reply for each of its row's questions, and what it made of that."""
    marks = mark_row(questions, Prediction(reply.text, reply.finish_reason, reply.error))
    return [{"read": own.score.read, "score": own.score.value, "status": own.status} for own in marks]


def _predict(
    dataset: StoredDataset,
    split: str,
    questions: Sequence[EvalQuestion],
    client: ModelClient,
    run: Run,
    *,
    no_context: bool,
    samples: int,
) -> tuple[dict[str, str], list[str]]:
    """Stage a line for each sample of each row.

    Returns:
        The first detail of each type of failure, and the settings that the server refused.
    """
    failures: dict[str, str] = {}
    dropped: set[str] = set()
    asked = by_row(questions)
    with (
        run.staging(PREDICTIONS) as temporary,
        temporary.open("w", encoding="utf-8", newline="\n") as lines,
        progress("Asking the model", dataset.n_rows(split) * samples, "requests") as advance,
    ):
        for rows in model_batches(scored_rows(dataset, split), lambda row: row.n_tokens):
            requests = [_request(row, client.options, no_context) for row in rows]
            replies = iter(client.ask([replace(own, attempt=n) for own in requests for n in range(samples)], advance))
            for row in rows:
                digest = prompt_hash(row)
                for n, reply in enumerate(islice(replies, samples)):
                    if reply.error:
                        failures.setdefault(reply.error, reply.detail)
                    place = {"id": row.id, "sample": n} if samples > 1 else {"id": row.id}
                    dropped.update(reply.dropped_settings)
                    line = {**place, **_line(reply), "answers": _answers(asked[row.id], reply), "prompt_hash": digest}
                    lines.write(json.dumps(line) + "\n")
    return failures, sorted(dropped)


def _notes(dropped: Sequence[str], greedy: bool) -> list[str]:
    if not dropped:
        return []
    sampled = " Its replies are therefore not greedy." if greedy and "temperature" in dropped else ""
    return [f"The server refused {', '.join(dropped)}, and used its own default instead.{sampled}"]


def _options(given: Mapping[str, Any], overrides: Sequence[str] | Mapping[str, Any], samples: int) -> ModelOptions:
    if not isinstance(samples, int) or not 1 <= samples <= MOST_SAMPLES:
        raise InputError(f"--samples is {samples}. Give a whole number from 1 to {MOST_SAMPLES:,}.")
    local = "vllm" if find_spec("vllm") else "transformers"
    backend = given["backend"] or ("server" if given["base_url"] else local)
    options = model_options({**given, "backend": backend, "temperature": 1 if samples > 1 else 0}, overrides)
    if samples > 1 and not options.temperature:
        raise InputError(f"At temperature 0, all {samples} samples would be the same. Raise it, or remove --samples.")
    for key in sorted(options.model_fields_set & {*_ONLY_FOR_ANSWER, "cache"}):
        raise InputError(f"The setting '{key}' has no effect on `eval`. Remove it.")
    return options


def eval(
    dataset: str | Path,
    *,
    model: str,
    out: str | Path,
    base_url: str | None = None,
    backend: str | None = None,
    split: str | None = None,
    no_context: bool = False,
    samples: int = 1,
    max_tokens: int | str | None = None,
    window: int | str | None = None,
    name: str | None = None,
    share: float = DEFAULT_SHARE,
    set: Sequence[str] | Mapping[str, Any] = (),
    overwrite: bool = False,
) -> dict[str, Any]:
    """Run a model on a split, and write its replies and results into a folder.

    Repeating the call asks only for the replies that are missing. No prompt is truncated: a row that does not fit the
    model's window, or that the server cuts, scores 0 as `too_long`.

    Args:
        dataset: A dataset of questions that longgen wrote.
        model: A hub name or folder, or for a server the name that it serves.
        out: The folder for `predictions.jsonl` and `results.json`.
        base_url: The URL of an OpenAI-compatible server.
        backend: `vllm`, `server` or `transformers`. By default `server` if there is a `base_url`, else `vllm` if it is
            installed, else `transformers`.
        split: The split to evaluate. By default `test`, else the only held-out split, else the only split.
        no_context: Leave the documents out of the prompts, to see what the model scores without them.
        samples: The number of replies to ask for on each row. One is greedy, and several are drawn at temperature 1,
            unless `set` gives another.
        max_tokens: The longest reply. By default the split's reserve, or 512 if it has none.
        window: The most tokens of prompt and reply together. By default, what the engine or server reports.
        name: The run's name in results and reports. By default the model's.
        share: The share of the shortest length's score that an effective length must keep.
        set: Further keys of a config's `model` section, as a mapping or as `KEY=VALUE` strings.
        overwrite: Replace what longgen wrote in `out` before, once the new output is complete.

    Returns:
        The dict that `score` returns, with `model`, `no_context`, `failures`, `usage`, `out` and `notes` added.
    """
    check_share(share)
    stored = open_dataset(dataset)
    chosen = stored.choose_split(split)
    budget = reply_budget(stored, chosen) if max_tokens is None else max_tokens
    given = {"name": str(model), "base_url": base_url, "backend": backend, "max_tokens": budget, "window": window}
    options = _options(given, set, samples)
    questions = load_questions(stored, chosen)
    # The window decides which rows are sent and never what a reply says, so a resumed run may raise it.
    # It may also ask for more samples.
    settings = {key: value for key, value in options.identity().items() if key not in (*_ONLY_FOR_ANSWER, "window")}
    prompts = [question.prompt_hash for question in questions if not question.part]
    identity = fingerprint(["eval", prompts, settings, weights_stamp(options), no_context])
    label = name or Path(options.name).name + " (no context)" * no_context

    writes, inputs = [PREDICTIONS, RESULTS], [str(stored.path), options.name]
    with open_run(out, identity, writes=writes, inputs=inputs, outside=[stored.path], overwrite=overwrite) as run:
        # Replies stay with their results. In a shared cache, a new checkpoint that is served under an old name
        # would be given the old one's replies.
        with ModelClient(options.model_copy(update={"cache": str(run.work)}), stored.tokenizer()) as client:
            try:
                failures, dropped = _predict(
                    stored, chosen, questions, client, run, no_context=no_context, samples=samples
                )
            finally:
                with suppress(OSError):  # if empty, it would keep a corrected command out of the folder
                    client.cache.folder.rmdir()
        marks = mark_all(questions, read_predictions(run.staged_path(PREDICTIONS)), chosen)
        result = summarise(marks, label, chosen, share)
        used = {**settings, "backend": options.backend, "dropped_settings": dropped}
        result |= {"model": used, "no_context": no_context, "failures": failures}
        run.stage(RESULTS, with_checksum(result | {PREDICTIONS_CHECKSUM: lines_checksum(run.staged_path(PREDICTIONS))}))
        run.publish(keep_work=True)
    return result | {
        "out": str(out),
        "usage": client.usage,
        "notes": _notes(dropped, not options.temperature) + run.notes,
    }
