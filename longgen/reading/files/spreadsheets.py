"""Records from a workbook's sheets as Excel shows them: merged cells filled in, hidden or struck-out ones left out."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from longgen.reading.files.archives import open_zip
from longgen.reading.files.delimited import SAMPLE_ROWS, column_names, find_header
from longgen.reading.files.json_records import NumberedRecords
from longgen.reading.files.limits import MIB, OnSkip, Skip, Unreadable
from longgen.reading.files.listing import File
from longgen.reading.notation import SCRIPTS, TextRun, join_runs, spell_out

_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}[1-9]\d{0,8}:[A-Z]{1,3}[1-9]\d{0,8})"')
_LONGEST_TAG = 64
_MOST_COLUMNS = 16384

Merged = dict[int, list[tuple[int, int, int]]]
NumberedCells = Iterator[tuple[int, list[Any]]]


def _merged_cells(archive: zipfile.ZipFile, path: str) -> Merged:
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
    for left, top, right, bottom in (range_boundaries(name.decode()) for name in ranges):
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
    return {n for group in hidden for n in range(int(group["min"]), min(int(group["max"]), _MOST_COLUMNS) + 1)}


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


def _shown_rows(sheet: Any, merged: Merged, left_out: set[str]) -> NumberedCells:
    """Yield the numbered rows that have a value, and add to `left_out` the types of cell whose values are not given.

    A merged cell gives its value to each row that it spans.
    """
    spanning: dict[int, tuple[int, Any]] = {}
    for number, cells, is_hidden in _visible_rows(sheet, left_out):
        spanning = {column: merge for column, merge in spanning.items() if merge[0] >= number}
        spanning |= {column: (last, cells[column]) for column, _, last in merged.get(number, ()) if column < len(cells)}
        if not any(cell is not None and str(cell).strip() for cell in cells):
            continue
        if is_hidden:
            left_out.add("hidden rows")
        else:
            cells += [None] * (max(spanning, default=-1) + 1 - len(cells))
            yield number, [spanning[n][1] if n in spanning else cell for n, cell in enumerate(cells)]


def read_sheets(file: File, on_skip: OnSkip) -> Iterator[tuple[str, NumberedRecords]]:
    """Yield the name and the records of each sheet that has rows. A formula gives the value that was saved with it."""
    import openpyxl

    with open_zip(file) as archive, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, which are not read
        try:
            book = openpyxl.load_workbook(archive.fp, read_only=True, data_only=True, rich_text=True)
        except (LookupError, ValueError, TypeError, SyntaxError) as error:
            raise Unreadable(f"it is not an Excel workbook, or is damaged ({error})") from None
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                on_skip(Skip(file.label, None, f"the sheet '{sheet.title}' is hidden"))
                continue
            merged, label = _merged_cells(archive, sheet._worksheet_path), sheet_label(file, sheet.title)
            rows = _rows(sheet, merged, label, on_skip)
            if len(sample := list(islice(rows, SAMPLE_ROWS))) > 1:
                yield sheet.title, _records(sample, rows, merged, label, on_skip)
            elif sample:
                on_skip(Skip(file.label, None, f"the sheet '{sheet.title}' has a header and no rows"))


def sheet_label(file: File, sheet: str) -> str:
    """Return how messages name a sheet."""
    return f"{file.label} [{sheet}]"


def _rows(sheet: Any, merged: Merged, label: str, on_skip: OnSkip) -> NumberedCells:
    left_out: set[str] = set()
    try:
        yield from _shown_rows(sheet, merged, left_out)
    except (LookupError, ValueError, TypeError, SyntaxError) as error:
        raise Unreadable(f"the sheet '{sheet.title}' is damaged ({error})") from None
    for cells in sorted(left_out):
        on_skip(Skip(label, None, f"its {cells} are left out; show them as ordinary cells to have them read"))


def _cell_text(cell: Any) -> str:
    return "" if cell is None else str(cell).strip()


def _records(
    sample: list[tuple[int, list[Any]]], rest: NumberedCells, merged: Merged, label: str, on_skip: OnSkip
) -> NumberedRecords:
    used = [n for _, cells in sample for n, cell in enumerate(cells) if _cell_text(cell)]
    first, width = min(used), max(used) + 1

    def fitted(cells: list[Any]) -> list[Any]:
        return [*cells, *[None] * width][first:width]

    at, _ = find_header([(number, list(map(_cell_text, fitted(cells)))) for number, cells in sample])
    at += at + 2 < len(sample) and any(left < right for left, right, _ in merged.get(sample[at][0], ()))
    names, before = column_names(fitted(_header(sample, at, merged, width))[: width - first]), sample[at]
    empty = set(names)
    for number, cells in chain(sample[at + 1 :], rest):
        if number > before[0] + 1 and _opens_table(fitted(cells), fitted(before[1])):
            on_skip(Skip(label, number, "another table starts here, and is left out; put it on a sheet of its own"))
            break
        if any(map(_cell_text, [*cells[:first], *cells[width:]])):
            on_skip(Skip(label, number, "the row has a cell outside the table's columns"))
        else:
            record, before = dict(zip(names, fitted(cells), strict=True)), (number, cells)
            empty = {name for name in empty if record[name] is None}
            yield number, record
    for name in sorted(empty - {f"column_{n + 1}" for n in range(width)}):
        on_skip(Skip(label, None, f"the column '{name}' is empty; if it has formulas, save it with their values"))


def _header(sample: list[tuple[int, list[Any]]], at: int, merged: Merged, width: int) -> list[str]:
    """Return the cells of the header. One that lies under a cell merged across some columns gets its text too."""
    names = [*map(_cell_text, sample[at][1]), *[""] * width]
    number, above = sample[at - 1]
    for left, right, _ in merged.get(number, ()) if at and number + 1 == sample[at][0] else ():
        if 0 < right - left < len(list(filter(None, names))) - 1 and left < len(above):  # a title spans them all
            names[left : right + 1] = [f"{_cell_text(above[left])} {name}".strip() for name in names[left : right + 1]]
    return names


def _opens_table(cells: list[Any], before: list[Any]) -> bool:
    """Return whether a row after a blank one has words wherever the row before it had numbers or dates."""
    under = [cell for cell, other in zip(cells, before, strict=True) if not isinstance(other, str | None)]
    return bool(under) and all(isinstance(cell, str) and len(cell) > 2 and cell[0].isalpha() for cell in under)
