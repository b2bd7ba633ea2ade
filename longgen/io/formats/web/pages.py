"""Reads a web page, without its site's menus, scripts and footers."""

from typing import Any

from longgen.io.formats.web.parsing import parse_html, text_size
from longgen.io.formats.web.rendering import render
from longgen.io.formats.web.styles import StyleSheets


def style_elements(root: Any) -> list[str]:
    """Return the style sheets that are written in a page and apply on a screen."""
    applying = (own for own in root.iter("style") if own.get("media", "all") in ("all", "screen", ""))
    return [own.text or "" for own in applying if own.getparent().tag != "noscript"]


def read_html(data: bytes, encoding: str | None, guesses: set[str], warnings: set[str]) -> dict[str, Any]:
    """Return a page's main text without boilerplate, and its title, date, author and links."""
    root = parse_html(data, encoding, guesses)
    sheets = StyleSheets(style_elements(root))
    mains = root.xpath("//main[not(@hidden)]|//@role[.='main']/..")
    main = max(mains, key=text_size) if len(mains) > 1 else mains[0] if mains else root
    text = render(main, sheets, warnings, drop_boilerplate=True) if mains else ""

    def first(*paths: str) -> str | None:
        return next((found for path in paths if (found := root.xpath(f"string({path})").strip())), None)

    return {
        "text": text or render(root, sheets, warnings, drop_boilerplate=True),
        "title": first("//meta[@property='og:title']/@content", "//head/title", "//article//h1|//main//h1", "//h1"),
        "date": first("//meta[@property='article:published_time' or @name='date']/@content"),
        "author": first("//meta[@name='author']/@content"),
        "hrefs": main.xpath(".//a[not(ancestor::nav|ancestor::footer)]/@href", smart_strings=False),
        "next_href": [first("//link[@rel='next']/@href", "//a[@rel='next' or @accesskey='n']/@href") or ""],
    }
