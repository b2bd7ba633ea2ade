"""Looks through some folders and files, and sorts what they hold into sources: code, prose, tables, logs and labels."""

import glob
import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from longgen.core.documents import DocumentType
from longgen.core.errors import InputError
from longgen.reading.agent_runs import has_tool_calls
from longgen.reading.fields import AmbiguousField, as_text, lookup, map_fields
from longgen.reading.files.archives import read_each
from longgen.reading.files.field_names import Fields
from longgen.reading.files.listing import File, list_files
from longgen.reading.files.locations import is_glob, is_hub_name, is_url
from longgen.reading.files.records import read_hub, read_rows, record_format
from longgen.reading.files.splits import find_test_files
from longgen.reading.files.spreadsheets import read_sheets
from longgen.reading.masking.credentials import is_credential_file
from longgen.reading.options import ReadingOptions
from longgen.reading.qa_records import holds_questions
from longgen.reading.repositories import BUILD_FILES, git_ignored, is_repository, left_out_by_path
from longgen.reading.syntax.languages import is_code

_SAMPLE_ROWS = 200
_LABEL_FIELDS = ("label", "intent", "class", "category", "sentiment")
_WORK_FIELDS = ("work", "version_of", "revision_of")
_LONGEST_ITEM = 2000
_LONGEST_CELL = 60
_MOST_FIELDS_IF_LABELLED = 5
_FEWEST_CODE_FILES = 8
_WEB_ASSETS = frozenset(("_static", "static", "assets", "css", "_downloads"))
_PROJECT_FOLDERS = frozenset(("src", "lib", "cmd", "pkg", "internal", "tests", "test"))
_MOST_LISTED = 6
MOST_PROSE_SOURCES = 12
"""More folders or files than this are taken for parts of one source."""


class Found(NamedTuple):
    """A folder or a file of one type, and the keys that its entry in a config needs.

    Attributes:
        size: The bytes of a repository's code.
    """

    type: DocumentType
    path: str
    keys: dict[str, Any]
    size: int = 0


def discover(paths: Sequence[str]) -> tuple[list[Found], list[str]]:
    """Return the entries for a corpus of everything under some paths, and the source files that are in no repository.

    Prose is given by its top folders. Whatever else lies there has an entry of its own, which wins.
    """
    found: list[Found] = []
    strays: list[str] = []
    for path in dict.fromkeys(paths):
        if is_hub_name(path):
            found.append(_of_records(path, [row for _, row in islice(read_hub(path, None, None), _SAMPLE_ROWS)]))
            continue
        files = list_files(path, None, lambda skip: None)  # indexing reports the skips
        if not files:
            raise InputError(f"{path} holds no files. Give folders or files of documents, code, tables or chats.")
        files = [file for file in files if not is_credential_file(file.name)] or files
        if is_url(path) or is_glob(path) or not os.path.isdir(path):
            found.append(_of_file(files[0])._replace(path=path))
        else:
            found += _of_folder(Path(path), files)
            roots = [Path(source.path) for source in found if source.type == "code"]
            code = (Path(path, file.name) for file in files if is_code(file.name) and not left_out_by_path(file.name))
            strays += [
                str(script)
                for script in code
                if _WEB_ASSETS.isdisjoint(script.parts) and not any(map(script.is_relative_to, roots))
            ]
    return found, strays


def _is_plain_prose(source: Found) -> bool:
    return source.type == "prose" and not source.keys


def _of_folder(root: Path, files: Sequence[File]) -> list[Found]:
    repositories = list(_repositories(root, {file.name: file for file in files}, is_given=True))
    inside = {file.name for _, members in repositories for file in members}
    found = [
        Found("code", str(folder), {"collection": "whole"}, sum(file.size for file in members if is_code(file.name)))
        for folder, members in repositories
    ]
    loose = [_of_file(file) for file in files if file.name not in inside and not is_code(file.name)]
    if prose := [source.path for source in loose if _is_plain_prose(source)]:
        found += [Found("prose", path, {}) for path in _top_folders(prose)]
    return found + _by_glob([source for source in loose if not _is_plain_prose(source)], loose)


def _top_folders(files: Sequence[str]) -> list[str]:
    """Return the folders directly under the one that holds all the files, and that one for any files beside them.

    A few such files of different formats, such as a PDF and a book as text, are each given apart.
    """
    common = os.path.commonpath(files)
    below = [Path(file).relative_to(common).parts for file in files]
    folders = sorted({parts[0] for parts in below if parts[1:]})
    beside = sorted(parts[0] for parts in below if len(parts) == 1)
    if any(Path(name).stem.lower() == "index" for name in beside):  # they are the pages of one work
        return [common or "."]
    if len(files) == 1 or len(folders) + min(len(beside), _MOST_LISTED) > MOST_PROSE_SOURCES or find_test_files(files):
        return [common or "."]
    if len(beside) <= _MOST_LISTED and len({Path(name).suffix for name in beside}) == len(beside):
        return [os.path.join(common, name) for name in (*folders, *beside)]
    return [*(os.path.join(common, name) for name in folders), common or "."]


def _repositories(folder: Path, files: dict[str, File], *, is_given: bool = False) -> Iterator[tuple[Path, list[File]]]:
    """Yield the root and the files of each repository in a folder. `files` are named by their paths within it."""
    below: dict[str, dict[str, File]] = defaultdict(dict)
    for name, file in files.items():
        if "/" in name and not left_out_by_path(f"{name.partition('/')[0]}/"):
            below[name.partition("/")[0]][name.partition("/")[2]] = file
    direct = [name for name in files if "/" not in name]
    is_built = any(name.lower() in BUILD_FILES for name in direct)
    holds_others = any(
        (folder / name / ".git").exists() or BUILD_FILES & {child.lower() for child in inner}
        for name, inner in below.items()
    )
    code = sum(map(is_code, direct))
    has_layout = (folder / ".git").exists() or 2 * code >= len(direct) > 0 or bool(_PROJECT_FOLDERS & below.keys())
    is_large = is_given or (sum(map(is_code, files)) >= _FEWEST_CODE_FILES and folder.name not in _WEB_ASSETS)
    kept = files.keys() - git_ignored(folder, files) if is_built or (folder / ".git").exists() else files
    if is_repository(kept) and (is_built or (has_layout and is_large and not holds_others)):
        yield folder, list(files.values())
        return
    inner = [found for name, members in below.items() for found in _repositories(folder / name, members)]
    # A folder of packages, some too small to stand alone, is one project and not a shelf of them.
    has_strays = sum(map(is_code, files)) > sum(is_code(file.name) for _, members in inner for file in members)
    if has_strays and is_large and not is_given and not holds_others and is_repository(files) and len(below) > 1:
        yield folder, list(files.values())
    else:
        yield from inner


def _of_file(file: File) -> Found:
    def sample(inner: File) -> Iterator[Fields]:
        if (file_format := record_format(inner)) == "workbook":  # its other sheets may be notes
            sheets = (
                [row for _, row in islice(rows, _SAMPLE_ROWS)] for _, rows in read_sheets(inner, lambda skip: None)
            )
            yield from max(sheets, key=lambda rows: sum(map(len, rows)), default=[])
        elif file_format:
            yield from (row for _, row in read_rows(inner, file_format, None, lambda skip: None))

    if is_code(file.name):
        return Found("code", file.label, {})
    return _of_records(file.label, list(islice(read_each(file, sample, lambda skip: None), _SAMPLE_ROWS)))


def _of_records(path: str, rows: Sequence[Fields]) -> Found:
    """Return what a file's first records are."""
    rows = list(filter(None, rows))
    if not rows or holds_questions(rows):
        return Found("prose", path, {})
    try:
        mapping = map_fields(rows, ReadingOptions())
    except AmbiguousField:
        mapping = None
    texts = [lookup(row, mapping.text[0]) for row in rows] if mapping else []
    if any(map(has_tool_calls, texts)):
        return Found("log", path, {})
    label, work = (
        next((name for name in names if lookup(rows[0], name) is not None), None)
        for names in (_LABEL_FIELDS, _WORK_FIELDS)
    )
    length = fmean(len(as_text(text)) for text in texts) if texts else 0
    are_distinct = 2 * len(set(map(as_text, texts))) > len(rows)
    if label and are_distinct and length <= _LONGEST_ITEM and len(rows[0]) <= _MOST_FIELDS_IF_LABELLED:
        return Found("labelled", path, {"label_field": label})
    widths = [len(str(value)) for row in rows for value in row.values()]
    if len(rows[0]) > 1 and len(rows) > 1 and fmean(widths) <= _LONGEST_CELL and length <= 4 * _LONGEST_CELL:
        return Found("table", path, {"table": True})
    return Found("prose", path, {"version_of": work} if work and mapping and mapping.date else {})


def _by_glob(files: Sequence[Found], every: Sequence[Found]) -> list[Found]:
    """Replace many files that are read alike by a glob, if it matches no others."""

    def pattern(source: Found) -> str:
        folder, name = os.path.split(source.path)
        return os.path.join(glob.escape(folder), f"*.{glob.escape(name.partition('.')[2])}")

    alike, matching = defaultdict(list), Counter(map(pattern, every))
    for source in files:
        alike[pattern(source), source.type, str(source.keys)].append(source)
    return [
        source
        for (path, _, _), found in alike.items()
        for source in ([found[0]._replace(path=path)] if _MOST_LISTED < len(found) == matching[path] else found)
    ]
