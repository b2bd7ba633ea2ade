"""Finds a document's defined terms, and the terms that each definition uses."""

from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

import regex

from longgen.core.spacing import on_one_line
from longgen.wording.clause_patterns import ClausePatterns

_QUOTED = r"[\"“„«]\**(?P<term>[\p{L}\d][^\"“”„«»]{0,60}?)(?:\([sS]\))?[,.]?\**[\"”“»]\**"
_ANY_QUOTED = regex.compile(_QUOTED)
_CAPITALISED = regex.compile(r"(?<![.:] |^)(?<!\w)\p{Lu}\w+")
_IN_A_NAME = regex.compile(r"(?<![.:] |^)\b\p{Lu}[\w-]* _|_ \p{Lu}|_\.\w")
"""A term, written as `_`, that is part of a longer name, as `Act` is in `Clean Air Act`."""
_QUOTED_SIGN = regex.compile(r"[\"“„«]([\p{Sc}%])[\"”“»]")
_LIKENESS_OF_A_SLIP = 0.85
_KINDS = ("means", "pointer", "name")
_USES_OF_A_TERM = 3
"""A capitalised word that is used so often may be a term whose definition was not found."""


class Definition(NamedTuple):
    """A place where a term is defined.

    Attributes:
        term: The term as it stands between its quotation marks.
        start: Where the opening mark is, or for a term in brackets, the opening bracket.
        end: Where the words that define it start, or for a term in brackets, where those close.
        kind: `means` for `"Term" means …`, `pointer` for `"Term" has the meaning …`, or `name` for `(the "Term")`.
    """

    term: str
    start: int
    end: int
    kind: str


@cache
def _pattern(words: ClausePatterns) -> regex.Pattern[str]:
    stated = rf"{_QUOTED}\s+(?:(?P<means>{words.means})|(?P<pointer>{words.means_elsewhere}))"
    return regex.compile(rf"{stated}|(?P<name>\((?:[\p{{Ll}},]+\s+){{0,5}}\**{_QUOTED}\))")


class Glossary:
    """The terms that a text defines.

    Args:
        text: The text.
        words: The patterns.
        nouns_have_capitals: Whether a capital is no sign of a defined term, as in German.
    """

    def __init__(self, text: str, words: ClausePatterns, *, nouns_have_capitals: bool) -> None:
        self.definitions = [
            Definition(on_one_line(match["term"]), *match.span(), next(k for k in _KINDS if match[k]))
            for match in _pattern(words).finditer(text)
        ]
        self.by_term: dict[str, list[Definition]] = {}
        for definition in self.definitions:
            self.by_term.setdefault(definition.term.lower(), []).append(definition)
        self._defined_signs = set(_QUOTED_SIGN.findall(text))
        self._endings = words.term_endings
        quoted = {on_one_line(match["term"]).lower() for match in _ANY_QUOTED.finditer(text)}
        self._capitalised = Counter(() if nouns_have_capitals else _CAPITALISED.findall(text))
        self._uses = self._any_of(list(self.by_term))
        singulars = {regex.sub(f"{self._endings}$", "", term) for term in self.by_term}
        self._other_uses = self._any_of([term for term in quoted | singulars if term and term not in self.by_term])

    def _any_of(self, terms: Sequence[str]) -> regex.Pattern[str]:
        listed = "|".join(map(regex.escape, sorted(terms, key=len, reverse=True))) or "(?!)"
        return regex.compile(rf"(?i)(?<!\w)({listed}){self._endings}?(?!\w)")

    def terms_in(self, wording: str, term: str) -> list[Definition] | None:
        """Return a definition of each other term that the definition of `term` uses, or None if that is in doubt."""
        wording, used, rest = on_one_line(wording), {}, []
        position = 0
        while match := self._uses.search(wording, position):
            if (definitions := self.by_term.get(match[1].lower())) is None:
                return None
            written = definitions[0].term
            if match[1] == written or (written.isupper() and match[1].istitle()):
                if written.islower() or "." in written or self._has_twin(match[1].lower()):
                    return None
                used[match[1].lower()] = definitions[0]
            elif not match[1].islower():
                return None
            else:  # a common noun, which may yet hide a term that starts inside it
                rest.append(wording[position : match.start() + 1])
                position = match.start() + 1
                continue
            rest += [wording[position : match.start()], "_"]
            position = match.end()
        other = "".join([*rest, wording[position:]])
        is_odd = any(not use[0].islower() for use in self._other_uses.finditer(other)) or _ANY_QUOTED.search(wording)
        if (
            is_odd
            or any(sign in wording for sign in self._defined_signs)
            or any(map(self._is_misspelt_term, _CAPITALISED.findall(other)))
            or (_IN_A_NAME.search(other) and self._capitalised)
            or any(self._capitalised[word] >= _USES_OF_A_TERM for word in _CAPITALISED.findall(other))
        ):
            return None
        return [definition for name, definition in used.items() if name != term.lower()]

    def _is_misspelt_term(self, word: str) -> bool:
        return bool(get_close_matches(word.lower(), self.by_term, 1, _LIKENESS_OF_A_SLIP))

    def _has_twin(self, term: str) -> bool:
        """Return whether the term's singular or plural is defined too, so that a reader could name either."""
        pairs = (sorted((term, other), key=len) for other in self.by_term if other != term)
        return any(b.startswith(a) and regex.fullmatch(self._endings, b[len(a) :]) for a, b in pairs)
