"""Finds the parts of a web page that belong to its site: menus, sidebars, footers and the like."""

import re
from functools import cached_property, lru_cache
from typing import Any

from longgen.reading.formats.web.html_parser import text_size

_TAGS = {"nav", "footer", "button", "dialog", "menu"}
_ROLES = {"navigation", "banner", "contentinfo", "search", "menu", "menubar", "complementary"}
_NAMES = re.compile(
    r"(?:(?:site|page|main|top|global)[-_]?)?(?:nav|navbar|navigation|menu|footer|sidebar|breadcrumbs?)"
    r"|cookie[\w-]*(?:banner|notice|consent|bar)|headerlink|skip-link|sphinxsidebar|nav(?:head|foot)er|linenos"
    r"|lang(?:uage)?s?[-_]?(?:switch(?:er)?|select(?:or)?|menu|picker|chooser)|dropdown-menu"
    # Wikipedia, and other sites that run MediaWiki
    r"|mw-(?:editsection|portlet|jump-link|indicators|cite-backlink)|vector-(?:dropdown|page-toolbar|column-end)"
    r"|sitesub|catlinks|printfooter|navbox"
)
_FEWEST_LANGUAGES = 3


@lru_cache(maxsize=4096)
def _has_a_listed_name(names: str) -> bool:
    return any(map(_NAMES.fullmatch, names.lower().split()))


def _is_list_of_languages(element: Any) -> bool:
    """Return whether each item of a list is nothing but a link to the page in another language."""
    if len(element) < _FEWEST_LANGUAGES or element[-1].find("a[@hreflang]") is None:
        return False
    links = element.findall("li/a[@hreflang]")
    languages = {link.get("hreflang") for link in links}
    return len(languages) == len(element) and sum(map(text_size, links)) == text_size(element)


class Boilerplate:
    """Tells the site's parts from the page's own, within one element."""

    def __init__(self, root: Any) -> None:
        self._root = root

    @cached_property
    def _total(self) -> int:
        return text_size(self._root)

    def includes(self, element: Any, tag: str, attributes: dict[str, str]) -> bool:
        """Return whether an element, whose tag and attributes are given, belongs to the site."""
        if tag in _TAGS or attributes.get("role") in _ROLES or (tag == "ul" and _is_list_of_languages(element)):
            return True
        outside = tag in ("header", "aside") and not element.xpath(
            "ancestor::article|ancestor::main|ancestor::section|ancestor::*[@role='main']"
        )
        named = _has_a_listed_name(attributes.get("class", "")) or _has_a_listed_name(attributes.get("id", ""))
        if not outside and (not named or tag in ("section", "h1", "h2", "h3")):
            return False
        # A wrapper that is only named after its sidebar holds the page itself.
        return not element.xpath(".//p[string-length() > 80]") or text_size(element) * 2 < self._total
