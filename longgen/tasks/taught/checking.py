"""The checks on a question that need a model, in two rounds.

First the checker answers blind: from the evidence among the most similar other text, from nothing, and with each hop
left out. It sees neither the answer nor the facts. Then it compares those attempts with the teacher's answer.
"""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Literal

from longgen.core.model import Request
from longgen.models.rounds import Exchange
from longgen.scoring.calculation import figures_in
from longgen.scoring.overlap import same_answer, token_f1
from longgen.tasks.taught.grounding import contains_phrase
from longgen.tasks.taught.questions import TaughtQuestion, Withheld
from longgen.tasks.taught.replies import JsonReply, Line, Rejected
from longgen.tasks.taught.sentences import Sentences
from longgen.tasks.taught.shelves import work_of
from longgen.tasks.taught.similar import Neighbourhood
from longgen.tasks.taught.study import Study

SIMILAR_IN_WORK, SIMILAR_ELSEWHERE = 3, 2
"""How many excerpts the checker gets beside the evidence: from the same works, and from others."""

_MOST_TOKENS_READ = 5600
_MOST_BARRED = 8
_ALIAS_F1 = 0.5
_FILLER_SUPPLY = 1.3


class BlindAnswer(JsonReply):
    """A checker's own answer."""

    answer: Line = ""
    verdict: Literal["answered", "not_stated", "ambiguous"]


class Comparison(JsonReply):
    """A checker's verdict on the teacher's answer, and on whether each attempt agrees with it."""

    problem: Line = ""
    supported: bool
    same: list[bool]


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
            *self._search(SIMILAR_IN_WORK, suits(in_work=True)),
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
        stage = "answer_blind" if excerpts else "answer_from_memory"
        return prompts.to_check(stage, BlindAnswer, excerpts=excerpts, question=self._question.text)

    def _shortcuts(self) -> list[tuple[str, Request]]:
        """Return the requests that must not reach the answer, each with the reason to give if it does."""
        question = self._question
        if question.note:  # that nothing is wrong is a guess anyone can make
            return [("one_hop", self._ask([]))] if question.form.needs_each else []
        hops = dict.fromkeys(fact.passage for fact in question.facts) if question.form.needs_each else {}
        others = ([run for run in question.evidence if not run.overlaps(hop)] for hop in hops)
        return [("no_context", self._ask([])), *(("one_hop", self._ask(self._study.surroundings(r))) for r in others)]

    def _withheld(self) -> Withheld | None:
        """Return how to leave the answer out of a row, if it is a rare value that code can find everywhere."""
        question, study = self._question, self._study
        quotes = "\n".join(fact.quote(study.corpus) for fact in question.facts)
        figures = figures_in(quotes)
        operands = [figures[value] for value in figures_in(question.calculation) if value in figures]
        values = [max(operands, key=len), question.answer] if operands else [question.answer]
        if not contains_phrase(quotes, values[0]):
            return None
        barred = list(dict.fromkeys(run for value in values for run in self._having(value)))
        unused = study.side.tokens - study.corpus.lengths[list(self._own | {run.document for run in barred})].sum()
        if not 0 < len(barred) <= _MOST_BARRED or unused < _FILLER_SUPPLY * study.longest:
            return None
        barred += [run for run in self._evidence if any(map(run.overlaps, barred))]
        rest = [run for run in self._evidence if not any(map(run.overlaps, barred))]
        return Withheld(values, barred, [*rest, *self._similar([*barred, *rest])])

    def _agrees(self, attempt: str) -> bool | None:
        """Return whether an attempt gives a short answer, or None if that takes a reader."""
        answer = self._question.answer
        if not self._question.form.is_short:
            return None
        if same_answer(attempt, answer):
            return True
        wanted, given = figures_in(answer).keys(), figures_in(attempt).keys()
        return False if wanted and given and wanted.isdisjoint(given) and not self._question.calculation else None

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
            Comparison,
            excerpts=self._excerpts(self._evidence),
            question=question.text,
            answer="\n".join(filter(None, [question.answer, question.explanation, *points])),
            attempts="\n".join(listed),
            count=len(attempts),
        )

    def run(self, *, may_withhold: bool) -> Exchange[TaughtQuestion]:
        """Return the question if it passes, or raise `Rejected`. With `may_withhold`, try it with no evidence too."""
        question, shortcuts = self._question, self._shortcuts()
        withheld = self._withheld() if may_withhold else None
        read = [*self._evidence, *self._rivals]
        requests = [self._ask([*read, *self._similar(read)]), *(request for _, request in shortcuts)]
        replies = yield [*requests, *([self._ask(withheld.shown)] if withheld else [])]
        informed, *others = map(BlindAnswer.read, replies)
        if withheld and others.pop().verdict != "not_stated":
            withheld = None
        if informed.verdict != "answered" or not informed.answer or self._agrees(informed.answer) is False:
            raise self._rejected("ambiguous" if informed.verdict == "ambiguous" else "unconfirmed", informed.answer)
        guesses = [
            (reason, guess.answer)
            for (reason, _), guess in zip(shortcuts, others, strict=True)
            if guess.verdict != "not_stated" and guess.answer and self._agrees(guess.answer) is not False
        ]
        for reason, guess in guesses:
            if self._agrees(guess):
                raise self._rejected(reason, guess)

        [reply] = yield [self._comparison([informed.answer, *(guess for _, guess in guesses)])]
        compared = Comparison.read(reply)
        if len(compared.same) <= len(guesses):
            raise Rejected("unparsed", f"it lacks a verdict on an attempt at: {question.text}", reply.text)
        if not (compared.same[0] or self._agrees(informed.answer)):
            raise self._rejected("unconfirmed", informed.answer)
        for (reason, guess), is_same in zip(guesses, compared.same[1:], strict=False):
            if is_same:
                raise self._rejected(reason, guess)
        if not compared.supported:
            raise Rejected("unsupported", f"{compared.problem} The question: {question.text}".strip(), reply.text)
        is_alias = question.form.is_short and _ALIAS_F1 <= token_f1(informed.answer, question.answer) < 1
        return replace(question, aliases=[informed.answer] * is_alias, withheld=withheld)
