"""The questions of `versions` on a document that has no revisions: copies of it that disagree in a few figures."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from random import Random
from typing import NamedTuple

import numpy as np
import regex

from longgen.core.documents import Passage
from longgen.core.sampling import pick, shuffled
from longgen.core.spacing import on_one_line
from longgen.index.annotations.numeric_sentences import NumericSentences
from longgen.index.corpus import Corpus
from longgen.index.names import find_figures
from longgen.index.side import Side
from longgen.index.words import Numbers
from longgen.tasks.base.blocks import DocumentBlock, Evidence
from longgen.tasks.base.draft import Question
from longgen.tasks.prose import versions_reasons
from longgen.tasks.real_text.material import Material, QuestionProposal
from longgen.tasks.real_text.proof_tools import BLANK
from longgen.tasks.real_text.task import instruction

_SNIPPET_CHARACTERS = 45
_SMALLEST_COPY = 120
_EXCERPTS_TRIED = 40
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]")
_LATIN_WORDS = regex.compile(r"^[\p{Latin}\p{M}\d,.]+|[\p{Latin}\d,.]+$")
_AFTER_A_NAME = re.compile(r"\S\s+[A-Z]\w*\s\Z")


class _Dispute(NamedTuple):
    """Characters `start:end` of the original, the words on each side of them, and what each copy has there."""

    start: int
    end: int
    before: str
    after: str
    values: Sequence[str]
    majority: str


@lru_cache(maxsize=64)
def sentences_with_figures(corpus: Corpus, side: Side) -> Numbers:
    """Return which of the corpus's `NumericSentences` are on a side."""
    return np.flatnonzero(np.isin(NumericSentences.of(corpus).documents, side.documents))


def near_figure(rng: Random, figure: str) -> str | None:
    """Return another figure that is as plausible in its place: as long, as round, and a few steps from it.

    So a year stays within three years, a day within its month, and a percentage under 100.
    """
    value = int(figure.replace(",", ""))
    is_year = "," not in figure and 1000 < value < 2100 and value % 100
    unit = 1 if is_year or value < 32 else 10 ** (len(str(value)) - len(str(value).rstrip("0")))
    reach = 3 if unit == 1 else 1
    near = (value + step * unit for step in range(-reach, reach + 1) if step)
    fitting = [n for n in near if len(str(n)) == len(str(value)) and not value <= 31 < n + 3 and not value <= 100 < n]
    return format(pick(rng, fitting), "," * ("," in figure)) if fitting else None


def _snippet(before: str, after: str) -> tuple[str, str]:
    """Return a few whole words from the end of one text, and from the start of another."""
    size, is_unspaced = _SNIPPET_CHARACTERS, not before.isascii() and _UNSPACED.search(before + after)
    if len(before) > size:
        before = _LATIN_WORDS.sub("", f"{before[-size:]}\0")[:-1] if is_unspaced else before[-size:].partition(" ")[2]
    if len(after) > size:
        after = _LATIN_WORDS.sub("", f"\0{after[:size]}")[1:] if is_unspaced else after[:size].rpartition(" ")[0]
    return before.lstrip(), after.rstrip()


def _find_disputes(material: Material, passage: Passage, pieces: list[int], copies: int, most: int) -> list[_Dispute]:
    """Return up to `most` disputes, each in one of some sentences.

    The majority is by one copy, and is the original in only half of them. So neither one copy, nor how well a figure
    suits its place, nor how often it occurs elsewhere gives the answer.
    """
    rng, text, cuts, disputes, used = material.rng, passage.text, [0, *passage.cuts.tolist()], [], set[str]()
    flat, months = on_one_line(text), material.language.locale.months
    for piece in shuffled(rng, pieces):
        sentence = text[cuts[piece] : cuts[piece + 1]]
        for at, figure in shuffled(rng, find_figures(sentence)):
            before, after = _snippet(sentence[:at], sentence[at + len(figure) :])
            # A figure after a name, as in Apollo 11, is no quantity.
            if not before or not after or (_AFTER_A_NAME.search(before) and before.split()[-1] not in months):
                continue
            rival = near_figure(rng, figure)
            is_new = rival and rival not in sentence and used.isdisjoint((figure, rival))
            if rival and is_new and flat.count(on_one_line(max(before, after, key=len))) == 1:
                used.update(pair := shuffled(rng, [figure, rival]))
                start, values = cuts[piece] + at, shuffled(rng, (pair * copies)[:copies])
                disputes.append(_Dispute(start, start + len(figure), before, after, values, pair[0]))
                break
        if len(disputes) == most:
            break
    return sorted(disputes)


def _ask(material: Material, form: str, passage: Passage, disputes: Sequence[_Dispute]) -> QuestionProposal | None:
    context, title, copies = material.context, passage.title, range(len(disputes[0].values))
    if form == "majority":
        lines = "\n".join(on_one_line(f"- {dispute.before}{BLANK}{dispute.after}") for dispute in disputes)
        asking, gold = context.say("ask_majority", title=title, text=lines), [dispute.majority for dispute in disputes]
    else:
        errors = [[d.values[copy] for d in disputes if d.values[copy] != d.majority] for copy in copies]
        if not (differing := [copy for copy in copies if len(errors[copy]) > 1]):
            return None
        gold = errors[asked := pick(material.rng, differing)]
        asking = context.say("ask_differences", title=title, number=asked + 1)
    # A figure and its rival are equally long, so every copy has the original's offsets.
    starts, ends = [0, *(dispute.end for dispute in disputes)], [*(dispute.start for dispute in disputes), None]
    parts = [part for start, end in zip(starts, ends, strict=True) for part in (passage.text[start:end], "")][:-1]
    blocks, heading = [], context.words.groups.fixed("copy_title", "title", "number").pattern
    for copy in copies:
        parts[1::2] = [dispute.values[copy] for dispute in disputes]
        copy_title = heading.format(title=title, number=copy + 1)
        blocks.append(DocumentBlock(Passage(copy_title, "".join(parts), passage.cuts, passage.tokens, passage.doc_id)))
    evidence = [
        Evidence(block, start - len(before), end + len(after), context.note("note_copy", term=value))
        for start, end, before, after, values, _ in disputes
        for block, value in zip(blocks, values, strict=True)
    ]
    answer_type, how = "matching" if form == "majority" else "set", instruction(context, "give_in_order")
    question = Question(asking, gold, answer_type, evidence, how, subject=title)
    told = [(d.majority, d.values, evidence[n * len(copies) : (n + 1) * len(copies)]) for n, d in enumerate(disputes)]
    if form == "majority":
        question.reasons = partial(versions_reasons.majority, told)
    else:
        outvoted = [(places[asked], values[asked], most) for most, values, places in told if values[asked] != most]
        question.reasons = partial(versions_reasons.differences, outvoted)
    return QuestionProposal(question, titles=[title], blocks=blocks, altered=True)


def ask_of_copies(material: Material, form: str, copies: int, wanted: int, budget: int) -> Iterator[QuestionProposal]:
    """Yield questions with `wanted` disputes, or twice as many for `differences`, on copies that fit the budget."""
    context, stage, most = material.context, material.stage, max(wanted, 2) * (1 + (form == "differences"))
    corpus = stage.corpus
    figures, ours = NumericSentences.of(corpus), sentences_with_figures(corpus, stage.side)
    tokens = min(budget // copies - 40, budget if stage.whole else 3 * material.excerpt_tokens)
    titles = {title for proposal in material.asked for title in proposal.titles}
    for card in context.deal(-(-len(ours) // wanted), _EXCERPTS_TRIED) if tokens >= _SMALLEST_COPY else ():
        document, sentence = figures.documents[n := ours.item(card * wanted)], figures.sentences[n]
        first, last = corpus.window(document, sentence, tokens, material.rng.random() / 2)
        found = figures.sentences[bisect_left(figures.sentences, first) : bisect_left(figures.sentences, last)]
        if len(found) < max(most * 2 // 3 - context.redraws, 2):
            continue
        if (passage := corpus.span(document, first, last)).title in titles or not material.can_show(passage):
            continue
        if not material.asked:
            stage.move_to(stage.side, document)
        disputes = _find_disputes(material, passage, [number - first for number in found], copies, most)
        while len(disputes) >= 2 and (proposal := _ask(material, form, passage, disputes)):
            yield proposal
            disputes = disputes[: len(disputes) * 2 // 3]
