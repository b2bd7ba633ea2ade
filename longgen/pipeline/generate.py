"""`longgen generate`: from a config to a dataset folder."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from longgen.config import DOCUMENTS, GENERATED, Config, load_config
from longgen.core.errors import InputError, LonggenError
from longgen.inference.ledger import settle
from longgen.io.locations import is_url, local_root
from longgen.pipeline.blend import blend, check_supply, documents_config
from longgen.pipeline.executors import check_executor, execute
from longgen.pipeline.manifest import build_manifest, write_card
from longgen.pipeline.plan import Slots, plan_split
from longgen.pipeline.preflight import corpus_reuse, try_rows
from longgen.pipeline.recipe import Recipe, load_recipe
from longgen.pipeline.shard import ShardJob, maker_for
from longgen.storage.dataset import WORDING
from longgen.storage.output import Output, open_output
from longgen.storage.remote import open_remote

_RANK_WAIT_SECONDS = 3600

Plan = tuple[Recipe, dict[str, Slots]]


def _plan(config: Config) -> Plan:
    plans = {name: plan_split(config, name) for name in config.splits}
    if "train" in plans:
        check_supply(config, plans["train"])
    recipe = load_recipe(config)
    for slots in plans.values():
        corpus_reuse(recipe, slots)
    try_rows(maker_for(recipe), plans)
    return recipe, plans


def prepare(config: str | Path | Mapping[str, Any], overrides: Sequence[str] | Mapping[str, Any]) -> Plan:
    """Load a config and its inputs, plan its splits, and check that the plan can be met."""
    return _plan(load_config(config, overrides))


class _Part:
    """The shards of one dataset: the run's own, or one that goes into its mix."""

    def __init__(self, plan: Plan, output: Output) -> None:
        (self._recipe, self._plans), self._output = plan, output
        self.jobs = [
            ShardJob(self._recipe, output, number, part)
            for slots in self._plans.values()
            for number, part in enumerate(slots.cut(self._recipe.config.shard_tokens))
        ]

    def unfinished(self, share: slice = slice(None)) -> list[ShardJob]:
        output = self._output
        return [] if output.is_complete() else [j for j in self.jobs[share] if not output.receipt(*j.key)]

    def finish(self) -> None:
        recipe, output = self._recipe, self._output
        if output.is_complete():
            return
        receipts = [receipt for job in self.jobs if (receipt := output.receipt(*job.key))]
        if len(receipts) < len(self.jobs):
            raise LonggenError(
                f"{len(self.jobs) - len(receipts)} finished shards are not in {output.path}. With Ray, it must be "
                "a URL or on a file system that all nodes share. Repeat the command to make them again."
            )
        manifest = build_manifest(recipe, self._plans, receipts)
        if recipe.config.model and recipe.config.uses_model:
            manifest["model"] = settle(output, recipe.config.model)
        if not any(receipt.rows for receipt in receipts):
            reasons = "; ".join(reason for split in manifest["missing"].values() for reason in split)
            raise LonggenError(f"No row could be made: {reasons}.")
        # Kept with the rows, so that `verify` can read them whatever the templates become.
        output.put(WORDING, {name: file for name, file in recipe.wording.items() if not name.startswith("scenarios/")})
        output.finish(receipts, manifest, write_card(manifest))


def _parts(plans: Mapping[str, Plan], output: Output) -> list[_Part]:
    if not plans[GENERATED][0].config.mix:
        return [_Part(plans[GENERATED], output)]
    return [
        _Part(plan, Output(output.work / name, plan[0].fingerprint, output.compress)) for name, plan in plans.items()
    ]


def _complete(recipe: Recipe, parts: Sequence[_Part], output: Output) -> dict[str, Any]:
    for part in parts:
        part.finish()
    if recipe.config.mix:
        blend(recipe, output, write_card)
    return output.manifest()


def _opener(
    config: Config, run: str, out: str, source: object, wait: float
) -> Callable[..., AbstractContextManager[Output]]:
    if is_url(out):
        return lambda overwrite=False: open_remote(out, run, overwrite=overwrite, compress=config.compress)
    inputs = [*config.corpus.local_paths(), *([source] if isinstance(source, str | Path) else [])]
    inputs += filter(
        None, [config.templates, config.tokenizer, *map(local_root, config.mix.others if config.mix else ())]
    )
    inputs += filter(None, [config.model.cache, config.model.name] if config.model else [])
    folder = Path(out).expanduser().absolute()
    return lambda overwrite=False: open_output(
        folder, run, overwrite=overwrite, inputs=inputs, wait=wait, compress=config.compress
    )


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
    """Make a dataset in `out`, a folder or an fsspec URL, or finish one that was interrupted.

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
    loaded = load_config(config, set)
    if is_url(str(out)) and (loaded.mix or loaded.uses_model):
        raise InputError("A run with a model or a mix keeps its work on disk. Give --out a folder, then copy it.")
    plans = {GENERATED: _plan(loaded)}
    if loaded.mix and DOCUMENTS in loaded.mix.shares:
        plans[DOCUMENTS] = _plan(documents_config(loaded))
    recipe = plans[GENERATED][0]
    opened = _opener(loaded, recipe.fingerprint, str(out), config, 0 if world_size is None else _RANK_WAIT_SECONDS)

    with opened(overwrite) as output:
        manifest = output.manifest() if output.is_complete() else None
        parts = _parts(plans, output)
        if manifest is None and world_size is None:
            for part in parts:
                execute(part.unfinished(), executor, workers)
            manifest = _complete(recipe, parts, output)
        elif manifest is None:
            output.claim()
    if manifest is None:
        # Ranks hold the lock only to claim the folder and to complete it. The last to finish completes it.
        for part in parts:
            execute(part.unfinished(slice(rank, None, world_size)), executor, workers)
        with opened() as output:
            parts = _parts(plans, output)
            if output.is_complete():
                manifest = output.manifest()
            elif not any(part.unfinished() for part in parts):
                manifest = _complete(recipe, parts, output)

    return {
        "ok": not (manifest and manifest["missing"]),
        "complete": manifest is not None,
        "out": str(out),
        "seconds": round(time.monotonic() - started, 2),
        "manifest": manifest,
    }
