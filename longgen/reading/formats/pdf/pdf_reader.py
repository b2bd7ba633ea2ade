"""Reads a PDF page by page, and says on which pages it may have gone wrong."""

import re
from collections import defaultdict
from contextlib import closing
from typing import Any

from longgen.reading.files.archives import seekable
from longgen.reading.files.limits import Unreadable
from longgen.reading.files.listing import File
from longgen.reading.formats.pdf.drawings import erase, find_drawings, find_plainly_hidden, find_struck_out
from longgen.reading.formats.pdf.hyphens import join_broken_words
from longgen.reading.formats.pdf.layout import in_reading_order, with_tables
from longgen.reading.formats.pdf.lines import find_lines
from longgen.reading.formats.pdf.margins import running_lines
from longgen.reading.formats.pdf.objects import PageObjects
from longgen.reading.formats.pdf.shapes import PageBox, PageLine, line_text
from longgen.reading.formats.pdf.sight import find_unseen
from longgen.reading.formats.pdf.text_layer import RIGHT_TO_LEFT, TextLayer
from longgen.reading.notation import spell_out

_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
_UNKNOWN_LETTER = re.compile("[\ue000-\uf8ff\ufffd]")
_INDIC_LETTER = re.compile("[\u0900-\u0dff]")
_MOST_LISTED = 20

_SCANNED = "pages with a picture and no text ({}); the rest was read"
_HIDDEN = "text that cannot be seen was left out, on page {}"
_STRUCK_OUT = "text with a line through it was left out, on page {}"
_COLUMNS = "the order of the columns had to be guessed, on page {}"
_TABLE = "a table's values may be under the wrong column, on page {}"
_RIGHT_TO_LEFT = "numbers and words in right-to-left text may be out of order, on page {}"
_INDIC = "words in a script of India may be split or have their vowel signs out of place, on page {}"
_FIELDS = "what was typed into a form or over the page was not read, on page {}; print it to a new PDF first"
_SYMBOLS = "the fonts do not say what some symbols are, as is common in formulas, on page {}"


def _read_page(page: Any, hidden: list[int]) -> tuple[list[PageLine], PageBox, list[str]]:
    """Return a page's lines, its box, and the warnings that apply to it. What is left out is added to `hidden`."""
    from pypdfium2 import raw

    objects = PageObjects.of(page)
    drawings = find_drawings(page, objects)
    with closing(page.get_textpage()) as text_page:
        layer = TextLayer(text_page)
        spans = list(layer.spans())
        erased = erase(spans, find_plainly_hidden(spans, drawings), {})
        unseen, struck = find_unseen(page, spans, layer, objects, drawings), find_struck_out(spans, drawings, layer)
    hidden.append(erased + erase(spans, struck, unseen))
    applies = {
        _HIDDEN: bool(erased or unseen),
        _STRUCK_OUT: bool(struck),
        _SCANNED: not spans and next(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]), None) is not None,
        _RIGHT_TO_LEFT: RIGHT_TO_LEFT.search(layer.text) is not None,
        _INDIC: _INDIC_LETTER.search(layer.text) is not None,
        _SYMBOLS: _UNKNOWN_LETTER.search(layer.text) is not None,
        _FIELDS: drawings.has_filled_fields,
    }
    return find_lines(spans, drawings), drawings.box, [warning for warning, found in applies.items() if found]


def _arranged(pages: list[tuple[list[PageLine], PageBox]], doubts: dict[str, list[int]]) -> str:
    """Return the text of the pages. The number of each doubtful page is added to `doubts`, under its warning."""
    running = running_lines(pages)
    texts: list[str] = []
    for page, (lines, _) in enumerate(pages):
        body = [line for at, line in enumerate(lines) if (page, at) not in running]
        ordered = in_reading_order(body)
        written, unclear = with_tables(ordered)
        if ordered != body:
            doubts[_COLUMNS].append(page + 1)
        if unclear:
            doubts[_TABLE].append(page + 1)
        texts += map(line_text, written)
    text = "\n".join(texts).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    for ligature, letters in _LIGATURES.items():
        text = text.replace(ligature, letters)
    return spell_out(join_broken_words(text))


def _listed(pages: list[int]) -> str:
    more = f" and {len(pages) - _MOST_LISTED} more" if len(pages) > _MOST_LISTED else ""
    return ", ".join(map(str, pages[:_MOST_LISTED])) + more


def read_pdf(file: File) -> dict[str, Any]:
    """Return a PDF's text and metadata. `unread` names any pages that have a picture and no text."""
    import pypdfium2 as pdfium

    pages = []
    doubts: defaultdict[str, list[int]] = defaultdict(list)
    try:
        with seekable(file) as stream, closing(pdfium.PdfDocument(stream)) as pdf:
            about = {key: _about(pdf, key) for key in ("Title", "Author", "CreationDate")}
            for number, page in enumerate(pdf, 1):
                with closing(page):
                    lines, box, warnings = _read_page(page, file.hidden)
                pages.append((lines, box))
                for warning in warnings:
                    doubts[warning].append(number)
    except pdfium.PdfiumError as error:
        reason = "it needs a password" if "password" in str(error) else "the PDF is damaged or cut short"
        raise Unreadable(reason) from None
    if not (text := _arranged(pages, doubts)):
        raise Unreadable("the PDF has no text that can be seen, so it is probably a scan; run OCR on it first")
    if len(_UNKNOWN_LETTER.findall(text)) * 5 > len(text):
        raise Unreadable("the PDF's fonts do not say which letters they show; run OCR on it first")
    scanned = doubts.pop(_SCANNED, None)
    file.warnings.update(warning.format(_listed(numbers)) for warning, numbers in doubts.items())
    return {
        "text": text,
        "title": None if about["Title"].lower() == "untitled" else about["Title"],
        "author": about["Author"],
        "date": day[1] if (day := re.match(r"D:(\d{8})", about["CreationDate"])) else None,
        "unread": _SCANNED.format(_listed(scanned)) if scanned else None,
    }


def _about(pdf: Any, key: str) -> str:
    """Return an entry of the metadata. One that is not valid text is empty."""
    try:
        return str(pdf.get_metadata_value(key))
    except UnicodeError:
        return ""
