"""`code_qa`: where a name is defined, who calls or imports it, a default value, and whose docstring this was."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from types import ModuleType
from typing import Any, ClassVar, Literal, get_args

from pydantic import Field

from longgen.core.documents import Passage
from longgen.core.errors import InputError
from longgen.core.sampling import shuffled
from longgen.index.corpus import Corpus
from longgen.index.side import Side
from longgen.reading.syntax.outline import CodePart
from longgen.tasks.base.blocks import Evidence
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Question
from longgen.tasks.base.layout import Layout
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.real_text.balance import evenly
from longgen.tasks.real_text.material import QuestionProposal
from longgen.tasks.real_text.proof_tools import BLANK, QuestionReader, question_of
from longgen.tasks.real_text.task import (
    RealTextOptions,
    RealTextTask,
    even_target,
    instruction,
    numbers_of,
    planned_forms,
)
from longgen.tasks.structured import code_qa_proof as code_proof
from longgen.tasks.structured.code.files import only_words
from longgen.tasks.structured.code.material import SHORTEST_DOCUMENTED, CodeMaterial
from longgen.tasks.structured.code.neighbourhood import is_distinctive
from longgen.tasks.structured.code.seeds import is_summary
from longgen.tasks.structured.code.uses import CodeExcerpt
from longgen.tasks.structured.code_facts_proof import LITERAL
from longgen.tasks.structured.code_qa_proof import CodePrompt
from longgen.wording.groups import Groups

CodeForm = Literal["callers", "definition", "importers", "callers_of_callers", "default", "docstrings"]
Function = tuple[CodeExcerpt, CodePart]

_FEWEST_FILES = 3
_LIKELIEST_PASSED_OVER = 0.7
_MOST_DOCSTRINGS = 12
_MOST_TRIED = 6
_FEWEST_SHARED = 3
_MOST_ALIKE = 0.35
"""Two docstrings that share more of their words than this could describe each other's functions."""


class CodeQaOptions(RealTextOptions):
    """The options of `code_qa`."""

    forms: list[CodeForm] = Field(list(get_args(CodeForm)), min_length=1)
    """The functions that call a name, or that call those; the file that defines it; the files that import it; a
    parameter's default; or the functions that docstrings were removed from, which needs a row of its own."""


def _ask(
    material: CodeMaterial,
    text: str,
    gold: Any,
    evidence: Sequence[Evidence],
    how: Sequence[str],
    names: Collection[str],
) -> QuestionProposal:
    """`how` holds the answer's type, and the groups that say how to write it. The filler must lack `names`."""
    material.guards[text] = names
    question = Question(text, gold, how[0], evidence, instruction(material.context, *how[1:]))
    question.difficulty = {"language": material.near.family}
    return QuestionProposal(question, names)


def _whole(function: Function, note: str) -> Evidence:
    return function[0].span(function[1].code_start, function[1].end, note)


def _definition_of(material: CodeMaterial, name: str) -> Function | None:
    """Return the one function with a name, unless something else might be taken for a call or a definition of it."""
    uses = material.uses(name)
    found = [(excerpt, use.function) for excerpt, use in uses if use.role == "definition" and use.function]
    return found[0] if len(found) == 1 and all(use.role != "unclear call" for _, use in uses) else None


def _callers_of(material: CodeMaterial, name: str) -> list[Function] | None:
    """Return the functions that call a name, or None if readers could differ, or if it calls itself."""
    uses = material.uses(name) if name in material.near.traceable else []
    if not uses or any(use.role == "unclear call" for _, use in uses):
        return None
    found = list(dict.fromkeys((excerpt, use.function) for excerpt, use in uses if use.role == "call" and use.function))
    is_clear = all(
        part.name != name and part.name.isascii() and re.fullmatch(r"[\w$]+", part.name) for _, part in found
    )
    return found if is_clear and not any(use.role == "unclear import" and use.function for _, use in uses) else None


def _names(material: CodeMaterial, form: str) -> list[str]:
    """Return a form's seeded names, those with little evidence last, and then the others that are called."""
    called = (
        name
        for file, own in material.excerpts.values()
        for part in file.functions
        if part in own
        for name in file.called(part)
    )
    counts = Counter(name for name in called if name in material.near.traceable)
    others = [
        name for name, count in counts.items() if (count > 1 or form != "callers") and not material.is_overused(name)
    ]
    # A reader who skipped the question would guess the name with the most callers, so it is asked about less often.
    likeliest = max(counts.values(), default=0)
    seeds = shuffled(material.rng, material.seeds.by_form[form])
    widest = max((seed.reach for seed in seeds), default=0)
    seeds.sort(key=lambda seed: 2 * seed.reach <= widest)
    seeds.sort(
        key=lambda seed: (
            max(map(counts.__getitem__, seed.names)) >= likeliest and material.rng.random() < _LIKELIEST_PASSED_OVER
        )
    )
    return list(dict.fromkeys([*(seed.names[0] for seed in seeds), *shuffled(material.rng, others)]))


def _calls(material: CodeMaterial, functions: Iterable[Function], name: str) -> list[Evidence]:
    return [_whole(own, material.context.note("note_calls", other=own[1].name, term=name)) for own in functions]


def _callers(material: CodeMaterial) -> Iterator[QuestionProposal]:
    for name in _names(material, "callers"):
        callers = _callers_of(material, name) or []
        if len(gold := _distinct(callers)) > 1 and _are_told_apart(material, callers):
            text, evidence = material.context.say("ask_callers", term=name), _calls(material, callers, name)
            yield _ask(material, text, gold, evidence, ("functions", "give_functions", "rule_calls"), [name])


def _callers_of_callers(material: CodeMaterial) -> Iterator[QuestionProposal]:
    """No function is both a caller and a caller of one, so "two steps" cannot be read in two ways."""
    for name in _names(material, "callers_of_callers"):
        middles = _callers_of(material, name) or []
        outer = {part.name: _callers_of(material, part.name) for _, part in middles}
        gold = _distinct(own for found in outer.values() for own in found or ())
        is_clear = None not in outer.values() and not {name, *outer} & set(gold)
        if (
            len(gold) > 1
            and is_clear
            and _are_told_apart(material, [own for found in outer.values() for own in found or ()])
        ):
            evidence = _calls(material, middles, name)
            evidence += [own for middle, found in outer.items() for own in _calls(material, found or (), middle)]
            text = material.context.say("ask_callers_of_callers", term=name)
            yield _ask(material, text, gold, evidence, ("functions", "give_functions", "rule_calls"), [name, *outer])


def _are_told_apart(material: CodeMaterial, functions: Sequence[Function]) -> bool:
    """Return whether some functions' names say which they are: no other function that is shown has one of them."""
    names = set(_distinct(functions))
    return all((own, part) in functions for own in material.excerpts for part in own.functions if part.name in names)


def _distinct(functions: Iterable[Function]) -> list[str]:
    return list(dict.fromkeys(part.name for _, part in functions))


def _importers(material: CodeMaterial) -> Iterator[QuestionProposal]:
    counts = Counter(name for file, _ in material.excerpts.values() for name in file.imported if len(name) > 3)
    others = [
        name for name in shuffled(material.rng, list(counts)) if counts[name] > 1 and not material.is_overused(name)
    ]
    seeded = (seed.names[0] for seed in material.seeds.by_form["importers"])
    for name in dict.fromkeys([*seeded, *others] if material.seeds.with_imports else ()):
        uses = material.uses(name)
        spans = {excerpt: use.span for excerpt, use in uses if use.role == "import"}
        is_clear = all(excerpt in spans for excerpt, use in uses if use.role == "unclear import")
        if is_clear and 1 < len(spans) <= 2 * len(material.excerpts) // 3:
            evidence = [
                own.span(*span, material.context.note("note_imports", term=name)) for own, span in spans.items()
            ]
            text, gold = material.context.say("ask_importers", term=name), numbers_of(own.block for own in spans)
            yield _ask(material, text, gold, evidence, ("documents", "give_numbers", "rule_imports"), [name])


def _definition(material: CodeMaterial) -> Iterator[QuestionProposal]:
    """The file is drawn first. Its path shares no word with the name, and a name that other files have is preferred."""
    by_gold = defaultdict(list)
    for excerpt in material.excerpts:
        for name in [part.name for part in excerpt.functions if re.fullmatch(r"(?!__)\w{4,}", part.name)][:_MOST_TRIED]:
            is_in_path = any(word in excerpt.passage.title.lower() for word in _subwords(name))
            if not is_in_path and material.near.definitions[name] == 1 and (function := _definition_of(material, name)):
                by_gold[excerpt].append(function)

    def merit(function: Function) -> int:
        excerpt, name = function[0], function[1].name
        is_named_elsewhere = any(name in own.text for own in material.excerpts if own is not excerpt)
        return is_named_elsewhere + is_distinctive(name)

    having = sum(bool(excerpt.functions) for excerpt in material.excerpts)
    for excerpt, part in evenly(material.rng, by_gold, having, merit):
        evidence = [_whole((excerpt, part), material.context.note("note_defines", term=part.name))]
        text, gold = (
            material.context.say("ask_definition", term=part.name),
            partial(Layout.document_number, place=excerpt.block),
        )
        yield _ask(material, text, gold, evidence, ("document", "give_number"), [part.name])


def _default(material: CodeMaterial) -> Iterator[QuestionProposal]:
    """The value is drawn first, so that `None` is no better a guess than any other."""
    by_gold, values = defaultdict(list), defaultdict(set)
    for excerpt in material.excerpts:
        for part, parameter, value in (own for own in excerpt.defaults() if LITERAL.fullmatch(own[2])):
            values[parameter].add(value)
            if not part.name.startswith("__") and _definition_of(material, part.name):
                by_gold[value].append((excerpt, part, parameter, value))
    # A parameter that has other defaults elsewhere is preferred, since its name then does not tell the value.
    options = evenly(material.rng, by_gold, len(set().union(*values.values())), lambda own: len(values[own[2]]))
    for excerpt, part, parameter, value in options if len(by_gold) > 2 else ():
        evidence = [_whole((excerpt, part), material.context.note("note_default", term=value, other=parameter))]
        text = material.context.say("ask_default", term=part.name, other=parameter)
        yield _ask(material, text, value, evidence, ("value", "give_value"), [part.name])


def _subwords(text: str) -> list[str]:
    """Return the stems of a text's longer words, with names split into theirs."""
    return [word[:5].lower() for word in re.findall(r"[A-Za-z][a-z]{3,}|[A-Z]{3,}(?![a-z])", text)]


def _removed_docstrings(material: CodeMaterial) -> Iterator[tuple[Function, str, str]]:
    """Yield the functions whose docstring could be theirs alone, each with that text and a phrase that only it has.

    A docstring is unlike those of all the other functions shown, and shares some words with its own code.
    """
    files = [file for file, _ in material.excerpts.values()]
    shown = [(file, part) for file, own in material.excerpts.values() for part in file.functions if part in own]
    stems = {part: set(_subwords(file.summary(part))) for file, part in shown}
    for file, part in shuffled(material.rng, shown):
        summary, own = file.summary(part), stems[part]
        # A name that is an ordinary word is blanked out only at the start, where Go's comments have it.
        gives_name = not is_distinctive(part.name) and part.name.lower() in only_words(summary).lower().split()[1:]
        others = (other for key, other in stems.items() if key is not part)
        if (
            not is_summary(summary)
            or gives_name
            or any(len(own & other) > _MOST_ALIKE * len(own | other) for other in others)
        ):
            continue
        text = re.sub(rf"(?<![\w$]){re.escape(part.name)}(?![\w$])", BLANK, summary)
        phrase = max(map(only_words, text.split(BLANK)), key=len)
        if sum(other.wording.count(phrase) for other in files) == 1 and (
            function := _definition_of(material, part.name)
        ):
            code = function[0].text[function[1].code_start : function[1].end]
            if len(code) > SHORTEST_DOCUMENTED and len(own.intersection(_subwords(code))) >= _FEWEST_SHARED:
                yield function, text, phrase


def _docstrings(material: CodeMaterial, target: int) -> Iterator[QuestionProposal]:
    if not material.documented and len(chosen := list(islice(_removed_docstrings(material), target))) > 1:
        context, (functions, texts, phrases) = material.context, zip(*chosen, strict=True)
        notes = (context.note("note_documented", number=n, term=own[1].name) for n, own in enumerate(functions, 1))
        text = context.say("ask_docstrings", text="\n".join(f"{n}. {own}" for n, own in enumerate(texts, 1)))
        gold, evidence = _distinct(functions), list(map(_whole, functions, notes))
        asked = _ask(material, text, gold, evidence, ("function_matching", "give_function_each"), gold)
        asked.question.proof, asked.phrases = "source", phrases
        yield asked


_PROPOSERS = {
    "callers": _callers,
    "callers_of_callers": _callers_of_callers,
    "importers": _importers,
    "definition": _definition,
    "default": _default,
}


class CodeQa(RealTextTask[CodeQaOptions, CodeMaterial]):
    """Read a real repository: who defines, calls or imports a name, its defaults, and whose docstring is whose."""

    name = "code_qa"
    kind = "synthesis"
    options_type = CodeQaOptions
    document_types = ("code",)
    needs = "a repository of Python, JavaScript, TypeScript, Go, Rust or Java, with several files that call each other"
    proof: ClassVar[ModuleType] = code_proof
    finds_words = True
    last_resorts = ("definition",)
    evidence_size = 3

    @classmethod
    def proof_caveat(cls, difficulty: Mapping[str, Any]) -> str | None:
        if difficulty.get("language") == "python":
            return None
        return (
            "code_qa: outside Python, one parser (tree-sitter) both makes and proves a label, so its errors go unseen"
        )

    @classmethod
    def audit_subject(cls, prompt: Prompt, part: int) -> str | None:
        """A repository has only so many names with several callers, and a ranker would learn theirs by heart."""
        question = question_of(prompt)
        return question.slots.get("term") or question["text"].split("\n")[part].partition(" ")[2]

    def check_lengths(self, corpus: Corpus, side: Side, lengths: Sequence[int]) -> list[str]:
        longest = max([corpus.without_collections(side).tokens, *(work.tokens for work in corpus.collections_of(side))])
        if longest < lengths[-1]:
            raise InputError(
                f"a row shows one repository, and the largest has {longest:,} tokens. Ask for shorter rows"
            )
        return []

    def _target(self, context: Context, form: str, question: int) -> int:
        target = even_target(context, question, self.wanted(context), 3 * self.wanted(context) // 2)
        return min(target, _MOST_DOCSTRINGS) if form == "docstrings" else target

    def gather(self, context: Context, budget: int) -> CodeMaterial:
        material = CodeMaterial(context, budget, self.wanted(context))
        planned = planned_forms(context, self._forms(material), self.options.per_context)
        material.share(planned, [self._target(context, form, n) for n, form in enumerate(planned)])
        return material

    def _forms(self, material: CodeMaterial) -> list[str]:
        """Only two languages have defaults. A row has one grade of proof, so docstrings mix with no other form."""
        forms: list[str] = [
            form for form in self.options.forms if form != "default" or material.near.family in ("python", "javascript")
        ]
        return [form for form in forms if form != "docstrings" or self.options.per_context == 1] or forms

    def forms(self, material: CodeMaterial) -> Sequence[str]:
        return self._forms(material) if len(material.excerpts) >= _FEWEST_FILES else []

    def propose(self, material: CodeMaterial, form: str) -> Iterator[QuestionProposal]:
        if form == "docstrings":
            return _docstrings(material, self._target(material.context, form, len(material.asked)))
        return _PROPOSERS[form](material)

    def filler(self, material: CodeMaterial) -> Iterator[Passage]:
        return material.other_files()

    @classmethod
    def prompt_parser(cls, groups: Groups) -> Callable[[Prompt], Prompt]:
        reader = QuestionReader(groups)
        return lambda prompt: CodePrompt(**vars(prompt), reader=reader)
