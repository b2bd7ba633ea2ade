"""Asks several questions on one context by joining drafts that each ask one."""

from collections.abc import Callable
from dataclasses import replace

from longgen.core.sampling import GOLDEN
from longgen.tasks.base.blocks import TurnBlock
from longgen.tasks.base.context import Context, SharedDrafting
from longgen.tasks.base.draft import Draft, Question


def join_drafts(draft_one: Callable[[Context], Draft], context: Context, count: int) -> Draft:
    """Return one draft with the blocks and questions of `count` others, which share a stage and so never a name.

    Each is drafted as if for its share of the row, so that the row has as many decoys as one with a single question.
    """
    spec, shared = context.spec, SharedDrafting(context.shortest)
    drafts = []
    for n in range(count):
        ordinal, depth = spec.ordinal * count + n, (spec.depth + n * GOLDEN) % 1
        # A stride of `count` alone could give every row's n-th question the same form.
        share = replace(spec, target_tokens=spec.target_tokens // count, depth=depth, ordinal=ordinal + spec.ordinal)
        drafts.append(draft_one(replace(context, spec=share, room=context.room // count, shared=shared)))
    blocks = [*(block for draft in drafts for block in draft.blocks), *(b for write in shared.decoys for b in write())]
    turns = [block for block in blocks if isinstance(block, TurnBlock)]
    for n, turn in enumerate(sorted(turns, key=lambda turn: turn.position)):
        turn.opens_chat = n == 0
    return Draft(
        drafts[0].filler,
        drafts[0].intro,
        blocks=blocks,
        guards=[guard for draft in drafts for guard in draft.guards],
        clock=drafts[0].clock,
        answer_source=drafts[0].answer_source,
        altered=any(draft.altered for draft in drafts),
        questions=[_numbered_question(draft, context.answer_format) for draft in drafts],
    )


def _numbered_question(draft: Draft, answer_format: str) -> Question:
    """Return a draft's question as one of several: with its own evidence, and no line on how to end the reply."""
    assert not callable(draft.questions)
    (question,) = draft.questions
    instruction = question.instruction
    if answer_format == "line":  # the row's closing asks for numbered answers, so each keeps only the form of its own
        instruction = instruction.replace('End with a line "', 'Answer in the form "').replace('"Answer: ', '"')
    marked = sorted((block for block in draft.blocks if block.evidence), key=lambda block: block.position)
    return replace(question, evidence=question.evidence or marked, instruction=instruction)
