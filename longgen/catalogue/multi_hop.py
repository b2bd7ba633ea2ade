from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import Any

from pydantic import Field

from longgen.core.sampling import pick, shuffled, two_of
from longgen.drafting.blocks import SentenceBlock, spread
from longgen.drafting.context import Context
from longgen.drafting.draft import Draft
from longgen.drafting.errors import Unsolvable
from longgen.families.planted import Candidate, PlantedOptions, PlantedTask
from longgen.wording.grammar import Statement
from longgen.wording.groups import Groups
from longgen.world.names import bare


class MultiHopOptions(PlantedOptions):
    hops: int = Field(3, ge=1, le=16)
    """How many references lie between the asked item and its value."""
    unanswerable: float = Field(0.1, ge=0, le=1)
    """The share of rows in which the chain ends without a value."""


class MultiHop(PlantedTask[MultiHopOptions]):
    """Follow a chain of references across documents to a value, among decoy chains."""

    name = "multi_hop"
    kind = "retrieval"
    options_type = MultiHopOptions
    wording = ("tasks/facts", "tasks/multi_hop")

    def draft(self, context: Context) -> Draft:
        truth, names, hops = context.truth, context.stage.names, self.options.hops
        attributes = two_of(truth, context.words.pool("attribute_label"))  # so few that they narrow nothing down

        broken = min(self.options.unanswerable, 0.5)  # decoys break off too, or a broken chain would be a cue

        def story(rng: Random) -> list[tuple[list[str], str]]:
            """Three chains: one, another from a look-alike, and one that branches off under another attribute."""
            attribute, other = two_of(rng, attributes)
            items = names.things(rng, hops + 1)
            twin, branch = names.thing(rng, like=items[0]), pick(rng, items)
            rest = names.things(rng, 2 * hops)
            return [(items, attribute), ([twin, *rest[:hops]], attribute), ([branch, *rest[hops:]], other)]

        def tell(rng: Random, items: list[str], attribute: str, value: str | None) -> list[SentenceBlock]:
            say = context.words.say
            blocks = [
                SentenceBlock(say(rng, "say_link", item=a, other=b, attribute=attribute)) for a, b in pairwise(items)
            ]
            if value:
                blocks.append(SentenceBlock(say(rng, "say_fact", item=items[-1], attribute=attribute, value=value)))
            spread(rng, shuffled(rng, blocks))
            return blocks

        def others(rng: Random, chains: list[tuple[list[str], str]]) -> list[SentenceBlock]:
            values = (None if rng.random() < broken else names.value(rng, "code") for _ in chains)
            return [block for chain, value in zip(chains, values, strict=True) for block in tell(rng, *chain, value)]

        chains = story(truth)
        items, attribute = chains.pop(truth.randrange(len(chains)))  # any of them, so that its shape is no cue
        value = None if context.in_share(self.options.unanswerable) else names.value(truth, "code")
        blocks = tell(truth, items, attribute, value)
        notes = [context.note("note_link", item=item, other=other) for item, other in pairwise(items)]
        for block, note in zip(blocks, [*notes, context.note("note_value", value=value)], strict=False):
            block.evidence, block.note = True, note
        blocks += others(truth, chains)
        frame = context.frame(context.say("ask_value", item=items[0], attribute=attribute), "form")
        blocks += context.decoys(self.options.decoys, 3 * (hops + 1), lambda rng: others(rng, story(rng)))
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
