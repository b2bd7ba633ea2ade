"""Which sentences are plain prose, whose two ends any reader would put in the same places."""

import re
from itertools import repeat

import numpy as np
import regex

from longgen.index.annotations.base import Annotation, Arrays
from longgen.index.corpus import Corpus
from longgen.index.text_width import may_be_wide, width

SHORTEST_QUOTE, LONGEST_QUOTE = 45, 280

_BASIC_PLANE = "".join(map(chr, range(0xD800)))


def _ranges(characters: str) -> str:
    """Spell out a class of characters for `re`, which matches this module's pattern twice as fast as `regex` does."""
    return "".join(f"{run[0]}-{run[-1]}" for run in regex.findall(f"[{characters}]+", _BASIC_PLANE))


_STOPS, _THAI = ".!?。！？।؟", "\u0e01-\u0e5b"
_UPPER, _UNCASED, _INVISIBLE = map(_ranges, [r"\p{Lu}", r"\p{Lo}", r"\p{Cf}"])
_MARKUP = r"""`*_|{}\[\]<>=#\\@~^"“”„«»「」『』:：…¶"""
_WORDS = rf"""(?:
    [^{_MARKUP}{_STOPS}()（）\n'‘]++
    | (?<=\d)\.(?=\d)                        # a decimal point
    | (?<!\s)['‘]                            # an apostrophe, but no opening quotation mark
    | \n(?!\s*[\n{_UPPER}{_UNCASED}])        # a wrapped line, but none that could be a heading
)++"""
_PLAIN = rf"""
    (?=[{_INVISIBLE}¿¡]*+[{_UPPER}{_UNCASED}])
    {_WORDS} (?: (?:\({_WORDS}\) | （{_WORDS}）) (?:{_WORDS})?+ )*+
    (?:[{_STOPS}] | (?<=[{_THAI}]))"""
_IS_PLAIN = re.compile(_PLAIN, re.VERBOSE)
_AFTER_A_BREAK = re.compile(rf"(?:\A | (?<=[{_STOPS}{_THAI}])\s*+ | [^\S\n]*+\n[^\S\n]*+\n\s*+) ({_PLAIN})", re.VERBOSE)
_LIST = re.compile(rf" (?:[{_UPPER}\d]\S*+ ){{5}}")
"""A run of capitals and figures is an infobox, a list or a reference."""


def is_plain(text: str, longest: int = LONGEST_QUOTE) -> bool:
    """Return whether a text is one sentence of prose, with no markup and no stop that could be taken for its end."""
    return SHORTEST_QUOTE <= width(text) <= longest and bool(_IS_PLAIN.fullmatch(text)) and not _LIST.search(text)


def can_quote(text: str, start: int, end: int, longest: int = LONGEST_QUOTE) -> bool:
    """Return whether `text[start:end]` is plain, and starts a paragraph or follows a full stop."""
    previous_end = len(text[max(start - 12, 0) : start].rstrip()) + max(start - 12, 0)
    return bool(_AFTER_A_BREAK.fullmatch(text, previous_end, end)) and is_plain(text[start:end], longest)


class Quotable(Annotation):
    """Says for each sentence of the corpus, in `flags`, whether `can_quote` accepts it."""

    def __init__(self, corpus: Corpus, arrays: Arrays) -> None:
        super().__init__(corpus, arrays)
        self.flags = arrays["flags"]

    @classmethod
    def annotate(cls, corpus: Corpus, documents: range) -> Arrays:
        flags: list[bool] = []
        for n in documents:
            text, ends = corpus.text(n), corpus.pieces(n).cuts.tolist()
            measure = width if may_be_wide(text) else len
            flags += [
                match is not None
                and SHORTEST_QUOTE <= measure(match[1]) <= LONGEST_QUOTE
                and not _LIST.search(match[1])
                for match in map(_AFTER_A_BREAK.fullmatch, repeat(text), [0, *ends], ends)
            ]
        return {"flags": np.array(flags, np.bool_)}
