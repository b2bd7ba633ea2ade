"""Reads an EPUB book."""

import posixpath
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import Any
from urllib.parse import unquote

from longgen.reading.files.archives import open_zip
from longgen.reading.files.limits import Unreadable
from longgen.reading.files.listing import File
from longgen.reading.formats.markup import parse_xml
from longgen.reading.formats.web.css import page_sheets
from longgen.reading.formats.web.html_parser import parse_html
from longgen.reading.formats.web.rendering import render


def _beside(name: str, address: str) -> str:
    """Return the name of the part that an address in another part points to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(address.partition("#")[0])))


def _open_sheet(book: zipfile.ZipFile, chapter: str, named_in: str | None, address: str) -> tuple[str, bytes] | None:
    name = _beside(named_in or chapter, address)
    return (name, book.read(name)) if name in book.NameToInfo else None


def _chapters(book: zipfile.ZipFile, names: list[str], file: File) -> Iterator[str]:
    for name in dict.fromkeys(names):
        page = parse_html(book.read(name), None, file.guesses)
        yield render(page, page_sheets(page, partial(_open_sheet, book, name)), file, drop_boilerplate=False)


def read_epub(file: File) -> dict[str, Any]:
    """Return a book's chapters in reading order as one document, with its title, date and author."""
    with open_zip(file, whole=True) as book:
        try:
            path = parse_xml(book.read("META-INF/container.xml")).xpath("string(//@full-path)")
            package = parse_xml(book.read(path))
            items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
            spine = [items[entry.get("idref")] for entry in package.iterfind(".//{*}itemref")]
            names = [
                _beside(path, item.get("href", ""))
                for item in spine
                if "html" in item.get("media-type", "html") and "nav" not in item.get("properties", "").split()
            ]
            if "META-INF/encryption.xml" in book.namelist():
                locked = parse_xml(book.read("META-INF/encryption.xml")).xpath("//@URI")
                if set(map(unquote, locked)) & set(names):
                    raise Unreadable("the book is locked with DRM")
            text = "\n\n".join(filter(None, _chapters(book, names, file)))
        except KeyError as error:
            raise Unreadable(f"the book lacks one of its parts ({error})") from None
    about = {"title": "title", "date": "date", "author": "creator"}
    return {**{key: package.findtext(f".//{{*}}{tag}") for key, tag in about.items()}, "text": text}
