"""`reconstruction`: which lettered passage or heading belongs in each gap of the real text."""

import re
import string
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from types import ModuleType
from typing import ClassVar, Literal

from pydantic import Field
from stringzilla import contains

from longgen.core.documents import Passage
from longgen.core.sampling import shuffled
from longgen.core.spacing import on_one_line
from longgen.index.annotations.quotable import width
from longgen.tasks.base.blocks import DocumentBlock
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Question
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.prose import reconstruction_proof
from longgen.tasks.prose.gap_overlap import measure_overlap, word_rarity
from longgen.tasks.prose.gaps import Cut, Cuts, Joint, find_cuts
from longgen.tasks.prose.options_for_gaps import log_odds, wrong_options
from longgen.tasks.real_text.excerpts import Excerpt, lower_case
from longgen.tasks.real_text.material import Material, QuestionProposal
from longgen.tasks.real_text.task import RealTextOptions, RealTextTask, instruction

ReconstructionForm = Literal["passages", "headings"]
Finder = Callable[..., Cuts]
_NOT_LETTERS = re.compile(r"[\W_]+")
_FEWEST_CANDIDATES = 25
_MOST_SOURCES = 6
_SEARCHED_TOKENS = 12_000
_DRAWS_FOR_ONE_JOINT = 2
_MOST_CANDIDATES = 60
_NEIGHBOURS = 120
"""The fewest characters that are shown on each side of a gap."""
_EDGE_WIDTH = 30
_SHORTEST_SOURCE = 3000
_GAPS_TRIED = 8
_DOCUMENTS_FOR_A_GAP = 40
_SMALLEST_EXCERPT = 150


class ReconstructionOptions(RealTextOptions):
    """The options of `reconstruction`."""

    forms: list[ReconstructionForm] = Field(["passages", "passages", "headings"], min_length=1)
    """Gaps that run from the middle of one sentence to the middle of the next, or gaps where headings stood."""
    options: int = Field(4, ge=2, le=8)
    """How many lettered options each gap has."""


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text.lower())


def _edges(text: str) -> tuple[str, str]:
    """Return a text's first and last few words, by which it can be recognised."""
    size = _EDGE_WIDTH * len(text) // width(text)
    return text[:size], text[-size:]


def _is_repeated(excerpt: Excerpt, cut: Cut) -> bool:
    """Return whether an excerpt would still show an edge of what is cut from it."""
    return any(excerpt.count_phrase(edge) > 1 for edge in _edges(on_one_line(excerpt.text[cut.start : cut.end])))


@dataclass(frozen=True, slots=True)
class _Gap:
    excerpt: Excerpt
    start: int
    end: int
    options: Sequence[str]

    @property
    def gold(self) -> str:
        return on_one_line(self.excerpt.text[self.start : self.end])


class _UnshownTexts:
    """The texts that an excerpt does not show, by their joints, from as few of the `sources` as will do.

    Most joints are never asked for, so a joint's texts are worked out only when they are.
    """

    def __init__(
        self, material: Material, sources: Sequence[int], excerpt: Excerpt, find: Finder, joints: Collection[Joint]
    ) -> None:
        self._excerpt = excerpt
        self._sources: list[tuple[str, Cuts]] = []
        self._known: dict[Joint, list[str]] = {}
        for source in sources:
            whole = Excerpt(material.stage.excerpt(source, _SEARCHED_TOKENS))
            self._sources.append((whole.text, find(whole, keep=True)))
            self._known.clear()
            if source == sources[-1] or any(len(self[joint]) >= _FEWEST_CANDIDATES for joint in joints):
                break

    def __getitem__(self, joint: Joint) -> list[str]:
        if joint not in self._known:
            spans = (text[start:end] for text, cuts in self._sources for start, end in cuts.with_joint(joint))
            self._known[joint] = list(filter(self._is_unshown, dict.fromkeys(map(on_one_line, spans))))
        return self._known[joint]

    def _is_unshown(self, text: str) -> bool:
        return not any(contains(self._excerpt.flat, lower_case(edge)) for edge in _edges(text))


def _find_gap(material: Material, number: int, form: str, tokens: int, count: int, *, any_joint: bool) -> _Gap | None:
    """Return a gap in an excerpt of one document, with wrong options from parts of it that are not shown.

    With `any_joint`, passages are cut between any words, and a short document borrows them from those nearest to it.
    """
    rng, length = material.rng, int(material.stage.corpus.lengths[number])
    find: Finder = partial(find_cuts, form=form, any_joint=any_joint)
    if form == "passages" and not any_joint and length < _SHORTEST_SOURCE:
        return None
    # Most of the document must stay unshown, to supply the wrong options.
    excerpt = Excerpt(material.stage.excerpt(number, min(tokens, max(length // 5, _SHORTEST_SOURCE // 5))))
    cuts = [
        cut
        for cut in find(excerpt, keep=False)
        if width(excerpt.text[: min(cut.start, _NEIGHBOURS)]) >= _NEIGHBOURS * (form == "passages")
        if width(excerpt.text[cut.end : cut.end + _NEIGHBOURS]) >= _NEIGHBOURS
    ]
    gap_mark = material.context.words.groups.fixed("gap", "number").literals[0]
    if not cuts or not material.can_show(excerpt.passage) or gap_mark in excerpt.text:
        return None
    sources = list(islice(material.stage.side.related(number), _MOST_SOURCES if any_joint else 1))
    texts = _UnshownTexts(material, sources, excerpt, find, {cut.joint for cut in cuts})
    kind = "passages with any joint" if any_joint else form
    fewest = (3 if kind == "passages" else 2) * count
    # No wrong option is in the excerpt, so a gold that it repeats, as prose often does a heading, would stand out.
    usable = (cut for cut in shuffled(rng, cuts) if len(texts[cut.joint]) >= fewest and not _is_repeated(excerpt, cut))
    rarity = word_rarity(material.stage.corpus.sample(material.stage.side))
    for joint, start, end in islice(usable, _GAPS_TRIED):
        gold = on_one_line(excerpt.text[start:end])
        # A document may repeat a text with other spacing.
        distinct = {_letters(text): text for text in shuffled(rng, texts[joint])[:_MOST_CANDIDATES]}
        distinct.pop(_letters(gold), None)
        candidates = [gold, *distinct.values()]
        measures = measure_overlap(candidates, excerpt.passage.title, excerpt.text[:start], excerpt.text[end:], rarity)
        if wrong := wrong_options(rng, log_odds(measures, kind), count):
            return _Gap(excerpt, start, end, shuffled(rng, [gold, *(candidates[n] for n in wrong)]))
    return None


def _ask(material: Material, form: str, gaps: Sequence[_Gap]) -> QuestionProposal:
    context = material.context
    mark_pattern = context.words.groups.fixed("gap", "number").pattern
    lines, letters, blocks, evidence = [], [], [], []
    for number, gap in enumerate(gaps, 1 + sum(len(own.blocks) for own in material.asked)):
        mark, excerpt = mark_pattern.format(number=number), gap.excerpt
        lines += [
            mark,
            *(f"{letter}) {option}" for letter, option in zip(string.ascii_uppercase, gap.options, strict=False)),
        ]
        letters.append(string.ascii_uppercase[gap.options.index(gap.gold)])
        passage = excerpt.passage
        text = excerpt.text[: gap.start] + mark + excerpt.text[gap.end :]
        blocks.append(DocumentBlock(Passage.whole(passage.title, text, passage.doc_id, passage.date)))
        first = excerpt.sentence_at(gap.start).start
        last = excerpt.sentence_at(gap.end + 2 * (form == "headings")).end + len(text) - len(excerpt.text)
        evidence.append(blocks[-1].span(first, last, context.note("note_gap", letter=letters[-1], text=gap.gold)))
    asking = context.say(f"ask_{form}", text="\n".join(lines))
    question = Question(asking, letters, "matching", evidence, instruction(context, "give_letters"), proof="source")
    # An option that stood in the filler could be ruled out, or taken for the answer.
    shown = [edge for gap in gaps for option in gap.options for edge in _edges(option) if form == "passages"]
    return QuestionProposal(question, phrases=[*shown, mark_pattern.partition("{")[0]], blocks=blocks)


class Reconstruction(RealTextTask[ReconstructionOptions, Material]):
    """Put passages or headings back into gaps in real documents, among options that overlap with them as much."""

    name = "reconstruction"
    kind = "synthesis"
    options_type = ReconstructionOptions
    needs = "documents of several paragraphs of plain prose; its `headings` form needs documents with many headings"
    proof: ClassVar[ModuleType] = reconstruction_proof

    @classmethod
    def audit_subject(cls, prompt: Prompt, part: int) -> str | None:
        """A document has few good gaps, and a ranker would learn them by heart."""
        return reconstruction_proof.gap_titles(prompt)[part]

    def gather(self, context: Context, budget: int) -> Material:
        return Material(context, budget)

    def forms(self, material: Material) -> Sequence[str]:
        return self.options.forms

    def propose(self, material: Material, form: str) -> Iterator[QuestionProposal]:
        """Each gap is in a document of its own."""
        share = material.budget // self.options.per_context
        sample = material.stage.excerpt(material.stage.anchor, 500)
        assert sample.tokens is not None
        hundred_characters = 100 * int(sample.tokens[-1]) // width(sample.text)
        options = 3 * self.options.options * hundred_characters // 2
        smallest = max(8 * hundred_characters, _SMALLEST_EXCERPT)
        wanted = max(min(self.wanted(material.context), share // (smallest + options)), 1)
        tokens = min(max(material.excerpt_tokens, smallest), share // wanted - options)
        gaps = self._find_gaps(material, form, wanted, tokens, any_joint=False)
        # A small corpus, or a language with few short words, may not have enough passages with one joint.
        if any_joint := not gaps and form == "passages" and material.context.redraws >= _DRAWS_FOR_ONE_JOINT:
            gaps = self._find_gaps(material, form, wanted, tokens, any_joint=True)
        while gaps:
            proposed = _ask(material, form, gaps)
            proposed.question.difficulty = {"edges": "any" if any_joint else "matched"} if form == "passages" else {}
            yield proposed
            gaps = gaps[: len(gaps) * 4 // 5]

    def _find_gaps(self, material: Material, form: str, wanted: int, tokens: int, *, any_joint: bool) -> list[_Gap]:
        """Return up to `wanted` gaps in the nearest documents, or none if too few are found. Later draws ask less."""
        gaps: list[_Gap] = []
        failed = 0
        for number in material.unused(20 * wanted + 40) if tokens > 0 else ():
            gap = _find_gap(material, number, form, tokens, self.options.options - 1, any_joint=any_joint)
            if gap and (form == "headings" or self._is_apart(gap, gaps, material)):
                gaps, failed = [*gaps, gap], 0
            else:
                failed += 1
            if len(gaps) == wanted or failed > _DOCUMENTS_FOR_A_GAP:
                break
        return shuffled(material.rng, gaps) if len(gaps) * (2 + material.context.redraws // 2) > wanted else []

    @staticmethod
    def _is_apart(gap: _Gap, others: Sequence[_Gap], material: Material) -> bool:
        """Return whether a gap's options are neither shown in the row nor options of another gap, and the reverse."""
        own = {lower_case(edge) for option in gap.options for edge in _edges(option)}
        theirs = {lower_case(edge) for other in others for option in other.options for edge in _edges(option)}
        theirs.update(lower_case(phrase) for asked in material.asked for phrase in asked.phrases)
        shown = [*(other.excerpt.flat for other in others), *(Excerpt(block.passage).flat for block in material.blocks)]
        clash = any(edge in text for edge in own for text in shown) or any(edge in gap.excerpt.flat for edge in theirs)
        return not clash and own.isdisjoint(theirs)
