"""The `summarisation` task: cited bullet summaries of planted facts, or a corpus's own reference summaries."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any, ClassVar, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from longgen.core.errors import InputError, Redraw
from longgen.core.sampling import pick, some_of, two_of
from longgen.tasks.base.blocks import DocumentBlock, SentenceBlock, spread
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Draft, Question
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.base.layout import Layout
from longgen.tasks.planted import Candidate
from longgen.tasks.planted.options import GrowingTask, PlantedOptions, is_short
from longgen.tasks.world.names import bare
from longgen.tasks.world.values import DRAW_VALUE
from longgen.wording.grammar import Statement
from longgen.wording.groups import Groups
from longgen.wording.phrasebook import Phrasebook

SummaryForm = Literal["insights", "decisions", "reference"]
_VALUE_TYPES = ("money", "count", "percent")
_MOST_BULLETS = 24
_REFERENCE_MARGIN = 256


class SummarisationOptions(PlantedOptions):
    """The options of `summarisation`."""

    forms: list[SummaryForm] | None = Field(None, min_length=1)
    """Figures spread over documents, a transcript's decisions, or the corpus's reference summaries. By
    default, each that the source allows."""
    bullets: int = Field(3, ge=2, le=_MOST_BULLETS)
    """How many bullets the gold summary has."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.per_context > 1 and set(self.forms or ()) - {"insights"}:
            raise ValueError("only the form 'insights' can be asked several times in a row; remove 'per_context'")
        return self


@dataclass(slots=True)
class _Bullet:
    """One bullet of the gold summary: its text, the key facts that a reply must hold, and the blocks that it cites."""

    text: str
    keys: list[str]
    cites: list[SentenceBlock]


@lru_cache(maxsize=64)
def _measures(words: Phrasebook) -> list[tuple[str, str]]:
    """Return this side's attributes, each with the type of its values."""
    return [(attribute, type_) for type_ in _VALUE_TYPES for attribute in words.pool(f"attribute_{type_}")]


def _with_withdrawn(bullets: int) -> int:
    return bullets + 1 + bullets // 5


@lru_cache(maxsize=64)
def _most_bullets(words: Phrasebook) -> int:
    """Return how many figures can stand, given the attributes that this side has."""
    available = len(_measures(words))
    return max(n for n in range(_MOST_BULLETS + 1) if n == 0 or _with_withdrawn(n) <= available)


def _render_figure(
    context: Context, rng: Random, item: str, measure: tuple[str, str], times: int, *, stands: bool
) -> tuple[_Bullet, list[SentenceBlock]]:
    """State a figure so many times, and then confirm or withdraw it, so that it has the same shape either way."""
    say, attribute, value = context.words.say, measure[0], DRAW_VALUE[measure[1]](rng)
    note = context.note("note_stands", attribute=attribute, value=value)
    mentions = [
        SentenceBlock(say(rng, "say_fact", item=item, attribute=attribute, value=value), evidence=True, note=note)
        for _ in range(times)
    ]
    last = SentenceBlock(say(rng, "say_confirm" if stands else "say_withdraw", item=item, attribute=attribute))
    last.evidence, last.note = not stands, context.note("note_withdrawn", attribute=attribute)
    last.position = rng.uniform(spread(rng, mentions)[-1].position, 1)
    bullet = _Bullet(say(rng, "bullet_insight", attribute=attribute, value=value), [attribute, value], mentions)
    return bullet, [*mentions, last]


def _draw_insights(
    context: Context, rng: Random, item: str, standing: int, *, look_alike: bool
) -> tuple[list[_Bullet], list[SentenceBlock]]:
    """Draw figures about one item, of which `standing` are not withdrawn.

    With `look_alike`, an item with a similar name has the same attributes, and each meets the opposite end.
    """
    if standing > (most := _most_bullets(context.words)):
        raise InputError(f"summarisation can make {most} bullets in this split. Lower 'bullets'.")
    other = context.stage.names.thing(rng, like=item) if look_alike else ""
    bullets, blocks, short = [], [], is_short(context)
    for n, measure in enumerate(some_of(rng, _measures(context.words), _with_withdrawn(standing))):
        times = pick(rng, (2, 2, 3) if short else (2, 2, 2, 3, 3, 4, 5, 6))
        bullet, told = _render_figure(context, rng, item, measure, times, stands=n < standing)
        bullets += [bullet] * (n < standing)
        blocks += told
        if other and (n == 0 or not short):
            _, decoys = _render_figure(context, rng, other, measure, 1, stands=n >= standing)
            blocks += (SentenceBlock(block.text, block.position) for block in decoys)
    return bullets, blocks


def _render_item(
    context: Context, rng: Random, item: str, path: Sequence[str], owners: Sequence[str], *, stands: bool
) -> tuple[_Bullet, list[SentenceBlock]]:
    """Tell what happens to one item, and bring it up a last time, either to drop it or to leave it as it is."""
    say, action, is_open = context.words.say, pick(rng, context.words.pool("action")), path[-1] == "open"
    slots = {"decide": {"action": action, "who": owners[0]}, "reassign": {"who": owners[1]}}
    told = []
    for step in path:
        note = context.note(f"note_{step}", item=item, **slots.get(step, {}))
        told.append(SentenceBlock(say(rng, f"say_{step}", item=item, **slots.get(step, {})), evidence=True, note=note))
    last = SentenceBlock(say(rng, "say_revisit" if stands else "say_close" if is_open else "say_reverse", item=item))
    last.evidence, last.note = not stands, context.note("note_dropped", item=item)
    if is_open:
        keys = [context.words.groups.texts("key_open")[0], bare(item)]
        return _Bullet(say(rng, "bullet_open", item=item), keys, told), [*told, last]
    who = owners[path[-1] == "reassign"]
    text = say(rng, "bullet_decided", action=action, item=item, who=who)
    return _Bullet(text, [action, bare(item), bare(who)], told[path.index("decide") :]), [*told, last]


def _draw_decisions(
    context: Context, rng: Random, term: str, standing: int
) -> tuple[list[_Bullet], list[SentenceBlock]]:
    """Draw what happens to the items that share a name: each is decided, reassigned or left open, and one is dropped.

    Where there is room, two other items see to it that one point is closed and one decision cancelled in any case.
    """
    names = context.stage.names
    paths = [["decide", "reassign"], ["open"], ["decide"]]
    paths += [pick(rng, (["decide"], ["open", "decide"], ["decide", "reassign"])) for _ in range(standing - 2)]
    dropped, people = rng.randrange(len(paths)), names.parties(rng, 4)
    bullets, threads = [], []
    for n, path in enumerate(paths):
        item, owners = names.thing(rng, term=term), two_of(rng, people)
        bullet, told = _render_item(context, rng, item, path, owners, stands=n != dropped)
        bullets += [bullet] * (n != dropped)
        threads.append(told)
    for step in () if is_short(context) else ("open", "decide"):
        stands = (step == "open") == (paths[dropped] == ["open"])
        _, told = _render_item(context, rng, names.thing(rng), [step], two_of(rng, people), stands=stands)
        threads.append([SentenceBlock(block.text) for block in told])
    timed = [pair for told in threads for pair in zip(sorted(rng.random() for _ in told), told, strict=True)]
    return bullets, spread(rng, [block for _, block in sorted(timed, key=lambda pair: pair[0])])


def _cited(bullets: list[_Bullet], fewest: int) -> Callable[[Layout], list[dict[str, Any]]]:
    """Return a function that gives the gold bullets once the layout has fixed the numbers of their documents."""

    def gold(layout: Layout) -> list[dict[str, Any]]:
        ordered = sorted(bullets, key=lambda bullet: bullet.cites[0].position)
        cited = [sorted({layout.document_number(block) for block in bullet.cites}) for bullet in ordered]
        if min(map(len, cited)) < fewest:
            raise Redraw("all the mentions of a figure fell in one document", filler_only=True)
        return [{"text": b.text, "keys": b.keys, "citations": c} for b, c in zip(ordered, cited, strict=True)]

    return gold


def _question(context: Context, form: SummaryForm, size: int, gold: object, **slots: str) -> Question:
    text, instruction = context.say(f"ask_{form}", **slots), context.say(f"form_{form}")
    return Question(text, gold, "bullets", instruction=instruction, difficulty={"form": form, "bullets": size})


class Summarisation(GrowingTask[SummarisationOptions]):
    """Write a cited summary of facts spread over many documents, or the corpus's own reference summary."""

    name = "summarisation"
    kind = "synthesis"
    options_type = SummarisationOptions
    wording = ("tasks/facts", "tasks/summarisation")
    grows = "bullets"
    slots: ClassVar = {"name": r"[^\s.,;:]+"}

    def draft(self, context: Context) -> Draft:
        """Draft a row in the next of the summary forms that the options and the source allow."""
        forms = self.options.forms
        if forms is None and context.shared:
            forms = ["insights"]
        elif forms is None:
            forms = ["insights", "decisions"] if context.simulated else ["insights"]
            if not context.simulated and len(_fitting_summarised_documents(context)):
                forms.append("reference")
        form = context.in_turn(forms)
        size = self.size_in(context)
        if form == "reference":
            return _reference(context)
        return self._insights(context, size) if form == "insights" else self._decisions(context, size)

    def most(self, words: Phrasebook) -> int:
        """Return how many bullets the attributes of a side allow."""
        return _most_bullets(words)

    def _insights(self, context: Context, size: int) -> Draft:
        """Ask for a summary of one item's figures, with a look-alike item and other items as decoys."""
        item = context.stage.names.thing(context.truth)
        bullets, blocks = _draw_insights(context, context.truth, item, size, look_alike=True)
        question = _question(context, "insights", size, _cited(bullets, 2), item=item)
        blocks += context.decoys(
            self.options.decoys,
            13,
            lambda rng: _draw_insights(context, rng, context.stage.names.thing(rng), 2, look_alike=False)[1],
        )
        return context.draft(question, blocks, guards=[bare(item)])

    def _decisions(self, context: Context, size: int) -> Draft:
        """Ask what was decided about the items that share a name, with other decisions as decoys."""
        term = context.stage.names.exclusive_term(context.truth)
        bullets, blocks = _draw_decisions(context, context.truth, term, size)
        question = _question(context, "decisions", size, _cited(bullets, 1), name=term)
        blocks += context.decoys(self.options.decoys, 14, lambda rng: _draw_decisions(context, rng, "", 3)[1])
        guards = [bullet.keys[1] for bullet in bullets]
        filler = context.stage.filler(dialogue=True)
        return context.draft(question, blocks, guards=guards, filler=filler)

    @classmethod
    def follow(cls, asked: Sequence[Statement], steps: Sequence[Statement], groups: Groups) -> Any:
        """Build the bullets from the notes alone, citing the document of each step that bears on one."""
        bullets: dict[str, dict[str, Any]] = {}
        for step in (step for step in steps if step.kind.startswith("note_")):
            subject = step.slots.get("attribute") or bare(step["item"])
            match step.kind:
                case "note_stands":
                    bullets.setdefault(subject, {"keys": [subject, step["value"]], "citations": set()})
                    if bullets[subject]["keys"][1] != step["value"]:
                        raise Unsolvable(f"they give several values for the {subject}")
                case "note_decide":
                    bullets[subject] = {"keys": [step["action"], subject, bare(step["who"])], "citations": set()}
                case "note_open":
                    bullets[subject] = {"keys": [groups.texts("key_open")[0], subject], "citations": set()}
                case "note_reassign":
                    bullets[subject]["keys"][2] = bare(step["who"])
                case _:
                    del bullets[subject]
                    continue
            bullets[subject]["citations"].add(step.document)
        return [bullet | {"citations": sorted(bullet["citations"])} for bullet in bullets.values()] or None

    @classmethod
    def solve(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> Any:
        """Return the bullets that the text supports and does not withdraw."""
        return [bullet for bullet, _, stands in _read_bullets(asked[0], told, groups) if stands] or None

    @classmethod
    def candidates(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> list[Candidate]:
        """Return each bullet with its right citations, so that a cheating solver need only choose among them."""
        found = [Candidate(bullet, s) for bullet, cited, _ in _read_bullets(asked[0], told, groups) for s in cited]
        return sorted(found, key=lambda candidate: candidate.statement.start)


def _read_bullets(
    question: Statement, statements: Sequence[Statement], groups: Groups
) -> list[tuple[dict[str, Any], list[Statement], bool]]:
    """Return each bullet that the text suggests, the statements that it cites, and whether it still stands."""
    threads: dict[str, list[Statement]] = {}
    for s in (s for s in statements if s.kind not in ("confirm", "revisit")):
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
    question = Question(
        context.say("question_reference", title=whole.title),
        stage.corpus.document(document).summary,
        "overlap",
        instruction=context.say("form_reference"),
        difficulty={"form": "reference"},
    )
    return context.draft(
        question,
        [DocumentBlock(whole, position=context.spec.depth, evidence=True)],
        intro="intro_reference",
        filler=stage.passages(stage.side.related(document), max(context.spec.target_tokens // 8, 256), {whole.title}),
        answer_source="reference",
    )
