"""Readers for files that hold one document, and for mailboxes. Each returns the same fields as a record has."""

from collections.abc import Callable

from longgen.reading.files.archives import head, read_whole
from longgen.reading.files.decoding import check_is_text, decode
from longgen.reading.files.field_names import Fields
from longgen.reading.files.limits import Unreadable
from longgen.reading.files.listing import File
from longgen.reading.files.style_sheets import PAGE_SUFFIXES
from longgen.reading.formats import prose
from longgen.reading.formats.office.slides import read_pptx
from longgen.reading.formats.office.word import read_docx
from longgen.reading.formats.pdf.pdf_reader import read_pdf
from longgen.reading.formats.web.epub import read_epub
from longgen.reading.formats.web.pages import read_html

_FROM_ZIP = {".docx": read_docx, ".pptx": read_pptx, ".epub": read_epub}
_FROM_TEXT: dict[str, Callable[[str, File], Fields]] = {
    **dict.fromkeys((".md", ".markdown", ".mdx", ".qmd", ".rmd"), prose.read_markdown),
    **dict.fromkeys((".vtt", ".srt"), lambda text, file: prose.read_subtitles(text)),
    ".rst": lambda text, file: prose.read_restructured(text),
    ".ipynb": prose.read_notebook,
}
_CONVERT_FIRST = {
    **dict.fromkeys((".doc", ".odt", ".rtf", ".pages"), "save it as DOCX"),
    **dict.fromkeys((".xls", ".ods", ".numbers"), "save it as XLSX or CSV"),
    **dict.fromkeys((".ppt", ".odp"), "save it as PPTX"),
    **dict.fromkeys((".ps", ".eps"), "save it as PDF"),
    **dict.fromkeys((".tar", ".tgz", ".7z", ".rar"), "unpack it, or use zip"),
    ".svg": "it is a picture",
}


def read_document(file: File, encoding: str | None) -> Fields:
    """Return a file's `text`, and its `title`, `date` and `author` if any. An unknown format is tried as text.

    Whatever may have been misread is added to `file.warnings`, and the size of any hidden text to `file.hidden`.
    """
    try:
        return _read(file, encoding)
    except RecursionError:
        raise Unreadable("its tags are nested too deeply to be read whole") from None


def _read(file: File, encoding: str | None) -> Fields:
    start = head(file, 8192)
    if file.suffix in _CONVERT_FIRST:
        raise Unreadable(f"{file.suffix} files are not read; {_CONVERT_FIRST[file.suffix]}")
    if start.startswith(b"%PDF-") or file.suffix == ".pdf":
        return read_pdf(file)
    if file.suffix in _FROM_ZIP:
        return _FROM_ZIP[file.suffix](file)
    check_is_text(start, encoding)
    data = read_whole(file)
    if file.suffix in PAGE_SUFFIXES or start.lstrip()[:14].lower() == b"<!doctype html":
        return read_html(data, encoding, file)
    text = decode(data, encoding, file.guesses)
    if file.suffix in _FROM_TEXT:
        return _FROM_TEXT[file.suffix](text.replace("\r\n", "\n").replace("\r", "\n"), file)
    return prose.read_plain_text(text)
