"""Finds the answer to a question of each form among the pieces of code that a row shows."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from longgen.index.annotations.code import PLAIN_NAME
from longgen.index.annotations.code_pieces import CodePiece, hints_at
from longgen.reading.syntax.languages import language_of, parse
from longgen.reading.syntax.uses import default_values, is_distinctive
from longgen.tasks.base.blocks import Evidence
from longgen.tasks.base.citations import Citations
from longgen.tasks.base.layout import Layout
from longgen.tasks.real_text.balance import evenly
from longgen.tasks.real_text.material import QuestionProposal
from longgen.tasks.real_text.proof_tools import BLANK
from longgen.tasks.real_text.task import numbers_of
from longgen.tasks.structured.asking import ask
from longgen.tasks.structured.code import reasons
from longgen.tasks.structured.code.material import CodeMaterial, places_of
from longgen.tasks.structured.code_facts_proof import LITERAL

_HOW_TO_ANSWER = {
    **dict.fromkeys(("callers", "callers_of_callers"), ("functions", "give_functions", "rule_calls")),
    "importers": ("documents", "give_numbers", "rule_imports"),
    "definition": ("document", "give_number"),
    "default": ("value", "give_value"),
    "docstrings": ("function_matching", "give_function_each"),
}
_LIKE_A_DEFINITION = re.compile(r"\??\s*[:=](?![:=])")
_LIKE_AN_IMPORT = re.compile(r"\b(?:import|require|use|mod|crate|package)\b|\bexport\s*(?:type\s*)?[{*]")
_WORD = re.compile(r"\w+")
_MOST_ALIKE = 0.35
"""Two docstrings that share more of their words than this could describe each other's functions."""


class Finding(NamedTuple):
    """The pieces that bear on a name.

    Attributes:
        answers: Those that make the answer, each with the name that it calls, imports or defines.
        doubtful: Those on which readers could differ. The name is asked about only if none is shown.
        middles: The callers between the name and the answer.
    """

    answers: list[tuple[int, str]]
    doubtful: set[int]
    middles: Sequence[int] = ()


def _is_unclear(piece: CodePiece, name: str) -> bool:
    """Return whether a piece may call a name where that cannot be put down to it, or may define it in passing."""
    if name in piece.opening or name in piece.facts.get("unclear", ()):
        return True
    places = () if piece.name == name else places_of(piece.text, name)
    return any(
        _LIKE_A_DEFINITION.match(piece.text, end)
        or (piece.text.endswith(("::", "@"), 0, start) and not _calls(piece, name))
        for start, end in places
    )


def _calls(piece: CodePiece, name: str) -> bool:
    return name in piece.facts.get("call", ())


def _callers(material: CodeMaterial, name: str) -> Finding:
    """A caller whose name hints at the callee's is doubtful, and so is any other function with a caller's name."""
    pieces, having = material.pieces, material.having(name)
    doubtful = {n for n in having if _is_unclear(pieces[n], name)}
    callers = [n for n in having if n not in doubtful and _calls(pieces[n], name)]
    doubtful.update(n for n in callers if hints_at(name, pieces[n].name) or not PLAIN_NAME.fullmatch(pieces[n].name))
    names = {pieces[n].name for n in callers if n not in doubtful}
    doubtful.update(n for n, piece in pieces.items() if piece.name in names and n not in callers)
    return Finding([(n, name) for n in callers if n not in doubtful], doubtful)


def _callers_of_callers(material: CodeMaterial, name: str) -> Finding:
    """No function is both a caller and a caller of one, so "two steps" cannot be read in two ways."""
    found, doubtful, _ = _callers(material, name)
    doubtful.update(n for n, _ in found if not material.code.arrays["is_traceable"][n])
    middles, answers = [n for n, _ in found if n not in doubtful], []
    for outer in (_callers(material, material.pieces[n].name) for n in middles):
        answers += outer.answers
        doubtful |= outer.doubtful | {n for n, _ in outer.answers if n in middles or material.pieces[n].name == name}
    return Finding(answers, doubtful, middles)


def _importers(material: CodeMaterial, name: str) -> Finding:
    """A use of the name is doubtful if its file imports that in a statement which is not shown."""
    having, code = {n: material.pieces[n] for n in material.having(name)}, material.code
    found = [n for n, piece in having.items() if name in piece.facts.get("import", ())]
    others = set(code.documents[list(having)].tolist()) - set(code.documents[found].tolist())
    hiding = {file for file in others if name in code.imports(file)}
    doubtful = {
        n for n in having if n not in found and (code.documents[n] in hiding or _LIKE_AN_IMPORT.search(having[n].text))
    }
    return Finding([(n, name) for n in found], doubtful)


def _definition(material: CodeMaterial, name: str) -> Finding:
    having = {n: material.pieces[n] for n in material.having(name)}
    found = [(n, name) for n, piece in having.items() if piece.name == name]
    return Finding(found, {n for n, piece in having.items() if _is_unclear(piece, name)})


def find(material: CodeMaterial, form: str, name: str) -> Finding:
    """Return the pieces that bear on a question of some form about a name."""
    finders = {"callers": _callers, "callers_of_callers": _callers_of_callers, "importers": _importers}
    return finders.get(form, _definition)(material, name)


def _propose(
    material: CodeMaterial,
    form: str,
    gold: Any,
    evidence: Sequence[Evidence],
    names: Sequence[str],
    why: Callable[[Citations], str],
    **slots: str,
) -> QuestionProposal:
    """The question is about the first of `names`. The filler has none of them, nor an answer's name or path."""
    question = ask(material.context, form, gold, evidence, _HOW_TO_ANSWER[form], **slots)
    question.difficulty, question.subject, question.reasons = {"language": material.family}, names[0], why
    blocks = {span.within for span in evidence} if callable(gold) else ()
    paths = [excerpt.passage.title for excerpt in material.shared if excerpt.block in blocks]
    return QuestionProposal(question, names, gold if form.startswith("callers") else (), titles=paths)


def on_name(material: CodeMaterial, form: str, name: str) -> Iterator[QuestionProposal]:
    """Yield the question about a name's callers, importers or definition, if the row allows it."""
    (answers, doubtful, middles), pieces, note = find(material, form, name), material.pieces, material.context.note
    blocks = {material.place(n)[0]: n for n, _ in answers}
    if doubtful:
        return
    if form == "definition" and len(answers) == 1:
        ((block, piece),) = blocks.items()
        evidence = [material.evidence(piece, note("note_defines", term=name))]
        why = partial(reasons.definition, name, evidence[0])
        yield _propose(material, form, partial(Layout.document_number, place=block), evidence, [name], why, term=name)
    elif form == "importers" and 1 < len(blocks) <= 2 * len(material.shared) // 3:
        evidence = [material.evidence(n, note("note_imports", term=name)) for n in blocks.values()]
        why = partial(reasons.importers, name, evidence)
        yield _propose(material, form, numbers_of(blocks), evidence, [name], why, term=name)
    elif form.startswith("callers") and len(gold := list(dict.fromkeys(pieces[n].name for n, _ in answers))) > 1:
        calls = dict.fromkeys(middles, name) | dict(answers)
        evidence = [material.evidence(n, note("note_calls", other=pieces[n].name, term=to)) for n, to in calls.items()]
        why = partial(reasons.calls, [(pieces[n].name, calls[n], at) for n, at in zip(calls, evidence, strict=True)])
        yield _propose(material, form, gold, evidence, [name, *(pieces[n].name for n in middles)], why, term=name)


def on_defaults(material: CodeMaterial) -> Iterator[QuestionProposal]:
    """The value is drawn first, so that `None` is no better a guess than any other."""
    by_gold, values, roots = defaultdict(list), defaultdict(set), dict[object, Any]()
    for n, piece in material.pieces.items():
        block, start, _ = material.place(n)
        if is_distinctive(piece.name) and "=" in piece.text:
            text = block.passage.text
            root = roots[block] = roots.get(block) or parse(text, language_of(block.passage.title) or "")
            for parameter, value in default_values(root, text, piece.name, start):
                if LITERAL.fullmatch(value):
                    values[parameter].add(value)
                    by_gold[value].append((n, parameter, value))
    # A parameter that has other defaults elsewhere is preferred, since its name then does not tell the value.
    options = evenly(material.rng, by_gold, len(by_gold), lambda option: len(values[option[1]]))
    for n, parameter, value in options if len(by_gold) > 2 else ():
        name = material.pieces[n].name
        if _definition(material, name) == Finding([(n, name)], set()):
            evidence = [material.evidence(n, material.context.note("note_default", term=value, other=parameter))]
            why = partial(reasons.default, name, parameter, evidence[0])
            yield _propose(material, "default", value, evidence, [name], why, term=name, other=parameter)


def has_phrase(piece: CodePiece, phrase: str) -> bool:
    """Return whether a piece or its documentation has some words in a row. They start with their longest."""
    longest, _, words = phrase.partition(" ")
    return longest in piece.text and words in " ".join(_WORD.findall(piece.text))


def on_docstrings(material: CodeMaterial, count: int) -> Iterator[QuestionProposal]:
    """Each docstring is unlike those of all the other functions shown, and has a phrase that none of them has."""
    pieces, functions, texts, phrases = material.pieces, dict[int, str](), list[str](), list[str]()
    stems = {n: set(piece.stems.split()) for n, piece in pieces.items() if piece.stems}
    asked = {name for proposal in material.asked for name in proposal.subjects}
    for name in (name for name in material.subjects["docstrings"] if name not in asked):
        named = [n for n, piece in pieces.items() if piece.name == name]
        if len(named) != 1 or named[0] in functions or not (summary := pieces[named[0]].facts.get("summary")):
            continue
        words = stems[named[0]]
        text = "".join(BLANK if word == name else word for word in re.split(r"([\w$]+)", summary))
        run = max(map(_WORD.findall, text.split(BLANK)), key=len)
        phrase = " ".join([max(run, key=len), *run])
        shared = ((len(words & other), len(other)) for other in stems.values() if other is not words)
        is_like = any(common > _MOST_ALIKE * (len(words) + size - common) for common, size in shared)
        if not is_like and sum(has_phrase(piece, phrase) for piece in pieces.values()) == 1:
            functions[named[0]] = name
            texts.append(f"{len(functions)}. {text}")
            phrases.append(phrase)
            if len(functions) == count:
                break
    if len(gold := list(functions.values())) > 1:
        notes = (material.context.note("note_documented", number=n, term=name) for n, name in enumerate(gold, 1))
        evidence = list(map(material.evidence, functions, notes))
        why = partial(reasons.docstrings, gold, evidence)
        proposal = _propose(material, "docstrings", gold, evidence, gold, why, text="\n".join(texts))
        proposal.question.proof, proposal.phrases = "source", phrases
        yield proposal
