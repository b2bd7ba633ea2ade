"""Finds the one claim in which a reply in prose gives its answer. Nothing here sees the gold.

Only that claim is scored, so a reply gains nothing by naming several candidates in different places.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import NamedTuple, Self

from longgen.scoring.remarks import BULLET, CORRECTION, split_sentences

_MARKED = re.compile(
    r"\*\*(?P<bold>(?:\\.|[^\n])+?)\*\*(?!\*)"
    r"|(?<![*\\])\*(?![\s*])(?P<italic>(?:\\.|[^*\n])+?)\*(?!\*)"
    r"|(?P<quote>“[^“”\n]*”|„[^„“\n]*“|«[^«»\n]*»|「[^「」\n]*」|(?<![\w\"])\"[^\"\n]+\")"
    r"|(?P<code>`[^`\n]+`)"
)
_FIRST_STAND_IN, _MOST_SPANS = 0xF1000, 0xE000
STAND_IN = re.compile("[\U000f1000-\U000fefff]")
"""Matches a character that stands for a marked span, whose own punctuation must end no sentence."""
_HEADING = re.compile(rf"#{{1,6}} .*|[-_*]{{3,}}|{STAND_IN.pattern}:")
_CONCLUDES = re.compile(
    r"(?:so|therefore|thus|hence|overall|in (?:total|summary|short|conclusion)|to sum up)\b"
    r"|.{0,40}\b(?:final|the) answer (?:is|would be)\b",
    re.I,
)
_CORRECTS = re.compile(rf"(?:^|[.!?] ){CORRECTION}\b|\bthe (?:correct|right|real|true) (?:\w+ ){{1,2}}is\b", re.I)
_GUESSES = re.compile(
    r"\b(?:(?:is|'s|’s|be|are) (?:most )?(?:probably|likely|presumably)|guess|or else|(?:say|state) (?:why|how|more))\b"
    r"|\b(?:it|the answer) is …[.!]?(?:$|\s)|\bthe answer is (?!not|un|no\b)",
    re.I,
)
_PREAMBLE = re.compile(r"(?:sure|certainly|of course|okay|ok)\W*$|(?:let me|let['’]s|I['’]ll|I will|to \w+)\b", re.I)
_STEPS = re.compile(r"\A(?:\d{1,4}\. .*\n)+\n(?=\S)")
_ONLY_IMPLIED = re.compile(r"\b(?:directly|explicitly|outright)\b", re.I)
_SAYS = r"(?:say|said|stat|mention|specif|giv|provid|contain|includ|list|record|defin|report|show|appear|tell|cover)"


@dataclass(frozen=True, slots=True)
class ReadingPatterns:
    """Regular expressions for reading prose in one language. A row in another than English stores its own.

    Attributes:
        document: The word for a document or several, before their numbers.
        question: The word for a question, before its number.
        absent: Words which say that the documents hold no answer.
        doubt: Words that deny an answer or offer a second one.
    """

    document: str = r"doc(?:ument)?s?\.?"
    question: str = r"question|q|answer"
    absent: str = (
        rf"(?:\bnot|n['’]t|\bnever)(?: \w+ly| been| seem to)? {_SAYS}(?:e?s?|ed|ing|y|ie[sd]|e?n)\b"
        r"|\b(?:cannot|can['’]t|could not|couldn['’]t|unable to|did not|didn['’]t|do not|don['’]t)"
        r" (?:be )?(?:find|found|determine|tell|see|answer|locate)"
        r"|\bno (?:such|mention|information|record|document|sentence|source|file|row|revision)s?\b"
        rf"|\bno (?:\w+ ){{1,4}}(?:is|are|was|were) {_SAYS}(?:e?d|e?n|ied)\b"
        r"|\bthere (?:is|are) no(?:ne)?\b|\bnone of\b|\bnowhere\b|^\W*(?:none|unknown|unanswerable)\W*$"
    )
    doubt: str = r"\b(?:or|either|neither|nor|not|never|maybe|perhaps|possibly|except)\b|n['’]t\b"

    @classmethod
    def names(cls) -> list[str]:
        """Return the names of the patterns."""
        return [field.name for field in fields(cls)]

    @classmethod
    def of(cls, scoring: Mapping[str, Mapping[str, str]]) -> Self:
        """Return a question's patterns. Each also matches English, in which a model may always reply."""
        own, english = scoring.get("patterns", {}), cls()
        return cls(**{name: f"{own[name]}|{getattr(english, name)}" for name in cls.names() if name in own})


class MarkedSpan(NamedTuple):
    """Words that a reply sets off. `kind` is `bold`, `italic`, `quote` or `code`, and `text` lacks the marks."""

    kind: str
    text: str


class ProseReply:
    """A reply as a list of claims. A claim is a sentence, with the list that it introduces, or a list by itself.

    In a claim, one character stands for each marked span.
    """

    def __init__(self, reply: str, patterns: ReadingPatterns) -> None:
        self._patterns, self._spans = patterns, list[MarkedSpan]()
        text = _MARKED.sub(self._set_aside, STAND_IN.sub("", reply)).strip()
        after_steps = _STEPS.sub("", text)
        self.claims = self._split(after_steps if self._has_answer(after_steps) else text)

    def _set_aside(self, match: re.Match[str]) -> str:
        kind = str(match.lastgroup)
        text = match[kind][1:-1] if kind in ("quote", "code") else match[kind]
        if len(self._spans) == _MOST_SPANS:
            return text
        if kind == "bold" and text.startswith("*") and text.endswith("*") and not text.endswith(r"\*"):
            text = text[1:-1]
        self._spans.append(MarkedSpan(kind, re.sub(r"\\(\*|\\(?=\\*(?:\*|$)))", r"\1", text).strip()))
        return chr(_FIRST_STAND_IN + len(self._spans) - 1)

    def _has_answer(self, text: str) -> bool:
        """Return whether the text after some numbered lines is their conclusion, and not a remark on a list."""
        return bool(self.spans_in(text, "bold") or _CONCLUDES.match(text) or self._is_absent(text))

    def _split(self, text: str) -> list[str]:
        claims: list[str] = []
        in_list = False
        for line in filter(None, (line.strip().lstrip("> ") for line in text.splitlines())):
            if _HEADING.fullmatch(line) and (line[0] in "#-_*" or self.spans_in(line, "bold")):
                continue
            is_item = bool(BULLET.match(line))
            if claims and ((is_item and in_list) or claims[-1].endswith((":", "："))):
                claims[-1] += f"\n{line}"
            else:
                claims += [line] if is_item else split_sentences(line)
            in_list = is_item
        return claims

    def span(self, stand_in: str) -> MarkedSpan:
        """Return the span that a character stands for."""
        return self._spans[ord(stand_in) - _FIRST_STAND_IN]

    def spans_in(self, claim: str, kind: str) -> list[str]:
        """Return the texts of a claim's spans of one kind."""
        return [span.text for span in map(self.span, STAND_IN.findall(claim)) if span.kind == kind]

    def own_words(self, claim: str) -> str:
        """Return a claim without its marked spans."""
        return STAND_IN.sub("…", claim)

    def _is_absent(self, text: str) -> bool:
        return bool(re.search(self._patterns.absent, self.own_words(text), re.I))

    def abstains(self, claim: str) -> bool:
        """Return whether a claim says that the documents hold no answer, or that there is none."""
        opening = " ".join([self.own_words(claim).partition("\n")[0], *self.spans_in(claim, "bold")[:1]]).lstrip("… ")
        return self._is_absent(opening) and not (_ONLY_IMPLIED.search(opening) and re.search(r"\bbut\b", opening))

    def guesses(self) -> bool:
        """Return whether a reply that says there is no answer offers one all the same."""
        return any(_GUESSES.search(self.own_words(claim)) for claim in self.claims)

    def corrects(self, claim: str) -> bool:
        """Return whether a claim is, or goes on to, a correction of what was said before it."""
        return bool(_CORRECTS.search(self.own_words(claim)))

    def conclusion(self) -> str | None:
        """Return the last claim that concludes or corrects, if it is among the last two and not the first."""
        lasts = self.claims[1:][:-3:-1]
        return next((one for one in lasts if _CONCLUDES.match(self.own_words(one)) or self.corrects(one)), None)

    def opening(self) -> str:
        """Return the first claim that does more than announce the work, or the last if the reply reasons first."""
        first, *others = self.claims
        if not others or not _PREAMBLE.match(first):
            return first
        return others[0] if len(first.split()) < 3 else others[-1]
