"""`classification`: learn labels from many examples, then label a new item or count the classes of unlabelled ones."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, combinations, islice, zip_longest
from types import ModuleType
from typing import Any, ClassVar, Literal

import numpy as np
from pydantic import Field

from longgen.core.batches import in_batches
from longgen.core.documents import Passage
from longgen.core.sampling import pick, shuffled
from longgen.index.corpus import Corpus
from longgen.index.side import Side
from longgen.scoring.values import words
from longgen.tasks.base.blocks import Evidence
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Question
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.real_text.excerpts import Excerpt, line_evidence
from longgen.tasks.real_text.material import Material, QuestionProposal, deal, excerpt_tokens
from longgen.tasks.real_text.task import RealTextOptions, RealTextTask, instruction, planned_forms
from longgen.tasks.structured import classification_proof
from longgen.tasks.structured.classification_proof import ARROW

ClassificationForm = Literal["label", "label_count", "commonest_label"]

_CODES = [f"{letter}{number}" for letter in "BCDFGHJKLMNPRSTVWXZ" for number in range(10, 100)]
_FEWEST_EXAMPLES = 3
_FEWEST_ITEMS = 12
"""An item is used only if the row has room for so many of its length."""
_MOST_MIXED = 6
_MOST_COMPARED = 4
_SMALLEST_COUNT_RANGE = 10
_COUNT_TOLERANCE = 10
"""One item in so many may have a label that a careful reader would not give it."""


class ClassificationOptions(RealTextOptions):
    """The options of `classification`."""

    forms: list[ClassificationForm] = Field(["label", "label_count", "commonest_label"], min_length=1)
    """The label of a new item; how many unlabelled items have a label; or which of some labels most of them have."""
    classes: int | None = Field(None, ge=2, le=1000)
    """How many classes a row shows. By default as many as leave room for about twice `evidence` examples of each."""


@dataclass(frozen=True, slots=True, eq=False)
class _Item:
    code: str
    text: str
    doc_id: str

    def line(self, labelled: bool) -> str:
        return f"{self.text}{ARROW}{self.code}" if labelled else self.text


@lru_cache(maxsize=8)
def _classes(corpus: Corpus, side: Side) -> list[list[int]]:
    """Return the documents of each class that has enough of them."""
    members = side.documents[np.argsort(corpus.labels[side.documents], kind="stable")]
    parts = np.split(members, np.flatnonzero(np.diff(corpus.labels[members])) + 1)
    return [part.tolist() for part in parts if len(part) > _FEWEST_EXAMPLES]


class _LabelledItems(Material):
    """Examples of some classes under random codes, new items to ask about, and perhaps a mix of unlabelled items.

    Attributes:
        examples: Each code's examples.
        queries: An item of each of some classes, which is not shown.
        mix: The unlabelled items of each code that has a share in them, which may be none.
        most_mixed: The greatest number that a share was drawn from.
    """

    def __init__(self, context: Context, budget: int, forms: Sequence[str], wanted: int, classes: int | None) -> None:
        super().__init__(context, budget)
        corpus, self._seen = self.stage.corpus, set[str]()
        found = shuffled(self.rng, _classes(corpus, self.stage.side))[: len(_CODES)]
        found = [own for own in found if corpus.source_of(own[0]) == corpus.source_of(self.stage.anchor)]
        self._members = dict(zip(self.rng.sample(_CODES, len(found)), found, strict=True))
        self._supplies = {code: self._items(code) for code in self._members}
        self._places: dict[_Item, tuple[Excerpt, int]] = {}
        room = budget / (np.mean(corpus.lengths[self.stage.side.documents]) + 4)
        codes = self._choose_codes(room, 2 * wanted, classes)
        asked = [pick(self.rng, codes) for _ in range(2 * len(forms) if codes else 0)]
        self.queries = [item for code in asked for item in islice(self._supplies[code], 1)]
        self.examples = {code: list(islice(self._supplies[code], _FEWEST_EXAMPLES)) for code in codes}
        self.mix: dict[str, list[_Item]] = {}
        self.most_mixed = 0
        if codes and set(forms) != {"label"}:
            self._draw_mix(codes, room, wanted)
        self._fill_and_place()

    def _items(self, code: str) -> Iterator[_Item]:
        """Yield a class's items in random order, each on one line. No text comes twice in a row."""
        corpus, members = self.stage.corpus, list(self._members[code])
        for end in reversed(range(len(members))):
            chosen = self.rng.randrange(end + 1)
            n, members[chosen] = members[chosen], members[end]
            if corpus.lengths[n] * _FEWEST_ITEMS <= self.budget and self.can_show(passage := corpus.passage(n)):
                text = " ".join(passage.text.split())
                if ARROW.strip() not in text and (key := " ".join(words(text))) not in self._seen:
                    self._seen.add(key)
                    yield _Item(code, text, corpus.doc_id(n))

    def _choose_codes(self, room: float, shots: int, classes: int | None) -> list[str]:
        """Take classes until their examples fill the room. Small classes give fewer, so more are taken."""
        if classes:
            return list(self._members)[:classes]
        sizes = np.cumsum([min(len(members) - 1, shots) for members in self._members.values()])
        return list(self._members)[: max(int(sizes.searchsorted(room)), 2)]

    def _draw_mix(self, codes: Sequence[str], room: float, wanted: int) -> None:
        """Each class's share is drawn alone and evenly, so no count is a better guess than another."""
        sizes = sorted((len(self._members[code]) for code in codes), reverse=True)
        size = sizes[max(len(sizes) // 2, min(len(sizes), _MOST_MIXED) - 1)]
        mixed = shuffled(self.rng, [code for code in codes if len(self._members[code]) >= size])[:_MOST_MIXED]
        self.most_mixed = max(min(6 * wanted, int(room / len(mixed)), size - _FEWEST_EXAMPLES - 1), 0)
        self.mix = {code: list(islice(self._supplies[code], self.rng.randint(0, self.most_mixed))) for code in mixed}

    def _fill_and_place(self) -> None:
        unlabelled = shuffled(self.rng, [item for own in self.mix.values() for item in own])
        heading = self.cost(Passage.whole(self._title(labelled=False), ""))
        left = self.budget - heading * (self.budget // self.excerpt_tokens + 2)
        left -= sum(self.line_cost(item.line(False)) for item in unlabelled)
        left -= sum(self.line_cost(item.line(True)) for own in self.examples.values() for item in own)
        for item in self._in_turn(self.examples):
            if (left := left - self.line_cost(item.line(True))) < 0:
                break
            self.examples[item.code].append(item)
        labelled = shuffled(self.rng, [item for own in self.examples.values() for item in own])
        # The unlabelled items are cut finer, so that they too lie all over the row.
        small = min(self.excerpt_tokens, sum(self.line_cost(item.text) for item in unlabelled) // 4)
        self.shared = deal(
            self.rng, [self._place(labelled, True, self.excerpt_tokens), self._place(unlabelled, False, small)]
        )

    def _in_turn(self, codes: Iterable[str]) -> Iterator[_Item]:
        """Yield an item of each class in turn."""
        return filter(None, chain.from_iterable(zip_longest(*(self._supplies[code] for code in codes))))

    def _title(self, labelled: bool) -> str:
        return self.context.words.groups.texts("labelled_title" if labelled else "unlabelled_title")[0]

    def _documents(self, items: Iterable[_Item], labelled: bool, tokens: int) -> Iterator[tuple[Passage, list[_Item]]]:
        for batch in in_batches(items, lambda item: self.line_cost(item.line(labelled)), tokens):
            lines = [item.line(labelled) for item in batch]
            yield self.lines(self._title(labelled), lines, [item.doc_id for item in batch]), batch

    def _place(self, items: Sequence[_Item], labelled: bool, tokens: int) -> list[Excerpt]:
        parts = []
        for passage, batch in self._documents(items, labelled, tokens):
            parts.append(Excerpt(passage))
            self._places |= {item: (parts[-1], n) for n, item in enumerate(batch)}
        return parts

    def evidence(self, items: Iterable[_Item], *, noted: bool) -> list[Evidence]:
        """Return some items' lines as evidence, from top to bottom."""
        ordered = sorted(items, key=lambda item: (self.shared.index(self._places[item][0]), self._places[item][1]))
        return [
            line_evidence(*self._places[item], self.context.note("note_label", term=item.code) * noted)
            for item in ordered
        ]

    def more_examples(self) -> Iterator[Passage]:
        """Yield further examples of the classes that are shown, and then of others."""
        items = chain(
            self._in_turn(self.examples), self._in_turn(code for code in self._members if code not in self.examples)
        )
        mixed = (
            item
            for batch in in_batches(items, lambda _: 1, 4 * len(self.examples))
            for item in shuffled(self.context.noise, batch)
        )
        return (passage for passage, _ in self._documents(mixed, True, excerpt_tokens(self.stage.tokens)))


def _ask(
    material: _LabelledItems, text: str, gold: Any, evidence: Sequence[Evidence], how: tuple[str, str]
) -> Question:
    """`how` holds the answer's type, and the group that says how to write it."""
    return Question(
        text, gold, how[0], evidence, instruction(material.context, how[1], "rule_labels"), proof="reference"
    )


def _label(material: _LabelledItems, wanted: int) -> Iterator[QuestionProposal]:
    for query in material.queries:
        evidence = material.evidence(material.examples[query.code][: 2 * wanted], noted=False)
        question = _ask(
            material, material.context.say("ask_label", text=query.text), query.code, evidence, ("value", "give_label")
        )
        question.conclusion = material.context.note("note_like")
        if len(evidence) >= _FEWEST_EXAMPLES:
            yield QuestionProposal(question, [query])


def _label_count(material: _LabelledItems) -> Iterator[QuestionProposal]:
    for code, items in material.mix.items() if material.most_mixed >= _SMALLEST_COUNT_RANGE else ():
        text, evidence = material.context.say("ask_label_count", term=code), material.evidence(items, noted=True)
        question = _ask(material, text, len(items), evidence, ("number", "give_count"))
        if margin := len(items) // _COUNT_TOLERANCE:
            question.scoring = {"aliases": [len(items) + step for step in range(-margin, margin + 1) if step]}
        yield QuestionProposal(question, [code])


def _commonest_label(material: _LabelledItems) -> Iterator[QuestionProposal]:
    """The winner leads by a third and by three items, so that a few disputed labels cannot change it."""
    mix = material.mix
    for size in reversed(range(2, min(len(mix), _MOST_COMPARED) + 1)):
        for codes in shuffled(material.rng, list(combinations(mix, size))):
            first, second, *_ = sorted(codes, key=lambda code: -len(mix[code]))
            if len(mix[first]) >= max(len(mix[second]) + 3, 4 * len(mix[second]) / 3) and mix[second]:
                text = material.context.say("ask_commonest_label", terms=", ".join(shuffled(material.rng, codes)))
                evidence = material.evidence((item for code in codes for item in mix[code]), noted=True)
                question = _ask(material, text, first, evidence, ("value", "give_label"))
                totals = ", ".join(f"{code} {len(mix[code])}" for code in codes)
                question.conclusion = material.context.note("note_by_group", terms=totals)
                yield QuestionProposal(question, [frozenset(codes), (first, "wins")])


class Classification(RealTextTask[ClassificationOptions, _LabelledItems]):
    """Learn classes from many examples under random codes, then label a new item or count unlabelled ones."""

    name = "classification"
    kind = "synthesis"
    options_type = ClassificationOptions
    document_types = ("labelled",)
    needs = "short labelled items (see corpus.label_field) in two or more classes, with many items in each"
    proof: ClassVar[ModuleType] = classification_proof
    finds_words = True
    evidence_size = 4

    def gather(self, context: Context, budget: int) -> _LabelledItems:
        forms = planned_forms(context, self.options.forms, self.options.per_context)
        return _LabelledItems(context, budget, forms, self.wanted(context), self.options.classes)

    def forms(self, material: _LabelledItems) -> Sequence[str]:
        return self.options.forms if sum(map(bool, material.examples.values())) > 1 else []

    def propose(self, material: _LabelledItems, form: str) -> Iterator[QuestionProposal]:
        if form == "label":
            return _label(material, self.wanted(material.context))
        return _label_count(material) if form == "label_count" else _commonest_label(material)

    def filler(self, material: _LabelledItems) -> Iterator[Passage]:
        return material.more_examples()

    @classmethod
    def check_reference(cls, prompt: Prompt, answer: Any, evidence: Sequence[tuple[int, int]]) -> list[str]:
        return list(classification_proof.faults(prompt, answer, evidence))
