"""A task that lives outside longgen. From this folder: PYTHONPATH=. longgen generate config.yaml --out out"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import Field

from longgen import Candidate, Context, Draft, PlantedTask, Question, SentenceBlock, Statement, TaskOptions, spread


class HeaviestOptions(TaskOptions):
    items: int = Field(6, ge=3, le=100)
    """How many things are weighed."""


class Heaviest(PlantedTask[HeaviestOptions]):
    """Name the heaviest of several things that are weighed across the text."""

    name = "heaviest"
    kind = "synthesis"
    options_type = HeaviestOptions
    templates = Path(__file__).parent / "templates"
    wording = ("tasks/heaviest",)

    def draft(self, context: Context) -> Draft:
        truth, count = context.truth, self.options.items
        items = context.stage.names.things(truth, count)
        weights = dict(zip(items, truth.sample(range(10, 900), count), strict=True))
        sentences = [context.say("say_weight", item=item, number=weights[item]) for item in items]
        blocks = spread(truth, [SentenceBlock(sentence, evidence=True) for sentence in sentences])
        heaviest = max(items, key=weights.__getitem__)
        question = Question(context.say("ask_heaviest"), heaviest, instruction=context.say("form"))
        return context.draft(question, blocks, guards=[item.removeprefix("the ") for item in items])

    @classmethod
    def solve(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Any) -> Any:
        ranked = sorted((int(statement["number"]), statement["item"]) for statement in told)
        return ranked[-1][1] if ranked else None

    @classmethod
    def candidates(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Any) -> list[Candidate]:
        return [Candidate(statement["item"], statement) for statement in told]
