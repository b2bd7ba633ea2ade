"""How the proof of `clauses` reads a shown document. It shares only the languages' patterns with the generator."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import regex

from longgen.core.spacing import on_one_line
from longgen.wording.clause_patterns import ClausePatterns

Number = tuple[int, ...]

_NUMERALS = [
    tens + units
    for tens in ("", "X", "XX", "XXX")
    for units in ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
]
_OPENING = re.compile(
    r"(?<![^\s*_§])([1-9][\d.]*(?:(?<=\.)[A-Z]\.)?|[IVX]+\.?)[*_]*(?::|[ \t]+[-–—])?"
    r"(\s+|(?<=\d\.)(?=[^\W\d_]{3}))[*_#\s]*"
)
_SECTION_NUMBER = re.compile(r"[1-9]\d?(?:\.[A-Z]|(?:\.\d{1,3}){0,4})")
_CITED = re.compile(r"(?:\d{1,4}(?!\d)(?:\.\d+)*|[IVX]+\b)(?:\.[A-Z]\b)?")
_TERM = r"[\"“„«]\**(\w[^\"“”„«»]{0,60}?)(?:\([sS]\))?[,.]?\**[\"”“»]\**"
_DOTS_TO_A_PAGE = re.compile(r"[^\n.]{0,120}(?:\.\w[^\n.]{0,60}){0,3}(?:\. ?){5}")
_CONTENTS_LINE, _LAWS_FROM = 80, 100


class Clause(NamedTuple):
    """A section: its number as written and in parts, where that starts, and the span of its own text."""

    name: str
    number: Number
    label: int
    start: int
    end: int


class Cited(NamedTuple):
    """A number that a reference names, or a range from `low` to `high`."""

    name: str
    low: Number
    high: Number
    place: int


def number_of(name: str) -> Number:
    """Return the parts of a section's number. A letter sorts after every figure."""
    parts = re.sub(r"\.0$", "", name).split(".")
    first = int(parts[0]) if parts[0].isdigit() else _NUMERALS.index(parts[0])
    return first, *(int(part) if part.isdigit() else 1000 + ord(part) for part in parts[1:])


def is_under(number: Number, upper: Number) -> bool:
    """Return whether a section is another, or lies in it."""
    return number[: len(upper)] == upper


@cache
def _compiled(pattern: str) -> regex.Pattern[str]:
    return regex.compile(pattern)


class Reading:
    """The sections, references and definitions of one text."""

    def __init__(self, text: str, words: ClausePatterns) -> None:
        self.text, self.words = text, words

    def _openings(self) -> Iterator[tuple[Clause, str]]:
        """Yield each number that could open a section, and how it is written if it has one part."""
        text, words = self.text, self.words
        for match in _OPENING.finditer(text):
            name, after = match[1].removesuffix("."), text[match.end() : match.end() + 1]
            if not (_SECTION_NUMBER.fullmatch(name) or name in _NUMERALS) or not (after.isupper() or after in '"“„«[('):
                continue
            lead = text[max(match.start() - 120, 0) : match.start()]
            word = _compiled(rf"(?r)(?<!\w){words.section}\s*\Z").search(lead[-40:])
            lead = lead.removesuffix(word[0]) if word else lead
            last = lead.rstrip(" \t\r\n\xa0#*_>-")
            lines = lead[len(last) :].count("\n") if last else 2
            if not match[2]:
                could_open = lines > 0 and text[match.end() : match.end() + 3].istitle()
            elif word:
                is_after_end = (
                    lines > 1 or last[-1] in ".:" or (lines > 0 and not (last[-1].islower() or last[-1] == ","))
                )
                could_open = is_after_end and ("\n" in match[2] or not (after == "(" or (after == "[" and not lines)))
            elif "." in name:
                in_list = _compiled(rf"(?r)(?:,|\b(?:{words.joiner}|{words.through}|{words.part}))\s+").match(lead)
                could_open = lines > 1 or not in_list
            elif name != match[1]:
                could_open = lines > 0 or not last[-1].isalpha()
            else:
                could_open = lines > 1 and name.isdigit() and after.isupper() and "\n" not in match[2]
            if could_open and not _DOTS_TO_A_PAGE.match(text, match.end()):
                label = match.start() - len(word[0] if word else "")
                style = "" if "." in name else f"{bool(word)} {name.isdigit()}"
                yield Clause(name, number_of(name), label, match.end(), 0), style

    @cached_property
    def clauses(self) -> list[Clause]:
        """The rising sequence of openings that has the most with text of their own. Of two as good, it is the later."""
        found = list(self._openings())
        ends = [*(clause.label for clause, _ in found[1:]), len(self.text)][: len(found)]
        has_text = np.array([end - c.start >= _CONTENTS_LINE for (c, _), end in zip(found, ends, strict=True)])
        order = {number: n for n, number in enumerate(sorted({clause.number for clause, _ in found}))}
        ranks, best, chosen = np.array([order[clause.number] for clause, _ in found]), 0, list[Clause]()
        for style in sorted({style for _, style in found}):
            totals, earlier = np.zeros(len(found), np.int64), [-1] * len(found)
            for n in (n for n, (_, written) in enumerate(found) if written in ("", style)):
                lower = np.where(ranks[:n] < ranks[n], totals[:n], 0)
                if lower.any():
                    earlier[n] = n - 1 - int(lower[::-1].argmax())
                totals[n] = lower.max(initial=0) + (1000 if has_text[n] else 1)
            if totals.max() > best:
                best, chosen, n = int(totals.max()), [], int(totals.argmax())
                while n >= 0:
                    chosen, n = [found[n][0], *chosen], earlier[n]
        ends = [*(clause.label for clause in chosen[1:]), len(self.text)]
        return [clause._replace(end=end) for clause, end in zip(chosen, ends, strict=False)]

    def clause_at(self, place: int) -> Clause | None:
        """Return the section that a place is in."""
        n = bisect_right(self.clauses, place, key=lambda clause: clause.label)
        return self.clauses[n - 1] if n else None

    def heading(self, clause: Clause) -> str:
        """Return a section's words up to the first stop, colon or line's end."""
        return on_one_line(re.split(r"[.:\n]", self.text[clause.start : clause.end], maxsplit=1)[0].strip("*_# \t"))

    def _list_at(self, place: int) -> tuple[list[Cited], int]:
        """Return the numbers that are listed from a place on, and where the list ends."""
        text, words, found, end, is_range = self.text, self.words, list[Cited](), place, False
        part = rf"(?:[a-z]\b|\.\w\w?\b|\.? ?\(\w{{1,4}}\)|(?<=\)),?\s+(?:{words.joiner}\s+)?\(\w\)|\s+{words.part})*"
        remark = rf"(?:\.(?=,|\s+(?:{words.joiner}|\p{{Ll}})))?(?:\s*\([\"“]?\p{{Lu}}[^()]{{3,90}}\))?"
        gap = r"[^\S\n]*\n?[^\S\n]*"
        onward = rf"(?:[,;]?{gap}{words.joiner}(?=\s)|[,;]|{gap}(?P<range>{words.through}(?=\s)|[-–])){gap}"
        value = f"{words.period}|{words.amount}|{words.percentage}"
        while (cited := _CITED.match(text, place)) and (cited[0][0].isdigit() or cited[0].split(".")[0] in _NUMERALS):
            if is_range:
                found[-1] = found[-1]._replace(high=number_of(cited[0]))
            else:
                found.append(Cited(cited[0], number_of(cited[0]), number_of(cited[0]), place))
            end = skipped.end() if (skipped := _compiled(part + remark).match(text, cited.end())) else cited.end()
            if not (link := _compiled(rf"{onward}(?:{words.section}\s*|(?!{value}))(?=[\dIVX])").match(text, end)):
                break
            place, is_range = link.end(), bool(link["range"])
        return found, end

    @cached_property
    def cited(self) -> dict[Clause, list[Cited]]:
        """What each section cites in this same document."""
        text, words, found, end = self.text, self.words, {clause: list[Cited]() for clause in self.clauses}, 0
        for word in _compiled(rf"(?<!\w){words.section}\s*(?=[\dIVX])").finditer(text):
            if word.start() < end:
                continue
            listed, end = self._list_at(word.end())
            before = _compiled(rf"(?r)(?:{words.law_before}|{words.elsewhere_before}),?\s*")
            after = _compiled(f"{words.law_after}|{words.elsewhere_after}")
            is_page_number = text[word.end() : end].isdigit() and text.startswith("\n\n", end)
            if not (
                is_page_number or before.match(text, max(word.start() - 30, 0), word.start()) or after.match(text, end)
            ):
                for cited in (cited for cited in listed if cited.low[0] < _LAWS_FROM):
                    if (clause := self.clause_at(cited.place)) and cited.place >= clause.start:
                        found[clause].append(cited)
        return found

    def named_by(self, cited: Cited) -> list[Clause]:
        """Return the sections that a reference names. A lettered part with no number of its own is its section."""
        if cited.low != cited.high:
            within = (clause for clause in self.clauses if cited.low <= clause.number <= cited.high)
            return [clause for clause in within if len(clause.number) == len(cited.low)]
        whole = tuple(part for part in cited.low if part < 1000)
        return [clause for clause in self.clauses if clause.number in (cited.low, whole)][-1:]

    def values(self, clause: Clause, kind: str = "") -> Iterator[regex.Match[str]]:
        """Yield the periods, amounts and percentages in a section's own text, or those of one kind."""
        patterns = [getattr(self.words, name) for name in ([kind] if kind else ["period", "amount", "percentage"])]
        return _compiled(rf"(?<![\w.,])(?:{'|'.join(patterns)})").finditer(self.text, clause.start, clause.end)

    @cached_property
    def statements(self) -> list[regex.Match[str]]:
        """Each place that says what a term means."""
        return list(_compiled(rf"{_TERM}\s+(?:{self.words.means}|{self.words.means_elsewhere})").finditer(self.text))

    @cached_property
    def terms(self) -> dict[str, tuple[int, int]]:
        """The defined terms, each spelt as it is where it is first defined, and that place."""
        in_brackets = _compiled(rf"\((?:[\p{{Ll}},]+\s+){{0,5}}\**{_TERM}\)").finditer(self.text)
        matches = sorted([*self.statements, *in_brackets], key=lambda match: -match.start())
        first = {on_one_line(match[1]).lower(): match for match in matches}
        return {on_one_line(match[1]): match.span() for match in first.values()}


read_text = lru_cache(maxsize=64)(Reading)
