"""The proof and the shortcuts of `clauses`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import regex

from longgen.core.spacing import on_one_line
from longgen.tasks.base.blocks import ShownDocument
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.base.prompt import Guess, Prompt
from longgen.tasks.prose.clauses_reader import Clause, Reading, is_under, number_of, read_text
from longgen.tasks.real_text.proof_tools import only_one, phrasing_pattern, question_of
from longgen.wording.clause_patterns import ClausePatterns
from longgen.wording.groups import Groups
from longgen.wording.languages import Languages

_WORD = re.compile(r"[^\W_]+")
_ASKED_NUMBER = re.compile(r"(?:\d+(?:\.\d+)*|(?<![A-Za-z])[IVX]+(?![A-Za-z]))(?:\.[A-Z])?")


@lru_cache(maxsize=16)
def _patterns(groups: Groups) -> ClausePatterns:
    return Languages(groups.wording).clauses


def _read(prompt: Prompt) -> tuple[ShownDocument, Reading]:
    titled = [document for document in prompt.documents if document.title == question_of(prompt)["title"]]
    document = only_one(titled, "documents with this title")
    return document, read_text(document.text, _patterns(prompt.groups))


def _wanted(prompt: Prompt) -> str:
    """Return what the second half of a question of the form `follow` asks for."""
    rest, groups = question_of(prompt).rest.lstrip(), prompt.groups
    endings = ((name, text) for name in groups.names() if name.startswith("want_") for text in groups.texts(name))
    matching = {name for name, text in endings if phrasing_pattern(groups.parse(name, text)).match(rest)}
    return only_one(matching, "readings of what is asked for").removeprefix("want_")


def _headed(reading: Reading, heading: str) -> Clause:
    return only_one([c for c in reading.clauses if reading.heading(c) == heading], f"sections headed '{heading}'")


def _numbered(reading: Reading, name: str) -> Clause:
    number = number_of(only_one(_ASKED_NUMBER.findall(name)[:1], "numbers in the question"))
    return only_one([clause for clause in reading.clauses if clause.number == number], "sections so numbered")


def _below(reading: Reading, upper: Clause) -> list[Clause]:
    return [clause for clause in reading.clauses if is_under(clause.number, upper.number)]


def _terms_used(reading: Reading, term: str) -> list[str] | None:
    statements = [match for match in reading.statements if on_one_line(match[1]) == term]
    if not statements and term.lower() not in on_one_line(reading.text).lower():
        return None
    start = only_one(statements, f"definitions of '{term}'").end()
    later = [*(match.start() for match in reading.statements), *(clause.label for clause in reading.clauses)]
    wording = reading.text[start : min((place for place in later if place >= start), default=None)]
    wording, used = on_one_line(re.split(r"\n\s*\n", wording)[0]), []
    for other in sorted(reading.terms, key=len, reverse=True):
        if other.lower() in wording.lower():
            spellings = "|".join(map(regex.escape, [other, other.title()] if other.isupper() else [other]))
            wording, uses = regex.subn(rf"(?<!\w)(?:{spellings})(?i:{reading.words.term_endings})?(?!\w)", "_", wording)
            used += [other] * (uses > 0 and other != term)
    return used


def _follow(reading: Reading, heading: str, hops: int) -> Clause:
    clause = _headed(reading, heading)
    for _ in range(hops):
        named = {
            n for part in _below(reading, clause) for cited in reading.cited[part] for n in reading.named_by(cited)
        }
        others = [n for n in named if not is_under(n.number, clause.number) and not is_under(clause.number, n.number)]
        clause = only_one(others, f"other sections that {clause.name} refers to")
    return clause


def _citing(reading: Reading, target: Clause) -> set[Clause]:
    """Return the sections outside a section that name it, a range around it, or something in it."""
    return {
        clause
        for clause, citations in reading.cited.items()
        if not is_under(clause.number, target.number)
        and any(
            is_under(cited.low, target.number)
            or is_under(cited.high, target.number)
            or (cited.low < target.number < cited.high and len(cited.low) == len(target.number))
            for cited in citations
        )
    }


def _citing_by_title(reading: Reading, target: Clause) -> list[str]:
    """Return the sections outside a section that have its title's words, other than on a line that lists it."""

    def words(text: str) -> str:
        return f" {' '.join(_WORD.findall(text))} "

    title = words(reading.text[target.start : target.end].partition("\n")[0])
    others = (clause for clause in reading.clauses if not is_under(clause.number, target.number))
    listed = words(target.name).rstrip() + title
    return [c.name for c in others if title in words(reading.text[c.start : c.end]).replace(listed, " ")]


def _values(reading: Reading, clauses: list[Clause], kind: str = "") -> list[tuple[str, str]]:
    """Return each section's values. Of `thirty (30) days` and a later `30-day`, that is the first."""
    first: dict[tuple[str, str], tuple[str, str]] = {}
    for clause in clauses:
        for value in (on_one_line(match[0]) for match in reading.values(clause, kind)):
            first.setdefault((clause.name, re.sub(r"[ )-]|s$", "", value.lower().split("(")[-1])), (clause.name, value))
    return list(first.values())


def derive(prompt: Prompt) -> Any:
    """Read the named document's sections, references and definitions, and answer from them."""
    question, (_, reading) = question_of(prompt), _read(prompt)
    if question.form == "defined_term":
        return _terms_used(reading, question["term"])
    if question.form.startswith("follow_"):
        reached = _follow(reading, question["heading"], int(question.form[-1]))
        if (wanted := _wanted(prompt)) == "heading":
            return reading.heading(reached)
        stated = {value for _, value in _values(reading, _below(reading, reached), wanted)}
        return only_one(stated, f"such values in {reached.name}") if stated else None
    if question.form in ("impact", "wider_impact"):
        found = _citing(reading, target := _headed(reading, question["heading"]))
        if question.form == "wider_impact":
            found |= {clause for middle in found for clause in _citing(reading, middle)}
        return [clause.name for clause in sorted(found) if not is_under(clause.number, target.number)] or None
    if question.form == "impact_by_title":
        return _citing_by_title(reading, _numbered(reading, question["section"])) or None
    if question.form == "values":
        asked = _numbered(reading, question["section"])
        return [{"section": name, "value": value} for name, value in _values(reading, _below(reading, asked))]
    if question.form == "broken":
        citations = (cited for of_clause in reading.cited.values() for cited in of_clause)
        return list({cited.name: None for cited in citations if not reading.named_by(cited)}) or None
    raise Unsolvable("the question is not one of this task's")


def _guesses(prompt: Prompt, reading: Reading) -> Iterator[Guess]:
    """Yield the guesses with their places in the document's text."""
    form, clauses = question_of(prompt).form, reading.clauses
    if form == "defined_term":
        for term, span in reading.terms.items():
            yield Guess(term, *span)
    elif form == "broken":
        for cited in (cited for of_clause in reading.cited.values() for cited in of_clause):
            yield Guess(cited.name, cited.place, cited.place + len(cited.name), cues={"highest_number": cited.low[-1]})
    elif form.endswith("impact"):
        for clause, citations in reading.cited.items():
            others = {cited.low for cited in citations if not is_under(clause.number, cited.low)}
            cues = {"most_references": len(others), "longest_section": clause.end - clause.start}
            yield Guess(clause.name, clause.label, clause.end, plausible=bool(others), cues=cues)
    elif form == "impact_by_title":
        pointing = regex.compile(rf"\b{reading.words.see}\s+\W*\p{{Lu}}")
        for clause in clauses:
            pointers = len(pointing.findall(reading.text, clause.start, clause.end))
            cues = {"most_references": pointers, "longest_section": clause.end - clause.start}
            yield Guess(clause.name, clause.label, clause.end, plausible=bool(pointers), cues=cues)
    elif (wanted := _wanted(prompt) if form != "values" else "") == "heading":
        for clause in clauses:
            yield Guess(reading.heading(clause), clause.label, clause.end)
    else:
        for clause in clauses:
            for name, value in _values(reading, [clause], wanted):
                yield Guess(value if wanted else {"section": name, "value": value}, clause.label, clause.end)


def shortcuts(prompt: Prompt) -> list[Guess]:
    """Return every term, section, heading, value or cited number of the named document, as the question needs."""
    document, reading = _read(prompt)
    guesses = list(_guesses(prompt, reading))
    for guess in guesses:
        guess.start, guess.end = guess.start + document.start, guess.end + document.start
    return guesses


def cheap_answers(prompt: Prompt) -> dict[str, Any]:
    """Return the answers of solvers that find the named section, and follow no reference."""
    question, (_, reading) = question_of(prompt), _read(prompt)
    if "heading" not in question.slots:
        return {}
    named = _headed(reading, question["heading"])
    place = reading.clauses.index(named)
    nearby = {"previous": reading.clauses[max(place - 1, 0)], "next": (reading.clauses[place + 1 :] or [named])[0]}
    if question.form.endswith("impact"):
        return {f"neighbour/{side}": [clause.name] for side, clause in nearby.items()}
    if (wanted := _wanted(prompt)) == "heading":
        return {f"neighbour/{side}": reading.heading(clause) for side, clause in nearby.items()}
    own_values = _values(reading, _below(reading, named), wanted)
    return {"same_section": own_values[-1][1]} if own_values else {}
