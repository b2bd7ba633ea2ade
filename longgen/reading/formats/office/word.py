"""Reads a Word document."""

import re
import zipfile
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from longgen.reading.files.archives import open_zip
from longgen.reading.files.limits import Unreadable
from longgen.reading.files.listing import File
from longgen.reading.formats.colours import Colour
from longgen.reading.formats.equations import from_office
from longgen.reading.formats.grids import GridCell, write_grid
from longgen.reading.formats.markup import attribute, integer, setting, tag_of
from longgen.reading.formats.office.package import read_part, title_of, unread_parts
from longgen.reading.formats.office.word_numbering import WordNumbering, in_word_style
from longgen.reading.formats.office.word_styles import (
    Settings,
    WordStyles,
    blends_in,
    is_on,
    own_settings,
    page_colour,
    shaded,
    shading_of,
)
from longgen.reading.notation import SCRIPTS, Placement, TextRun, from_symbol_font, join_runs, spell_out, symbol

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted and moved-away text, settings (which hold tab stops), the second copy of each drawing, and reading aids.
_NOT_TEXT = {"del", "moveFrom", "pPr", "rPr", "sdtPr", "tcPr", "tblPr", "sectPr", "Fallback", "rt"}
_LEFT_OUT = {"vanish", "strike", "dstrike", "del", "moveFrom"}
_NOTE_STYLES = {"footnote": "decimal", "endnote": "lowerRoman"}
_ILLEGIBLE_SIZES = ("1", "2")
"""In half points."""


def _within(element: Any, tag: str) -> Iterator[Any]:
    """Yield the rows of a table or the cells of a row, which may be wrapped in content controls."""
    for child in element:
        if (child_tag := tag_of(child)) == tag:
            yield child
        elif child_tag in ("sdt", "sdtContent", "customXml", "ins", "moveTo"):
            yield from _within(child, tag)


class _WordReader:
    def __init__(self, archive: zipfile.ZipFile, file: File, page: Colour | None) -> None:
        self._archive, self._warnings, self._hidden = archive, file.warnings, file.hidden
        self._behind = page
        """The colour behind the paragraph that is being read, if it is known."""
        self._marks: dict[str, dict[str | None, str]] = {note_type: {} for note_type in _NOTE_STYLES}
        """The mark of each note that the text refers to, by the note's type and id."""

    @cached_property
    def _styles(self) -> WordStyles:
        return WordStyles(read_part(self._archive, "word/styles.xml"))

    @cached_property
    def _numbering(self) -> WordNumbering:
        return WordNumbering(read_part(self._archive, "word/numbering.xml"), self._warnings)

    def _placement(self, settings: Settings) -> Placement:
        if not _LEFT_OUT.isdisjoint(settings) and any(is_on(settings, name) for name in _LEFT_OUT):
            return "left out"
        has_colour = "color" in settings or "highlight" in settings
        if settings.get("sz") in _ILLEGIBLE_SIZES or (has_colour and blends_in(settings, self._behind)):
            return "left out"
        return SCRIPTS.get(settings.get("vertAlign"), "plain")

    def _blocks_on(self, behind: Colour | None, element: Any) -> list[str]:
        """Return the blocks of a cell or a text box, which has a colour of its own behind it."""
        outer, self._behind = self._behind, behind
        blocks = list(self.blocks(element))
        self._behind = outer
        return blocks

    def blocks(self, element: Any) -> Iterator[str]:
        """Yield the text of each paragraph and table in an element."""
        for child in element:
            tag = tag_of(child)
            if tag in ("p", "tbl"):
                if text := self._paragraph(child) if tag == "p" else self._table(child):
                    yield text
            elif tag == "altChunk":
                self._warnings.add("it has another file inside it, which was not read; save it again from Word")
            elif tag not in _NOT_TEXT:
                yield from self.blocks(child)

    def notes(self) -> Iterator[str]:
        """Yield the footnotes and endnotes that the blocks so far refer to, each after its mark."""
        for note_type, marks in self._marks.items():
            if marks:
                notes = {attribute(note, "id"): note for note in read_part(self._archive, f"word/{note_type}s.xml")}
                for name, mark in list(marks.items()):
                    yield f"{mark} " + "\n\n".join(self.blocks(notes.get(name, ())))

    def _paragraph(self, paragraph: Any) -> str:
        properties = paragraph[0] if len(paragraph) and tag_of(paragraph[0]) == "pPr" else None
        given = own_settings(properties)
        settings = self._styles.defaults | self._styles.settings(given.get("pStyle", self._styles.usual)) | given
        text = join_runs(self._runs(paragraph, settings, self._placement(settings)), self._hidden)
        if "numId" not in settings:
            return text
        end_mark = settings | own_settings(None if properties is None else properties.find("{*}rPr"))
        if not text and any(is_on(end_mark, name) for name in ("vanish", "del", "moveFrom")):
            return ""  # the next clause takes its number
        label = self._numbering.next_label(settings)
        return text and f"{label} {text}".lstrip()

    def _runs(self, element: Any, paragraph: Settings, placement: Placement) -> Iterator[TextRun]:
        for child in element:
            tag = tag_of(child)
            if tag == "t":
                yield placement, text if (text := child.text or "").isascii() else self._shown(text, element)
            elif tag == "rPr":
                given = own_settings(child)
                placement = self._placement(paragraph | self._styles.settings(given.get("rStyle")) | given)
            elif tag == "r":
                yield from self._runs(child, paragraph, placement)
            elif tag in _CHARACTERS:
                yield placement, _CHARACTERS[tag]
            elif tag == "sym":
                yield placement, symbol(attribute(child, "font"), attribute(child, "char"))
            elif tag in _NOT_TEXT or (placement == "left out" and tag_of(element) == "r"):
                continue
            elif tag in ("oMath", "oMathPara"):
                yield placement, from_office(child)
            elif tag in ("footnoteReference", "endnoteReference"):
                yield "plain", self._note_mark(tag.removesuffix("Reference"), attribute(child, "id"))
            elif tag == "txbxContent":
                yield "plain", "".join(f"\n{block}" for block in self._blocks_on(None, child)) + "\n"
            elif len(child):
                yield from self._runs(child, paragraph, placement)

    @staticmethod
    def _shown(text: str, run: Any) -> str:
        is_symbols = "\uf000" <= max(text) <= "\uf0ff" and attribute(run.find("{*}rPr/{*}rFonts"), "ascii") == "Symbol"
        return (from_symbol_font(text) if is_symbols else text).replace("\xad", "")

    def _note_mark(self, note_type: str, name: str | None) -> str:
        marks = self._marks[note_type]
        return marks.setdefault(name, f"[{in_word_style(len(marks) + 1, _NOTE_STYLES[note_type], self._warnings)}]")

    def _table(self, table: Any) -> str:
        rows: list[list[GridCell]] = []
        merging: dict[int, tuple[list[GridCell], int]] = {}
        """For each column, the row and the place in it of the cell that one below may be merged with."""
        behind = None if self._styles.has_shading(setting(table, "tblPr/tblStyle")) else self._behind
        behind = shaded(behind, shading_of(table.find("{*}tblPr/{*}shd")))
        for row in _within(table, "tr"):
            if row.find("{*}trPr/{*}del") is not None:
                continue
            column = max(integer(setting(row, "trPr/gridBefore"), 0), 0)
            cells = [GridCell("", column)] if column else []
            above, merging = merging, {}
            for cell in _within(row, "tc"):
                properties = {tag_of(child): attribute(child, "val") for child in cell.iterfind("{*}tcPr/*")}
                fill = shaded(behind, shading_of(row.find("{*}tblPrEx/{*}shd")))
                text = "\n".join(self._blocks_on(shaded(fill, shading_of(cell.find("{*}tcPr/{*}shd"))), cell))
                columns = max(integer(properties.get("gridSpan"), 1), 1)
                if properties.get("vMerge", "restart") != "restart" and column in above and not text:
                    first_row, at = merging[column] = above[column]
                    first_row[at] = first_row[at]._replace(rows=first_row[at].rows + 1)
                else:
                    merging[column] = (cells, len(cells))
                    cells.append(GridCell(text, columns))
                column += columns
            rows.append(cells)
        return write_grid(rows)


def read_docx(file: File) -> dict[str, Any]:
    """Return a Word file's paragraphs and tables in order, with tracked changes accepted, and then its notes."""
    with open_zip(file, whole=True) as archive:
        main = next((name for name in archive.namelist() if re.fullmatch(r"word/document\d*\.xml", name)), None)
        if main is None:
            raise Unreadable("not a Word document")
        document = read_part(archive, main)
        reader = _WordReader(archive, file, page_colour(archive, document))
        blocks = [*reader.blocks(document), *reader.notes()]
        file.warnings.update(unread_parts(archive))
        return {"text": spell_out("\n\n".join(blocks)), "title": title_of(archive)}
