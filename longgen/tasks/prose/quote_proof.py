"""The proof and the shortcuts of `quote`."""

from collections.abc import Mapping
from typing import Any

import regex

from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.base.prompt import Guess, Prompt
from longgen.tasks.real_text.proof_tools import (
    ReadQuestion,
    document_guesses,
    fills,
    find_words,
    flatten,
    name_guesses,
    only_one,
    pattern_of,
    question_of,
    split_sentences,
)

_ONE_WORD = regex.compile(r" (\p{L}[\p{L}\p{M}]*)")


def _fill(cloze: str, texts: Mapping[int, str]) -> tuple[int, str]:
    found = [(number, fill) for number, text in texts.items() for fill in fills(cloze, text)]
    return only_one(found, "sentences that fit the one with the blank")


def _after_each_use(prompt: Prompt, term: str) -> list[str | None]:
    """Return the sentence after the one with each use of a term, or None where the document ends."""
    found: list[str | None] = []
    for document in prompt.documents:
        if term in flatten(document.text):
            sentences = split_sentences(document.text)
            for sentence, following in zip(sentences, [*sentences[1:], None], strict=True):
                found += [following] * len(find_words(sentence, term))
    return found


def _follow_chain(prompt: Prompt, question: ReadQuestion, texts: Mapping[int, str]) -> int:
    here, name = _fill(question["text"], texts)
    for hop in [*pattern_of(prompt, "hop").finditer(question.rest), None]:
        others = [number for number, text in texts.items() if number != here and find_words(text, name)]
        here = only_one(others, f"other documents with '{name}'")
        if hop:
            at = only_one(find_words(texts[here], hop["text"]), f"uses of '{hop['text']}' in document {here}")
            if not (word := _ONE_WORD.match(texts[here], at + len(hop["text"]))):
                raise Unsolvable(f"no name follows '{hop['text']}'")
            name = word[1]
    return here


def derive(prompt: Prompt) -> Any:
    """Return the answer that the prompt's text gives."""
    question, texts = question_of(prompt), {own.number: flatten(own.text) for own in prompt.documents}
    if question.form == "blank":
        return _fill(question["text"], texts)[1]
    if question.form == "source":
        return only_one([number for number, text in texts.items() if question["text"] in text], "documents that say it")
    if question.form == "following":
        return _after_each_use(prompt, question["term"])[int(question["number"]) - 1]
    return _follow_chain(prompt, question, texts)


def shortcuts(prompt: Prompt) -> list[Guess]:
    """Return every name and figure, every sentence or every document, by what the question asks for."""
    form = question_of(prompt).form
    if form == "blank":
        return name_guesses(prompt)
    if form != "following":
        return document_guesses(prompt, prompt.documents)
    starts = (
        (own.start + max(own.text.find(s[:20]), 0), s) for own in prompt.documents for s in split_sentences(own.text)
    )
    return [Guess(sentence, start, start + len(sentence)) for start, sentence in starts]


def cheap_answers(prompt: Prompt) -> dict[str, Any]:
    """Return the answers of solvers that find the question's words, and then stop short."""
    question = question_of(prompt)
    if question.form == "following":
        after = _after_each_use(prompt, question["term"])
        return {"first_occurrence": after[0], "last_occurrence": after[-1]}
    if question.form == "chain":
        return {"no_hop": _fill(question["text"], {own.number: flatten(own.text) for own in prompt.documents})[0]}
    return {}
