"""`versions`: what differs between the real revisions of a work, or between copies of a document that has none."""

from collections.abc import Iterator, Sequence
from types import ModuleType
from typing import ClassVar, Literal

from pydantic import Field

from longgen.core.documents import Passage
from longgen.index.annotations.changes import CHANGE_KINDS, Changes
from longgen.index.annotations.languages import DocumentLanguages
from longgen.index.annotations.numeric_sentences import NumericSentences
from longgen.index.annotations.quotable import Quotable
from longgen.index.corpus import Corpus
from longgen.index.revisions import wording_key
from longgen.index.side import Side
from longgen.tasks.base.context import Context
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.prose import versions_proof
from longgen.tasks.prose.copies import ask_of_copies, sentences_with_figures
from longgen.tasks.prose.revisions import ask_of_revisions, filler_for_revisions, works_of
from longgen.tasks.real_text.material import Material, QuestionProposal
from longgen.tasks.real_text.proof_tools import question_of
from longgen.tasks.real_text.task import RealTextOptions, RealTextTask, evidence_wanted

VersionsForm = Literal[
    "first_revision", "last_revision", "in_force", "changed", "added", "removed", "majority", "differences"
]
_ENOUGH_CHANGES = 30
"""A form with fewer changes is left out if its rows would repeat them, and another form has twice as many."""


class VersionsOptions(RealTextOptions):
    """The options of `versions`."""

    forms: list[VersionsForm] = Field(
        ["first_revision", "added", "in_force", "changed", "removed", "last_revision", "majority", "differences"],
        min_length=1,
    )
    """For revisions: the first or last with a sentence, the wording on a date, those that changed a section, and the
    sentences added or removed. For any other document: what most of its copies say, and where one copy differs."""
    copies: Literal[3, 5, 7, 9] = 7
    """How many copies there are of a document that has no revisions. With fewer than 7, one copy gives much away."""


class Versions(RealTextTask[VersionsOptions, Material]):
    """Reconcile the real revisions of a work, or copies of a real document that disagree."""

    name = "versions"
    kind = "synthesis"
    options_type = VersionsOptions
    annotations = (DocumentLanguages, Quotable, NumericSentences, Changes)
    needs = (
        "three or more dated revisions of a work (see version_of) whose sections fit the row, "
        "or documents with several figures in plain sentences"
    )
    proof: ClassVar[ModuleType] = versions_proof
    reads_whole_row = False
    finds_words = True
    last_resorts = ("added", "removed")

    @classmethod
    def audit_subject(cls, prompt: Prompt, part: int) -> str | None:
        """Return the section, sentence or document that is asked about, to group the cross-validation folds."""
        question = question_of(prompt)
        return wording_key(question.slots.get("heading") or question.slots.get("text") or question["title"])

    def count_questions(self, corpus: Corpus, side: Side, length: int) -> int:
        """Return the number of changes, and of runs of figures in the documents that have no revisions."""
        forms, totals = set(self.options.forms), works_of(corpus, side)[1]
        changes = sum(totals[form][-1] for form in forms.intersection(CHANGE_KINDS))
        is_copied = (Changes.of(corpus).work_of[side.documents] < 0) | forms.isdisjoint(CHANGE_KINDS)
        figures = len(sentences_with_figures(corpus, side)) * is_copied.mean() * (not forms.issubset(CHANGE_KINDS))
        return changes + int(figures) // evidence_wanted(self.options, length)

    def gather(self, context: Context, budget: int) -> Material:
        return Material(context, budget)

    def forms(self, material: Material) -> Sequence[str]:
        """The anchor decides between revisions and copies, so each has its share of a mixed corpus."""
        stage, on_revisions = material.stage, [form for form in self.options.forms if form in CHANGE_KINDS]
        if not on_revisions or Changes.of(stage.corpus).work_of.item(stage.anchor) < 0:
            return [form for form in self.options.forms if form not in CHANGE_KINDS]
        counts = {form: totals[-1] for form, totals in works_of(stage.corpus, stage.side)[1].items()}
        rows = -(-material.context.spec.peers // len(on_revisions))
        fewest = min(_ENOUGH_CHANGES, rows, max(counts[form] for form in on_revisions) // 2)
        return [form for form in on_revisions if counts[form] >= max(fewest, 1)]

    def propose(self, material: Material, form: str) -> Iterator[QuestionProposal]:
        """Each question has a work or a document of its own."""
        wanted, budget = self.wanted(material.context), material.budget // self.options.per_context
        if form in CHANGE_KINDS:
            return ask_of_revisions(material, form, wanted * 5 // 3, budget, len(self.forms(material)))
        return ask_of_copies(material, form, self.options.copies, wanted, budget)

    def filler(self, material: Material) -> Iterator[Passage]:
        return material.filler(None if material.asked[0].altered else filler_for_revisions(material))
