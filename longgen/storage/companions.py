"""The small files beside a manifest, by which `datasets` and trainers find the shards and the chat template."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath
from typing import Any

import yaml

from longgen.core.seeding import fingerprint
from longgen.reading.files.own_output import CARD, CHAT_TEMPLATE, WORDING, ReadFile

WORDING_CHECKSUM = "wording_checksum"
"""The manifest's key for the checksum of the wording that lies beside it."""
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError, yaml.YAMLError)
_CARD_HEADER = re.compile(r"---\n(.*?\n)---\n", re.DOTALL)


def _data_files(manifest: Mapping[str, Any]) -> list[dict[str, Any]]:
    return [{"split": name, "path": [s["path"] for s in split["shards"]]} for name, split in manifest["splits"].items()]


def card_header(manifest: Mapping[str, Any]) -> str:
    """Return the start of a dataset's card, which tells `load_dataset` each split's shards."""
    header = {"tags": ["longgen"], "configs": [{"config_name": "default", "data_files": _data_files(manifest)}]}
    return _fenced(header) + "\n"


def _fenced(header: Mapping[str, Any]) -> str:
    return f"---\n{yaml.safe_dump(header, sort_keys=False, allow_unicode=True)}---\n"


def _split_card(card: bytes) -> tuple[Any, str]:
    """Return a card's parsed header, which is empty if it has none, and the text after it."""
    text = card.decode("utf-8-sig", "replace").replace("\r\n", "\n")
    header = _CARD_HEADER.match(text)
    return (yaml.safe_load(header[1]) or {}, text[header.end() :]) if header else ({}, text)


def with_current_shards(edited: bytes, new: bytes) -> bytes:
    """Return an edited card as it is, unless it lists other shards than a new card does. Then only that list changes.

    If the edited header cannot be read, the new card is returned.
    """
    configs = _split_card(new)[0]["configs"]
    try:
        if _agrees(CARD, edited, configs[0]["data_files"]):
            return edited
        header, text = _split_card(edited)
    except _MALFORMED:
        return new
    others = [config for config in header["configs"] if config.get("config_name") != "default"]
    return (_fenced({**header, "configs": configs + others}) + text).encode()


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
        configs = _split_card(content)[0].get("configs")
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
        except (OSError, *_MALFORMED):
            sound = False
        if not sound:
            yield name
