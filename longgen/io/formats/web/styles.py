"""Reads the little of CSS that changes what a page says: what is hidden, struck out, raised or numbered."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

Style = dict[str, str]

_PROPERTIES = "display|visibility|opacity|font-size|vertical-align|text-decoration|list-style"
_DECLARATION = re.compile(rf"(?<![\w-])({_PROPERTIES})(?:-line|-type)?\s*:([^;!]*)")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_SIMPLE_SELECTOR = re.compile(r"([a-z0-9]*)([.#][\w-]+)?", re.IGNORECASE)
_NAME = re.compile(r"[.#][\w-]+")


@lru_cache(maxsize=1024)
def _declared(declarations: str) -> Style:
    return {name: value.strip() for name, value in _DECLARATION.findall(declarations.lower())}


def _rules(sheet: str) -> Iterator[tuple[str, str, bool]]:
    """Yield each rule's selectors, its declarations, and whether it lies in a block such as `@media`."""
    pieces = re.split("([{}])", _COMMENT.sub("", sheet))
    depth = 0
    for at in range(1, len(pieces), 2):
        depth = depth + 1 if pieces[at] == "{" else max(depth - 1, 0)
        if pieces[at] == "}" and at > 1 and pieces[at - 2] == "{":
            yield pieces[at - 3].rpartition(";")[2], pieces[at - 1], depth > 0


class StyleSheets:
    """The rules of some style sheets whose selector is a tag, a class or an id, or a tag with one of those.

    Attributes:
        counted: For each rule that writes the value of a counter, the classes and ids in its selector.
    """

    def __init__(self, sheets: Iterable[str]) -> None:
        self.counted: list[set[str]] = []
        self._rules: dict[str, dict[str, tuple[int, str]]] = {}
        """For each selector and property, the number of the last rule that sets it, and the value."""
        self._found: dict[tuple[str, str, str], Style] = {}
        self._shown_at_times: set[str] = set()
        rules = (rule for sheet in sheets for rule in _rules(sheet))
        for order, (selectors, declarations, conditional) in enumerate(rules):
            style, counts = _declared(declarations), "counter(" in declarations or "counters(" in declarations
            for selector in map(str.strip, selectors.split(",") if style or counts else ()):
                if counts and not conditional:
                    self.counted.append(set(_NAME.findall(selector)))
                if not conditional and (simple := _SIMPLE_SELECTOR.fullmatch(selector)):
                    own = self._rules.setdefault(simple[1].lower() + (simple[2] or ""), {})
                    own.update((name, (order, value)) for name, value in style.items())
                elif style.get("display", "none") != "none" or style.get("visibility") == "visible":
                    self._shown_at_times.update(_NAME.findall(selector))

    def style(self, tag: str, attributes: dict[str, str]) -> Style:
        """Return an element's own style. What a rule shows again, such as the panel of a tab, is not hidden."""
        style: Style = {}
        if self._rules:
            key = (tag, attributes.get("class", ""), attributes.get("id", ""))
            if key not in self._found:
                self._found[key] = self._from_rules(*key)
            style = self._found[key]
        return style | _declared(attributes["style"]) if "style" in attributes else style

    def _from_rules(self, tag: str, classes: str, own_id: str) -> Style:
        names = {f".{name}" for name in classes.split()}
        style: Style = {}
        for selectors in ([tag], names, [tag + name for name in names], [f"#{own_id}"], [f"{tag}#{own_id}"]):
            declared = (own for selector in selectors for own in self._rules.get(selector, {}).items())
            style.update((name, value) for name, (_, value) in sorted(declared, key=lambda own: own[1]))
        if not self._shown_at_times.isdisjoint({*names, f"#{own_id}"}):
            return {name: value for name, value in style.items() if name not in ("display", "visibility")}
        return style
