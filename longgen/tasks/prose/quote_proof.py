"""The proof and the shortcuts of `quote`."""

from typing import Any

import regex

from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.base.prompt import Guess, Prompt
from longgen.tasks.real_text.proof_tools import (
    BLANK,
    ReadQuestion,
    document_guesses,
    documents_with,
    fills,
    find_words,
    name_guesses,
    only_one,
    pattern_of,
    question_of,
    sentences_by_start,
    split_sentences,
)

_ONE_WORD = regex.compile(r" (\p{L}[\p{L}\p{M}]*)")


def _fill(prompt: Prompt, cloze: str) -> tuple[int, str]:
    texts = documents_with(prompt, cloze.replace(BLANK, " "))
    found = [(number, fill) for number, text in texts.items() for fill in fills(cloze, text)]
    return only_one(found, "sentences that fit the one with the blank")


def _after_each_use(prompt: Prompt, term: str) -> list[str | None]:
    """Return the sentence after the one with each use of a term, or None where the document ends."""
    found: list[str | None] = []
    texts = documents_with(prompt, term)
    for document in prompt.documents:
        if term in texts.get(document.number, ""):
            sentences = split_sentences(document.text)
            for sentence, following in zip(sentences, [*sentences[1:], None], strict=True):
                found += [following] * len(find_words(sentence, term))
    return found


def _follow_chain(prompt: Prompt, question: ReadQuestion) -> int:
    here, name = _fill(prompt, question["text"])
    for hop in [*pattern_of(prompt, "hop").finditer(question.rest), None]:
        texts = documents_with(prompt, name)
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
    question = question_of(prompt)
    if question.form == "blank":
        return _fill(prompt, question["text"])[1]
    if question.form == "source":
        texts = documents_with(prompt, question["text"])
        return only_one([number for number, text in texts.items() if question["text"] in text], "documents that say it")
    if question.form == "following":
        return _after_each_use(prompt, question["term"])[int(question["number"]) - 1]
    return _follow_chain(prompt, question)


def shortcuts(prompt: Prompt) -> list[Guess]:
    """Return every name and figure, every sentence or every document, by what the question asks for."""
    form = question_of(prompt).form
    if form == "blank":
        return name_guesses(prompt)
    if form != "following":
        return document_guesses(prompt, prompt.documents)
    return [
        Guess(sentence, document.start + start, document.start + start + len(sentence))
        for document in prompt.documents
        for start, sentence in sentences_by_start(document.text).items()
    ]


def cheap_answers(prompt: Prompt) -> dict[str, Any]:
    """Return the answers of solvers that find the question's words, and then stop short."""
    question = question_of(prompt)
    if question.form == "following":
        after = _after_each_use(prompt, question["term"])
        return {"first_occurrence": after[0], "last_occurrence": after[-1]}
    if question.form == "chain":
        return {"no_hop": _fill(prompt, question["text"])[0]}
    return {}
