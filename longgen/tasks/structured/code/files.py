"""A repository's files, and excerpts of them that hold whole definitions and still parse."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, cached_property, lru_cache

import numpy as np

from longgen.core.documents import Passage
from longgen.index.corpus import Corpus
from longgen.reading.syntax.languages import language_of
from longgen.reading.syntax.outline import CodePart, functions_in, outline

_FILES_KEPT = 1000
_DEEPEST_INDENT = 80
_WORD = re.compile(r"[A-Za-z_$][\w$]*")
_CALLED = re.compile(r"([A-Za-z_$][\w$]*+)(\(?)")
_COMMENT_MARKS = re.compile(r"""(?m)^\s*(?:[rRuU]?(?:\"{3}|'{3})|/\*+|//[/!]?|\*(?!/)) ?|(?:\*/|\"{3}|'{3})\s*$""")
_END_OF_SUMMARY = re.compile(r"\n\s*\n|\n\s*(?:[@:]\w|<p>|Args:|Returns:|>>>|```)")


class SourceFile:
    """One file in a language that can be parsed.

    Attributes:
        pieces: Its imports, functions and other statements, with those in classes, in order.
    """

    def __init__(self, corpus: Corpus, number: int) -> None:
        self.number, self._whole = number, corpus.passage(number)
        self.path, self.text = self._whole.title, self._whole.text
        self.language = language_of(self.path) or ""
        self._parts = outline(self.text, self.language)
        self.pieces = list(_pieces(self._parts))
        self.functions = list(functions_in(self._parts))
        self.imports = [part for part in self._parts if part.type == "import"]
        self._tokens_per_character = int(corpus.lengths[number]) / len(self.text)
        self.words = cache(self._words)
        self.called = cache(self._called)

    def size(self, *parts: CodePart) -> float:
        """Return about how many tokens some parts take. Their order makes no difference, even to the last digit."""
        length = parts[0].end - parts[0].start if len(parts) == 1 else sum(part.end - part.start for part in parts)
        return length * self._tokens_per_character + 3 * len(parts)

    def _words(self, part: CodePart) -> frozenset[str]:
        return frozenset(_WORD.findall(self.text, part.start, part.end))

    def _called(self, part: CodePart) -> list[str]:
        """Return the words that a bracket follows, as a quick guess at what a function calls."""
        found = _CALLED.findall(self.text, part.code_start, part.end)
        return list(dict.fromkeys(name for name, bracket in found if bracket and name != part.name))

    @cached_property
    def imported(self) -> list[str]:
        """The words that end something in its imports, as a quick guess at what it imports."""
        text = "\n".join(self.text[part.code_start : part.end] for part in self.imports)
        return list(dict.fromkeys(re.findall(r"""(?m)[A-Za-z_][\w$]*(?= ?[,;})"]|$| as | from | = )""", text)))

    @cached_property
    def wording(self) -> str:
        """Its words with nothing else between them, in which a docstring can be looked for."""
        return only_words(self.text)

    def summary(self, function: CodePart) -> str:
        """Return the first paragraph of a function's documentation on one line, or nothing."""
        text = _COMMENT_MARKS.sub("", self.text[slice(*function.documentation)]) if function.documentation else ""
        return " ".join(_END_OF_SUMMARY.split(text.strip(), 1)[0].split())

    def excerpt(self, chosen: Collection[CodePart], count_tokens: Callable[[str], int], *, documented: bool) -> Passage:
        """Return some pieces inside their classes, with a comment `...` wherever others are left out.

        It can be cut after each piece. Unless it is `documented`, the functions' documentation is left out too.
        """
        texts = self._write(self._parts, chosen, documented)
        texts[0] = texts[0].lstrip()
        cuts, tokens = (np.cumsum(list(map(measure, texts))) for measure in (len, count_tokens))
        return Passage(self.path, "".join(texts), cuts, tokens, self._whole.doc_id, structured=True)

    def _write(self, parts: Sequence[CodePart], chosen: Collection[CodePart], documented: bool) -> list[str]:
        """Return the text of each chosen piece, with the line breaks and any class header before it."""
        text, texts, is_after_gap = self.text, list[str](), False
        for before, part in zip([None, *parts], parts, strict=False):
            if part.members and (own := self._write(part.members, chosen, documented)):
                own[0] = text[part.code_start : part.members[0].start].rstrip() + own[0]
                last = next(member for member in reversed(part.members) if member.type != "comment")
                is_cut_short = not last.members and last not in chosen
                own[-1] += self._gap(last) * is_cut_short + text[part.members[-1].end : part.end]
            elif part in chosen:
                start = part.start or part.code_start * (part.type != "function")  # a licence often opens a file
                own = [text[start : part.end] if documented or not part.documentation else self._undocumented(part)]
            else:
                is_after_gap |= part.type != "comment"
                continue
            between = text[before.end : part.start] if before else "\n"
            own[0] = (f"{self._gap(part)}\n\n" if is_after_gap else between) + own[0]
            texts, is_after_gap = texts + own, False
        return texts

    def _gap(self, beside: CodePart) -> str:
        indent = re.sub(r"(?s)\S.*", "", self.text[beside.code_start : beside.code_start + _DEEPEST_INDENT])
        return f"\n\n{indent}{'#' if self.language == 'python' else '//'} ..."

    def _undocumented(self, part: CodePart) -> str:
        assert part.documentation
        start, end = part.documentation
        return (self.text[part.start : start].rstrip() + self.text[end : part.end]).lstrip("\n")


def only_words(text: str) -> str:
    """Return a text's words, joined by spaces."""
    return " ".join(re.findall(r"\w+", text))


def _pieces(parts: Sequence[CodePart]) -> Iterator[CodePart]:
    for part in parts:
        yield from _pieces(part.members) if part.members else [part] * (part.type != "comment")


@lru_cache(maxsize=_FILES_KEPT)
def source_file(corpus: Corpus, number: int) -> SourceFile:
    """Return a file of the corpus, parsed. The last ones are kept, since neighbouring rows share them."""
    return SourceFile(corpus, number)
