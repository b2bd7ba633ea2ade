"""The proof and the shortcuts of `mentions`."""

import re
from typing import Any

from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.base.prompt import Guess, Prompt
from longgen.tasks.real_text.proof_tools import (
    ReadQuestion,
    document_guesses,
    documents_with,
    find_words,
    only_one,
    question_of,
)


def _numbers(prompt: Prompt, term: str) -> set[int]:
    return {number for number, text in documents_with(prompt, term).items() if find_words(text, term)}


def _first_use(prompt: Prompt, term: str) -> tuple[int, int]:
    """Return the place of the first document with a term among the others, and the term's place in it."""
    texts = documents_with(prompt, term)
    uses = (find_words(texts.get(document.number, ""), term) for document in prompt.documents)
    if first := next(((n, places[0]) for n, places in enumerate(uses) if places), None):
        return first
    raise Unsolvable(f"no document has '{term}'")


def _listed_terms(question: ReadQuestion) -> list[str]:
    return re.findall(r'"([^"]+)"', question["terms"])


def derive(prompt: Prompt) -> Any:
    """Return the answer that the prompt's text gives."""
    question = question_of(prompt)
    if question.form == "order":
        return sorted(_listed_terms(question), key=lambda term: _first_use(prompt, term))
    numbers = _numbers(prompt, question["term"])
    if question.form in ("earliest", "latest"):
        holders = [document for document in prompt.documents if document.number in numbers]
        if not all(document.date for document in holders):
            raise Unsolvable("a document with the term has no date")
        best = (min if question.form == "earliest" else max)(document.date or "" for document in holders)
        return only_one([document.number for document in holders if document.date == best], "documents on that date")
    if question.form == "count":
        return len(numbers)
    if question.form != "which":
        others = _numbers(prompt, question["other"])
        numbers = numbers & others if question.form == "both" else numbers - others
    return sorted(numbers) or None


def shortcuts(prompt: Prompt) -> list[Guess]:
    """Return every document, every possible count, or the terms that are to be ordered."""
    question = question_of(prompt)
    if question.form == "count":
        return [Guess(count, 0, 0, features={"count": count}) for count in range(len(prompt.documents) + 1)]
    if question.form == "order":
        return [
            Guess(term, 0, 0, cues={"as_listed": n, "most_frequent/term": -prompt.body.count(term)})
            for n, term in enumerate(_listed_terms(question))
        ]
    return document_guesses(prompt, prompt.documents)


def cheap_answers(prompt: Prompt) -> dict[str, Any]:
    """Return the answers of solvers that name all the documents or none, or that drop one condition."""
    question = question_of(prompt)
    if question.form not in ("which", "both", "without"):
        return {}
    every = {document.number for document in prompt.documents}
    answers: dict[str, Any] = {"all_or_none/all": sorted(every), "all_or_none/none": None}
    if question.form != "which":
        others = _numbers(prompt, question["other"])
        answers["condition_dropped/second"] = sorted(_numbers(prompt, question["term"])) or None
        answers["condition_dropped/first"] = sorted(others if question.form == "both" else every - others) or None
    return answers
