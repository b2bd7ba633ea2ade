"""The `ordinal_recall` task: recall the reply to the n-th of several identical requests in a chat."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from random import Random
from typing import Any

from pydantic import Field

from longgen.tasks.base.blocks import TurnBlock
from longgen.tasks.base.citations import Citations
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Draft, Question
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.planted import Candidate
from longgen.tasks.planted.options import GrowingTask, PlantedOptions
from longgen.tasks.world.names import bare
from longgen.wording.grammar import Statement
from longgen.wording.groups import Groups

_MORE_PAIRS = 2
_LATER = 0.65
"""The power that moves every item's turns later. Early turns are evidence more often, since they must be counted."""
_TOKENS_PER_TURN = 200
"""A further pair of items is added only where the row has this much room for each of its turns."""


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


def _render_turns(context: Context, rng: Random, item: str, repeats: int) -> dict[TurnBlock, str]:
    """Render the requests for an item and their replies. Return the turns in chat order, each with its reply's code."""
    say, draw_value, codes = context.words.say, context.stage.names.value, {}
    for position in sorted([rng.random() ** _LATER for _ in range(repeats)]):
        code = draw_value(rng, "code")
        codes[TurnBlock(say(rng, "say_request", item=item), say(rng, "say_reply", code=code), position)] = code
    return codes


def _decoy_pair(context: Context, repeats: int, rng: Random) -> list[TurnBlock]:
    """Draw and render the repeated requests for another pair of similar items."""
    return [turn for item in _draw_look_alikes(context, rng) for turn in _render_turns(context, rng, item, repeats)]


def _reasons(codes: Sequence[str], asked: int, prose: Citations) -> str:
    """Place the asked reply among those before it, or if it is the first, before the second."""
    if not asked:
        return prose.say("why_first", code=codes[1])
    return prose.say("why_earlier", codes=prose.join(codes[:asked]))


class OrdinalRecall(GrowingTask[OrdinalRecallOptions]):
    """Recall the reply to the n-th of several look-alike requests in a conversation."""

    name = "ordinal_recall"
    kind = "retrieval"
    options_type = OrdinalRecallOptions
    wording = ("tasks/ordinal_recall",)
    grows = "repeats"

    def draft(self, context: Context) -> Draft:
        """Draw repeated requests for two similar items, render them as turns, ask about one, and add decoy turns."""
        truth, repeats = context.truth, self.size_in(context)
        item, look_alike = _draw_look_alikes(context, truth)
        asked = _render_turns(context, truth, item, repeats)
        blocks = [*asked, *_render_turns(context, truth, look_alike, repeats)]
        # A chat's first turn is some item's first, and its last some item's last. That helps little if items are many.
        for _ in range(min(context.room // (2 * repeats * _TOKENS_PER_TURN), _MORE_PAIRS)):
            blocks += _decoy_pair(context, repeats, truth)

        n = context.in_turn(range(repeats))
        ordinals = context.words.groups.texts("ordinal")
        for block, ordinal in zip(blocks[: n + 1], ordinals, strict=False):
            block.evidence, block.note = True, context.note("note_nth", ordinal=ordinal, item=item)
        answer = asked[blocks[n]]
        question = Question(
            context.say("ask_nth", item=item, ordinal=ordinals[n]),
            answer,
            instruction=context.say("form"),
            reasons=partial(_reasons, list(asked.values())[: n + 2], n),
            difficulty={"repeats": repeats, "nth": n + 1},
        )

        blocks += context.decoys(self.options.decoys, 2 * repeats, partial(_decoy_pair, context, repeats))
        min(blocks, key=lambda block: block.position).opens_chat = True
        return context.draft(question, blocks, guards=[bare(item), answer])

    @classmethod
    def follow(cls, asked: Sequence[Statement], steps: Sequence[Statement], groups: Groups) -> Any:
        """Check that the steps count the asked item's turns up to the asked one, and return the code that it quotes."""
        counted = [(reply, note) for reply, note in pairwise(steps) if note.kind == "note_nth"]
        ordinals = groups.texts("ordinal")[: groups.texts("ordinal").index(asked[0]["ordinal"]) + 1]
        if [(note["ordinal"], note["item"]) for _, note in counted] != [(n, asked[0]["item"]) for n in ordinals]:
            raise Unsolvable(f"they do not count up to the {ordinals[-1]}")
        return counted[-1][0]["code"]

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
