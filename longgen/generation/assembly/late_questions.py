"""Questions that are chosen after the fit, and how one is asked again at a greater length."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from random import Random
from typing import Any

from longgen.core.documents import Passage
from longgen.core.errors import InputError, Redraw
from longgen.generation.assembly.filler import usable
from longgen.tasks.base.blocks import DocumentBlock, ShownDocument, spread
from longgen.tasks.base.draft import ChooseQuestions, Draft, Question
from longgen.tasks.base.layout import Layout

_FEWEST_TOKENS_PER_DOCUMENT = 8


def repeatable(choose: ChooseQuestions, rng: Random) -> ChooseQuestions:
    """Return `choose` with `rng` rewound before each call, so that the same documents give the same questions."""
    state = rng.getstate()

    def rewound(documents: Sequence[ShownDocument]) -> Sequence[Question]:
        rng.setstate(state)
        return choose(documents)

    return rewound


def document_numbers(rng: Random, longest: int) -> Iterator[int]:
    """Yield distinct random numbers of equal width, enough for the documents in `longest` tokens.

    The rows of a pair number their documents so. A document then keeps its number when others are added around it.
    """
    low = 10 ** (len(str(longest // _FEWEST_TOKENS_PER_DOCUMENT)) - 1)
    used: set[int] = set()
    while len(used) < 9 * low:
        if (number := rng.randrange(low, 10 * low)) not in used:
            used.add(number)
            yield number


def lengthen(core: Draft, layout: Layout, filler: Iterator[Passage], numbers: Iterator[int], rng: Random) -> Draft:
    """Return a draft that keeps a shorter row's documents whole, and adds filler that leaves its answers as they are.

    Args:
        core: The shorter row's draft, whose questions are chosen after the fit.
        layout: The shorter row's layout.
        filler: The longer row's filler.
        numbers: The numbers that the shorter row drew from, from their start.
        rng: Places the kept documents among the filler.
    """
    choose, kept = core.questions, layout.documents
    assert callable(choose)
    if len(layout.messages) > 1:
        raise InputError("A chat whose question is chosen after the fit cannot be paired. Remove 'paired'.")

    def outcome(documents: Sequence[ShownDocument]) -> list[tuple[str, Any]]:
        try:
            return [(question.text, question.answer) for question in choose(documents)]
        except Redraw:
            return []

    if any(callable(question.answer) for question in choose(kept)):
        raise InputError("A question that is chosen after the fit can be paired only if its answer is not a function.")
    wanted, taken = outcome(kept), {document.doc_id for document in kept} - {None}

    def is_harmless(passage: Passage) -> bool:
        added = ShownDocument(0, passage.title, passage.date, passage.text, 0, passage.doc_id)
        return passage.doc_id not in taken and outcome([*kept, added]) == wanted

    def same_questions(documents: Sequence[ShownDocument]) -> Sequence[Question]:
        questions = choose(documents)
        if [(question.text, question.answer) for question in questions] != wanted:
            raise Redraw("the longer row's filler changes the question or its answer", filler_only=True)
        return questions

    blocks = spread(rng, [DocumentBlock(Passage.whole(d.title, d.text, d.doc_id, d.date)) for d in kept])
    used = [document.number for document in kept]
    later = chain(used, (number for number in numbers if number not in used))
    return replace(
        core, filler=usable(filler, is_harmless), blocks=list(blocks), questions=same_questions, numbers=later
    )
