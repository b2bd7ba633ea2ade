"""The answers to several numbered questions on one context: how they are written, and how a reply is split up."""

import re
from collections.abc import Sequence
from typing import Any

from longgen.scoring.answer_types.base import AnswerType
from longgen.scoring.extract import LINE_START, QUALIFIER, further_question
from longgen.wording.locale import ENGLISH, Locale

_EMPHASIS = r"[*_]{0,3}"
_LIST_NUMBER = re.compile(rf"^[ \t>#*_-]{{0,8}}\(?(\d{{1,3}})[.):]{_EMPHASIS}(?:\s|$)", re.MULTILINE)
_HEADING = re.compile(
    rf"{LINE_START}(?:(?:now|next|for),? ){{0,2}}(?:Q|Question) ?\d{{1,3}}\b", re.MULTILINE | re.IGNORECASE
)


def write_numbered(answers: Sequence[tuple[AnswerType, Any]], working: str) -> str:
    """Return the completion for several questions: all the worked steps, then `Answer 1: ...` for each in turn."""
    lines = []
    for number, (answer_type, gold) in enumerate(answers, 1):
        gap = " " if answer_type.one_line or gold is None else "\n"
        lines.append(f"{answer_type.locale.answer_label} {number}:{gap}{answer_type.render(gold)}")
    return "\n\n".join(filter(None, [working, "\n".join(lines)]))


def _labelled(reply: str, locale: Locale) -> list[re.Match[str]]:
    labels = "|".join(map(re.escape, dict.fromkeys([locale.answer_label, ENGLISH.answer_label])))
    pattern = rf"{LINE_START}{QUALIFIER}(?:{labels})(?: to question)? ?#?(\d{{1,3}}){_EMPHASIS} ?[:：]{_EMPHASIS}"
    return list(re.finditer(pattern, reply, re.MULTILINE | re.IGNORECASE))


def with_numbered_labels(reply: str, count: int, locale: Locale) -> str:
    """Turn a reply that is one numbered list, with an item for each question, into `Answer 1: ...` lines."""
    numbers = [int(mark[1]) for mark in _LIST_NUMBER.finditer(reply)]
    if _labelled(reply, locale) or numbers != list(range(1, count + 1)):
        return reply
    return _LIST_NUMBER.sub(lambda mark: f"{locale.answer_label} {mark[1]}:{mark[0][-1]}", reply)


def split_numbered(reply: str, count: int, locale: Locale) -> list[tuple[str, bool]]:
    """Split a reply to `count` questions into a reply to each.

    Answers are marked `Answer 3:`, or else are the items of a numbered list. Where a number recurs, the last counts,
    unless it follows a further question that the model made up after it had answered them all.

    Returns:
        For each question, its part of the reply, and whether the reply ends with that part. The part is empty if
        the question was not answered.
    """
    marks = _labelled(reply, locale) or list(_LIST_NUMBER.finditer(reply))
    parts = [("", True)] * count
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        if 1 <= int(mark[1]) <= count:
            text = _HEADING.split(reply[mark.end() : following.start() if following else len(reply)])[0]
            parts[int(mark[1]) - 1] = (f"{locale.answer_label}: {text.strip()}", following is None)
            complete = all(part for part, _ in parts)
            if following and complete and further_question(reply[: following.end()], mark.end()) is not None:
                break
    return parts


def split_prose(reply: str, count: int, question_word: str) -> list[tuple[str, bool]]:
    """Do as `split_numbered` does for a reply in prose, whose parts have headings or else are a numbered list.

    `question_word` is a pattern for the word that stands before the number in a heading. Where a part has a list of
    its own, only the number that is due next starts another part.
    """
    heading = rf"{LINE_START}(?:{question_word}) ?#?(\d{{1,3}})\b[*_]{{0,3}} ?[:：.)]?[*_]{{0,3}}"
    marks = list(re.finditer(heading, reply, re.MULTILINE | re.IGNORECASE))
    if not marks:
        for mark in _LIST_NUMBER.finditer(reply):
            if not mark[0][0].isspace() and int(mark[1]) > (int(marks[-1][1]) if marks else 0):
                marks.append(mark)
    parts = [("", True)] * count
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        if 1 <= int(mark[1]) <= count:
            text = reply[mark.end() : following.start() if following else len(reply)].strip()
            line, _, rest = text.partition("\n")
            repeats_question = rest.strip() and (line.rstrip("*_ ").endswith(("?", "？")) or line.count("**") == 1)
            parts[int(mark[1]) - 1] = (rest.strip() if repeats_question else text, following is None)
    return parts
