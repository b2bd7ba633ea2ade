"""`longgen generate`: from a config to a dataset folder."""

import logging
import time
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from longgen.core.disk_cache import remembered
from longgen.core.errors import InputError, LonggenError
from longgen.core.executors import Executor
from longgen.core.tally import Tally
from longgen.generation.blend import blend, check_supply, documents_config
from longgen.generation.config import GENERATED, Config, load_config
from longgen.generation.execute import execute
from longgen.generation.manifest import build_manifest, write_card
from longgen.generation.plan import Slots, plan_split
from longgen.generation.preflight import corpus_reuse, try_rows
from longgen.generation.question_counts import count_questions, notes_on_repeats
from longgen.generation.recipe import load_recipe
from longgen.generation.row_maker import RowMaker
from longgen.generation.shard import ShardJob, ShardWorker
from longgen.generation.teacher.account import keep_failures, model_summary, stage_failures
from longgen.generation.users_questions import deal_questions
from longgen.reading.files.locations import is_url
from longgen.reading.files.own_output import FAILURES, WORDING
from longgen.storage.folder import Folder
from longgen.storage.life_cycle import Run, open_run
from longgen.storage.writer import DatasetWriter, dataset_files
from longgen.tasks.base.task import TaskOptions
from longgen.tasks.registry import find_task

log = logging.getLogger(__name__)

_RANK_WAIT_SECONDS = 3600


class Plan(NamedTuple):
    """The maker of a dataset's rows, the slots of each split, and notes on what was changed or will not apply."""

    maker: RowMaker
    splits: dict[str, Slots]
    notes: list[str]


def _label(entry: TaskOptions) -> str:
    return " ".join([entry.name, *(f"({name}: {value})" for name, value in entry.chosen_level().items())])


def _without(config: Config, failed: Sequence[tuple[str, int, str]]) -> tuple[Config, list[str]]:
    """Return the config without the optional entries that failed in one split, and notes.

    A task that only held-out splits do not suit stays in `train`, as where no contract happens to be held out.
    """
    split = min((split for split, _, _ in failed), key="train".__ne__)  # the next plan finds the others' again
    reasons = {n: why for own, n, why in failed if own == split}
    names = {config.tasks[n].name for n in reasons}
    kept = sorted({entry.name for entry in config.tasks_of(split).values()} - names)
    can_go = all(entry.optional for entry in config.tasks if entry.name in names)
    if split != "train" and "train" in config.splits and kept and can_go:
        splits = {**config.splits, split: config.splits[split].model_copy(update={"tasks": kept})}
        notes = [
            f"{config.tasks[n].name} gives its share of '{split}' to the others. {why}" for n, why in reasons.items()
        ]
        return config.model_copy(update={"splits": splits}), notes
    if not (tasks := [entry for n, entry in enumerate(config.tasks) if n not in reasons]):
        raise InputError("\n".join(["The corpus suits none of the tasks.", *reasons.values()]))
    # The rows with questions in their text keep their share beside the plain ones.
    before, after = (sum(entry.weight for entry in own if entry.in_text) for own in (config.tasks, tasks))
    tasks = [own.model_copy(update={"weight": own.weight * before / after}) if own.in_text else own for own in tasks]
    notes = [f"{_label(config.tasks[n])} gives its share to the other tasks. {why}" for n, why in reasons.items()]
    return config.model_copy(update={"tasks": tasks}), notes


def _plan(config: Config, executor: Executor | None = None) -> Plan:
    splits = {name: plan_split(config, name) for name in config.splits}
    if "train" in splits:
        check_supply(config, splits["train"])
    maker = RowMaker(load_recipe(config, executor))
    on_questions = []
    for name, pools in maker.recipe.pools.items():
        if any(len(of_task) > 1 for of_task in pools.values()):
            splits[name] = plan_split(config, name, pools)
        splits[name], unasked = deal_questions(maker, splits[name])
        on_questions += unasked
        corpus_reuse(maker.recipe, splits[name])
    # Trial rows take seconds, and the fingerprint covers all that they depend on.
    failed, on_lengths = remembered(["trials", maker.recipe.fingerprint], lambda: list(try_rows(maker, splits)))
    if failed:
        config, notes = _without(config, failed)
        plan = _plan(config)
        return plan._replace(notes=notes + plan.notes)
    tasks = [find_task(entry.name) for entry in config.tasks]
    english = sorted({task.name for task in tasks if not task.multilingual and task.kind != "document"})
    note = f"`language` applies to the tasks on real text. These are asked in English: {', '.join(english)}."
    on_language = [note] if english and config.language != "en" else []
    return Plan(maker, splits, [*maker.recipe.notes, *on_questions, *on_lengths, *on_language])


def prepare(config: str | Path | Mapping[str, Any], overrides: Sequence[str] | Mapping[str, Any]) -> Plan:
    """Load a config and its inputs, plan its splits, and check that the plan can be met."""
    return _plan(load_config(config, overrides))


class _Part:
    """The shards of one dataset: the run's own, or one that goes into its mix."""

    def __init__(self, plan: Plan, writer: DatasetWriter) -> None:
        self._recipe, self._splits, self._writer = plan.maker.recipe, plan.splits, writer
        self._worker = ShardWorker(plan.maker, writer)
        shards = (enumerate(slots.cut(self._recipe.config.shard_tokens)) for slots in plan.splits.values())
        self._jobs = [ShardJob(number, slots) for of_split in shards for number, slots in of_split]

    def unfinished(self, share: slice = slice(None), *, hashed: bool = True) -> list[ShardJob]:
        """Return the shards in this rank's `share` that are not staged yet, or if `hashed`, that are damaged."""
        if self._writer.finished_manifest():
            return []
        return [job for job in self._jobs[share] if not self._writer.receipt(*job.key, hashed=hashed)]

    def make_shards(self, executor: Executor, share: slice = slice(None)) -> None:
        """Make the unfinished shards in this rank's `share`."""
        self._writer.trust(execute(self._worker, self.unfinished(share), self._splits, executor))

    def finish(self) -> dict[str, Any]:
        """Write the manifest and the card, publish the dataset, and return the manifest."""
        recipe, writer, run = self._recipe, self._writer, self._writer.run
        if finished := writer.finished_manifest():
            return finished
        receipts = [receipt for job in self._jobs if (receipt := writer.receipt(*job.key))]
        if len(receipts) < len(self._jobs):
            raise LonggenError(
                f"{len(self._jobs) - len(receipts)} finished shards are not in {run.folder}. With Ray, it must be "
                "a URL or on a file system that all nodes share. Repeat the command to make them again."
            )
        manifest = build_manifest(recipe, self._splits, receipts)
        if recipe.config.model and recipe.config.uses_model:
            manifest["model"] = model_summary(Tally(receipt.stats for receipt in receipts), recipe.config.model)
            stage_failures(run)
        if not any(receipt.rows for receipt in receipts):
            reasons = "; ".join(reason for split in manifest["missing"].values() for reason in split)
            replies = f" {keep_failures(run)} has the model's replies." if "model" in manifest else ""
            raise LonggenError(f"No row could be made: {reasons}.{replies}")
        # Kept with the rows, so that `verify` can read them whatever the templates become.
        run.stage(WORDING, {name: file for name, file in recipe.wording.items() if not name.startswith("scenarios/")})
        return writer.finish(receipts, manifest, write_card(manifest))


class _Generation:
    """One run of `generate`. With a mix, its parts are datasets of their own in the work folder."""

    def __init__(self, plans: Mapping[str, Plan], run: Run) -> None:
        self._recipe = plans[GENERATED].maker.recipe
        config = self._recipe.config
        self.writer = DatasetWriter(run, config.compress)
        self.parts = []
        for name, plan in plans.items():
            part_run = Run(Folder(run.work / name), plan.maker.recipe.fingerprint) if config.mix else run
            self.parts.append(_Part(plan, DatasetWriter(part_run, config.compress)))

    def finish(self) -> dict[str, Any]:
        """Finish every part, mix them if the config says so, and return the manifest."""
        manifests = [part.finish() for part in self.parts]
        return blend(self._recipe, self.writer) if self._recipe.config.mix else manifests[0]


def _inputs(config: Config, source: object) -> list[str | Path]:
    """Return everything on disk that a run may read."""
    named = [config.templates, config.tokenizer, *config.mixed_others]
    named += [config.model.cache, config.model.name, config.model.batch] if config.model else []
    named += [config.chat_template] if "{" not in (config.chat_template or "") else []
    # The name of a packaged config is no path, even where a folder has that name.
    config_file = [source] if isinstance(source, str | Path) and Path(source).is_file() else []
    return [*config.corpus.locations(), *filter(None, named), *config_file]


def _run(
    config: Config,
    inputs: Sequence[str | Path],
    out: str | Path,
    executor: Executor,
    rank: int | None,
    world_size: int | None,
    overwrite: bool,
) -> tuple[dict[str, Any] | None, list[str]]:
    """Plan and make this call's shards. Return the manifest, if the dataset is now complete, and the notes."""
    plans = {GENERATED: _plan(config, executor)} | {
        name: _plan(documents_config(config, name), executor) for name in config.mixed_plain_text
    }
    for split, slots in plans[GENERATED].splits.items():
        for note in notes_on_repeats(split, count_questions(plans[GENERATED].maker, slots)):
            log.warning(note)  # now, while the user can still stop the run
    opened = partial(
        open_run,
        out,
        plans[GENERATED].maker.recipe.fingerprint,
        writes=[*dataset_files(config.splits), *([FAILURES] if config.uses_model else [])],
        inputs=inputs,
        wait=0 if world_size is None else _RANK_WAIT_SECONDS,
        allow_url=True,
    )

    with opened(overwrite=overwrite) as run:
        generation = _Generation(plans, run)
        if manifest := generation.writer.finished_manifest():
            run.folder.remove_tree(run.work_name)  # left if a run was killed just after it published
        elif world_size is not None or is_url(str(out)):
            run.claim()  # nothing else will keep other runs out
        if not manifest and world_size is None:
            for part in generation.parts:
                part.make_shards(executor)
            manifest = generation.finish()
    if not manifest:
        # Ranks hold the lock only to claim the folder and to complete it. The last to finish completes it.
        for part in generation.parts:
            part.make_shards(executor, slice(rank, None, world_size))
        with opened() as run:
            generation = _Generation(plans, run)
            manifest = generation.writer.finished_manifest()
            if not manifest and not any(part.unfinished(hashed=False) for part in generation.parts):
                manifest = generation.finish()
    return manifest, [*dict.fromkeys(note for plan in plans.values() for note in plan.notes), *run.notes]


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
    """Generate a dataset from a config, or finish one that was interrupted.

    Args:
        config: A YAML file, the name of a packaged config, or a mapping.
        out: A folder or an fsspec URL. A run with a model or a mix needs a folder.
        workers: The number of processes. By default it follows the size of the dataset, up to all cores.
        set: Overrides for the config's keys, as a mapping or as strings such as `splits.train.rows=100`.
        executor: `local` or `ray`.
        rank: This call's number, from 0, when `world_size` calls share the work and the output.
        world_size: The number of such calls.
        overwrite: Replace what longgen wrote in `out` before, once the new output is complete. It cannot be used with
            ranks.

    Returns:
        A dict with `ok` (no planned row is missing), `complete` (false while other ranks are still working), `out`,
        `seconds`, `notes`, and the `manifest`, which is None until the dataset is complete.
    """
    started = time.monotonic()
    running = Executor(executor, workers)
    if (rank is None) != (world_size is None) or not 0 <= (rank or 0) < (1 if world_size is None else world_size):
        raise InputError("Give --rank and --world-size together, with the rank from 0 to one below the size.")
    if overwrite and world_size is not None:
        raise InputError("With --overwrite, ranks would delete each other's work. Give --out a new folder.")
    loaded = load_config(config, set)
    if is_url(str(out)) and (loaded.mix or loaded.uses_model):
        raise InputError("A run with a model or a mix keeps its work on disk. Give --out a folder, then copy it.")
    with running:
        manifest, notes = _run(loaded, _inputs(loaded, config), out, running, rank, world_size, overwrite)
    return {
        "ok": not (manifest and manifest["missing"]),
        "complete": manifest is not None,
        "out": str(out),
        "seconds": round(time.monotonic() - started, 2),
        "manifest": manifest,
        "notes": notes,
    }
