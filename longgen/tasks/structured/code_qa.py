"""`code_qa`: where a name is defined, who calls or imports it, a default value, and whose docstring this was."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import ModuleType
from typing import Any, ClassVar

from pydantic import Field

from longgen.core.documents import Passage
from longgen.core.errors import InputError
from longgen.index.annotations.code import CodeForm, SourceCode
from longgen.index.annotations.code_pieces import CodePiece
from longgen.index.corpus import Corpus
from longgen.index.side import Side
from longgen.tasks.base.context import Context
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.real_text.material import QuestionProposal
from longgen.tasks.real_text.proof_tools import QuestionReader, question_of
from longgen.tasks.real_text.task import RealTextOptions, RealTextTask, even_target
from longgen.tasks.structured import code_qa_proof as code_proof
from longgen.tasks.structured.asking import deal_from_decks, rounded_down
from longgen.tasks.structured.code import questions
from longgen.tasks.structured.code.decks import Deck, deck_for, projects_of
from longgen.tasks.structured.code.material import CodeMaterial
from longgen.tasks.structured.code_qa_proof import CodePrompt
from longgen.wording.groups import Groups

_FEWEST_FILES = 3
_MOST_DOCSTRINGS = 12


class CodeQaOptions(RealTextOptions):
    """The options of `code_qa`."""

    forms: list[CodeForm] = Field(
        ["callers", "definition", "importers", "callers_of_callers", "docstrings"], min_length=1
    )
    """The functions that call a name, or that call those; the file that defines it; the files that import it; the
    functions that docstrings were removed from, which needs a row of its own; or a parameter's `default`."""


class CodeQa(RealTextTask[CodeQaOptions, CodeMaterial]):
    """Read a real repository: who defines, calls or imports a name, its defaults, and whose docstring is whose."""

    name = "code_qa"
    kind = "synthesis"
    options_type = CodeQaOptions
    document_types = ("code",)
    annotations = (SourceCode,)
    needs = (
        "a repository of Python, JavaScript, TypeScript, Go, Rust or Java, with dozens of functions in several files"
    )
    proof: ClassVar[ModuleType] = code_proof
    finds_words = True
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
        code = SourceCode.of(corpus)
        if (longest := code.arrays["project_tokens"][projects_of(code, side)].max(initial=0)) < lengths[-1]:
            raise InputError(
                f"a row shows one repository, and the largest has {longest:,} tokens in one language that can be "
                "parsed. Ask for shorter rows"
            )
        return []

    def _decks(self, corpus: Corpus, side: Side, length: int, wanted: int, rows: float) -> dict[str, Deck]:
        """A row has one grade of proof, so docstrings mix with no other form."""
        forms = [form for form in self.options.forms if form != "docstrings" or self.options.per_context == 1]
        code, forms = SourceCode.of(corpus), forms or self.options.forms
        return {form: deck_for(code, side, form, rounded_down(length), wanted, 2 * rows / len(forms)) for form in forms}

    def count_questions(self, corpus: Corpus, side: Side, length: int) -> int:
        return sum(map(len, self._decks(corpus, side, length, 2, math.inf).values()))

    def gather(self, context: Context, budget: int) -> CodeMaterial:
        material, stage, several = CodeMaterial(context, budget), context.documents, self.options.per_context
        decks = self._decks(stage.corpus, stage.side, context.room, self.wanted(context), context.spec.peers)
        if any(sizes := list(map(len, decks.values()))):
            turn, card = deal_from_decks(context, sizes)
            forms = [*decks, *decks][turn : turn + min(several, len(decks))]
            material.take({form: decks[form] for form in forms}, card)
            firsts = [(form, name) for form in forms for name in material.subjects[form][: -(-several // len(forms))]]
            material.write({n for form, name in firsts for n in questions.find(material, form, name).doubtful})
        return material

    def forms(self, material: CodeMaterial) -> Sequence[str]:
        return list(material.subjects) if len(material.shared) >= _FEWEST_FILES else []

    def propose(self, material: CodeMaterial, form: str) -> Iterator[QuestionProposal]:
        if form == "docstrings":
            wanted = self.wanted(material.context)
            count = min(even_target(material.context, 0, wanted, 3 * wanted // 2), _MOST_DOCSTRINGS)
            return questions.on_docstrings(material, max(count, 2))
        if form == "default":
            return questions.on_defaults(material)
        return (proposal for name in material.subjects[form] for proposal in questions.on_name(material, form, name))

    def filler(self, material: CodeMaterial) -> Iterator[Passage]:
        names = [str(name) for proposal in material.asked for name in proposal.subjects]
        phrases = [phrase for proposal in material.asked for phrase in proposal.phrases]
        answers = {name for proposal in material.asked for name in proposal.secrets}

        def is_harmless(piece: CodePiece) -> bool:
            has_name = piece.name in answers or any(name in piece.text or name in piece.opening for name in names)
            return not has_name and not any(questions.has_phrase(piece, phrase) for phrase in phrases)

        return material.other_files(is_harmless, {path for proposal in material.asked for path in proposal.titles})

    @classmethod
    def prompt_parser(cls, groups: Groups) -> Callable[[Prompt], Prompt]:
        reader = QuestionReader(groups)
        return lambda prompt: CodePrompt(**vars(prompt), reader=reader)
