"""Distinguishes the files that longgen wrote from all others.

Two rules depend on it: a command replaces only longgen's own files, and a walk through a folder passes over them.
An output folder lists its files in its manifest or in a hidden record, and a single file has a record beside it.
"""

import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

WORK = ".longgen"
"""The hidden folder in an output folder that holds the lock, the records and unfinished work."""
RECORD = f"{WORK}/written.json"
RECORD_VERSION = 1

MANIFEST = "manifest.json"
CARD = "README.md"
WORDING = "wording.json"
CHAT_TEMPLATE = "chat_template.jinja"
FAILURES = "failures.log"
"""JSON lines. Under a `.jsonl` name, `load_dataset("json", data_dir=...)` would take them for rows."""
HELD_OUT = "held_out"
FILL_CONFIG = "fill.yaml"
FILL_TEMPLATE = "fill.jinja"
SET_ASIDE = "set-aside.json"
RESULTS = "results.json"
PREDICTIONS = "predictions.jsonl"
ABLATION = "ablation.json"
MEASUREMENTS = "measurements.jsonl"

ReadFile = Callable[[str], bytes]
"""Returns the content of a file, given its path within a folder. Raises OSError if there is none."""

_BESIDE_DATASET = {"balance": (FILL_CONFIG, FILL_TEMPLATE), "pack": (SET_ASIDE,)}
_EDGE_BYTES = 4096
_UNRECORDED = re.compile(
    rb"""(?x) \A(?: <!doctype\ html>(?s:.*?)\ \xc2\xb7\ longgen\ report</title>
      | \{"id":\ "\w+-s\d+-\d{6,}",\ "conversations" | \{"id":\ "(?s:.*)"tokens":\ \d+,\ "side":\ \S+\}\n\Z
      | \{(?:"id":\ "[^"]*",\ |"index":\ 0,\ "input":(?s:.*))"task":\ "[^"]*",\ "kind":\ "(?:retr|synth|docu|exter)
      | \{(?:\n\ \ "longgen_\w+":\ \{(?:\n\ {4}.*)+\n\ \ \},?)+\n\}\n | class:\ !function\ longgen\.
      | "{3}(?:A\ longgen\ split|The\ reward\ function\ for\ verl(?s:.{,30})longgen)
      | \#\ Written\ by\ `longgen\ init` | (?:%PDF|\x89PNG|<\?xml)(?s:.*)Drawn\ by\ longgen\ lengths )"""
)
"""The first and last bytes of a single file from longgen 0.2, which kept no record of them. It needs no additions."""
_SUFFIXES = {".html", ".htm", ".json", ".jsonl", ".ndjson", ".parquet", ".py", ".yaml", ".yml", ".png", ".svg", ".pdf"}
# Format version 1 has no record, and could leave one of these in a folder with no manifest.
_LONE_FILES = {FILL_CONFIG: b"# Makes the rows that `longgen balance` lacked", FAILURES: b'{"version": 1, "id": '}


def read_object(read: ReadFile, name: str) -> dict[str, Any]:
    """Return the JSON object in a file, or an empty one if the file is missing or holds anything else."""
    try:
        value = json.loads(read(name))
    except (OSError, ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def local_reader(folder: Path) -> ReadFile:
    """Return a function that reads the files of a folder on this machine."""
    return lambda name: (folder / name).read_bytes()


def _dataset_files(manifest: dict[str, Any]) -> set[str]:
    if not {"format_version", "fingerprint", "splits"} <= manifest.keys():
        return set()
    names = {MANIFEST, CARD, WORDING, "dataset_dict.json", *_BESIDE_DATASET.get(str(manifest.get("command")), ())}
    if manifest.get("model"):
        names.add(FAILURES)
    if isinstance(tokenizer := manifest.get("tokenizer"), dict) and "chat_template_file" in tokenizer:
        names.add(CHAT_TEMPLATE)
    try:
        for split, about in manifest["splits"].items():
            names |= {f"{split}/state.json", f"{split}/dataset_info.json", *(s["path"] for s in about["shards"])}
    except (AttributeError, KeyError, TypeError):
        return set()
    return names


def written_files(read: ReadFile) -> set[str]:
    """Return the paths, within one output folder, of the files that longgen wrote there. Some may be gone."""
    names = _dataset_files(read_object(read, MANIFEST))
    if names:
        names |= {f"{HELD_OUT}/{name}" for name in _dataset_files(read_object(read, f"{HELD_OUT}/{MANIFEST}"))}
    if {"format_version", "statuses", "no_context"} <= read_object(read, RESULTS).keys():
        names |= {RESULTS, PREDICTIONS}
    if isinstance(recorded := read_object(read, RECORD).get("files"), list):
        names.update(map(str, recorded))
    elif not names:
        for name, start in _LONE_FILES.items():
            with suppress(OSError):
                names.update([name] if read(name).startswith(start) else [])
    # A manifest may have come from anywhere, and must not lead a deletion out of its folder.
    return {name for name in names if isinstance(name, str) and not re.search(r"^/|\\|:|(?:^|/)\.\.(?:/|$)", name)}


def _is_exported_parquet(path: Path) -> bool:
    import pyarrow as pa
    import pyarrow.parquet

    try:
        schema = pyarrow.parquet.read_schema(path)
    except pa.ArrowException:
        return False
    if "extra_info" in schema.names and pa.types.is_struct(about := schema.field("extra_info").type):
        return [field.name for field in about][:5] == ["index", "id", "task", "kind", "target_tokens"]
    return schema.names[:3] == ["id", "task", "kind"] and "n_tokens" in schema.names


def record_name(name: str) -> str:
    """Return the path, within the same folder, of the record of what longgen last wrote under a name."""
    return f"{WORK}/checksums/{name}.json"


def single_file_record(path: Path) -> dict[str, Any]:
    """Return what a single file was `written_as`, such as `report`, with its `size`. It is empty for any other file."""
    return read_object(local_reader(path.parent), record_name(path.name))


def is_single_output(path: Path) -> bool:
    """Return whether a file that a walk came across is one of longgen's reports, dumps, exports, configs or plots."""
    if path.suffix.lower() not in _SUFFIXES or not path.is_file():
        return False
    exported = read_object(local_reader(path.parent), f"{WORK}/exported.json").get("sizes")  # by longgen 0.2
    sizes = single_file_record(path.resolve()).get("size"), isinstance(exported, dict) and exported.get(path.name)
    try:
        with path.open("rb") as file:
            start, size = file.read(_EDGE_BYTES), file.seek(0, os.SEEK_END)
            file.seek(max(size - _EDGE_BYTES, len(start)))
            if (size and size in sizes) or _UNRECORDED.match(start + file.read()):
                return True
        return start.startswith(b"PAR1") and _is_exported_parquet(path)
    except OSError:
        return False


class OutputFolders:
    """Finds the output folder that a file belongs to, and reads each folder's records only once.

    Args:
        read: Reads a file, given its absolute path.
    """

    def __init__(self, read: ReadFile) -> None:
        self._read = read
        self._written: dict[PurePosixPath, set[str]] = {}

    def owner(self, path: str) -> str | None:
        """Return the folder in which longgen wrote the file at `path`, or None if it is someone else's file."""
        file = PurePosixPath(path)
        if re.fullmatch(r"cache-\w+\.arrow|tmp\w{8}", file.name):  # what `datasets` leaves beside a split's shards
            file = file.with_name("state.json")
        for folder in file.parents[:3]:  # `held_out/test/state.json` is the deepest that a run writes
            if folder not in self._written:
                self._written[folder] = written_files(partial(self._read_in, folder))
            if self._written[folder] and str(file.relative_to(folder)) in self._written[folder]:
                return str(folder)
        return None

    def _read_in(self, folder: PurePosixPath, name: str) -> bytes:
        return self._read(str(folder / name))
