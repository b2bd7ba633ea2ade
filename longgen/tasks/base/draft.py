"""What a task hands to the assembler: a context and its questions."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from longgen.core.documents import Passage
from longgen.tasks.base.blocks import BaseBlock, Evidence, ShownDocument
from longgen.tasks.base.citations import Citations
from longgen.tasks.base.layout import Layout


@dataclass(slots=True)
class Question:
    """A question with its gold answer.

    Attributes:
        text: The question.
        answer: The gold, as a value that JSON can hold. None means that the text does not say. It can also be a
            function of the `Layout`, for a gold that holds the numbers of documents.
        answer_type: The name of the `AnswerType` that writes and scores the gold.
        evidence: The blocks and spans that the answer rests on. By default, the blocks marked as evidence.
        instruction: How to write the answer, such as "Separate the names with semicolons."
        conclusion: The last step of a worked answer, or a function of the `Layout` that gives it. An answer in prose
            ends with it too, unless the task writes that.
        difficulty: The question's settings, by which results are broken down.
        scoring: Further settings for the scorer, such as `aliases`.
        proof: `source` if `derive` needs the source documents, `reference` if the gold is a person's, or `checked` if
            it is a teacher's that a checker reached blind.
        subject: What it is about, such as a name. `verify` warns if many rows have the same one.
        prose: The whole answer as a good assistant would give it, or a function of the `Layout` that returns it. It is
            used only with `format.answer: prose`. Without it, one is written from the gold and the evidence. Make its
            parts with `context.prose`, and follow these rules, which the scorer and `verify` rely on:

            1. The gold is in bold, and nothing else is. Each item of a list is in bold by itself, once, and in the
               gold's order if that counts. The bold parts, joined by semicolons, must be a right one-line answer.
            2. A gold of None or an empty list has no bold. A sentence that says so is put before the text. An answer
               type that is not `one_line` has no bold either: the gold is put after the text, as a paragraph.
            3. Words in the marks of `context.prose.quote` are a quote, so they must be in the prompt. Bold may go
               around a quote, but not inside one.
            4. A quote must be in the document that was last named before it, by `source` or `document`, unless the
               question itself has its words. So name the source first. Before any is named, it may be from any.
        reasons: A simpler way than `prose`. longgen opens with the gold in a sentence, and this function returns what
            follows: the sources, quotes and sums, with nothing in bold. It is left out after worked steps.
        prose_instruction: What the prompt says in place of `instruction` when the answer is in prose or JSON: only
            what bears on the answer itself, such as "Round to one decimal place." By default it is
            `instruction` without its sentences on an `Answer:` line or on semicolons, and without `give_*` groups.
        reworded_from: The program's own text, which longgen sets under `reword`.
        after: In a conversation or in plain text, the question may be asked once its evidence and these blocks have
            been shown. By default it waits for the whole context.
        before: A block that must not have been shown yet. The draft's next question is then asked after it.
        is_repeated: Whether it asks the draft's previous question again, of more text.
        follows: If it is about the answer to the draft's previous question, what that is, such as `heading`.
        is_decoy: Whether only its text counts, at the end of a chain of keys that is not asked for.
        last_written: longgen's own copy of it in words, with the documents' numbers that this was written for.
    """

    text: str
    answer: Any
    answer_type: str = "text"
    evidence: Sequence[BaseBlock | Evidence] | None = None
    instruction: str = ""
    conclusion: str | Callable[[Layout], str] = ""
    difficulty: dict[str, Any] = field(default_factory=dict)
    scoring: dict[str, Any] = field(default_factory=dict)
    proof: Literal["source", "reference", "checked"] | None = None
    subject: str = ""
    prose: str | Callable[[Layout], str] = ""
    prose_instruction: str = ""
    reasons: Callable[[Citations], str] | None = None
    reworded_from: str = ""
    after: Sequence[BaseBlock] | None = None
    before: BaseBlock | None = None
    is_repeated: bool = False
    follows: str = ""
    is_decoy: bool = False
    last_written: tuple[Mapping[BaseBlock, int], object] | None = field(
        default=None, init=False, repr=False, compare=False
    )


ChooseQuestions = Callable[[Sequence[ShownDocument]], Sequence[Question]]
"""Chooses questions after the fit, from the documents as they are shown. It may be called more than once."""


@dataclass(slots=True)
class Draft:
    """A row before it is fitted to its length. A draft with no questions becomes plain text.

    Attributes:
        filler: The documents that fill the row around the blocks. They are drawn as they are needed.
        intro: The instruction that opens the prompt.
        blocks: The text that must be in the row.
        guards: Filler that holds any of these strings is passed over.
        clock: Gives a date for undated filler, from its position.
        answer_source: Who made the gold: `program`, `reference` or `model`.
        altered: Whether real text was changed or added to.
        questions: The questions, or a function that chooses them from the text that stayed.
        closing: The line that says how to end the reply. By default, the wording's `closing`.
        numbers: Numbers for the documents' headers, given to the blocks and then to the filler. By default the
            documents are numbered in order from 1.
        breaks: Empty spans of document blocks, each just after a section. A question may stand there.
    """

    filler: Iterator[Passage]
    intro: str = ""
    _: KW_ONLY
    blocks: Sequence[BaseBlock] = field(default_factory=list)
    guards: Sequence[str] = ()
    clock: Callable[[float], str] | None = None
    answer_source: str = "program"
    altered: bool = False
    questions: Sequence[Question] | ChooseQuestions = ()
    closing: str | None = None
    numbers: Iterator[int] | None = None
    breaks: Sequence[Evidence] = ()
