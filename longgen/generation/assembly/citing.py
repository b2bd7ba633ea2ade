"""Adds what `format.cite` asks for to a row's questions, to its completion and to its scoring settings."""

from collections.abc import Sequence

from longgen.core.spacing import on_one_line
from longgen.generation.assembly.written import Answered, Written
from longgen.scoring.cited_passages import MATCHING_WORDS, MOST_CITED, Citation
from longgen.scoring.values import words
from longgen.tasks.base.blocks import TurnBlock
from longgen.tasks.base.citations import holder_of, quoted_text
from longgen.tasks.base.layout import Layout
from longgen.tasks.base.markers import GAP
from longgen.tasks.base.prose import shortened
from longgen.wording.groups import Groups

_LONGEST_QUOTE = 160


def _passages(answered: Answered, layout: Layout) -> dict[str, Citation]:
    """Return a question's evidence, by the line that cites each piece.

    Scraps, such as a section's number, count only if there is nothing else.
    """
    found, scraps = dict[str, Citation](), dict[str, Citation]()
    for place in answered.evidence:
        holder, text = holder_of(place), on_one_line(place.request if type(place) is TurnBlock else quoted_text(place))
        number = None if isinstance(holder, TurnBlock) else layout.document_number(holder)
        if size := len(words(quote := shortened(text, "", _LONGEST_QUOTE))):
            line = f'"{quote}"' if number is None else f'[{number}] "{quote}"'
            (found if size >= MATCHING_WORDS else scraps).setdefault(line, (number, text))
    return found or scraps


def _evenly(lines: Sequence[str]) -> list[str]:
    count = min(len(lines), MOST_CITED)
    return [lines[n * len(lines) // count] for n in range(count)]


def with_sources(written: Written, groups: Groups, layout: Layout, *, before_answer: bool) -> Written:
    """Return some questions and their completion with a list of sources. It goes before an `Answer:` line."""
    heading, nothing = groups.texts("sources_heading")[0], groups.texts("no_sources")[0]
    answers, lines = [], []
    for answered in written.answers:
        kind, passages = answered.answer_type, _passages(answered, layout)
        settings = {"heading": heading, "none": nothing, "passages": list(passages.values())}
        answers.append(answered._replace(answer_type=type(kind)({**kind.scoring, "cite": settings})))
        lines += _evenly(list(passages))
    sources = "\n".join([heading, *dict.fromkeys(lines)]) if lines else f"{heading} {nothing}"

    def cited(text: str) -> str:
        if not before_answer:
            return text + GAP + sources
        return GAP.join(filter(None, [text.removesuffix(written.answer).rstrip(), sources, written.answer]))

    rule = groups.texts("cite_first" if before_answer else "cite_last")[0]
    asked = written.asked + (GAP if len(written.asked) == written.spans[-1][1] else " ") + rule
    reply, answer = cited(written.reply), cited(written.answer)
    return written._replace(asked=asked, answers=answers, reply=reply, answer=answer, label="", needs_layout=True)
