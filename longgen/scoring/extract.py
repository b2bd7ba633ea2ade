"""Finds the part of a reply that gives its answer. Nothing here sees the gold."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from longgen.scoring.markup import plain
from longgen.scoring.remarks import (
    BULLET,
    CORRECTION,
    continues,
    count_sentences,
    look_alike,
    names_source,
    offers_another,
)

MAX_BARE_WORDS = 60

LINE_START = r"^(?:[^\w\n]|_){0,12}"
"""A pattern for what may stand before a label on its line: Markdown, a bullet, a quote or an emoji."""
QUALIFIER = r"(?:(?:my|the|our) )?(?:(?:final|correct|corrected|right|revised|updated|short|exact) )?"
"""A pattern for the words that may stand before `answer` in a label."""

# Only where a sentence starts: a prompt that is echoed quotes `Answer:` in the middle of one.
_LABEL = re.compile(
    rf"(?:{LINE_START}|(?<=[.!?] )[*_]{{0,3}})(?:(?:so|thus|hence|therefore|finally|{CORRECTION}),? [*_]{{0,3}}){{0,2}}"
    rf"(?:here(?:['’]s| is) )?{QUALIFIER}answer(?: \(final\))?[*_]{{0,3}}(?: ?[:：][*_]{{0,3}}|[ \t]*$| [-–—=→] )",
    re.I | re.M,
)
_WORD_OF_LABEL = re.compile("answer", re.I)
# These words after `the answer is` start a remark on the answer.
_NOT_A_REMARK = (
    r"(?![\s*]*(?-i:based|found|(?:in|from|on)(?! \d)|supported|derived|given|stated|mentioned|taken|confirmed|correct"
    r"|right|wrong|incorrect|clear|clearly|explicitly|directly|indeed|still|also|because|that|what|the same"
    r"|not(?! stated))\b)"
)
_PHRASE = re.compile(
    rf"(?:\b(?:my|the|our) |^)(?P<final>(?:final|correct|right|actual) )?answer(?: to (?:the|this|your) question)?"
    rf" (?:is|would be|should be)\b[*_]{{0,3}}:?{_NOT_A_REMARK}",
    re.I | re.M,
)
_CORRECTED = re.compile(
    rf"(?:{LINE_START}|(?<=[.!?] ))(?:{CORRECTION}[\s,.!:*—–-]{{1,4}}){{1,3}}"
    rf"(?:(?:it(?:['’]s| is| was)|(?:it|that) should be|make that|I meant?)\b(?: actually)?:?{_NOT_A_REMARK}"
    r"|(?=(?:the )?(?-i:[A-Z\d])(?<!I)\S{0,30}(?: (?-i:[A-Z\d])\S{0,30}){0,3}(?: [a-z]+)?[ \t.]*$))",
    re.I | re.M,
)
_CORRECTS = re.compile(rf"\b(?:{CORRECTION}|mistake|re-?check\w*|double-check\w*|let me)\b", re.I)
_RESTATED = re.compile(
    r"\b(?:it should be|I (?:think|believe) it(?:['’]s| is| was)|the (?:correct|right|actual) \w+ (?:is|was))\b:?"
    + _NOT_A_REMARK,
    re.I,
)
_BOX = re.compile(r"(?:\$\$?|\\[(\[])? ?\\(?:boxed|fbox) ?\{")
_LEADS_TO_BOX = re.compile(r"(?:\b(?:is|are|was|were|be)|[=:])[\s*]*\Z")
_DOUBTED = re.compile(r"\b(?:or|not|either|maybe|perhaps|possibly|alternatively)(?: it is)?[\s,:*]*\Z", re.I)
_CONDITIONAL = re.compile(r"(?:^|(?<=\. ))If [^.\n]{1,200}\banswer (?:is|would be)\b", re.M)
_BOLD_LAST_LINE = re.compile(r"(?:\n|(?<=\n[✅👉] ))\*\*(?=[^*\n]{1,200}\*\*\.?\s*\Z)")
_NO_ANSWER = re.compile(r"[\s*_\"]*(?:<(?:value|number|name|word|holder|item|your answer|a few words)>[^\n]*\s*)?")
_FURTHER_QUESTION = re.compile(
    rf"{LINE_START}(?:(?:next|new|another|bonus|follow-up) )?(?:question|Q|user|human|problem|instruction)"
    rf"(?: ?\d{{1,3}})?[*_]{{0,3}} ?[:：]"
    rf"|^(?![^\w\n]{{0,500}}(?:is (?:that|this|it)|(?:did|am|have|was) I|are you)\b)[^\n]{{8,500}}[?？؟][*_ \t]*\n\s*"
    rf"(?={LINE_START}answer\b)",
    re.I | re.M,
)
_QUESTION_IN_LINE = re.compile(r" (?=(?:Question|Q): )")
_SOURCE_SENTENCE = re.compile(r"\. (?=Source\b)")
_LOOK_BACK = 40


def after_prefix(prefix: str, text: str, *, paragraphs: bool) -> tuple[str, bool]:
    """Return the whole reply of a model that went on from an answer prefix, and whether it wrote more than that.

    A base model does not stop after its answer. The answer ends where the prefix recurs, and unless it may have
    `paragraphs`, at a blank line that no further item follows.
    """
    text = text.lstrip().removeprefix(prefix).lstrip()
    label = re.escape(prefix.rstrip(":1 "))
    blank = "" if paragraphs else rf"|(?<!\s)(?:[^\S\n]*\n){{2}}(?!\s*{label} \d|{BULLET.pattern})"
    answer, *more = re.split(rf"\n{re.escape(prefix)}{blank}", text, maxsplit=1)
    return f"{prefix} {answer}", bool(more)


def has_marker(text: str) -> bool:
    """Return whether a text holds anything that would be taken for the start of an answer, or of a new question."""
    return any(_find_labels(text)) or any(pattern.search(text) for pattern in (_PHRASE, _CORRECTED, _FURTHER_QUESTION))


def further_question(text: str, answered: int) -> int | None:
    """Return where a model, having answered at this place, goes on to a question of its own. None if it does not.

    A model that doubts its answer may ask the question again. That is no further question.
    """
    line_end = text.find("\n", answered)
    found = _FURTHER_QUESTION.search(text, line_end) if line_end >= 0 else None
    if found is None or _CORRECTS.search(text, line_end, found.end()):
        return None
    return found.start()


def _find_labels(text: str) -> Iterator[re.Match[str]]:
    """Yield every label. The whole pattern is slow, so it is tried only on the lines that have its one fixed word."""
    end = 0
    while word := _WORD_OF_LABEL.search(text, end):
        start, end = text.rfind("\n", 0, word.start()) + 1, text.find("\n", word.end()) + 1 or len(text)
        yield from _LABEL.finditer(text, start, end)


def _labels(text: str) -> list[re.Match[str]]:
    """Return the labels that something follows, other than the prompt's own placeholder."""
    found = list(_find_labels(text))
    ends = [*(label.start() for label in found[1:]), len(text)]
    return [label for label, end in zip(found, ends, strict=False) if not _NO_ANSWER.fullmatch(text, label.end(), end)]


@lru_cache(maxsize=4)  # one reply is read for its answer, for its label, and against each alias
def _without_further_questions(text: str) -> str:
    if first := next(_find_labels(text), None):
        text = text[: first.end()] + _QUESTION_IN_LINE.sub("\n", text[first.end() :])
    labels = _labels(text)
    if len(labels) > 1 and "final" in labels[-1][0].lower() and "final" not in labels[0][0].lower():
        return text  # the questions were steps on the way
    first_line = text.lstrip().partition("\n")[0]
    starts = [mark.end() for mark in (*labels[:1], _PHRASE.search(text), _BOX.search(text)) if mark]
    if continues(first_line, "") and _FURTHER_QUESTION.match(text.lstrip()[len(first_line) :].lstrip()):
        starts.append(0)  # a bare answer
    if not starts:
        return text
    return text[: further_question(text, len(text) - len(text[min(starts) :].lstrip()))]


def _box_start(text: str, after: int | None) -> int | None:
    """Return the place of the first box on the last line that has one, if that gives a later answer than `after`."""
    if not (boxes := [box.start() for box in _BOX.finditer(text, after or 0)]):
        return None
    line = text.rfind("\n", 0, boxes[-1]) + 1
    first = next(box for box in boxes if box >= line)
    if after is None:
        return first
    # A box within a labelled answer may be only one of its items.
    within = not text[after:line].strip() or BULLET.match(text, line)
    return first if not within or _LEADS_TO_BOX.search(text[max(after, first - _LOOK_BACK) : first]) else None


@lru_cache(maxsize=4)
def _answer_start(text: str) -> int | None:
    """Return where a reply's last one-line answer starts: after a label or a phrase like one, or at a box."""
    labels = _labels(text)
    labelled = labels[-1].end() if labels else None
    before, start = (labels[-1].start() if labels else 0), labelled
    # After a label, `the answer is` more often explains the answer than changes it.
    doubt = _CORRECTS.search(text, labelled) if labelled else None
    for phrase in _PHRASE.finditer(text, labelled or 0):
        if labelled is None or phrase["final"] or (doubt and doubt.start() < phrase.start()):
            before, start = phrase.start(), phrase.end()
    if (box := _box_start(text, start)) is not None:
        before = start = box
    if start is None:
        return None
    corrections = list(_CORRECTED.finditer(text, start + 1))
    if doubt := _CORRECTS.search(text, start):
        corrections += _RESTATED.finditer(text, doubt.end())
    if corrections:
        return max(correction.end() for correction in corrections)
    if len(cases := list(_CONDITIONAL.finditer(text))) > 1 and cases[-1].end() == start:
        return cases[0].end()  # so that the later cases count as second guesses
    doubted = _DOUBTED.search(text, max(before - _LOOK_BACK, 0), before)
    return doubted.start() if doubted else start


def after_marker(text: str) -> str | None:
    """Return what follows the last `Answer:`, up to any further question, or None if there is no such label."""
    text = _without_further_questions(text)
    return text[labels[-1].end() :] if (labels := _labels(text)) else None


def _from_json(text: str) -> str:
    """Turn a reply that is a JSON object with an `answer` into a labelled one."""
    if text.lstrip().startswith("{"):
        with suppress(ValueError, RecursionError):
            for name, value in json.loads(text, parse_float=str).items():
                if re.fullmatch(r"(?i)(?:final.?)?answer", name) and value is not None:
                    return f"Answer: {'; '.join(map(str, value)) if isinstance(value, list) else value}"
    return text


def _answer_lines(rest: str, *, with_source: bool) -> tuple[list[str], bool]:
    """Return the lines of the answer that `rest` starts with, and whether any line follows them."""
    lines = [plain(line) if not BULLET.match(line) else line for line in rest.split("\n")]
    lines = lines[next((n for n, line in enumerate(lines) if line.strip(" _:")), 0) :]
    if lines[0].endswith(":"):  # it introduces a list
        lines[1:] = lines[next((n for n in range(1, len(lines)) if lines[n]), 1) :]
    count = next((n for n in range(1, len(lines)) if not continues(lines[n], lines[0])), len(lines))
    remarks = [line for line in lines[count:] if line]
    kept = [line for line in remarks[:1] if with_source and names_source(line)]
    rivals = [line for line in remarks if offers_another(line)]
    if count == len(remarks) == 1 and continues(remarks[0], lines[0]) and look_alike(remarks[0], lines[0]):
        rivals = remarks
    kept += [f"or {line}" for line in rivals[:1]]
    return lines[:count] + kept, count < len(lines)


def _starts_with_figure(line: str) -> bool:
    """Return whether a line such as `48. It is in Document 3.` starts with its answer, and not with a list's number."""
    number = re.match(r"\s*(\d+)\.", line)
    return number is not None and (number[1] != "1" or count_sentences(line) > 1)


def answer_text(reply: str, *, with_source: bool = False) -> tuple[str | None, bool]:
    """Return the answer with its lines joined by `; `, and whether the reply went on after it.

    With nothing that marks an answer, a short reply is its own answer and a long one has none. `with_source` keeps a
    `Source:` line that follows the answer.
    """
    answered = _without_further_questions(reply)
    text = _from_json(answered)
    start = _answer_start(text)
    is_long = len(text.split(maxsplit=MAX_BARE_WORDS)) > MAX_BARE_WORDS
    if start is None and is_long and (bold := _BOLD_LAST_LINE.search(text)):
        start = bold.start()
    if start is not None:
        items, finished = _answer_lines(text[start:], with_source=with_source)
    elif is_long:
        return None, False
    else:
        items, finished = [line for line in text.splitlines() if line.strip()], False
        items = items[:1] + [line for line in items[1:] if not re.match(r"(?i)\W*confidence\W", line)]
    if len(items) > 1 and items[0].rstrip("* ").endswith(":"):
        items = items[1:]
    if len(items) != 1 or not _starts_with_figure(items[0]):
        items = [line[match.end() :] if (match := BULLET.match(line)) else line for line in items]
    joined = "; ".join(filter(None, map(plain, items))).strip(" _")
    joined = _SOURCE_SENTENCE.sub(", ", joined) if with_source else joined
    return joined or None, finished or len(answered) < len(reply)


def is_marked(reply: str) -> bool:
    """Return whether a reply shows where its answer starts."""
    return _answer_start(_without_further_questions(reply)) is not None
