"""Finds the splits of a dataset: those that a saved dataset lists, or those that file names suggest."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from longgen.core.errors import InputError, nearest

_TEST_WORD = r"test|eval|holdout|held[_-]?out"
_VALIDATION_WORD = r"validation|valid|val|dev"
_HELD_OUT_WORD = f"{_TEST_WORD}|{_VALIDATION_WORD}"
_SPLIT_WORD = re.compile(
    rf"(?<![a-z])(?:(?P<train>train(?:ing)?)|(?P<test>testing|{_TEST_WORD})|(?P<validation>{_VALIDATION_WORD}))(?![a-z])"
)
_RECORDS = r"\.(?:jsonl?|ndjson|[ct]sv|parquet|arrow|xlsx)"
_PACKING = r"(?:\.(?:gz|zst|bz2|xz|zip))?$"
_TEST_NAME = re.compile(
    rf"(?:^|/)(?:{_HELD_OUT_WORD})(?:[_-]?(?:set|data|split))?(?:[_-]?v?\d[\d.]*(?:-of-\d+)?)?{_RECORDS}{_PACKING}"
)
_SPLIT_FOLDER = re.compile(rf"(?<![^/])(train|{_HELD_OUT_WORD})/")
_SPLIT_FILE = re.compile(rf"{_SPLIT_WORD.pattern}[^/]*(?:(?P<records>{_RECORDS})|\.txt){_PACKING}")


def choose_split(where: str, splits: list[str], split: str | None) -> str:
    """Return the split named `split`, or by default `train` or the only one. `where` names the dataset in errors."""
    if split is None and len(splits) == 1:
        return splits[0]
    if split is None and "train" not in splits:
        raise InputError(f"{where} has the splits {', '.join(splits)}. Name the split to read.")
    if split is not None and split not in splits:
        raise InputError(f"{where} has no split '{split}'. {nearest(split, splits)}")
    return split or "train"


def split_in_name(file_name: str) -> str:
    """Return the split that a name such as `data/test-00001.parquet` suggests, or "" if it suggests none."""
    return ["", *(str(word.lastgroup) for word in _SPLIT_WORD.finditer(file_name.lower()))][-1]


def is_test_split(name: str | None) -> bool:
    """Return whether a split's name, as a record's `split` field gives it, is that of a test or validation set."""
    return bool(name and re.fullmatch(_HELD_OUT_WORD, name.lower()))


def is_named_a_test(path: str) -> bool:
    """Return whether a file of records has a name such as `test.jsonl` or `validation-00001-of-00002.parquet`."""
    return bool(_TEST_NAME.search(path.lower()))


def _split_places(path: str) -> Iterator[tuple[str, bool]]:
    """Yield what a path shares with those of its dataset's other splits, and whether it is the training split's.

    Folders and files of records need only lie side by side. Text files must also have the same start to their names.
    """
    path = path.lower().replace("\\", "/")
    for folder in _SPLIT_FOLDER.finditer(path):
        yield path[: folder.start()], folder[1] == "train"
    if file := _SPLIT_FILE.search(path):
        yield path[: path.rfind("/") + 1] if file["records"] else f"{path[: file.start()]}*", bool(file["train"])


def find_test_files(paths: Sequence[str]) -> set[str]:
    """Return those of a corpus's files that are test or validation sets.

    Such a file is named as one and is not the only file, or has a counterpart for training: `reviews_dev.csv` or
    `test/` beside `train.csv` or `train/`. So `blood-test-results.csv` alone is not one.
    """
    places = {path: list(_split_places(path)) for path in paths}
    trained = {place for found in places.values() for place, is_train in found if is_train}
    return {
        path
        for path, found in places.items()
        if any(place in trained and not is_train for place, is_train in found)
        or (len(paths) > 1 and is_named_a_test(path))
    }


def _damaged(folder: Path, error: Exception) -> InputError:
    return InputError(f"{folder} is a damaged saved dataset ({error!r}). Save or copy it again.")


def saved_splits(folder: Path) -> list[str] | None:
    """Return the splits of a `DatasetDict` that `save_to_disk` or longgen wrote, or None for any other folder."""
    if not (folder / "dataset_dict.json").is_file():
        return None
    try:
        return [str(name) for name in json.loads((folder / "dataset_dict.json").read_bytes())["splits"]]
    except (ValueError, KeyError, TypeError) as error:
        raise _damaged(folder, error) from None


def is_saved_split(folder: Path) -> bool:
    """Return whether a folder holds the shards of one saved split."""
    return (folder / "state.json").is_file() and (folder / "dataset_info.json").is_file()


def saved_shards(folder: Path, split: str | None = None) -> list[Path] | None:
    """Return the shards that `load_from_disk` would read for a split, or None if the folder is no saved dataset."""
    if (splits := saved_splits(folder)) is not None:
        folder = folder / choose_split(str(folder), splits, split)
    elif not is_saved_split(folder):
        return None
    try:
        state = json.loads((folder / "state.json").read_bytes())
        return [folder / shard["filename"] for shard in state["_data_files"]]
    except (ValueError, KeyError, TypeError, FileNotFoundError) as error:
        raise _damaged(folder, error) from None
