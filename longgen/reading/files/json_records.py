"""Reads records from JSON: one per line, a list of them, or a list inside an object."""

import json
import re
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import Any

from longgen.reading.files import limits
from longgen.reading.files.decoding import BAD_BYTES, has_bad_bytes, text_chunks, text_lines
from longgen.reading.files.limits import OnSkip, Skip, Unreadable
from longgen.reading.files.listing import File

NumberedRecords = Iterator[tuple[int, dict[str, Any]]]

_DECODER = json.JSONDecoder(strict=False)
_BLANK = " \t\r\n\ufeff\x1a\x1e\x00\xa0"
_GAP = re.compile(f"[{_BLANK},]*")
_WRAPPERS = ("data", "rows", "records", "items", "results", "documents", "examples", "predictions")
_OWN_LISTS = ("messages", "conversations", "conversation", "prompt", "completion", "chosen", "rejected")


def _reason(error: ValueError | RecursionError) -> str:
    if isinstance(error, RecursionError):
        return "the JSON is nested too deeply"
    return f"broken JSON ({getattr(error, 'msg', str(error)).removesuffix(' at')})"


def _rows(values: Iterator[tuple[int, Any]], file: File, on_skip: OnSkip) -> NumberedRecords:
    for line, value in values:
        if isinstance(value, dict):
            yield line, value
        elif isinstance(value, str):
            yield line, {"text": value}
        elif isinstance(value, list) and value and all(isinstance(v, dict) and "role" in v for v in value):
            yield line, {"messages": value}
        else:
            on_skip(Skip(file.label, line, "not a JSON object"))


def read_json(file: File, encoding: str | None, on_skip: OnSkip) -> NumberedRecords:
    """Yield a JSON file's records. The layout is detected from the content, since file suffixes often mislead."""
    start = ""
    with closing(text_chunks(file, encoding)) as chunks:
        for chunk in chunks:
            start = (start + chunk).lstrip(_BLANK)
            if len(start) > limits.MIB // 2:
                break
    if not start:
        raise Unreadable("the file is empty")
    lines = [line.strip(_BLANK) for line in re.split("[\r\n]+", start, maxsplit=20)[:20]]
    lines = [line for line in lines if line]
    named_lines = file.suffix in (".jsonl", ".ndjson")
    if lines[0].startswith("["):
        in_lines = len(lines) > 1 and _parses(lines[0])
    elif len(lines) == 1:
        in_lines = named_lines
    else:
        in_lines = _parses(lines[0]) or (lines[0] != "{" and (named_lines or _parses(lines[1])))
    values = _lines(file, encoding, on_skip) if in_lines else _values(file, encoding, on_skip)
    return _rows(values, file, on_skip)


def _parses(text: str) -> bool:
    try:
        return isinstance(_DECODER.decode(text), dict | list)
    except (ValueError, RecursionError):
        return False


def _lines(file: File, encoding: str | None, on_skip: OnSkip) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(text_lines(file, encoding), 1):
        if not (line := line.strip(_BLANK)):
            continue
        if has_bad_bytes(line):
            on_skip(Skip(file.label, number, BAD_BYTES))
            continue
        try:
            value = _DECODER.decode(line.removesuffix(","))
        except (ValueError, RecursionError) as error:
            on_skip(Skip(file.label, number, _reason(error)))
        else:
            yield number, value


def _scan(chunks: Iterator[str]) -> Iterator[tuple[int, Any, bool, bool]]:
    """Yield each value in a list or in none: its line, itself, whether it has bad bytes, and whether it is listed."""
    text, at, line, in_list = "", 0, 1, False
    while gap := _GAP.match(text, at):
        at, line = gap.end(), line + gap[0].count("\n")
        if text.startswith("]" if in_list else "[", at):
            at, in_list = at + 1, not in_list
            continue
        try:
            value, end = _DECODER.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            fault, limit = getattr(error, "pos", at), limits.MAX_RECORD_CHARS if in_list else limits.MAX_WHOLE_BYTES
            is_unfinished = fault > len(text) - 16 or "Unterminated" in str(error)
            if is_unfinished and len(text) - at > limit:
                raise Unreadable(limits.too_large("one JSON value", limit), line) from None
            # The buffer doubles, so that a long value is parsed only a few times.
            if is_unfinished and (more := "".join(islice(chunks, 1 + (len(text) - at) // limits.MIB))):
                text, at = text[at:] + more, 0
                continue
            if at == len(text):
                break
            line += text.count("\n", at, fault)
            raise Unreadable(f"{_reason(error)}, so nothing after it was read", line) from None
        yield line, value, has_bad_bytes(text[at:end]), in_list
        at, line = end, line + text.count("\n", at, end)
    if in_list:
        raise Unreadable("the JSON list is never closed, so the file was cut short", line)


def _values(file: File, encoding: str | None, on_skip: OnSkip) -> Iterator[tuple[int, Any]]:
    """Yield a file's values. If it has only one, and that is in no list, yield the records in that."""
    first, count = None, 0
    try:
        for count, (line, value, is_bad, in_list) in enumerate(_scan(text_chunks(file, encoding)), 1):
            if first:
                yield first
            first = (line, value) if count == 1 and not (in_list or is_bad) else None
            if is_bad:
                on_skip(Skip(file.label, line, BAD_BYTES))
            elif not first:
                yield line, value
    except Unreadable:
        yield from [first] if first else []
        raise
    if not count:
        raise Unreadable("the JSON list is empty")
    yield from enumerate(_unwrapped(first[1]), 1) if first else ()


def _from_columns(value: dict[str, Any]) -> list[Any] | None:
    """Return the rows of a table that pandas or `Dataset.to_dict` saved by columns, or as lists under a header."""
    names, data = value.get("columns"), value.get("data")
    if isinstance(names, list) and isinstance(data, list) and all(isinstance(row, list) for row in data):
        return [dict(zip(map(str, names), row, strict=True)) if len(row) == len(names) else None for row in data]
    columns = list(value.values())
    if all(isinstance(c, dict) and c.keys() == columns[0].keys() and all(map(str.isdigit, c)) for c in columns):
        columns = [[column[key] for key in columns[0]] for column in columns]
    if not all(isinstance(column, list) and len(column) == len(columns[0]) for column in columns):
        return None
    if not any(isinstance(cell, str) for column in columns for cell in column):  # such as one tokenised row
        return None
    return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]


def _unwrapped(value: Any) -> list[Any]:
    """Return the records in a file's only value: the list that makes up most of it, or else the value itself."""
    if not isinstance(value, dict):
        return [value]
    lists = {k: v for k, v in value.items() if isinstance(v, list) and v and isinstance(v[0], dict)}
    if any(key in lists and {"role", "from"} & set(lists[key][0]) for key in _OWN_LISTS):
        return [value]
    if rows := _from_columns(value):
        return rows
    if len(value) > 1 and all(isinstance(item, dict) for item in value.values()):
        first, *others = value.values()
        if first and all(set(first) & set(other) for other in others):  # records keyed by their ids
            return [{"id": key, **item} for key, item in value.items()]
    if {"text", "content", "body", "question", "prediction"} & {
        k.lower() for k, v in value.items() if isinstance(v, str)
    }:
        return [value]
    if len(lists) > 1:
        alike = [key for key in lists if set(lists[key][0]) == set(max(lists.values(), key=len)[0])]
        if len(alike) > 1:  # such as {"train": [...], "test": [...]}
            raise Unreadable(f"it holds several lists of records ({', '.join(alike)}); save each as a file")
    for key in _WRAPPERS:
        if not lists and isinstance(texts := value.get(key), list) and texts and isinstance(texts[0], str):
            return texts
    if len(lists) == 1 and (key := next(iter(lists))) in _WRAPPERS:
        return lists[key]
    weights = {key: len(json.dumps(item, ensure_ascii=False)) for key, item in value.items()}
    main = max(weights, key=weights.__getitem__, default=None)
    if main is not None and weights[main] * 2 > sum(weights.values()):
        if main in lists:
            return lists[main]
        if isinstance(value[main], dict) and (inner := _unwrapped(value[main]))[0] is not value[main]:
            return inner
    return [value]
