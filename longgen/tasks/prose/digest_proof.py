"""The proof and the shortcuts of `digest`. A lead is the corpus's own reference, and cannot be derived."""

import re
from functools import cache, lru_cache
from typing import Any

from longgen.tasks.base.blocks import ShownDocument
from longgen.tasks.base.prompt import Guess, Prompt
from longgen.tasks.real_text.proof_tools import (
    cased_letters,
    documents_with,
    find_words,
    flatten,
    question_of,
    sentences_by_start,
    split_sentences,
)

_FIRST_WORD = re.compile(r"[^\W_]")


@cache
def _key_fact() -> re.Pattern[str]:
    """Return the pattern of a figure, or of a word with a capital."""
    capital, small = cased_letters()
    letter = f"[{capital}{small}\u0300-\u036f]"
    return re.compile(rf"[{capital}0-9](?:(?<=\d)[0-9]*(?:[,.][0-9]+)*|(?<!{letter}.){letter}+)")


def _bullet(sentence: str, number: int, subject: str) -> dict[str, Any]:
    """Its `keys` are the figures, and the words with a capital that neither open the sentence nor name the subject."""
    opening = first.start() if (first := _FIRST_WORD.search(sentence)) else 0
    facts = dict.fromkeys(_key_fact().findall(sentence, opening + sentence[opening : opening + 1].isalpha()))
    for word in subject.split():
        facts.pop(word, None)
    return {"text": sentence, "keys": list(facts), "citations": [number]}


@lru_cache(maxsize=256)  # each cheap solver reads every sentence of a row
def _bullets(text: str, number: int, subject: str) -> dict[int, dict[str, Any]]:
    """Return a bullet for each sentence of a document, by where the sentence starts."""
    return {start: _bullet(sentence, number, subject) for start, sentence in sentences_by_start(text).items()}


def derive(prompt: Prompt) -> Any:
    """Return a bullet for each sentence that names the subject."""
    subject = question_of(prompt)["term"]
    texts = documents_with(prompt, subject)
    naming = (document for document in prompt.documents if subject in texts.get(document.number, ""))
    found = ((sentence, document.number) for document in naming for sentence in split_sentences(document.text))
    return [_bullet(sentence, number, subject) for sentence, number in found if find_words(sentence, subject)] or None


def _named_document(prompt: Prompt) -> ShownDocument:
    return next(document for document in prompt.documents if document.title == question_of(prompt)["title"])


def shortcuts(prompt: Prompt) -> list[Guess]:
    """Return a bullet for every sentence that has a key fact, or for a lead, every paragraph of its document."""
    question = question_of(prompt)
    if question.form == "lead":
        document = _named_document(prompt)
        spans = ((segment.start, segment.end) for segment in document.segments if segment.type != "heading")
        return [Guess(flatten(document.text[a:b]), document.start + a, document.start + b) for a, b in spans]
    guesses = []
    for document in prompt.documents:
        for n, (place, bullet) in enumerate(_bullets(document.text, document.number, question["term"]).items()):
            if bullet["keys"]:
                start, cues = document.start + place, {"first_sentences": -n, "most_facts": len(bullet["keys"])}
                guesses.append(Guess(bullet, start, start + len(bullet["text"]), cues=cues))
    return guesses


def cheap_answers(prompt: Prompt) -> dict[str, Any]:
    """Return the answers of solvers that copy text without looking for the subject."""
    question = question_of(prompt)
    if question.form == "lead":
        text = flatten(_named_document(prompt).text)
        return {"first_sentences/opening": " ".join(text.split()[: int(question["number"])]), "copy_everything": text}
    bullets = [list(_bullets(shown.text, shown.number, question["term"]).values()) for shown in prompt.documents]
    return {
        "first_sentences/each document": [of_document[0] for of_document in bullets],
        "one_document/first": bullets[0],
        "one_document/longest": max(bullets, key=len),
        "copy_everything": [bullet for of_document in bullets for bullet in of_document],
    }
