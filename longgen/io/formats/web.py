"""Reads HTML without its menus, scripts and footers, and EPUB, which is HTML in a zip."""

import posixpath
import re
from typing import Any
from urllib.parse import unquote

from longgen.io.archives import open_zip
from longgen.io.decoding import decode
from longgen.io.files import File
from longgen.io.limits import Unreadable

_UNSEEN = {"head", "script", "style", "noscript", "template", "svg", "iframe", "object", "select", "rt", "rp"}
_BOILERPLATE_TAGS = {"nav", "footer", "button", "dialog", "menu"}
_BOILERPLATE_ROLES = {"navigation", "banner", "contentinfo", "search", "menu", "menubar", "complementary"}
_BOILERPLATE_NAMES = re.compile(
    r"(?:(?:site|page|main|top|global)[-_]?)?(?:nav|navbar|navigation|menu|footer|sidebar|breadcrumbs?)"
    r"|cookie[\w-]*(?:banner|notice|consent|bar)|headerlink|skip-link|mw-editsection|sphinxsidebar|nav(?:head|foot)er"
)
_PARAGRAPHS = {
    *("p", "h1", "h2", "h3", "h4", "h5", "h6", "pre", "table", "ul", "ol", "dl", "blockquote", "section"),
    *("article", "figure", "hr", "header", "aside", "main", "details"),
}
_LINES = {"div", "li", "tr", "dt", "dd", "br", "caption", "figcaption", "address", "summary", "footer", "nav"}
_CHARSET = re.compile(rb"""(?:charset|encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
_AS_BROWSERS_READ = {"gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc-kr": "cp949"}


def parse_xml(data: bytes) -> Any:
    """Parse XML without resolving entities or using the network, and return its root."""
    from lxml import etree

    try:
        return etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise Unreadable(f"the file is damaged ({error})") from None


def _decode_page(data: bytes, encoding: str | None, guesses: set[str] | None) -> str:
    """Decode a page. Valid UTF-8 wins over the declared encoding, which editors often fail to update."""
    declared = _CHARSET.search(data[:2048])
    name = declared[1].decode().lower() if declared else "utf-8"
    if encoding is None and not name.startswith(("utf", "us-ascii", "iso-8859-1", "latin")):
        try:
            data.decode("utf-8")
        except UnicodeDecodeError:
            try:
                return data.decode(_AS_BROWSERS_READ.get(name, name))
            except (LookupError, UnicodeError):
                return decode(data, None, guesses)
    return decode(data, encoding, guesses)


def _parse(text: str) -> Any:
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # XHTML's <title/> and <script/> would swallow the rest of the page.
    text = re.sub(r"<(title|script|style|textarea|iframe)\b[^<>]*/>", "", text)
    root = etree.fromstring(re.sub(r"</(?:body|html)\s*>", "", text).encode(), parser)
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise Unreadable("its tags are nested too deeply to be read whole")
    return etree.Element("html") if root is None else root


def _size(element: Any) -> int:
    return sum(len(text.strip()) for text in element.xpath(".//text()[not(parent::script|parent::style)]"))


def _is_boilerplate(element: Any, total: int) -> bool:
    if element.tag in _BOILERPLATE_TAGS or element.get("role") in _BOILERPLATE_ROLES:
        return True
    names = f"{element.get('class', '')} {element.get('id', '')}".lower().split()
    outside = element.tag in ("header", "aside") and not element.xpath(
        "ancestor::article|ancestor::main|ancestor::section|ancestor::*[@role='main']"
    )
    named = element.tag not in ("section", "h1", "h2", "h3") and any(map(_BOILERPLATE_NAMES.fullmatch, names))
    # A wrapper that is only named after its sidebar holds the page itself.
    if not (outside or named):
        return False
    return not element.xpath(".//p[string-length() > 80]") or _size(element) * 2 < total


def _render(root: Any, drop_boilerplate: bool) -> str:
    from lxml import etree

    total = _size(root)
    parts: list[str] = []
    gap, prefix, verbatim, cells = 0, "", 0, 0

    def write(text: str | None) -> None:
        nonlocal gap, prefix
        text = text if verbatim else re.sub(r"[ \t\r\n\f]+", " ", text or "")
        if text and not verbatim and (gap or prefix or not parts or parts[-1].endswith(" ")):
            text = text.lstrip(" ")
        if text:
            if gap and parts:
                parts[-1] = parts[-1].rstrip(" \n")
            parts.append("\n" * gap + prefix + text)
            gap, prefix = 0, ""

    walk = etree.iterwalk(root, events=("start", "end"))
    dropped = None
    for event, element in walk:
        tag, start = element.tag, event == "start"
        hidden = element.get("hidden") is not None or "display:none" in element.get("style", "").replace(" ", "")
        if (
            start
            and element is not root
            and (tag in _UNSEEN or hidden or (drop_boilerplate and _is_boilerplate(element, total)))
        ):
            walk.skip_subtree()
            dropped = element
        elif element is not dropped:
            step = 1 if start else -1
            verbatim += step * (tag == "pre")
            cells += step * (tag in ("td", "th"))
            if cells and tag in ("p", "div"):  # a table's row stays on one line
                write(" ")
            elif not (start and prefix == "- " and tag != "li"):
                gap = max(gap, 2 if tag in _PARAGRAPHS else 1 if tag in _LINES else 0)
            if tag == "li":
                prefix = "- " if start else ""
            elif tag in ("td", "th") and start and element.getprevious() is not None:
                write(" | ")
            if start:
                write(element.text)
        if not start and element is not root:
            write(element.tail)
    return "".join(parts).strip()


def read_html(data: bytes, encoding: str | None, guesses: set[str] | None = None) -> dict[str, Any]:
    """Return a page's main text without boilerplate, and its title, date, author and links."""
    root = _parse(_decode_page(data, encoding, guesses))
    mains = root.xpath("//main[not(@hidden)]|//*[@role='main']")
    main = max(mains, key=_size) if mains else root
    text = _render(main, True) if mains else ""

    def first(*paths: str) -> str | None:
        return next((found for path in paths if (found := root.xpath(f"string({path})").strip())), None)

    return {
        "text": text or _render(root, True),
        "title": first("//meta[@property='og:title']/@content", "//head/title", "//article//h1|//main//h1", "//h1"),
        "date": first("//meta[@property='article:published_time' or @name='date']/@content"),
        "author": first("//meta[@name='author']/@content"),
        "hrefs": main.xpath(".//a[not(ancestor::nav|ancestor::footer)]/@href", smart_strings=False),
        "next_href": [first("//link[@rel='next']/@href", "//a[@rel='next' or @accesskey='n']/@href") or ""],
    }


def read_epub(file: File) -> dict[str, Any]:
    """Return a book's chapters in reading order as one document, with its title, date and author."""
    with open_zip(file, whole=True) as book:
        try:
            path = parse_xml(book.read("META-INF/container.xml")).xpath("string(//@full-path)")
            package = parse_xml(book.read(path))
            items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
            spine = [items[entry.get("idref")] for entry in package.iterfind(".//{*}itemref")]
            names = [
                posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(item.get("href", ""))))
                for item in spine
                if "html" in item.get("media-type", "html") and "nav" not in item.get("properties", "").split()
            ]
            if "META-INF/encryption.xml" in book.namelist():
                locked = parse_xml(book.read("META-INF/encryption.xml")).xpath("//@URI")
                if set(map(unquote, locked)) & set(names):
                    raise Unreadable("the book is locked with DRM")
            pages = (_parse(_decode_page(book.read(name), None, file.guesses)) for name in dict.fromkeys(names))
            chapters = [_render(page, False) for page in pages]
        except KeyError as error:
            raise Unreadable(f"the book lacks one of its parts ({error})") from None
    about = {"title": "title", "date": "date", "author": "creator"}
    fields = {key: package.findtext(f".//{{*}}{tag}") for key, tag in about.items()}
    return {**fields, "text": "\n\n".join(filter(None, chapters))}
