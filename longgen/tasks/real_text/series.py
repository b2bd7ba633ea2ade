"""The questions of a row that asks them one at a time, so that each reply is part of the text before the next."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from longgen.core.row_format import TOKENS_AROUND_A_QUESTION
from longgen.tasks.base.blocks import DocumentBlock
from longgen.tasks.base.citations import holder_of, quoted_text
from longgen.tasks.base.draft import Question
from longgen.tasks.real_text.material import Material, QuestionProposal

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
    """

    proposal: QuestionProposal
    text: str
    items: Sequence[str]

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
    """Takes a row's questions while they fit and give nothing away.

    Attributes:
        tokens: What those that were taken add to the row.
    """

    def __init__(self, material: Material) -> None:
        self._material, self._said, self.tokens = material, list[_QuestionInWords](), 0

    def take(self, proposed: QuestionProposal, left: int) -> bool:
        """Take a question if it suits the others, and all of them fit in `left` tokens. Return whether it did."""
        setting, blocks = self._material.context.setting, [*self._material.blocks, *proposed.blocks]
        asked, reply, items = setting.write_alone(proposed.question, blocks)
        first = setting.write_alone(proposed.asked_first, blocks)[:2] if proposed.asked_first else ()
        said = _QuestionInWords(
            proposed, _comparable(text := "\n".join([*first, asked, reply])), list(map(_comparable, items))
        )
        # Questions may be asked in any order, except that one follows the one that it builds on.
        unordered = self._said[:-1] if proposed.question.follows else self._said
        if any(map(said.is_spoilt_by, self._said)) or any(other.is_spoilt_by(said) for other in unordered):
            return False
        tokens = setting.count_tokens(text) + TOKENS_AROUND_A_QUESTION[setting.placing] * (1 + bool(first))
        if self.tokens + tokens > left or (
            setting.reserve and setting.measure([proposed.question], blocks)[1] > setting.reserve
        ):
            return False
        self._said.append(said)
        self.tokens += tokens
        return True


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
