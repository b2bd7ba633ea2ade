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
            rows = _rows(sheet, _merged_down(archive, sheet._worksheet_path))
            if len(sample := list(islice(rows, SAMPLE_ROWS))) > 1:
                yield sheet.title, _records(sample, rows, file, on_skip)
            elif sample:
                on_skip(Skip(file.label, None, f"the sheet '{sheet.title}' has a header and no rows"))


def _merged_down(archive: zipfile.ZipFile, path: str) -> dict[int, list[tuple[int, int]]]:
    """Return the column and the last row of each cell that is merged downwards, by its first row.

    A sheet lists them after its rows, and openpyxl does not read that far while it streams.
    """
    from openpyxl.utils import range_boundaries

    ranges, tail = set(), b""
    with archive.open(path) as stream:
        while chunk := stream.read(MIB):
            ranges.update(_MERGED.findall(tail + chunk))
            tail = chunk[-_LONGEST_TAG:]
    merged: dict[int, list[tuple[int, int]]] = {}
    for left, top, _, bottom in (range_boundaries(own.decode()) for own in ranges):
        merged.setdefault(top, []).append((left - 1, bottom))
    return merged


def _rows(sheet: Any, merged: dict[int, list[tuple[int, int]]]) -> _NumberedCells:
    """Yield the rows that have a value. A merged cell gives its value to each row that it spans."""
    sheet.reset_dimensions()  # some programs save a wrong size, at which reading would stop
    spanning: dict[int, tuple[int, Any]] = {}
    try:
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            cells = list(values)
            spanning = {column: own for column, own in spanning.items() if own[0] >= number}
            spanning |= {
                column: (last, cells[column]) for column, last in merged.get(number, ()) if column < len(cells)
            }
            if any(map(_text, cells)):
                cells += [None] * (max(spanning, default=-1) + 1 - len(cells))
                yield number, [spanning[n][1] if n in spanning else cell for n, cell in enumerate(cells)]
    except (LookupError, ValueError, TypeError, SyntaxError) as error:
        raise Unreadable(f"the sheet '{sheet.title}' is damaged ({error})") from None


def _text(cell: Any) -> str:
    return "" if cell is None else str(cell).strip()


def _records(sample: list[tuple[int, list[Any]]], rest: _NumberedCells, file: File, on_skip: OnSkip) -> NumberedRecords:
    used = [n for _, cells in sample for n, cell in enumerate(cells) if _text(cell)]
    first, width = min(used), max(used) + 1

    def fitted(cells: list[Any]) -> list[Any]:
        return [*cells, *[None] * width][first:width]

    at, _ = find_header([(number, list(map(_text, fitted(cells)))) for number, cells in sample])
    names = column_names(list(map(_text, fitted(sample[at][1]))))
    for number, cells in chain(sample[at + 1 :], rest):
        if any(map(_text, [*cells[:first], *cells[width:]])):
            on_skip(Skip(file.label, number, "the row has a cell outside the table's columns"))
        else:
            yield number, dict(zip(names, fitted(cells), strict=True))
