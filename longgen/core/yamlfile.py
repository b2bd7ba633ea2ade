"""Reads YAML configs and templates in any common encoding, with size limits and helpful errors."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from longgen.core.errors import InputError

MAX_BYTES = 4 * 1024**2
MAX_VALUES = 500_000
MAX_DEPTH = 32


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """A safe loader that rejects a repeated key, where PyYAML would silently keep the last."""

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        try:
            return super().construct_object(node, deep)
        except (ValueError, LookupError, AttributeError, TypeError, OverflowError):  # as for `!!bool maybe`
            problem = f"{str(node.value)[:40]!r} is not a valid {node.tag.rpartition(':')[2]}"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark) from None

    def construct_mapping(self, node: yaml.Node, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value if isinstance(node, yaml.MappingNode) else ():
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    problem = f"the key '{key.value}' is given twice"
                    raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def read_small_text(path: Path) -> str:
    """Read a config or template in UTF-8, in UTF-16 or UTF-32 with a byte-order mark, or in Windows-1252."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{path} is over the limit of 4 MiB for a config or template. Check the path.")
    marked = json.detect_encoding(data)
    for encoding in [marked] if marked in ("utf-16", "utf-32") else ["utf-8-sig", "cp1252"]:
        with suppress(UnicodeDecodeError):
            return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
    raise InputError(f"{path} is not text in a known encoding. Save it as UTF-8.")


def _check_size(text: str, where: str) -> None:
    """Refuse deep nesting, and aliases that expand into a huge or endless value, before any of it is built."""
    anchored: dict[str | None, tuple[int, int]] = {}  # each anchor's number of values, and how deep they nest
    opened: list[tuple[str | None, int]] = []  # each open list's or mapping's anchor, and the values before it
    depths, values = [0], 0
    for event in yaml.parse(text, Loader=_Loader):
        size, depth = 1, 0
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values))
            depths.append(1)
        elif isinstance(event, yaml.CollectionEndEvent):
            (anchor, before), depth = opened.pop(), depths.pop()
            anchored[anchor] = values - before, depth
        elif isinstance(event, yaml.AliasEvent):
            if any(anchor == event.anchor for anchor, _ in opened):
                raise InputError(f"{where}: the alias *{event.anchor} is inside the value that it names. Remove it.")
            size, depth = anchored.get(event.anchor, (size, depth))
        values, depths[-1] = values + size, max(depths[-1], depth + 1)
        if len(opened) + depth > MAX_DEPTH or values > MAX_VALUES:
            raise InputError(f"{where} nests over {MAX_DEPTH} deep or holds over {MAX_VALUES:,} values. Simplify it.")


def parse_yaml(text: str, where: str) -> Any:
    """Parse YAML text. `where` names its source in errors."""
    try:
        _check_size(text, where)
        return yaml.load(text, Loader=_Loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        fix = "Indent with spaces, give each key once, and put single quotes around text that holds ': ', '\\' or '{{'."
        if "\u00a0" in text:
            fix = "It holds no-break spaces, as text pasted from a web page often does. Replace them with plain spaces."
        raise InputError(f"{where}{line}: {error.problem}. {fix}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{where} is not valid YAML: {str(error).splitlines()[0]}. Save it as UTF-8 text.") from None


def read_yaml(path: Path) -> dict[str, Any]:
    """Read a YAML file whose top level is a mapping."""
    value = parse_yaml(read_small_text(path), str(path))
    if not isinstance(value, dict):
        raise InputError(f"{path} is empty or is not a mapping. Write it as lines of 'key: value'.")
    return value
