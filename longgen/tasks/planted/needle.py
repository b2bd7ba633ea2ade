"""The `needle` task: find planted values by their keys."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain, cycle, repeat
from random import Random
from typing import Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from longgen.core.errors import Redraw
from longgen.core.sampling import between, shuffled, some_of
from longgen.core.units import format_length
from longgen.tasks.base.blocks import SentenceBlock
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Draft, Question
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.planted import Candidate
from longgen.tasks.planted.options import GrowingTask, PlantedOptions
from longgen.tasks.world.names import bare
from longgen.wording.grammar import THING, Statement
from longgen.wording.groups import Groups
from longgen.wording.phrasebook import Phrasebook

_LOOK_ALIKES = 2
_LATENT_ITEMS = 5
_TRIES = 50


class NeedleOptions(PlantedOptions):
    """The options of `needle`."""

    queries: int = Field(1, ge=1, le=32)
    """How many keys the question asks about."""
    values: int = Field(1, ge=1, le=32)
    """How many values each key has."""
    value_type: Literal["code", "number"] = "code"
    """Codes such as KD-4821, or seven-digit numbers."""
    unanswerable: float = Field(0.1, ge=0, le=1)
    """The share of rows in which an asked key is not in the text."""
    latent: bool = False
    """Ask in words that the evidence does not use: it names a landmark, and the question a country."""
    depths: list[float] | None = Field(None, min_length=1)
    """Depths from 0 to 1 to take in turn. By default they are spread evenly."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.latent and (self.queries * self.values > 1 or self.grow_from):
            raise ValueError("a latent needle has one query and one value; remove 'queries', 'values' and 'grow_from'")
        if self.latent and self.per_context > 1:
            raise ValueError(
                "a row has one latent needle, since another's decoys could answer it; remove 'per_context'"
            )
        if not all(0 <= depth <= 1 for depth in self.depths or ()):
            raise ValueError("depths run from 0 (the start) to 1 (the end)")
        return self


_Key = tuple[str, str]
"""What a value belongs to: an item, and one of its attributes."""


def _draw_grid(context: Context, rng: Random, size: int) -> list[_Key]:
    """Draw two of three attributes for each of `size` look-alike items, and put first a key that is left out.

    No count of an item's or an attribute's mentions shows whether a question is about that key, and has no answer.
    """
    names, pool = context.stage.names, context.words.pool("attribute_label")
    first = names.thing(rng)
    items = [names.thing(rng, like=first) for _ in range(size - 1)]
    items.insert(between(rng, 0, size - 1), first)
    attributes = some_of(rng, pool, min(len(pool), 3))
    lacking, common, others = items.pop(), attributes[0], attributes[1:]
    return [*zip(repeat(lacking), attributes), *zip(items, repeat(common)), *zip(items, cycle(others))]


@lru_cache(maxsize=64)
def _landmarks(words: Phrasebook) -> list[tuple[str, str]]:
    """Return this side's countries, each with one landmark."""
    places = (place.partition(" | ") for place in words.pool("places"))
    return list({country: landmark for landmark, _, country in places}.items())


@lru_cache(maxsize=64)
def _portable_nouns(words: Phrasebook) -> list[str]:
    """Filter this side's nouns. Dividing the `portable` list by itself could put a word on the other side."""
    return [noun for noun in words.pool("nouns") if noun in words.groups.texts("portable")] or words.pool("nouns")


def _put_item_at(context: Context, rng: Random, landmark: str, place_names: str) -> tuple[str, SentenceBlock]:
    """Return a new item, and a statement at a random position that it is at the landmark."""
    for _ in range(_TRIES):
        item = context.stage.names.thing(rng, nouns=_portable_nouns(context.words))
        if item.split(" ")[1] not in place_names:  # "the Spain folder" would seem to say where it is
            return item, SentenceBlock(context.words.say(rng, "say_place", item=item, landmark=landmark), rng.random())
    raise Redraw("the documents offer no names but those of places")


class Needle(GrowingTask[NeedleOptions]):
    """Find the values of one or several keys among look-alike decoys."""

    name = "needle"
    kind = "retrieval"
    options_type = NeedleOptions
    wording = ("tasks/facts", "tasks/needle")
    grows = "queries"
    slots: ClassVar = {"items": rf"{THING}(?:; {THING})*", "landmark": r"[^.\n]{3,40}?", "country": r"[^.,?\n]{3,40}"}

    def draft(self, context: Context) -> Draft:
        """Draft a literal or a latent needle at the slot's depth."""
        options = self.options
        absent = context.in_share(options.unanswerable)
        depth = context.in_turn(options.depths) if options.depths else context.spec.depth
        return self._latent(context, absent, depth) if options.latent else self._literal(context, absent, depth)

    def _difficulty(self, queries: int, absent: bool) -> dict[str, Any]:
        options = self.options
        return {"queries": queries, "values": options.values, "latent": options.latent, "unanswerable": absent}

    def check_options(self, words: Phrasebook, longest: int) -> list[str]:
        """Note where the queries stop growing, or the landmarks run out."""
        options, most = self.options, len(_landmarks(words)) - 1
        if options.latent and self._latent_items(longest) > most:
            return [
                f"each landmark is used once in a row, so rows of {format_length(longest)} have {most} items and not "
                f"{self._latent_items(longest):,}. For more, add `places` in your templates"
            ]
        return super().check_options(words, longest)

    def _literal(self, context: Context, absent: bool, depth: float) -> Draft:
        """Draw a grid of keys, render their values as text, ask for some of them, and add decoy grids."""
        options, truth = self.options, context.truth
        queries = self.size_in(context)
        omitted, *keys = _draw_grid(context, truth, queries + _LOOK_ALIKES)
        lacking, attribute = omitted
        stated = some_of(truth, [key for key in keys if key[1] == attribute], queries - absent)
        asked = shuffled(truth, stated + [omitted] * absent)

        values, blocks = self._render(context, truth, keys)
        facts = [fact for fact in zip(cycle(keys), values, blocks) if fact[0] in asked]
        for n, ((item, _), value, block) in enumerate(shuffled(truth, facts)):  # each at `depth` in its part of the row
            block.position, block.evidence = (n + depth) / len(facts), True
            block.note = context.note("note_found", item=item, value=value)

        found = [[value for key, value, _ in facts if key == wanted] for wanted in asked]
        form, answer_type, answer = self._choose_question(found)
        items = [item for item, _ in asked]
        question = Question(
            context.say(f"ask_{form}", attribute=attribute, items="; ".join(items)),
            answer,
            answer_type,
            instruction=context.say(f"form_{form}"),
            conclusion=context.note("note_absent", item=lacking, attribute=attribute) if absent else "",
            difficulty=self._difficulty(queries, absent),
        )

        decoy_size = 2 * (_LOOK_ALIKES + 1) * options.values
        blocks += context.decoys(options.decoys, decoy_size, lambda rng: self._decoy_grid(context, rng))
        guards = [*map(bare, items), *chain.from_iterable(found)]
        return context.draft(question, blocks, guards=guards)

    def _render(self, context: Context, rng: Random, keys: list[_Key]) -> tuple[list[str], list[SentenceBlock]]:
        """Return values for the keys in turn, and a statement of each at a random position."""
        say, draw_value, options = context.words.say, context.stage.names.value, self.options
        group, value_type = "say_fact" if options.values == 1 else "say_member", options.value_type
        values, blocks = [], []
        for item, attribute in keys * options.values:
            values.append(value := draw_value(rng, value_type))
            blocks.append(SentenceBlock(say(rng, group, item=item, attribute=attribute, value=value), rng.random()))
        return values, blocks

    def _choose_question(self, found: list[list[str]]) -> tuple[str, str, Any]:
        """Return the question's form, its answer type and its answer, given the values of each asked key."""
        values = list(chain.from_iterable(found))
        if self.options.values > 1:
            return "all", "set", values or None
        if len(found) > 1:
            return "each", "sequence", [given[0] if given else "not stated" for given in found]
        return "value", "text", values[0] if values else None

    def _decoy_grid(self, context: Context, rng: Random) -> list[SentenceBlock]:
        """Draw and render a grid that is not asked about."""
        return self._render(context, rng, _draw_grid(context, rng, 1 + _LOOK_ALIKES)[1:])[1]

    def _latent_items(self, tokens: int) -> int:
        return _LATENT_ITEMS + round(self.options.decoys * tokens / 1024)

    def _latent(self, context: Context, absent: bool, depth: float) -> Draft:
        """Put items at landmarks in different countries, and ask what is in one of those, or in one that has none.

        No landmark is used twice, or the gold would be among the few that are not. One is always left over, so that a
        row with no answer has as many statements as any other.
        """
        truth, place_names = context.truth, " ".join(context.words.groups.texts("places"))
        (country, landmark), *others = shuffled(truth, _landmarks(context.words))
        item, needle = _put_item_at(context, truth, landmark, place_names)
        needle.position, needle.evidence = depth, True
        needle.note = context.note("note_place", item=item, landmark=landmark, country=country)
        question = Question(
            context.say("ask_country", country=country),
            None if absent else item,
            instruction=context.say("form_country"),
            conclusion=context.note("note_nowhere", country=country) if absent else "",
            difficulty=self._difficulty(1, absent),
        )
        if context.explains and not absent:
            question.conclusion = context.prose.say("reason_country", landmark=landmark, country=country)

        blocks = [] if absent else [needle]
        count = min(self._latent_items(context.spec.target_tokens), len(others))
        for _, elsewhere in others[: count - len(blocks)]:
            blocks.append(_put_item_at(context, context.noise, elsewhere, place_names)[1])
        guards = [bare(name) for name in (item, country, landmark)]  # real text on the country could seem to answer
        return context.draft(question, blocks, guards=guards)

    @classmethod
    def audit_group(cls, difficulty: Mapping[str, Any]) -> str | None:
        """Audit latent needles separately from literal ones."""
        return f"{cls.name} (latent)" if difficulty.get("latent") else cls.name

    @classmethod
    def is_lookup(cls, difficulty: Mapping[str, Any]) -> bool:
        """Return whether the needle is a literal one."""
        return not difficulty.get("latent")

    @classmethod
    def follow(cls, asked: Sequence[Statement], steps: Sequence[Statement], groups: Groups) -> Any:
        """Collect the values that the notes give for the asked keys, or the item that they put in the country."""
        question, kinds = asked[0], {step.kind for step in steps}
        if question.kind == "country":
            found = [{s["item"] for s in steps if s.kind == "note_place" and s["country"] == question["country"]}]
        else:
            notes = [step for step in steps if step.kind == "note_found"]
            found = [{s["value"] for s in notes if s["item"] == item} for item in question["items"].split("; ")]
        if not all(found) and not kinds & {"note_absent", "note_nowhere"}:
            raise Unsolvable("no step gives a value, or says that the text has none")
        return _read_answer(question, found)

    @classmethod
    def solve(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> Any:
        """Look up the values of the asked keys, or the item whose landmark is in the asked country."""
        question = asked[0]
        if question.kind == "country":
            there = {p.split(" | ")[0] for p in groups.texts("places") if p.endswith(f" | {question['country']}")}
            found = [{s["item"] for s in told if s.kind == "place" and s["landmark"] in there}]
        else:
            facts = [s for s in told if s.kind != "place" and s["attribute"] == question["attribute"]]
            found = [{s["value"] for s in facts if s["item"] == item} for item in question["items"].split("; ")]
        return _read_answer(question, found)

    @classmethod
    def candidates(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> list[Candidate]:
        """Return every stated value, or for a latent needle every item."""
        return [Candidate(s["item" if s.kind == "place" else "value"], s) for s in told]


def _read_answer(question: Statement, found: Sequence[set[str]]) -> Any:
    """Return the answer to a question, given the values of each key that it asks about."""
    if question.kind == "all":
        return sorted(set().union(*found)) or None
    if any(len(values) > 1 for values in found):
        raise Unsolvable("the text gives several values for one key")
    if question.kind == "each":
        return [values.pop() if values else "not stated" for values in found]
    return found[0].pop() if found[0] else None
