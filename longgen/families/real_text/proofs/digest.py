"""The proof and the shortcuts of `digest`. A lead is the corpus's own reference, and cannot be derived."""

import re
import unicodedata
from itertools import groupby
from typing import Any

from longgen.drafting.prompt import Guess, Prompt
from longgen.families.real_text.proofs.reading import find_words, flatten, question_of, split_sentences


def _script_of(character: str) -> str:
    category = unicodedata.category(character)
    return "figure" if character in "0123456789" else "cased" if category in ("Lu", "Ll") or category[0] == "M" else ""


def _key_facts(sentence: str, subject: str) -> list[str]:
    """Return the figures, and the words with a capital that neither open the sentence nor name the subject."""
    marked = re.sub(r"(?<=[0-9])[,.](?=[0-9])", "0", sentence)  # so that a figure is one run
    facts, at, opened = [], 0, False
    for script, run in groupby(marked, _script_of):
        size = len(list(run))
        token, at = sentence[at : at + size], at + size
        is_name = script == "cased" and opened and token[0].isupper() and size > 1
        if (script == "figure" or is_name) and token not in subject.split() and token not in facts:
            facts.append(token)
        opened = opened or any(map(str.isalnum, token))
    return facts


def _bullet(sentence: str, number: int, subject: str = "") -> dict[str, Any]:
    return {"text": sentence, "keys": _key_facts(sentence, subject), "citations": [number]}


def derive(prompt: Prompt) -> Any:
    """Return a bullet for each sentence that names the subject and has a key fact."""
    subject = question_of(prompt)["term"]
    naming = (own for own in prompt.documents if subject in flatten(own.text))
    found = ((sentence, own.number) for own in naming for sentence in split_sentences(own.text))
    bullets = [_bullet(sentence, number, subject) for sentence, number in found if find_words(sentence, subject)]
    return [bullet for bullet in bullets if bullet["keys"]] or None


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
