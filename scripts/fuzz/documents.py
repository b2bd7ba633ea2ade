"""Fuzz targets for the readers of documents in `longgen/reading/formats/`."""

import io
import json
import zipfile
from collections.abc import Callable

from longgen.reading.cleaning import without_embedded_files
from longgen.reading.formats import read_document
from longgen.reading.formats.mail import read_mail
from scripts.fuzz import document_seeds as samples
from scripts.fuzz.target import Target, as_file, as_text


def subtitles() -> Target:
    """The reader of WebVTT and SRT."""
    seeds = [
        "WEBVTT\n\nNOTE a\n\nintro\n00:01.000 --> 00:02.000 align:left\n<v.loud Ann><i>It</i> &amp; <c>drips</c>\n",
        "1\r\n00:00:01,000 --> 00:00:02,000\r\nAl (host): {\\an8}Yes\r\n2\r\n00:00:02,000 --> 00:00:03,000\r\n- No\r\n",
    ]
    sources = ["io/formats/transcripts.py"]
    return Target(lambda data: read_document(as_file("a.vtt", data), "utf-8"), seeds, sources, ["<v ", "-->"], 32768)


def prose() -> Target:
    """The readers of Markdown, reStructuredText and notebooks."""

    def parse(data: bytes) -> None:
        without_embedded_files(as_text(data))
        for name in ("a.md", "a.rst", "a.ipynb"):
            read_document(as_file(name, data), "utf-8")

    cells = [{"cell_type": "markdown", "source": ["# Roof\n", "It leaks."]}, {"cell_type": "code", "source": "f()"}]
    seeds = [
        "---\ntitle: Roof\ntags: [a, {b: &c d}, *c]\n---\n<!-- a -->\n# Roof #\n\nIt leaks.",
        '+++\ntitle = "Roof"\ndate = 2024-03-14\n[a]\nb = [1.5]\n+++\nRoof\n====\n',
        ":mod:`!roof` leaks\n~~~~~~~~~~~~~~~~~~\n",
        f"![](data:image/png;base64,{'Ab+/' * 20}\n{'Ab' * 40}\nA==) ![](data:image/svg+xml,{'%3Cg' * 30})",
        json.dumps({"cells": cells}),
    ]
    return Target(parse, seeds, ["io/formats/prose.py"], ["<!--", "-->", "!!", '"\\U', "%YAML "], 32768)


def mail() -> Target:
    """The reader of mailboxes."""
    start = "From a@example.org Sat Feb  3 10:00:00 2024\nFrom: =?utf-8?q?Zo=C3=AB?= <z@example.org>, A: b@c;\n"
    seeds = [
        f"{start}Subject: =?gb2312?b?zt22pQ==?=\nMessage-ID: <1@a>\nDate: 3 Feb 2024\n\n>From here\n" * 2,
        f'{start}References: <1@a>\nContent-Type: multipart/alternative; boundary="b"\n\n--b\n'
        "Content-Type: text/plain; charset*=utf-8''iso-8859-1\nContent-Transfer-Encoding: quoted-printable\n\n=E9\n"
        "--b\nContent-Type: text/html\nContent-Transfer-Encoding: base64\n\nPHA+YQ==\n--b--\n",
    ]
    words = ["multipart/related", "message/rfc822", "; start=", "x-uuencode", "utf-7", "idna", "attachment"]
    return Target(
        lambda data: list(read_mail(as_file("a.mbox", data), lambda skip: None)), seeds, ["io/formats/mail.py"], words
    )


def html() -> Target:
    """The reader of web pages, with their style sheets and MathML."""
    sources = ["io/formats/web/*.py", "io/formats/equations.py", "io/formats/notation.py"]
    return Target(lambda data: read_document(as_file("a.html", data), None), samples.PAGES, sources, samples.TAGS)


def _zipped(name: str, books: list[dict[str, str]], sources: list[str]) -> Target:
    """Return a target whose input is the parts of a zip, with a zero byte after each, so that no checksum stops it."""

    def parse(data: bytes) -> None:
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for part, content in zip(books[0], data.split(b"\0"), strict=False):
                archive.writestr(zipfile.ZipInfo(part), content or b"<a/>")
        read_document(as_file(name, packed.getvalue()), None)

    seeds = ["\0".join(book.get(part, "") for part in books[0]) for book in books]
    numbers = ['"0"', '"-1"', '"8"', '"4000"', '"999999999"', "%9"]
    return Target(parse, seeds, [f"io/formats/{source}.py" for source in sources], numbers)


def epub() -> Target:
    """The reader of EPUB."""
    return _zipped("a.epub", samples.BOOKS, ["web/*"])


def docx() -> Target:
    """The reader of Word files."""
    return _zipped("a.docx", samples.WORD_FILES, ["office/word*", "office/runs", "equations"])


def pptx() -> Target:
    """The reader of PowerPoint files."""
    return _zipped("a.pptx", samples.PRESENTATIONS, ["office/slides", "office/parts", "equations"])


def pdf() -> Target:
    """The layout of PDF pages. An input is what the pages draw, with a form feed between them."""

    def parse(data: bytes) -> None:
        read_document(as_file("a.pdf", samples.as_pdf(data.split(b"\f")[:6])), None)

    words = [" Tj ", " Td ", " Tm ", " Tf ", " Ts ", " Tz ", " Tc ", " Tr ", " cm ", " re f ", "-) Tj T* (", "/G "]
    return Target(parse, samples.DRAWN_PAGES, words=words)


TARGETS: dict[str, Callable[[], Target]] = {
    target.__name__: target for target in (subtitles, prose, mail, html, epub, docx, pptx, pdf)
}
