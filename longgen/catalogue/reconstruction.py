"""`reconstruction`: which lettered passage or heading belongs in each gap of the real text."""

import string
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from types import ModuleType
from typing import ClassVar, Literal

import regex
from pydantic import Field

from longgen.core.documents import Passage
from longgen.core.sampling import shuffled
from longgen.core.segments import find_paragraphs
from longgen.drafting.blocks import DocumentBlock
from longgen.drafting.context import Context
from longgen.drafting.draft import Question
from longgen.drafting.prompt import Prompt
from longgen.families.real_text.excerpts import Excerpt, width
from longgen.families.real_text.material import Asked, Material
from longgen.families.real_text.options_for_gaps import WEIGHTS, Candidates
from longgen.families.real_text.proofs import reconstruction as reconstruction_proof
from longgen.families.real_text.task import RealTextOptions, RealTextTask, instruction
from longgen.scoring.values import words

ReconstructionForm = Literal["passages", "headings"]
_BREAK = regex.compile(r"(?<=[\p{L}\p{M},]) (?=[\p{Ll}\p{Lo}])|(?<=[，、])(?!\s)|(?<=\p{Han}[的了和在是])(?=\p{Han})")
_HEADING = regex.compile(r"#* *([\p{L}\p{M}][\p{L}\p{M} ]*)(?=\n)")
_NUMBERED = regex.compile(r"\d|^(?:\p{L}|[IVX]+)[.)] ")
_FEWEST_CANDIDATES = 25
_MOST_CANDIDATES = 60
_NEIGHBOURS = 120
"""The fewest characters that are shown on each side of a gap."""
_EDGE_WIDTH = 30
_GAPS_TRIED = 8
_DOCUMENTS_FOR_A_GAP = 40
_SMALLEST_EXCERPT = 150


class ReconstructionOptions(RealTextOptions):
    """The options of `reconstruction`."""

    forms: list[ReconstructionForm] = Field(["passages", "passages", "headings"], min_length=1)
    """Gaps that run from the middle of one sentence to the middle of the next, or gaps where headings stood."""
    options: int = Field(4, ge=2, le=8)
    """How many lettered options each gap has."""


def _middle(text: str) -> int | None:
    """Return the break between words that is nearest to a sentence's middle and outside any brackets."""
    breaks = [own.end() for own in _BREAK.finditer(text, len(text) // 4, 3 * len(text) // 4)]
    if "(" in text:
        breaks = [at for at in breaks if text.count("(", 0, at) == text.count(")", 0, at)]
    return min(breaks, key=lambda at: abs(2 * at - len(text)), default=None)


def _passage_spans(excerpt: Excerpt) -> list[tuple[int, int]]:
    """Cutting in mid-sentence at both ends leaves one option that continues both sentences, however alike in topic."""
    spans = []
    middles = ((own, _middle(excerpt.text[own.start : own.end])) for own in excerpt.quotable)
    for (one, start), (two, end) in pairwise(middles):
        between_them = excerpt.text[one.end : two.start]
        if start and end and not between_them.strip() and between_them.count("\n") < 2:
            spans.append((one.start + start, two.start + len(excerpt.text[two.start : two.start + end].rstrip())))
    return spans


def _heading_spans(excerpt: Excerpt) -> list[tuple[int, int]]:
    """Return the headings that open prose and have no number, without any markup."""
    spans = []
    for heading, following in pairwise(find_paragraphs(excerpt.text)):
        text = _HEADING.match(excerpt.text, heading.start) if heading.type == "heading" else None
        if not text or _NUMBERED.search(text[1]) or following.type != "paragraph":
            continue
        said = words(text[1])
        is_caption = len(set(said)) < len(said)  # a picture's text is often given twice
        is_long = width(excerpt.text[following.start : following.end]) > 2 * _NEIGHBOURS
        if not is_caption and is_long and excerpt.can_quote(excerpt.sentence_at(following.start), 400):
            spans.append(text.span(1))
    return spans


@dataclass(frozen=True, slots=True)
class _Gap:
    excerpt: Excerpt
    start: int
    end: int
    options: Sequence[str]

    @property
    def gold(self) -> str:
        return " ".join(self.excerpt.text[self.start : self.end].split())


def _find_gap(material: Material, number: int, form: str, tokens: int, count: int) -> _Gap | None:
    """Return a gap in an excerpt of one document, with wrong options from parts of it that are not shown."""
    rng, stage, find = material.rng, material.stage, _passage_spans if form == "passages" else _heading_spans
    excerpt = Excerpt(stage.excerpt(number, tokens))
    spans = [
        (a, b)
        for a, b in find(excerpt)
        if width(excerpt.text[:a]) >= _NEIGHBOURS * (form == "passages") and width(excerpt.text[b:]) >= _NEIGHBOURS
    ]
    gap_mark = material.context.words.groups.fixed("gap", "number").literals[0]
    if not spans or not material.can_show(excerpt.passage) or gap_mark in excerpt.text:
        return None
    texts: list[str] = []
    # A short document borrows from those nearest to it, if they are not in the row.
    for source in [number, *(n for n in islice(stage.side.related(number), 1, 6) if form == "passages")]:
        if len(texts) < _FEWEST_CANDIDATES:
            whole = Excerpt(stage.excerpt(source, max(6 * tokens, 8192 if form == "headings" else 4096)))
            found = (" ".join(whole.text[a:b].split()) for a, b in find(whole))
            texts += [text for text in found if not any(edge.lower() in excerpt.flat for edge in _edges(text))]
    texts = shuffled(rng, list(dict.fromkeys(texts)))[:_MOST_CANDIDATES]
    candidates = Candidates(texts, WEIGHTS[form])
    for start, end in shuffled(rng, spans)[:_GAPS_TRIED] if len(texts) >= 2 * count else ():
        gold = " ".join(excerpt.text[start:end].split())
        if wrong := candidates.wrong_options(rng, gold, excerpt.text[:start], excerpt.text[end:], count):
            return _Gap(excerpt, start, end, shuffled(rng, [gold, *wrong]))
    return None


def _edges(text: str) -> tuple[str, str]:
    """Return a text's first and last few words, by which it can be recognised."""
    size = _EDGE_WIDTH * len(text) // width(text)
    return text[:size], text[-size:]


def _ask(material: Material, form: str, gaps: Sequence[_Gap]) -> Asked:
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
    shown = [edge.lower() for gap in gaps for option in gap.options for edge in _edges(option) if form == "passages"]
    return Asked(question, phrases=[*shown, mark_pattern.partition("{")[0].lower()], blocks=blocks)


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

    def propose(self, material: Material, form: str) -> Iterator[Asked]:
        """Each gap is in a document of its own."""
        share = material.budget // self.options.per_context
        sample = material.stage.excerpt(material.stage.anchor, 500)
        assert sample.tokens is not None
        hundred_characters = 100 * int(sample.tokens[-1]) // width(sample.text)
        options = 3 * self.options.options * hundred_characters // 2
        smallest = max(8 * hundred_characters, _SMALLEST_EXCERPT)
        wanted = max(min(self.wanted(material.context), share // (smallest + options)), 1)
        tokens = min(max(material.excerpt_tokens, smallest), share // wanted - options)
        gaps: list[_Gap] = []
        for tried, number in enumerate(material.unused(20 * wanted + 40) if tokens > 0 else ()):
            if tried > _DOCUMENTS_FOR_A_GAP * (len(gaps) + 1):
                break
            gap = _find_gap(material, number, form, tokens, self.options.options - 1)
            if gap and (form == "headings" or self._is_apart(gap, gaps, material)):
                gaps.append(gap)
            if len(gaps) == wanted:
                break
        gaps = shuffled(material.rng, gaps) if 2 * len(gaps) > wanted else []
        while gaps:
            yield _ask(material, form, gaps)
            gaps = gaps[: len(gaps) * 4 // 5]

    @staticmethod
    def _is_apart(gap: _Gap, others: Sequence[_Gap], material: Material) -> bool:
        """Return whether a gap's options are neither shown in the row nor options of another gap, and the reverse."""
        own = {edge.lower() for option in gap.options for edge in _edges(option)}
        theirs = {edge.lower() for other in others for option in other.options for edge in _edges(option)}
        theirs.update(phrase for asked in material.asked for phrase in asked.phrases)
        shown = [*(other.excerpt.flat for other in others), *(Excerpt(block.passage).flat for block in material.blocks)]
        clash = any(edge in text for edge in own for text in shown) or any(edge in gap.excerpt.flat for edge in theirs)
        return not clash and own.isdisjoint(theirs)
