"""Writes a teacher's answer as prose: its own words, with the answer in bold, and then quotes of its sources."""

from collections.abc import Callable, Sequence

from longgen.scoring.prose_answers import restate_prose
from longgen.scoring.score import find_answer_type
from longgen.tasks.base.blocks import Evidence
from longgen.tasks.base.citations import Citations, bullets, run_on
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Question
from longgen.tasks.base.layout import Layout
from longgen.tasks.base.markers import GAP
from longgen.tasks.base.prose import SHORT_QUOTE, as_inner_text, find_words

_MOST_CITED = 5


def cited_sources(sources: Sequence[tuple[Evidence, str]], prose: Citations) -> str:
    """Quote each piece of evidence around its value. An answer that rests on many has no quotes."""
    if not 0 < len(sources) <= _MOST_CITED:
        return ""
    if len(sources) == 1:
        return prose.cite("source_says", *sources[0], most=SHORT_QUOTE)
    return run_on(prose.say("passages"), bullets(prose.passage(*source, most=SHORT_QUOTE) for source in sources))


def short_answer_in_prose(
    context: Context, question: Question, explanation: str, sources: Callable[[Citations], str]
) -> None:
    """Give a question its answer in prose.

    That opens with the teacher's explanation if the scorer finds the gold there, and else with a sentence of our own.
    """
    said, gold = as_inner_text(explanation), as_inner_text(question.answer)
    question.reasons = lambda prose: run_on(said, sources(prose))
    if not context.in_prose or (at := find_words(said.lower(), gold.lower())) < 0 or len(said.lower()) != len(said):
        return
    opening = f"{said[:at]}**{said[at : at + len(gold)]}**{said[at + len(gold) :]}"
    answer_type = find_answer_type({"type": question.answer_type, "asked": question.text, **question.scoring})
    if answer_type.score_reply(restate_prose(opening, question.answer, answer_type)[0], question.answer).value == 1:
        groups = context.setting.answer_wording

        def whole(layout: Layout) -> str:
            return GAP.join(filter(None, [opening, sources(Citations(groups, question.text, layout))]))

        question.prose = whole
