"""Restates a reply in prose as the `Answer:` line that every scorer reads."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from longgen.scoring.answer_types.base import AnswerType
from longgen.scoring.extract import after_marker, further_question
from longgen.scoring.items import is_cited, write_value
from longgen.scoring.prose_claims import STAND_IN, ProseReply, ReadingPatterns
from longgen.scoring.remarks import BULLET, disowns, offers_another
from longgen.scoring.values import canonical, in_digits, is_in_doubt, shape_of, terms, without_remark, words

# No list could hold every way to name a rival, so beside the question's words, only these may stand around a phrase.
_NEUTRAL_WORDS = frozenset(
    """a about according across after all also an and answer appear appears are as at based be been before being
    belong belongs blank both by call called came can come comes context correct current currently data did do
    document documents does during each earliest end ends fill fills finally first follow followed following follows
    for found from gave given gives goes had has have having he held her here his hold holder holds i in include
    includes including into is it item items its label last latest lies listed located made mentioned missing most
    name named next now of on one only order out over overall per phrase place provided read reads record records
    result s said say says second sentence she should show shown shows so source stand stands state stated states
    still summary table take takes text that the their them then there therefore these they third this those thus to
    took total turn under up use used uses value values was went were what when where which who whose will with word
    words would you your""".split()  # noqa: SIM905
)
_FORM_OF_A_VERB = re.compile(r"[a-z]{3,}(?:ed|ly|ing)")
_VAGUE = r"\b(?:whether|between|at (?:least|most)|(?:more|less|fewer) than|might be)"
_DENIED = re.compile(r" (?:is|was|are|were)(?:n['’]t| not| wrong| incorrect)\b|,? ?(?:or\b|/)")
_NUMBERS = r"#?\d{1,7}(?:(?:\s*[,;、，،&–-]\s*|,? [^\W\d]{1,4} |\s*[和与及とو]\s*)#?\d{1,7}(?![\w/-]\w|[,.]\d{3}\b))*"
_IN_BRACKETS = re.compile(r" ?[(（][^()（）]*[)）]")
_QUOTE_MARKS = '"“”„«»「」` '
_MOST_CHARACTERS = 100_000
_STEM = 5


def _loosely(text: str) -> str:
    """Return a text without the marks that prose may add to it or escape in it."""
    return re.sub(r"[\\*\s\"'“”„‘’‚«»‹›「」『』`]", "", text)


def _find(run: Sequence[str], within: Sequence[str]) -> int:
    """Return where a run of terms first stands among others, or -1."""
    places = (n for n, term in enumerate(within) if term == run[0] and within[n : n + len(run)] == run)
    return next(places, -1) if run else -1


def _terms(text: str) -> list[str]:
    return terms(canonical(text))


def _rival_pattern(answer: str) -> str:
    """Return a pattern for other values like a name, a code or a number, or nothing if the answer is none of those."""
    if re.fullmatch(r"[A-Z][a-z]+(?: [A-Z]\w*)*", answer):
        return r"[A-Z][a-z]+(?: [A-Z]\w*)*"
    if not re.fullmatch(r"[\w ,.-]{0,12}\d[\w,.-]*", answer):
        return ""
    return re.sub(r"[A-Za-z]+|\d+", lambda run: r"\d+" if run[0].isdigit() else "[A-Za-z]+", re.escape(answer))


class _ProseReader:
    """Reads one reply to a question whose answer fits on a line.

    As in `values.py`, the gold decides what type of value is looked for, and never which claim is taken.
    """

    def __init__(self, reply: str, gold: Any, answer_type: AnswerType) -> None:
        self._gold, self._type, scoring = gold, answer_type, answer_type.scoring
        self._patterns = ReadingPatterns.of(scoring)
        self._reply, self._asked = ProseReply(reply, self._patterns), _terms(scoring.get("asked", ""))
        self._is_list = isinstance(gold, list)
        self._items = [] if gold is None else answer_type.parts(gold)
        self._accepted = [*self._items, *map(write_value, scoring.get("aliases") or ())]
        self._documents = re.compile(rf"(?<![a-z])(?:{self._patterns.document}):? ?\(?({_NUMBERS})", re.I)
        # Where the question offers the candidates, its words are no harmless echo.
        self._offers_gold = any(_find(_terms(item), self._asked) >= 0 for item in self._items)

    def answer(self) -> str | None:
        """Return the reply's answer as a line would give it, or None if it gives no single one."""
        reply = self._reply
        if not reply.claims:
            return None
        in_bold = [claim for claim in reply.claims if self._bold(claim)]
        last = reply.conclusion()
        if last and in_bold and last not in in_bold and not (reply.abstains(last) or reply.corrects(last)):
            last = None
        claim = last or reply.opening()
        if offers_another(" ".join(map(reply.own_words, reply.claims)).replace("…", "X")):
            return None
        if reply.abstains(claim) and claim not in in_bold:
            if reply.guesses():
                return None
            return self._type.render(self._gold) if self._gold in (None, [], 0) else self._type.locale.not_stated
        if self._gold in (None, []):
            return self._restored(claim) if in_bold in ([], [claim]) else None
        if last or not in_bold:
            return self._from_bold([claim]) if claim in in_bold else self._from_plain(claim)
        if any(map(reply.corrects, reply.claims[reply.claims.index(in_bold[0]) :])):
            return None
        every = [part for claim in in_bold for part in self._bold(claim)]
        if self._is_list or self._is_gold(every):
            return self._from_bold(in_bold)
        return None if self._has_twin(in_bold[0]) else self._from_bold(in_bold[:1])

    def _is_echo(self, text: str) -> bool:
        """Return whether some words only repeat the question's."""
        found = _terms(text)
        return _find(found[1:] if found[:1] == ["the"] else found, self._asked) >= 0

    def _bold(self, claim: str) -> list[str]:
        """Return what a claim has in bold, apart from labels, sources and the question's own words."""

        def is_answer(text: str) -> bool:
            if _loosely(text) in map(_loosely, self._accepted):
                return len(self._reply.spans_in(claim, "bold")) > 1 or text != self._type.locale.not_stated
            if self._type.names_documents:
                return any(map(str.isdigit, text)) and (text.isdigit() or not self._is_echo(text))
            if self._documents.match(text):
                return False
            is_abstention = not self._is_list and re.search(self._patterns.absent, text, re.I)
            return not (text.endswith((":", "：")) or is_abstention or (self._is_echo(text) and not self._offers_gold))

        return list(filter(is_answer, self._reply.spans_in(claim, "bold")))

    def _is_gold(self, parts: Sequence[str]) -> bool:
        return _loosely("".join(parts).replace(";", "")) == _loosely("".join(self._items).replace(";", ""))

    def _has_twin(self, claim: str) -> bool:
        """Return whether another claim says the same of another value, as in `It is A. It is B.`."""
        mine, others = self._frame(claim), (other for other in self._reply.claims if other is not claim)
        return any(self._frame(other) == mine and self._restored(other) != self._restored(claim) for other in others)

    def _frame(self, claim: str) -> list[str]:
        return words(re.sub(r"(?<=\s)[A-Z\d$][\w,-]*|^\S*\d\S*", "", self._reply.own_words(claim)))

    def _is_hedged(self, claim: str) -> bool:
        """Return whether the words right beside an answer in bold deny it, blur it or add a rival that is not bold."""
        bold, patterns = self._bold(claim), self._patterns
        doubted = rf"(?:{patterns.doubt}|{_VAGUE})(?: (?:it|is|in|the|{patterns.document}))* ?$"
        for mark in (mark for mark in STAND_IN.finditer(claim) if self._reply.span(mark[0]).text in bold):
            before, after = claim[max(mark.start() - 40, 0) : mark.start()], claim[mark.end() :]
            if re.search(doubted, before, re.I) or _DENIED.match(after):
                return True
            if rival := _rival_pattern(self._reply.span(mark[0]).text):
                joiner = r",? (?:and(?: also)?|&|to) |-|–" + r"|, " * (r"\d" in rival)
                follows = re.match(rf"(?:{joiner})(?:{rival})(?=[.,;)]|$| and )", after)
                if follows or re.search(rf"(?<![\w-])(?:{rival})(?: and |-|–)$", before):
                    return True
        return False

    def _from_bold(self, claims: Sequence[str]) -> str | None:
        if any(map(self._is_hedged, claims)):
            return None
        parts = [part for claim in claims for part in self._bold(claim)]
        if not (self._is_list and self._type.ordered) and not self._type.cited:
            parts = list(dict.fromkeys(parts))
        if self._is_gold(parts):
            return self._type.render(self._gold)
        if self._type.names_documents and all(map(str.isdigit, parts)):
            return "; ".join(parts)
        return self._values_in("; ".join(part.strip(_QUOTE_MARKS) for part in parts), " ".join(claims))

    def _from_plain(self, claim: str) -> str | None:
        if self._has_twin(claim):
            return None
        opening = claim.partition("\n")[0]
        is_number = not self._is_list and not self._type.names_documents and shape_of(self._items[0]) == "number"
        if is_number and re.search(r"\d", in_digits(self._without_echo(self._documents.sub("", opening)))):
            claim = opening  # the list after a number gives its working
        spans = list(map(self._reply.span, STAND_IN.findall(claim)))
        quoted = [text for kind, text in spans if kind in ("quote", "code") and not self._is_echo(text)]
        is_phrase = all(shape_of(canonical(item)) in ("name", "phrase") for item in self._items)
        longest = 2 * max(map(len, self._accepted)) + 20
        if is_phrase and (short := [text for text in quoted if len(text) <= longest]):
            if re.search(self._patterns.doubt, self._without_echo(self._reply.own_words(claim)), re.I):
                return None
            right = [text for text in short if _terms(text) in map(_terms, self._accepted)]
            return "; ".join(short[:1] if right == short and not self._is_list else short)

        def shown(mark: re.Match[str]) -> str:
            kind, text = self._reply.span(mark[0])
            is_source = kind == "italic" and _terms(text) not in map(_terms, self._accepted)
            return (
                "" if is_source or len(text) > longest or (text in quoted and kind == "quote" and " " in text) else text
            )

        lines = (line[mark.end() :] if (mark := BULLET.match(line)) else line for line in claim.split("\n"))
        return self._values_in(STAND_IN.sub(shown, "; ".join(lines).replace(":; ", ": ")), claim)

    def _restored(self, claim: str) -> str:
        return STAND_IN.sub(lambda mark: self._reply.span(mark[0]).text, claim).replace("\n", " ")

    def _without_echo(self, text: str) -> str:
        """Return a text without the question's phrases, which may hold figures, names or a `not`."""
        if self._offers_gold:
            return text
        found = list(re.finditer(r"\S+", text))
        keys, repeated = [terms(canonical(word[0]).removesuffix("'s")) for word in found], set()
        for n, key in enumerate(keys):
            if n and key and keys[n - 1] and _find([*keys[n - 1], *key], self._asked) >= 0:
                repeated |= {n - 1, n}
            elif any(map(str.isdigit, found[n][0])) and _find(key, self._asked) >= 0:
                repeated.add(n)
        own = {term for item in self._accepted for term in _terms(item)} | _NEUTRAL_WORDS
        return " ".join(word[0] for n, word in enumerate(found) if n not in repeated or own.issuperset(keys[n]))

    def _values_in(self, text: str, claim: str) -> str | None:
        """Return the answer in the words of a claim, without the sentence around it if that names no rival."""
        if self._type.names_documents:
            # Brackets hold a remark, unless they only give the number and the date of a title.
            outside = re.sub(
                rf"[(（]((?:{self._patterns.document}) ?\d+)(?:\W+[\d-]+)?[)）]", r" \1.", text, flags=re.I
            )
            named = self._documents.findall(_IN_BRACKETS.sub("", outside)) or self._documents.findall(text)
            if named and re.search(self._patterns.doubt, self._without_echo(without_remark(text)), re.I):
                return None
            return "; ".join(named) if named else self._without_echo(text)
        if self._type.cited:
            return self._with_sources(text, self._restored(claim))
        text = self._without_echo(self._documents.sub("", text).replace("()", "")).strip(" ,")
        if self._is_list:
            text = re.sub(rf"[^;,:]*(?:{self._patterns.absent})[^;,]*", self._type.locale.not_stated, text, flags=re.I)
        rest = _IN_BRACKETS.sub("", text) if self._is_list else without_remark(text)
        return self._gold_alone(rest) or (None if self._has_other_name(rest) else text)

    def _has_other_name(self, text: str) -> bool:
        """Return whether a text has the gold name and a capitalised word that may be a second one."""
        if self._is_list or shape_of(canonical(gold := self._items[0])) != "name" or gold not in text:
            return False
        known = {*_NEUTRAL_WORDS, *self._asked, *_terms(" ".join(self._accepted))}
        return not known.issuperset(word.lower() for word in re.findall(r"\b[A-Z][a-z]+", text))

    def _with_sources(self, text: str, whole: str) -> str:
        """Return values as `value [source]`. A source is any code with the shape of the gold's."""
        cited = [item for item in (self._gold if self._is_list else [self._gold]) if is_cited(item)]
        if not cited:
            return self._gold_alone(without_remark(text)) or text
        shape = re.sub(r"[A-Z]+", "[A-Z]+", re.sub(r"\d+", r"\\d+", re.escape(str(cited[0]["source"]))))
        code = re.compile(rf"(?<![\w-]){shape}(?![\w-])")
        sources = code.findall(text) or code.findall(whole)
        rest = self._without_echo(self._documents.sub("", code.sub("", text)))
        values = [write_value(item["value"]) for item in cited]
        found = self._gold_alone(rest, values) or re.sub(r"(?:; ?)+", "; ", rest).strip("; ")
        if len(said := found.split("; ")) != len(sources):
            return f"{found} [{']['.join(sources)}]"
        return "; ".join(f"{value} [{source}]" for value, source in zip(said, sources, strict=True))

    def _gold_alone(self, text: str, items: Sequence[str] = ()) -> str | None:
        """Return those of the gold's items that a text has, in its order, if nothing else in it could be one."""
        items = items or (self._items if self._is_list else self._accepted)
        has_figures = all(any(map(str.isdigit, item)) for item in items)
        left, found = _terms(in_digits(text) if has_figures else text), []
        for item in sorted(dict.fromkeys(items), key=len, reverse=True):
            run = _terms(item)
            run = run[1:] if run[:1] == ["the"] and run[1:] else run
            while (place := _find(run, left)) >= 0:
                left[place : place + len(run)] = [""] * len(run)
                found.append((place, item))
        rest = " ".join(left)
        if not found or is_in_doubt(rest.replace(" t ", "n't ")) or re.search(self._patterns.doubt, rest, re.I):
            return None
        if not self._is_list and len(found) > 1 and len({item for _, item in found}) > 1:
            return None
        unknown = [term for term in left if term and not self._is_harmless(term, text, has_figures)]
        # Scripts without capitals have no list of neutral words, so too little may be left to hold a rival.
        is_cased = any(term != term.upper() for term in unknown)
        if unknown and (is_cased or has_figures or len("".join(unknown)) >= min(map(len, items))):
            return None
        said = [item for _, item in sorted(found)]
        return "; ".join(said if self._is_list and self._type.ordered else dict.fromkeys(said))

    def _is_harmless(self, term: str, text: str, has_figures: bool) -> bool:
        """Return whether a word beside the gold could not be a rival to it."""
        if any(map(str.isdigit, term)):
            return term in self._asked and not self._offers_gold
        if has_figures:
            return not re.fullmatch(r"hundred|thousand|[bm]illion|unresolved", term)
        if term in _NEUTRAL_WORDS:
            return True
        if self._offers_gold and self._is_offered(term):
            return False
        has_capital = all(item != item.lower() for item in self._items)
        is_verb = has_capital and term in text and _FORM_OF_A_VERB.fullmatch(term)
        return bool(is_verb) or any(term[:_STEM] == asked[:_STEM] for asked in self._asked)

    def _is_offered(self, term: str) -> bool:
        """Return whether a word is in one of the question's lists or quotations that may hold candidates."""
        asked = self._type.scoring["asked"]
        offered = re.findall(r'["“„«「`][^"“”„«»「」`]*["”“»」`]|[^.?:]*(?:;|, | or )[^.?:]*', asked)
        return any(term in _terms(part) for part in offered)


def _listed_lines(reply: str) -> str:
    """Return the bullets of a reply and any line that disowns them, or else all of it."""
    lines = re.sub(r"\A(?:\d{1,4}\. .*\n)+\n(?=(?:.*\n)*- )", "", reply.strip()).splitlines()
    if not any(map(BULLET.match, lines)):
        return reply
    return "\n".join(line for line in lines if BULLET.match(line) or disowns(re.sub(r"[*“].*[*”]", "", line)))


def restate_prose(reply: str, gold: Any, answer_type: AnswerType) -> tuple[str, bool]:
    """Return a reply as it would be with an `Answer:` line, and whether the model went on to another question.

    The reply is empty if it gives no single answer.
    """
    scoring: Mapping[str, Any] = answer_type.scoring
    end = further_question(reply, len(reply) - len(reply.lstrip()))
    reply = reply[:end][-_MOST_CHARACTERS:]
    if scoring.get("lines") and gold not in (None, []):
        return _listed_lines(reply) if answer_type.in_bullets else reply, end is not None
    if re.search(r"(?im)^\W{0,8}(?:final )?answer\W{0,3}(?::|$)", reply):
        reply = (after_marker(reply) or reply).lstrip("* ") if not reply.count("**") % 2 else reply
    answer = _ProseReader(reply, gold, answer_type).answer()
    return f"Answer: {answer}" if answer else "", end is not None
