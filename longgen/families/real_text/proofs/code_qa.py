"""The proof and the shortcuts of `code_qa`."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile
from typing import Any, Self

from longgen.drafting.blocks import ShownDocument
from longgen.drafting.prompt import Guess, Prompt
from longgen.families.real_text.proofs.code_facts import LITERAL, Function, facts_of
from longgen.families.real_text.proofs.reading import BLANK, RealTextPrompt, document_guesses, only_one, question_of

_FARTHEST_COMMENT = 6000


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
            yield from ((document, own) for own in found if prompt.counts(document, own.start, own.end))


def _named(prompt: Prompt, name: str) -> tuple[ShownDocument, Function]:
    return only_one([own for own in _functions(prompt, [name]) if own[1].name == name], f"definitions of {name}")


def _callers(prompt: Prompt, names: Collection[str]) -> list[str]:
    return list(dict.fromkeys(own.name for _, own in _functions(prompt, names) if not own.calls.isdisjoint(names)))


def _importers(prompt: Prompt, name: str) -> list[int]:
    assert isinstance(prompt, CodePrompt)
    return sorted(
        document.number
        for document in prompt.documents
        if name in document.text
        if any(
            own == name and prompt.counts(document, at, at)
            for own, at in facts_of(document.title, document.text).imports
        )
    )


def _docstrings(prompt: Prompt) -> list[str]:
    return [line.partition(". ")[2] for line in question_of(prompt)["text"].split("\n")]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text)


def _documented_by(prompt: Prompt, docstring: str) -> str:
    """Return the shown function whose source has a text just above it, or in Python just below its signature."""
    wanted = re.compile(r"\W+".join(r"[\w$]+" if BLANK in word else re.escape(word) for word in _words(docstring)))
    names = set()
    for source in prompt.sources:
        for match in wanted.finditer(source) if max(_words(docstring.replace(BLANK, "")), key=len) in source else ():
            for document, function in _functions(prompt):
                if _is_beside(source, match.start(), match.end(), document, function):
                    names.add(function.name)
    return only_one(names, "functions that had this documentation")


def _is_beside(source: str, start: int, end: int, document: ShownDocument, function: Function) -> bool:
    """The function's first line, as it is shown, must be the nearest line of code of its sort."""
    line_start = document.text.rfind("\n", 0, function.start) + 1
    first_line = document.text[line_start : document.text.find("\n", function.start) % (len(document.text) + 1)]
    if document.title.endswith((".py", ".pyi")):
        nearest = list(re.finditer(r"(?m)^[ \t]*(?:async )?def .*", source[:start]))[-1:]
        return [own[0].rstrip() for own in nearest] == [first_line.rstrip()]
    below = source[end : end + _FARTHEST_COMMENT].split("\n")[1:]
    in_block = (
        source.rfind("/*", 0, start) > source.rfind("*/", 0, start) and "*/" not in source[end:].partition("\n")[0]
    )
    below = (
        below[next((n + 1 for n, line in enumerate(below) if "*/" in line), 0) :]
        if in_block and "//" not in source[source.rfind("\n", 0, start) : start]
        else below
    )
    code = list(
        dropwhile(
            lambda line: (
                line.rstrip() != first_line.rstrip() and re.match(r"\s*(?:$|/[/*]|\*|#\[|@|\)\]|\w+ = )", line)
            ),
            below,
        )
    )
    shown = document.text[line_start : function.end].split("\n")
    return [line.rstrip() for line in code[: min(len(shown), 3)]] == [line.rstrip() for line in shown[:3]]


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
    spans = [(own, document.start + own.start, document.start + own.end) for document, own in functions]
    if question.form == "default":
        return [
            Guess(value, start, end)
            for own, start, end in spans
            for value in own.defaults.values()
            if LITERAL.fullmatch(value)
        ]
    parts = range(len(_docstrings(prompt))) if question.form == "docstrings" else [None]
    return [
        Guess(own.name, start, end, cues={"longest_function": end - start, "most_calls": len(own.calls)}, part=part)
        for part in parts
        for own, start, end in spans
    ]


def cheap_answers(prompt: Prompt) -> dict[str, Any]:
    """Return the answers of a search for the name that does not tell code from comments, and of stopping after one step."""
    question = question_of(prompt)
    if question.form in ("docstrings", "default"):
        return {}

    def finder(names: Collection[str]) -> re.Pattern[str]:
        return re.compile(rf"\b(?:{'|'.join(map(re.escape, names)) or '(?!)'})\b")

    def having(names: Collection[str]) -> list[str]:
        found = (
            own
            for document, own in _functions(prompt, names)
            if finder(names).search(document.text, own.start, own.end)
        )
        return list(dict.fromkeys(own.name for own in found if own.name not in names))

    files = [document.number for document in prompt.documents if finder([question["term"]]).search(document.text)]
    if question.form in ("definition", "importers"):
        return {"text_search": files[0] if question.form == "definition" else files}
    first = having([question["term"]])
    return (
        {"text_search": first}
        if question.form == "callers"
        else {"text_search": having(first) or None, "one_step": first}
    )
