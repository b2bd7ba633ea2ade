"""Takes out of Markdown what its rendered page does not show: comments, and hidden or struck-out text."""

import re
from bisect import bisect_right
from functools import cache, cached_property
from itertools import accumulate
from typing import Any

from longgen.reading.formats.markup import integer
from longgen.reading.formats.web.appearance import STRUCK_OUT, Appearance, Look
from longgen.reading.formats.web.css import page_sheets
from longgen.reading.formats.web.html_parser import parse_html

_Stretch = tuple[int, int]

_HIDING_HTML = r"<(?:del|strike|style)\b|<[a-z][^<>]{0,2000}?\s(?:style|hidden|color)\b"
_MAY_HIDE = re.compile(rf"<!--|~~|\{{/\*|\]:\s*(?:#|<>)\s|{_HIDING_HTML}", re.IGNORECASE)
_MAY_HIDE_ELEMENTS = re.compile(_HIDING_HTML, re.IGNORECASE)
_INLINE = re.compile(r"\\.|`+|<!--", re.DOTALL)
_STRUCK = re.compile(r"(?<![~/])~~(?=[^\s~])(?:[^~|]|~(?!~)){0,2000}?(?<=[^\s~])~~(?!~)")
_MDX_COMMENT = re.compile(r"\{/\*.{0,20000}?\*/\}", re.DOTALL)
_TAG = re.compile(r"""<(/?)([a-z][a-z0-9-]*)(?=[\s/>])(?:[^<>"']|"[^"<]*"|'[^'<]*')*>""", re.IGNORECASE)
_LABEL_IN_USE = re.compile(r"\[([^][]+)\](?!:)")
_NUMBER = "longgen-tag"


@cache
def _block_parser() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"inline_definitions": True}).disable(["inline", "text_join"])


class _Scan:
    """Finds the hidden stretches of one text. In `_plain`, code and comments are blotted out as they are found."""

    def __init__(self, text: str, is_mdx: bool) -> None:
        self._text, self._plain = text, list(text)
        self.hidden: list[_Stretch] = []
        self._paragraphs: list[_Stretch] = []
        self._done = 0
        starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        for token in _block_parser().parse(text):
            if token.map:
                self._block(token, starts[token.map[0]], min(starts[token.map[1]], len(text)))
        plain = "".join(self._plain)
        self.hidden += [match.span() for span in self._paragraphs for match in _STRUCK.finditer(plain, *span)]
        if is_mdx:
            self.hidden += [match.span() for match in _MDX_COMMENT.finditer(plain)]
        if _MAY_HIDE_ELEMENTS.search(plain):
            self.hidden += self._elements(plain)

    @cached_property
    def _labels_used(self) -> set[str]:
        return set(_LABEL_IN_USE.findall(self._text.lower()))

    def _blot(self, start: int, end: int) -> None:
        self._plain[start:end] = "x" * (end - start)

    def _block(self, token: Any, start: int, end: int) -> None:
        if (start := max(start, self._done)) >= end:
            return
        if token.type in ("fence", "code_block"):
            self._blot(start, end)
        elif token.type == "definition" and token.meta["url"] in ("#", "") and token.meta["title"]:
            if token.meta["label"].lower() not in self._labels_used:
                self.hidden.append((self._text.index("[", start), end - (self._text[end - 1] == "\n")))
        elif token.type in ("inline", "html_block"):
            self._code_and_comments(start, end, is_html=token.type == "html_block")
            self._paragraphs += [(start, end)] if token.type == "inline" else []

    def _code_and_comments(self, at: int, end: int, *, is_html: bool) -> None:
        text = self._text
        while match := _INLINE.search(text, at, end):
            at = match.end()
            if match[0] == "<!--":
                # In a block of HTML, a comment goes on past blank lines.
                if (close := text.find("-->", at - 2, len(text) if is_html else end)) < 0:
                    return
                at = self._done = close + 3
                self.hidden.append((match.start(), at))
            elif match[0][0] == "`" and (closing := re.compile(f"(?<!`){match[0]}(?!`)").search(text, at, end)):
                at = closing.end()
            self._blot(match.start(), at)

    def _elements(self, plain: str) -> list[_Stretch]:
        """Return the HTML elements that are closed, and in which nothing can be seen."""
        stretches = self._closed_elements(plain)

        def numbered(tag: re.Match[str]) -> str:
            name, rest = tag[2].lower(), tag[0][len(tag[2]) + 1 :]
            if name == "s":  # in Markdown it is far more often a model's token than a line through text
                return ""
            if tag[1] or (tag.start() not in stretches and "=" not in rest):
                return tag[0] if tag[1] or name in ("td", "tr", "li", "p") else ""  # the rest are like `<name>`
            return f'<{name} {_NUMBER}="{tag.start()}"{rest}'

        root = parse_html(_TAG.sub(numbered, plain).encode(errors="replace"), "utf-8", None)
        appearance = Appearance(page_sheets(root))

        def shows_something(element: Any, parent: Look) -> bool:
            look = appearance.of(element, dict(element.items()), parent)
            stretch = stretches.get(integer(element.get(_NUMBER), -1))
            shows = not (stretch and (look.is_removed or look.is_unseen))
            if shows:
                in_children = [shows_something(child, look) for child in element]
                shows = not look.is_blank or any(in_children) or element.tag == "img"
            if stretch and not shows:
                found.append(stretch)
            return shows

        found: list[_Stretch] = []
        shows_something(root, appearance.around(root))
        return found

    def _closed_elements(self, plain: str) -> dict[int, _Stretch]:
        """Return the stretch of each element that has both its tags, by where it starts."""
        stretches: dict[int, _Stretch] = {}
        opened: dict[str, list[int]] = {}
        for tag in _TAG.finditer(plain):
            starts = opened.setdefault(name := tag[2].lower(), [])
            if not tag[1]:
                starts.append(tag.start())
            elif starts:
                start = starts.pop()
                if name not in STRUCK_OUT or self._paragraph_at(start) == self._paragraph_at(tag.start()):
                    stretches[start] = (start, tag.end())
        return stretches

    def _paragraph_at(self, index: int) -> int:
        return bisect_right(self._paragraphs, (index, len(self._text) + 1))


def without_hidden(text: str, hidden: list[int], *, is_mdx: bool = False) -> str:
    """Return Markdown without what is hidden or struck out, and add the length of each such stretch to `hidden`."""
    if not _MAY_HIDE.search(text):
        return text
    parts, done, ending = [], 0, "\n\n"
    for start, end in sorted(_Scan(text, is_mdx).hidden):
        if end > done:
            parts.append(text[done:start])
            hidden.append(end - max(start, done))
            done, ending = end, (ending + parts[-1])[-2:]
            # The gap closes, so that no second space and no further empty line is left.
            done += ending[-1] + text[end : end + 1] in ("  ", "\n\n", "\n ")
            done += ending + text[done : done + 1] == "\n\n\n"
    return "".join(parts) + text[done:]
