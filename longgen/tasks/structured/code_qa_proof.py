"""The proof and the shortcuts of `code_qa`."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

from stringzilla import contains

from longgen.reading.syntax.languages import language_of
from longgen.tasks.base.blocks import ShownDocument
from longgen.tasks.base.prompt import Guess, Prompt
from longgen.tasks.real_text.proof_tools import BLANK, RealTextPrompt, document_guesses, only_one, question_of
from longgen.tasks.structured.code_facts_proof import LITERAL, Function, facts_of


@dataclass(frozen=True)
class CodePrompt(RealTextPrompt):
    """A prompt of code. Loose pieces of a file do not parse, so `only` keeps it whole and notes which places count."""

    places: Sequence[tuple[int, int]] | None = None

    def only(self, places: Sequence[tuple[int, int]]) -> Self:
        return replace(self, places=places)

    def counts(self, document: ShownDocument, start: int, end: int) -> bool:
        """Return whether some text of a document lies in one of the places that count."""
        return self.places is None or any(
            low <= document.start + start and document.start + end <= high for low, high in self.places
        )


def _functions(prompt: Prompt, having: Collection[str] = ("",)) -> Iterator[tuple[ShownDocument, Function]]:
    """Yield the functions of the documents that have any of some names."""
    assert isinstance(prompt, CodePrompt)
    for document in prompt.documents:
        if any(name in document.text for name in having):
            found = facts_of(document.title, document.text).functions
            yield from (
                (document, function) for function in found if prompt.counts(document, function.start, function.end)
            )


def _named(prompt: Prompt, name: str) -> tuple[ShownDocument, Function]:
    return only_one([found for found in _functions(prompt, [name]) if found[1].name == name], f"definitions of {name}")


def _callers(prompt: Prompt, names: Collection[str]) -> list[str]:
    return list(
        dict.fromkeys(
            function.name for _, function in _functions(prompt, names) if not function.calls.isdisjoint(names)
        )
    )


def _importers(prompt: Prompt, name: str) -> list[int]:
    assert isinstance(prompt, CodePrompt)
    return sorted(
        document.number
        for document in prompt.documents
        if name in document.text
        if any(
            imported == name and prompt.counts(document, at, at)
            for imported, at in facts_of(document.title, document.text).imports
        )
    )


def _docstrings(prompt: Prompt) -> list[str]:
    return [line.partition(". ")[2] for line in question_of(prompt)["text"].split("\n")]


def _documented_by(prompt: Prompt, docstring: str) -> str:
    """Return the shown function that has this documentation in its source."""
    words = re.findall(r"\w+", docstring)
    wanted = re.compile(r"\W+".join(r"[\w$]+" if word == BLANK else re.escape(word) for word in words))
    longest = max(words, key=lambda word: len(word) * (word != BLANK))
    places = [
        (source, match.end())
        for source in prompt.sources
        if contains(source, longest)
        for match in wanted.finditer(source)
    ]
    titles = {language_of(document.title): document.title for document in prompt.documents}.values()
    names = {
        function.name
        for source, at in places
        for document, function in _functions(
            prompt, [name for title in titles for name in _function_at(title, source, at)]
        )
        if document.text[function.start : function.end].partition("\n")[0] in source
        if _function_at(document.title, source, at) == [function.name]
    }
    return only_one(names, "functions that had this documentation")


@lru_cache(maxsize=256)
def _function_at(path: str, source: str, at: int) -> list[str]:
    """Return the function that documentation at an offset belongs to: in Python the one above, else the one below."""
    if language_of(path) == "python":
        return re.findall(r"(?m)^[ \t]*(?:async )?def (\w+)", source[:at])[-1:]
    return [function.name for function in facts_of(path, source).functions if function.start >= at][:1]


def derive(prompt: Prompt) -> Any:
    """Return the answer that the prompt's code gives."""
    question = question_of(prompt)
    if question.form == "docstrings":
        return [_documented_by(prompt, docstring) for docstring in _docstrings(prompt)]
    name = question["term"]
    if question.form == "importers":
        return _importers(prompt, name) or None
    if question.form in ("definition", "default"):
        document, function = _named(prompt, name)
        return document.number if question.form == "definition" else function.defaults[question["other"]]
    callers = _callers(prompt, [name])
    return callers if question.form == "callers" else _callers(prompt, callers)


def shortcuts(prompt: Prompt) -> list[Guess]:
    """Return every file, every default value or every function."""
    question, functions = question_of(prompt), list(_functions(prompt))
    if question.form in ("importers", "definition"):
        guesses = []
        for document, guess in zip(prompt.documents, document_guesses(prompt, prompt.documents), strict=True):
            facts = facts_of(document.title, document.text)
            cues = {**guess.cues, "most_imports": len(facts.imports), "most_functions": len(facts.functions)}
            guesses.append(
                replace(
                    guess, cues=cues, plausible=bool(facts.imports if question.form == "importers" else facts.functions)
                )
            )
        return guesses
    spans = [
        (function, document.start + function.start, document.start + function.end) for document, function in functions
    ]
    if question.form == "default":
        return [
            Guess(value, start, end)
            for function, start, end in spans
            for value in function.defaults.values()
            if LITERAL.fullmatch(value)
        ]
    names = {function.name for _, function in functions}
    parts = range(len(_docstrings(prompt))) if question.form == "docstrings" else [None]
    return [
        Guess(
            function.name,
            start,
            end,
            cues={
                "longest_function": end - start,
                "most_calls": len(function.calls),
                "calls_shown": len(function.calls & names),
            },
            part=part,
        )
        for part in parts
        for function, start, end in spans
    ]


def cheap_answers(prompt: Prompt) -> dict[str, Any]:
    """Return the answers of a search that does not tell code from comments, and of stopping after one step."""
    question = question_of(prompt)
    if question.form in ("docstrings", "default"):
        return {}

    def finder(names: Collection[str]) -> re.Pattern[str]:
        return re.compile(rf"\b(?:{'|'.join(map(re.escape, names)) or '(?!)'})\b")

    def having(names: Collection[str]) -> list[str]:
        found = (
            function
            for document, function in _functions(prompt, names)
            if finder(names).search(document.text, function.start, function.end)
        )
        return list(dict.fromkeys(function.name for function in found if function.name not in names))

    files = [document.number for document in prompt.documents if finder([question["term"]]).search(document.text)]
    if question.form in ("definition", "importers"):
        return {"text_search": files[0] if question.form == "definition" else files}
    first = having([question["term"]])
    # Without the question, the likeliest subject is the name of several words that the most functions call.
    called = Counter(
        name
        for _, function in _functions(prompt)
        for name in sorted(function.calls)
        if re.search(r"[a-z\d](?:_[a-z]|[A-Z])", name)
    )
    shown = {function.name for _, function in _functions(prompt)}
    likeliest = [name for name, _ in called.most_common() if question.form == "callers" or name in shown][:1]
    blind = {"most_called": _callers(prompt, likeliest) or None}
    if question.form == "callers":
        return {**blind, "text_search": first}
    return {**blind, "text_search": having(first) or None, "one_step": first}
