from collections.abc import Sequence
from random import Random
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from longgen.catalogue.base import Candidate, Context, PlantedOptions, Task, Unsolvable
from longgen.core.draft import Block, Draft, Redraw
from longgen.world.grammar import THING, Statement
from longgen.world.names import bare
from longgen.world.phrasebook import Groups, pick

_LOOK_ALIKES = 3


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


class Needle(Task[NeedleOptions]):
    """Find the values of one or several keys among look-alike decoys."""

    name = "needle"
    kind = "retrieval"
    options_type = NeedleOptions
    wording = ("tasks/facts", "tasks/needle")
    slots = {"items": rf"{THING}(?:; {THING})*", "landmark": r"[^.\n]{3,40}?", "country": r"[^.,?\n]{3,40}"}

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
        issued: dict[Block, str] = {}

        def tell(rng: Random, item: str, attribute: str) -> list[Block]:
            blocks = []
            for _ in range(options.values):
                value = names.value(rng, options.value_type)
                text = context.words.say(rng, group, item=item, attribute=attribute, value=value)
                blocks.append(Block(text, rng.random()))
                issued[blocks[-1]] = value
            return blocks

        attribute, other_attribute = truth.sample(attributes, 2)
        items = [names.thing(truth) for _ in range(options.queries)]
        missing = pick(truth, items) if absent else None
        needles = {item: tell(truth, item, attribute) for item in items if item != missing}
        blocks = [block for own in needles.values() for block in own]
        for n, block in enumerate(truth.sample(blocks, len(blocks))):
            block.position, block.evidence = (n + depth) / len(blocks), True
        for item, own in needles.items():
            for block in own:
                block.note = context.note("note_found", item=item, value=issued[block])
        for item in items:
            blocks += tell(truth, item, other_attribute)
        for _ in range(_LOOK_ALIKES):
            blocks += tell(truth, names.thing(truth, like=pick(truth, items)), attribute)

        found = [[issued[block] for block in needles.get(item, ())] for item in items]
        values = [value for own in found for value in own]
        answer: Any
        if options.values > 1:
            ask, kind, answer = "all", "set", values or None
        elif options.queries > 1:
            ask, kind, answer = "each", "sequence", [own[0] if own else "not stated" for own in found]
        else:
            ask, kind, answer = "value", "text", values[0] if values else None
        frame = context.frame(context.say(f"ask_{ask}", attribute=attribute, items="; ".join(items)), f"form_{ask}")
        blocks += context.decoys(
            options.decoys, options.values, lambda rng: tell(rng, names.thing(rng), pick(rng, attributes))
        )
        conclusion = context.note("note_absent", item=missing, attribute=attribute) if missing else ""
        return context.draft(frame, blocks, answer, kind, guards=[*map(bare, items), *values], conclusion=conclusion)

    def _latent(self, context: Context, absent: bool, depth: float) -> Draft:
        truth, names = context.truth, context.stage.names
        places = [place.split(" | ") for place in context.words.pool("places")]
        landmark, country = places.pop(truth.randrange(len(places)))

        def tell(rng: Random, item: str, landmark: str) -> Block:
            return Block(context.words.say(rng, "say_place", item=item, landmark=landmark), rng.random())

        item = names.thing(truth)
        needle = tell(truth, item, landmark)
        needle.position, needle.evidence = depth, True
        needle.note = context.note("note_place", item=item, landmark=landmark, country=country)

        def decoy(rng: Random) -> list[Block]:
            # Names can be places too, and "the Spain ledger" must not seem to answer a question on Spain.
            name = names.thing(rng)
            return [] if name.split(" ")[1] in country else [tell(rng, name, pick(rng, places)[0])]

        if item.split(" ")[1] in country:
            raise Redraw("the item is named after the country that is asked about")
        blocks = [block for _ in range(_LOOK_ALIKES + 1) for block in decoy(truth)] + [needle] * (not absent)
        frame = context.frame(context.say("ask_country", country=country), "form_country")
        blocks += context.decoys(self.options.decoys, 1, decoy)
        conclusion = context.note("note_nowhere", country=country) if absent else ""
        return context.draft(
            frame, blocks, None if absent else item, "text", guards=[bare(item)], conclusion=conclusion
        )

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
