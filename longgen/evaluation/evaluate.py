"""`longgen eval`: runs a model on a split, saves its replies and scores them."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec
from itertools import chain, product
from pathlib import Path
from typing import Any

from longgen.core.checksums import with_checksum
from longgen.core.errors import InputError
from longgen.core.model import ModelOptions, Reply, Request
from longgen.core.progress import progress
from longgen.core.rows import Row
from longgen.core.seeding import fingerprint
from longgen.evaluation.eval_questions import EvalQuestion, load_questions, reply_budget, scored_rows
from longgen.evaluation.judge import Judge, open_judge
from longgen.evaluation.marking import Mark, by_row, mark_all, mark_row, with_verdicts
from longgen.evaluation.predictions import PREDICTIONS_CHECKSUM, Prediction, lines_checksum, read_predictions
from longgen.evaluation.results import DEFAULT_SHARE, check_share, summarise
from longgen.models.client import ModelClient, ask_for_each
from longgen.models.reply_cache import weights_stamp
from longgen.models.rounds import model_batches
from longgen.models.settings import model_options
from longgen.reading.files.own_output import PREDICTIONS, RESULTS
from longgen.storage.dataset import open_dataset
from longgen.storage.life_cycle import open_run
from longgen.tasks.model_prompts import question_alone, with_system

MOST_SAMPLES = 1024

_ONLY_FOR_ANSWER = ("tries", "draws", "sees", "min_score", "unanswered")


def _request(row: Row, options: ModelOptions, no_context: bool) -> Request:
    messages = with_system(question_alone(row) if no_context else row.prompt, options.system, chat=row.is_chat)
    kwargs = json.dumps(row.template_kwargs, sort_keys=True) if row.template_kwargs else None
    return replace(Request.of(messages, options.max_tokens), template_kwargs=kwargs, plain=not row.is_chat)


def _line(row: Row, sample: int | None, reply: Reply, marks: Sequence[Mark]) -> dict[str, Any]:
    line = {"id": row.id, **({} if sample is None else {"sample": sample}), "prediction": reply.text}
    kept = ("error", "detail") if reply.error else ("finish_reason", "prompt_tokens", "completion_tokens")
    line |= {key: getattr(reply, key) for key in kept}
    line |= {"dropped_settings": reply.dropped_settings} if reply.dropped_settings else {}
    answers = [
        {"read": mark.score.read, "score": mark.score.value, "status": mark.status}
        | ({"verdicts": mark.verdicts} if mark.verdicts else {})
        for mark in marks
    ]
    return line | {"answers": answers, "prompt_hash": marks[0].question.prompt_hash}


def _lines(
    rows: Iterable[Row],
    questions: Sequence[EvalQuestion],
    client: ModelClient,
    judge: Judge | None,
    no_context: bool,
    samples: int,
) -> Iterator[dict[str, Any]]:
    """Ask the model and any judge, and yield a line of predictions for each sample of each row."""
    asked = by_row(questions)

    def answered(batch: Sequence[Row]) -> list[dict[str, Any]]:
        requests = [_request(row, client.options, no_context) for row in batch]
        replies = client.ask([replace(request, attempt=n) for request in requests for n in range(samples)], advance)
        each = list(zip(product(batch, range(samples)), replies, strict=True))
        given = [(asked[row.id], Prediction(reply.text, reply.finish_reason, reply.error)) for (row, _), reply in each]
        predictions = with_verdicts(judge, given) if judge else [prediction for _, prediction in given]
        return [
            _line(row, n if samples > 1 else None, reply, mark_row(asked[row.id], prediction))
            for ((row, n), reply), prediction in zip(each, predictions, strict=True)
        ]

    with progress("Asking the model", len(asked) * samples, "requests") as advance:
        yield from chain.from_iterable(ask_for_each(answered, model_batches(rows, lambda row: row.n_tokens)))


def _options(given: Mapping[str, Any], overrides: Sequence[str] | Mapping[str, Any], samples: int) -> ModelOptions:
    if not isinstance(samples, int) or not 1 <= samples <= MOST_SAMPLES:
        raise InputError(f"--samples is {samples}. Give a whole number from 1 to {MOST_SAMPLES:,}.")
    local = "vllm" if find_spec("vllm") else "transformers"
    backend = given["backend"] or ("server" if given["base_url"] else "batch" if given["batch"] else local)
    options = model_options({**given, "backend": backend, "temperature": 1 if samples > 1 else 0}, overrides)
    if samples > 1 and not options.temperature:
        raise InputError(f"At temperature 0, all {samples} samples would be the same. Raise it, or remove --samples.")
    for key in sorted(options.model_fields_set & {*_ONLY_FOR_ANSWER, "cache", "checker"}):
        raise InputError(f"The setting '{key}' has no effect on `eval`. Remove it.")
    return options


def eval(
    dataset: str | Path,
    *,
    model: str,
    out: str | Path,
    base_url: str | None = None,
    batch: str | Path | None = None,
    backend: str | None = None,
    split: str | None = None,
    no_context: bool = False,
    samples: int = 1,
    max_tokens: int | str | None = None,
    window: int | str | None = None,
    name: str | None = None,
    share: float = DEFAULT_SHARE,
    set: Sequence[str] | Mapping[str, Any] = (),
    judge: str | None = None,
    judge_set: Sequence[str] | Mapping[str, Any] = (),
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
        batch: A folder for requests and replies in OpenAI's batch format.
        backend: `vllm`, `server`, `batch` or `transformers`. Without `base_url` or `batch`, by default `vllm` if it is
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
        judge: A model that scores answers in free text by their facts, in place of word overlap.
        judge_set: The judge's settings, such as `base_url` or `batch`, as a mapping or as `KEY=VALUE` strings.
        overwrite: Replace what longgen wrote in `out` before, once the new output is complete.

    Returns:
        The dict that `score` returns, with `model`, `no_context`, `failures`, `usage`, `out` and `notes` added.
    """
    check_share(share)
    stored = open_dataset(dataset)
    chosen = stored.choose_split(split)
    budget = reply_budget(stored, chosen) if max_tokens is None else max_tokens
    given = {"name": str(model), "base_url": base_url, "batch": batch, "backend": backend}
    options = _options(given | {"max_tokens": budget, "window": window}, set, samples)
    questions = load_questions(stored, chosen)
    # The window decides which rows are sent and never what a reply says, so a resumed run may raise it.
    # It may also ask for more samples.
    settings = {key: value for key, value in options.identity().items() if key not in (*_ONLY_FOR_ANSWER, "window")}
    prompts = [question.prompt_hash for question in questions if not question.part]
    identity = fingerprint(["eval", prompts, settings, weights_stamp(options), no_context])
    label = name or Path(options.name).name + " (no context)" * no_context

    writes, inputs = [PREDICTIONS, RESULTS], [str(stored.path), options.name]
    failures, dropped = dict[str, str](), Counter[str]()
    with open_run(out, identity, writes=writes, inputs=inputs, outside=[stored.path], overwrite=overwrite) as run:
        # Replies stay with their results. In a shared cache, a new checkpoint that is served under an old name
        # would be given the old one's replies.
        with (
            ModelClient(options.model_copy(update={"cache": str(run.work)}), stored.tokenizer()) as client,
            open_judge(judge, judge_set, stored) as judging,
            run.staging(PREDICTIONS) as temporary,
            temporary.open("w", encoding="utf-8", newline="\n") as file,
        ):
            try:
                for line in _lines(scored_rows(stored, chosen), questions, client, judging, no_context, samples):
                    file.write(json.dumps(line) + "\n")
                    dropped.update(line.get("dropped_settings", ()))
                    if "error" in line:
                        failures.setdefault(line["error"], line["detail"])
            finally:
                with suppress(OSError):  # if empty, it would keep a corrected command out of the folder
                    client.cache.folder.rmdir()
        marks = mark_all(questions, read_predictions(run.staged_path(PREDICTIONS)), chosen)
        result = summarise(marks, label, chosen, share)
        used = {**settings, "backend": options.backend, "dropped_settings": sorted(dropped)}
        result |= {"model": used, "no_context": no_context, "failures": failures}
        result |= {"judge": judge} if judge else {}
        run.stage(RESULTS, with_checksum(result | {PREDICTIONS_CHECKSUM: lines_checksum(run.staged_path(PREDICTIONS))}))
        run.publish(keep_work=True)
    sampled = " Its replies are therefore not greedy." if not options.temperature and "temperature" in dropped else ""
    refused = f"The server refused {', '.join(sorted(dropped))}, and used its own default instead.{sampled}"
    return result | {"out": str(out), "usage": client.usage, "notes": [refused] * bool(dropped) + run.notes}
