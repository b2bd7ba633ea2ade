"""The `ordinal_recall` task: recall the reply to the n-th of several identical requests in a chat."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import Any

from pydantic import Field

from longgen.drafting.blocks import TurnBlock
from longgen.drafting.context import Context
from longgen.drafting.draft import Draft
from longgen.families.planted import Candidate, PlantedOptions, PlantedTask
from longgen.wording.grammar import Statement
from longgen.wording.groups import Groups
from longgen.world.names import bare


class OrdinalRecallOptions(PlantedOptions):
    """The options of `ordinal_recall`."""

    repeats: int = Field(4, ge=2, le=10)
    """How many turns ask for the same thing."""
    decoys: float = Field(1.5, ge=0, le=12)
    """Decoy turns for every 1,024 tokens, beyond the look-alikes that belong to the question."""


def _draw_look_alikes(context: Context, rng: Random) -> list[str]:
    """Draw two items with similar names."""
    first = context.stage.names.thing(rng)
    return [first, context.stage.names.thing(rng, like=first)]


def _render_turns(context: Context, rng: Random, items: Sequence[str]) -> dict[TurnBlock, str]:
    """Render a request and a reply for each item. Return the turns in chat order, each with its reply's code."""
    codes = {}
    for item in items:
        code = context.stage.names.value(rng, "code")
        request = context.words.say(rng, "say_request", item=item)
        reply = context.words.say(rng, "say_reply", code=code)
        codes[TurnBlock(request, reply, rng.random())] = code
    return {block: codes[block] for block in sorted(codes, key=lambda block: block.position)}


class OrdinalRecall(PlantedTask[OrdinalRecallOptions]):
    """Recall the reply to the n-th of several look-alike requests in a conversation."""

    name = "ordinal_recall"
    kind = "retrieval"
    options_type = OrdinalRecallOptions
    wording = ("tasks/ordinal_recall",)
    several_questions = True

    def draft(self, context: Context) -> Draft:
        """Draw repeated requests for two similar items, render them as turns, ask about one, and add decoy turns."""
        truth, repeats = context.truth, self.options.repeats
        item, look_alike = _draw_look_alikes(context, truth)
        asked = _render_turns(context, truth, [item] * repeats)
        blocks = [*asked, *_render_turns(context, truth, [look_alike] * repeats)]

        n = context.in_turn(range(repeats))
        ordinals = context.words.groups.texts("ordinal")
        for block, ordinal in zip(blocks[: n + 1], ordinals, strict=False):
            block.evidence, block.note = True, context.note("note_nth", ordinal=ordinal, item=item)
        answer = asked[blocks[n]]
        frame = context.frame(context.say("ask_nth", item=item, ordinal=ordinals[n]), "form")

        blocks += context.decoys(self.options.decoys, 2 * repeats, lambda rng: self._decoy_turns(context, rng))
        min(blocks, key=lambda block: block.position).opens_chat = True
        difficulty = {"repeats": repeats, "nth": n + 1}
        return context.draft(frame, blocks, answer, "text", guards=[bare(item), answer], difficulty=difficulty)

    def _decoy_turns(self, context: Context, rng: Random) -> list[TurnBlock]:
        """Draw and render the repeated requests for another pair of similar items."""
        return list(_render_turns(context, rng, _draw_look_alikes(context, rng) * self.options.repeats))

    @classmethod
    def solve(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> Any:
        """Return the code in the reply to the n-th request for the asked item."""
        replies = [
            reply["code"]
            for request, reply in pairwise(told)
            if (request.kind, reply.kind) == ("request", "reply") and request["item"] == asked[0]["item"]
        ]
        return dict(zip(groups.texts("ordinal"), replies, strict=False)).get(asked[0]["ordinal"])

    @classmethod
    def candidates(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> list[Candidate]:
        """Return the code in every reply."""
        return [Candidate(s["code"], s) for s in told if s.kind == "reply"]
