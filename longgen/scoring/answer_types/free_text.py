"""Answers in free text, which are scored by the words that they share with the gold."""

from typing import Any, ClassVar

from longgen.scoring.answer_types.base import AnswerType
from longgen.scoring.extract import after_marker
from longgen.scoring.overlap import rouge_l, token_f1
from longgen.scoring.result import TRUNCATED, UNPARSED, Score
from longgen.scoring.values import without_remark


class QaAnswer(AnswerType):
    """A short answer to a person's or a model's question."""

    name = "qa"
    metric = "SQuAD token F1"
    provable = False

    def score(self, text: str, gold: Any) -> Score:
        return Score(max(token_f1(said, self.write(gold)) for said in (text, without_remark(text))))

    def substrings(self, gold: Any) -> list[str]:
        return [*super().substrings(gold), *self.scoring.get("aliases", ())]


class LongAnswer(AnswerType):
    """The base of answers that take several lines. The whole reply is read, and one that was cut short scores 0."""

    one_line = False
    closing: ClassVar[str | None] = "closing_lines"

    def completion(self, gold: Any, working: str) -> str:
        return "\n\n".join(filter(None, [working, f"{self.locale.answer_label}:\n{self.render(gold)}"]))

    def after_label(self, text: str) -> str:
        """Return what follows a reply's last label, or the whole reply if it has none."""
        rest = after_marker(text)
        return text if rest is None else rest

    def parse(self, reply: str, *, cut_short: bool) -> str | Score:
        return TRUNCATED if cut_short else reply if reply.strip() else UNPARSED


class OverlapAnswer(LongAnswer):
    """A summary in prose. Its completion has no label and no worked steps."""

    name = "overlap"
    metric = "ROUGE-L F1"
    provable = False
    min_score = 0.3
    closing = None

    def write(self, gold: Any) -> str:
        return str(gold)

    def completion(self, gold: Any, working: str) -> str:
        return self.render(gold)

    def score(self, text: str, gold: Any) -> Score:
        return Score(max(rouge_l(said, gold) for said in (text, after_marker(text)) if said is not None))
