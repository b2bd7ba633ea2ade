"""The questions of `versions` on real revisions. A change is dealt first, and then revisions to show it."""

import datetime
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import pairwise
from random import Random
from typing import Any

import numpy as np

from longgen.core.documents import Passage
from longgen.core.sampling import between, pick, shuffled
from longgen.index.annotations.changes import (
    CHANGE_KINDS,
    FEWEST_GOLDS,
    FEWEST_REVISIONS,
    GOLD_IS_A_REVISION,
    Changes,
    RevisedWork,
)
from longgen.index.corpus import Corpus
from longgen.index.revisions import OPENING
from longgen.index.side import Side
from longgen.tasks.base.blocks import DocumentBlock, Evidence
from longgen.tasks.base.draft import Question
from longgen.tasks.base.layout import Layout
from longgen.tasks.prose import versions_reasons
from longgen.tasks.real_text.material import Material, QuestionProposal, excerpt_tokens
from longgen.tasks.real_text.proof_tools import BLANK
from longgen.tasks.real_text.task import even_target, instruction, numbers_of
from longgen.tasks.real_text.terms import Phrase

Change = Mapping[str, Any]

_CHANGES_TRIED = 60
_HEADER_TOKENS = 40
_CHANGING_THE_ANSWER = 0.8


@lru_cache(maxsize=64)
def works_of(corpus: Corpus, side: Side) -> tuple[list[int], dict[str, list[int]]]:
    """Return a document of each of a side's works, and for each form, how many changes come before each work's."""
    changes = Changes.of(corpus)
    works, firsts = np.unique(changes.work_of[side.documents], return_index=True)
    totals = changes.counts[works[works >= 0]].cumsum(axis=0).T.tolist()
    return side.documents[firsts[works >= 0]].tolist(), {k: [0, *t] for k, t in zip(CHANGE_KINDS, totals, strict=True)}


def _suits(form: str, change: Change, chosen: Sequence[int]) -> bool:
    """Return whether some revisions, oldest first, make a good question of a change that one of them made."""
    if form != "changed":
        return sum(change["places"][n] is not None for n in chosen) > 1
    runs = [change["runs"][n] for n in chosen]
    steps = [[early, late] for early, late in pairwise(runs) if early != late]
    is_clear = None not in runs and all(step in change["steps"] for step in steps)
    return is_clear and 0 < len(steps) <= len(chosen) // 2


def _choose(
    material: Material, form: str, work: RevisedWork, group: int, count: int
) -> tuple[Change | None, list[int]]:
    """Return one of a group of changes, if any suits, and the revisions to show with it.

    Where the gold is a revision, the others are the golds of other groups, so that no date is a better guess. Its
    rank among them is settled before any change is tried.
    """
    rng, changes = material.rng, work.changes[form][group]
    if form in GOLD_IS_A_REVISION:
        gold, count = changes[0]["revision"], max(count, FEWEST_GOLDS)
        rank = even_target(material.context, len(material.asked), 0, count - 2) + (form != "first_revision")
        others = shuffled(rng, [other[0]["revision"] for other in work.changes[form]])
        earlier, later = [n for n in others if n < gold], [n for n in others if n > gold]
        chosen = sorted([*earlier[:rank], gold, *later[: count - 1 - rank]])
        suitable = (change for change in shuffled(rng, changes) if _suits(form, change, chosen))
        return next(suitable, None) if len(chosen) == count else None, chosen
    (change,) = changes
    having = shuffled(rng, [n for n, place in enumerate(change["places"]) if place is not None])
    needed = change.get("pair") or list({change["wordings"][n]: n for n in having}.values())[:count]
    chosen = sorted([*needed, *(n for n in having if n not in needed)][:count])
    return change if len(chosen) >= FEWEST_REVISIONS and len(needed) > 1 else None, chosen


class _Shown:
    """Excerpts of some revisions around a change, all of one length, so that none stands out by what it gained.

    Attributes:
        blocks: Each revision's block, oldest first.
    """

    def __init__(self, material: Material, work: RevisedWork, change: Change, chosen: list[int], tokens: int) -> None:
        self._work, self._places, self._firsts = work, change["places"], dict[int, int]()
        self.blocks: dict[int, DocumentBlock] = {}
        corpus, having = material.stage.corpus, [n for n, place in enumerate(self._places) if place is not None]
        for n in chosen:
            # Where a revision lacks the sentence, it is shown at the place that this has in the nearest other.
            edges, other = work.edges[n], n if n in having else min(having, key=lambda other: abs(other - n))
            start = min(edges[0] + self._places[other] - work.edges[other][0], edges[-1] - 1)
            end = edges[bisect_right(edges, start)] if change.get("is_section") else start + 1
            first, last = corpus.window(
                work.documents[n], (start + end - 1) // 2, tokens, material.rng.uniform(0.15, 0.85)
            )
            passage = corpus.span(work.documents[n], first := min(first, start), max(last, end))
            passage.title, self._firsts[n] = work.title, first
            self.blocks[n] = DocumentBlock(passage)

    def suits(self, material: Material, budget: int) -> bool:
        """Return whether they fit a budget, can be shown, and are not on the training side of a held-out row."""
        corpus, passages = material.stage.corpus, [block.passage for block in self.blocks.values()]
        shared = (passage.text for passage in passages if passage.doc_id in corpus.overlapping_ids)
        fits = sum(map(material.cost, passages)) <= budget and all(map(material.can_show, passages))
        return fits and not any(corpus.is_leaked(text, is_prose=True) for text in shared)

    def evidence(self, revision: int, note: str, *, whole_section: bool = False) -> Evidence:
        """Return the sentence that a change is in, or its section."""
        block, place, edges = self.blocks[revision], self._places[revision], self._work.edges[revision]
        first, last = place - self._firsts[revision], edges[bisect_right(edges, place)] if whole_section else place + 1
        start, end = (
            block.passage.cuts.item(first - 1) if first else 0,
            block.passage.cuts.item(last - self._firsts[revision] - 1),
        )
        return block.span(end - len(block.passage.text[start:end].lstrip()), end, note)


def _arriving_late(rng: Random, wordings: Sequence[str], in_force: int) -> list[int]:
    """Return the places of the revisions that a conversation brings only once it has asked for a wording.

    They bring the wording that is in force, or else another, which leaves the answer as it was. If they always changed
    it, the last wording shown would be a good guess.
    """
    others = [place for place, wording in enumerate(wordings) if wording != wordings[in_force]]
    if others and others[0] < in_force and rng.random() < _CHANGING_THE_ANSWER:
        return list(range(max(place for place in others if place < in_force) + 1, in_force + 1))
    return shuffled(rng, others)[:1]


def _ask(material: Material, form: str, work: RevisedWork, change: Change, shown: _Shown) -> QuestionProposal | None:
    context, rng, dates, text, revisions = (
        material.context,
        material.rng,
        work.dates,
        change["text"],
        list(shown.blocks),
    )
    conclusion, secrets, late = "", [], list[int]()
    if form in ("first_revision", "last_revision"):
        holders = [n for n in revisions if change["places"][n] is not None]
        evidence = [shown.evidence(n, context.note("note_dated", date=dates[n])) for n in holders]
        gold: Any = partial(Layout.document_number, place=shown.blocks[holders[0 if form == "first_revision" else -1]])
        slots, answer_type, how = {"text": text}, "document", "give_number"
        beyond = (
            [n for n in revisions if n < holders[0]][-1:]
            if form == "first_revision"
            else [n for n in revisions if n > holders[-1]]
        )
        reasons = partial(versions_reasons.first_or_last, form, evidence, shown.blocks[beyond[0]] if beyond else None)
    elif form == "in_force":  # each of the sentence's wordings is as likely to be the answer, the newest included
        wordings, opening = change["wordings"], Phrase(text)
        if any(opening.count(block.passage.text) != 1 for block in shown.blocks.values()):
            return None
        gold = pick(rng, sorted({wordings[n] for n in revisions}))
        days = [datetime.date.fromisoformat(dates[n]).toordinal() for n in revisions]
        rank = pick(rng, [rank for rank, n in enumerate(revisions) if wordings[n] == gold])
        day = datetime.date.fromordinal(between(rng, days[rank], [*days, days[-1] + 90][rank + 1] - 1)).isoformat()
        evidence = [shown.evidence(n, context.note("note_wording", date=dates[n], text=wordings[n])) for n in revisions]
        conclusion, secrets = context.note("note_in_force", date=day, other=dates[revisions[rank]]), [text + gold]
        slots, answer_type, how = {"date": day, "text": text + BLANK + change["after"]}, "quotation", "give_words"
        reasons = partial(versions_reasons.in_force, gold, evidence, rank)
        if context.setting.placing == "turns":
            late = _arriving_late(rng, [wordings[n] for n in revisions], rank)
    else:
        compared = change.get("pair", revisions)
        evidence = [
            shown.evidence(n, context.note("note_compare", date=dates[n]), whole_section=True) for n in compared
        ]
        if form == "changed":
            run_of, sections = change["runs"], dict(zip(revisions, evidence, strict=True))
            steps = [(earlier, n) for earlier, n in pairwise(revisions) if run_of[earlier] != run_of[n]]
            gold = numbers_of(shown.blocks[n] for _, n in steps)
            reasons = partial(versions_reasons.changed, [(sections[earlier], sections[n]) for earlier, n in steps])
            slots, answer_type, how = {"heading": text}, "documents", "give_numbers"
        else:
            gold, answer_type, how = list(change["sentences"]), "sentences", "give_lines"
            slots = {"heading": text, "date": dates[compared[0]], "other": dates[compared[1]]}
            reasons = partial(versions_reasons.compared, evidence)
    asking, rules = context.say(f"ask_{form}", title=work.title, **slots), instruction(context, how, "rule_revisions")
    question = Question(asking, gold, answer_type, evidence, rules, conclusion, subject=f"{work.title}: {text[:80]}")
    question.reasons = reasons
    known = [place for place in range(len(revisions)) if place not in late]
    blocks, first = shuffled(rng, [shown.blocks[revisions[place]] for place in known]), None
    if late:
        arriving = shuffled(rng, [shown.blocks[revisions[place]] for place in late])
        current, spans = max(place for place in known if place <= rank), [evidence[place] for place in known]
        older = wordings[revisions[current]]
        first, blocks = replace(question, answer=older, evidence=spans, before=arriving[0]), [*blocks, *arriving]
        first.reasons = partial(versions_reasons.in_force, older, spans, known.index(current))
        first.conclusion = context.note("note_in_force", date=day, other=dates[revisions[current]])
    return QuestionProposal(question, secrets=secrets, titles=[work.title], blocks=blocks, asked_first=first)


def ask_of_revisions(material: Material, form: str, count: int, budget: int, every: int) -> Iterator[QuestionProposal]:
    """Yield questions on about `count` revisions of a work that is new to the row. One row in `every` asks one."""
    context, stage, changes = material.context, material.stage, Changes.of(material.stage.corpus)
    (anchors, totals), titles = (
        works_of(stage.corpus, stage.side),
        [t for asked in material.asked for t in asked.titles],
    )
    count = max(min(count, totals[form][-1] // len(anchors)) * 3**context.redraws // 4**context.redraws, FEWEST_GOLDS)
    for card in context.deal(totals[form][-1], _CHANGES_TRIED, every=every):
        n = bisect_right(totals[form], card) - 1
        work = changes.work(changes.work_of.item(anchors[n]))
        change, chosen = _choose(material, form, work, card - totals[form][n], count)
        if not change or work.title in titles:
            continue
        size = budget * 4 // 5 // len(chosen) - _HEADER_TOKENS
        tried = (_Shown(material, work, change, chosen, size >> halvings) for halvings in range(3))
        if shown := next((shown for shown in tried if shown.suits(material, budget)), None):
            if not material.asked:
                stage.move_to(stage.side, anchors[n])
            yield from filter(None, [_ask(material, form, work, change, shown)])


def filler_for_revisions(material: Material) -> Iterator[Passage]:
    """Yield other works, headed by their names as the asked ones are, and then other sections of the first of those."""
    stage, changes = material.stage, Changes.of(material.stage.corpus)
    titles, corpus, work_of = (
        {title for asked in material.asked for title in asked.titles},
        stage.corpus,
        changes.work_of,
    )
    names: dict[str | None, str] = {}

    def other_documents() -> Iterator[int]:
        for n in stage.related():
            if (number := work_of.item(n)) < 0 or (name := changes.titles.item(number)) not in titles:
                names[corpus.doc_id(n)] = name if number >= 0 else corpus.title(n)
                yield n

    for passage in stage.passages(other_documents(), excerpt_tokens(stage.tokens)):
        passage.title = names[passage.doc_id]
        yield passage
    work, evidence = changes.work(work_of.item(stage.anchor)), material.asked[0].question.evidence
    span = evidence[0] if evidence else None
    assert isinstance(span, Evidence) and isinstance(span.within, DocumentBlock)
    opening = Phrase(span.within.passage.text[span.start : span.end][:OPENING].partition("\n")[0])
    for document, edges in shuffled(material.context.noise, list(zip(work.documents, work.edges, strict=True))):
        for passage in (corpus.span(document, *bounds) for bounds in pairwise(edges)):
            if not opening.count(passage.text):
                passage.title = f"{work.title}: {passage.text[:60].splitlines()[0].strip('# ')}"
                yield passage
