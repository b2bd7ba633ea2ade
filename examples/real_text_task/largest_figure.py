"""A task on the corpus's own text. From this folder: PYTHONPATH=. longgen generate config.yaml --out out"""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from longgen import Context, Draft, Guess, Prompt, Question, Redraw, ShownDocument, Task, TaskOptions, Unsolvable

FIGURE = re.compile(r"(?<![\d,.])\d{1,3}(?:,\d{3})+(?![,.]?\d)")


class LargestFigure(Task[TaskOptions]):
    """Name the document that quotes the largest figure."""

    name = "largest_figure"
    kind = "synthesis"
    sources = ("corpus",)
    templates = Path(__file__).parent / "templates"
    wording = ("tasks/largest_figure",)

    def draft(self, context: Context) -> Draft:
        return Draft(context.stage.filler(), context.opening(), questions=partial(self.ask, context))

    def ask(self, context: Context, documents: Sequence[ShownDocument]) -> list[Question]:
        """Choose the question once the row has its length, from the text that stayed."""
        found = [(int(m[0].replace(",", "")), d, m) for d in documents for m in FIGURE.finditer(d.text)]
        if len({document.number for _, document, _ in found}) < 3:
            raise Redraw("fewer than three documents quote a figure")
        largest, document, match = max(found, key=lambda figure: figure[0])
        if any(value == largest and other is not document for value, other, _ in found):
            raise Redraw("two documents tie")
        text, evidence = context.say("ask_largest", example="12,500"), [document.span(*match.span())]
        return [Question(text, document.number, "number", evidence, instruction=context.say("give_number"))]

    @classmethod
    def derive(cls, prompt: Prompt) -> int:
        """Prove the answer from the stored text, by other means than `ask` uses."""
        largest = {}
        for document in prompt.documents:
            runs = (run.split(",") for run in re.findall(r"[\d,.]*\d", document.text))
            whole = [r for r in runs if r[1:] and 0 < len(r[0]) <= 3 and all(len(part) == 3 for part in r[1:])]
            largest[document.number] = max((int("".join(r)) for r in whole if "." not in "".join(r)), default=0)
        winners = [number for number, value in largest.items() if value == max(largest.values())]
        if len(winners) > 1:
            raise Unsolvable("no one document has the largest figure")
        return winners[0]

    @classmethod
    def shortcuts(cls, prompt: Prompt) -> list[Guess]:
        """List what a cheat could answer: each document that quotes a figure, once for every figure."""
        return [
            Guess(d.number, d.start + m.start(), d.start + m.end(), cues={"longest_document": len(d.text)})
            for d in prompt.documents
            for m in FIGURE.finditer(d.text)
        ]
