"""Records from the sheets of an Excel workbook."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from longgen.io.archives import open_zip
from longgen.io.files import File
from longgen.io.json_records import NumberedRecords
from longgen.io.limits import MIB, OnSkip, Skip, Unreadable
from longgen.io.tables import SAMPLE_ROWS, column_names, find_header

_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_LONGEST_TAG = 64
_Merged = dict[int, list[tuple[int, int, int]]]
_NumberedCells = Iterator[tuple[int, list[Any]]]


def read_sheets(file: File, on_skip: OnSkip) -> Iterator[tuple[str, NumberedRecords]]:
    """Yield the name and the records of each sheet that has rows. A formula gives the value that was saved with it."""
    import openpyxl

    with open_zip(file) as archive, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, which are not read
        try:
            book = openpyxl.load_workbook(archive.fp, read_only=True, data_only=True)
        except (LookupError, ValueError, TypeError, SyntaxError) as error:
            raise Unreadable(f"it is not an Excel workbook, or is damaged ({error})") from None
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                on_skip(Skip(file.label, None, f"the sheet '{sheet.title}' is hidden"))
                continue
            merged = _merged_cells(archive, sheet._worksheet_path)
            rows = _rows(sheet, merged)
            if len(sample := list(islice(rows, SAMPLE_ROWS))) > 1:
                yield sheet.title, _records(sample, rows, merged, sheet_label(file, sheet.title), on_skip)
            elif sample:
                on_skip(Skip(file.label, None, f"the sheet '{sheet.title}' has a header and no rows"))


def sheet_label(file: File, sheet: str) -> str:
    """Return how messages name a sheet."""
    return f"{file.label} [{sheet}]"


def _merged_cells(archive: zipfile.ZipFile, path: str) -> _Merged:
    """Return the first column, the last column and the last row of each merged cell, by its first row.

    A sheet lists them after its rows, and openpyxl does not read that far while it streams.
    """
    from openpyxl.utils import range_boundaries

    ranges, tail = set(), b""
    with archive.open(path) as stream:
        while chunk := stream.read(MIB):
            ranges.update(_MERGED.findall(tail + chunk))
            tail = chunk[-_LONGEST_TAG:]
    merged: _Merged = {}
    for left, top, right, bottom in (range_boundaries(own.decode()) for own in ranges):
        merged.setdefault(top, []).append((left - 1, right - 1, bottom))
    return merged


def _rows(sheet: Any, merged: _Merged) -> _NumberedCells:
    """Yield the rows that have a value. A merged cell gives its value to each row that it spans."""
    sheet.reset_dimensions()  # some programs save a wrong size, at which reading would stop
    spanning: dict[int, tuple[int, Any]] = {}
    try:
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            cells = list(values)
            spanning = {column: own for column, own in spanning.items() if own[0] >= number}
            spanning |= {
                column: (last, cells[column]) for column, _, last in merged.get(number, ()) if column < len(cells)
            }
            if any(map(_text, cells)):
                cells += [None] * (max(spanning, default=-1) + 1 - len(cells))
                yield number, [spanning[n][1] if n in spanning else cell for n, cell in enumerate(cells)]
    except (LookupError, ValueError, TypeError, SyntaxError) as error:
        raise Unreadable(f"the sheet '{sheet.title}' is damaged ({error})") from None


def _text(cell: Any) -> str:
    return "" if cell is None else str(cell).strip()


def _records(
    sample: list[tuple[int, list[Any]]], rest: _NumberedCells, merged: _Merged, label: str, on_skip: OnSkip
) -> NumberedRecords:
    used = [n for _, cells in sample for n, cell in enumerate(cells) if _text(cell)]
    first, width = min(used), max(used) + 1

    def fitted(cells: list[Any]) -> list[Any]:
        return [*cells, *[None] * width][first:width]

    at, _ = find_header([(number, list(map(_text, fitted(cells)))) for number, cells in sample])
    at += at + 2 < len(sample) and any(left < right for left, right, _ in merged.get(sample[at][0], ()))
    names, before = column_names(fitted(_header(sample, at, merged, width))[: width - first]), sample[at]
    empty = set(names)
    for number, cells in chain(sample[at + 1 :], rest):
        if number > before[0] + 1 and _opens_table(fitted(cells), fitted(before[1])):
            on_skip(Skip(label, number, "another table starts here, and is left out; put it on a sheet of its own"))
            break
        if any(map(_text, [*cells[:first], *cells[width:]])):
            on_skip(Skip(label, number, "the row has a cell outside the table's columns"))
        else:
            record, before = dict(zip(names, fitted(cells), strict=True)), (number, cells)
            empty = {name for name in empty if record[name] is None}
            yield number, record
    for name in sorted(empty - {f"column_{n + 1}" for n in range(width)}):
        on_skip(Skip(label, None, f"the column '{name}' is empty; if it has formulas, save it with their values"))


def _header(sample: list[tuple[int, list[Any]]], at: int, merged: _Merged, width: int) -> list[str]:
    """Return the cells of the header. One that lies under a cell merged across some columns gets its text too."""
    names = [*map(_text, sample[at][1]), *[""] * width]
    number, above = sample[at - 1]
    for left, right, _ in merged.get(number, ()) if at and number + 1 == sample[at][0] else ():
        if 0 < right - left < len(list(filter(None, names))) - 1 and left < len(above):  # a title spans them all
            names[left : right + 1] = [f"{_text(above[left])} {name}".strip() for name in names[left : right + 1]]
    return names


def _opens_table(cells: list[Any], before: list[Any]) -> bool:
    """Return whether a row after a blank one has words wherever the row before it had numbers or dates."""
    under = [cell for cell, other in zip(cells, before, strict=True) if not isinstance(other, str | None)]
    return bool(under) and all(isinstance(cell, str) and len(cell) > 2 and cell[0].isalpha() for cell in under)
