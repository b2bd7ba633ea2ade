"""`longgen init`: writes a first config for some material, after trying which tasks and lengths it allows."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from longgen.core.documents import DocumentType
from longgen.core.errors import InputError
from longgen.core.units import format_length, parse_length
from longgen.generation.config import load_config
from longgen.generation.plan import plan_split
from longgen.generation.question_counts import count_questions, notes_on_repeats
from longgen.generation.recipe import load_recipe
from longgen.generation.row_maker import RowMaker
from longgen.generation.suitability import SHORTEST, SplitChoice, choose_split
from longgen.index.survey import DEFAULT_TOKENIZER, corpus_notes
from longgen.reading.discovery import Found, discover
from longgen.reading.files.locations import expand_home, is_hub_name, is_url
from longgen.reading.files.splits import find_test_files
from longgen.storage.life_cycle import output_files

_SOURCE_NAMES: dict[DocumentType, str] = {
    "code": "code",
    "prose": "prose",
    "table": "tables",
    "log": "runs",
    "labelled": "labelled",
}
_TASKS: dict[DocumentType, tuple[str, ...]] = {
    "code": ("code_qa",),
    "prose": ("quote", "mentions", "digest", "speakers", "versions", "reconstruction", "document_qa"),
    "table": ("table_qa",),
    "log": ("tool_log",),
    "labelled": ("classification",),
}
_FEWEST_REPOSITORIES_TO_HOLD_OUT = 4
_FIRST_LINE = (
    "# Written by `longgen init`. Edit it freely, check it with `longgen preview`, and run `longgen generate`."
)
_RESERVE = 512
_FEWEST_ROWS, _MOST_ROWS = 40, 500


def init(
    paths: str | Path | Sequence[str | Path],
    *,
    out: str | Path,
    tokenizer: str = DEFAULT_TOKENIZER,
    max_length: int | str = "32k",
    overwrite: bool = False,
) -> dict[str, Any]:
    """Look at some material, and write a commented config with the sources, tasks and lengths that suit it.

    Args:
        paths: Folders, files, globs, URLs or hub datasets.
        out: The YAML file to write. The paths in it are relative to its folder.
        tokenizer: The hub name or folder of the tokenizer of the model that will be trained or tested.
        max_length: The longest row to try for.
        overwrite: Replace a config that `init` wrote before. If it was edited, a copy goes to `.longgen/replaced/`.

    Returns:
        A dict with `out`, the `config` as data, the `corpus` (its summary), the training split's
        `question_counts` as `preview` gives them, and `notes` on what was left out.
    """
    given = [os.path.expanduser(path) for path in ([paths] if isinstance(paths, str | Path) else paths)]
    if not given:
        raise InputError("Give one or more folders or files to look at.")
    if (longest := parse_length(max_length)) < SHORTEST:
        raise InputError(f"--max-length is {max_length}. Give {format_length(SHORTEST)} or more.")
    file = expand_home(out)
    with output_files([file], "config", overwrite=overwrite) as (temporary,):
        found, strays = discover(given)
        config, corpus, notes = _choose(*_entries(found), tokenizer, longest)
        recipe = load_recipe(load_config(config))
        counts = count_questions(RowMaker(recipe), plan_split(recipe.config, "train", recipe.pools["train"]))
        notes += notes_on_repeats("train", counts)
        if strays:
            notes.append(
                f"No task draws on the {len(strays):,} source files that are in no repository, such as {strays[0]}."
            )
        temporary.write_text(_written(config, corpus, notes, file), "utf-8")
    return {"out": str(out), "config": config, "corpus": corpus, "question_counts": counts, "notes": notes}


def _entries(found: Sequence[Found]) -> tuple[list[dict[str, Any]], dict[str, DocumentType]]:
    """Return the entries of `corpus.paths`, and the type of each source.

    Each file of labelled items is a source, but test files share that of the other such files in their folder.
    """
    paths: dict[tuple[str, str], list[Found]] = defaultdict(list)
    types: dict[str, DocumentType] = {}
    with_tests = set(map(os.path.dirname, find_test_files([path for kind, path, *_ in found if kind == "labelled"])))
    labelled: dict[str, str] = {}
    for source in found:
        name, folder = _SOURCE_NAMES[source.type], os.path.dirname(source.path)
        if source.type == "labelled":
            new_name = f"{name}_{len(types) + 1}" if name in types else name
            name = labelled.setdefault(folder if folder in with_tests else source.path, new_name)
        types[name] = source.type
        paths[name, str(source.keys)].append(source)
    entries = [
        {"name": name, "path": [source.path for source in alike], **alike[0].keys, **_held_out(alike)}
        for (name, _), alike in paths.items()
    ]
    return entries, types


def _held_out(alike: Sequence[Found]) -> dict[str, list[str]]:
    """A hash could hold out all of a few repositories, or none. So about one in seven is named, of middling size."""
    if alike[0].keys.get("collection") != "whole":
        return {}
    names = [Path(source.path).absolute().name for source in sorted(alike, key=lambda source: source.size)]
    return {"held_out": names[len(names) // 3 :: 7] if len(names) >= _FEWEST_REPOSITORIES_TO_HOLD_OUT else []}


def _choose(
    entries: Sequence[dict[str, Any]], types: Mapping[str, DocumentType], tokenizer: str, longest: int
) -> tuple[dict[str, Any], dict[str, Any], list[str]]:
    """Return the config, the summary of its corpus, and notes."""
    candidates = [{"name": task, "corpus": name} for name, kind in types.items() for task in _TASKS[kind]]
    trial = {
        "train": {"rows": 1, "lengths": [SHORTEST]},
        "test": {"rows": 1, "lengths": [SHORTEST], "reserve": _RESERVE},
    }
    config: dict[str, Any] = {"tokenizer": tokenizer, "corpus": {"paths": list(entries)}}
    recipe = load_recipe(load_config({**config, "tasks": candidates, "splits": trial}))
    assert recipe.corpus is not None
    corpus, train = recipe.corpus.summary(), choose_split(recipe, "train", range(len(candidates)), longest)
    if train is None:
        tokens = corpus["sides"]["train"]["tokens"]
        raise InputError(
            f"No task can be asked of this material, which has {tokens:,} tokens for training. Add more, "
            "or see what was read with `longgen corpus`. The task `documents` makes plain text from any material."
        )
    test = choose_split(recipe, "test", train.tasks, train.high)
    # A split lists tasks by name, so a task that fails on one source is left out for all.
    failed = {candidates[n]["name"] for n in train.tasks if not test or n not in test.tasks}
    tested = list(dict.fromkeys(candidates[n]["name"] for n in train.tasks if candidates[n]["name"] not in failed))
    tasks = _weighted([candidates[n] for n in train.tasks])
    rows = min(
        max(2 * corpus["sides"]["train"]["tokens"] // (train.low + train.high) // 10 * 10, _FEWEST_ROWS), _MOST_ROWS
    )
    splits: dict[str, Any] = {"train": {"rows": rows, "lengths": _range_of(train)}}
    if test and tested:
        lengths = [format_length(length) for length in test.lengths]
        splits["test"] = {"rows": max(rows // 5, 5 * len(lengths)), "lengths": lengths, "reserve": _RESERVE}
        splits["test"] |= {"tasks": tested} if failed else {}
    tried = dict.fromkeys(task["name"] for n, task in enumerate(candidates) if n not in train.tasks)
    unused = [name for name in types if name not in {task["corpus"] for task in tasks}]
    notes = [*corpus_notes(corpus), *_notes(train, longest, list(tried), unused, sorted(failed), corpus)]
    return {**config, "tasks": tasks, "splits": splits}, corpus, notes


def _weighted(tasks: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """Give each source the same share, however many tasks it has."""
    counts = Counter(task["corpus"] for task in tasks)
    weights = {name: max(counts.values()) // count for name, count in counts.items()}
    return [task | ({"weight": weight} if (weight := weights[task["corpus"]]) > 1 else {}) for task in tasks]


def _range_of(choice: SplitChoice) -> object:
    low, high = format_length(choice.low), format_length(choice.high)
    return [low] if low == high else {"min": low, "max": high, "distribution": "log"}


def _notes(
    train: SplitChoice,
    longest: int,
    unsuited: Sequence[str],
    unused: Sequence[str],
    untested: Sequence[str],
    corpus: Mapping[str, Any],
) -> Iterator[str]:
    if train.high < longest:
        yield f"Rows stop at {format_length(train.high)} tokens, since '{train.limited_by}' cannot fill longer ones."
    if unsuited:
        yield f"These tasks were tried, and the material has too little of what they need: {', '.join(unsuited)}."
    for name in unused:
        yield f"No task suits '{name}' at these lengths. A mix can still use it as plain text."
    if untested:
        yield (
            f"Too little is held out to test {', '.join(untested)}. Add material, raise corpus.holdout, or for code "
            "name one of several repositories under held_out."
        )
    if corpus["skips"]:
        yield f"{corpus['skips']:,} files or lines were skipped. `longgen preview` names the first of them."


def _flow(value: object) -> str:
    """Return a value as YAML on one line."""
    return yaml.safe_dump([value], default_flow_style=True, width=10**9, allow_unicode=True, sort_keys=False).strip()[
        1:-1
    ]


def _relative(path: str, file: Path) -> str:
    if is_url(path) or is_hub_name(path):
        return path
    relative = Path(os.path.relpath(path, file.absolute().parent)).as_posix()
    return (
        os.path.abspath(path)
        if relative.startswith("../../")
        else f"./{relative}" * relative.startswith("~") or relative
    )


def _written(config: Mapping[str, Any], corpus: Mapping[str, Any], notes: Sequence[str], file: Path) -> str:
    """Return the config's text."""
    tokenizer = config["tokenizer"]
    tokenizer = os.path.abspath(tokenizer) if os.path.isdir(tokenizer) else tokenizer
    lines = [_FIRST_LINE, *(f"# {' '.join(note.split())}" for note in notes)]
    lines += [
        "",
        f"tokenizer: {_flow(tokenizer)}  # that of the model you will train or test",
        "",
        "corpus:",
        "  paths:",
    ]
    for entry in config["corpus"]["paths"]:
        paths, sides = [_relative(path, file) for path in entry["path"]], corpus["sources"][entry["name"]]
        lines.append(
            f"    # {entry['name']}: {sides['train']['tokens']:,} tokens for training, "
            f"and {sides['held_out']['tokens']:,} held out"
        )
        lines.append(f"    - {_flow({**entry, 'path': paths if paths[1:] else paths[0]})}")
    lines += ["", "tasks:  # `longgen tasks` lists their options, such as worked and per_context"]
    lines += [f"  - {_flow(task)}" for task in config["tasks"]]
    lines += ["", "splits:  # all but train draw on the held-out material"]
    lines += [f"  {name}: {_flow(split)}" for name, split in config["splits"].items()]
    shares = {"generated": 0.5, config["corpus"]["paths"][0]["name"]: 0.5}
    lines += [
        "",
        "# To train on the material itself too, blend it in as plain text:",
        f"# mix: {_flow({'tokens': '1M', 'shares': shares})}",
    ]
    return "\n".join(lines) + "\n"
