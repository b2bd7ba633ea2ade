"""The `multi_hop` task: follow a chain of references to a value."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

from pydantic import Field

from longgen.core.sampling import between, pick, shuffled, two_of
from longgen.tasks.base.blocks import SentenceBlock
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Draft, Question
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.planted import Candidate, PlantedTask
from longgen.tasks.planted.options import PlantedOptions
from longgen.tasks.world.names import bare
from longgen.wording.grammar import Statement
from longgen.wording.groups import Groups
from longgen.wording.phrasebook import Phrasebook

_CHAINS = 4
_MOST_HOPS = 32


class MultiHopOptions(PlantedOptions):
    """The options of `multi_hop`."""

    hops: int = Field(3, ge=1, le=_MOST_HOPS)
    """How many references lie between the asked item and its value."""
    unanswerable: float = Field(0.1, ge=0, le=1)
    """The share of rows in which the chain ends without a value."""


class _Chain(NamedTuple):
    """Items that each refer to the next for the value of one attribute."""

    items: list[str]
    attribute: str


def _draw_chains(context: Context, rng: Random, hops: int, attribute: str) -> list[_Chain]:
    """Draw chains that start at look-alike names. Their last names resemble none, or they would show their chain."""
    names = context.stage.names
    first, middles = names.thing(rng), shuffled(rng, names.things(rng, _CHAINS * (hops - 1)))
    starts = shuffled(rng, [first, *(names.thing(rng, like=first) for _ in range(_CHAINS - 1))])
    return [_Chain([start, *middles[n::_CHAINS], names.thing(rng)], attribute) for n, start in enumerate(starts)]


def _render_chain(context: Context, rng: Random, chain: _Chain, value: str | None) -> list[SentenceBlock]:
    """Return a block for each link and one for the value, if any. No block's position says anything of another's."""
    say, (items, attribute) = context.words.say, chain
    texts = [say(rng, "say_link", item=item, other=other, attribute=attribute) for item, other in pairwise(items)]
    texts += [say(rng, "say_fact", item=items[-1], attribute=attribute, value=value)] if value else []
    return [SentenceBlock(text, rng.random()) for text in texts]


def _render_wrong_turns(context: Context, rng: Random, chains: Sequence[_Chain], attribute: str) -> list[SentenceBlock]:
    """Return a link from each chain into the next, under an attribute that is not asked about."""
    links = [[pick(rng, one.items[:-1]), pick(rng, two.items[1:])] for one, two in pairwise([*chains, chains[0]])]
    return [block for items in links for block in _render_chain(context, rng, _Chain(items, attribute), None)]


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
        """Draw four chains, render them as text, ask for the value at the end of one, and add decoy chains."""
        truth, hops = context.truth, self.options.size_in(context, self.options.hops, _MOST_HOPS)
        # All of a row's values have the asked attribute, so that it does nothing to narrow the search.
        attributes = two_of(truth, context.words.pool("attribute_label"))
        attribute, other = context.shared.notes.setdefault("attributes", attributes) if context.shared else attributes
        chains = _draw_chains(context, truth, hops, attribute)
        values = self._draw_values(context, truth)
        n = 0 if context.in_share(self.options.unanswerable) else between(truth, 1, _CHAINS - 1)
        asked, value = chains[n], values[n]

        told = [_render_chain(context, truth, *pair) for pair in zip(chains, values, strict=True)]
        _mark_evidence(context, told[n], asked, value)
        blocks = [*(block for own in told for block in own), *_render_wrong_turns(context, truth, chains, other)]
        question = Question(
            context.say("ask_value", item=asked.items[0], attribute=attribute),
            value,
            instruction=context.say("form"),
            conclusion="" if value else context.note("note_broken", item=asked.items[-1], attribute=asked.attribute),
            difficulty={"hops": hops, "unanswerable": value is None},
        )
        decoys = partial(self._decoys, context, hops, attribute, other)
        blocks += context.decoys(self.options.decoys, _CHAINS * (hops + 2), decoys)
        return context.draft(question, blocks, guards=[*map(bare, asked.items), *filter(None, [value])])

    def _draw_values(self, context: Context, rng: Random) -> list[str | None]:
        """Draw a value for each chain. If any question may have none, the first chain has none in every row."""
        values: list[str | None] = [context.stage.names.value(rng, "code") for _ in range(_CHAINS)]
        return [None, *values[1:]] if self.options.unanswerable else values

    def _decoys(self, context: Context, hops: int, attribute: str, other: str, rng: Random) -> list[SentenceBlock]:
        """Draw and render chains that are not asked about."""
        chains = _draw_chains(context, rng, hops, attribute)
        pairs = zip(chains, self._draw_values(context, rng), strict=True)
        blocks = [block for pair in pairs for block in _render_chain(context, rng, *pair)]
        return blocks + _render_wrong_turns(context, rng, chains, other)

    def check_options(self, words: Phrasebook, longest: int) -> list[str]:
        """Note where the hops stop growing."""
        return self.options.growth_notes("hops", self.options.hops, _MOST_HOPS, longest)

    @classmethod
    def is_lookup(cls, difficulty: Mapping[str, Any]) -> bool:
        """Return False, since the sentence with the value does not name the asked item."""
        return False

    @classmethod
    def follow(cls, asked: Sequence[Statement], steps: Sequence[Statement], groups: Groups) -> Any:
        """Walk the noted links from the asked item, and return the value that a step gives for the last."""
        links, item = {s["item"]: s["other"] for s in steps if s.kind == "note_link"}, asked[0]["item"]
        for _ in links:
            item = links.get(item, item)
        for quoted, note in pairwise(steps):
            if note.kind == "note_value" and quoted.slots.get("item") == item:
                return note["value"]
            if note.kind == "note_broken" and note["item"] == item:
                return None
        raise Unsolvable(f"the trail stops at {item}")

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
