"""The proof and the shortcuts of `versions`."""

import re
import statistics
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import regex

from longgen.core.segments import find_paragraphs
from longgen.tasks.base.blocks import ShownDocument
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.base.prompt import Guess, Prompt
from longgen.tasks.real_text.proof_tools import (
    document_guesses,
    fills,
    flatten,
    name_guesses,
    only_one,
    pattern_of,
    question_of,
    split_sentences,
    word_list,
)

_TOKEN = regex.compile(r"[0-9]+(?:,[0-9]{3})*|[\p{Lu}\p{Ll}]+|\p{L}")
_LIST_ITEM = re.compile(r"\n(?=\s*(?:[-*+|#>]|\d+[.)]))")
_ITEM_MARK = re.compile(r"^[\s#>*+-]*(?:(?:\d+(?:\.\d+)*|[^\W\d]|[ivx]+)[.)](?:\s+|$)|\d+(?:\.\d+)+\s+)?")


def _plain_words(text: str) -> tuple[str, ...]:
    """Return a sentence's words, without links' targets and without its mark or number in a list."""
    return tuple(word_list(_ITEM_MARK.sub("", re.sub(r"\]\(.*?\)|https?://\S+", " ", text))))


def _revisions(prompt: Prompt) -> list[ShownDocument]:
    """Return the revisions of the work that the question names, oldest first."""
    found = [document for document in prompt.documents if document.title == question_of(prompt)["title"]]
    if len({document.date for document in found} - {None}) < len(found):
        raise Unsolvable("the revisions do not all have dates of their own")
    return sorted(found, key=lambda document: document.date or "")


def _section(prompt: Prompt, date: str) -> list[str]:
    """Return the sentences under the question's heading in the revision of a date."""
    document = only_one([own for own in _revisions(prompt) if own.date == date], f"revisions of {date}")
    wanted, text = _plain_words(question_of(prompt)["heading"]), document.text
    headings = [segment for segment in find_paragraphs(text) if segment.type == "heading"]
    n = only_one(
        [n for n, own in enumerate(headings) if _plain_words(text[own.start : own.end]) == wanted], "such headings"
    )
    body = text[headings[n].end : headings[n + 1].start if n + 1 < len(headings) else len(text)]
    sentences = (sentence for item in _LIST_ITEM.split(body) for sentence in split_sentences(item))
    return [re.sub(r"^[-*+] ", "", sentence) for sentence in sentences if _plain_words(sentence)]


def _compared(prompt: Prompt) -> tuple[list[str], list[str]]:
    """Return the section that the answer's sentences are in, and the one that lacks them."""
    question = question_of(prompt)
    early, late = _section(prompt, question["date"]), _section(prompt, question["other"])
    return (late, early) if question.form == "added" else (early, late)


def _copies(prompt: Prompt) -> dict[int, ShownDocument]:
    title, pattern = question_of(prompt)["title"], pattern_of(prompt, "copy_title")
    titled = ((pattern.fullmatch(document.title), document) for document in prompt.documents)
    return {
        int(match["number"]): document
        for match, document in titled
        if match and match["title"].lower() == title.lower()
    }


def _blanks(prompt: Prompt) -> list[list[str]]:
    """Return what each copy has in each of the question's blanks."""
    texts = [flatten(document.text) for document in _copies(prompt).values()]
    clozes = [line.removeprefix("- ") for line in question_of(prompt)["text"].split("\n")]
    return [[only_one(fills(cloze, text), "places in one copy that fit a blank") for text in texts] for cloze in clozes]


def _most(values: Sequence[str]) -> str:
    return only_one(statistics.multimode(values), "values that the most copies have")


def derive(prompt: Prompt) -> Any:
    """Return the answer that the prompt's text gives."""
    question = question_of(prompt)
    if question.form == "majority":
        return [_most(values) for values in _blanks(prompt)]
    if question.form == "differences":
        words = {number: document.text.split() for number, document in _copies(prompt).items()}
        places = zip(words[int(question["number"])], zip(*words.values(), strict=True), strict=True)
        disputed = ([word, *others] for word, others in places if others.count(word) < len(others))
        tokens = (token for place in disputed for token in zip(*map(_TOKEN.findall, place), strict=True))
        return [token for token, *values in tokens if token != _most(values)] or None
    if question.form in ("added", "removed"):
        having, lacking = _compared(prompt)
        known = set(map(_plain_words, lacking))
        return [sentence for sentence in having if _plain_words(sentence) not in known] or None
    if question.form == "changed":
        revisions = _revisions(prompt)
        texts = [[word for s in _section(prompt, own.date or "") for word in _plain_words(s)] for own in revisions]
        return sorted(own.number for n, own in enumerate(revisions) if n and texts[n] != texts[n - 1]) or None
    if question.form == "in_force":
        current = [own for own in _revisions(prompt) if (own.date or "") <= question["date"]][-1]
        return only_one(fills(question["text"], flatten(current.text)), "places that fit the blank")
    holders = [own.number for own in _revisions(prompt) if question["text"] in flatten(own.text)]
    return holders[0 if question.form == "first_revision" else -1]


def shortcuts(prompt: Prompt) -> list[Guess]:
    """Return the revisions, the wordings of a blank, a section's sentences, or a copy's names and figures."""
    question = question_of(prompt)
    if question.form in ("first_revision", "last_revision", "changed"):
        return document_guesses(prompt, _revisions(prompt))
    if question.form in ("added", "removed"):
        sentences = _compared(prompt)[0]
        return [Guess(s, 0, 0, cues={"last_in_section": n, "longest": len(s)}) for n, s in enumerate(sentences)]
    if question.form == "differences":
        copy = _copies(prompt)[int(question["number"])]
        values = [guess for guess in name_guesses(replace(prompt, documents=[copy])) if " " not in guess.value]
        return [replace(guess, cues={"odd_value/commonest": copy.text.count(guess.value)}) for guess in values]
    if question.form == "majority":
        # Each value is listed once. How many copies have it in its place is the answer, and so is no cue.
        first = next(iter(_copies(prompt).values()))
        return [
            Guess(
                value,
                0,
                0,
                cues={
                    "odd_value/rarest": -(first.text.count(value) - (value == values[0])),
                    "one_copy/first": value == values[0],
                    "one_copy/last": value == values[-1],
                },
                part=part,
            )
            for part, values in enumerate(_blanks(prompt))
            for value in sorted(set(values))
        ]
    found = [(fill, own) for own in _revisions(prompt) for fill in fills(question["text"], flatten(own.text))]
    dated = document_guesses(prompt, [own for _, own in found])
    return [replace(guess, value=fill, cues={}) for guess, (fill, _) in zip(dated, found, strict=True)]


def cheap_answers(prompt: Prompt) -> dict[str, Any]:
    """Return the answers of solvers that quote a whole section, or name every revision that has an earlier one."""
    if question_of(prompt).form == "changed":
        return {"all_or_none/all": [own.number for own in _revisions(prompt)[1:]], "all_or_none/none": None}
    return {"copy_everything": _compared(prompt)[0]} if question_of(prompt).form in ("added", "removed") else {}
