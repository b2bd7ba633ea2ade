"""`classification`: learn labels from many examples, then label a new item or count the classes of unlabelled ones."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import combinations
from types import ModuleType
from typing import Any, ClassVar, Literal

import numpy as np
from pydantic import Field

from longgen.core.documents import Passage
from longgen.core.sampling import shuffled
from longgen.index.annotations.labelled import LabelledItems
from longgen.index.annotations.records import Numbers
from longgen.index.side import Side
from longgen.tasks.base.blocks import Evidence
from longgen.tasks.base.citations import Citations, bullets, quoted_text, run_on
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Question
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.real_text.excerpts import Excerpt, line_evidence
from longgen.tasks.real_text.material import Material, QuestionProposal, excerpt_tokens, interleave
from longgen.tasks.real_text.task import RealTextOptions, RealTextTask, planned_forms
from longgen.tasks.structured import classification_proof
from longgen.tasks.structured.asking import ask, equal_parts, line_passage, rounded_down
from longgen.tasks.structured.classification_proof import ARROW

ClassificationForm = Literal["label", "label_count", "commonest_label"]

_CODES = np.array([f"{letter}{number}" for letter in "BCDFGHJKLMNPRSTVWXZ" for number in range(10, 100)], object)
_ENDINGS = ARROW + _CODES
_MOST_ITEMS_QUOTED = 12
_FEWEST_EXAMPLES = 3
_FEWEST_ITEMS = 12
"""An item is used only if the row has room for so many of its length."""
_MOST_MIXED = 6
_MOST_COMPARED = 4
_SMALLEST_COUNT_RANGE = 15
_COUNT_TOLERANCE = 10
"""One item in so many may have a label that a careful reader would not give it."""


class ClassificationOptions(RealTextOptions):
    """The options of `classification`."""

    forms: list[ClassificationForm] = Field(["label", "label_count", "commonest_label"], min_length=1)
    """The label of a new item; how many unlabelled items have a label; or which of some labels most of them have."""
    classes: int | None = Field(None, ge=2, le=1000)
    """How many classes a row shows. By default as many as leave room for about twice `evidence` examples of each."""


@lru_cache(maxsize=32)
def _classes(
    items: LabelledItems, side: Side, source: str | None, longest: int
) -> tuple[Numbers, Numbers, Numbers, float]:
    """Return the items class by class, the start and the size of each class that has enough, and their mean length."""
    members, starts = items.classes(side, source, longest)
    sizes = np.diff(starts)
    mean = float(items.arrays["tokens"][members].sum() / max(len(members), 1))
    return members, starts[:-1][sizes > _FEWEST_EXAMPLES], sizes[sizes > _FEWEST_EXAMPLES], mean


class _Lines:
    """Items in random order, as documents. `classes` has each line's class."""

    def __init__(self, classes: Numbers, parts: Sequence[tuple[int, Passage]]) -> None:
        self.classes, self._firsts = classes, [first for first, _ in parts]
        self.parts = [Excerpt(passage) for _, passage in parts]

    def evidence(self, line: int, note: str) -> Evidence:
        """Return a line as evidence."""
        part = bisect_right(self._firsts, line) - 1
        return line_evidence(self.parts[part], line - self._firsts[part], note)


class _Items(Material):
    """Examples of some classes under random codes, new items to ask about, and perhaps a mix of unlabelled items.

    The row numbers the classes in an order of its own, and those that it shows come first. It takes each one's items
    in turn, from a random place.

    Attributes:
        queries: A class and the text of an item of it, which is not shown, for each of a few classes.
        mix: How many unlabelled items each class has that has a share in them, which may be none.
        most_mixed: The greatest number that a share was drawn from.
    """

    def __init__(self, context: Context, budget: int, forms: Sequence[str], wanted: int, classes: int | None) -> None:
        super().__init__(context, budget)
        corpus, self._random = self.stage.corpus, np.random.default_rng(self.rng.getrandbits(64))
        self._items, longest = LabelledItems.of(corpus), rounded_down(max(budget // _FEWEST_ITEMS, 1))
        source = corpus.source_of(self.stage.anchor)
        self._members, starts, sizes, mean = _classes(self._items, self.stage.side, source, longest)
        order = self._random.permutation(len(sizes))[: len(_CODES)]
        self._starts, self._sizes, self._taken = starts[order], sizes[order], np.zeros(len(order), np.int64)
        self._phases = (self._random.random(len(order)) * self._sizes).astype(np.int64)
        self._codes = self._random.choice(len(_CODES), len(order), replace=False)
        self._label_tokens = context.setting.count_tokens(f"{_ENDINGS[0]}\n")
        self._mean = mean + self._label_tokens
        room = budget / self._mean
        # Classes are taken until their examples fill the room. Small classes give fewer, so more are taken.
        enough = int(np.minimum(self._sizes - 1, 2 * wanted).cumsum().searchsorted(room))
        self.count = min(classes or max(enough, 2), len(order))
        self.queries: list[tuple[int, str]] = []
        self.mix: dict[int, int] = {}
        self.most_mixed = 0
        if self.count > 1:
            self._draw_queries(2 * len(forms))
            if set(forms) != {"label"}:
                self._draw_mix(room, wanted)
            self._fill()

    def code(self, number: int) -> str:
        """Return a class's code."""
        return str(_CODES[self._codes[number]])

    def _item(self, classes: Numbers, turns: Numbers) -> Numbers:
        return np.asarray(self._members[self._starts[classes] + (self._phases[classes] + turns) % self._sizes[classes]])

    def _draw_queries(self, count: int) -> None:
        for number in self._random.integers(self.count, size=(count, 1)):
            if self._sizes[number] - self._taken[number] > _FEWEST_EXAMPLES:
                self.queries.append((int(number[0]), self._items.read(self._item(number, self._taken[number]))[1]))
                self._taken[number] += 1

    def _draw_mix(self, room: float, wanted: int) -> None:
        """Each class's share is drawn alone and evenly, so no count is a better guess than another."""
        left = (self._sizes - self._taken)[: self.count]
        size = int(np.sort(left)[::-1][max(self.count // 2, min(self.count, _MOST_MIXED) - 1)])
        mixed = np.flatnonzero(left >= size)[:_MOST_MIXED].tolist()
        self.most_mixed = max(min(6 * wanted, int(room / len(mixed)), size - _FEWEST_EXAMPLES), 0)
        self.mix = {number: self.rng.randint(0, self.most_mixed) for number in mixed}

    def _fill(self) -> None:
        classes = np.repeat(list(self.mix), list(self.mix.values())).astype(np.int64)
        items = self._item(classes, self._taken[classes] + np.arange(len(classes)) - classes.searchsorted(classes))
        self._taken[list(self.mix)] += self.most_mixed  # or a small class's examples would be fewer the more it gave
        tokens = int(self._items.arrays["tokens"][items].sum()) + len(items)
        # The unlabelled items are cut finer, so that they too lie all over the row.
        size = min(self.excerpt_tokens, tokens // 5 + 1)
        self.unlabelled = _Lines(*self._documents(classes, items, size, labelled=False))
        heading = self.cost(Passage.whole(self._title(labelled=False), ""))
        left = self.budget - tokens - heading * (self.budget // self.excerpt_tokens + 6)
        self.examples = _Lines(*self._documents(*self._in_turn(0, self.count, left), self.excerpt_tokens))
        self.shared = interleave(self.rng, [self.examples.parts, self.unlabelled.parts])

    def _in_turn(self, first: int, last: int, tokens: int) -> tuple[Numbers, Numbers]:
        """Take an item of each of the classes `first:last` in turn, up to `tokens`. Return the classes and items."""
        left = (self._sizes - self._taken)[first:last]
        depths = np.arange(min(left.max(), 2 * tokens / self._mean + 1), dtype=np.int64)
        # So many rounds are made as give about twice the items that should fit.
        rounds = (
            (len(left) - np.sort(left).searchsorted(depths, "right")).cumsum().searchsorted(2 * tokens / self._mean)
        )
        turns, classes = np.nonzero(depths[: rounds + 1, None] < left)
        classes += first
        items = self._item(classes, self._taken[classes] + turns)
        count = (self._items.arrays["tokens"][items] + self._label_tokens).cumsum().searchsorted(tokens, "right")
        self._taken += np.bincount(classes[:count], minlength=len(self._taken))
        return classes[:count], items[:count]

    def _title(self, labelled: bool) -> str:
        return self.context.words.groups.texts("labelled_title" if labelled else "unlabelled_title")[0]

    def _documents(
        self, classes: Numbers, items: Numbers, size: int, labelled: bool = True
    ) -> tuple[Numbers, list[tuple[int, Passage]]]:
        """Shuffle some items. Return their classes, and documents of about `size` with each one's first line."""
        order = self._random.permutation(len(items))
        classes, items = classes[order], items[order]
        texts = self._items.read(items)
        ids, lines = texts[::2], texts[1::2]
        if labelled:
            lines = list(map(str.__add__, lines, _ENDINGS[self._codes[classes]].tolist()))
        sizes = self._items.arrays["tokens"][items] + (self._label_tokens if labelled else 1)
        title, parts = self._title(labelled), equal_parts(sizes.cumsum(), size)
        passages = [(a, line_passage(title, lines[a:b], sizes[a:b].cumsum() - 1, ids[a:b])) for a, b in parts]
        if all(self.can_show(passage) for _, passage in passages):
            return classes, passages
        kept = [self.can_show(Passage.whole(title, line)) for line in lines]
        return self._documents(classes[kept], items[kept], size, labelled)

    def more_examples(self) -> Iterator[Passage]:
        """Yield further examples of the classes that are shown, and then of others."""
        size = excerpt_tokens(self.stage.tokens)
        for first, last in ((0, self.count), (self.count, len(self._sizes))):
            while first < last and len((taken := self._in_turn(first, last, max(2 * size, self.budget // 12)))[0]):
                yield from (passage for _, passage in self._documents(*taken, size)[1])

    def example_of(self, number: int) -> Evidence:
        """Return the first example of a class."""
        return self.examples.evidence(int(np.argmax(self.examples.classes == number)), "")

    def unlabelled_evidence(self, classes: Sequence[int]) -> list[Evidence]:
        """Return the unlabelled items of some classes as evidence, from top to bottom."""
        notes = {number: self.context.note("note_label", term=self.code(number)) for number in classes}
        lines = enumerate(self.unlabelled.classes.tolist())
        return [self.unlabelled.evidence(line, notes[number]) for line, number in lines if number in notes]


def _cited(item: Evidence, prose: Citations) -> dict[str, str]:
    """Return an item's `source`, and a `quote` of it without its label."""
    return {"source": prose.name(item), "quote": prose.quote(quoted_text(item).partition(" => ")[0])}


def _quoted(items: Sequence[Evidence], prose: Citations) -> str:
    return bullets(prose.fill("passage", **_cited(item, prose)) for item in items)


def _why_label(code: str, examples: Sequence[Evidence], text: str, prose: Citations) -> str:
    """Quote the examples that have the most words in common with an item."""
    own = set(text.lower().split())
    nearest = sorted(examples, key=lambda example: -len(own.intersection(quoted_text(example).lower().split())))
    return run_on(prose.say("why_like", term=code), _quoted(nearest[:3], prose))


def _why_count(code: str, example: Evidence, items: Sequence[Evidence], prose: Citations) -> str:
    """Show what a label means, and which items have it."""
    meaning = prose.say("why_label_means", term=code, **_cited(example, prose))
    if len(items) <= _MOST_ITEMS_QUOTED:
        return run_on(meaning, prose.say("why_items" if items else "why_no_items"), _quoted(items, prose))
    return run_on(
        meaning, prose.count_by_document(items), prose.say("examples"), _quoted(items[:: len(items) // 3][:3], prose)
    )


def _why_commonest(classes: Sequence[tuple[str, int, Evidence]], prose: Citations) -> str:
    """Give each label's count, with an example that shows what it means."""
    ranked = sorted(classes, key=lambda one: -one[1])
    return bullets(prose.say("why_label_count", term=code, number=n, **_cited(at, prose)) for code, n, at in ranked)


def _ask(material: _Items, form: str, gold: Any, evidence: Sequence[Evidence], **slots: object) -> Question:
    how = ("number", "give_count") if form == "label_count" else ("value", "give_label")
    question = ask(material.context, form, gold, evidence, (*how, "rule_labels"), **slots)
    question.proof = "reference"
    return question


def _label(material: _Items, wanted: int) -> Iterator[QuestionProposal]:
    for number, text in material.queries:
        lines = np.flatnonzero(material.examples.classes == number).tolist()
        if len(lines) >= _FEWEST_EXAMPLES and material.can_show(Passage.whole("", text)):
            evidence = [material.examples.evidence(n, "") for n in sorted(shuffled(material.rng, lines)[: 2 * wanted])]
            question = _ask(material, "label", material.code(number), evidence, text=text)
            question.conclusion, question.subject = material.context.note("note_like"), text
            question.reasons = partial(_why_label, material.code(number), evidence, text)
            yield QuestionProposal(question, [text])


def _shown_mix(material: _Items) -> dict[int, int]:
    """Return how many unlabelled items are shown of each class that has a share in them, and enough examples."""
    items, examples = (
        np.bincount(lines.classes, minlength=material.count) for lines in (material.unlabelled, material.examples)
    )
    return {number: int(items[number]) for number in material.mix if examples[number] >= _FEWEST_EXAMPLES}


def _label_count(material: _Items) -> Iterator[QuestionProposal]:
    for number, count in _shown_mix(material).items() if material.most_mixed >= _SMALLEST_COUNT_RANGE else ():
        evidence = material.unlabelled_evidence([number])
        question = _ask(material, "label_count", count, evidence, term=material.code(number))
        question.reasons = partial(_why_count, material.code(number), material.example_of(number), evidence)
        if margin := count // _COUNT_TOLERANCE:
            question.scoring = {"aliases": [count + step for step in range(-margin, margin + 1) if step]}
        yield QuestionProposal(question, [number])


def _commonest_label(material: _Items) -> Iterator[QuestionProposal]:
    """The winner leads by a third and by three items, so that a few disputed labels cannot change it."""
    mix = _shown_mix(material)
    for size in reversed(range(2, min(len(mix), _MOST_COMPARED) + 1)):
        for classes in shuffled(material.rng, list(combinations(mix, size))):
            first, second, *_ = sorted(classes, key=mix.__getitem__, reverse=True)
            if mix[first] >= max(mix[second] + 3, 4 * mix[second] / 3) and mix[second]:
                codes = ", ".join(map(material.code, shuffled(material.rng, classes)))
                evidence = material.unlabelled_evidence(classes)
                question = _ask(material, "commonest_label", material.code(first), evidence, terms=codes)
                totals = ", ".join(f"{material.code(number)} {mix[number]}" for number in classes)
                question.conclusion = material.context.note("note_by_group", terms=totals)
                counted = [(material.code(number), mix[number], material.example_of(number)) for number in classes]
                question.reasons = partial(_why_commonest, counted)
                yield QuestionProposal(question, [frozenset(classes), (first, "wins")])


class Classification(RealTextTask[ClassificationOptions, _Items]):
    """Learn classes from many examples under random codes, then label a new item or count unlabelled ones."""

    name = "classification"
    kind = "synthesis"
    options_type = ClassificationOptions
    document_types = ("labelled",)
    annotations = (LabelledItems,)
    needs = "short labelled items (see corpus.label_field) in two or more classes, with many items in each"
    proof: ClassVar[ModuleType] = classification_proof
    finds_words = True
    evidence_size = 4

    def gather(self, context: Context, budget: int) -> _Items:
        forms = planned_forms(context, self.options.forms, self.options.per_context)
        return _Items(context, budget, forms, self.wanted(context), self.options.classes)

    def forms(self, material: _Items) -> Sequence[str]:
        """Small classes allow so few counts that one could be guessed, so those are compared instead."""
        forms = self.options.forms if material.shared else []
        if material.most_mixed < _SMALLEST_COUNT_RANGE and "commonest_label" in forms:
            return ["commonest_label" if form == "label_count" else form for form in forms]
        return forms

    def propose(self, material: _Items, form: str) -> Iterator[QuestionProposal]:
        if form == "label":
            return _label(material, self.wanted(material.context))
        return _label_count(material) if form == "label_count" else _commonest_label(material)

    def filler(self, material: _Items) -> Iterator[Passage]:
        return material.more_examples()

    @classmethod
    def check_reference(cls, prompt: Prompt, answer: Any, evidence: Sequence[tuple[int, int]]) -> list[str]:
        return list(classification_proof.faults(prompt, answer, evidence))
