"""`longgen init`: writes a first config for some material, after trying which tasks and lengths it allows."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from longgen.core.documents import DocumentType
from longgen.core.errors import InputError
from longgen.core.units import format_length, parse_length
from longgen.generation.config import DOCUMENTS, GENERATED, MIXED, load_config
from longgen.generation.plan import plan_split
from longgen.generation.prose_kinds import Kind, find_kinds, must_stay_whole, sort_files
from longgen.generation.purposes import Purpose, find_purpose
from longgen.generation.question_counts import QuestionCounts, count_questions, notes_on_repeats
from longgen.generation.recipe import load_recipe
from longgen.generation.row_maker import RowMaker
from longgen.generation.small_sources import holdout_keys, is_one_long_work
from longgen.generation.suitability import SHORTEST, SplitChoice, choose_split
from longgen.generation.task_shares import TaskChoices
from longgen.generation.teacher.first_config import with_teacher
from longgen.index.corpus import Corpus, open_corpus
from longgen.index.survey import DEFAULT_TOKENIZER, corpus_notes
from longgen.models.tokens import load_tokenizer
from longgen.reading.discovery import MOST_PROSE_SOURCES, Found, discover
from longgen.reading.files.listing import public_url
from longgen.reading.files.locations import expand_home, is_hub_name, is_url, local_root
from longgen.reading.files.splits import find_test_files
from longgen.storage.life_cycle import output_files

_SOURCE_NAMES: dict[DocumentType, str] = {
    "code": "code",
    "prose": "prose",
    "table": "tables",
    "log": "runs",
    "labelled": "labelled",
}
_FEWEST_REPOSITORIES_TO_HOLD_OUT = 4
_FIRST_LINE = (
    "# Written by `longgen init`. Edit it freely, check it with `longgen preview`, and run `longgen generate`."
)
_TRIAL_TRAIN = {"train": {"rows": 1, "lengths": [SHORTEST]}}
_USUAL_LONGEST = 32 * 1024
_FEWEST_ROWS, _USUAL_ROWS, _MOST_ROWS = 10, 100, 500
_SHARE_ASKED = 0.8
"""The most of a task's distinct questions to ask. Their number is only an estimate."""
_REUSE = 8
"""About how many rows show each document, each with another question."""


def init(
    paths: str | Path | Sequence[str | Path],
    *,
    out: str | Path,
    tokenizer: str = DEFAULT_TOKENIZER,
    for_: str | None = None,
    max_length: int | str = "32k",
    model: str | None = None,
    overwrite: bool = False,
) -> dict[str, Any]:
    """Look at some material, and write a commented config with the sources, tasks and lengths that suit it.

    Args:
        paths: Folders, files, globs, URLs or hub datasets.
        out: The YAML file to write. The paths in it are relative to its folder.
        tokenizer: The hub name or folder of the tokenizer of the model that will be trained or tested.
        for_: What the data is for: `pretraining`, `sft`, `rl` or `eval`. By default SFT on single questions.
        max_length: The longest row to try for.
        model: A teacher's name. It adds the tasks that a model writes on prose, with half of the rows.
        overwrite: Replace a config that `init` wrote before. If it was edited, a copy goes to `.longgen/replaced/`.

    Returns:
        A dict with `out`, the `config` as data, the `corpus` (its summary), the `kinds` of prose in each source, the
        training split's `question_counts` as `preview` gives them, and `notes` on what was left out.
    """
    given = [os.path.expanduser(path) for path in ([paths] if isinstance(paths, str | Path) else paths)]
    if not given:
        raise InputError("Give one or more folders or files to look at.")
    if (longest := parse_length(max_length)) < SHORTEST:
        raise InputError(f"--max-length is {max_length}. Give {format_length(SHORTEST)} or more.")
    file, purpose = expand_home(out), find_purpose(for_)
    with output_files([file], "config", overwrite=overwrite) as (temporary,):
        found, strays = discover(given)
        entries, types = _entries(found)
        index, kinds = _index(entries, types, tokenizer)
        corpus, config = index.summary(), {"tokenizer": tokenizer, "corpus": {"paths": entries}}
        config, notes = _choose(config, TaskChoices(index, types, kinds, purpose), corpus, longest, purpose)
        described = {source: " and ".join(kind.name for kind in own) for source, own in kinds.items()}
        counts = _count_questions(config)
        notes += notes_on_repeats("train", counts)
        if model:
            config, on_teacher = with_teacher(config, index, list(kinds), model, purpose)
            notes += on_teacher
        config = purpose.finish(config)
        if strays:
            notes.append(
                f"No task draws on the {len(strays):,} source files that are in no repository, such as {strays[0]}."
            )
        comments = [*filter(None, [purpose.reasons]), *notes]
        temporary.write_text(_written(config, corpus, described, comments, file), "utf-8")
    return {
        "out": str(out),
        "config": config,
        "corpus": corpus,
        "kinds": described,
        "question_counts": counts,
        "notes": notes,
    }


def _entries(found: Sequence[Found]) -> tuple[list[dict[str, Any]], dict[str, DocumentType]]:
    """Return the entries of `corpus.paths`, and the type of each source.

    Each file of labelled items is a source, but test files share that of the other such files in their folder.
    """
    paths: dict[tuple[str, str], list[Found]] = defaultdict(list)
    types: dict[str, DocumentType] = {}
    with_tests = set(map(os.path.dirname, find_test_files([path for kind, path, *_ in found if kind == "labelled"])))
    labelled: dict[str, str] = {}
    prose = _prose_names([source for source in found if source.type == "prose"])
    for source in found:
        name, folder = _SOURCE_NAMES[source.type], os.path.dirname(source.path)
        if source.type == "labelled":
            new_name = f"{name}_{len(types) + 1}" if name in types else name
            name = labelled.setdefault(folder if folder in with_tests else source.path, new_name)
        elif source.type == "prose":
            name = prose.get(source.path, name)
        types[name] = source.type
        paths[name, str(source.keys)].append(source)
    entries = [
        {"name": name, "path": [source.path for source in alike], **alike[0].keys, **_held_out(alike)}
        for (name, _), alike in paths.items()
    ]
    return entries, types


def _prose_names(prose: Sequence[Found]) -> dict[str, str]:
    """Name a source for each folder, and for the files of each format in a folder, unless they are best left as one."""
    groups = defaultdict(list)
    for _, path, keys, _ in prose:
        place = (os.path.dirname(path), Path(path).suffix) if os.path.isfile(path) else path
        groups[place, str(keys)].append(path)
    has_tests = find_test_files([f"{source.path}/" if os.path.isdir(source.path) else source.path for source in prose])
    names: dict[str, str] = {}
    for number, paths in enumerate(
        groups.values() if 1 < len(groups) <= MOST_PROSE_SOURCES and not has_tests else (), 1
    ):
        named = os.path.dirname(paths[0]) if paths[1:] else local_root(paths[0]) or public_url(paths[0])
        name = re.sub(r"\W+", "_", Path(os.path.abspath(named)).name.partition(".")[0]).strip("_").lower() or "prose"
        is_taken = name in {GENERATED, DOCUMENTS, MIXED, *_SOURCE_NAMES.values(), *names.values()}
        names |= dict.fromkeys(paths, f"{name}_prose_{number}" if is_taken else name)
    return names


def _held_out(alike: Sequence[Found]) -> dict[str, list[str]]:
    """A hash could hold out all of a few repositories, or none. So about one in seven is named, of middling size."""
    if alike[0].keys.get("collection") != "whole":
        return {}
    names = [Path(source.path).absolute().name for source in sorted(alike, key=lambda source: source.size)]
    return {"held_out": names[len(names) // 3 :: 7] if len(names) >= _FEWEST_REPOSITORIES_TO_HOLD_OUT else []}


def _index(
    entries: list[dict[str, Any]], types: dict[str, DocumentType], tokenizer: str
) -> tuple[Corpus, dict[str, list[Kind]]]:
    """Return the corpus and the kinds of its prose.

    In `entries` and `types`, a lone folder of several kinds becomes a source for each, and small sources get keys that
    divide them well between training and tests.
    """
    loaded = load_tokenizer(tokenizer)

    def opened() -> Corpus:
        config = load_config({"corpus": {"paths": entries}, "tasks": ["documents"], "splits": _TRIAL_TRAIN})
        return open_corpus(config.corpus, loaded)

    corpus = opened()
    kinds = find_kinds(corpus, [source for source, own in types.items() if own == "prose"], loaded)
    if _split_by_kind(corpus, entries, kinds):
        types |= dict.fromkeys(kinds, "prose")
        corpus = opened()
    prose = [entry for entry in entries if entry["name"] in kinds]
    for entry in prose:
        if is_one_long_work(corpus, entry["name"]) and not must_stay_whole(kinds[entry["name"]]):
            entry["parts"] = True
    corpus = opened()
    for entry in prose:
        entry |= holdout_keys(corpus, entry["name"])
    return opened(), kinds


def _split_by_kind(corpus: Corpus, entries: list[dict[str, Any]], kinds: dict[str, list[Kind]]) -> bool:
    """If all the prose is one folder, give each kind in it a source of its own. Return whether there were several."""
    prose = [entry for entry in entries if entry["name"] in kinds]
    if len(prose) != 1 or len(paths := prose[0]["path"]) != 1 or not os.path.isdir(paths[0]):
        return False
    groups = sort_files(corpus, name := prose[0]["name"], paths[0])
    # One kind keeps the folder, and so gets whatever the others do not list.
    for n, (own, files) in enumerate(sorted(groups, key=lambda group: (bool(group[0][0].density), -len(group[1])))):
        if n:
            entries.append({"name": own[0].name.split()[0], "path": files})
        kinds[entries[-1]["name"] if n else name] = own
    return bool(groups)


def _choose(
    config: Mapping[str, Any], candidates: TaskChoices, corpus: Mapping[str, Any], longest: int, purpose: Purpose
) -> tuple[dict[str, Any], list[str]]:
    """Return the config with its tasks and splits, and notes. `corpus` is the corpus's summary."""
    trial = {
        "train": {**_TRIAL_TRAIN["train"], **purpose.train},
        "test": {**_TRIAL_TRAIN["train"], **(purpose.test or {})},
    }
    entries = candidates.entries or purpose.entries({"name": "quote"})
    recipe = load_recipe(load_config({**config, "tasks": entries, "splits": trial}))
    tokens, needed = corpus["sides"]["train"]["tokens"], candidates.needed()
    if not (train := choose_split(recipe, "train", candidates.ways, needed, longest)):
        raise InputError(
            f"No task can be asked of this material, which has {tokens:,} tokens for training. Add more, "
            "or see what was read with `longgen corpus`. The task `documents` makes plain text from any material."
        )
    tasks, rows = _tasks_and_rows(config, candidates, train, tokens, purpose)
    splits: dict[str, Any] = {"train": _train_split(train, rows, purpose)}
    test = purpose.test and choose_split(recipe, "test", [[n] for n in train.tasks], needed, train.high)
    # A split lists tasks by name, so a task that fails in one of its entries is left out for all.
    failed = {candidates.entries[n]["name"] for n in train.tasks if not test or n not in test.tasks}
    tested = list(dict.fromkeys(task["name"] for task in tasks if task["name"] not in failed))
    if purpose.test and test and tested:
        lengths = [format_length(length) for length in test.lengths]
        splits["test"] = {"rows": max(rows // 5, 5 * len(lengths)), "lengths": lengths, **purpose.test}
        splits["test"] |= {"tasks": tested} if failed else {}
    notes = [
        *corpus_notes(corpus),
        *_notes(train, longest, *candidates.unused(train), sorted(failed) if purpose.test else [], corpus),
    ]
    return {**config, "tasks": tasks, "splits": splits}, notes


def _tasks_and_rows(
    config: Mapping[str, Any], candidates: TaskChoices, train: SplitChoice, tokens: int, purpose: Purpose
) -> tuple[list[dict[str, Any]], int]:
    """Return the weighted tasks and the rows for training. No task gets more rows than it has questions."""
    total = min(max(_REUSE * 2 * tokens // (train.low + train.high), _USUAL_ROWS), _MOST_ROWS)
    rows = {n: total * share for n, share in candidates.shares(train).items()}
    trial = {**config, "tasks": candidates.weighted(rows), "splits": {"train": _train_split(train, total, purpose)}}
    counts = _count_questions(trial)
    for n in rows:
        if count := counts.get(candidates.entries[n]["name"]):
            rows[n] *= min(_SHARE_ASKED * max(count["distinct"], 1) / count["asked"], 1)
    return candidates.weighted(rows), max(int(sum(rows.values())) // 10 * 10, _FEWEST_ROWS)


def _count_questions(config: Mapping[str, Any]) -> QuestionCounts:
    recipe = load_recipe(load_config(config))
    return count_questions(RowMaker(recipe), plan_split(recipe.config, "train", recipe.pools["train"]))


def _train_split(choice: SplitChoice, rows: int, purpose: Purpose) -> dict[str, Any]:
    return {"rows": rows, "lengths": _lengths_of(choice), **purpose.train}


def _lengths_of(choice: SplitChoice) -> object:
    """Return a range of lengths. Rows above the usual ones are costly and few, so they are put at the usual windows."""
    low, high = format_length(choice.low), format_length(choice.high)
    if choice.high > _USUAL_LONGEST:
        windows = [format_length(length) for length in choice.lengths if length >= _USUAL_LONGEST]
        return [f"{low}-{windows[0]}", *windows]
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


def _written(
    config: Mapping[str, Any], corpus: Mapping[str, Any], kinds: Mapping[str, str], notes: Sequence[str], file: Path
) -> str:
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
        kind = f"{kinds[entry['name']]}, " if entry["name"] in kinds else ""
        lines.append(
            f"    # {entry['name']}: {kind}{sides['train']['tokens']:,} tokens for training, "
            f"and {sides['held_out']['tokens']:,} held out"
        )
        lines.append(f"    - {_flow({**entry, 'path': paths if paths[1:] else paths[0]})}")
    lines += ["", "tasks:  # `longgen tasks` lists their options, such as worked and per_context"]
    lines += [f"  - {_flow(task)}" for task in config["tasks"]]
    lines += ["", "splits:  # all but train draw on the held-out material"]
    lines += [f"  {name}: {_flow(split)}" for name, split in config["splits"].items()]
    if "model" in config:
        lines += ["", f"model: {_flow(config['model'])}  # in this process; or add a base_url, or batch: requests/"]
    shares = {"generated": 0.5, config["corpus"]["paths"][0]["name"]: 0.5}
    if "train" in config["splits"] and config["tasks"][0]["name"] != DOCUMENTS:
        lines += [
            "",
            "# To train on the material itself too, blend it in as plain text:",
            f"# mix: {_flow({'tokens': '1M', 'shares': shares})}",
        ]
    return "\n".join(lines) + "\n"
