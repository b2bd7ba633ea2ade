"""Records from CSV and TSV."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from longgen.reading.files import limits
from longgen.reading.files.decoding import BAD_BYTES, has_bad_bytes, text_lines
from longgen.reading.files.field_names import names_text
from longgen.reading.files.json_records import NumberedRecords
from longgen.reading.files.limits import OnSkip, Skip, Unreadable
from longgen.reading.files.listing import File

SAMPLE_ROWS = 200
_DELIMITERS = ",;\t|"
_Cells = tuple[int, list[str] | None]


def _cells(lines: Iterable[str], delimiter: str, quoted: bool) -> Iterator[_Cells]:
    """Yield each non-blank row with its first line number. A line that is lost to broken quotes has no cells."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_RECORD_CHARS))
    reader = csv.reader(
        lines,
        delimiter=delimiter,
        strict=True,
        skipinitialspace=delimiter != "\t",
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    while True:
        line = reader.line_num + 1
        try:
            row = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if "field limit" in str(error):
                raise Unreadable(limits.too_large("a cell", limits.MAX_RECORD_CHARS), line) from None
            yield from ((lost, None) for lost in range(line, reader.line_num + 1))
        else:
            if any(cell.strip(" \t\x1a\xa0") for cell in row):
                yield line, row


def _filled(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _is_label(cell: str) -> bool:
    return len(cell) <= 80 and not re.fullmatch(r"[\d\s.,:/-]+", cell) and len(cell.split()) <= 8


def find_header(rows: list[_Cells]) -> tuple[int, float]:
    """Return the index of the header row, below any title rows, and a score for how well the rows fit it."""
    sound = [(at, row) for at, (_, row) in enumerate(rows) if row is not None]
    if not sound:
        return 0, 0.0
    widths = Counter(len(row) for _, row in sound)
    width = max(widths, key=lambda width: (widths[width], width))
    usual = sorted(_filled(row) for _, row in sound if len(row) == width)[widths[width] // 2]
    labelled = [
        (at, row)
        for at, row in sound[:12]
        if all(map(_is_label, filter(None, row))) and not row[0].startswith("#") | row[0].endswith(":")
    ]
    wide = [(at, row) for at, row in labelled if _filled(row) >= max(usual - (not row[0].strip()), min(2, usual))]
    text_named = [(at, row) for at, row in wide if width == 1 and names_text(row[0])]
    at, header = (text_named or wide or [(at, row) for at, row in sound if len(row) == width])[0]
    if at and len(sound[0][1]) > width and at != sound[0][0] and not wide:
        at, header = sound[0]
    fitting = sum(row is not None and _fits(row, len(header)) for _, row in rows[at:])
    exact = sum(row is not None and len(row) == len(header) for _, row in rows[at:])
    share = (fitting + exact) / 2 / (len(rows) - at)
    if len(header) == 1:  # any file fits one column, so that needs a header with no delimiter in it
        share *= 0.1 if set(header[0]) & set(_DELIMITERS) else 0.8
    return at, share * (1 if wide else 0.6) * 0.99**at


def _is_prose(cell: str) -> bool:
    """Return whether a header cell reads like data. A form's long questions do not count."""
    cell, words = cell.strip(), len(cell.split())
    return not re.search(r"[?？]|[:\])]$", cell) and (
        words > 12 or (len(cell) > 15 and cell.endswith((".", "!", "。")) and words != 2)
    )


def _fits(row: list[str], width: int) -> bool:
    return not any(cell.strip() for cell in row[width:])


def read_delimited(file: File, encoding: str | None, on_skip: OnSkip) -> NumberedRecords:
    """Yield the rows of a CSV or TSV file, using the delimiter with which the first rows best fit a header."""
    lines = text_lines(file, encoding)
    sample: list[str] = []
    size = 0
    for text in lines:
        sample.append(text)
        if (size := size + len(text)) > 2 * limits.MIB:
            break
    delimiters = "\t,;|" if file.suffix in (".tsv", ".tab") else _DELIMITERS
    if sample and (declared := re.fullmatch(r'"?sep=(.)"?\s*', sample[0])):  # Excel's hint
        delimiters, sample[0] = declared[1], "\n"
    trials = {}
    for delimiter in delimiters:
        for quoted in (True, False) if delimiter == "\t" else (True,):
            rows = list(islice(_cells(sample, delimiter, quoted), SAMPLE_ROWS))
            trials[delimiter, quoted] = find_header(rows[:-1] if size > 2 * limits.MIB and len(rows) > 1 else rows)
    dialect = max(trials, key=lambda dialect: trials[dialect][1])
    table = islice(_cells(chain(sample, lines), *dialect), trials[dialect][0], None)
    line, header = next(table, (1, None))
    if header is None:
        raise Unreadable("it has no header row")
    if any(len(cell) > 200 for cell in header):
        raise Unreadable("its first row is not a header; add a row that names the columns")
    if any(map(_is_prose, header)):
        on_skip(Skip(file.label, line, "the row reads like data, but had to serve as the header; add one above it"))
    names = column_names(header)
    count = 0
    for line, row in table:
        count += 1
        if row is None:
            on_skip(Skip(file.label, line, 'a quote here or above is not closed, or one in a cell is not doubled ("")'))
        elif not _fits(row, len(names)):
            reason = f"{len(row)} cells under {len(names)} columns; put quotes round cells with {dialect[0]!r}"
            on_skip(Skip(file.label, line, reason))
        elif any(map(has_bad_bytes, row)):
            on_skip(Skip(file.label, line, BAD_BYTES))
        elif row not in (header, ["```"]):  # joined exports repeat the header, and a pasted table has a fence
            yield line, dict(zip(names, chain(row, [""] * len(names)), strict=False))
    if not count:
        raise Unreadable("it has a header and no rows")


def column_names(header: list[str]) -> list[str]:
    """Return a distinct name for each cell of a header."""
    names: list[str] = []
    for number, cell in enumerate(header, 1):
        name = " ".join(cell.replace("\ufeff", "").split())
        names.append(name if name and name not in names else f"{name or 'column'}_{number}")
    return names
