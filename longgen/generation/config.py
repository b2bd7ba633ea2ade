"""The YAML config, as strict pydantic models. docs/reference.md lists the keys."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self, get_args

from pydantic import (
    BaseModel,
    Field,
    SerializeAsAny,
    ValidationError,
    field_serializer,
    field_validator,
    model_validator,
)

from longgen.core.chat_templates import RESERVED_ARGUMENTS
from longgen.core.errors import InputError, nearest
from longgen.core.levels import combinations
from longgen.core.model import ModelOptions
from longgen.core.options import Length, Options, Weight, check_weight
from longgen.core.overrides import parse_overrides
from longgen.core.resources import packaged
from longgen.core.row_format import AnswerOptions, FormatOptions, Placing, RowForm
from longgen.core.units import format_length, parse_length
from longgen.core.yamlfile import read_yaml
from longgen.generation.form_rules import CHAINS, check_form, entries_that_ask
from longgen.reading.options import CorpusOptions
from longgen.tasks.base.task import TaskOptions
from longgen.tasks.registry import find_task

MAX_TARGET_TOKENS = 16 * 1024**2
MAX_ROWS = 50_000_000
GENERATED, DOCUMENTS, MIXED = "generated", "documents", "mixed"
_DISTRIBUTIONS = {"uniform": False, "log": True, "log-uniform": True, "log_uniform": True}


class Band(NamedTuple):
    """Lengths from `low` to `high`, and their weight in a split."""

    low: int
    high: int
    weight: float
    log: bool = False


def _band(text: object, weight: object) -> Band:
    edges = [parse_length(edge) for edge in re.split(r"(?<=\S)\s*[-–]\s*", str(text), maxsplit=1)]
    if isinstance(weight, bool) or not isinstance(weight, int | float) or not 0 < weight < float("inf"):
        raise InputError(f"the weight of {text} is {weight!r}; give a number above 0")
    return Band(edges[0], edges[-1], check_weight(weight))


def _bands(lengths: Any) -> list[Band]:
    if isinstance(lengths, dict) and any(str(key).isalpha() for key in lengths):
        keys = ("min", "max", "distribution")
        for key in lengths.keys() - set(keys):
            raise InputError(f"a range has no key '{key}'. {nearest(str(key), keys)}")
        if not {"min", "max"} <= lengths.keys():
            raise InputError("a range needs both 'min' and 'max'")
        if (shape := str(lengths.get("distribution", "uniform"))) not in _DISTRIBUTIONS:
            raise InputError(f"there is no distribution '{shape}'. Choose uniform or log")
        bands = [Band(parse_length(lengths["min"]), parse_length(lengths["max"]), 1, _DISTRIBUTIONS[shape])]
    elif isinstance(lengths, dict):
        bands = [_band(text, weight) for text, weight in lengths.items()]
    else:
        bands = [_band(text, 1) for text in (lengths if isinstance(lengths, list | tuple) else [lengths])]
    if not bands:
        raise InputError("give at least one length, such as [4k, 32k]")
    for band in bands:
        if band.low > band.high:
            raise InputError(f"{format_length(band.low)} is above {format_length(band.high)}; swap them")
        if band.high > MAX_TARGET_TOKENS:
            raise InputError(f"{band.high:,} tokens is over the limit of 16M for a row; ask for less")
    return sorted(bands)


class SplitOptions(Options):
    """One entry under `splits`: its size and the lengths of its rows."""

    rows: int | None = Field(None, gt=0, le=MAX_ROWS)
    """The split's size in rows."""
    tokens: Length | None = Field(None, gt=0)
    """Or its size in tokens."""
    lengths: Any
    """A list, weights by length or range, or `{min, max, distribution}`."""
    reserve: Length = 0
    """Tokens of each window that the prompt leaves free for the answer."""
    paired: bool = False
    """Pose every question at each of the lengths."""
    tasks: list[str] | None = Field(None, min_length=1)
    """The names of the tasks that it has. By default all."""
    format: AnswerOptions = AnswerOptions()

    @property
    def bands(self) -> list[Band]:
        """The split's `lengths` as bands, shortest first."""
        return _bands(self.lengths)

    @field_validator("lengths")
    @classmethod
    def _readable(cls, lengths: Any) -> Any:
        try:
            _bands(lengths)
        except InputError as error:
            raise ValueError(str(error)) from None
        return {str(key): value for key, value in lengths.items()} if isinstance(lengths, dict) else lengths

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        bands = self.bands
        if (self.rows is None) == (self.tokens is None):
            raise ValueError("give either 'rows' or 'tokens'")
        if self.reserve >= bands[0].low:
            raise ValueError(f"a reserve of {self.reserve} leaves no room in {bands[0].low} tokens; lower it")
        if self.paired and any(band.low != band.high or band.weight != bands[0].weight for band in bands):
            raise ValueError("a paired split needs a plain list of lengths, such as [4k, 32k]")
        if self.paired and self.rows and self.rows % len(bands):
            fitting = self.rows + -self.rows % len(bands)
            raise ValueError(f"paired rows come in sets of {len(bands)}, one at each length; try rows: {fitting}")
        return self


class MixOptions(Options):
    """The `mix` section, which blends the generated `train` split with other datasets."""

    tokens: Length = Field(gt=0)
    """The size of the mixed `train` split."""
    shares: dict[str, Annotated[Weight, Field(gt=0)]]
    """Token shares by dataset. `generated` is this config's own `train` rows. `documents` is plain text from its
    corpus, at the lengths of `train`, and the name of one of the corpus's sources is plain text from that source."""
    by: Literal["tokens", "loss"] = "tokens"
    """Whether the shares are of all tokens, or of those that carry loss."""
    repeat: bool = False
    """Repeat the rows of a source that is too small for its share."""
    mix_collections: bool = False
    """Let a row of plain text run on from the end of one repository, book or table into another."""

    @field_validator("shares")
    @classmethod
    def _has_own_rows(cls, shares: dict[str, float]) -> dict[str, float]:
        if GENERATED not in shares:
            raise ValueError(f"add a share for '{GENERATED}', this config's own rows")
        return shares


def _names(entry: TaskOptions) -> set[str]:
    """Return what a split may call an entry: a user's own task has its `module:Class`, and the name in its rows."""
    return {entry.name, find_task(entry.name).name}


def is_plain_text(entry: TaskOptions) -> bool:
    """Return whether an entry's rows are plain text, with or without questions in it."""
    return entry.in_text or find_task(entry.name).kind == "document"


def uses_model(entry: TaskOptions) -> bool:
    """Return whether a model writes or rewords a task entry's questions, or writes its answers."""
    return entry.answers == "model" or entry.reword or find_task(entry.name).needs_model


class Config(Options):
    """A whole config. Use `load_config` to read one, since that also resolves its tasks and paths."""

    seed: int = Field(0, ge=0)
    """Together with the rest of the config and the inputs, it determines every row."""
    tokenizer: str = Field("HuggingFaceTB/SmolLM2-135M-Instruct", min_length=1)
    """A hub name or a folder. Use the tokenizer of the model that you will train or test."""
    chat_template: str | None = None
    """A Jinja2 file, or the template itself, to use instead of the tokenizer's."""
    chat_template_kwargs: dict[str, Any] = Field(default_factory=dict)
    """Arguments to the chat template, such as `enable_thinking`. Every row stores them."""
    format: FormatOptions = FormatOptions()
    templates: str | None = None
    """A folder of wording and scenarios to lay over the packaged ones."""
    language: str = "en"
    """The language of the instructions and questions on real text, or `auto` for that of each row's documents."""
    corpus: CorpusOptions = CorpusOptions()
    tasks: list[SerializeAsAny[TaskOptions]] = Field(min_length=1)
    splits: dict[str, SplitOptions] = Field(min_length=1)
    model: ModelOptions | None = None
    mix: MixOptions | None = None
    shard_tokens: Length = Field(8 * 1024**2, gt=0)
    """About how many tokens go into one shard, which is the unit of parallel work and of resuming."""

    compress: bool = False
    """Compress shards with zstd. `load_from_disk` must read those whole, where it only maps plain ones."""

    @field_serializer("tasks", mode="wrap")
    def _keep_levels(self, tasks: list[TaskOptions], dump: Callable[[Any], Any]) -> Any:
        """Write each level as a list of one, so that a saved config still records it in the rows."""
        return [
            saved | {name: [value] for name, value in entry.chosen_level().items()}
            for entry, saved in zip(tasks, dump(tasks), strict=True)
        ]

    @field_validator("chat_template_kwargs")
    @classmethod
    def _storable(cls, kwargs: dict[str, Any]) -> dict[str, Any]:
        for name, value in kwargs.items():
            if name in RESERVED_ARGUMENTS or name in ("tools", "documents"):
                raise ValueError(f"'{name}' is an argument of transformers, not of a chat template; remove it")
            if not isinstance(value, str | bool | float) and not (isinstance(value, int) and abs(value) < 2**63):
                raise ValueError(f"'{name}' must be a text, a number, true or false; put a date in quotes")
        return kwargs

    @field_validator("splits")
    @classmethod
    def _loadable_names(cls, splits: dict[str, SplitOptions]) -> dict[str, SplitOptions]:
        for name in splits:
            if not re.fullmatch(r"[a-z0-9_]+", name) or name in ("all", "held_out"):
                raise ValueError(f"'{name}' cannot name a split; use lower-case letters, digits and _, as in test_long")
        return splits

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        kinds = set(map(is_plain_text, self.tasks))
        if len(kinds) > 1:
            raise ValueError(
                "plain-text 'documents' rows cannot share a dataset with chat rows; "
                "generate them with a config of their own, and blend the two with 'mix'"
            )
        if kinds == {True} and any(split.reserve for split in self.splits.values()):
            raise ValueError("plain-text rows have no answer; remove 'reserve'")
        formats = [*(entry.format for entry in self.tasks), *(split.format for split in self.splits.values())]
        has_own_format = any(own != AnswerOptions() for own in formats)
        if kinds == {True} and (self.format != FormatOptions() or has_own_format or self.chat_template_kwargs):
            raise ValueError("'documents' rows have no prompt; remove 'format' and 'chat_template_kwargs'")
        if self.chat_template_kwargs and not self.format.chat:
            raise ValueError("with 'chat: false' no chat template is used; remove 'chat_template_kwargs'")
        for entry in self.tasks:
            if entry.per_context > 1 and not find_task(entry.name).several_questions:
                raise ValueError(f"{entry.name} cannot ask several questions in a row; remove its 'per_context'")
            if entry.reword and not find_task(entry.name).overrides("derive"):
                raise ValueError(f"'reword' is for questions that code proves, and {entry.name} has none; remove it")
            if uses_model(entry) and not self.model:
                raise ValueError(f"{entry.name} needs a model here; add a 'model' section")
            for name, split in self.splits.items():
                if entry.answers == "model" and not split.reserve and entry in self.tasks_of(name).values():
                    raise ValueError(f"a model's answers need room; give the split '{name}' a reserve, such as 256")
        if self.corpus.holdout == 0 and set(self.splits) != {"train"}:
            raise ValueError("a held-out split needs corpus.holdout above 0")
        if self.mix and self.splits.get("train") and self.splits["train"].paired:
            raise ValueError("'mix' would break up paired rows; remove 'paired' from train")
        if self.mix and "train" not in self.splits:
            raise ValueError("'mix' blends the train split, and there is none; add it")
        return self

    @model_validator(mode="after")
    def _forms_go_together(self) -> Self:
        for split in self.splits:
            entries = list(self.tasks_of(split).values())
            for entry in entries:
                check_form(entry, self._chosen(split, entry))
            with_turns = [entry for entry in entries if self._chosen(split, entry).turns]
            if with_turns and all(entry.per_context == 1 for entry in with_turns):
                raise ValueError(f"format.turns makes a turn of each question; give {with_turns[0].name} a per_context")
        return self

    @model_validator(mode="after")
    def _known_names(self) -> Self:
        sources, tasks = self.corpus.source_names(), {name for entry in self.tasks for name in _names(entry)}
        for entry in self.tasks:
            if entry.corpus and entry.source != "corpus":
                raise ValueError(f"{entry.name} has simulated documents here; remove its 'corpus'")
            for name in sorted(set(entry.corpus or ()) - set(sources)):
                hint = nearest(name, sources) if sources else "Give an entry of corpus.paths that name"
                raise ValueError(f"{entry.name} draws on '{name}', which is no source of the corpus. {hint}")
        for split, options in self.splits.items():
            for name in sorted(set(options.tasks or ()) - tasks):
                raise ValueError(
                    f"the split '{split}' lists '{name}', which is not under 'tasks'. {nearest(name, tasks)}"
                )
        for name in sources if self.mix else ():
            if name in (GENERATED, DOCUMENTS, MIXED) or not re.fullmatch(r"\w[\w.-]*", name):
                raise ValueError(f"a mix cannot have a source named '{name}'; use another name, of letters and digits")
        return self

    def tasks_of(self, split: str) -> dict[int, TaskOptions]:
        """Return the entries that a split has, by their numbers under `tasks`."""
        names = self.splits[split].tasks
        return {n: entry for n, entry in enumerate(self.tasks) if names is None or _names(entry) & set(names)}

    def _chosen(self, split: str, entry: TaskOptions) -> FormatOptions:
        overrides = (own.format.model_dump(exclude_none=True) for own in (self.splits[split], entry))
        return self.format.model_copy(update={key: value for own in overrides for key, value in own.items()})

    def row_form(self, split: str, entry: TaskOptions) -> RowForm:
        """Return how a task entry's questions and answers are written in a split."""
        chosen = self._chosen(split, entry)
        if entry.in_text:
            return RowForm("prose", "in_text", cite=False)
        placing: Placing = "turns" if chosen.turns and entry.per_context > 1 else "together"
        return RowForm(chosen.answer, "hidden" if entry.hidden_question else placing, chosen.cite)

    @property
    def trains_on_turns(self) -> bool:
        """Whether the `train` split has conversations."""
        trained = self.tasks_of("train").values() if "train" in self.splits else ()
        return any(self.row_form("train", entry).placing == "turns" for entry in trained)

    @property
    def mix_shares(self) -> dict[str, float]:
        """The mix's shares. If sources have weights, that of `documents` is divided among them."""
        shares, weights = dict(self.mix.shares if self.mix else {}), self.corpus.source_weights()
        if weights and (whole := shares.pop(DOCUMENTS, 0)):
            shares |= {
                name: shares.get(name, 0) + whole * weight / sum(weights.values()) for name, weight in weights.items()
            }
        return shares

    @property
    def mixed_plain_text(self) -> list[str]:
        """The parts of the mix that are plain text from the corpus."""
        return [name for name in self.mix_shares if name in (DOCUMENTS, *self.corpus.source_names())]

    @property
    def mixed_others(self) -> list[str]:
        """The datasets in the mix that this config does not generate."""
        return [name for name in self.mix_shares if name not in (GENERATED, *self.mixed_plain_text)]

    @property
    def uses_model(self) -> bool:
        """Whether a model writes any task's questions or answers."""
        return any(map(uses_model, self.tasks))

    @property
    def uses_corpus(self) -> bool:
        """Whether any task, or the mix, draws on the corpus."""
        return bool(self.mixed_plain_text) or any(entry.source == "corpus" for entry in self.tasks)


def _model_at(model: Any, location: Sequence[int | str]) -> Any:
    """Return the section of `model` that a validation error's location lies in."""

    def inside(annotation: Any) -> Any:
        if isinstance(annotation, type) and issubclass(annotation, BaseModel):
            return annotation
        return next(filter(None, map(inside, get_args(annotation))), None)

    for key in location:
        if key in model.model_fields:
            model = inside(model.model_fields[key].annotation) or model
    return model


def _validate(model: Any, given: Any, where: str, path: Sequence[str] = ()) -> Any:
    try:
        return model.model_validate(given)
    except ValidationError as failure:
        lines = []
        # A misspelt key is also a missing one; its own message is the one that helps.
        errors = [e for e in failure.errors() if e["type"] == "extra_forbidden"] or failure.errors()
        for error in errors[:5]:
            location = error["loc"]
            if error["type"] == "extra_forbidden":
                problem = f"unknown key. {nearest(str(location[-1]), _model_at(model, location[:-1]).model_fields)}"
            elif error["type"] == "missing":
                problem = "this key is required. Add it."
            elif error["type"] == "value_error":
                problem = re.sub(r"(?<![.?])$", ".", error["msg"].removeprefix("Value error, "))
            else:
                problem = f"{error['msg']}, not {str(error['input'])[:60]!r}."
            lines.append(": ".join(filter(None, [where, ".".join(map(str, [*path, *location])), problem])))
        raise InputError("\n".join(lines)) from None


def _task_entries(given: Any, where: str, n: int) -> list[TaskOptions]:
    """Return one item of `tasks` as an entry for each combination of its levels. They share its weight equally."""
    given = {"name": given} if isinstance(given, str) else given
    if not isinstance(given, dict) or not isinstance(given.get("name"), str):
        raise InputError(f"{where}: tasks.{n} has no name. Write it like {{name: needle, weight: 2}}.")
    try:
        task = find_task(given["name"])
        levels = combinations(task.options_type, given)
    except InputError as error:
        raise InputError(f"{where}: tasks.{n}: {error}") from None
    if given.get("hidden_question") is True and task.several_questions:
        given = {"per_context": CHAINS, **given}
    source = given.get("source") or (
        "world" if given.get("scenarios") else "corpus" if given.get("corpus") else task.sources[0]
    )
    entries: list[TaskOptions] = [
        _validate(task.options_type, {**given, **level, "source": source}, where, ["tasks", str(n)]) for level in levels
    ]
    entry = entries[0]
    if source not in task.sources or (entry.scenarios and source != "world"):
        usable = "world, or remove 'scenarios'" if source in task.sources else " or ".join(task.sources)
        raise InputError(f"{where}: tasks.{n}: {entry.name} cannot use source '{source}' here. Use {usable}.")
    if levels[0]:
        entries = [level.as_level_of(levels[0], weight=level.weight / len(levels)) for level in entries]
    return [own for level in entries for own in _asking_entries(level, where, n) or [level]]


def _asking_entries(entry: TaskOptions, where: str, n: int) -> list[TaskOptions]:
    try:
        given = entries_that_ask(entry)
    except InputError as error:
        raise InputError(f"{where}: tasks.{n}.tasks: {error}") from None
    return [own for item in given for own in _task_entries(item, where, n)]


def _override(config: dict[str, Any], key: str, value: Any) -> None:
    *parents, last = key.split(".")
    node: Any = config
    try:
        for part in parents:
            if isinstance(node, list) and isinstance(node[int(part)], str):
                node[int(part)] = {"name": node[int(part)]}
            node = node[int(part)] if isinstance(node, list) else node.setdefault(part, {})
        node[int(last) if isinstance(node, list) else last] = value
    except (ValueError, IndexError, TypeError, AttributeError):
        raise InputError(f"--set {key}: the config has no such place. Write keys like tasks.0.weight.") from None
    if parents[:1] == ["splits"] and last in ("rows", "tokens"):
        node.pop("tokens" if last == "rows" else "rows", None)


def _copy(value: Any) -> Any:
    """Return a deep copy in which YAML's aliases no longer share anything, and paths are strings."""
    if isinstance(value, Mapping):
        return {key: _copy(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_copy(item) for item in value]
    return str(value) if isinstance(value, Path) else value


def _locate(source: str | Path) -> Path:
    if os.path.isfile(source):
        return Path(source)
    known = {path.stem: path for path in packaged("configs").glob("*.yaml")}
    if str(source) in known:
        return known[str(source)]
    raise InputError(f"'{source}' is neither a config file nor a packaged config. {nearest(str(source), known)}")


def _anchor(config: Config, base_of: Callable[[str], Path]) -> Config:
    """Make relative paths absolute. A name that is not on disk may be on the hub, and stays as it is."""

    def path(key: str, value: str, *, always: bool = False) -> str:
        full = base_of(key) / os.path.expanduser(value.replace("\\", "/"))
        return os.path.abspath(full) if always or value.startswith(".") or os.path.exists(full) else value

    update: dict[str, Any] = {
        "tokenizer": path("tokenizer", config.tokenizer),
        "corpus": config.corpus.resolved(base_of("corpus.paths")),
    }
    if config.templates:
        update["templates"] = path("templates", config.templates, always=True)
    if config.chat_template and "{" not in config.chat_template:
        update["chat_template"] = path("chat_template", config.chat_template, always=True)

    def model_paths(key: str, settings: Mapping[str, Any], *, is_local: bool) -> dict[str, Any]:
        folders = {name: str(settings[name]) for name in ("cache", "batch") if settings.get(name)}
        found = {name: path(f"{key}.{name}", folder, always=True) for name, folder in folders.items()}
        return found | ({"name": path(f"{key}.name", settings["name"])} if is_local and "name" in settings else {})

    if model := config.model:
        paths = model_paths("model", vars(model), is_local=model.is_local)
        if model.checker and (checker := model.checker_options()):
            paths["checker"] = model.checker | model_paths("model.checker", model.checker, is_local=checker.is_local)
        update["model"] = model.model_copy(update=paths)
        for batch in filter(None, [paths.get("batch"), paths.get("checker", {}).get("batch")]):
            if any(Path(batch).is_relative_to(own) for own in update["corpus"].locations()):
                raise InputError(
                    f"{batch} is inside the corpus, so its requests would be read as documents. Move it out."
                )
    if config.mix:
        shares = {path("mix.shares", k) if k in config.mixed_others else k: v for k, v in config.mix.shares.items()}
        update["mix"] = config.mix.model_copy(update={"shares": shares})
    return config.model_copy(update=update)


def load_config(source: str | Path | Mapping[str, Any], overrides: Sequence[str] | Mapping[str, Any] = ()) -> Config:
    """Read a YAML file, a packaged config or a mapping, with `KEY=VALUE` overrides.

    Relative paths start at the config file, and those in overrides at the working folder.
    """
    if isinstance(source, Mapping):
        where, base, raw = "config", Path.cwd(), _copy(source)
    else:
        file = _locate(source)
        where, base, raw = str(source), file.absolute().parent, _copy(read_yaml(file))
    overrides = parse_overrides(overrides, Config, "splits.train.rows=100")
    raw = {key: value for key, value in raw.items() if value is not None}
    for key, value in overrides.items():
        _override(raw, key, _copy(value))
    if isinstance(raw.get("tasks"), list):
        raw["tasks"] = [entry for n, item in enumerate(raw["tasks"]) for entry in _task_entries(item, where, n)]

    def base_of(key: str) -> Path:
        overridden = any(f"{key}.".startswith(f"{given}.") or given.startswith(f"{key}.") for given in overrides)
        return Path.cwd() if overridden else base

    return _anchor(_validate(Config, raw, where), base_of)
