"""The proof and the shortcuts of `digest`. A lead is the corpus's own reference, and cannot be derived."""

import re
from functools import lru_cache
from typing import Any

import regex

from longgen.tasks.base.prompt import Guess, Prompt
from longgen.tasks.real_text.proof_tools import find_words, flatten, question_of, split_sentences

_RUN = regex.compile(r"[0-9]+(?:[,.][0-9]+)*|[\p{Lu}\p{Ll}\p{M}]+")
_FIRST_WORD = re.compile(r"[^\W_]")


@lru_cache(maxsize=16384)  # each cheap solver reads every sentence of a row
def _figures_and_names(sentence: str) -> list[str]:
    opening = first.start() if (first := _FIRST_WORD.search(sentence)) else 0
    runs = _RUN.findall(sentence)
    opens = bool(runs) and sentence.index(runs[0]) <= opening
    named = (
        run
        for n, run in enumerate(runs)
        if run[0].isdigit() or (run[0].isupper() and len(run) > 1 and not (opens and n == 0))
    )
    return list(dict.fromkeys(named))


def _key_facts(sentence: str, subject: str) -> list[str]:
    """Return the figures, and the words with a capital that neither open the sentence nor name the subject."""
    return [fact for fact in _figures_and_names(sentence) if fact not in subject.split()]


def _bullet(sentence: str, number: int, subject: str = "") -> dict[str, Any]:
    return {"text": sentence, "keys": _key_facts(sentence, subject), "citations": [number]}


def derive(prompt: Prompt) -> Any:
    """Return a bullet for each sentence that names the subject."""
    subject = question_of(prompt)["term"]
    naming = (own for own in prompt.documents if subject in flatten(own.text))
    found = ((sentence, own.number) for own in naming for sentence in split_sentences(own.text))
    return [_bullet(sentence, number, subject) for sentence, number in found if find_words(sentence, subject)] or None


def shortcuts(prompt: Prompt) -> list[Guess]:
    """Return a bullet for every sentence that has a key fact, or for a lead, every paragraph of its document."""
    question = question_of(prompt)
    if question.form == "lead":
        document = next(own for own in prompt.documents if own.title == question["title"])
        spans = ((own.start, own.end) for own in document.segments if own.type != "heading")
        return [Guess(flatten(document.text[a:b]), document.start + a, document.start + b) for a, b in spans]
    guesses = []
    for document in prompt.documents:
        for n, sentence in enumerate(split_sentences(document.text)):
            if (bullet := _bullet(sentence, document.number, question["term"]))["keys"]:
                start = document.start + max(document.text.find(sentence[:20]), 0)
                cues = {"first_sentences": -n, "most_facts": len(bullet["keys"])}
                guesses.append(Guess(bullet, start, start + len(sentence), cues=cues))
    return guesses


def cheap_answers(prompt: Prompt) -> dict[str, Any]:
    """Return the answers of solvers that copy text without looking for the subject."""
    question = question_of(prompt)
    if question.form == "lead":
        text = flatten(next(own.text for own in prompt.documents if own.title == question["title"]))
        return {"first_sentences/opening": " ".join(text.split()[: int(question["number"])]), "copy_everything": text}
    bullets = [[_bullet(sentence, own.number) for sentence in split_sentences(own.text)] for own in prompt.documents]
    return {
        "first_sentences/each document": [own[0] for own in bullets],
        "one_document/first": bullets[0],
        "one_document/longest": max(bullets, key=len),
        "copy_everything": [bullet for own in bullets for bullet in own],
    }
