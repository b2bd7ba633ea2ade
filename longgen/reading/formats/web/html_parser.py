"""Decodes and parses HTML as a browser would."""

import re
from typing import Any

from longgen.reading.files.decoding import decode, superset
from longgen.reading.files.limits import Unreadable

_CHARSET = re.compile(rb"""(?:charset|encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE)


def _decode_page(data: bytes, encoding: str | None, guesses: set[str] | None) -> str:
    """Decode a page. Valid UTF-8 wins over the declared encoding, which editors often fail to update."""
    declared = _CHARSET.search(data[:2048])
    name = declared[1].decode().lower() if declared else "utf-8"
    if encoding is None and not name.startswith(("utf", "us-ascii", "iso-8859-1", "latin")):
        try:
            data.decode("utf-8")
        except UnicodeDecodeError:
            try:
                return data.decode(superset(name))
            except (LookupError, UnicodeError):
                return decode(data, None, guesses)
    return decode(data, encoding, guesses)


def parse_html(data: bytes, encoding: str | None, guesses: set[str] | None) -> Any:
    """Return the root of a page. An encoding that had to be guessed is added to `guesses`."""
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # XHTML's <title/> and <script/> would swallow the rest of the page.
    text = re.sub(r"<(title|script|style|textarea|iframe)\b[^<>]*/>", "", _decode_page(data, encoding, guesses))
    root = etree.fromstring(re.sub(r"</(?:body|html)\s*>", "", text).encode(errors="replace"), parser)
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise Unreadable("its tags are nested too deeply to be read whole")
    return etree.Element("html") if root is None else root


def text_size(element: Any) -> int:
    """Return the number of characters of text in an element, without its scripts and style sheets."""
    texts = element.xpath(".//text()[not(parent::script|parent::style)]", smart_strings=False)
    return sum(map(len, map(str.strip, texts)))
