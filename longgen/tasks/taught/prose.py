"""Writes a teacher's answer as prose: its own words, with the answer in bold, and then quotes of its sources."""

import re
from collections.abc import Callable, Sequence

from longgen.index.corpus import Corpus
from longgen.scoring.prose_answers import restate_prose
from longgen.scoring.score import find_answer_type
from longgen.tasks.base.blocks import Evidence
from longgen.tasks.base.citations import Citations, bullets, run_on
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Question
from longgen.tasks.base.layout import Layout
from longgen.tasks.base.markers import GAP
from longgen.tasks.base.prose import as_inner_text, find_words
from longgen.tasks.taught.grounding import plain_words
from longgen.tasks.taught.questions import TaughtQuestion
from longgen.tasks.taught.sentences import Sentences

_MOST_CITED = 5
_LONGEST_QUOTE = 400
_BRIEF_SENTENCE_WORDS = 8


def deciding_sentences(corpus: Corpus, question: TaughtQuestion) -> dict[Sentences, list[str]]:
    """Return the sentence of each fact that has most of what the answer says, with its words to quote around."""
    found = {}
    for point, fact in dict.fromkeys((point, fact) for point, facts in question.rubric for fact in facts):
        said, value = set(plain_words(point)), set(plain_words(fact.value))
        texts = {
            (one := Sentences(run.document, n, n + 1)): one.text(corpus)
            for run in fact.evidence
            for n in range(run.first, run.last)
        }
        shared = {one: set(plain_words(text)) for one, text in texts.items()}
        scores = {
            one: (said <= own, sum(map(len, own & said)) + sum(map(len, own & value))) for one, own in shared.items()
        }
        best = max(scores, key=scores.__getitem__)
        telling = (word for word in re.findall(r"\w+", texts[best]) if word.casefold() in said | value)
        words = [point, fact.value, *sorted(telling, key=len, reverse=True)]
        if len(shared[best]) < _BRIEF_SENTENCE_WORDS:  # such as `Yes, that one.`
            best = next(run for run in fact.evidence if run.overlaps(best))
        found[best] = words
    return found


def cited_sources(sources: Sequence[tuple[Evidence, Sequence[str]]], prose: Citations) -> str:
    """Quote each piece of evidence, around the first of its words that it has. An answer with many has no quotes."""
    if not 0 < len(sources) <= _MOST_CITED:
        return ""
    if len(sources) == 1:
        return prose.cite("source_says", sources[0][0], *sources[0][1], most=_LONGEST_QUOTE)
    quotes = [prose.passage(place, *words, most=_LONGEST_QUOTE) for place, words in sources]
    return run_on(prose.say("passages"), bullets(quotes))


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
    else:
        question.reasons = sources  # the explanation would give the answer a second time
