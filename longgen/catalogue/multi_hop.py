"""The `multi_hop` task: follow a chain of references to a value."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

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
    """The options of `multi_hop`."""

    hops: int = Field(3, ge=1, le=16)
    """How many references lie between the asked item and its value."""
    unanswerable: float = Field(0.1, ge=0, le=1)
    """The share of rows in which the chain ends without a value."""


class _Chain(NamedTuple):
    """Items that each refer to the next for the value of one attribute."""

    items: list[str]
    attribute: str


def _render_chain(context: Context, rng: Random, chain: _Chain, value: str | None) -> list[SentenceBlock]:
    """Return a block for each link and one for the value, if any. They are in chain order, at shuffled positions."""
    say, (items, attribute) = context.words.say, chain
    blocks = [SentenceBlock(say(rng, "say_link", item=a, other=b, attribute=attribute)) for a, b in pairwise(items)]
    if value:
        blocks.append(SentenceBlock(say(rng, "say_fact", item=items[-1], attribute=attribute, value=value)))
    spread(rng, shuffled(rng, blocks))
    return blocks


def _mark_evidence(context: Context, blocks: Sequence[SentenceBlock], chain: _Chain, value: str | None) -> None:
    """Mark the asked chain's blocks as evidence, each with its step of the worked answer."""
    notes = [context.note("note_link", item=item, other=other) for item, other in pairwise(chain.items)]
    for block, note in zip(blocks, [*notes, context.note("note_value", value=value)], strict=False):
        block.evidence, block.note = True, note


class MultiHop(PlantedTask[MultiHopOptions]):
    """Follow a chain of references across documents to a value, among decoy chains."""

    name = "multi_hop"
    kind = "retrieval"
    options_type = MultiHopOptions
    wording = ("tasks/facts", "tasks/multi_hop")
    several_questions = True

    def draft(self, context: Context) -> Draft:
        """Draw three chains, render them as text, ask for the value at the end of one, and add decoy chains."""
        truth, hops = context.truth, self.options.hops
        # A row has only two attributes, so that the asked one does little to narrow the search.
        attributes = two_of(truth, context.words.pool("attribute_label"))
        chains = self._draw_chains(context, truth, attributes)
        asked = chains.pop(truth.randrange(len(chains)))  # any of the three, so that its shape is no cue
        value = None if context.in_share(self.options.unanswerable) else context.stage.names.value(truth, "code")

        blocks = _render_chain(context, truth, asked, value)
        _mark_evidence(context, blocks, asked, value)
        blocks += self._render_decoys(context, truth, chains)
        frame = context.frame(context.say("ask_value", item=asked.items[0], attribute=asked.attribute), "form")
        blocks += context.decoys(
            self.options.decoys,
            3 * (hops + 1),
            lambda rng: self._render_decoys(context, rng, self._draw_chains(context, rng, attributes)),
        )
        return context.draft(
            frame,
            blocks,
            value,
            "text",
            guards=[*map(bare, asked.items), *filter(None, [value])],
            conclusion="" if value else context.note("note_broken", item=asked.items[-1], attribute=asked.attribute),
            difficulty={"hops": hops, "unanswerable": value is None},
        )

    def _draw_chains(self, context: Context, rng: Random, attributes: Sequence[str]) -> list[_Chain]:
        """Draw a chain, one that starts at a look-alike name, and one that branches off under the other attribute."""
        names, hops = context.stage.names, self.options.hops
        attribute, other = two_of(rng, attributes)
        items = names.things(rng, hops + 1)
        look_alike, branch = names.thing(rng, like=items[0]), pick(rng, items)
        rest = names.things(rng, 2 * hops)
        return [
            _Chain(items, attribute),
            _Chain([look_alike, *rest[:hops]], attribute),
            _Chain([branch, *rest[hops:]], other),
        ]

    def _render_decoys(self, context: Context, rng: Random, chains: Sequence[_Chain]) -> list[SentenceBlock]:
        """Render chains that are not asked about. Some end with no value, or a broken chain would be a cue."""
        broken_share = min(self.options.unanswerable, 0.5)
        blocks = []
        for chain in chains:
            value = None if rng.random() < broken_share else context.stage.names.value(rng, "code")
            blocks += _render_chain(context, rng, chain, value)
        return blocks

    @classmethod
    def solve(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> Any:
        """Collect the items linked to the asked one under its attribute, and return their one value, if any."""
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
        """Return every value that is stated."""
        return [Candidate(s["value"], s) for s in told if s.kind == "fact"]
