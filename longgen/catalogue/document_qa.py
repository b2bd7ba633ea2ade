"""The `document_qa` task: the user's own questions, asked over their gold documents and hard negatives."""

import math
from dataclasses import replace

from longgen.core.errors import InputError, Redraw
from longgen.core.sampling import GOLDEN
from longgen.drafting.blocks import DocumentBlock
from longgen.drafting.context import Context
from longgen.drafting.draft import Draft
from longgen.drafting.task import Task, TaskOptions

_EXCERPT_TOKENS = 1000


class DocumentQa(Task[TaskOptions]):
    """Answer one of the user's own questions, with its gold documents hidden among hard negatives."""

    name = "document_qa"
    kind = "retrieval"
    sources = ("corpus",)
    wording = ("tasks/document_qa",)

    def draft(self, context: Context) -> Draft:
        """Pick one of the corpus's questions, and place its gold documents among the most similar others."""
        stage, truth = context.documents, context.truth
        questions = stage.side.questions
        if not (count := len(questions)):
            raise InputError(
                f"document_qa finds no question for the split '{context.spec.split}'. Add a question-and-answer "
                "file to corpus.paths. A held-out split needs questions whose gold documents are all held out, so "
                "raise corpus.holdout, for an eval alone as far as 0.99."
            )
        # A stride with no factor in common with the count visits every question before it repeats one.
        stride = next(s for s in range(int(count * GOLDEN) + 1, 2 * count + 2) if math.gcd(s, count) == 1)
        question = questions[truth.randrange(count) if context.redraws else context.spec.ordinal * stride % count]
        if sum(int(stage.corpus.lengths[document]) for document in question.documents) > context.room:
            raise Redraw("the question's gold documents are longer than the row")
        blocks = []
        for n, document in enumerate(truth.sample(question.documents, len(question.documents))):
            gold = stage.corpus.passage(document)
            position = (n + context.spec.depth) / len(question.documents)
            note = context.note("note_gold", title=gold.title)
            blocks.append(DocumentBlock(replace(gold, date=None), position=position, evidence=True, note=note))
        return context.draft(
            context.frame(context.say("question", text=question.text), "form"),
            blocks,
            question.answers[0],
            "qa",
            filler=stage.passages(stage.side.negatives(question), _EXCERPT_TOKENS),
            scoring={"type": "qa", "aliases": list(question.answers[1:]), "question_id": question.id},
            answer_source="reference",
            difficulty={"gold_documents": len(blocks)},
        )
