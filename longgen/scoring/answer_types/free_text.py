"""Answers in free text, which are scored by the words that they share with the gold."""

import re
from collections.abc import Mapping
from typing import Any, ClassVar

from longgen.scoring.answer_types.base import AnswerType
from longgen.scoring.overlap import contains_answer, hedges, rouge_l, same_answer, token_f1
from longgen.scoring.result import TRUNCATED, UNPARSED, Score
from longgen.scoring.same_quantity import QuestionTerms, same_quantity
from longgen.scoring.values import without_remark

_CITED_DOCUMENT = re.compile(r"\bdocument \d+\b", re.I)


class QaAnswer(AnswerType):
    """A short answer to a person's or a model's question. A gold that is a quantity is compared by its value."""

    name = "qa"
    metric = "SQuAD token F1"
    word_overlap = True
    provable = False

    def reward_settings(self) -> Mapping[str, Any] | None:
        return {**self.scoring, "type": ExactQaAnswer.name}

    def score(self, text: str, gold: Any) -> Score:
        written = self.write(gold)
        verdict = same_quantity(text, written, QuestionTerms(**self.scoring.get("quantity", {})))
        if not verdict and hedges(text, written):
            return UNPARSED
        if verdict is not None:
            return Score(float(verdict))
        return Score(max(self.compare(said, written) for said in (text, without_remark(text))))

    def compare(self, said: str, gold: str) -> float:
        """Return the metric's value for one reading of the answer."""
        return token_f1(said, gold)

    def substrings(self, gold: Any) -> list[str]:
        return [*super().substrings(gold), *self.scoring.get("aliases", ())]


class ExactQaAnswer(QaAnswer):
    """A short answer that must have the gold's words and no others."""

    name = "qa_exact"
    metric = "exact match of words"
    word_overlap = False

    def compare(self, said: str, gold: str) -> float:
        return float(same_answer(said, gold))


class ContainedQaAnswer(QaAnswer):
    """A short answer that must have the gold's words in a run, and may have others around them."""

    name = "qa_contains"
    metric = "answer contains the gold"

    def compare(self, said: str, gold: str) -> float:
        uncited = _CITED_DOCUMENT.sub("", said)  # the 3 of `see Document 3` is no answer
        return float(contains_answer(said if _CITED_DOCUMENT.search(gold) else uncited, gold))


class LongAnswer(AnswerType):
    """The base of answers that take several lines. The whole reply is read, and one that was cut short scores 0."""

    one_line = False
    closing: ClassVar[str | None] = "closing_lines"

    def completion(self, gold: Any, working: str) -> str:
        return "\n\n".join(filter(None, [working, f"{self.locale.answer_label}:\n{self.render(gold)}"]))

    def parse(self, reply: str, *, cut_short: bool) -> str | Score:
        return TRUNCATED if cut_short else reply if reply.strip() else UNPARSED


class OverlapAnswer(LongAnswer):
    """A summary in prose. Its completion has no label and no worked steps."""

    name = "overlap"
    metric = "ROUGE-L F1"
    word_overlap = True
    provable = False
    min_score = 0.3
    closing = None

    def write(self, gold: Any) -> str:
        return str(gold)

    def completion(self, gold: Any, working: str) -> str:
        return self.render(gold)

    def score(self, text: str, gold: Any) -> Score:
        return Score(max(rouge_l(said, gold) for said in (text, self.after_label(text))))

    def score_answer(self, answer: Any, gold: Any) -> float:
        return rouge_l(answer, gold)


class RubricAnswer(OverlapAnswer):
    """A teacher's answer in free text. A judge scores it by `scoring["rubric"]`, and without one only words count."""

    name = "rubric"
    sources_follow = True

    def score(self, text: str, gold: Any) -> Score:
        """Score the whole reply, or as many paragraphs as the gold has, since quotes of its sources may follow."""
        opening = "\n\n".join(self.after_label(text).strip().split("\n\n")[: str(gold).count("\n\n") + 1])
        return Score(max(super().score(text, gold).value, rouge_l(opening, gold)))
