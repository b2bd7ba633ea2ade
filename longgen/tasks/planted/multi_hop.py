"""The `multi_hop` task: follow a chain of references to a value."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, repeat
from random import Random
from typing import Any

from pydantic import Field

from longgen.core.sampling import between, pick, shuffled, two_of
from longgen.tasks.base.blocks import SentenceBlock
from longgen.tasks.base.citations import Citations, run_on
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Draft, Question
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.planted import Candidate
from longgen.tasks.planted.options import GrowingTask, PlantedOptions
from longgen.tasks.world.names import bare
from longgen.wording.grammar import Statement
from longgen.wording.groups import Groups

_CHAINS = 4


class MultiHopOptions(PlantedOptions):
    """The options of `multi_hop`."""

    hops: int = Field(3, ge=1, le=32)
    """How many references lie between the asked item and its value."""
    unanswerable: float = Field(0.1, ge=0, le=1)
    """The share of rows in which the chain ends without a value."""


def _render_links(
    context: Context, rng: Random, links: Iterable[tuple[str, str]], attribute: str
) -> list[SentenceBlock]:
    """Return a block for each link from one item to another. No block's position says anything of another's."""
    say, draw = context.words.say, rng.random
    return [SentenceBlock(say(rng, "say_link", item=one, other=two, attribute=attribute), draw()) for one, two in links]


@dataclass(slots=True)
class _Chain:
    """Items that each refer to the next, the last one's value if it has one, and the blocks that say so in order."""

    items: list[str]
    value: str | None
    blocks: list[SentenceBlock]


def _reasons(chain: _Chain, ending: str, prose: Citations) -> str:
    """Quote the links in the order in which they are followed."""
    return run_on(prose.say("why_trail"), prose.steps(chain.blocks, repeat("")), ending)


class MultiHop(GrowingTask[MultiHopOptions]):
    """Follow a chain of references across documents to a value, among decoy chains."""

    name = "multi_hop"
    kind = "retrieval"
    options_type = MultiHopOptions
    wording = ("tasks/facts", "tasks/multi_hop")
    grows = "hops"

    def draft(self, context: Context) -> Draft:
        """Draw four chains, render them as text, ask for the value at the end of one, and add decoy chains."""
        truth, hops = context.truth, self.size_in(context)
        # All of a row's values have the asked attribute, so that it does nothing to narrow the search.
        attributes = two_of(truth, context.words.pool("attribute_label"))
        attribute, other = context.shared.notes.setdefault("attributes", attributes) if context.shared else attributes
        chains, blocks = self._story(context, hops, attribute, other, truth)
        asked = chains[0 if context.in_share(self.options.unanswerable) else between(truth, 1, _CHAINS - 1)]
        value = asked.value
        notes = [context.note("note_link", item=one, other=two) for one, two in pairwise(asked.items)]
        for block, note in zip(asked.blocks, [*notes, context.note("note_value", value=value)], strict=False):
            block.evidence, block.note = True, note
        ending = "" if value else context.note("note_broken", item=asked.items[-1], attribute=attribute)
        question = Question(
            context.say("ask_value", item=asked.items[0], attribute=attribute),
            value,
            instruction=context.say("form"),
            conclusion=ending,
            reasons=partial(_reasons, asked, ending),
            difficulty={"hops": hops, "unanswerable": value is None},
        )
        story = partial(self._story, context, hops, attribute, other)
        blocks += context.decoys(self.options.decoys, _CHAINS * (hops + 2), lambda rng: story(rng)[1])
        return context.draft(question, blocks, guards=[*map(bare, asked.items), *filter(None, [value])])

    def _story(
        self, context: Context, hops: int, attribute: str, other: str, rng: Random
    ) -> tuple[list[_Chain], list[SentenceBlock]]:
        """Return chains that start at look-alike names, and their blocks with a wrong turn from each into the next.

        A chain's last name resembles none, or it would show its chain. The wrong turns are for the `other` attribute.
        If any question may have no answer, the first chain has no value in every story.
        """
        names, chains, blocks = context.stage.names, list[_Chain](), list[SentenceBlock]()
        first, middles = names.thing(rng), shuffled(rng, names.things(rng, _CHAINS * (hops - 1)))
        for n, start in enumerate(shuffled(rng, [first, *(names.thing(rng, like=first) for _ in range(_CHAINS - 1))])):
            items = [start, *middles[n::_CHAINS], names.thing(rng)]
            told = _render_links(context, rng, pairwise(items), attribute)
            if value := names.value(rng, "code") if n or not self.options.unanswerable else None:
                text = context.words.say(rng, "say_fact", item=items[-1], attribute=attribute, value=value)
                told.append(SentenceBlock(text, rng.random()))
            chains.append(_Chain(items, value, told))
            blocks += told
        turns = [(pick(rng, one.items[:-1]), pick(rng, two.items[1:])) for one, two in pairwise([*chains, chains[0]])]
        return chains, blocks + _render_links(context, rng, turns, other)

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
        same, links = {asked[0]["item"]}, [{s["item"], s["other"]} for s in about if s.kind == "link"]
        while (grown := same.union(*filter(same.intersection, links))) != same:
            same = grown
        values = {s["value"] for s in about if s.kind == "fact" and s["item"] in same}
        if len(values) > 1:
            raise Unsolvable("the chain leads to several values")
        return values.pop() if values else None

    @classmethod
    def candidates(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> list[Candidate]:
        """Return every value that is stated."""
        return [Candidate(s["value"], s) for s in told if s.kind == "fact"]
