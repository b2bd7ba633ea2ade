"""The cells of a sheet as Excel shows them: merged ones filled in, and hidden or struck-out ones left out."""

import re
import zipfile
from collections.abc import Iterator
from typing import Any

from longgen.reading.files.limits import MIB
from longgen.reading.notation import spell_out
from longgen.reading.text_runs import SCRIPTS, TextRun, join_runs

_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}[1-9]\d{0,8}:[A-Z]{1,3}[1-9]\d{0,8})"')
_LONGEST_TAG = 64
_MOST_COLUMNS = 16384

Merged = dict[int, list[tuple[int, int, int]]]
NumberedCells = Iterator[tuple[int, list[Any]]]


def merged_cells(archive: zipfile.ZipFile, path: str) -> Merged:
    """Return the first column, the last column and the last row of each merged cell, by its first row.

    A sheet lists them after its rows, and openpyxl does not read that far while it streams.
    """
    from openpyxl.utils import range_boundaries

    ranges, tail = set(), b""
    with archive.open(path) as stream:
        while chunk := stream.read(MIB):
            ranges.update(_MERGED.findall(tail + chunk))
            tail = chunk[-_LONGEST_TAG:]
    merged: Merged = {}
    for left, top, right, bottom in (range_boundaries(own.decode()) for own in ranges):
        merged.setdefault(top, []).append((left - 1, right - 1, bottom))
    return merged


def _run(part: Any) -> TextRun:
    if isinstance(part, str):
        return "plain", part
    return "left out" if part.font.strike else SCRIPTS.get(part.font.vertAlign, "plain"), part.text or ""


def _is_hidden(row_or_column: dict[str, str]) -> bool:
    return row_or_column.get("hidden") in ("1", "true")


def _hidden_columns(parser: Any) -> set[int]:
    hidden = filter(_is_hidden, parser.column_dimensions.values())
    return {n for own in hidden for n in range(int(own["min"]), min(int(own["max"]), _MOST_COLUMNS) + 1)}


def _visible_rows(sheet: Any, left_out: set[str]) -> Iterator[tuple[int, list[Any], bool]]:
    """Yield each row's number, its values, and whether it is hidden. `iter_rows` tells none of what is needed."""
    from openpyxl.worksheet._reader import WorkSheetParser

    book, hidden = sheet.parent, None
    struck = {number for number, style in enumerate(book._cell_styles) if book._fonts[style.fontId].strike}
    dates = {"epoch": book.epoch, "date_formats": book._date_formats, "timedelta_formats": book._timedelta_formats}
    with sheet._get_source() as source:
        parser = WorkSheetParser(source, sheet._shared_strings, data_only=True, rich_text=True, **dates)
        for number, row in parser.parse():
            hidden = _hidden_columns(parser) if hidden is None else hidden
            values = {}
            for cell in (cell for cell in row if cell["value"] is not None):
                if cell["column"] in hidden or cell["style_id"] in struck:
                    left_out.add("hidden columns" if cell["column"] in hidden else "struck-out cells")
                elif isinstance(cell["value"], list):  # text in more than one format
                    values[cell["column"]] = spell_out(join_runs(map(_run, cell["value"])))
                else:
                    values[cell["column"]] = cell["value"]
            cells = [values.get(column) for column in range(1, max(values, default=0) + 1)]
            yield number, cells, _is_hidden(parser.row_dimensions.pop(str(number), {}))


def shown_rows(sheet: Any, merged: Merged, left_out: set[str]) -> NumberedCells:
    """Yield the numbered rows that have a value, and add to `left_out` the types of cell whose values are not given.

    A merged cell gives its value to each row that it spans.
    """
    spanning: dict[int, tuple[int, Any]] = {}
    for number, cells, is_hidden in _visible_rows(sheet, left_out):
        spanning = {column: own for column, own in spanning.items() if own[0] >= number}
        spanning |= {column: (last, cells[column]) for column, _, last in merged.get(number, ()) if column < len(cells)}
        if not any(cell is not None and str(cell).strip() for cell in cells):
            continue
        if is_hidden:
            left_out.add("hidden rows")
        else:
            cells += [None] * (max(spanning, default=-1) + 1 - len(cells))
            yield number, [spanning[n][1] if n in spanning else cell for n, cell in enumerate(cells)]
