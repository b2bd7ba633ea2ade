"""The questions of a row that asks them one at a time, so that each reply is part of the text before the next."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from longgen.core.row_format import TOKENS_AROUND_A_QUESTION
from longgen.tasks.base.blocks import DocumentBlock
from longgen.tasks.base.citations import holder_of, quoted_text
from longgen.tasks.base.draft import Question
from longgen.tasks.real_text.material import Material, QuestionProposal

_TOKENS_AROUND_A_REPLY = 32
_TELLING_ITEM = re.compile(r"(?!(?:19|20)\d\d$)\D{0,4}\d[\d.]{3,}.*|.{30,}")
"""A part of an answer that no text has by chance: a figure of four digits that is no year, or a long quote."""


def _comparable(text: str) -> str:
    return text.lower().replace(",", "")


@dataclass(frozen=True, slots=True)
class _QuestionInWords:
    """A question as it will be in the row.

    Attributes:
        proposal: The question.
        text: Its words and its reply's.
        items: The parts of its gold. There are none if that is the numbers of documents.
        question_tokens: What asking it adds to the row.
        reply_tokens: The length of its reply.
    """

    proposal: QuestionProposal
    text: str
    items: Sequence[str]
    question_tokens: int
    reply_tokens: int

    def _shares_evidence(self, other: "_QuestionInWords") -> bool:
        """The same words count too, since two revisions of a document have many in common."""
        own, others = (list(map(quoted_text, one.proposal.question.evidence or ())) for one in (self, other))
        return any(first in second or second in first for first in own for second in others)

    def is_spoilt_by(self, other: "_QuestionInWords") -> bool:
        """Return whether another question or its reply tells this one's answer, or uses a word that it counts."""
        told = [item for item in self.items if item in other.text]
        if any(map(_TELLING_ITEM.fullmatch, told)) or (len(told) == len(self.items) and self._shares_evidence(other)):
            return True
        return any(_comparable(term.text) in other.text for term in self.proposal.terms)


class QuestionSeries:
    """Takes a row's questions while they fit and give nothing away."""

    def __init__(self, material: Material) -> None:
        self._material, self._setting = material, material.context.setting
        self._taken: list[_QuestionInWords] = []

    def _in_words(self, proposed: QuestionProposal) -> _QuestionInWords:
        setting, blocks = self._setting, [*self._material.blocks, *proposed.blocks]
        each = [setting.write_alone(own, blocks) for own in (proposed.asked_first, proposed.question) if own]
        asked, replies, items = zip(*each, strict=True)
        asking = setting.count_tokens("\n".join(asked)) + TOKENS_AROUND_A_QUESTION[setting.placing] * len(each)
        text, answering = _comparable("\n".join([*asked, *replies])), setting.count_tokens("\n".join(replies))
        return _QuestionInWords(proposed, text, list(map(_comparable, chain(*items))), asking, answering)

    def _fit(self, each: Sequence[_QuestionInWords], left: int) -> bool:
        """Any question may be the last. Of hidden questions, only one is answered."""
        reserve, replies = self._setting.reserve, [own.reply_tokens for own in each]
        answering = max(replies) * (not reserve) if self._setting.placing == "hidden" else sum(replies)
        fits_reserve = not reserve or replies[-1] + _TOKENS_AROUND_A_REPLY <= reserve
        return fits_reserve and sum(own.question_tokens for own in each) + answering <= left

    def take(self, proposed: QuestionProposal, left: int) -> bool:
        """Take a question if it suits the others, and all of them fit in `left` tokens. Return whether it did."""
        new, taken = self._in_words(proposed), self._taken
        # Questions may be asked in any order, except that one follows the one that it builds on.
        unordered = taken[:-1] if proposed.question.follows else taken
        if any(map(new.is_spoilt_by, taken)) or any(other.is_spoilt_by(new) for other in unordered):
            return False
        if fits := self._fit([*taken, new], left):
            taken.append(new)
        return fits


def allow_asking_early(material: Material, local_forms: Sequence[str]) -> None:
    """Say which documents each question must wait for, and put those that only one needs together in the row."""
    blocks = material.blocks
    for n, proposal in enumerate(material.asked):
        for block in proposal.blocks:
            block.position = (n + block.position) / len(material.asked)
        titled = [block for block in blocks if block.passage.title in proposal.titles]
        if (question := proposal.question).evidence and question.answer is not None:
            is_local = question.difficulty["form"] in local_forms
            question.after = [] if is_local else [*_holders(question), *titled, *proposal.blocks]
        if proposal.asked_first:
            proposal.asked_first.after = _holders(proposal.asked_first)


def _holders(question: Question) -> list[DocumentBlock]:
    return [holder for holder in map(holder_of, question.evidence or ()) if isinstance(holder, DocumentBlock)]
