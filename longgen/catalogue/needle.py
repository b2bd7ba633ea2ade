from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from longgen.core.errors import Redraw
from longgen.core.sampling import pick, two_of
from longgen.drafting.blocks import SentenceBlock
from longgen.drafting.context import Context
from longgen.drafting.draft import Draft
from longgen.drafting.errors import Unsolvable
from longgen.families.planted import Candidate, PlantedOptions, PlantedTask
from longgen.wording.grammar import THING, Statement
from longgen.wording.groups import Groups
from longgen.world.names import bare

_LOOK_ALIKES = 2
_TRIES = 50


class NeedleOptions(PlantedOptions):
    queries: int = Field(1, ge=1, le=32)
    """How many keys the question asks about."""
    values: int = Field(1, ge=1, le=32)
    """How many values each key has."""
    value_type: Literal["code", "number"] = "code"
    """Codes such as KD-4821, or seven-digit numbers."""
    unanswerable: float = Field(0.1, ge=0, le=1)
    """The share of rows in which an asked key is not in the text."""
    latent: bool = False
    """Ask in words that the evidence does not use: it names a landmark, and the question a country."""
    depths: list[float] | None = Field(None, min_length=1)
    """Depths from 0 to 1 to take in turn. By default they are spread evenly."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.latent and self.queries * self.values > 1:
            raise ValueError("a latent needle has one query and one value; remove 'queries' and 'values'")
        if not all(0 <= depth <= 1 for depth in self.depths or ()):
            raise ValueError("depths run from 0 (the start) to 1 (the end)")
        return self


class Needle(PlantedTask[NeedleOptions]):
    """Find the values of one or several keys among look-alike decoys."""

    name = "needle"
    kind = "retrieval"
    options_type = NeedleOptions
    wording = ("tasks/facts", "tasks/needle")
    slots: ClassVar = {"items": rf"{THING}(?:; {THING})*", "landmark": r"[^.\n]{3,40}?", "country": r"[^.,?\n]{3,40}"}

    def draft(self, context: Context) -> Draft:
        options = self.options
        absent = context.in_share(options.unanswerable)
        depth = context.in_turn(options.depths) if options.depths else context.spec.depth
        draft = (self._latent if options.latent else self._literal)(context, absent, depth)
        draft.difficulty = options.model_dump(include={"queries", "values", "latent"}) | {"unanswerable": absent}
        return draft

    def _literal(self, context: Context, absent: bool, depth: float) -> Draft:
        options, truth, names = self.options, context.truth, context.stage.names
        attributes = context.words.pool("attribute_label")
        group = "say_fact" if options.values == 1 else "say_member"
        issued: dict[SentenceBlock, tuple[str, str, str]] = {}

        def grid(rng: Random, size: int) -> list[tuple[str, str]]:
            """Two attributes of each of some look-alike items. A question is about any cell, so none stands out."""
            first, pair = names.thing(rng), two_of(rng, attributes)
            items = [first, *(names.thing(rng, like=first) for _ in range(size - 1))]
            return [(item, attribute) for attribute in pair for item in items]

        def tell(rng: Random, cells: list[tuple[str, str]]) -> list[SentenceBlock]:
            blocks = []
            for item, attribute in cells * options.values:
                value = names.value(rng, options.value_type)
                text = context.words.say(rng, group, item=item, attribute=attribute, value=value)
                blocks.append(SentenceBlock(text, rng.random()))
                issued[blocks[-1]] = item, attribute, value
            return blocks

        def decoy(rng: Random) -> list[SentenceBlock]:
            cells = grid(rng, 1 + _LOOK_ALIKES)
            cells.remove(pick(rng, cells))
            return tell(rng, cells)

        cells = grid(truth, options.queries + _LOOK_ALIKES)
        attribute = pick(truth, cells)[1]
        asked = truth.sample([cell for cell in cells if cell[1] == attribute], options.queries)
        items = [item for item, _ in asked]
        gap = pick(truth, asked if absent else [cell for cell in cells if cell not in asked])
        missing = gap[0] if absent else None
        blocks = tell(truth, [cell for cell in cells if cell != gap])
        needles = [block for block in blocks if issued[block][:2] in asked]
        for n, block in enumerate(truth.sample(needles, len(needles))):
            block.position, block.evidence = (n + depth) / len(needles), True
            block.note = context.note("note_found", item=issued[block][0], value=issued[block][2])

        found = [[issued[block][2] for block in needles if issued[block][0] == item] for item in items]
        values = [value for own in found for value in own]
        answer: Any
        if options.values > 1:
            ask, kind, answer = "all", "set", values or None
        elif options.queries > 1:
            ask, kind, answer = "each", "sequence", [own[0] if own else "not stated" for own in found]
        else:
            ask, kind, answer = "value", "text", values[0] if values else None
        frame = context.frame(context.say(f"ask_{ask}", attribute=attribute, items="; ".join(items)), f"form_{ask}")
        blocks += context.decoys(options.decoys, (2 * _LOOK_ALIKES + 1) * options.values, decoy)
        conclusion = context.note("note_absent", item=missing, attribute=attribute) if missing else ""
        return context.draft(frame, blocks, answer, kind, guards=[*map(bare, items), *values], conclusion=conclusion)

    def _latent(self, context: Context, absent: bool, depth: float) -> Draft:
        truth, names = context.truth, context.stage.names
        places = [place.split(" | ") for place in context.words.pool("places")]
        landmark, country = places.pop(truth.randrange(len(places)))

        def tell(rng: Random, item: str, landmark: str) -> SentenceBlock:
            return SentenceBlock(context.words.say(rng, "say_place", item=item, landmark=landmark), rng.random())

        # Drawn from this side's nouns, since a list that is divided by itself could put a word on the other side.
        nouns, portable = context.words.pool("nouns"), context.words.groups.texts("portable")
        nouns = [noun for noun in nouns if noun in portable] or nouns
        countries = " ".join(context.words.groups.texts("places"))

        def name(rng: Random) -> str:
            """Names can be places too, and "the Spain ledger" must not seem to say where it is."""
            for _ in range(_TRIES):
                if (name := names.thing(rng, nouns=nouns)).split(" ")[1] not in countries:
                    return name
            raise Redraw("the documents offer no names but those of places")

        item = name(truth)
        needle = tell(truth, item, landmark)
        needle.position, needle.evidence = depth, True
        needle.note = context.note("note_place", item=item, landmark=landmark, country=country)

        def decoy(rng: Random) -> list[SentenceBlock]:
            return [tell(rng, name(rng), pick(rng, places)[0])]

        blocks = [block for _ in range(2 * _LOOK_ALIKES) for block in decoy(truth)] + [needle] * (not absent)
        frame = context.frame(context.say("ask_country", country=country), "form_country")
        blocks += context.decoys(self.options.decoys, 1, decoy)
        conclusion = context.note("note_nowhere", country=country) if absent else ""
        guards = [bare(name) for name in (item, country, landmark)]  # real text on the country could seem to answer
        return context.draft(frame, blocks, None if absent else item, "text", guards=guards, conclusion=conclusion)

    @classmethod
    def audit_group(cls, difficulty: Mapping[str, Any]) -> str | None:
        return f"{cls.name} (latent)" if difficulty.get("latent") else cls.name

    @classmethod
    def solve(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> Any:
        question = asked[0]
        if question.kind == "country":
            there = {p.split(" | ")[0] for p in groups.texts("places") if p.endswith(f" | {question['country']}")}
            found = [{s["item"] for s in told if s.kind == "place" and s["landmark"] in there}]
        else:
            facts = [s for s in told if s.kind != "place" and s["attribute"] == question["attribute"]]
            found = [{s["value"] for s in facts if s["item"] == item} for item in question["items"].split("; ")]
        if question.kind == "all":
            return sorted(set().union(*found)) or None
        if any(len(values) > 1 for values in found):
            raise Unsolvable("the text gives several values for one key")
        if question.kind == "each":
            return [values.pop() if values else "not stated" for values in found]
        return found[0].pop() if found[0] else None

    @classmethod
    def candidates(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> list[Candidate]:
        return [Candidate(s["item" if s.kind == "place" else "value"], s) for s in told]
