"""A task that a tiny model learns in seconds: a document repeats one colour, and the question asks which."""

from longgen import DocumentBlock, Draft, Passage, Question, Task

COLOURS = ["red", "green", "blue", "white"]


class Flags(Task):
    """Name the colour that a document repeats."""

    name = "flags"
    kind = "retrieval"

    def draft(self, context):
        colour = context.truth.choice(COLOURS)
        block = DocumentBlock(
            Passage.whole("Flag", f"Flag {context.spec.question} is{f' {colour}' * 104}."), position=0.5, evidence=True
        )
        question = Question("Which colour is the flag?", colour, "text")
        return Draft(context.stage.filler(), "Read.", blocks=[block], questions=[question], guards=COLOURS)
