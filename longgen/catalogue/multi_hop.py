from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import Any

from pydantic import Field

from longgen.catalogue.base import Candidate, Context, PlantedOptions, Task, Unsolvable, spread
from longgen.core.draft import Block, Draft
from longgen.world.grammar import Statement
from longgen.world.names import bare
from longgen.world.phrasebook import Groups, pick


class MultiHopOptions(PlantedOptions):
    hops: int = Field(3, ge=1, le=16)
    """How many references lie between the asked item and its value."""
    unanswerable: float = Field(0.1, ge=0, le=1)
    """The share of rows in which the chain ends without a value."""


class MultiHop(Task[MultiHopOptions]):
    """Follow a chain of references across documents to a value, among decoy chains."""

    name = "multi_hop"
    kind = "retrieval"
    options_type = MultiHopOptions
    wording = ("tasks/facts", "tasks/multi_hop")

    def draft(self, context: Context) -> Draft:
        truth, names, hops = context.truth, context.stage.names, self.options.hops
        attributes = context.words.pool("attribute_label")

        def chain(rng: Random, items: list[str], attribute: str, value: str | None) -> list[Block]:
            blocks = [
                Block(
                    context.words.say(rng, "say_link", item=item, other=other, attribute=attribute),
                    note=context.note("note_link", item=item, other=other),
                )
                for item, other in pairwise(items)
            ]
            if value:
                text = context.words.say(rng, "say_fact", item=items[-1], attribute=attribute, value=value)
                blocks.append(Block(text, note=context.note("note_value", value=value)))
            return spread(rng, rng.sample(blocks, len(blocks)))

        def decoy(rng: Random, attribute: str, start: Sequence[str] = ()) -> list[Block]:
            items = [*start, *names.things(rng, hops + 1 - len(start))]
            return chain(rng, items, attribute, names.value(rng, "code"))

        attribute, other_attribute = truth.sample(attributes, 2)
        items = names.things(truth, hops + 1)
        value = None if context.in_share(self.options.unanswerable) else names.value(truth, "code")
        blocks = chain(truth, items, attribute, value)
        for block in blocks:
            block.evidence = True
        # One chain starts from a look-alike, and one branches off the true chain under another attribute.
        blocks += decoy(truth, attribute, [names.thing(truth, like=items[0])])
        blocks += decoy(truth, other_attribute, [pick(truth, items)])
        frame = context.frame(context.say("ask_value", item=items[0], attribute=attribute), "form")
        blocks += context.decoys(self.options.decoys, hops + 1, lambda rng: decoy(rng, pick(rng, attributes)))
        return context.draft(
            frame,
            blocks,
            value,
            "text",
            guards=[*map(bare, items), *filter(None, [value])],
            conclusion="" if value else context.note("note_broken", item=items[-1], attribute=attribute),
            difficulty={"hops": hops, "unanswerable": value is None},
        )

    @classmethod
    def solve(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> Any:
        about = [s for s in told if s["attribute"] == asked[0]["attribute"]]
        same = {asked[0]["item"]}
        for _ in about:
            joined = [{s["item"], s["other"]} for s in about if s.kind == "link"]
            if (grown := same.union(*(pair for pair in joined if pair & same))) == same:
                break
            same = grown
        values = {s["value"] for s in about if s.kind == "fact" and s["item"] in same}
        if len(values) > 1:
            raise Unsolvable("the chain leads to several values")
        return values.pop() if values else None

    @classmethod
    def candidates(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> list[Candidate]:
        return [Candidate(s["value"], s) for s in told if s.kind == "fact"]
