"""What the structured tasks share: dealing questions out, wording one, and making documents of lines."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from longgen.core.documents import Passage
from longgen.index.annotations.records import Numbers
from longgen.tasks.base.blocks import Evidence
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Question
from longgen.tasks.real_text.task import instruction


def deal_from_decks(context: Context, sizes: Sequence[int]) -> tuple[int, int]:
    """Return the deck whose turn it is, of some that are not all empty, and the number of the row's card in it.

    The decks take turns until one is used up, and then the others go on. No row's first card is another's until
    all are used up.
    """
    rows = min(context.spec.peers, sum(sizes))
    turn, place = _turn(sizes, context.spec.ordinal % context.spec.peers % rows)
    deck = [n for n, size in enumerate(sizes) if size > turn][place]
    peers = min(_turn(sizes, rows - 1)[0] + 1, sizes[deck])
    return deck, next(replace(context, spec=replace(context.spec, ordinal=turn, peers=peers)).deal(sizes[deck], 1))


def _turn(sizes: Sequence[int], row: int) -> tuple[int, int]:
    """Return the round in which a row is dealt its card, and how many decks come before its own in that round."""
    for left, (low, high) in zip(range(len(sizes), 0, -1), pairwise([0, *sorted(sizes)]), strict=True):
        if row < left * (high - low):
            return low + row // left, row % left
        row -= left * (high - low)
    raise ValueError("the decks have too few cards")


def rounded_down(tokens: int) -> int:
    """Return a length with all but its first three bits cleared, so that few lists of what suits it are made."""
    return tokens - tokens % (1 << max(tokens.bit_length() - 3, 0))


def ask(
    context: Context, form: str, gold: Any, evidence: Sequence[Evidence], how: Sequence[str], **slots: object
) -> Question:
    """Return a question of a form. `how` holds its answer type, and the groups that say how to write the answer."""
    return Question(context.say(f"ask_{form}", **slots), gold, how[0], evidence, instruction(context, *how[1:]))


def line_passage(title: str, lines: Sequence[str], tokens: Numbers, ids: Sequence[str]) -> Passage:
    """Return a passage that is cut only between lines, given the tokens up to each and the id of its document."""
    cuts = np.fromiter(map(len, lines), np.int64, len(lines)).cumsum() + np.arange(len(lines))
    return Passage(title, "\n".join(lines), cuts, tokens, ids[0], structured=True, piece_ids=ids)


def equal_parts(tokens: Numbers, size: int) -> list[tuple[int, int]]:
    """Return the first line and the end of some parts of about `size`, given the tokens up to each line."""
    if not len(tokens):
        return []
    count = max(round(int(tokens[-1]) / size), 1)
    inner = tokens.searchsorted(np.arange(1, count) * int(tokens[-1]) // count, "right").tolist()
    return list(pairwise(sorted({0, *inner, len(tokens)})))
