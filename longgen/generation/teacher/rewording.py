"""Has a teacher ask a program's question in other words, for `reword: true`. The gold and its proof stay as they are.

The checker must find, blind, what the new description stands for, among the row's most similar text. It must also
agree that the two questions are then the same.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from longgen.core.errors import Redraw
from longgen.core.model import Reply, Request
from longgen.core.row_format import GAP
from longgen.generation.assembly.written import Answered
from longgen.index.bm25 import bm25
from longgen.scoring.overlap import same_answer
from longgen.tasks.base.citations import holder_of, quoted_text
from longgen.tasks.base.draft import Draft, Question
from longgen.tasks.base.layout import Layout
from longgen.tasks.base.prose import title_of
from longgen.tasks.taught.checking import BlindAnswer
from longgen.tasks.taught.grounding import contains_phrase, plain_words
from longgen.tasks.taught.replies import PROMPTS, JsonReply, Line, Paragraphs, Prompts, Rejected
from longgen.tasks.taught.writing import language_rule
from longgen.wording.files import Wording
from longgen.wording.groups import Groups

_MOST_EVIDENCE, _SIMILAR, _EXCERPT_CHARACTERS = 5, 4, 700
_SECTION_NUMBER = re.compile(r"^\d+(?:\.\w+)*\.? ")


class Rewording(JsonReply):
    """A question in which a description stands for some of the program's words."""

    replaced: Line = ""
    description: Line = ""
    question: Paragraphs


class Equivalence(JsonReply):
    """Whether two questions must have the same answer."""

    difference: Line = ""
    same: bool


def _opening(question: Question) -> str:
    """Return the part of a question that is reworded. Options or passages that follow it stay as they are."""
    return question.text.partition(GAP)[0]


def _is_replaced(found: str, replaced: str) -> bool:
    """Return whether the checker found the replaced words. It may reorder them, or give a heading's number too."""
    readings = (found, _SECTION_NUMBER.sub("", found))
    return any(
        same_answer(one, replaced) or sorted(plain_words(one)) == sorted(plain_words(replaced)) for one in readings
    )


class Reworder:
    """Rewords the questions of one row.

    Args:
        wording: The wording files, which have the requests.
        max_tokens: The budget of each reply.
        language: The code of the questions' language.
        layout: The row.
    """

    def __init__(self, wording: Wording, max_tokens: int, language: str, layout: Layout) -> None:
        self._prompts, self._language, self._layout = Prompts(Groups(wording, [PROMPTS]), max_tokens), language, layout

    def _evidence(self, answered: Answered) -> list[str]:
        """Return the start of each piece of evidence. That is the same at every length, so a pair is reworded once."""
        texts = ((holder_of(one), quoted_text(one)[:_EXCERPT_CHARACTERS]) for one in answered.evidence[:_MOST_EVIDENCE])
        return [self._prompts.say("excerpt", title=title_of(self._layout, holder), text=text) for holder, text in texts]

    def _similar(self, description: str) -> list[str]:
        excerpts = [
            self._prompts.say("excerpt", title=document.title, text=document.text[at : at + _EXCERPT_CHARACTERS])
            for document in self._layout.documents
            for at in range(0, len(document.text), _EXCERPT_CHARACTERS)
        ]
        scores = bm25(description, dict(enumerate(excerpts)))
        return [excerpts[n] for n in sorted(scores, key=lambda n: -round(scores[n], 6))[:_SIMILAR]]

    def _written(self, answered: Answered, reply: Reply) -> Rewording:
        new, old = Rewording.read(reply), _opening(answered.question)
        if not new.question:
            raise Rejected("declined", f"the teacher found no other words for: {old}", reply.text)
        if not contains_phrase(old, new.replaced) or not contains_phrase(new.question, new.description):
            raise Rejected("unparsed", f"it does not say what it replaced in: {old}", reply.text)
        if contains_phrase(new.question, new.replaced):
            raise Rejected("copied", f"a search for '{new.replaced}' still works: {new.question}", reply.text)
        for part in answered.answer_type.parts(answered.answer) if answered.answer is not None else ():
            if contains_phrase(new.question, part) and not contains_phrase(old, part):
                raise Rejected("given_away", f"the question has '{part}': {new.question}", reply.text)
        return new

    def _checks(self, answered: Answered, new: Rewording) -> list[Request]:
        excerpts = GAP.join(sorted({*self._evidence(answered), *self._similar(new.description)}))
        slots = {"question": new.question, "description": new.description}
        pair = {"first": _opening(answered.question), "second": new.question, "replaced": new.replaced}
        return [
            self._prompts.to_check("resolve_description", BlindAnswer, excerpts=excerpts, **slots),
            self._prompts.to_check("compare_questions", Equivalence, **pair, **slots),
        ]

    def __call__(self, answers: Sequence[Answered], ask: Callable[[Sequence[Request]], list[Reply]]) -> dict[str, str]:
        """Return each question's new text by its old one, or raise `Rejected`."""
        say, language = self._prompts.say, language_rule(self._prompts, self._language)
        texts = (
            say(
                "reword_question",
                excerpts=GAP.join(self._evidence(one)),
                question=_opening(one.question),
                language=language,
            )
            for one in answers
        )
        replies = ask([self._prompts.to_write("reword", text.strip(), Rewording) for text in texts])
        written = list(zip(answers, map(self._written, answers, replies), strict=True))
        checks = iter(ask([request for pair in written for request in self._checks(*pair)]))
        for _, new in written:
            found, compared = BlindAnswer.read(next(checks)), Equivalence.read(next(checks))
            if found.verdict != "answered" or not _is_replaced(found.answer, new.replaced):
                reason = "ambiguous" if found.verdict == "ambiguous" else "unconfirmed"
                raise Rejected(reason, f"the checker does not find '{new.replaced}' from: {new.question}", found.answer)
            if not compared.same:
                raise Rejected("changed", f"{compared.difference} The question: {new.question}".strip())
        return {
            one.question.text: one.question.text.replace(_opening(one.question), new.question, 1)
            for one, new in written
        }


def with_new_words(draft: Draft, texts: Mapping[str, str]) -> Draft:
    """Return a draft whose questions have the new texts."""

    def reworded(questions: Sequence[Question]) -> list[Question]:
        if any(question.text not in texts for question in questions):
            raise Redraw("the reworded question leaves room for other documents, which allow another question")
        return [
            replace(question, text=texts[question.text], reworded_from=str(question.text)) for question in questions
        ]

    choose = draft.questions
    return replace(draft, questions=(lambda shown: reworded(choose(shown))) if callable(choose) else reworded(choose))
