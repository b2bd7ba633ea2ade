"""Records from the sheets of an Excel workbook."""

import warnings
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from longgen.reading.files.archives import open_zip
from longgen.reading.files.json_records import NumberedRecords
from longgen.reading.files.limits import OnSkip, Skip, Unreadable
from longgen.reading.files.listing import File
from longgen.reading.files.sheet_cells import Merged, NumberedCells, merged_cells, shown_rows
from longgen.reading.files.tables import SAMPLE_ROWS, column_names, find_header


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
            merged, label = merged_cells(archive, sheet._worksheet_path), sheet_label(file, sheet.title)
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
        yield from shown_rows(sheet, merged, left_out)
    except (LookupError, ValueError, TypeError, SyntaxError) as error:
        raise Unreadable(f"the sheet '{sheet.title}' is damaged ({error})") from None
    for cells in sorted(left_out):
        on_skip(Skip(label, None, f"its {cells} are left out; show them as ordinary cells to have them read"))


def _text(cell: Any) -> str:
    return "" if cell is None else str(cell).strip()


def _records(
    sample: list[tuple[int, list[Any]]], rest: NumberedCells, merged: Merged, label: str, on_skip: OnSkip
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


def _header(sample: list[tuple[int, list[Any]]], at: int, merged: Merged, width: int) -> list[str]:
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
