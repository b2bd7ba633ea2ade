"""Gathers a page's style sheets, and works out which of their declarations win for an element."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from longgen.reading.formats.web.css import ParsedSheet, Style, StyleRule, parse_declarations, parse_sheet

OpenSheet = Callable[[str | None, str], tuple[str, bytes] | None]
"""Takes the place of a sheet, or None for the page, and an address in it. Returns a place and its content, or None."""

UNKNOWN = "unknown"
"""The value of a property that depends on the screen, or on what the reader does."""

_COLOURS = ("color", "background-color", "background-image")
_LAYOUT = ("vertical-align", "text-decoration", "list-style", "counter")
_HIDING = {"display": ("none",), "visibility": ("hidden", "collapse")}


class StyleSheets:
    """The rules of some style sheets.

    Attributes:
        is_whole: Whether these are all the sheets that their page names.
        counted: For each rule that writes the value of a counter, the classes and ids in its selector.
        ids: The ids that the rules name.
    """

    def __init__(self, sheets: Sequence[ParsedSheet], is_whole: bool) -> None:
        self.is_whole = is_whole
        rules = [rule for sheet in sheets for rule in sheet.rules]
        counters = (rule for rule in rules if rule.condition == "always" and "counter" in rule.normal)
        self.counted = [{name for name in rule.names if name[0] in ".#"} for rule in counters]
        self.ids = {name[1:] for rule in rules for name in rule.names if name[0] == "#"}
        self._by_name: defaultdict[str, list[tuple[int, StyleRule]]] = defaultdict(list)
        self._shown_by_class: set[str] = set()
        rules.sort(key=lambda rule: (not rule.is_layered, rule.selector.specificity))
        for rank, rule in enumerate(rules):
            declared = rule.normal | rule.important
            matters = rule.condition == "always" or any(_may_show(rule, name) for name in declared)
            if matters and rule.selector.pseudo_element is None:
                self._by_name[min(rule.subject, default="")].append((rank, rule))
                shows = any(declared.get(name, hiding[0]) not in hiding for name, hiding in _HIDING.items())
                if shows and (len(names := _classes_and_ids(rule)) > 1 or (names and not rule.needs_only_names)):
                    self._shown_by_class |= names

    def candidates(self, names: frozenset[str], lineage: frozenset[str]) -> list[StyleRule]:
        """Return the rules that may match an element, weakest first. `lineage` has its ancestors' names too."""
        ranked = [found for name in ("", *names) for found in self._by_name.get(name, ())]
        return [rule for _, rule in sorted(ranked) if rule.subject <= names and rule.names <= lineage]

    def cascade(self, rules: Sequence[StyleRule], hints: Style, inline: str) -> Style:
        """Return an element's style, from the rules that match it, its attributes' hints and its `style` attribute.

        What the sheets hide but can show again, such as the panel of a tab, is not hidden.
        """
        style, important = dict(hints), Style()
        for rule in rules:
            if rule.condition == "always":
                toggled = rule.awaits_class or not self._shown_by_class.isdisjoint(rule.subject)
                style |= _without_hiding(rule.normal) if toggled else rule.normal
                important |= _without_hiding(rule.important) if toggled else rule.important
        inline_normal, inline_important = parse_declarations(inline) if inline else ({}, {})
        style |= inline_normal | important
        for rule in rules:
            if rule.condition != "always":
                weaker = {name: value for name, value in rule.normal.items() if name not in inline_normal | important}
                for name, value in (weaker | rule.important).items():
                    differs = style.get(name) == "none" != value if name == "display" else style.get(name) != value
                    if differs and _may_show(rule, name):
                        style[name] = UNKNOWN
        return style | inline_important


def _classes_and_ids(rule: StyleRule) -> set[str]:
    return {name for name in rule.subject if name[0] in ".#"}


def _without_hiding(style: Style) -> Style:
    return {name: value for name, value in style.items() if value not in _HIDING.get(name, ()) and name != "opacity"}


def _may_show(rule: StyleRule, name: str) -> bool:
    """Return whether a property in a rule that applies only at times could show text that is otherwise hidden."""
    return name not in _LAYOUT and not (name in _COLOURS and rule.condition == "on a click")


_combined = lru_cache(maxsize=32)(StyleSheets)


def page_sheets(root: Any, open_sheet: OpenSheet = lambda named_in, address: None) -> StyleSheets:
    """Return the sheets that are written in a page, that it links to, and that those import."""
    seen: set[tuple[str, str]] = set()

    def linked(named_in: str | None, address: str, media: str) -> Iterator[ParsedSheet | None]:
        if (found := open_sheet(named_in, address)) is None:
            yield None
        elif (found[0], media) not in seen:
            seen.add((found[0], media))
            yield from with_imports(found[0], found[1].decode("utf-8-sig", "replace"), media)

    def with_imports(place: str | None, text: str, media: str) -> Iterator[ParsedSheet | None]:
        sheet = parse_sheet(text, media)
        for address, imported_for in sheet.imports:
            yield from linked(place, address, imported_for)
        yield sheet

    sheets: list[ParsedSheet | None] = []
    for element in root.iter("style", "link"):
        if next(element.iterancestors("noscript", "template"), None) is not None:
            continue
        if element.tag == "style":
            sheets += with_imports(None, element.text or "", element.get("media", ""))
        elif element.get("rel", "").lower().split() == ["stylesheet"] and element.get("disabled") is None:
            sheets += linked(None, element.get("href", ""), element.get("media", ""))
    return _combined(tuple(filter(None, sheets)), None not in sheets)
