"""The `document_qa` task: the user's own questions, asked over their gold documents and hard negatives."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Literal

from longgen.core.documents import Passage
from longgen.core.errors import InputError, Redraw
from longgen.core.sampling import GOLDEN
from longgen.drafting.blocks import DocumentBlock
from longgen.drafting.context import Context
from longgen.drafting.draft import Draft
from longgen.drafting.task import Task, TaskOptions
from longgen.families.joined import join_drafts

_EXCERPT_TOKENS = 1000
_ANSWER_TYPES = {"f1": "qa", "exact": "qa_exact", "contains": "qa_contains"}


class DocumentQaOptions(TaskOptions):
    """The options of `document_qa`."""

    metric: Literal["f1", "exact", "contains"] = "f1"
    """Score an answer by the words that it shares with the gold, by having just those words, or by containing them."""


class DocumentQa(Task[DocumentQaOptions]):
    """Answer one of the user's own questions, with its gold documents hidden among hard negatives."""

    name = "document_qa"
    kind = "retrieval"
    options_type = DocumentQaOptions
    sources = ("corpus",)
    wording = ("tasks/document_qa",)
    several_questions = True

    def draft_row(self, context: Context) -> Draft:
        """Return one draft, or with `per_context` above 1, that many joined, with the negatives of all in turn."""
        if self.options.per_context == 1:
            return self.draft(context)
        drafts: list[Draft] = []

        def draft_one(own: Context) -> Draft:
            drafts.append(self.draft(own))
            return drafts[-1]

        joined = join_drafts(draft_one, context, self.options.per_context)
        shown = {block.passage.doc_id for block in joined.blocks if isinstance(block, DocumentBlock)}
        asked = [(draft.question.lower(), str(draft.answer).lower()) for draft in drafts]
        if len(shown) < len(joined.blocks) or any(
            one[1] in other[0] for one, other in itertools.permutations(asked, 2)
        ):
            raise Redraw("too few questions have documents of their own and give away no other's answer")

        def negatives() -> Iterator[Passage]:
            in_turn = zip(*(draft.filler for draft in drafts), strict=False)
            for passage in chain.from_iterable(islice(in_turn, len(context.documents.side.documents))):
                if passage.doc_id not in shown:
                    shown.add(passage.doc_id)
                    yield passage

        return replace(joined, filler=negatives())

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
        # If the others were all cut shorter than a gold document, its length would give it away.
        excerpt_tokens = max(_EXCERPT_TOKENS, 2 * int(stage.corpus.lengths[list(question.documents)].max()))
        blocks = []
        for n, document in enumerate(truth.sample(question.documents, len(question.documents))):
            gold = stage.corpus.passage(document)
            position = (n + context.spec.depth) / len(question.documents)
            note = context.note("note_gold", title=gold.title)
            blocks.append(DocumentBlock(gold, position=position, evidence=True, note=note))
        answer_type = _ANSWER_TYPES[self.options.metric]
        return context.draft(
            context.frame(context.say("question", text=question.text), "form"),
            blocks,
            question.answers[0],
            answer_type,
            filler=stage.passages(stage.side.negatives(question), excerpt_tokens),
            scoring={"type": answer_type, "aliases": list(question.answers[1:]), "question_id": question.id},
            answer_source="reference",
            difficulty={"gold_documents": len(blocks)},
        )
