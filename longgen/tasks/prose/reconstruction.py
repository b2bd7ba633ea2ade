"""`reconstruction`: which lettered passage or heading belongs in each gap of the real text."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import chain, cycle
from string import ascii_uppercase
from types import ModuleType
from typing import ClassVar, Literal

import numpy as np
from pydantic import Field, field_validator

from longgen.core.documents import Passage
from longgen.core.sampling import between, shuffled
from longgen.core.spacing import on_one_line
from longgen.index.annotations.gaps import Cut, GapKind, Gaps
from longgen.index.annotations.languages import DocumentLanguages
from longgen.index.annotations.quotable import Quotable
from longgen.index.corpus import Corpus
from longgen.index.side import Side
from longgen.index.words import Numbers
from longgen.tasks.base.blocks import DocumentBlock, Evidence
from longgen.tasks.base.citations import Citations, bullets, quoted_text
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Question
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.base.stage import enough_to_fill
from longgen.tasks.prose import reconstruction_proof
from longgen.tasks.real_text.material import Material, QuestionProposal, excerpt_tokens
from longgen.tasks.real_text.task import RealTextOptions, RealTextTask, evidence_wanted, instruction

ReconstructionForm = Literal["passages", "headings"]
_FEWEST_GAPS = 8
_OPTION_TOKENS = 30
_SPARE_CARDS = 24
_AROUND_A_GAP = 60
"""About how many characters an answer in prose quotes on each side of a gap."""


class ReconstructionOptions(RealTextOptions):
    """The options of `reconstruction`."""

    forms: list[ReconstructionForm] = Field(["passages", "passages", "passages", "headings"], min_length=1)
    """Gaps that run from the middle of one sentence to the middle of the next, or gaps where headings stood."""
    options: int = Field(4, ge=2, le=8)
    """How many lettered options each gap has."""
    borrow: bool = False
    """Cut passages from short documents, and take the wrong ones from other documents. Their topics are a shortcut."""

    @field_validator("context")
    @classmethod
    def _only_excerpts(cls, context: str) -> str:
        if context == "whole":
            raise ValueError("a whole document would show its gaps' wrong options, and other rows' answers; remove it")
        return context


@dataclass(frozen=True, slots=True)
class _Decks:
    """The gaps that a side offers.

    Attributes:
        by_form: A row of cuts for each gap, with its own first.
        hidden: The sentence in which each gap starts, in order. No row shows it, or the next one, whole.
    """

    by_form: dict[str, Numbers]
    hidden: list[int]


@lru_cache(maxsize=64)
def _decks(corpus: Corpus, side: Side, options: int, borrow: bool, language: str | None) -> _Decks:
    """Where some of the gaps are in the question's `language`, only those are offered."""
    gaps = Gaps.of(corpus)
    usable = gaps.usable(side, options)
    by_form = {"passages": usable[GapKind.BORROWED if borrow else GapKind.PASSAGE], "headings": usable[GapKind.HEADING]}
    hidden = sorted(cut.sentence for rows in by_form.values() for cut in gaps.cuts(rows[:, 0]))
    for form, rows in by_form.items():
        is_ours = DocumentLanguages.of(corpus).codes[gaps.documents[rows[:, 0]]] == language
        by_form[form] = rows[is_ours] if is_ours.sum() >= _FEWEST_GAPS else rows
    return _Decks(by_form, hidden)


class _Excerpts(Material):
    """The excerpts around a row's gaps. `sources` has the documents of all their options, which are not filler."""

    def __init__(self, context: Context, budget: int, options: ReconstructionOptions) -> None:
        super().__init__(context, budget)
        self.gaps = Gaps.of(self.stage.corpus)
        language = context.setting.language.code
        self.decks = _decks(self.stage.corpus, self.stage.side, options.options, options.borrow, language)
        self.sources: dict[int, bool] = {}
        self.mark = context.words.groups.fixed("gap", "number")

    def around(self, cut: Cut, tokens: int) -> tuple[Passage, int]:
        """Return what is shown with a cut, in about `tokens` at most, and which of its sentences the cut starts in."""
        corpus = self.stage.corpus
        passage = corpus.span(cut.document, cut.first, cut.last)
        if self.cost(passage) <= tokens:
            return passage, cut.sentence - cut.first
        return corpus.span(cut.document, cut.sentence - 1, min(cut.sentence + 2, cut.last)), 1


def _cut_out(passage: Passage, sentence: int, cut: Cut, mark: str, note: str) -> Evidence:
    """Return a passage with a mark in the place of a cut, and the two sentences around it as evidence."""
    assert passage.tokens is not None
    first, middle, last = passage.cuts[sentence - 1 : sentence + 2].tolist()
    text = passage.text[: middle + cut.start] + mark + passage.text[middle + cut.end :]
    tokens = passage.tokens[-1:] * len(text) // len(passage.text)
    block = DocumentBlock(replace(passage, text=text, cuts=np.array([len(text)]), tokens=tokens))
    if not passage.text[first : middle + cut.start].strip():  # without the text before it, a heading's end would fit
        first = passage.cuts.item(sentence - 2) if sentence > 1 else 0
    start = middle - len(passage.text[first:middle].lstrip())
    return block.span(start, last + len(text) - len(passage.text), note)


def _reasons(form: str, gaps: Sequence[tuple[str, str, str, Evidence]], prose: Citations) -> str:
    """Show how each option joins the text around its gap. A gap has its mark, its letter, its text and its place."""

    def line(mark: str, letter: str, option: str, place: Evidence) -> str:
        before, _, after = on_one_line(quoted_text(place)).partition(mark)
        before, after = before.strip(" #"), after.strip()
        return prose.say(
            f"why_{form}",
            gap=mark.strip("[]"),
            source=prose.name(place),
            letter=letter,
            quote=prose.quote(option),
            before=prose.quote(before, around=before[-_AROUND_A_GAP // 2 :], most=_AROUND_A_GAP),
            after=prose.quote(after, most=_AROUND_A_GAP * (3 if form == "headings" else 1)),
        )

    return bullets(line(*gap) for gap in gaps)


def _ask(material: _Excerpts, form: str, gaps: Sequence[tuple[Passage, int, list[Cut]]]) -> QuestionProposal:
    context, lines, letters, evidence, filled = material.context, [], [], [], []
    for number, (passage, sentence, cuts) in enumerate(gaps, 1 + len(material.blocks)):
        gold, *wrong = map(material.gaps.text, cuts)
        options, mark = shuffled(material.rng, [gold, *wrong]), material.mark.pattern.format(number=number)
        lines += [mark, *map("{}) {}".format, ascii_uppercase, options)]
        letters.append(ascii_uppercase[options.index(gold)])
        evidence.append(
            _cut_out(passage, sentence, cuts[0], mark, context.note("note_gap", letter=letters[-1], text=gold))
        )
        filled.append((mark, letters[-1], gold, evidence[-1]))
    asking = context.say(f"ask_{form}", text="\n".join(lines))
    question = Question(asking, letters, "matching", evidence, instruction(context, "give_letters"), proof="source")
    question.subject, question.reasons = gaps[0][0].title, partial(_reasons, form, filled)
    blocks = [span.within for span in evidence if isinstance(span.within, DocumentBlock)]
    return QuestionProposal(question, phrases=material.mark.literals[:1], blocks=blocks)


class Reconstruction(RealTextTask[ReconstructionOptions, _Excerpts]):
    """Put passages or headings back into gaps in real documents, among options that overlap with them as much."""

    name = "reconstruction"
    kind = "synthesis"
    options_type = ReconstructionOptions
    annotations = (DocumentLanguages, Quotable, Gaps)
    needs = (
        "documents of a hundred sentences or more of plain prose, or with `borrow: true` many shorter ones; "
        "its `headings` form needs documents with many headings"
    )
    proof: ClassVar[ModuleType] = reconstruction_proof

    @classmethod
    def audit_subject(cls, prompt: Prompt, part: int) -> str | None:
        """Return the title of a gap's document, to group the cross-validation folds."""
        return reconstruction_proof.gap_titles(prompt)[part]

    def count_questions(self, corpus: Corpus, side: Side, length: int) -> int:
        """Return how many questions can be asked before a gap comes again."""
        decks = _decks(corpus, side, self.options.options, self.options.borrow, None).by_form
        return sum(len(decks[form]) for form in set(self.options.forms)) // evidence_wanted(self.options, length)

    def gather(self, context: Context, budget: int) -> _Excerpts:
        return _Excerpts(context, budget, self.options)

    def forms(self, material: _Excerpts) -> Sequence[str]:
        """A form with a handful of gaps is left out, unless none has more."""
        sizes = {form: len(material.decks.by_form[form]) for form in self.options.forms}
        fewest = max(max(sizes.values()) // 20, 1)
        return [form for form in self.options.forms if sizes[form] >= fewest]

    def propose(self, material: _Excerpts, form: str) -> Iterator[QuestionProposal]:
        """Each gap is in a document of its own."""
        context, deck = material.context, material.decks.by_form[form]
        wanted, left = self.wanted(context), material.budget // self.options.per_context
        gaps, sources = list[tuple[Passage, int, list[Cut]]](), material.sources
        for card in context.deal(len(deck), wanted + len(sources) + _SPARE_CARDS):
            cuts = list(material.gaps.cuts(deck[card]))
            # A document that is shown lends no option, which could then be ruled out.
            if cuts[0].document in sources or any(sources.get(cut.document) for cut in cuts):
                continue
            left -= _OPTION_TOKENS * len(cuts)
            passage, sentence = material.around(cuts[0], left)
            if (left := left - material.cost(passage)) < 0 and gaps:
                break
            if material.can_show(passage) and material.mark.literals[0] not in passage.text:
                gaps.append((passage, sentence, cuts))
                sources |= {cut.document: False for cut in cuts} | {cuts[0].document: True}
            if len(gaps) == wanted:
                break
        if gaps and not material.asked:
            material.stage.move_to(material.stage.side, gaps[0][2][0].document)
        while gaps:
            yield _ask(material, form, gaps)
            gaps = gaps[: len(gaps) * 4 // 5]

    def filler(self, material: _Excerpts) -> Iterator[Passage]:
        """Return excerpts of the related documents, split at their gaps, so that no row shows another's answer."""
        stage, hidden, rng = material.stage, material.decks.hidden, material.context.noise
        corpus, tokens = stage.corpus, enough_to_fill(stage.side, excerpt_tokens(stage.tokens), stage.tokens)

        def parts(document: int) -> Iterator[Passage]:
            low, high = corpus.sentence_bounds(document)
            first, last = corpus.window(document, between(rng, low, high - 1), tokens, 0.5)
            for gap in chain(hidden[bisect_left(hidden, first - 1) : bisect_left(hidden, last)], [last]):
                if gap > first:
                    yield corpus.span(document, first, gap)
                first = gap + 2

        documents = (n for n in stage.related() if n not in material.sources)
        return material.filler(chain.from_iterable(map(parts, cycle(documents) if stage.repeat else documents)))
