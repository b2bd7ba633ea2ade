"""Reads PDF and DOCX files."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from longgen.io.archives import open_zip, seekable
from longgen.io.files import File
from longgen.io.formats.web import parse_xml
from longgen.io.limits import Unreadable

_RUN_MARKS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted and moved-away text, settings (which hold tab stops), and the second copy of each drawing.
_NOT_TEXT = {"del", "moveFrom", "pPr", "rPr", "Fallback", "rt"}
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\ufffe": "", "\x02": ""})


def read_pdf(file: File) -> dict[str, Any]:
    """Return a PDF's text and metadata. `unread` names any pages that have a picture and no text."""
    import pypdfium2 as pdfium

    pages, scanned = [], []
    try:
        with seekable(file) as stream, closing(pdfium.PdfDocument(stream)) as pdf:
            about = pdf.get_metadata_dict()
            for number, page in enumerate(pdf, 1):
                with closing(page), closing(page.get_textpage()) as layer:
                    text = layer.get_text_range().translate(_LIGATURES).strip()
                    if text:
                        pages.append(text.splitlines())
                    elif next(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]), None) is not None:
                        scanned.append(number)
    except pdfium.PdfiumError as error:
        reason = "it needs a password" if "password" in str(error) else "the PDF is damaged or cut short"
        raise Unreadable(reason) from None
    if not pages:
        raise Unreadable("the PDF has no text, so it is probably a scan; run OCR on it first")
    text = "\n".join(_without_margins(pages))
    if len(re.findall("[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]", text)) * 5 > len(text):
        raise Unreadable("the PDF's fonts do not say which letters they show; run OCR on it first")
    listed = ", ".join(map(str, scanned[:20])) + (", …" if len(scanned) > 20 else "")
    return {
        "text": text,
        "title": None if about["Title"].lower() == "untitled" else about["Title"],
        "author": about["Author"],
        "date": day[1] if (day := re.match(r"D:(\d{8})", about["CreationDate"])) else None,
        "unread": f"pages with a picture and no text ({listed}); the rest was read" if scanned else None,
    }


def _without_margins(pages: list[list[str]]) -> Iterator[str]:
    """Yield the pages' lines, without the headers and footers that recur on most pages."""

    def shape(line: str) -> str:
        return re.sub(r"\d+", "#", line.strip())

    edges = Counter(edge for page in pages if len(page) > 4 for edge in {shape(page[0]), shape(page[-1])})
    running = {edge for edge, count in edges.items() if count >= max(3, len(pages) / 2) and len(edge) < 120}
    for page in pages:
        for at, line in enumerate(page):
            if 0 < at < len(page) - 1 or shape(line) not in running:
                yield line


def _name(element: Any) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def _runs(element: Any) -> Iterator[str]:
    for child in element:
        name = _name(child)
        if name == "t":
            yield child.text or ""
        elif name in _RUN_MARKS:
            yield _RUN_MARKS[name]
        elif name == "p":  # in a text box
            yield f"\n{''.join(_runs(child))}\n"
        elif name not in _NOT_TEXT:
            yield from _runs(child)


def _blocks(element: Any) -> Iterator[str]:
    for child in element:
        name = _name(child)
        if name == "p" and (text := "".join(_runs(child)).strip()):
            yield text if child.find("{*}pPr/{*}numPr") is None else f"- {text}"
        elif name == "tbl":
            yield "\n".join(_blocks(child))
        elif name == "tr":
            yield " | ".join(_blocks(child))
        elif name == "tc":
            yield " ".join(" ".join(_blocks(child)).split())
        elif name != "p" and name not in _NOT_TEXT:
            yield from _blocks(child)


def read_docx(file: File) -> dict[str, Any]:
    """Return a Word file's paragraphs and tables in order, with tracked changes accepted, and then its notes."""
    with open_zip(file, whole=True) as archive:
        names = archive.namelist()
        main = next((name for name in names if re.fullmatch(r"word/document\d*\.xml", name)), None)
        if main is None:
            raise Unreadable("not a Word document")
        parts = [name for name in (main, "word/footnotes.xml", "word/endnotes.xml") if name in names]
        text = "\n\n".join(block for name in parts for block in _blocks(parse_xml(archive.read(name))))
        about = parse_xml(archive.read("docProps/core.xml") if "docProps/core.xml" in names else b"<a/>")
    # The file's creation date and creator are often its template's, so they are not the document's.
    return {"text": text, "title": about.findtext("{*}title")}
