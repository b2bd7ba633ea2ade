"""Reads a web page, without its site's menus, scripts and footers."""

from contextlib import suppress
from functools import partial
from typing import Any

from longgen.reading.files.archives import read_whole
from longgen.reading.files.limits import Unreadable
from longgen.reading.files.listing import File
from longgen.reading.files.style_sheets import sheet_places
from longgen.reading.formats.web.css import page_sheets
from longgen.reading.formats.web.html_parser import parse_html, text_size
from longgen.reading.formats.web.rendering import render


def _open_sheet(page: File, named_in: str | None, address: str) -> tuple[str, bytes] | None:
    for place in sheet_places(page, named_in or page.label, address):
        if place in page.style_sheets:
            with suppress(OSError, Unreadable):
                return place, read_whole(page.style_sheets[place])
    return None


def read_html(data: bytes, encoding: str | None, file: File) -> dict[str, Any]:
    """Return a page's main text without boilerplate, and its title, date, author and links."""
    root = parse_html(data, encoding, file.guesses)
    sheets = page_sheets(root, partial(_open_sheet, file))
    mains = root.xpath("//main[not(@hidden)]|//@role[.='main']/..")
    main = max(mains, key=text_size) if len(mains) > 1 else mains[0] if mains else root
    text = render(main, sheets, file, drop_boilerplate=True) if mains else ""

    def first(*paths: str) -> str | None:
        return next((found for path in paths if (found := root.xpath(f"string({path})").strip())), None)

    return {
        "text": text or render(root, sheets, file, drop_boilerplate=True),
        "title": first("//meta[@property='og:title']/@content", "//head/title", "//article//h1|//main//h1", "//h1"),
        "date": first("//meta[@property='article:published_time' or @name='date']/@content"),
        "author": first("//meta[@name='author']/@content"),
        "hrefs": main.xpath(".//a[not(ancestor::nav|ancestor::footer)]/@href", smart_strings=False),
        "next_href": [first("//link[@rel='next']/@href", "//a[@rel='next' or @accesskey='n']/@href") or ""],
    }
