"""The small files beside a manifest, by which `datasets` and trainers find the shards and the chat template."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath
from typing import Any

import yaml

from longgen.core.seeding import fingerprint
from longgen.io.own_output import CARD, CHAT_TEMPLATE, WORDING, ReadFile

WORDING_CHECKSUM = "wording_checksum"
"""The manifest's key for the checksum of the wording that lies beside it."""


def _data_files(manifest: Mapping[str, Any]) -> list[dict[str, Any]]:
    return [{"split": name, "path": [s["path"] for s in own["shards"]]} for name, own in manifest["splits"].items()]


def card_header(manifest: Mapping[str, Any]) -> str:
    """Return the start of a dataset's card, which tells `load_dataset` each split's shards."""
    header = {"tags": ["longgen"], "configs": [{"config_name": "default", "data_files": _data_files(manifest)}]}
    return f"---\n{yaml.safe_dump(header, sort_keys=False)}---\n\n"


def companion_files(manifest: Mapping[str, Any]) -> dict[str, Any]:
    """Return the files that follow from a manifest, by name. Each is text, or a value to write as JSON."""
    files: dict[str, Any] = {}
    for name, split in manifest["splits"].items():
        files[f"{name}/dataset_info.json"] = {}
        files[f"{name}/state.json"] = {
            "_data_files": [{"filename": PurePosixPath(shard["path"]).name} for shard in split["shards"]],
            "_fingerprint": fingerprint([shard["sha256"] for shard in split["shards"]])[:16],
            "_format_columns": None,
            "_format_kwargs": {},
            "_format_type": None,
            "_output_all_columns": False,
            "_split": name,
        }
    if "chat_template_file" in (tokenizer := manifest.get("tokenizer") or {}):
        files[CHAT_TEMPLATE] = tokenizer["chat_template"]
    return {**files, "dataset_dict.json": {"splits": list(manifest["splits"])}}


def wording_checksum(content: bytes) -> str:
    """Return the checksum of a stored wording file. Raises `ValueError` if it is not JSON."""
    return fingerprint(json.loads(content))


def _text(content: bytes) -> str:
    return content.decode("utf-8-sig").replace("\r\n", "\n")


def _agrees(name: str, content: bytes, expected: Any) -> bool:
    if name == CARD:  # its owner may write anything in it, but a list of shards has to be right
        header = re.match(r"---\n(.*?\n)---\n", content.decode("utf-8-sig", "replace").replace("\r\n", "\n"), re.DOTALL)
        configs = (yaml.safe_load(header[1]) or {}).get("configs") if header else None
        return not configs or any(config["data_files"] == expected for config in configs)
    if name == WORDING:
        return bool(wording_checksum(content) == expected)
    if isinstance(expected, str):
        return _text(content) == _text(expected.encode())
    stored = json.loads(content)
    return all(stored[key] == value for key, value in expected.items())


def damaged_companions(manifest: Mapping[str, Any], read: ReadFile, *, card: bool = True) -> Iterator[str]:
    """Yield the names of the files beside a manifest that are missing, or that disagree with it."""
    expected = companion_files(manifest)
    expected |= {CARD: _data_files(manifest)} if card else {}
    expected |= {WORDING: manifest[WORDING_CHECKSUM]} if WORDING_CHECKSUM in manifest else {}
    for name, value in expected.items():
        try:
            sound = _agrees(name, read(name), value)
        except FileNotFoundError:
            sound = name in (CARD, WORDING)  # the rows load without them
        except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError, yaml.YAMLError):
            sound = False
        if not sound:
            yield name
