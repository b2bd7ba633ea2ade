"""The `summarisation` task: cited bullet summaries of planted facts, or a corpus's own reference summaries."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from longgen.core.errors import InputError, Redraw
from longgen.core.sampling import pick
from longgen.drafting.blocks import DocumentBlock, SentenceBlock, spread
from longgen.drafting.context import Context
from longgen.drafting.draft import Draft
from longgen.drafting.errors import Unsolvable
from longgen.drafting.layout import Layout
from longgen.families.planted import Candidate, PlantedOptions, PlantedTask
from longgen.wording.grammar import Statement
from longgen.wording.groups import Groups
from longgen.world.names import bare
from longgen.world.values import draw_value

SummaryForm = Literal["insights", "decisions", "reference"]
_VALUE_TYPES = ("money", "count", "percent")
_REFERENCE_MARGIN = 256


class SummarisationOptions(PlantedOptions):
    """The options of `summarisation`."""

    forms: list[SummaryForm] | None = Field(None, min_length=1)
    """Figures spread over documents, a transcript's decisions, or the corpus's reference summaries. By
    default, each that the source allows."""
    bullets: int = Field(3, ge=2, le=12)
    """How many bullets the gold summary has."""
    summary_field: str | None = None
    """Short for `forms: [reference]` with this as `corpus.summary_field`."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.per_context > 1 and (self.summary_field or set(self.forms or ()) - {"insights"}):
            raise ValueError("only the form 'insights' can be asked several times in a row; remove 'per_context'")
        return self


@dataclass(slots=True)
class _Bullet:
    """One bullet of the gold summary: its text, the key facts that a reply must hold, and the blocks that it cites."""

    text: str
    keys: list[str]
    cites: list[SentenceBlock]


def _draw_insights(
    context: Context, rng: Random, item: str, standing: int, withdrawn: int
) -> tuple[list[_Bullet], list[SentenceBlock]]:
    """Draw figures about one item, and state each in several places. Some are withdrawn after their last mention."""
    say = context.words.say
    measures = [
        (attribute, value_type)
        for value_type in _VALUE_TYPES
        for attribute in context.words.pool(f"attribute_{value_type}")
    ]
    if standing + withdrawn > len(measures):
        raise InputError(f"summarisation can make {len(measures) - withdrawn} bullets in this split. Lower 'bullets'.")
    bullets, blocks = [], []
    for n, (attribute, value_type) in enumerate(rng.sample(measures, standing + withdrawn)):
        value = draw_value(rng, value_type)
        note = context.note("note_stands", attribute=attribute, value=value)
        times = pick(rng, (2, 2, 2, 3, 3, 4, 5, 6) if context.room >= 2048 else (2, 2, 3))
        own = [
            SentenceBlock(say(rng, "say_fact", item=item, attribute=attribute, value=value), evidence=True, note=note)
            for _ in range(times)
        ]
        for block in spread(rng, own):
            block.position *= 0.95
        blocks += own
        if n < standing:
            text = say(rng, "bullet_insight", attribute=attribute, value=value)
            bullets.append(_Bullet(text, [attribute, value], own))
        else:
            text = say(rng, "say_withdraw", item=item, attribute=attribute)
            note = context.note("note_withdrawn", attribute=attribute)
            blocks.append(SentenceBlock(text, rng.uniform(own[-1].position + 0.01, 1), evidence=True, note=note))
    return bullets, blocks


def _draw_decisions(
    context: Context, rng: Random, term: str, standing: int
) -> tuple[list[_Bullet], list[SentenceBlock]]:
    """Draw what happens to the items that share a name: each is decided, reassigned, left open or cancelled."""
    say, names = context.words.say, context.stage.names
    paths = [["decide", "reassign"], ["open"], ["decide"]]
    paths += [pick(rng, (["decide"], ["open", "decide"], ["decide", "reassign"])) for _ in range(standing - 2)]
    dropped = pick(rng, paths)  # any of them, so that only its last statement gives it away
    people = names.parties(rng, 4)
    bullets: list[_Bullet] = []
    timed: list[tuple[float, SentenceBlock]] = []
    for path in paths:
        item, action = names.thing(rng, term=term), pick(rng, context.words.pool("action"))
        owners = rng.sample(people, 2)
        slots: dict[str, dict[str, str]] = {
            "decide": {"action": action, "who": owners[0]},
            "reassign": {"who": owners[1]},
        }
        own = [SentenceBlock(say(rng, f"say_{step}", item=item, **slots.get(step, {})), evidence=True) for step in path]
        timed += zip(sorted(rng.random() for _ in own), own, strict=True)
        if path is dropped:
            text = say(rng, "say_close" if path == ["open"] else "say_reverse", item=item)
            timed.append((rng.uniform(timed[-1][0], 1), SentenceBlock(text, evidence=True)))
        elif path == ["open"]:
            keys = [context.words.pool("key_open")[0], bare(item)]
            bullets.append(_Bullet(say(rng, "bullet_open", item=item), keys, own))
        else:
            who = owners[path[-1] == "reassign"]
            text = say(rng, "bullet_decided", action=action, item=item, who=who)
            bullets.append(_Bullet(text, [action, bare(item), bare(who)], own[path.index("decide") :]))
    timed.sort(key=lambda pair: pair[0])
    return bullets, spread(rng, [block for _, block in timed])


def _cited(bullets: list[_Bullet], fewest: int) -> Callable[[Layout], list[dict[str, Any]]]:
    """Return a function that gives the gold bullets once the layout has fixed the numbers of their documents."""

    def gold(layout: Layout) -> list[dict[str, Any]]:
        ordered = sorted(bullets, key=lambda bullet: bullet.cites[0].position)
        cited = [sorted({layout.document_number(block) for block in bullet.cites}) for bullet in ordered]
        if min(map(len, cited)) < fewest:
            raise Redraw("all the mentions of a figure fell in one document")
        return [{"text": b.text, "keys": b.keys, "citations": c} for b, c in zip(ordered, cited, strict=True)]

    return gold


class Summarisation(PlantedTask[SummarisationOptions]):
    """Write a cited summary of facts spread over many documents, or the corpus's own reference summary."""

    name = "summarisation"
    kind = "synthesis"
    options_type = SummarisationOptions
    wording = ("tasks/facts", "tasks/summarisation")
    several_questions = True
    slots: ClassVar = {"name": r"[^\s.,;:]+"}

    def draft(self, context: Context) -> Draft:
        """Draft a row in the next of the summary forms that the options and the source allow."""
        forms = self.options.forms or (["reference"] if self.options.summary_field else None)
        if forms is None and context.shared:
            forms = ["insights"]
        elif forms is None:
            forms = ["insights", "decisions"] if context.simulated else ["insights"]
            if not context.simulated and len(_fitting_summarised_documents(context)):
                forms.append("reference")
        form = context.in_turn(forms)
        draft = {"insights": self._insights, "decisions": self._decisions, "reference": _reference}[form](context)
        draft.difficulty = {"form": form} | ({} if form == "reference" else {"bullets": self.options.bullets})
        return draft

    def _insights(self, context: Context) -> Draft:
        """Ask for a summary of one item's figures, with a look-alike item and other items as decoys."""
        truth, names, size = context.truth, context.stage.names, self.options.bullets
        item = names.thing(truth)
        bullets, blocks = _draw_insights(context, truth, item, size, 1 + size // 5)
        for block in _draw_insights(context, truth, names.thing(truth, like=item), 1, 0)[1]:
            blocks.append(SentenceBlock(block.text, block.position))
        frame = context.frame(context.say("ask_insights", item=item), "form_insights")
        blocks += context.decoys(
            self.options.decoys, 3 * size + 4, lambda rng: _draw_insights(context, rng, names.thing(rng), size, 1)[1]
        )
        return context.draft(frame, blocks, _cited(bullets, 2), "bullets", guards=[bare(item)])

    def _decisions(self, context: Context) -> Draft:
        """Ask what was decided about the items that share a name, with other decisions as decoys."""
        truth, names, size = context.truth, context.stage.names, self.options.bullets
        term = names.exclusive_term(truth)
        bullets, blocks = _draw_decisions(context, truth, term, size)
        frame = context.frame(context.say("ask_decisions", name=term), "form_decisions")
        blocks += context.decoys(
            self.options.decoys, 2 * size + 1, lambda rng: _draw_decisions(context, rng, "", size)[1]
        )
        guards = [bullet.keys[1] for bullet in bullets]
        filler = context.stage.filler(dialogue=True)
        return context.draft(frame, blocks, _cited(bullets, 1), "bullets", guards=guards, filler=filler)

    @classmethod
    def solve(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> Any:
        """Return the bullets that the text supports and does not withdraw."""
        return [bullet for bullet, _, stands in _read_bullets(asked[0], told, groups) if stands] or None

    @classmethod
    def candidates(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> list[Candidate]:
        """Return each bullet with its right citations, so that a cheating solver need only choose among them."""
        found = [Candidate(bullet, s) for bullet, own, _ in _read_bullets(asked[0], told, groups) for s in own]
        return sorted(found, key=lambda candidate: candidate.statement.start)


def _read_bullets(
    question: Statement, statements: Sequence[Statement], groups: Groups
) -> list[tuple[dict[str, Any], list[Statement], bool]]:
    """Return each bullet that the text suggests, the statements that it cites, and whether it still stands."""
    threads: dict[str, list[Statement]] = {}
    for s in statements:
        if question.kind == "insights" and "attribute" in s.slots and s["item"] == question["item"]:
            threads.setdefault(s["attribute"], []).append(s)
        elif question.kind == "decisions" and "attribute" not in s.slots and f" {question['name']} " in s["item"]:
            threads.setdefault(s["item"].removeprefix("the "), []).append(s)
    read = []
    for subject, thread in threads.items():
        cited = [s for s in thread if s.kind not in ("withdraw", "reverse", "close")]
        decided = [n for n, s in enumerate(cited) if s.kind == "decide"]
        if question.kind == "insights":
            keys = [subject, *{s["value"] for s in cited}]
            if len(keys) > 2:
                raise Unsolvable(f"the text gives several values for the {subject}")
        elif decided:
            cited = cited[decided[-1] :]
            owners = [s["who"] for s in cited if "who" in s.slots]
            keys = [cited[0]["action"], subject, owners[-1].removeprefix("the ")]
        else:
            cited = [s for s in cited if s.kind == "open"]
            keys = [groups.texts("key_open")[0], subject]
        if cited:
            bullet = {"keys": keys, "citations": sorted({s.document for s in cited})}
            read.append((bullet, cited, thread[-1] is cited[-1]))
    return read


def _fitting_summarised_documents(context: Context) -> NDArray[np.int64]:
    """Return the documents on this side that have a reference summary and fit the row whole."""
    stage = context.documents
    documents = stage.side.summarised
    return np.asarray(documents[stage.corpus.lengths[documents] <= context.room - _REFERENCE_MARGIN])


def _reference(context: Context) -> Draft:
    """Draft one whole document among related ones, with its reference summary as the gold."""
    if context.simulated or not len(documents := _fitting_summarised_documents(context)):
        raise InputError(
            f"summarisation has no document with a reference summary that fits {context.room:,} tokens in the "
            f"split '{context.spec.split}'. Use source: corpus, set corpus.summary_field, or ask for longer rows."
        )
    stage = context.documents
    document = int(documents[context.truth.randrange(len(documents))])
    whole = stage.corpus.passage(document)
    stage.taken.add(document)
    context.worked = False  # a reference summary has no worked steps
    return context.draft(
        context.frame(context.say("question_reference", title=whole.title), "form_reference", "intro_reference"),
        [DocumentBlock(whole, position=context.spec.depth, evidence=True)],
        stage.corpus.document(document).summary,
        "overlap",
        filler=stage.passages(stage.side.related(document), max(context.spec.target_tokens // 8, 256), {whole.title}),
        answer_source="reference",
    )
