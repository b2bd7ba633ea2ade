"""Turns parsed HTML into the text that a browser would show."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from longgen.reading import notation
from longgen.reading.files.listing import File
from longgen.reading.formats.equations import from_mathml
from longgen.reading.formats.grids import GridCell, write_grid
from longgen.reading.formats.list_numbers import list_number
from longgen.reading.formats.markup import integer
from longgen.reading.formats.web.appearance import Appearance, Look
from longgen.reading.formats.web.boilerplate import Boilerplate
from longgen.reading.formats.web.css import Style, StyleSheets
from longgen.reading.formats.web.html_parser import text_size

_UNSEEN = {"head", "script", "style", "noscript", "template", "svg", "iframe", "object", "select", "rt", "rp"}
_BREAKS = {
    **dict.fromkeys(("p", "h1", "h2", "h3", "h4", "h5", "h6", "pre", "table", "ul", "ol", "dl", "blockquote"), 2),
    **dict.fromkeys(("section", "article", "figure", "hr", "header", "aside", "main", "details"), 2),
    **dict.fromkeys(("div", "li", "tr", "dt", "dd", "br", "caption", "figcaption", "address", "summary"), 1),
    **dict.fromkeys(("footer", "nav", "center", "form", "fieldset", "legend"), 1),
}
_SCRIPTS = {"sup": notation.RAISED, "super": notation.RAISED, "sub": notation.LOWERED}
_LIST_STYLES = {
    "lower-alpha": "a",
    "lower-latin": "a",
    "upper-alpha": "A",
    "upper-latin": "A",
    "lower-roman": "i",
    "upper-roman": "I",
    "decimal-leading-zero": "01",
    "decimal": "1",
    "none": "",
    "disc": "",
}
_SPACES = re.compile(r"[ \t\r\n\f]{2,}|[\t\r\n\f]")
_NOTE_LINK = re.compile(r"footnote-?ref|noteref")
_FORMULA_PICTURE = re.compile(r"math|latex|equation|formula")
_DEEPEST_INDENT = 8
_MOST_COLUMNS = 1000
"""The most columns that browsers let a cell span."""

_OnEnd = Callable[[], object] | None


class _Flow:
    """Text that is being written, with the white space of HTML collapsed."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.breaks = 0
        self.label = ""
        """The bullet or number that goes before the next text."""

    def write(self, text: str, verbatim: bool = False) -> None:
        parts = self.parts
        if not verbatim:
            text = _SPACES.sub(" ", text)
            if self.breaks or self.label or not parts or parts[-1].endswith(" "):
                text = text.lstrip(" ")
        if text and (self.breaks or self.label):
            if self.breaks and parts:
                parts[-1] = parts[-1].rstrip(" \n")
            text = "\n" * self.breaks + self.label + text
            self.breaks, self.label = 0, ""
        if text:
            parts.append(text)

    def text(self) -> str:
        return "".join(self.parts).strip()


@dataclass
class _OpenList:
    next_number: int
    step: int
    style: str


@dataclass
class _OpenTable:
    rows: list[list[GridCell]] = field(default_factory=list)
    footer: list[list[GridCell]] = field(default_factory=list)
    row: list[GridCell] | None = None


def _is_for_layout(table: Any, rows: list[list[GridCell]]) -> bool:
    if table.get("role") == "presentation" or all(len(row) < 2 for row in rows):
        return True
    if all(sum(bool(cell.text) for cell in row) < 2 for row in rows) and table.find(".//img") is not None:
        return True  # a note beside its icon
    has_blocks = next(table.iterdescendants("table", "pre", "h1", "h2", "h3"), None) is not None
    return has_blocks and not table.xpath("tr/th|*/tr/th")


def _is_note_mark(element: Any, tag: str, attributes: dict[str, str]) -> bool:
    if tag == "a":
        names = " ".join(attributes.get(name, "") for name in ("class", "role", "epub:type"))
        return _NOTE_LINK.search(names) is not None
    link = element.getparent() if element.getparent().tag == "a" else element.find("a")
    return link is not None and "#" in link.get("href", "") and text_size(link) == text_size(element)


class _Renderer:
    def __init__(self, root: Any, sheets: StyleSheets, drop_boilerplate: bool) -> None:
        self._root, self._appearance = root, Appearance(sheets)
        self._boilerplate = Boilerplate(root) if drop_boilerplate else None
        self._flow = _Flow()
        self._lists: list[_OpenList] = []
        self._tables: list[_OpenTable] = []
        self._spaced: set[Any] = set()
        """The children of flex and grid boxes, which stand apart."""
        self._verbatim = 0
        self._in_note_mark = False
        self.left_out = 0
        """The number of characters that were hidden or struck out."""

    def text(self) -> str:
        from lxml import etree

        walk = etree.iterwalk(self._root, events=("start", "end"))
        opened: list[tuple[int, _OnEnd]] = []
        looks = [self._appearance.around(self._root)]
        for event, element in walk:
            if event == "start":
                tag, attributes = element.tag, dict(element.items())
                looks.append(look := self._appearance.of(element, attributes, looks[-1]))
                style = look.style
                if not opened and not look.is_visible:  # the main text is waiting for a script
                    looks[-1] = replace(look, is_visible=True, is_blank=False, children={})
                if opened and self._passes_over(element, tag, attributes, look):
                    walk.skip_subtree()
                    opened.append((0, None))
                    continue
                breaks = _BREAKS.get(tag) or int(style.get("display") in ("block", "list-item"))
                if breaks and (tag == "li" or not self._flow.label):
                    self._flow.breaks = max(self._flow.breaks, breaks)
                opened.append((breaks, self._open(element, tag, attributes, style) if opened else None))
                text = element.text
            else:
                breaks, on_end = opened.pop()
                looks.pop()
                if on_end:
                    on_end()
                if breaks > self._flow.breaks:
                    self._flow.breaks = breaks
                if element in self._spaced:
                    self._flow.write(" ")
                text = element.tail if opened else None
            if text and looks[-1].is_blank and not text.isspace():
                self.left_out += len(text.strip())
                text = " " * (text != text.strip())
            if text:
                self._flow.write(text, self._verbatim > 0)
        return notation.spell_out(self._flow.text()).replace("\xad", "")

    def _passes_over(self, element: Any, tag: str, attributes: dict[str, str], look: Look) -> bool:
        """Return whether an element's content is not to be walked through. A formula is written here, in one piece."""
        names = attributes.get("class", "")
        if tag == "math" or tag.endswith(":math"):
            self._write_formula(from_mathml(element), look)
        elif tag == "img" and _FORMULA_PICTURE.search(names):
            self._write_formula(attributes.get("alt", ""), look)
        elif tag == "script" and attributes.get("type", "").startswith("math/tex"):
            self._write_formula(element.text or "", look)
        elif tag in _UNSEEN or names == "katex-html":  # KaTeX draws a copy of its MathML
            return True
        elif tag == "body":
            return False
        elif self._boilerplate is not None and self._boilerplate.includes(element, tag, attributes):
            return True
        elif look.is_removed or look.is_unseen:
            self.left_out += text_size(element)
            if tag in ("td", "th") and self._tables and not look.is_removed:
                self._add_cell("", attributes)
        else:
            return False
        return True

    def _write_formula(self, text: str, look: Look) -> None:
        if look.is_blank:
            self.left_out += len(text)
        else:
            self._flow.write(text)

    def _open(self, element: Any, tag: str, attributes: dict[str, str], style: Style) -> _OnEnd:
        """Start an element, and return what is to be done at its end."""
        match tag:
            case "pre":
                self._verbatim += 1
                return self._end_verbatim
            case "ol" | "ul":
                return self._open_list(element, attributes, style)
            case "li":
                return self._open_item(attributes, style)
            case "table":
                self._tables.append(_OpenTable())
                return partial(self._end_table, element)
            case "tr" if self._tables:
                table = self._tables[-1]
                table.row = []
                (table.footer if element.getparent().tag == "tfoot" else table.rows).append(table.row)
            case "td" | "th" if self._tables:
                outer, self._flow = self._flow, _Flow()
                return partial(self._end_cell, outer, attributes)
            case "td" | "th" if element.getprevious() is not None:
                self._flow.write(" | ")
            case _ if "display" in style or "vertical-align" in style or tag in ("sup", "sub", "a"):
                return self._open_inline(element, tag, attributes, style)
        return None

    def _end_verbatim(self) -> None:
        self._verbatim -= 1

    def _open_inline(self, element: Any, tag: str, attributes: dict[str, str], style: Style) -> _OnEnd:
        if style.get("display", "").endswith(("flex", "grid")):
            self._spaced.update(element)
        if self._in_note_mark or tag in _BREAKS:
            return None
        mark = _SCRIPTS.get(tag) or _SCRIPTS.get(style.get("vertical-align", ""))
        if (tag == "a" or mark == notation.RAISED) and _is_note_mark(element, tag, attributes):
            mark, self._in_note_mark = notation.NOTE, True
        if mark is None:
            return None
        self._flow.write(mark)
        return self._end_script

    def _end_script(self) -> None:
        self._in_note_mark = False
        self._flow.write(notation.END)

    def _open_list(self, element: Any, attributes: dict[str, str], style: Style) -> _OnEnd:
        numbers = _list_style(attributes, style, "1") if element.tag == "ol" else ""
        first, step = (len(element.findall("li")), -1) if "reversed" in attributes else (1, 1)
        self._lists.append(_OpenList(integer(attributes.get("start"), first), step, numbers))
        return self._lists.pop

    def _open_item(self, attributes: dict[str, str], style: Style) -> _OnEnd:
        flow, label = self._flow, "- "
        if self._lists and (current := self._lists[-1]).style:
            number = integer(attributes.get("value"), current.next_number)
            current.next_number = number + current.step
            if numbers := _list_style(attributes, style, current.style):
                label = f"{list_number(number, numbers)}. "
        # An item that opens with a list of its own has not written its number yet.
        outer = flow.label if flow.label.strip("- ") else "  " * min(len(self._lists) - 1, _DEEPEST_INDENT)
        flow.label = outer + label
        return partial(setattr, flow, "label", "")

    def _end_cell(self, outer: _Flow, attributes: dict[str, str]) -> None:
        text, self._flow = self._flow.text(), outer
        self._add_cell(text, attributes)

    def _add_cell(self, text: str, attributes: dict[str, str]) -> None:
        table = self._tables[-1]
        if table.row is None:
            table.row = []
            table.rows.append(table.row)
        columns = min(integer(attributes.get("colspan"), 1), _MOST_COLUMNS)
        table.row.append(GridCell(text, columns, integer(attributes.get("rowspan"), 1) or 2**31))  # 0 means all

    def _end_table(self, element: Any) -> None:
        table = self._tables.pop()
        rows = table.rows + table.footer
        if _is_for_layout(element, rows):
            texts = [cell.text for row in rows for cell in row if cell.text]
            text = ("\n\n" if any("\n" in text for text in texts) else "\n").join(texts)
        else:
            text = write_grid(rows)
        self._flow.write(text, verbatim=True)


def _list_style(attributes: dict[str, str], style: Style, default: str) -> str:
    named = (_LIST_STYLES[word] for word in style.get("list-style", "").split() if word in _LIST_STYLES)
    return next(named, attributes.get("type") or default)


def _uses_counters(root: Any, sheets: StyleSheets) -> bool:
    if not sheets.counted:
        return False
    names = {f".{name}" for value in root.xpath(".//@class") for name in value.split()}
    names.update(f"#{value}" for value in root.xpath(".//@id"))
    return any(needed <= names if needed else root.find(".//ol") is not None for needed in sheets.counted)


def render(root: Any, sheets: StyleSheets, file: File, *, drop_boilerplate: bool) -> str:
    """Return the text of an element, and note in `file` what was hidden and what may have been misread."""
    renderer = _Renderer(root, sheets, drop_boilerplate)
    text = renderer.text()
    if renderer.left_out:
        file.hidden.append(renderer.left_out)
    if text and renderer.left_out > len(text):
        file.warnings.add("most of a page's text is hidden or struck out, and was left out")
    if _uses_counters(root, sheets):
        file.warnings.add("its style sheet numbers some items or headings, and those numbers were not read")
    return text
