"""Turns a test set's rows into token ids: each question alone, with its gold, and again with the evidence replaced."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from longgen.core.errors import InputError
from longgen.core.resources import packaged
from longgen.core.row_format import GAP, Message, arrange
from longgen.core.rows import Gold, Row, RowQuestion
from longgen.core.seeding import fingerprint, stable_hash
from longgen.evaluation.eval_questions import reply_budget, scored_rows
from longgen.reading.files.records import read_records
from longgen.scoring.score import answer_format
from longgen.storage.dataset import StoredDataset, open_dataset
from longgen.tasks.grading import answer_type_of
from longgen.tasks.registry import find_task, wording_of
from longgen.training.examples.encoding import Encoder, Marked
from longgen.training.examples.sources import DataSource
from longgen.wording.groups import Groups

Ids = NDArray[np.int32]


@dataclass(frozen=True)
class PromptAndReply:
    """A prompt and its right reply, as token ids. The first `label` tokens of the reply lead up to the answer."""

    prompt: Ids
    reply: Ids
    label: int


@dataclass(frozen=True)
class PosedQuestion:
    """One question of a row, asked alone.

    Attributes:
        gold: Its gold.
        answer_prefix: The words that end a plain-text prompt.
        whole: It, asked about the row's context.
        replaced: It, asked with unrelated text in place of the row's evidence. None if it has no evidence.
    """

    gold: Gold
    answer_prefix: str
    whole: PromptAndReply
    replaced: PromptAndReply | None


@dataclass(frozen=True)
class PosedRow:
    """A row's questions, and the most tokens that a reply may have."""

    questions: list[PosedQuestion]
    reply_tokens: int


def shared_start(sequences: Sequence[Ids]) -> int:
    """Return how many tokens all the sequences start with."""
    size = min(map(len, sequences))
    differs = np.any([sequence[:size] != sequences[0][:size] for sequence in sequences], axis=0)
    return int(differs.argmax()) if differs.any() else size


def without_evidence(row: Row) -> Row:
    """Return a row with as many characters of unrelated prose in place of each piece of its evidence."""
    prompt = [Message(**message) for message in row.prompt]
    for span in row.evidence:
        message, start, end = prompt[span["message"]], span["start"], span["end"]
        other = unrelated_text(end - start, row.prompt[span["message"]]["content"][start:end])
        message["content"] = message["content"][:start] + other + message["content"][end:]
    return row.updated(prompt=prompt if row.is_chat else prompt[0]["content"])


class QuestionSet:
    """One split of a test set.

    Args:
        path: A dataset of questions that longgen wrote.
        split: The split's name, or None for the one that `eval` would choose.
        reply_tokens: The longest reply, or None for the one that `eval` would allow.
    """

    def __init__(self, path: str | Path, split: str | None, reply_tokens: int | None) -> None:
        self.dataset: StoredDataset = open_dataset(path)
        self.name = self.dataset.path.resolve().name
        self.split = self.dataset.choose_split(split)
        self.reply_tokens = reply_tokens or reply_budget(self.dataset, self.split)
        self.fingerprint = fingerprint([self.dataset.manifest["splits"][self.split]["shards"], self.reply_tokens])
        self._wording = self.dataset.wording()
        self._groups: dict[tuple[str, str], Groups] = {}

    def rows(self) -> Iterator[Row]:
        """Yield the rows that have questions."""
        return scored_rows(self.dataset, self.split)

    def pose(self, row: Row, encoder: Encoder) -> PosedRow:
        """Return a row's questions as a model is given them."""
        if (form := answer_format(row.gold.scoring)) != "line":
            raise InputError(
                f"The split '{self.split}' of {self.dataset.path} has format.answer: {form}, and `ablate` measures the "
                "likelihood of an `Answer:` line. Make the split with `format: {answer: line}`."
            )
        altered, questions = without_evidence(row), []
        for question in row.questions:
            text, prefix = self._asked_alone(row, question), row.format.answer_prefix
            if prefix and len(row.questions) > 1:
                prefix = f"{answer_type_of(question.gold).locale.answer_label}:"
            whole = _exchange(row, text, prefix, question.gold, encoder)
            replaced = _exchange(altered, text, prefix, question.gold, encoder) if question.evidence else None
            questions.append(PosedQuestion(question.gold, prefix, whole, replaced))
        return PosedRow(questions, self.reply_tokens)

    def key_of(self, row: Row) -> str:
        """Return the digest under which a row's measurements are kept."""
        return fingerprint([self.fingerprint, row.id, row.prompt, row.columns["answer"]])

    def _asked_alone(self, row: Row, question: RowQuestion) -> str:
        """Return a question with how to answer it, as a row that had no other would ask it."""
        if len(row.questions) == 1:
            return row.question
        key = (row.gold.task, row.meta.language)
        if key not in self._groups:
            self._groups[key] = wording_of(find_task(row.gold.task), self._wording, row.meta.language)
        ending = row.question[row.meta.questions[-1]["span"][1] - row.meta.question[0] :].strip()
        numbered = self._groups[key].fixed("closing_numbered").pattern.format()
        if numbered not in ending:
            raise InputError(f"The questions of '{row.id}' in {self.dataset.path} have been edited. Make it again.")
        closing = answer_type_of(question.gold).closing
        alone = self._groups[key].fixed(closing).pattern.format() if closing else ""
        return GAP.join(filter(None, [question.text, ending.replace(numbered, alone).strip()]))


def _exchange(row: Row, question: str, prefix: str, gold: Gold, encoder: Encoder) -> PromptAndReply:
    """Return a question on a row's context with its gold as the whole reply, since worked steps would give it away."""
    is_alone = len(row.questions) == 1
    messages = row.prompt if is_alone else arrange(row.context, question, row.format_options, prefix).messages
    answer_type, tokenizer = answer_type_of(gold), encoder.tokenizer
    reply, answer = answer_type.completion(gold.answer, ""), answer_type.render(gold.answer)
    if row.is_chat:
        prompt = tokenizer.render(messages, generation_prompt=True, kwargs=row.template_kwargs)
        chat = tokenizer.render([*messages, *row.with_reply(reply).completion], kwargs=row.template_kwargs)
        # A template may write something, such as an empty thinking block, between the prompt and the reply.
        start = chat.rfind(reply)
        reply = chat[len(prompt) : start] + reply if chat.startswith(prompt) and start >= len(prompt) else reply
    else:
        prompt = messages[0]["content"]
        reply = replace(row.format, answer_prefix=prefix).plain_completion(reply)
    ids = tokenizer.id_array if row.is_chat else encoder.plain_ids
    prompt_ids, whole = ids(prompt), ids(prompt + reply)
    label = reply[: max(reply.rfind(answer), 0)].rstrip(" ")
    if shared_start([prompt_ids, whole]) < len(prompt_ids):  # a token straddles the end of the prompt
        reply_ids = tokenizer.id_array(reply)
        return PromptAndReply(prompt_ids, reply_ids, shared_start([tokenizer.id_array(label), reply_ids]))
    before_answer = max(shared_start([ids(prompt + label), whole]) - len(prompt_ids), 0)
    return PromptAndReply(prompt_ids, whole[len(prompt_ids) :], before_answer)


EXAMPLES = 32
MOST_OWN_EXAMPLES, LONGEST_OWN_EXAMPLE = 256, 1024
_PARAGRAPH_CHARACTERS = range(400, 800)


@cache
def _paragraphs() -> list[str]:
    """Return the starter corpus's paragraphs of middling length, in a fixed random order."""
    records = read_records(str(packaged("data", "state-of-the-union.jsonl.gz")))
    paragraphs = (paragraph for record in records for paragraph in record.fields["text"].split("\n\n"))
    return sorted(
        {" ".join(paragraph.split()) for paragraph in paragraphs if len(paragraph) in _PARAGRAPH_CHARACTERS},
        key=stable_hash,
    )


def unrelated_text(characters: int, key: str) -> str:
    """Return prose of an exact length. The key decides which."""
    paragraphs, first = _paragraphs(), stable_hash(key)
    count = characters // _PARAGRAPH_CHARACTERS.start + 2
    return " ".join(paragraphs[(first + n) % len(paragraphs)] for n in range(count))[:characters]


def short_examples(encoder: Encoder, path: str | Path | None) -> tuple[list[Marked], list[str]]:
    """Return the examples whose loss is measured, and any notes: the user's first short ones, or packaged ones."""
    if path is None:
        # A paragraph does not end its document, so the end token that `encode` adds is left off.
        return [encoder.encode(text)[:-1] for text in _paragraphs()[:EXAMPLES]], []
    source = DataSource(path)
    short = (tokens for _, tokens in source.read(encoder.encode) if len(tokens) <= LONGEST_OWN_EXAMPLE)
    examples = list(islice(short, MOST_OWN_EXAMPLES))
    if not examples:
        raise InputError(
            f"{source.label} has no example of up to {LONGEST_OWN_EXAMPLE:,} tokens. Give --text short ones."
        )
    notes = source.notes()
    if source.forms.total() > len(examples) or next(short, None) is not None:
        notes.append(
            f"The loss on short text is that of the first {len(examples):,} examples of {source.label} that have up "
            f"to {LONGEST_OWN_EXAMPLE:,} tokens."
        )
    return examples, notes
