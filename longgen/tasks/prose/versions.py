"""`versions`: what differs between the real revisions of a work, or between copies of a document that has none."""

import datetime
import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from itertools import chain, combinations
from types import ModuleType
from typing import Any, ClassVar, Final, Literal

import regex
from pydantic import Field

from longgen.core.documents import Passage
from longgen.core.sampling import between, pick, shuffled
from longgen.core.segments import find_paragraphs
from longgen.index.annotations.quotable import is_plain, width
from longgen.index.corpus import Corpus
from longgen.tasks.base.blocks import DocumentBlock, Evidence
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Question
from longgen.tasks.base.layout import Layout
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.prose import versions_proof
from longgen.tasks.prose.copies import find_disputes, write_copy
from longgen.tasks.prose.revisions import (
    Revision,
    choose_sections,
    is_minor_change,
    join_sections,
    read_revisions,
    wording_key,
)
from longgen.tasks.real_text.balance import evenly
from longgen.tasks.real_text.excerpts import Excerpt, Sentence
from longgen.tasks.real_text.material import Material, QuestionProposal, excerpt_tokens
from longgen.tasks.real_text.proof_tools import BLANK, question_of
from longgen.tasks.real_text.task import RealTextOptions, RealTextTask, instruction, numbers_of

ALTERED_FORMS: Final = ("majority", "differences")
"""The forms whose documents have values changed in them."""
VersionsForm = Literal[
    "first_revision", "last_revision", "in_force", "changed", "added", "removed", "majority", "differences"
]
_MOST_BLANK_WORDS = 8
_LEAST_KEPT = 0.6
_MOST_SENTENCES = 4
_SHORTEST_SECTION = 200
_DRAWS_FOR_VARIETY = 16
_SMALLEST_COPY = 120
_LINES = regex.compile(r"(?<=[.!?。！？।؟][\"'”’)*_]{0,3})\s+|(?<=[。！？])|\n\s*\n|\n(?=\s*(?:[-*+|#>]|\d+[.)]) ?)")
_NOT_SURELY_WORDING = regex.compile(r"(?s)\{[{%].*?[%}]\}|<[^<>]*>|\[[^][]*\]\([^)]*\)|\n(?:---|\*\*\*).*")
_BULLET = regex.compile(r"\A(?:[-*+]|\d+[.)])\s+")


class VersionsOptions(RealTextOptions):
    """The options of `versions`."""

    forms: list[VersionsForm] = Field(
        [
            *("first_revision", "added", "in_force", "changed", "removed", "last_revision", "changed"),
            *ALTERED_FORMS,
        ],
        min_length=1,
    )
    """For revisions: the first or last with a sentence, the wording on a date, those that changed a section, and the
    sentences added or removed. For any other document: what most of its copies say, and where one copy differs."""
    copies: Literal[3, 5, 7, 9] = 7
    """How many copies there are of a document that has no revisions. With fewer than 7, one copy gives much away."""


class _ShownRevisions(Material):
    """Some revisions of the anchor's work in random order, or nothing yet if it has none."""

    def __init__(self, context: Context, budget: int, wanted: int) -> None:
        super().__init__(context, budget)
        corpus, self._enough_options = self.stage.corpus, wanted
        self.title = " ".join((corpus.document(self.stage.anchor).collection or "").split())
        self.revisions = (
            corpus.derived(self.stage.anchor, _revisions_of) if corpus.is_revision(self.stage.anchor) else []
        )
        chosen, self.names = choose_sections(self.rng, self.revisions, wanted, budget) if self.revisions else ([], [])
        joined = [(revision, *join_sections(self.title, revision, self.names)) for revision in chosen]
        shown = [(Excerpt(passage), spans, revision) for revision, passage, spans in joined if self.can_show(passage)]
        self.by_date = {excerpt: spans for excerpt, spans, _ in shown}
        """The revisions as they are shown, oldest first, each with the spans of its sections."""
        self.whole = {excerpt: revision for excerpt, _, revision in shown}
        """The whole of each. A sentence that only moved to a section which is not shown must not seem to be gone."""
        # Readers differ on whether a section includes the subsections after it.
        parents = {name for revision in chosen for name in revision.parents(self.names)}
        headings = {n: chosen[-1].sections[n].heading.partition("\n")[0] for n in self.names if n not in parents}
        self.named_sections = {
            name: " ".join(own.strip("# ").split()) for name, own in headings.items() if wording_key(own) == name
        }
        """The headings by which a question can name a section."""
        self.shared = shuffled(self.rng, list(self.by_date))

    @cached_property
    def holders(self) -> dict[str, dict[Excerpt, Sentence]]:
        """For each plain sentence on which all readers would agree, the revisions that have it, oldest first."""
        keys = {excerpt: f" {wording_key(excerpt.text)} " for excerpt in self.by_date}
        found: dict[str, dict[Excerpt, Sentence]] = defaultdict(dict)
        for excerpt in self.by_date:
            for sentence in excerpt.quotable:
                found[sentence.text][excerpt] = sentence
        return {
            text: own
            for text, own in found.items()
            for key in [f" {wording_key(text)} "]
            if all(keys[excerpt].count(key) == (excerpt in own) for excerpt in keys)
        }

    def section_texts(self, name: str) -> dict[Excerpt, str]:
        """Return a section as each revision has it, oldest first."""
        return {own: own.text[slice(*spans[name])] for own, spans in self.by_date.items()}

    def section_evidence(self, name: str, revisions: Sequence[Excerpt]) -> list[Evidence]:
        """Return a section of some revisions as evidence."""
        return [
            own.block.span(*self.by_date[own][name], self.context.note("note_compare", date=own.passage.date))
            for own in revisions
        ]

    def has_variety(self, options: int) -> bool:
        """Return at random, and more often the more `options` there are, that one of them should be asked.

        Otherwise the few changes of a work that seldom changed would be asked about in many rows.
        """
        return self.context.redraws >= _DRAWS_FOR_VARIETY or self.rng.random() * self._enough_options < options

    def ask(
        self, form: str, gold: Any, evidence: Sequence[Evidence], how: tuple[str, str], **slots: object
    ) -> Question:
        """`how` holds the answer's type, and the group that says how to write it."""
        text = self.context.say(f"ask_{form}", title=self.title, **slots)
        return Question(text, gold, how[0], evidence, instruction(self.context, how[1], "rule_revisions"))


def _revisions_of(corpus: Corpus, members: Sequence[int]) -> list[Revision]:
    return read_revisions([corpus.passage(member) for member in members])


def _first_or_last(material: _ShownRevisions, form: str) -> Iterator[QuestionProposal]:
    by_gold, end = defaultdict(list), 0 if form == "first_revision" else -1
    for text, holders in material.holders.items():
        # With one holder, finding the sentence would be enough.
        if len(holders) > 1 and not any(whole.has(text) for own, whole in material.whole.items() if own not in holders):
            by_gold[list(holders)[end]].append(text)
    enough = len(material.shared) // 2
    for text in evenly(
        material.rng, by_gold, len(material.shared), lambda own: min(len(material.holders[own]), enough)
    ):
        holders = material.holders[text]
        evidence = [
            own.evidence(s, material.context.note("note_dated", date=own.passage.date)) for own, s in holders.items()
        ]
        gold = partial(Layout.document_number, place=list(holders)[end].block)
        yield QuestionProposal(material.ask(form, gold, evidence, ("document", "give_number"), text=text), [text])


def _shared_start(one: Sequence[str], other: Sequence[str]) -> int:
    return sum(1 for _ in itertools.takewhile(bool, map(str.__eq__, one, other)))


def _shared_ends(one: str, other: str) -> tuple[str, str] | None:
    """Return the words that two sentences share before and after the one place where they differ."""
    ours, theirs = regex.findall(r"[\p{L}\p{M}\d'’-]+|.", one), regex.findall(r"[\p{L}\p{M}\d'’-]+|.", other)
    start = _shared_start(ours, theirs)
    end = _shared_start(ours[start:][::-1], theirs[start:][::-1])
    before, after = "".join(ours[:start]), "".join(ours[len(ours) - end :])
    middles = [text[len(before) : len(text) - len(after)] for text in (one, other)]
    if width(before) < 12 or not after or len(before + after) < _LEAST_KEPT * max(len(one), len(other)):
        return None
    whole_words = all(
        own[:1].isalnum() and own[-1:].isalnum() and own.count(" ") < _MOST_BLANK_WORDS for own in middles
    )
    return (before, after) if whole_words and wording_key(middles[0]) != wording_key(middles[1]) else None


def _reworded(material: _ShownRevisions) -> Iterator[tuple[str, str, dict[Excerpt, Sentence]]]:
    """Yield the sentences that every revision has, with other words in one place: their two ends, and each version."""
    revisions, seen = list(material.by_date), set()
    changed = [text for text, holders in material.holders.items() if len(holders) < len(revisions)]
    pairs = ((one, other) for one, other in combinations(changed, 2) if one[:12] == other[:12])
    for before, after in dict.fromkeys(filter(None, itertools.starmap(_shared_ends, pairs))):
        fitting = tuple(text for text in changed if text.startswith(before) and text.endswith(after))
        places = {
            own: material.holders[text][own] for own in revisions for text in fitting if own in material.holders[text]
        }
        in_each_once = len(places) == len(revisions) and all(own.count_phrase(before) == 1 for own in revisions)
        distinct = {wording_key(text[len(before) : -len(after)]) for text in fitting} - {""}
        minor = itertools.starmap(is_minor_change, combinations(fitting, 2))
        if in_each_once and len(distinct) == len(fitting) and fitting not in seen and not any(minor):
            seen.add(fitting)
            yield before, after, places


def _in_force(material: _ShownRevisions) -> Iterator[QuestionProposal]:
    """Each of the sentence's wordings is as likely to be the answer, the newest included."""
    context, rng, revisions = material.context, material.rng, list(material.by_date)
    options = list(_reworded(material))
    for before, after, places in shuffled(rng, options) if material.has_variety(len(options)) else ():
        wordings = {own: sentence.text[len(before) : -len(after)] for own, sentence in places.items()}
        answer = pick(rng, sorted(set(wordings.values())))
        n = pick(rng, [n for n, own in enumerate(revisions) if wordings[own] == answer])
        days = [datetime.date.fromisoformat(own.passage.date or "").toordinal() for own in revisions]
        day = datetime.date.fromordinal(between(rng, days[n], [*days, days[-1] + 90][n + 1] - 1)).isoformat()
        notes = {own: context.note("note_wording", date=own.passage.date, text=wordings[own]) for own in revisions}
        evidence = [own.evidence(sentence, notes[own]) for own, sentence in places.items()]
        question = material.ask(
            "in_force", answer, evidence, ("quotation", "give_words"), date=day, text=before + BLANK + after
        )
        question.conclusion = context.note("note_in_force", date=day, other=revisions[n].passage.date)
        yield QuestionProposal(question, [sentence.text for sentence in places.values()], [before + answer])


@lru_cache(maxsize=1024)
def _sentences_of(section: str) -> list[str]:
    """Return a section's sentences and list items, each on one line, without its heading."""
    lines = _LINES.split(section[find_paragraphs(section)[0].end :])
    return [" ".join(line.split()) for line in lines if line.strip()]


def _only_in(one: str, other: str) -> list[str] | None:
    """Return the sentences of a section that another lacks, or None if any change is not one of a plain sentence."""
    ours, theirs = _sentences_of(one), _sentences_of(other)
    known, whole = set(map(wording_key, theirs)), f" {wording_key(other)} "
    new = [_BULLET.sub("", line) for line in ours if (key := wording_key(line)) and key not in known]
    plain = all(is_plain(line) and not line[-1].isalpha() and f" {wording_key(line)} " not in whole for line in new)
    if not plain or len(set(new)) < len(new):
        return None
    # Readers differ on whether a new letter case, a corrected typo or a new reference rewords a sentence.
    cased = {wording_key(line, keep_case=True) for line in theirs}
    recased = any(wording_key(line) in known and wording_key(line, keep_case=True) not in cased for line in ours)
    kept = set(map(wording_key, ours))
    gone = [line for line in theirs if wording_key(line) not in kept]
    return None if recased or any(is_minor_change(line, old) for line in new for old in gone) else new


def _changes(material: _ShownRevisions, form: str) -> Iterator[tuple[str, Excerpt, Excerpt, list[str]]]:
    """Yield a section's name, two revisions in which it differs, and the sentences that were added or removed."""
    keep_likely = material.rng.random() < 0.5
    for name in material.named_sections:
        texts = material.section_texts(name)
        versions = [pick(material.rng, list(same)) for _, same in itertools.groupby(texts, texts.__getitem__)]
        for early, late in combinations(versions, 2):
            having, lacking = (texts[late], texts[early]) if form == "added" else (texts[early], texts[late])
            # Quoting the whole section must not come near the answer.
            most = min(_MOST_SENTENCES, len(_sentences_of(having)) // 4)
            if most and 0 < len(found := _only_in(having, lacking) or []) <= most:
                # A section's longest sentence and its last are about twice as likely to change as any other.
                sentences = [_BULLET.sub("", line) for line in _sentences_of(having)]
                likely = not {max(sentences, key=len), sentences[-1]}.isdisjoint(found)
                moved = any(map(material.whole[early if form == "added" else late].has, found))
                if not moved and (keep_likely or not likely):
                    yield name, early, late, found


def _added_or_removed(material: _ShownRevisions, form: str) -> Iterator[QuestionProposal]:
    options = list({own[3][0]: own for own in shuffled(material.rng, list(_changes(material, form)))}.values())
    for name, early, late, found in shuffled(material.rng, options) if material.has_variety(len(options)) else ():
        evidence = material.section_evidence(name, [early, late])
        slots = {"heading": material.named_sections[name], "date": early.passage.date, "other": late.passage.date}
        question = material.ask(form, found, evidence, ("sentences", "give_lines"), **slots)
        yield QuestionProposal(question, [*found, name], [edge for text in found for edge in (text[:40], text[-40:])])


def _differing(texts: Sequence[str]) -> list[int]:
    return [n for n in range(1, len(texts)) if texts[n] != texts[n - 1]]


def _changed(material: _ShownRevisions) -> Iterator[QuestionProposal]:
    """A revision is drawn before a section that it changed, so one that changed many is no better a guess."""
    revisions, options = list(material.by_date), []
    for name in material.named_sections:
        texts = list(material.section_texts(name).values())
        # Readers differ on whether letter case, markup, a link's text and a footer are wording.
        strict = _differing([wording_key(text, keep_case=True) for text in texts])
        lenient = _differing([wording_key(_NOT_SURELY_WORDING.sub(" ", text)) for text in texts])
        has_prose = all(len(_sentences_of(text)) > 1 and width(text) > _SHORTEST_SECTION for text in texts)
        minor = (is_minor_change(texts[n - 1], texts[n]) for n in strict)
        if has_prose and strict == lenient and 0 < len(strict) <= len(revisions) // 2 and not any(minor):
            options.append((name, [revisions[n] for n in strict]))
    by_changer = {own: found for own in revisions if (found := [option for option in options if own in option[1]])}
    for name, changers in (
        evenly(material.rng, by_changer, len(revisions)) if material.has_variety(len(options)) else ()
    ):
        evidence = material.section_evidence(name, revisions)
        gold, how = numbers_of(own.block for own in changers), ("documents", "give_numbers")
        yield QuestionProposal(
            material.ask("changed", gold, evidence, how, heading=material.named_sections[name]), [name]
        )


def _in_copies(
    material: _ShownRevisions, form: str, copies: int, wanted: int, questions: int
) -> Iterator[QuestionProposal]:
    """Each question has a document of its own."""
    context, rng = material.context, material.rng
    tokens = min(material.budget // (questions * copies) - 40, 6 * material.excerpt_tokens)
    titles = {title for own in material.asked for title in own.titles}
    for number in material.unused(40) if tokens >= _SMALLEST_COPY else ():
        excerpt = Excerpt(material.stage.excerpt(number, tokens))
        wider = Excerpt(material.stage.excerpt(number, 4 * tokens))
        title, disputes = excerpt.passage.title, find_disputes(excerpt, wider, material, copies, max(wanted, 2))
        if title in titles or not material.can_show(excerpt.passage):
            continue
        while len(disputes) >= 2:
            blocks, evidence = [], []
            for copy in range(copies):
                text, spans = write_copy(excerpt.text, disputes, copy)
                own_title = context.words.groups.fixed("copy_title", "title", "number").pattern.format(
                    title=title, number=copy + 1
                )
                blocks.append(DocumentBlock(Passage.whole(own_title, text, excerpt.passage.doc_id)))
                for dispute, span in zip(disputes, spans, strict=True):
                    evidence.append(
                        (dispute.start, blocks[-1].span(*span, context.note("note_copy", term=dispute.values[copy])))
                    )
            ordered = [own for _, own in sorted(evidence, key=lambda own: own[0])]
            if form == "majority":
                lines = "\n".join(" ".join(f"- {own.before}{BLANK}{own.after}".split()) for own in disputes)
                asking, gold = context.say("ask_majority", title=title, text=lines), [own.majority for own in disputes]
            else:
                differing = [n for n in range(copies) if sum(own.values[n] != own.majority for own in disputes) > 1]
                if not differing:
                    break
                copy = pick(rng, differing)
                asking = context.say("ask_differences", title=title, number=copy + 1)
                gold = [own.values[copy] for own in disputes if own.values[copy] != own.majority]
            answer_type = "matching" if form == "majority" else "set"
            question = Question(asking, gold, answer_type, ordered, instruction(context, "give_in_order"))
            yield QuestionProposal(question, titles=[title], blocks=blocks, altered=True)
            disputes = disputes[: len(disputes) * 2 // 3]


class Versions(RealTextTask[VersionsOptions, _ShownRevisions]):
    """Reconcile the real revisions of a work, or copies of a real document that disagree."""

    name = "versions"
    kind = "synthesis"
    options_type = VersionsOptions
    needs = (
        "three or more dated revisions of a work (see version_of) whose sections fit the row, "
        "or documents with several names or figures in plain sentences"
    )
    proof: ClassVar[ModuleType] = versions_proof
    finds_words = True
    last_resorts = ("added", "removed")

    @classmethod
    def audit_subject(cls, prompt: Prompt, part: int) -> str | None:
        """A few works give many rows, and a ranker would learn their changes by heart."""
        question = question_of(prompt)
        return wording_key(question.slots.get("heading") or question.slots.get("text") or question["title"])

    def gather(self, context: Context, budget: int) -> _ShownRevisions:
        on_revisions = any(form not in ALTERED_FORMS for form in self.options.forms)
        return _ShownRevisions(context, budget * on_revisions, self.wanted(context) * 5 // 3)

    def forms(self, material: _ShownRevisions) -> Sequence[str]:
        if not material.shared:
            copies_allowed = not material.revisions or set(self.options.forms) <= set(ALTERED_FORMS)
            return [form for form in self.options.forms if form in ALTERED_FORMS and copies_allowed]
        by_day = all(len(excerpt.passage.date or "") == 10 for excerpt in material.shared)
        return [form for form in self.options.forms if form not in ALTERED_FORMS and (by_day or form != "in_force")]

    def propose(self, material: _ShownRevisions, form: str) -> Iterator[QuestionProposal]:
        if form in ALTERED_FORMS:
            options = self.options
            return _in_copies(
                material,
                form,
                options.copies,
                self.wanted(material.context) * (2 if form == "differences" else 1),
                options.per_context,
            )
        if form in ("in_force", "changed"):
            return _in_force(material) if form == "in_force" else _changed(material)
        return _added_or_removed(material, form) if form in ("added", "removed") else _first_or_last(material, form)

    def filler(self, material: _ShownRevisions) -> Iterator[Passage]:
        """Other works come first. Then come the sections of this one that are not shown, each under its own heading."""
        if not material.shared:
            return material.filler()
        stage = material.stage
        corpus, own, works = stage.corpus, set(stage.corpus.collection(stage.anchor)), {}

        def other_documents() -> Iterator[int]:
            for n in (n for n in stage.related() if n not in own):
                works[corpus.doc_id(n)] = corpus.is_revision(n) and corpus.document(n).collection
                yield n

        # Other works' revisions are headed as the asked ones are, by the name of the work.
        passages = stage.passages(other_documents(), excerpt_tokens(stage.tokens))
        others = (replace(own, title=" ".join((works[own.doc_id or ""] or own.title).split())) for own in passages)
        unshown = (
            replace(section.passage, title=f"{material.title}: {name[:60]}")
            for revision in material.revisions
            for name, section in revision.sections.items()
            if name not in material.names
        )
        return material.filler(passage for passage in chain(others, unshown) if passage.title != material.title)
