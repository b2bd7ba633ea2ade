"""The checks on a question that need a model, in two rounds.

First the checker answers blind: from the evidence among the most similar other text, from nothing, and with each hop
left out. It sees neither the answer nor the facts. Then it compares those attempts with the teacher's answer, and
reads any explanation by itself: beside a right answer, a weak checker overlooks what that adds.
"""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Literal

from longgen.core.model import Reply, Request
from longgen.models.rounds import Exchange
from longgen.scoring.calculation import figures_in
from longgen.scoring.overlap import same_answer, token_f1
from longgen.tasks.taught.grounding import contains_phrase
from longgen.tasks.taught.questions import TaughtQuestion, Withheld
from longgen.tasks.taught.replies import JsonReply, Line, Rejected
from longgen.tasks.taught.sentences import Sentences, merged
from longgen.tasks.taught.shelves import work_of
from longgen.tasks.taught.similar import Neighbourhood
from longgen.tasks.taught.study import Study

SIMILAR_IN_WORK, SIMILAR_ELSEWHERE = 3, 2
"""How many excerpts the checker gets beside the evidence: from the same works, and from others.

Free text gets twice as many from its own works, where what it has left out would be.
"""

_MOST_TOKENS_READ = 5600
_WITHHELD_TOKENS = 3000
"""How much of its own work an unanswerable row shows. The checker reads it all, since a paraphrase may lie anywhere."""
_MOST_HOLDERS = 8
_ALIAS_F1 = 0.5
_FILLER_SUPPLY = 1.3


class BlindAnswer(JsonReply):
    """A checker's own answer."""

    answer: Line = ""
    verdict: Literal["answered", "not_stated", "ambiguous"]


class AnswerFromMemory(JsonReply):
    """A checker's answer with no text, and whether it guessed it or knows the documents by heart."""

    answer: Line = ""
    verdict: Literal["answered", "remembered", "not_stated"]


class AnswerReview(JsonReply):
    """A checker's verdict on the teacher's answer, and on whether each attempt agrees with it."""

    problem: Line = ""
    supported: bool
    same: list[bool]


class ExplanationReview(JsonReply):
    """A checker's verdict on the prose around a short answer, by itself."""

    added: Line = ""
    verdict: Literal["all_in_text", "goes_beyond"]


def _is_borne_out(reply: Reply) -> bool:
    try:
        return ExplanationReview.read(reply).verdict == "all_in_text"
    except Rejected:
        return False


def _leading_digits(text: str) -> set[str]:
    """Return the first three digits of each figure that is written in digits, without zeros at either end."""
    return {re.sub(r"\D", "", figure).lstrip("0")[:3].rstrip("0") for figure in re.findall(r"\d[\d.,]*", text)}


class QuestionCheck:
    """Checks one question.

    Args:
        study: The material.
        question: The question.
        around: The text that its rows are filled from.
        rivals: Further excerpts that its task suspects of changing the answer.
    """

    def __init__(
        self, study: Study, question: TaughtQuestion, around: Neighbourhood, rivals: Sequence[Sentences]
    ) -> None:
        self._study, self._question, self._rivals = study, question, rivals
        self._evidence = study.surroundings(question.evidence)
        self._own = {n for run in self._evidence for n in work_of(study.corpus, study.side, run.document)}
        self._search = around.search(" ".join([question.text, *(fact.statement for fact in question.facts)]))
        self._having = around.having

    def _similar(self, apart_from: Sequence[Sentences]) -> list[Sentences]:
        def suits(*, in_work: bool) -> Callable[[Sentences], bool]:
            return lambda run: (run.document in self._own) == in_work and not any(map(run.overlaps, apart_from))

        return [
            *self._search(SIMILAR_IN_WORK * (1 if self._question.form.is_short else 2), suits(in_work=True)),
            *self._search(SIMILAR_ELSEWHERE, suits(in_work=False)),
        ]

    def _excerpts(self, runs: Iterable[Sentences]) -> str:
        """Return as many of some runs as a checker's window holds, and then any note."""
        kept, left = [], _MOST_TOKENS_READ
        for run in runs:
            if (tokens := run.tokens(self._study.corpus)) <= left:
                kept.append(run)
                left -= tokens
        shown = [self._study.excerpts(kept)]
        if note := self._question.note:
            shown.append(self._study.prompts.say("excerpt", title=note[0], text=note[1]))
        return "\n\n".join(filter(None, shown))

    def _ask(self, runs: Iterable[Sentences]) -> Request:
        excerpts, prompts = self._excerpts(runs), self._study.prompts
        return prompts.to_check("answer_blind", BlindAnswer, excerpts=excerpts, question=self._question.text)

    def _without_each_hop(self) -> list[Request]:
        """Return the requests that each lack a passage that the answer should need. A note needs its whole source."""
        question = self._question
        if question.note or not question.form.needs_each:
            return [self._ask([])] * question.form.needs_each
        hops = dict.fromkeys(fact.passage for fact in question.facts)
        others = ([run for run in question.evidence if not run.overlaps(hop)] for hop in hops)
        return [self._ask(self._study.surroundings(rest)) for rest in others]

    def _withheld(self) -> Withheld | None:
        """Return how to leave the answer out of a row, if it is a rare value that code can find everywhere."""
        question, study = self._question, self._study
        quotes = "\n".join(fact.quote(study.corpus) for fact in question.facts)
        figures = figures_in(quotes)
        operands = [figures[value] for value in figures_in(question.calculation) if value in figures]
        values = [max(operands, key=len), question.answer] if operands else [question.answer]
        if not contains_phrase(quotes, values[0]):
            return None
        holders = list(dict.fromkeys(run for value in values for run in self._having(value)))
        barred = self._own | {run.document for run in holders}
        unused = study.side.tokens - study.corpus.lengths[list(barred)].sum()
        if not 0 < len(holders) <= _MOST_HOLDERS or unused < _FILLER_SUPPLY * study.longest:
            return None
        hidden = [*holders, *(run for run in self._evidence if any(map(run.overlaps, holders)))]
        rest = [run for run in self._evidence if run not in hidden]
        shown = [*rest, *(run for run in self._similar([*hidden, *rest]) if run.document in self._own)]
        margin = (_WITHHELD_TOKENS - sum(run.tokens(study.corpus) for run in shown)) / max(2 * len(shown), 1)
        wide = merged(run.widened(study.corpus, margin, margin).short_of(hidden, run) for run in shown)
        return Withheld(values, barred, wide) if margin >= 0 else None

    def _is_gold(self, attempt: str) -> bool:
        """Return whether code can tell that an attempt gives a short answer. Otherwise a reader decides."""
        return self._question.form.is_short and same_answer(attempt, self._question.answer)

    def _has_other_figure(self, attempt: str) -> bool:
        """Return whether an attempt has figures, and none of them could be the short answer's on another scale."""
        wanted, given = _leading_digits(self._question.answer), _leading_digits(attempt)
        return self._question.form.is_short and bool(wanted and given) and wanted.isdisjoint(given)

    def _rejected(self, reason: str, attempt: str) -> Rejected:
        how = {
            "unconfirmed": "with the evidence, the checker does not give",
            "ambiguous": "the checker finds more than one answer, beside",
            "no_context": "with no text, the checker gives",
            "one_hop": "with a hop left out, the checker gives",
        }
        return Rejected(reason, f"{how[reason]} '{self._question.answer}' for: {self._question.text}", attempt)

    def _comparison(self, attempts: Sequence[str]) -> Request:
        question = self._question
        points = [] if question.form.is_short else [f"- {point}" for point, _ in question.rubric]
        listed = (f"{n}. {json.dumps(attempt, ensure_ascii=False)}" for n, attempt in enumerate(attempts, 1))
        return self._study.prompts.to_check(
            "compare_answers",
            AnswerReview,
            excerpts=self._excerpts(self._evidence),
            question=question.text,
            answer="\n".join(filter(None, [question.answer, question.explanation, *points])),
            attempts="\n".join(listed),
            count=len(attempts),
        )

    def _explanation_requests(self) -> list[Request]:
        if not (explanation := self._question.explanation):
            return []
        slots = {"excerpts": self._excerpts(self._evidence), "explanation": explanation}
        return [self._study.prompts.to_check("check_explanation", ExplanationReview, **slots)]

    def _blind_requests(self, withheld: Withheld | None) -> list[Request]:
        """Return the requests with the evidence, without each hop, without the answer, and with no text."""
        read = [*self._evidence, *self._rivals]
        requests = [self._ask([*read, *self._similar(read)]), *self._without_each_hop()]
        if withheld:
            elsewhere = self._search(SIMILAR_ELSEWHERE, lambda run: run.document not in withheld.barred)
            requests.append(self._ask([*withheld.shown, *elsewhere]))
        if not self._question.note:  # anyone can guess that nothing in a note is wrong
            prompts = self._study.prompts
            requests.append(prompts.to_check("answer_from_memory", AnswerFromMemory, question=self._question.text))
        return requests

    def run(self, *, may_withhold: bool) -> Exchange[TaughtQuestion]:
        """Return the question if it passes, or raise `Rejected`. With `may_withhold`, try it with no evidence too."""
        question, withheld = self._question, self._withheld() if may_withhold else None
        requests = self._blind_requests(withheld)
        del self._search, self._having  # they hold megabytes of text, and all a run's questions wait side by side
        replies = yield requests
        recalled = AnswerFromMemory(verdict="not_stated") if question.note else AnswerFromMemory.read(replies.pop())
        informed, *partial = map(BlindAnswer.read, replies)
        if withheld and partial.pop().verdict != "not_stated":
            withheld = None
        if informed.verdict != "answered" or not informed.answer or self._has_other_figure(informed.answer):
            raise self._rejected("ambiguous" if informed.verdict == "ambiguous" else "unconfirmed", informed.answer)
        # A large model knows famous documents by heart. That spoils a test, but the question is still good to train on.
        is_remembered = recalled.verdict == "remembered" and not self._study.held_out
        attempts: list[tuple[str, BlindAnswer | AnswerFromMemory]] = [
            *([] if is_remembered else [("no_context", recalled)]),
            *(("one_hop", one) for one in partial),
        ]
        guesses = [(reason, one.answer) for reason, one in attempts if one.verdict != "not_stated" and one.answer]
        for reason, guess in guesses:
            if self._is_gold(guess):
                raise self._rejected(reason, guess)

        comparison = self._comparison([informed.answer, *(guess for _, guess in guesses)])
        reply, *on_explanation = yield [comparison, *self._explanation_requests()]
        compared = AnswerReview.read(reply)
        if len(compared.same) <= len(guesses):
            raise Rejected("unparsed", f"it lacks a verdict on an attempt at: {question.text}", reply.text)
        if not (compared.same[0] or self._is_gold(informed.answer)):
            raise self._rejected("unconfirmed", informed.answer)
        for (reason, guess), is_same in zip(guesses, compared.same[1:], strict=False):
            if is_same:
                raise self._rejected(reason, guess)
        if not compared.supported:
            raise Rejected("unsupported", f"{compared.problem} The question: {question.text}".strip(), reply.text)
        if not all(map(_is_borne_out, on_explanation)):
            question = replace(question, explanation="")
        is_alias = question.form.is_short and _ALIAS_F1 <= token_f1(informed.answer, question.answer) < 1
        return replace(question, aliases=[informed.answer] * is_alias, withheld=withheld, is_remembered=is_remembered)
