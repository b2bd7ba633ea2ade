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
    repeats: int = Field(4, ge=2, le=10)
    """How many turns ask for the same thing."""
    decoys: float = Field(1.5, ge=0, le=12)
    """Decoy turns for every 1,024 tokens, beyond the look-alikes that belong to the question."""


class OrdinalRecall(PlantedTask[OrdinalRecallOptions]):
    """Recall the reply to the n-th of several look-alike requests in a conversation."""

    name = "ordinal_recall"
    kind = "retrieval"
    options_type = OrdinalRecallOptions
    wording = ("tasks/ordinal_recall",)

    def draft(self, context: Context) -> Draft:
        truth, names, repeats = context.truth, context.stage.names, self.options.repeats
        codes: dict[TurnBlock, str] = {}

        def turns(rng: Random, items: Sequence[str]) -> list[TurnBlock]:
            blocks = []
            for item in items:
                code = names.value(rng, "code")
                request = context.words.say(rng, "say_request", item=item)
                reply = context.words.say(rng, "say_reply", code=code)
                blocks.append(TurnBlock(request, reply, rng.random()))
                codes[blocks[-1]] = code
            return sorted(blocks, key=lambda block: block.position)

        def twins(rng: Random) -> list[str]:
            first = names.thing(rng)
            return [first, names.thing(rng, like=first)]

        item, twin = twins(truth)
        own = turns(truth, [item] * repeats)
        blocks = own + turns(truth, [twin] * repeats)
        n = context.in_turn(range(repeats))
        ordinals = context.words.groups.texts("ordinal")
        for block, ordinal in zip(own[: n + 1], ordinals, strict=False):
            block.evidence, block.note = True, context.note("note_nth", ordinal=ordinal, item=item)
        frame = context.frame(context.say("ask_nth", item=item, ordinal=ordinals[n]), "form")
        blocks += context.decoys(self.options.decoys, 2 * repeats, lambda rng: turns(rng, twins(rng) * repeats))
        min(blocks, key=lambda block: block.position).opens_chat = True
        answer = codes[own[n]]
        difficulty = {"repeats": repeats, "nth": n + 1}
        return context.draft(frame, blocks, answer, "text", guards=[bare(item), answer], difficulty=difficulty)

    @classmethod
    def solve(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> Any:
        replies = [
            reply["code"]
            for request, reply in pairwise(told)
            if (request.kind, reply.kind) == ("request", "reply") and request["item"] == asked[0]["item"]
        ]
        return dict(zip(groups.texts("ordinal"), replies, strict=False)).get(asked[0]["ordinal"])

    @classmethod
    def candidates(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> list[Candidate]:
        return [Candidate(s["code"], s) for s in told if s.kind == "reply"]
