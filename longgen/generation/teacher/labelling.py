"""Gives a teacher's reply the `Answer:` label that its row's prompt asks for. The scorer then judges the result."""

import re

from longgen.core.rows import Gold
from longgen.scoring.extract import MAX_BARE_WORDS
from longgen.scoring.numbered import with_numbered_labels
from longgen.scoring.remarks import BULLET
from longgen.tasks.grading import answer_type_of
from longgen.wording.locale import ENGLISH

_ENDS_SENTENCE = re.compile(r"[.!:。][\"'”*)]*\s*$")


def with_label(text: str, gold: Gold) -> str | None:
    """Return a reply with its answer's label tidied, or added if it has none. None means that it has no place."""
    first = gold.parts[0]
    answer_type = answer_type_of(first)
    label = answer_type.locale.answer_label
    if len(gold.parts) > 1:
        return with_numbered_labels(text, len(gold.parts), answer_type.locale)
    usual = answer_type.completion(first.answer, "")
    if not usual.startswith(f"{label}:"):
        return text
    names = "|".join(map(re.escape, dict.fromkeys([label, ENGLISH.answer_label])))
    labels = re.compile(rf"(?:^[ >#]*|(?<=[.!?]) |(?<=。))[*_]*(?:final )?(?:{names})[*_]* ?[:：]", re.I | re.M)
    found = list(labels.finditer(text))
    if usual.startswith(f"{label}:\n"):
        return text if found else _before_list(text, label)
    if not found:
        return _before_last_sentence(text, label)
    lead, answer = text[: found[-1].start()], text[found[-1].end() :]
    return None if "\n" in answer else _joined(lead, f"{label}: {answer.replace('**', '').strip()}")


def split_at_label(text: str, gold: Gold) -> tuple[str, str]:
    """Return the steps of a reply from `with_label`, and its labelled answer. A reply with no label has no steps."""
    label = answer_type_of(gold.parts[0]).locale.answer_label + (" 1" if len(gold.parts) > 1 else "")
    found = list(re.finditer(rf"^[ >#*_-]*(?:final )?{re.escape(label)}[*_]* ?[:：][*_]*", text, re.I | re.M))
    return (text[: found[-1].start()].strip(), f"{label}:{text[found[-1].end() :]}") if found else ("", text)


def _joined(lead: str, answer: str) -> str:
    return f"{lead}\n{answer}" if lead and not lead.endswith("\n") else lead + answer


def _before_list(text: str, label: str) -> str:
    """Label an answer of several lines, which starts at the first bullet."""
    lines = text.splitlines(keepends=True)
    first = next((n for n, line in enumerate(lines) if BULLET.match(line)), 0)
    return _joined("".join(lines[:first]), f"{label}:\n{''.join(lines[first:])}")


def _before_last_sentence(text: str, label: str) -> str | None:
    """Label what follows the last line of prose. A list is labelled whole, so its last item never passes alone."""
    lines = text.splitlines(keepends=True)
    prose = [n for n, line in enumerate(lines[:-1]) if _ENDS_SENTENCE.search(line) and not BULLET.match(line)]
    first = prose[-1] + 1 if prose else 0
    items = [line[mark.end() :] if (mark := BULLET.match(line)) else line for line in lines[first:] if line.strip()]
    answer = "; ".join(item.replace("**", "").strip() for item in items)
    if len(answer.split()) > MAX_BARE_WORDS:
        return None
    return f"{''.join(lines[:first]).rstrip()}\n\n{label}: {answer}".lstrip()
