"""The YAML files under `templates/`, with a user's own folder laid over them."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any

from longgen.core.errors import InputError
from longgen.core.resources import packaged
from longgen.core.seeding import unit_hash
from longgen.core.yamlfile import read_yaml

Wording = Mapping[str, Mapping[str, Any]]
"""Each file's top-level keys, by its path with no suffix, such as `tasks/needle`."""
_PLENTY = 32


def _read_folder(root: Path) -> list[tuple[str, dict[str, Any]]]:
    files = sorted(
        path for path in root.rglob("*") if path.suffix.lower() in (".yaml", ".yml") and not path.name.startswith(".")
    )
    if not files:
        raise InputError(f"The templates folder {root} is missing or holds no YAML file. Check the path.")
    return [(path.relative_to(root).with_suffix("").as_posix(), read_yaml(path)) for path in files]


@cache
def _packaged_files() -> list[tuple[str, dict[str, Any]]]:
    """Parse the packaged files once. A user's are read every time, since they may be edited between runs."""
    return _read_folder(packaged("templates"))


def load_wording(*folders: str | Path) -> Wording:
    """Load the packaged wording. A top-level key in one of `folders` replaces the same key in the same file."""
    wording: dict[str, dict[str, Any]] = {}
    for files in [deepcopy(_packaged_files()), *(_read_folder(Path(folder)) for folder in folders)]:
        for name, keys in files:
            wording.setdefault(name, {}).update(keys)
    return wording


def side_of(items: Sequence[str], share: float, *, held_out: bool) -> list[str]:
    """Return the names or phrasings that held-out splits may use, or those that `train` may use.

    An item is held out when its hash is under `share`. In a short list that could leave a side with so few that they
    give answers away, so the lowest hashes are always held out and the highest never are: a quarter of the list each,
    up to `_PLENTY`. A list of one serves both sides.
    """
    if len(items) < 2 or share == 0:
        return list(items)
    hashes = {item: unit_hash(item) for item in items}
    ranked = sorted(hashes, key=hashes.__getitem__)
    fewest = min(max(len(ranked) // 4, 1), _PLENTY)
    count = min(max(sum(value < share for value in hashes.values()), fewest), max(len(ranked) - fewest, 1))
    held = set(ranked[:count])
    return [item for item in hashes if (item in held) == held_out]
