"""Works out how each element of a page looks, and whether it is hidden, from its style and what it inherits."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import Any

from longgen.reading.formats.colours import BLACK, WHITE, Colour, from_hex, look_alike
from longgen.reading.formats.web.css import Style, StyleRule, StyleSheets, parse_colour
from longgen.reading.formats.web.html_parser import text_size

_USUAL_FONT_SIZE = 16.0

_LENGTH = re.compile(r"([-+]?(?:\d{1,12}(?:\.\d{0,12})?|\.\d{1,12}))(px|pt|em|rem|in|cm|mm|vw|vh|%)?")
_PIXELS = {None: 1, "px": 1, "pt": 4 / 3, "rem": _USUAL_FONT_SIZE, "in": 96, "cm": 38, "mm": 3.8, "vw": 13, "vh": 8}
_FAR = -900
"""What is moved this many pixels to the left or the top is off the screen."""
_NO_SCALE = re.compile(r"scale[xy]?\(\s*0(?:\.0*)?\s*[,)]")
_MOVED = re.compile(r"translate[xy]?\(\s*([^,)]+)")
_NO_CLIP = re.compile(r"rect\((?:\s*[01](?:px)?\s*,?){4}\)|inset\(\s*(?:50|100)%\s*\)|circle\(\s*0(?:px|%)?\s*\)")
_PANEL = re.compile(r"tab-?(?:pane|content)|accordion|collaps|carousel|slide")

STRUCK_OUT = ("del", "s", "strike")

_INLINE = {"span", "a", "b", "i", "em", "strong", "font", "u", "small", "code", "sup", "sub", "label", "td", "th", "tr"}
"""Elements on which a small size has no effect, unless they are displayed in another way."""
_HINTS = {"bgcolor": "background-color", "background": "background-image", "color": "color", "text": "color"}
_HINTED_TAGS = {"body", "table", "thead", "tbody", "tfoot", "tr", "td", "th", "font", "a", "mark"}
_PLAIN_ATTRIBUTES = {"class"}
_KEPT = ("inherit", "unset", "currentcolor")
_EFFECTS = ("text-shadow", "text-stroke", "text-fill-color", "mix-blend-mode")
_LAYERS = ("background-image", "box-shadow", "transform")
_LARGEST_ILLEGIBLE = 1.0
_MOST_SIBLINGS = 100
_MOST_KEPT = 10_000


@lru_cache(maxsize=1024)
def pixels(value: str | None, font_size: float = _USUAL_FONT_SIZE, whole: float | None = None) -> float | None:
    """Return a length in pixels, or None if it is not known. A percentage is a part of `whole`."""
    if not value or not (match := _LENGTH.fullmatch(value)):
        return None
    number = float(match[1])
    if match[2] == "%":
        return 0.0 if not number else None if whole is None else number * whole / 100
    return number * (font_size if match[2] == "em" else _PIXELS[match[2]])


def _is_far(value: str | None) -> bool:
    return (pixels(value) or 0) <= _FAR


def _is_tiny(value: str | None) -> bool:
    return (size := pixels(value)) is not None and size <= 1


def _is_off_screen(style: Style, has_padding: bool) -> bool:
    # Far to the left and to the right at once is a way to centre.
    is_far = _is_far(style.get("top")) or _is_far(style.get("left")) != _is_far(style.get("right"))
    if is_far and style.get("position") in ("absolute", "fixed", "relative"):
        return True
    moves = [style.get("margin-left"), style.get("margin-top"), *_MOVED.findall(style.get("transform", ""))]
    return not has_padding and any(map(_is_far, moves))


def _has_no_room(style: Style, has_padding: bool, is_inline: bool) -> bool:
    if _NO_CLIP.fullmatch(style.get("clip-path", "")) or _NO_SCALE.search(style.get("transform", "")):
        return True
    is_placed = style.get("position") in ("absolute", "fixed")
    if is_placed and _NO_CLIP.fullmatch(style.get("clip", "")):
        return True
    return (
        (is_placed or not is_inline)
        and not has_padding
        and any(
            style.get(f"overflow-{axis}", style.get("overflow")) in ("hidden", "clip")
            and any(_is_tiny(style.get(name)) for name in (side, f"max-{side}"))
            for axis, side in (("x", "width"), ("y", "height"))
        )
    )


def _is_out_of_sight(style: Style, is_inline: bool) -> bool:
    """Return whether a style makes an element transparent, gives it no room, or moves it off the screen.

    One that is animated is taken to come into sight.
    """
    if style.get("animation", "none") != "none" or style.get("transition", "none") != "none":
        return False
    if (opacity := pixels(style.get("opacity"), whole=1)) is not None and opacity <= 0.02:
        return "transform" not in style  # both are set on what a script slides in
    has_padding = any(pixels(part) != 0 for name in style if name.startswith("padding") for part in style[name].split())
    return (
        style.get("content-visibility") == "hidden"
        or _is_off_screen(style, has_padding)
        or _has_no_room(style, has_padding, is_inline)
    )


def _only_makes_room(style: Style) -> bool:
    """Return whether a style does no more than set padding, or a size or a margin that hides nothing."""
    return all(
        name.startswith("padding")
        or (name.endswith(("width", "height")) and not _is_tiny(value))
        or (name.startswith("margin") and not value.startswith("-"))
        for name, value in style.items()
    )


def _is_indented_away(style: Style) -> bool:
    """Return whether a style indents text off the screen, as is done to show a picture in its place."""
    return _is_far(style.get("text-indent"))


def _is_panel(element: Any) -> bool:
    """Return whether an element is the panel of a tab, an accordion or a slide show, which a click shows."""
    return element.get("role") == "tabpanel" or _PANEL.search(element.get("class", "").lower()) is not None


def _comes_into_sight(element: Any) -> bool:
    """Return whether an element that is out of sight is a formula's readable copy, or is waiting for a script."""
    if next(element.iter("math", "main"), None) is not None:
        return True
    if not len(element):
        return False
    if any(name.startswith("data-") for name in element.attrib):
        return True
    return element.find(".//h1") is not None and text_size(element) * 2 > text_size(element.getroottree().getroot())


@dataclass(slots=True)
class Look:
    """How an element looks. Elements that have the same ancestry and the same rules share one.

    Attributes:
        style: Its own declarations.
        lineage: The tags, classes and ids that it and its ancestors have.
        colour: That of its text, if it is known.
        background: The colour behind its text, if it is known.
        is_transparent: Whether its text has no colour at all.
        has_effects: Whether its text has a shadow, an outline or the like, and so shows in any colour.
        is_removed: Whether it takes up no room on the page.
        is_unseen: Whether all that is in it takes up room, but cannot be seen or is struck out.
        is_blank: Whether its own text cannot be seen. Its children's may be.
    """

    style: Style = field(default_factory=dict)
    lineage: frozenset[str] = frozenset()
    colour: Colour | None = BLACK
    background: Colour | None = WHITE
    font_size: float = _USUAL_FONT_SIZE
    is_visible: bool = True
    is_transparent: bool = False
    has_effects: bool = False
    is_removed: bool = False
    is_unseen: bool = False
    is_blank: bool = False
    children: dict[object, "_Alike"] = field(default_factory=dict)


@dataclass(slots=True)
class _Alike:
    """The elements that have the same names, under parents of one look.

    Attributes:
        rules: Those that match them all, and those in `to_test`, weakest first.
        to_test: Those that depend on an element's attributes or siblings.
        plain: The look of those that have no attribute but a class, which most elements are.
    """

    lineage: frozenset[str]
    rules: list[StyleRule]
    to_test: list[StyleRule]
    looks: dict[object, Look] = field(default_factory=dict)
    plain: Look | None = None


@dataclass(slots=True)
class _KnownLooks:
    """The looks that were worked out under some sheets, which the pages of one site share."""

    canvas: Look
    count: int = 0


@lru_cache(maxsize=4)
def _known_looks(sheets: StyleSheets) -> _KnownLooks:
    return _KnownLooks(Look(background=WHITE if sheets.is_whole else None))


@lru_cache(maxsize=1024)
def _colour(value: str) -> tuple[Colour | None, float]:
    """Return a colour if it is known and opaque, and its opacity."""
    parsed = parse_colour(value)
    if parsed is None or isinstance(parsed, str):
        return None, 1
    if parsed.alpha < 1 or parsed.space not in ("srgb", "hsl", "hwb"):
        return None, parsed.alpha
    red, green, blue = (round(255 * min(max(part or 0, 0), 1)) for part in parsed.to("srgb").coordinates)
    return (red, green, blue), 1


def _hints(tag: str, attributes: dict[str, str]) -> Style:
    """Return the style that a browser gives an element, before any sheet is applied."""
    if tag == "a":
        return {"color": "blue"} if "href" in attributes else {}
    if tag == "mark":
        return {"color": "black", "background-color": "yellow"}
    hints = {}
    for name, value in attributes.items():
        if name in _HINTS and value:
            hints[_HINTS[name]] = f"#{value}" if from_hex(value) else value.strip().lower()
    return hints | ({"font-size": "medium"} if tag == "font" and "size" in attributes else {})


def _inherit(look: Look, style: Style) -> None:
    """Change the look that an element inherits by its own style."""
    if (size := style.get("font-size", "inherit")) not in _KEPT:
        known = pixels(size, look.font_size, look.font_size)
        look.font_size = _USUAL_FONT_SIZE if known is None else known
    if (visibility := style.get("visibility", "inherit")) not in _KEPT:
        look.is_visible = visibility not in ("hidden", "collapse")
    if (colour := style.get("color", "inherit")) not in _KEPT:
        look.colour, opacity = _colour(colour)
        look.is_transparent = not opacity
    look.has_effects |= style.get("background-clip") == "text" or any(style.get(n, "none") != "none" for n in _EFFECTS)
    if style.get("color-scheme") in ("dark", "only dark"):
        look.colour, look.background = look.colour if "color" in style else None, None
    if style.get("position", "static") != "static" or style.get("margin-top", "").startswith("-"):
        look.background = None  # it may lie over a picture that is not its parent's
    fill, opacity = _colour(style.get("background-color", "transparent"))
    if opacity:
        look.background = fill
    if any(style.get(name, "none") != "none" for name in _LAYERS) or style.get("display", "").endswith("grid"):
        look.background = None


@cache
def _wrapper_class() -> Any:
    from cssselect2 import ElementWrapper

    class NearSiblings(ElementWrapper):  # type: ignore[misc]
        """cssselect2 keeps all of each element's earlier siblings, which a long page has no memory for."""

        @property
        def previous_siblings(self) -> Iterator[Any]:
            sibling = self
            for _ in range(_MOST_SIBLINGS):
                if (sibling := sibling.previous) is None:
                    return
                yield sibling

    return NearSiblings


class Appearance:
    """Gives the looks of one page's elements."""

    def __init__(self, sheets: StyleSheets) -> None:
        self._sheets = sheets
        self._known = _known_looks(sheets)
        if self._known.count > _MOST_KEPT:
            self._known.canvas.children, self._known.count = {}, 0
        self._wrapped: dict[Any, Any] = {}

    def around(self, element: Any) -> Look:
        """Return the look of an element's parent."""
        look = self._known.canvas
        for ancestor in reversed(list(element.iterancestors())):
            look = self.of(ancestor, dict(ancestor.items()), look)
        return look

    def of(self, element: Any, attributes: dict[str, str], parent: Look) -> Look:
        """Return the look of an element, whose attributes and whose parent's look are given."""
        tag, name = element.tag, attributes.get("id")
        key = (tag, attributes.get("class"), name if name in self._sheets.ids else None)
        alike = parent.children.get(key) or parent.children.setdefault(key, self._alike(element, *key, parent))
        if alike.plain and attributes.keys() <= _PLAIN_ATTRIBUTES:
            return alike.plain
        failed = tuple(r for r in alike.to_test if not r.matches(self._wrap(element))) if alike.to_test else ()
        hints = _hints(tag, attributes) if tag in _HINTED_TAGS else {}
        is_named = not self._sheets.is_whole and ("class" in attributes or "id" in attributes)
        inline = attributes.get("style", "")
        variant = (failed, inline, is_named, *hints.items())
        if (look := alike.looks.get(variant)) is None:
            self._known.count += 1
            style = self._sheets.cascade([rule for rule in alike.rules if rule not in failed], hints, inline)
            look = alike.looks[variant] = _new_look(tag, style, parent, alike.lineage, is_named)
        if look.is_removed or look.is_unseen or look.is_blank or "hidden" in attributes:
            return _with_exceptions(element, attributes, look, parent)
        if not alike.to_test and attributes.keys() <= _PLAIN_ATTRIBUTES:
            alike.plain = look
        return look

    def _alike(self, element: Any, tag: str, classes: str | None, name: str | None, parent: Look) -> _Alike:
        names = frozenset([tag, *(f".{word}" for word in (classes or "").split()), *([f"#{name}"] if name else [])])
        lineage = parent.lineage | names
        rules = [
            rule
            for rule in self._sheets.candidates(names, lineage)
            if not rule.needs_only_names
            or not hasattr(rule.selector.parsed_tree, "left")
            or rule.matches(self._wrap(element))
        ]
        # Testing each element is slow, and most such rules only space the first or the last of some siblings.
        rules = [r for r in rules if r.needs_only_names or not _only_makes_room(r.normal | r.important)]
        return _Alike(lineage, rules, [rule for rule in rules if not rule.needs_only_names])

    def _wrap(self, element: Any) -> Any:
        if element not in self._wrapped:
            if (parent := element.getparent()) is None:
                self._wrapped[element] = _wrapper_class().from_html_root(element)
            else:
                self._wrapped.update((child.etree_element, child) for child in self._wrap(parent).iter_children())
        return self._wrapped[element]


def _new_look(tag: str, style: Style, parent: Look, lineage: frozenset[str], has_unread_rules: bool) -> Look:
    look = Look(style, lineage, parent.colour, parent.background, parent.font_size, parent.is_visible)
    look.is_transparent, look.has_effects = parent.is_transparent, parent.has_effects
    if has_unread_rules:  # a sheet that is not at hand may give it any colour or size
        look.colour, look.background, look.is_transparent, look.font_size = None, None, False, _USUAL_FONT_SIZE
    is_inline = style.get("display", "inline" if tag in _INLINE else "block") == "inline"
    if style:
        _inherit(look, style)
        look.is_removed = style.get("display") == "none"
        look.is_unseen = _is_out_of_sight(style, is_inline)
    look.is_unseen |= _is_struck_out(tag, style)
    has_no_colour = not look.has_effects and (look.is_transparent or look_alike(look.colour, look.background))
    is_indented = _is_indented_away(style) and not is_inline
    look.is_visible &= not is_indented
    look.is_blank = has_no_colour or not look.is_visible or look.font_size <= _LARGEST_ILLEGIBLE
    return look


def _is_struck_out(tag: str, style: Style) -> bool:
    return tag in STRUCK_OUT or "line-through" in style.get("text-decoration", "")


def _with_exceptions(element: Any, attributes: dict[str, str], look: Look, parent: Look) -> Look:
    """Return the look of an element that seems hidden, once its attributes and its content are taken into account."""
    is_hidden = attributes.get("hidden", "until-found") != "until-found"
    is_whole_page = element.tag in ("html", "body")  # one that is hidden is waiting for a script
    if is_whole_page or (not is_hidden and _is_panel(element) and "style" not in attributes):
        is_blank = look.is_blank and look.is_visible
        return replace(
            look, is_removed=False, is_unseen=False, is_visible=parent.is_visible, is_blank=is_blank, children={}
        )
    if is_hidden:
        return replace(look, is_removed=True)
    if look.is_unseen and not _is_struck_out(element.tag, look.style) and _comes_into_sight(element):
        return replace(look, is_unseen=False)
    return look
