"""The `reconciliation` task: decide between sources that disagree, under a stated policy."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from random import Random
from typing import Any, ClassVar, Literal

from pydantic import Field

from longgen.core.documents import Passage
from longgen.core.errors import Redraw
from longgen.core.sampling import between, pick
from longgen.tasks.base.blocks import BaseBlock, DocumentBlock, SentenceBlock, spread
from longgen.tasks.base.citations import Citations, bullets, run_on
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Draft, Question
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.base.prose import as_inner_text
from longgen.tasks.planted import Candidate
from longgen.tasks.planted.options import DECOY_PLOTS, GrowingTask, PlantedOptions, is_short
from longgen.tasks.planted.prompt import PlantedPrompt
from longgen.tasks.planted.variants import BLANK, Variable, variables
from longgen.tasks.world.claims import RULES, Claim, RivalClaims, deciding_rule, retold, simulate_claims
from longgen.tasks.world.names import bare
from longgen.tasks.world.values import DRAW_VALUE, write_date
from longgen.wording.grammar import CODE, DATE, Statement, read_day
from longgen.wording.groups import Groups

Outcome = Literal["agree", "recency", "authority", "retraction", "unresolved", "absent"]
_CONTESTED = ("recency", "authority", "retraction")
_USUAL_OUTCOMES = ("recency", "agree", "authority", "unresolved", "retraction", "absent", *_CONTESTED, *["recency"] * 2)
"""The contested outcomes as often as they come about unforced, and each fixed answer about as often as one source."""
_SOURCES, _FEWER_SOURCES = 6, 4
_FILLER_DOCUMENT_TOKENS = 3000


class ReconciliationOptions(PlantedOptions):
    """The options of `reconciliation`."""

    outcomes: list[Outcome] | None = Field(None, min_length=1)
    """How the sources come out, taken in turn. By default all, with `agree`, `unresolved` and `absent` in 1 of 11."""
    sources: int | None = Field(None, ge=3, le=60)
    """How many sources make the claim: 6, or 4 in a short row. A third are retracted, and a reprint is added."""
    dissent: float = Field(0.4, ge=0, le=1)
    """The share of contested rows that ask which sources disagree, and on what, instead of what holds."""
    decoys: float = Field(0.7, ge=0, le=4)
    """Decoy sources for every 1,024 tokens."""


@dataclass(frozen=True, slots=True)
class _Point:
    """Something that sources can disagree on.

    Attributes:
        values: The values that a source may claim.
        render: Writes the sentence that claims one of the values.
        title: The title of the sources' documents.
        question: The group and the slots of the question about it.
        guard: Text that filler must not hold.
        doc_id: The real document that its sentence comes from, if any.
    """

    values: Sequence[str]
    render: Callable[[Random, str], str]
    title: str
    question: tuple[str, dict[str, str]]
    guard: str
    doc_id: str | None = None


def _render_fact(context: Context, slots: Mapping[str, str], rng: Random, value: str) -> str:
    return context.words.say(rng, "say_fact", value=value, **slots)


def _render_extract(context: Context, variable: Variable, rng: Random, value: str) -> str:
    return context.words.say(rng, "say_extract", passage=variable.before + value + variable.after)


def _world_points(context: Context) -> Iterator[_Point]:
    """Yield invented points. The first is asked about, and the second is another attribute of the same item."""
    rng, words, item, attributes = Random(context.truth.getrandbits(64)), context.words, "", set[str]()
    for n in range(1_000_000):
        item = item if n == 1 else context.stage.names.thing(rng)
        value_type = pick(rng, ("money", "count", "percent"))
        attribute = pick(rng, [a for a in words.pool(f"attribute_{value_type}") if n != 1 or a not in attributes])
        attributes.add(attribute)
        slots = {"item": item, "attribute": attribute}
        values = list(dict.fromkeys(DRAW_VALUE[value_type](rng) for _ in range(8)))[:4]
        title = words.say(rng, "title", item=item)
        yield _Point(values, partial(_render_fact, context, slots), title, ("ask_fact", slots), bare(item))


def _corpus_points(context: Context) -> Iterator[_Point]:
    """Yield points made from real sentences. The first is asked about, and in a joined draft any may be."""
    asked: list[Variable] = []
    for v in variables(context.documents, Random(context.truth.getrandbits(64))):
        # Boilerplate recurs, and a decoy that fitted the question's blank would be a rival claim.
        if any(_is_rival(v, other) or (context.shared and _is_rival(other, v)) for other in asked):
            continue
        if context.shared or not asked:
            asked.append(v)
        render = partial(_render_extract, context, v)
        question = ("ask_blank", {"cloze": v.before + BLANK + v.after})
        yield _Point(v.values, render, v.passage.title, question, v.guard, v.passage.doc_id)


def _is_rival(variable: Variable, asked: Variable) -> bool:
    """Return whether any form of a sentence fits the blank in the asked one."""
    sentences = (variable.before + value + variable.after for value in variable.values)
    return any(sentence.startswith(asked.before) and sentence.endswith(asked.after) for sentence in sentences)


def _render_claims(context: Context, rng: Random, point: _Point, claims: Sequence[Claim]) -> list[BaseBlock]:
    """Return a document for each claim, marked as evidence."""
    say, tiers = context.words.say, context.words.groups.texts("tier")
    blocks: list[BaseBlock] = []
    for claim in claims:
        published, effective, tier = write_date(claim.published), write_date(claim.effective), tiers[~claim.authority]
        text = say(rng, "say_source", code=claim.code, tier=tier, date=published, effective=effective)
        if claim.reprints:
            text += "\n" + say(rng, "say_reprint", code=claim.reprints.code)
            note = context.note("note_reprint")
        else:
            note = context.note("note_counts", code=claim.code, value=claim.value)
        passage = Passage.whole(point.title, f"{text}\n{point.render(rng, claim.value)}", point.doc_id)
        blocks.append(DocumentBlock(passage, evidence=True, note=note))
    return spread(rng, blocks)


def _render_notices(context: Context, rng: Random, claims: Sequence[Claim]) -> list[BaseBlock]:
    """Return a notice that retracts or upholds each original source, and the opposite one for a source not shown.

    So being named again says nothing of a source, and the number of retractions nothing of the outcome.
    """
    say, blocks, short = context.words.say, list[BaseBlock](), is_short(context)
    for claim in claims:
        if claim.retracted:
            text, note = say(rng, "say_retract", code=claim.code), context.note("note_retract", code=claim.code)
            blocks.append(SentenceBlock(text, rng.random(), evidence=True, note=note))
        if not (short or claim.reprints):
            unseen = context.stage.names.value(rng, "source")
            upheld = unseen if claim.retracted else claim.code
            blocks.append(SentenceBlock(say(rng, "say_uphold", code=upheld), rng.random()))
            if not claim.retracted:
                blocks.append(SentenceBlock(say(rng, "say_retract", code=unseen), rng.random()))
    return blocks


def _render_dispute(context: Context, rng: Random, point: _Point, claims: Sequence[Claim]) -> list[BaseBlock]:
    """Give the claims' sources their codes, and return their documents and the notices about them."""
    for claim in claims:
        claim.code = context.stage.names.value(rng, "source")
    return _render_claims(context, rng, point, claims) + _render_notices(context, rng, claims)


@cache
def _decoy_plot(number: int, tiers: int) -> list[Claim]:
    rng = Random(number)
    return simulate_claims(rng, "012", pick(rng, _USUAL_OUTCOMES), _FEWER_SOURCES, tiers, 0).claims


def _decoy(context: Context, points: Iterator[_Point], guards: list[str], rng: Random) -> list[BaseBlock]:
    """Render a dispute on the next point. If its real document could also be filler, add to `guards`."""
    if (point := next(points, None)) is None:
        return []
    if point.doc_id and not context.documents.taken:
        guards.append(point.guard)
    plot = _decoy_plot(between(rng, 1, DECOY_PLOTS), len(context.words.groups.texts("tier")))
    return _render_dispute(context, rng, point, retold(plot, point.values, context.stage.first_day))


def _render_rules(context: Context) -> dict[str, str]:
    """Return the wording of each rule, starting in lower case so that it fits inside a sentence."""
    tiers = " > ".join(context.words.groups.texts("tier"))
    rules = {rule: context.say(f"rule_{rule}", **({"tiers": tiers} if rule == "authority" else {})) for rule in RULES}
    return {rule: text[0].lower() + text[1:] for rule, text in rules.items()}


def _question(context: Context, form: str, point: _Point, rules: Sequence[str]) -> str:
    """Write the question's three lines: the policy's rules in order, the disputed point, and what to report."""
    (first, second, third), (group, slots) = rules, point.question
    policy = context.say("ask_policy", first=first, second=second, third=third)
    text = "\n".join([policy, context.say(group, **slots), context.say(f"ask_{form}")])
    return context.as_form(f"ask_{form}", text)


def _answer(context: Context, form: str, dispute: RivalClaims, rules: Mapping[str, str]) -> tuple[Any, str]:
    """Return the gold and the worked answer's conclusion."""
    _, standing, policy = dispute
    if not standing:
        return None, context.note("note_none_left")
    if not (rule := deciding_rule(standing[0], standing[1], policy)):
        return "unresolved", context.note("note_tie", codes=f"{standing[0].code} and {standing[1].code}")
    cited = [{"value": claim.value, "source": claim.code} for claim in standing]
    answer = cited[0] if form == "value" else [c for c in cited if c["value"] != cited[0]["value"]]
    ranking = ", ".join(claim.code for claim in standing)
    return answer, context.note("note_winner", ranking=ranking, rule=rules[rule])


def _reasons(dispute: RivalClaims, blocks: Sequence[BaseBlock], rules: Mapping[str, str], prose: Citations) -> str:
    """Rank the sources that count, say which rule decides, and say why the others do not count."""
    (claims, standing, policy), tiers = dispute, prose.groups.texts("tier")
    documents = {claim.code: block for claim, block in zip(claims, blocks, strict=False)}
    notices = (block for block in blocks[len(claims) :] if block.evidence)
    withdrawn = {claim.code: next(notices) for claim in claims if claim.retracted}

    def counted(claim: Claim) -> str:
        dates = {"date": write_date(claim.published), "effective": write_date(claim.effective)}
        slots = {"value": as_inner_text(claim.value), "tier": tiers[~claim.authority], **dates}
        return prose.say("why_source", code=claim.code, source=prose.numbers([documents[claim.code]]), **slots)

    def set_aside(claim: Claim) -> str:
        if claim.reprints:
            source = prose.numbers([documents[claim.code]])
            return prose.say("why_reprint", code=claim.code, source=source, other=claim.reprints.code)
        return prose.cite("why_withdrawn", withdrawn[claim.code], code=claim.code)

    parts, rules = [], {name: text.partition(" (")[0] for name, text in rules.items()}
    if standing:
        rule, (best, second, *_) = deciding_rule(standing[0], standing[1], policy), standing
        verdict = prose.say(
            "why_winner" if rule else "why_tie", code=best.code, other=second.code, rule=rules.get(rule or "")
        )
        parts = [prose.say("why_sources"), bullets(map(counted, standing)), verdict]
    if others := [claim for claim in claims if claim.reprints or claim.retracted]:
        parts += [prose.say("why_set_aside" if standing else "why_none_left"), bullets(map(set_aside, others))]
    return run_on(*parts)


class Reconciliation(GrowingTask[ReconciliationOptions]):
    """Sources disagree: give the value that holds under a stated policy, and cite its source."""

    name = "reconciliation"
    kind = "synthesis"
    options_type = ReconciliationOptions
    wording = ("tasks/facts", "tasks/reconciliation")
    grows = "sources"
    slots: ClassVar = {"effective": DATE} | dict.fromkeys(("first", "second", "third"), r"[^.;,\n]+")
    note_slots: ClassVar = {"ranking": rf"{CODE}(?:, {CODE})*", "value": r"[^\n]+", "rule": r"[^\n]+"}

    def draft(self, context: Context) -> Draft:
        """Draw rival claims on one point, render them as documents, ask which holds, and add other disputes."""
        options = self.options
        outcome = context.in_turn(options.outcomes or _USUAL_OUTCOMES)
        sources = self.size_in(context)
        points = (_world_points if context.simulated else _corpus_points)(context)
        if context.shared and not context.simulated:  # or two questions could be about one sentence
            points = context.shared.notes.setdefault("points", points)
        if (point := next(points, None)) is None:
            raise Redraw("no document has a sentence with a number, a month or a name to change")
        tiers = len(context.words.groups.texts("tier"))
        dispute = simulate_claims(context.truth, point.values, outcome, sources, tiers, context.stage.first_day)
        blocks = _render_dispute(context, context.truth, point, dispute.claims)

        rules = _render_rules(context)
        form = "dissent" if outcome in _CONTESTED and context.in_share(options.dissent) else "value"
        answer, conclusion = _answer(context, form, dispute, rules)
        question = Question(
            _question(context, form, point, [rules[rule] for rule in dispute.policy]),
            answer,
            "cited" if form == "value" else "cited_set",
            instruction=context.say(f"form_{form}"),
            conclusion=conclusion,
            reasons=partial(_reasons, dispute, blocks[:], rules),
            difficulty={"outcome": outcome, "question": form, "sources": sources},
        )

        guards = [point.guard]
        blocks += context.decoys(options.decoys, _FEWER_SOURCES + 1, partial(_decoy, context, points, guards))
        filler = context.stage.filler(document_tokens=_FILLER_DOCUMENT_TOKENS)
        draft = context.draft(question, blocks, guards=guards, filler=filler)
        draft.altered = not context.simulated
        return draft

    def given_size(self, *, short: bool) -> int:
        """Return the number of sources, which by default depends on the room."""
        return self.options.sources or (_FEWER_SOURCES if short else _SOURCES)

    @classmethod
    def question_key(cls, prompt: Prompt, answer: Any) -> str:
        """Return the disputed point alone, since one real sentence recurs under many policies and answers."""
        assert isinstance(prompt, PlantedPrompt)
        return " ".join(str(s.slots) for s in prompt.asked[1:2])

    @classmethod
    def follow(cls, asked: Sequence[Statement], steps: Sequence[Statement], groups: Groups) -> Any:
        """Check that the last step weighs just the sources that the others leave, and answer from it."""
        withdrawn = {s["code"] for s in steps if s.kind == "note_retract"}
        values = {s["code"]: s["value"] for s in steps if s.kind == "note_counts" and s["code"] not in withdrawn}
        last = steps[-1]
        if last.kind in ("note_none_left", "note_absent") and not values:
            return None
        if last.kind == "note_tie" and len({values[code] for code in last["codes"].split(" and ")}) > 1:
            return "unresolved"
        if last.kind != "note_winner" or sorted(ranking := last["ranking"].split(", ")) != sorted(values):
            raise Unsolvable("the last step is not about the sources that the others leave")
        winner, *others = [{"value": values[code], "source": code} for code in ranking]
        return winner if asked[2].kind == "value" else [other for other in others if other["value"] != winner["value"]]

    @classmethod
    def solve(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> Any:
        """Drop reprints and retracted sources, then apply the policy's rules in order to the rest."""
        policy, point, question = asked
        withdrawn = {s["code"] for s in told if s.kind == "retract"}
        best = counted = [
            source
            for source in _read_sources(point, told, groups)
            if not source.reprint and source.header["code"] not in withdrawn
        ]
        for slot in ("first", "second", "third"):
            (rule,) = (r for r in RULES if policy[slot].startswith(groups.texts(f"rule_{r}")[0].partition("{{")[0]))
            top = max((source.ranks[rule] for source in best), default=0)
            best = [source for source in best if source.ranks[rule] == top]
        if not best:
            return None
        if len({source.value for source in best}) > 1:
            return "unresolved"
        if len(best) > 1:
            raise Unsolvable("two sources with the same value tie, so either could be cited")
        if question.kind == "value":
            return best[0].cited
        return [source.cited for source in counted if source.value != best[0].value] or None

    @classmethod
    def candidates(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> list[Candidate]:
        """Return every source's claim on the asked point, with its dates and authority."""
        return [
            Candidate(s.cited, s.header, date=(s.ranks["effective"], s.ranks["published"]), rank=s.ranks["authority"])
            for s in _read_sources(asked[1], told, groups)
        ]


@dataclass(frozen=True, slots=True)
class _StatedClaim:
    """A source as read back from the text."""

    header: Statement
    reprint: bool
    ranks: dict[str, int]
    value: str

    @property
    def cited(self) -> dict[str, str]:
        return {"value": self.value, "source": self.header["code"]}


def _claimed_value(point: Statement, claim: Statement) -> str:
    """Return the value that a statement gives on the asked point, or "" if it is about some other point."""
    if (point.kind, claim.kind) == ("fact", "fact"):
        return claim["value"] if (claim["item"], claim["attribute"]) == (point["item"], point["attribute"]) else ""
    if (point.kind, claim.kind) == ("blank", "extract"):
        before, _, after = point["cloze"].partition(BLANK)
        if (passage := claim["passage"]).startswith(before) and passage.endswith(after):
            return passage[len(before) : max(len(passage) - len(after), 0)]
    return ""


def _read_sources(point: Statement, statements: Sequence[Statement], groups: Groups) -> Iterator[_StatedClaim]:
    """Yield each source on the asked point, with its value and its rank under each rule."""
    header, reprint = None, False
    for s in statements:
        if s.kind == "source":
            header, reprint = s, False
        elif s.kind == "reprint":
            reprint = True
        elif header and header.document == s.document and (value := _claimed_value(point, s)):
            ranks = {
                "authority": -groups.texts("tier").index(header["tier"]),
                "effective": read_day(header["effective"]),
                "published": read_day(header["date"]),
            }
            yield _StatedClaim(header, reprint, ranks, value)
