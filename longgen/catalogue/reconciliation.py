import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Literal

from pydantic import Field

from longgen.core.documents import Passage
from longgen.core.errors import Redraw
from longgen.core.sampling import pick
from longgen.drafting.blocks import BaseBlock, DocumentBlock, SentenceBlock, spread
from longgen.drafting.context import Context
from longgen.drafting.draft import Draft
from longgen.drafting.errors import Unsolvable
from longgen.families.planted import Candidate, PlantedOptions, PlantedTask
from longgen.families.variants import BLANK, Variable, variables
from longgen.wording.grammar import DATE, Statement, read_day
from longgen.wording.groups import Groups
from longgen.world.claims import RULES, Claim, deciding_rule, simulate_claims
from longgen.world.names import bare
from longgen.world.values import draw_value, write_date

Outcome = Literal["agree", "recency", "authority", "retraction", "unresolved", "absent"]
_CONTESTED = ("recency", "authority", "retraction")
_FILLER_DOCUMENT_TOKENS = 3000


class ReconciliationOptions(PlantedOptions):
    outcomes: list[Outcome] = Field(
        ["recency", "agree", "authority", "unresolved", "retraction", "absent"], min_length=1
    )
    """How the sources come out, taken in turn."""
    sources: int = Field(4, ge=3, le=20)
    """How many original sources make the claim. One is retracted, and a reprint is added."""
    dissent: float = Field(0.4, ge=0, le=1)
    """The share of contested rows that ask which sources disagree, and on what, instead of what holds."""
    decoys: float = Field(0.7, ge=0, le=4)
    """Decoy sources for every 1,024 tokens."""


@dataclass(frozen=True, slots=True)
class _Point:
    """Something that sources can disagree on: its possible values, and how to state and ask about it."""

    values: Sequence[str]
    state: Callable[[Random, str], str]
    title: str
    question: tuple[str, dict[str, str]]
    guard: str
    doc_id: str | None = None


def _world_points(context: Context) -> Iterator[_Point]:
    """The first point is the one that is asked about, and the second is about the same item."""
    rng, item, attributes = context.truth, "", set[str]()
    for n in range(1_000_000):
        item = item if n == 1 else context.stage.names.thing(rng)
        kind = pick(rng, ("money", "count", "percent"))
        attribute = pick(rng, [a for a in context.words.pool(f"attribute_{kind}") if n != 1 or a not in attributes])
        attributes.add(attribute)
        slots = {"item": item, "attribute": attribute}

        def state(rng: Random, value: str, slots: dict[str, str] = slots) -> str:
            return context.words.say(rng, "say_fact", value=value, **slots)

        values = list(dict.fromkeys(draw_value(rng, kind) for _ in range(8)))[:4]
        yield _Point(values, state, context.words.say(rng, "title", item=item), ("ask_fact", slots), bare(item))


def _corpus_points(context: Context) -> Iterator[_Point]:
    seen: list[Variable] = []
    for v in variables(context.documents, Random(context.truth.getrandbits(64))):
        # Boilerplate recurs, and a decoy that fitted the question's blank would be a rival claim.
        if seen and any(_fills(seen[0].before, seen[0].after, v.before + x + v.after) for x in v.values):
            continue
        seen = seen or [v]

        def state(rng: Random, value: str, v: Variable = v) -> str:
            return context.words.say(rng, "say_extract", passage=v.before + value + v.after)

        question = ("ask_blank", {"cloze": v.before + BLANK + v.after})
        yield _Point(v.values, state, v.passage.title, question, max(v.before, v.after, key=len), v.passage.doc_id)


def _fills(before: str, after: str, sentence: str) -> bool:
    return sentence.startswith(before) and sentence.endswith(after)


class Reconciliation(PlantedTask[ReconciliationOptions]):
    """Sources disagree: give the value that holds under a stated policy, and cite its source."""

    name = "reconciliation"
    kind = "synthesis"
    options_type = ReconciliationOptions
    wording = ("tasks/facts", "tasks/reconciliation")
    slots: ClassVar = {"effective": DATE} | dict.fromkeys(("first", "second", "third"), r"[^.;,\n]+")

    @classmethod
    def audit_group(cls, difficulty: Mapping[str, Any]) -> str | None:
        # Where all sources agree, any of them gives the value.
        return None if difficulty.get("outcome") == "agree" else cls.name

    def _dispute(
        self, context: Context, rng: Random, point: _Point, outcome: str, policy: Sequence[str]
    ) -> tuple[list[Claim], list[BaseBlock]]:
        """The claims that count, best first, and a document for every claim."""
        say, tiers = context.words.say, context.words.groups.texts("tier")[::-1]
        claims, standing = simulate_claims(
            rng, point.values, outcome, policy, self.options.sources, len(tiers), context.stage.first_day
        )
        for claim in claims:
            claim.code = context.stage.names.value(rng, "source")
        blocks: list[BaseBlock] = []
        for claim in claims:
            dates = {"date": write_date(claim.published), "effective": write_date(claim.effective)}
            lines = [say(rng, "say_source", code=claim.code, tier=tiers[claim.authority], **dates)]
            note = context.note("note_counts", code=claim.code, value=claim.value)
            if claim.reprints:
                lines.append(say(rng, "say_reprint", code=claim.reprints.code))
                note = context.note("note_reprint")
            text = "\n".join([*lines, point.state(rng, claim.value)])
            blocks.append(DocumentBlock(Passage.whole(point.title, text, point.doc_id), evidence=True, note=note))
        spread(rng, blocks)
        for code in (claim.code for claim in claims if claim.retracted):
            note = context.note("note_retract", code=code)
            blocks.append(SentenceBlock(say(rng, "say_retract", code=code), rng.random(), evidence=True, note=note))
        return standing, blocks

    def draft(self, context: Context) -> Draft:
        options, truth = self.options, context.truth
        outcome = context.in_turn(options.outcomes)
        policy = truth.sample(RULES, 3)
        points = (_world_points if context.simulated else _corpus_points)(context)
        if (point := next(points, None)) is None:
            raise Redraw("no related document has a sentence with a number, a month or a name to change")
        guards = [point.guard]

        def decoy(rng: Random) -> list[BaseBlock]:
            if (other := next(points, None)) is None:
                return []
            guards.extend([other.guard] if other.doc_id and not context.documents.taken else [])
            blocks = self._dispute(context, rng, other, pick(rng, ("agree", "unresolved", *_CONTESTED)), policy)[1]
            for block in blocks:
                block.evidence = False
            return blocks

        standing, blocks = (
            ([], decoy(truth)) if outcome == "absent" else self._dispute(context, truth, point, outcome, policy)
        )
        tiers = " > ".join(context.words.groups.texts("tier"))
        rules = {
            rule: context.say(f"rule_{rule}", **({"tiers": tiers} if rule == "authority" else {})) for rule in RULES
        }
        rules = {rule: text[0].lower() + text[1:] for rule, text in rules.items()}
        ask = "dissent" if outcome in _CONTESTED and context.in_share(options.dissent) else "value"
        question = [
            context.say("ask_policy", **dict(zip(("first", "second", "third"), map(rules.get, policy), strict=True))),
            context.say(point.question[0], **point.question[1]),
            context.say(f"ask_{ask}"),
        ]
        frame = context.frame("\n".join(question), f"form_{ask}")
        blocks += context.decoys(options.decoys, options.sources + 1, decoy)

        cited = [{"value": claim.value, "source": claim.code} for claim in standing]
        answer: Any
        if not standing:
            answer, conclusion = None, context.note("note_absent")
        elif rule := deciding_rule(standing[0], standing[1], policy):
            answer = cited[0] if ask == "value" else [c for c in cited if c["value"] != cited[0]["value"]]
            ranking = ", ".join(claim.code for claim in standing)
            conclusion = context.note("note_winner", ranking=ranking, rule=rules[rule])
        else:
            answer = "unresolved"
            conclusion = context.note("note_tie", codes=f"{standing[0].code} and {standing[1].code}")
        return context.draft(
            frame,
            blocks,
            answer,
            "cited" if ask == "value" else "cited_set",
            filler=context.stage.filler(document_tokens=_FILLER_DOCUMENT_TOKENS),
            guards=guards,
            altered=not context.simulated,
            conclusion=conclusion,
            difficulty={"outcome": outcome, "question": ask, "sources": options.sources},
        )

    @classmethod
    def solve(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> Any:
        policy, point, question = asked
        withdrawn = {s["code"] for s in told if s.kind == "retract"}
        best = counted = [
            source
            for source in _read_sources(point, told, groups)
            if source.value is not None and not source.reprint and source.header["code"] not in withdrawn
        ]
        for slot in ("first", "second", "third"):
            (rule,) = (r for r in RULES if policy[slot].startswith(groups.texts(f"rule_{r}")[0].partition("{{")[0]))
            best = [source for source in best if source.marks[rule] == max(other.marks[rule] for other in best)]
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
        return [
            Candidate(s.cited, s.claim, date=(s.marks["effective"], s.marks["published"]), rank=s.marks["authority"])
            for s in _read_sources(asked[1], told, groups)
            if s.value is not None
        ]


@dataclass(frozen=True, slots=True)
class _StatedClaim:
    """A source as the text gives it. `value` is None where it is about some other point."""

    header: Statement
    claim: Statement
    reprint: bool
    marks: dict[str, int]
    value: str | None

    @property
    def cited(self) -> dict[str, str | None]:
        return {"value": self.value, "source": self.header["code"]}


def _read_sources(point: Statement, told: Sequence[Statement], groups: Groups) -> Iterator[_StatedClaim]:
    header, reprint = None, False
    for s in told:
        if s.kind == "source":
            header, reprint = s, False
        elif s.kind == "reprint":
            reprint = True
        elif s.kind in ("fact", "extract") and header and header.document == s.document:
            value = None
            if s.kind == "fact" and point.kind == "fact":
                value = s["value"] if all(s[slot] == point[slot] for slot in ("item", "attribute")) else None
            elif s.kind == "extract" and point.kind == "blank":
                match = re.fullmatch("(.+)".join(map(re.escape, point["cloze"].split(BLANK))), s["passage"])
                value = match[1] if match else None
            marks = {
                "authority": -groups.texts("tier").index(header["tier"]),
                "effective": read_day(header["effective"]),
                "published": read_day(header["date"]),
            }
            yield _StatedClaim(header, s, reprint, marks, value)
