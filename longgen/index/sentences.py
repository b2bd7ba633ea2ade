"""Finds the ends of sentences and lines, in any script. Passages are cut only at these offsets."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

import regex
import sentencex

from longgen.core.documents import Document
from longgen.reading.syntax.outline import code_cuts

LONGEST_PIECE = 600
_LONGEST_SENTENCE = 2000
_BLOCK = 20_000

_NEWLINE = re.compile(r"\n\s*")
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_INDENTED = re.compile(r"\s*\n[ \t]+\S")
_OWN_LINE = re.compile(r"[-*+•>] |[#|\[]|```|\d{1,3}[.)] |\d[\d-]*[T :]\d\d:|[^\W\d_a-z][^\n:,]{0,40}: ")
_STOP = re.compile(r"[.!?…。！？।॥؟۔։።။។][\"'”’»)\]」』]*$")
_PLAIN_END = re.compile(r"(?:[a-z]{4}(?<!ssrs)|[0-9]{4}|...[)%]| [a-z]{3}|. [a-z]{2}(?<!vs))\. [A-Z]").match
"""Where most sentences meet. It saves them the closer look of `_ends_sentence`."""
_SPACES = "\n\xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
"""The segmenter sees these as plain spaces. It would stop at a line break, and can crash on the others."""
_ANY_STOP = re.compile(r"[.!?\x80-\U0010ffff]")
_WIDE_STOP = re.compile(r"[。！？।॥؟۔]+[\"”’»)）」』]*+(?![,，、とっ])")
# An initial, a dotted abbreviation, or the number of a list's item.
_NO_STOP = re.compile(
    r"(?:(?:^|[\s(.])[^\W\d_]|(?:^|\n)[ \t]*\d{1,3}(?:\.\d+)*|\b(?:Mrs?|Ms|Dr|St|Messrs|Nos?|Gen|Hon|Rev|vs))\.\Z"
)
_ORDINAL = re.compile(r"\s\d\d?\.\Z")  # in German, as in "im 19. Jahrhundert"
_CHARACTER = regex.compile(r"\X")  # a grapheme cluster, such as a letter with its accents or a whole emoji
_THAI = re.compile("[\u0e01-\u0edf]")
# Where to cut a stretch with no sentence end, best first. Thai ends its sentences with a space.
_FALLBACKS = [
    re.compile(pattern)
    for pattern in (
        r"[a-z]{4}[.!?][\"”’)]*(?=\s+[A-Z])",
        r"\S(?=[ \t]*\n)",
        r"[\u0e01-\u0edf](?=  )",
        r"(?<=[\u0e01-\u0edf]{15})(?= [\u0e01-\u0edf]{15})",
        r"[;:，；、](?=\s|[^\x00-\x7f])",
        r"\S(?=\s)",
    )
]
# What is common in each language: some words, or in other scripts some letters.
_LATIN = {
    "en": (" the ", " and ", " of "),
    "de": (" und ", " der ", " das "),
    "fr": (" les ", " et ", " est "),
    "es": (" los ", " del ", " y "),
}
_LANGUAGES = {**_LATIN, "ru": "ыэя", "hi": "कह", "ar": "لم", "ja": "のは", "zh": "的是"}


def _lines(text: str) -> Iterator[tuple[int, int]]:
    """Yield the start and the end of each deliberate line. Line breaks from wrapping lie within one."""
    start = last_break = 0
    for match in _NEWLINE.finditer(text):
        end, after = match.span()
        line = text[last_break:end].rstrip()
        if len(line) > 200 or "\n" in text[end + 1 : after] or _is_whole_line(line, text, after):
            yield start, last_break + len(line)
            start = after
        last_break = after
    yield start, len(text.rstrip())


def _is_whole_line(line: str, text: str, after: int) -> bool:
    """Return whether a short line ends on purpose. The next one starts at `after` in the text."""
    width = len(line) if line.isascii() else min(len(line.encode()), 2 * len(line))
    is_heading = width < 45 and not (text[after].islower() or line[-1] == "," or _NO_STOP.search(line))
    return is_heading or line[-1] in "{}|" or bool(_OWN_LINE.match(text, after))


def _add_sentence_ends(cuts: list[int], text: str, flat: str, start: int, end: int, language: str) -> None:
    """Add the ends of a line's sentences, but for the last. `flat` is the text with only plain spaces."""
    while start < end:  # in blocks, since the segmenter is slow on very long paragraphs
        stop = end if end - start <= _BLOCK else start + _BLOCK
        block, at, last = flat[start:stop], start, start
        if ". " in block or _ANY_STOP.search(block, 0, len(block) - 1):
            for sentence in sentencex.segment(language, block)[:-1]:  # together they are the block
                at += len(sentence)
                if at > 6 and _PLAIN_END(text, at - 6):
                    cuts.append(last := at - 1)
                elif words := sentence.rstrip():
                    cut = at - len(sentence) + len(words)
                    if _ends_sentence(text, cut) and not (language == "de" and _ORDINAL.search(words.lstrip()[-4:])):
                        cuts.append(last := cut)
        start = last if stop < end and last - start > _BLOCK // 2 else stop


def _ends_sentence(text: str, at: int) -> bool:
    following, word = text[at : at + 4], text[max(0, at - 5) : at - 1]
    if text[at - 1] > "\u2fff" or not following:
        return following[:1] not in "」』”）、，" and not (text[at - 1] in "」』）" and following[0] in "とっがをはの")
    if not following[0].isspace() or following.lstrip()[:1].islower():
        return False
    if text[at - 1] != "." or (word.isalpha() and word.islower() and word != "ssrs"):
        return True
    return not _NO_STOP.search(text, max(0, at - 12), at)


def _forced(text: str, start: int, end: int) -> Iterator[int]:
    """Yield cuts inside a long stretch that has no sentence end, at the best break that it has."""
    longest = LONGEST_PIECE // 2 if _THAI.search(text, start, start + 100) else LONGEST_PIECE
    while end - start > longest:
        low, high = start + longest // 4, start + longest
        for pattern in (_WIDE_STOP, *_FALLBACKS):
            if places := [match.end() for match in pattern.finditer(text, low, high)]:
                cut = places[-1]
                break
        else:
            ends = [match.end() for match in _CHARACTER.finditer(text, start, high + 1)]
            cut = ends[-2] if len(ends) > 1 else high
        if not text[cut - 1].isspace():
            yield cut
        start = cut


def cuts_of(text: str, document: Document) -> tuple[list[int], list[int]]:
    """Return what `find_cuts` does, for the text of a document of any type.

    Code is cut between definitions, a table between rows, and a log between lines.
    """
    if document.type == "code":
        cuts = code_cuts(text, document.path or "")
        firsts = [n if n == 0 or not _INDENTED.match(text, cuts[n - 1]) else 0 for n in range(len(cuts))]
        return cuts, list(accumulate(firsts, max))
    if document.type in ("table", "log"):
        cuts = [line.end() for line in _LINE.finditer(text)]
        return cuts, list(range(len(cuts)))
    return find_cuts(text)


def split_sentences(text: str) -> list[str]:
    """Return the sentences of any text, such as a model's reply, each on one line."""
    cuts = find_cuts(text)[0] if (text := text.strip()) else []
    return [" ".join(text[start:end].split()) for start, end in pairwise([0, *cuts])]


def find_cuts(text: str) -> tuple[list[int], list[int]]:
    """Split a normalised text into pieces, which are mostly sentences.

    Returns:
        The increasing offsets at which the pieces end, and for each piece the index of the first piece of its line.
    """
    sample = text[:1500]
    language = max(
        _LATIN if sample.isascii() else _LANGUAGES, key=lambda name: sum(map(sample.count, _LANGUAGES[name]))
    )
    flat = text
    for space in _SPACES:
        flat = flat.replace(space, " ") if space in flat else flat
    cuts: list[int] = []
    firsts: list[int] = []
    for start, end in _lines(text):
        first = len(cuts)
        _add_sentence_ends(cuts, text, flat, start, end, language)
        cuts.append(end)
        if end - start > LONGEST_PIECE:
            for low, high in pairwise([start, *cuts[first:]]):
                size = high - low
                if size > LONGEST_PIECE and (size > _LONGEST_SENTENCE or not _STOP.search(text, high - 4, high)):
                    cuts += _forced(text, low, high)
            cuts[first:] = sorted(cuts[first:])
        firsts += [first] * (len(cuts) - first)
    return cuts, firsts
