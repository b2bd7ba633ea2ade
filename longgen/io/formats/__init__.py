"""Readers for files that hold one document, and for mailboxes. Each returns the same fields as a record has."""

from collections.abc import Callable

from longgen.io.archives import head, read_whole
from longgen.io.decoding import check_is_text, decode
from longgen.io.field_names import Fields
from longgen.io.files import File
from longgen.io.formats import office, prose, transcripts, web
from longgen.io.limits import Unreadable

_FROM_TEXT: dict[str, Callable[[str], Fields]] = {
    **dict.fromkeys((".md", ".markdown", ".mdx", ".qmd", ".rmd"), prose.read_markdown),
    **dict.fromkeys((".vtt", ".srt"), transcripts.read_subtitles),
    ".rst": prose.read_restructured,
    ".ipynb": prose.read_notebook,
}
_CONVERT_FIRST = {
    **dict.fromkeys((".doc", ".odt", ".rtf", ".pages"), "save it as DOCX"),
    **dict.fromkeys((".xls", ".ods", ".numbers"), "save it as XLSX or CSV"),
    **dict.fromkeys((".ppt", ".pptx", ".odp", ".ps", ".eps"), "save it as PDF"),
    **dict.fromkeys((".tar", ".tgz", ".7z", ".rar"), "unpack it, or use zip"),
    ".svg": "it is a picture",
}


def read_document(file: File, encoding: str | None) -> Fields:
    """Return a file's `text`, and its `title`, `date` and `author` if any. An unknown format is tried as text."""
    start = head(file, 8192)
    if file.suffix in _CONVERT_FIRST:
        raise Unreadable(f"{file.suffix} files are not read; {_CONVERT_FIRST[file.suffix]}")
    if start.startswith(b"%PDF-") or file.suffix == ".pdf":
        return office.read_pdf(file)
    if file.suffix == ".docx":
        return office.read_docx(file)
    if file.suffix == ".epub":
        return web.read_epub(file)
    check_is_text(start, encoding)
    data = read_whole(file)
    if file.suffix in (".html", ".htm", ".xhtml") or start.lstrip()[:14].lower() == b"<!doctype html":
        return web.read_html(data, encoding, file.guesses)
    text = decode(data, encoding, file.guesses)
    if file.suffix in _FROM_TEXT:
        return _FROM_TEXT[file.suffix](text.replace("\r\n", "\n").replace("\r", "\n"))
    return {"text": text}
