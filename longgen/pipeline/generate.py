"""`longgen generate`: from a config to a dataset folder."""

import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from longgen.answers.ledger import settle
from longgen.config import load_config
from longgen.core.errors import InputError, LonggenError
from longgen.pipeline.executors import check_executor, execute
from longgen.pipeline.manifest import build_manifest, write_card
from longgen.pipeline.plan import Slots, plan_split
from longgen.pipeline.preflight import corpus_reuse, try_rows
from longgen.pipeline.recipe import Recipe, load_recipe
from longgen.pipeline.shard import ShardJob, maker_for
from longgen.storage.dataset import WORDING, open_dataset
from longgen.storage.files import write_json
from longgen.storage.output import Output, open_output

_RANK_WAIT_SECONDS = 600


def prepare(
    config: str | Path | Mapping[str, Any], overrides: Sequence[str] | Mapping[str, Any]
) -> tuple[Recipe, dict[str, Slots]]:
    """Load a config and its inputs, plan its splits, and check that the plan can be met."""
    loaded = load_config(config, overrides)
    plans = {name: plan_split(loaded, name) for name in loaded.splits}
    recipe = load_recipe(loaded)
    for slots in plans.values():
        corpus_reuse(recipe, slots)
    try_rows(maker_for(recipe), plans)
    return recipe, plans


def _jobs(recipe: Recipe, plans: Mapping[str, Slots], output: Output) -> list[ShardJob]:
    return [
        ShardJob(recipe, output, number, part)
        for slots in plans.values()
        for number, part in enumerate(slots.cut(recipe.config.shard_tokens))
    ]


def _unfinished(jobs: Sequence[ShardJob]) -> list[ShardJob]:
    return [job for job in jobs if not job.output.receipt(job.slots.split, job.number)]


def _finish(plans: Mapping[str, Slots], jobs: Sequence[ShardJob]) -> None:
    recipe, output = jobs[0].recipe, jobs[0].output
    receipts = [receipt for job in jobs if (receipt := output.receipt(job.slots.split, job.number))]
    if len(receipts) < len(jobs):
        raise LonggenError(
            f"{len(jobs) - len(receipts)} finished shards are not in {output.path}. With Ray, it must be "
            "on a file system that all nodes share. Repeat the command to make them again."
        )
    manifest = build_manifest(recipe, plans, receipts)
    if recipe.config.model and recipe.config.uses_model:
        manifest["model"] = settle(output, recipe.config.model)
    if not any(receipt.rows for receipt in receipts):
        reasons = "; ".join(reason for split in manifest["missing"].values() for reason in split)
        raise LonggenError(f"No row could be made: {reasons}.")
    # Kept with the rows, so that `verify` can read them whatever the templates become.
    write_json(output.path / WORDING, {k: v for k, v in recipe.wording.items() if not k.startswith("scenarios/")})
    output.finish(receipts, manifest, write_card(manifest))


def generate(
    config: str | Path | Mapping[str, Any],
    *,
    out: str | Path,
    workers: int | None = None,
    set: Sequence[str] | Mapping[str, Any] = (),
    executor: str = "local",
    rank: int | None = None,
    world_size: int | None = None,
    overwrite: bool = False,
) -> dict[str, Any]:
    """Make a dataset in the folder `out`, or finish one that was interrupted.

    `config` is a YAML file, the name of a packaged config, or a mapping. `set` overrides its keys. The
    result has `ok` (no planned row is missing), `complete` (false while other ranks are at work), `out`,
    `seconds`, and once complete the `manifest`.
    """
    started = time.monotonic()
    check_executor(executor, workers)
    if (rank is None) != (world_size is None) or not 0 <= (rank or 0) < (1 if world_size is None else world_size):
        raise InputError("Give --rank and --world-size together, with the rank from 0 to one below the size.")
    if overwrite and world_size is not None:
        raise InputError("With --overwrite, ranks would delete each other's work. Empty the folder first.")
    recipe, plans = prepare(config, set)
    folder = Path(out).absolute()
    inputs = [*recipe.config.corpus.local_paths(), *([] if isinstance(config, Mapping) else [config])]
    inputs += filter(None, [recipe.config.templates, recipe.config.tokenizer])
    jobs = _jobs(recipe, plans, Output(folder, recipe.fingerprint))
    wait = 0 if world_size is None else _RANK_WAIT_SECONDS

    with open_output(folder, recipe.fingerprint, overwrite=overwrite, inputs=inputs, wait=wait) as output:
        complete = output.is_complete()
        if not complete and world_size is None:
            execute(_unfinished(jobs), executor, workers)
            _finish(plans, jobs)
            complete = True
        elif not complete:
            (output.work / "claimed").touch()
    if not complete:
        # Ranks hold the lock only to claim the folder and to complete it. The last to finish completes it.
        execute(_unfinished(jobs[rank::world_size]), executor, workers)
        with open_output(folder, recipe.fingerprint, wait=wait) as output:
            if not output.is_complete() and not _unfinished(jobs):
                _finish(plans, jobs)
            complete = output.is_complete()

    manifest = open_dataset(folder).manifest if complete else None
    return {
        "ok": not (manifest and manifest["missing"]),
        "complete": complete,
        "out": str(out),
        "seconds": round(time.monotonic() - started, 2),
        "manifest": manifest,
    }
