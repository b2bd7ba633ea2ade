"""Parses a page's style sheets, and works out which of their declarations win for an element.

Only what can change the text is kept: whether it is hidden, struck out, raised or numbered.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Literal

Style = dict[str, str]
Condition = Literal["always", "on some screens", "on a click"]
"""When a rule applies. Printing counts as a screen, and pointing as a click."""

_NEEDED = re.compile(
    r"display|visibility|opacity|font|font-size|vertical-align|text-decoration|list-style|color|color-scheme"
    r"|background-(?:color|image|clip)|text-shadow|box-shadow|text-stroke|text-fill-color|mix-blend-mode"
    r"|position|left|right|top|margin-(?:left|top)|text-indent|transform|clip|clip-path|content-visibility"
    r"|(?:max-)?(?:width|height)|overflow(?:-[xy])?|padding(?:-left|-top|-bottom)?|animation|transition"
)
_SAME_AS = {
    **dict.fromkeys(("animation-name", "will-change"), "animation"),
    **dict.fromkeys(("transition-property", "transition-duration"), "transition"),
    **dict.fromkeys(("text-stroke-width", "text-stroke-color"), "text-stroke"),
    "text-decoration-line": "text-decoration",
    "list-style-type": "list-style",
}
_FONT_SIZE = re.compile(r"(?:^|\s)(0|[\d.]+[a-z%]+)(?=[\s/])")
_STATE = re.compile(r"(?<![:\\]):(?:hover|active|focus(?:-within|-visible)?|target|checked)(?![\w-])|\[open\]")
_EVERY_SCREEN = re.compile(r"(?:^|,)\s*(?:only\s+)?(?:all|screen)\s*(?:,|$)|^\s*$")
_DARK_THEME = re.compile(r"prefers-color-scheme\s*:\s*dark")
_MOST_STEPS = 8
"""A selector with more parts than this can take very long to match, and is passed over."""

OpenSheet = Callable[[str | None, str], tuple[str, bytes] | None]
"""Takes the place of a sheet, or None for the page, and an address in it. Returns a place and its content, or None."""

_UNKNOWN = "unknown"
"""The value of a property that depends on the screen, or on what the reader does."""

_COLOURS = ("color", "background-color", "background-image")
_LAYOUT = ("vertical-align", "text-decoration", "list-style", "counter")
_HIDING = {"display": ("none",), "visibility": ("hidden", "collapse")}


def parse_colour(value: Any) -> Any:
    """Return the colour in a text or a token as tinycss2 holds it, or None if there is none."""
    from tinycss2.color4 import parse_color

    try:
        return parse_color(value)
    except ValueError:  # as for `color()`
        return None


def _longhands(name: str, tokens: list[Any]) -> Style:
    """Return a declaration under the names of the properties that it sets."""
    import tinycss2

    name = _SAME_AS.get(name := name.removeprefix("-webkit-"), name)
    if name not in ("background", "content") and not _NEEDED.fullmatch(name):
        return {}
    value = tinycss2.serialize(tokens).strip().lower()
    if name == "content":
        return {"counter": value} if "counter(" in value or "counters(" in value else {}
    if name == "font":
        return {"font-size": size[1] if (size := _FONT_SIZE.search(value)) else "medium"}
    if name != "background":
        return {name: value}
    colours = [token for token in tokens if parse_colour(token) is not None]
    has_more = any(token.type in ("url", "function") and token not in colours for token in tokens)
    colour = colours[-1].serialize().lower() if colours else "transparent"
    return {"background-color": colour, "background-image": value if has_more else "none"}


def _declared(nodes: Iterable[Any]) -> tuple[Style, Style]:
    normal: Style = {}
    important: Style = {}
    for node in nodes:
        if node.type == "declaration":
            (important if node.important else normal).update(_longhands(node.lower_name, node.value))
    return normal, important


@lru_cache(maxsize=4096)
def _parse_declarations(text: str) -> tuple[Style, Style]:
    """Return the normal and the `!important` declarations in a `style` attribute."""
    import tinycss2

    return _declared(tinycss2.parse_blocks_contents(text))


@dataclass(eq=False)
class StyleRule:
    """One selector with its declarations. A name is a tag, a `.class` or an `#id`.

    Attributes:
        selector: As cssselect2 parses it.
        is_layered: Whether it lies in an `@layer`, and so yields to the rules that do not.
        subject: The names that an element must have.
        names: Those, and the names that its ancestors must have.
        needs_only_names: Whether the names of an element and its ancestors decide the match.
        awaits_class: Whether it stops applying once a script adds a class, as `.panel:not(.open)` does.
    """

    selector: Any
    normal: Style
    important: Style
    condition: Condition
    is_layered: bool
    subject: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()
    needs_only_names: bool = True
    awaits_class: bool = False

    @cached_property
    def matches(self) -> Callable[[Any], bool]:
        """The test of an element that cssselect2 has wrapped."""
        from cssselect2 import SelectorError
        from cssselect2.compiler import CompiledSelector

        try:
            test: Callable[[Any], bool] = CompiledSelector(self.selector).test
        except (SelectorError, SyntaxError, NotImplementedError):  # a browser too ignores what it does not know
            return lambda element: False
        return test


def _name_of(part: Any) -> str | None:
    match type(part).__name__:
        case "LocalNameSelector":
            return str(part.lower_local_name)
        case "ClassSelector":
            return f".{part.class_name}"
        case "IDSelector":
            return f"#{part.ident}"
    return None


def _describe(rule: StyleRule) -> bool:
    """Fill in what a rule's selector asks for, and return whether it can match and is short enough to use."""
    node, is_ancestor = rule.selector.parsed_tree, True
    for step in range(_MOST_STEPS):
        parts = getattr(node, "right", node).simple_selectors
        names = frozenset(filter(None, map(_name_of, parts)))
        if any(repr(part) == ":visited" for part in parts):
            return False
        rule.names |= names if is_ancestor else frozenset()
        rule.needs_only_names &= is_ancestor and len(names) == len(parts)
        if not step:
            rule.subject = names
            rule.awaits_class = bool(names) and any(":not(." in repr(part) for part in parts)
        if not hasattr(node, "left"):
            return True
        node, is_ancestor = node.left, node.combinator in " >"
    return False


@dataclass(eq=False)
class ParsedSheet:
    """A style sheet's rules, and the address and the media of each sheet that it imports."""

    rules: list[StyleRule] = field(default_factory=list)
    imports: list[tuple[str, str]] = field(default_factory=list)


def _style_rules(selectors: str, content: list[Any], condition: Condition, is_layered: bool) -> Iterator[StyleRule]:
    from cssselect2 import parser

    normal, important = _declared(content)
    if not normal and not important:
        return
    try:
        parsed = list(parser.parse(selectors))
        # Each state becomes a test that every element passes.
        in_any_state = list(parser.parse(_STATE.sub(":is(*)", selectors))) if _STATE.search(selectors) else parsed
    except (parser.SelectorError, AttributeError):  # the second is raised for `a |`
        return
    for written, selector in zip(parsed, in_any_state, strict=False):
        needs_state = selector is not written and repr(selector) != repr(written)
        rule = StyleRule(selector, normal, important, "on a click" if needs_state else condition, is_layered)
        if _describe(rule):
            yield rule


def _rules(nodes: list[Any], outer: str, condition: Condition, is_layered: bool) -> Iterator[StyleRule]:
    """Yield the rules among some nodes, which are nested in a rule with the selectors `outer`, if there are any."""
    import tinycss2

    if outer:
        yield from _style_rules(outer, nodes, condition, is_layered)
    for node in nodes:
        if node.type not in ("qualified-rule", "at-rule") or not node.content:
            continue
        prelude = tinycss2.serialize(node.prelude).strip()
        inside = tinycss2.parse_blocks_contents(node.content, skip_comments=True, skip_whitespace=True)
        if node.type == "qualified-rule":
            if outer:
                prelude = ",".join(part if "&" in part else f"& {part}" for part in prelude.split(","))
                prelude = prelude.replace("&", f":is({outer})")
            if len(prelude) < 20_000:  # each level of nesting may double it
                yield from _rules(inside, prelude, condition, is_layered)
        elif node.lower_at_keyword == "layer":
            yield from _rules(inside, outer, condition, True)
        elif node.lower_at_keyword in ("media", "supports", "container") and not _DARK_THEME.search(prelude):
            always = node.lower_at_keyword == "media" and _EVERY_SCREEN.search(prelude.lower())
            yield from _rules(inside, outer, condition if always else "on some screens", is_layered)


def _import(rule: Any) -> Iterator[tuple[str, str]]:
    import tinycss2

    tokens = [token for token in rule.prelude if token.type not in ("whitespace", "comment")]
    for token in getattr(tokens[0], "arguments", tokens[:1]) if tokens else ():
        if token.type in ("url", "string"):
            yield token.value, tinycss2.serialize(tokens[1:])


@lru_cache(maxsize=128)
def _parse_sheet(text: str, media: str) -> ParsedSheet:
    """Parse a style sheet that applies to some media, as a `media` attribute names them."""
    import tinycss2

    if _DARK_THEME.search(media):
        return ParsedSheet()
    nodes = tinycss2.parse_stylesheet(text, skip_comments=True, skip_whitespace=True)
    imports = (node for node in nodes if node.type == "at-rule" and node.lower_at_keyword == "import")
    condition: Condition = "always" if _EVERY_SCREEN.search(media.lower()) else "on some screens"
    return ParsedSheet(
        list(_rules(nodes, "", condition, False)),
        [(address, narrower or media) for node in imports for address, narrower in _import(node)],
    )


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
        inline_normal, inline_important = _parse_declarations(inline) if inline else ({}, {})
        style |= inline_normal | important
        for rule in rules:
            if rule.condition != "always":
                weaker = {name: value for name, value in rule.normal.items() if name not in inline_normal | important}
                for name, value in (weaker | rule.important).items():
                    differs = style.get(name) == "none" != value if name == "display" else style.get(name) != value
                    if differs and _may_show(rule, name):
                        style[name] = _UNKNOWN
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
        sheet = _parse_sheet(text, media)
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
