"""The `document_qa` task: the user's own questions, asked over their gold documents and hard negatives."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any, Literal

from longgen.core.documents import Passage
from longgen.core.errors import InputError
from longgen.core.levels import with_level
from longgen.scoring.same_quantity import quantity_settings
from longgen.tasks.base.blocks import BaseBlock, DocumentBlock, Evidence
from longgen.tasks.base.citations import Citations, bullets, run_on
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Draft, Question
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.base.prose import SHORT_QUOTE
from longgen.tasks.base.task import Task, TaskOptions
from longgen.tasks.planted.joined import join_drafts
from longgen.tasks.taught.answer_sentences import answer_sentence, find_answer, nearest_sentence

_EXCERPT_TOKENS = 1000
_ANSWER_TYPES = {"f1": "qa", "exact": "qa_exact", "contains": "qa_contains"}


class DocumentQaOptions(TaskOptions):
    """The options of `document_qa`."""

    metric: Literal["f1", "exact", "contains"] = "f1"
    """Score an answer by the words that it shares with the gold, by having just those words, or by containing them."""


def _evidence(question: str, answer: str, gold: Sequence[DocumentBlock]) -> list[BaseBlock | Evidence]:
    """Return the answer's sentence in each gold document that has it.

    Any other gold document stays whole. So do all where the question names its own answer, as a comparison does.
    """
    if len(gold) > 1 and find_answer(answer, question):
        return list(gold)
    places = (answer_sentence(question, answer, block.passage) for block in gold)
    return [block.span(*place, block.note) if place else block for block, place in zip(gold, places, strict=True)]


def _reasons(question: str, answer: str, gold: Sequence[DocumentBlock], prose: Citations) -> str:
    """Quote the answer's sentence in each gold document, or failing that, the sentence most like the question."""
    places, compares = [], len(gold) > 1 and (answer.lower() in ("yes", "no") or bool(find_answer(answer, question)))
    for block in gold:
        passage = block.passage
        start, end = (not compares and answer_sentence(question, answer, passage)) or nearest_sentence(
            question, passage
        )
        if compares and start:  # an opening sentence says what its subject is
            places.append((block.span(0, passage.cuts.item(0)), ""))
        found = [] if compares else find_answer(answer, passage.text[start:end])
        places.append((block.span(start, end), passage.text[start:end][slice(*found[0])] if found else ""))
    if len(places) == 1:
        return prose.cite("source_says", *places[0], most=SHORT_QUOTE)
    places.sort(key=lambda place: bool(place[1]))  # the answer comes last, after what leads to it
    return run_on(prose.say("passages"), bullets(prose.passage(*place, most=SHORT_QUOTE) for place in places))


class DocumentQa(Task[DocumentQaOptions]):
    """Answer one of the user's own questions, with its gold documents hidden among hard negatives."""

    name = "document_qa"
    kind = "retrieval"
    options_type = DocumentQaOptions
    sources = ("corpus",)
    wording = ("tasks/document_qa",)
    several_questions = asks_users_questions = True

    @classmethod
    def check_reference(cls, prompt: Prompt, answer: Any, evidence: Sequence[tuple[int, int]]) -> list[str]:
        """Return a fault unless each piece of evidence is a whole document, or has the answer."""
        sound = (
            not super(DocumentQa, cls).check_reference(prompt, answer, [place])
            or (find_answer(str(answer), prompt.body[slice(*place)]) and not prompt.span_fault(*place))
            for place in evidence
        )
        return [] if evidence and all(sound) else ["its evidence is neither whole documents nor the answer's sentence"]

    def draft_row(self, context: Context) -> Draft:
        """Return one draft, or for several questions that many joined, with the negatives of all in turn."""
        if not (count := len(context.documents.side.questions)):
            raise InputError(
                f"document_qa finds no question for the split '{context.spec.split}'. Add a question-and-answer "
                "file to corpus.paths. A held-out split needs questions whose gold documents are all held out, so "
                "raise corpus.holdout. With 1, an eval has every question."
            )
        asks = context.spec.asks or (context.truth.randrange(count),)  # `init` tries rows that are in no plan
        drafts: list[Draft] = []

        def draft_next(share: Context) -> Draft:
            drafts.append(self.draft(replace(share, spec=replace(share.spec, asks=(asks[len(drafts)],)))))
            return drafts[-1]

        if len(asks) == 1:
            return draft_next(context)
        joined = join_drafts(draft_next, context, len(asks))
        shown = {block.passage.doc_id for block in joined.blocks if isinstance(block, DocumentBlock)}

        def negatives() -> Iterator[Passage]:
            in_turn = zip(*(draft.filler for draft in drafts), strict=False)
            for passage in chain.from_iterable(islice(in_turn, len(context.documents.side.documents))):
                if passage.doc_id not in shown:
                    shown.add(passage.doc_id)
                    yield passage

        return replace(joined, filler=negatives())

    def draft(self, context: Context) -> Draft:
        """Place the gold documents of the slot's question among the most similar others."""
        stage, truth = context.documents, context.truth
        question = stage.side.questions[context.spec.asks[0]]
        # If the others were all cut shorter than a gold document, its length would give it away.
        excerpt_tokens = max(_EXCERPT_TOKENS, 2 * int(stage.corpus.lengths[list(question.documents)].max()))
        blocks = []
        for n, document in enumerate(truth.sample(question.documents, len(question.documents))):
            gold = stage.corpus.passage(document)
            position = (n + context.spec.depth) / len(question.documents)
            note = context.note("note_gold", title=gold.title)
            blocks.append(DocumentBlock(gold, position=position, evidence=True, note=note))
        texts = [block.passage.text for block in blocks]
        answer, *aliases = sorted(question.answers, key=lambda one: not any(find_answer(one, text) for text in texts))
        quantity = quantity_settings(question.text, answer, question.columns)
        text = context.say("question", text=question.text)
        asked = Question(
            text,
            answer,
            _ANSWER_TYPES[self.options.metric],
            _evidence(text, answer, blocks),
            context.say("form"),
            difficulty=with_level({"gold_documents": len(blocks)}, question.columns),
            scoring={"aliases": aliases, "question_id": question.id, **quantity},
        )
        asked.reasons = partial(_reasons, question.text, answer, blocks)
        filler = stage.passages(stage.side.negatives(question), excerpt_tokens)
        return context.draft(asked, blocks, filler=filler, answer_source="reference")
