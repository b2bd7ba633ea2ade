"""Finds the style sheets on this machine that web pages name, since they decide which of a page's text is shown."""

import html
import os
import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from longgen.reading.files import limits
from longgen.reading.files.listing import File, local_file

PAGE_SUFFIXES = (".html", ".htm", ".xhtml")

_ENDING = re.compile(rb"\.css\b")
_ADDRESS_BACKWARDS = re.compile(rb"[^\"'<>\r\n]*")
_BEFORE_BARE_ADDRESS = re.compile(r".*[=(]\s*")
_ELSEWHERE = re.compile(r"//|[a-zA-Z][\w+.-]*:")
_LONGEST_ADDRESS = 400


def sheet_places(page: File, named_in: str, address: str) -> list[str]:
    """Return where the style sheet at an address may lie, likeliest first. One on another host lies nowhere.

    Args:
        page: The page that the sheet applies to.
        named_in: The label of that page, or the place of the sheet that imports this one.
        address: The address as it is written.
    """
    path = unquote(re.split("[?#]", address.strip())[0])
    if _ELSEWHERE.match(path) or not path.endswith(".css"):
        return []
    if not path.startswith("/"):
        return [place_of(posixpath.join(posixpath.dirname(place_of(named_in)), path))]
    # The site's root may be any folder from the page's up to the one that the user named.
    folders = Path(page.label).parents[: page.name.count("/") + 1]
    return [place_of(f"{folder}{path}") for folder in folders]


def place_of(label: str) -> str:
    """Return a file's label in the form that `File.style_sheets` has as its keys."""
    return posixpath.normpath(label.replace(os.sep, "/"))


def _addresses(file: File) -> Iterator[str]:
    """Yield whatever in a file could be the address of a style sheet. This is far quicker than parsing it."""
    try:
        with file.open() as stream:
            data = stream.read() if file.size <= limits.MAX_WHOLE_BYTES else b""
    except OSError:  # it is reported when it is read
        return
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        data = data.decode("utf-16", "replace").encode()
    for ending in _ENDING.finditer(data):
        before = data[max(ending.start() - _LONGEST_ADDRESS, 0) : ending.end()][::-1]
        if found := _ADDRESS_BACKWARDS.match(before):
            quoted = html.unescape(found[0][::-1].decode(errors="replace"))
            yield from {quoted, _BEFORE_BARE_ADDRESS.sub("", quoted, count=1)}


def with_style_sheets(files: Sequence[File]) -> list[File]:
    """Return local files, each web page with the sheets that it may use and with a stamp that changes when they do."""

    @cache
    def sheet_at(place: str) -> tuple[File, list[str]] | None:
        if not os.path.isfile(place):
            return None
        sheet = local_file(Path(place), place)
        return sheet, list(_addresses(sheet))

    def completed(page: File) -> File:
        sheets: dict[str, File] = {}
        pending = [(page.label, address) for address in _addresses(page)]
        while pending:
            for place in sheet_places(page, *pending.pop()):
                if place not in sheets and (found := sheet_at(place)):
                    sheets[place] = found[0]
                    pending += [(place, address) for address in found[1]]
        stamps = [page.stamp, *(sheets[place].stamp for place in sorted(sheets))]
        return replace(page, stamp=" ".join(stamps), style_sheets=sheets)

    return [completed(file) if file.suffix in PAGE_SUFFIXES else file for file in files]
