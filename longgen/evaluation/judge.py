"""Has a model judge a reply in free text: whether it states, misses or contradicts each fact of the rubric."""

import json
import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, create_model

from longgen.core.errors import InputError
from longgen.core.model import Reply, Request
from longgen.core.progress import progress
from longgen.core.rows import Gold
from longgen.models.client import ModelClient
from longgen.models.settings import model_options
from longgen.scoring.model_marks import drop_reasoning
from longgen.scoring.result import Score
from longgen.storage.dataset import StoredDataset
from longgen.tasks.grading import answer_type_of, gold_text
from longgen.tasks.taught.replies import PROMPTS, JsonReply, Prompts, Rejected
from longgen.wording.files import load_wording
from longgen.wording.groups import Groups

log = logging.getLogger(__name__)

METRIC = "judge: share of facts stated"
PASS_MARK = 0.75
FAILED = "failed"
"""Stands for the verdicts on a reply that the judge gave none on."""

_LONGEST_QUOTES = 600

Verdict = Literal["stated", "missing", "contradicted"]
Verdicts = Sequence[str]


class ListedVerdicts(JsonReply):
    """The judge's verdict on each fact, in turn."""

    verdicts: list[Verdict]


@cache
def _verdicts_on(count: int) -> type[ListedVerdicts]:
    """Return the reply for so many facts. A small model gives the right number only if its schema makes it."""
    exactly = Annotated[list[Verdict], Field(min_length=count, max_length=count)]
    return create_model("ListedVerdicts", __base__=ListedVerdicts, verdicts=(exactly, ...))


class JudgedReply(NamedTuple):
    """One question, its own part of the gold, and the whole reply to its row."""

    question: str
    gold: Gold
    reply: str


def score_of(verdicts: Verdicts) -> Score:
    """Return the share of the facts that are stated. One contradiction makes it 0, or it would pay to say anything."""
    if FAILED in verdicts:
        return Score(0.0, "error")
    stated = sum(verdict == "stated" for verdict in verdicts) / len(verdicts)
    return Score(0.0 if "contradicted" in verdicts else stated, recall=stated)


def _facts(prompts: Prompts, gold: Gold) -> list[str]:
    """Return the numbered facts of a rubric. A person's answer or summary is one fact."""
    rubric = gold.scoring.get("rubric") or [{"fact": gold_text(gold), "quotes": []}]
    lines = []
    for number, point in enumerate(rubric, 1):
        is_short, others = answer_type_of(gold).one_line, map(str, gold.scoring.get("aliases") or ())
        fact = prompts.say("judged_answer", answers=" | ".join([point["fact"], *others])) if is_short else point["fact"]
        quote = " ".join(" … ".join(point["quotes"]).split())[:_LONGEST_QUOTES]
        lines.append(
            prompts.say("judged_fact_with_quote" if quote else "judged_fact", number=number, fact=fact, quote=quote)
        )
    return lines


class Judge:
    """A model that judges replies, through `client`."""

    def __init__(self, client: ModelClient) -> None:
        self._client = client
        self._prompts = Prompts(Groups(load_wording(), [PROMPTS]), client.options.max_tokens)

    def _request(self, judged: JudgedReply, facts: Sequence[str]) -> Request:
        reply = drop_reasoning(judged.reply, gold_text(judged.gold)) or ""
        as_data = json.dumps(reply.encode(errors="replace").decode(), ensure_ascii=False)
        while special := self._client.tokenizer.find_special(as_data):  # it could end the turn, and open another
            as_data = as_data.replace(special, " ")
        slots = {"question": judged.question, "count": len(facts), "facts": "\n".join(facts), "reply": as_data}
        return self._prompts.to_check("judge", _verdicts_on(len(facts)), **slots)

    def _verdicts(self, reply: Reply, count: int) -> Verdicts:
        try:
            return _verdicts_on(count).read(reply).verdicts
        except Rejected as why:
            log.warning("The judge gave no verdict on a reply (%s): %s.", why.reason, why.detail)
            return [FAILED]

    def __call__(self, replies: Sequence[JudgedReply]) -> list[Verdicts]:
        """Return the verdicts on each reply."""
        facts = [_facts(self._prompts, judged.gold) for judged in replies]
        with progress("Asking the judge", len(replies), "requests") as advance:
            answers = self._client.ask(list(map(self._request, replies, facts)), advance)
        return list(map(self._verdicts, answers, map(len, facts)))


@contextmanager
def open_judge(
    model: str | None, settings: Sequence[str] | Mapping[str, Any], dataset: StoredDataset
) -> Iterator[Judge | None]:
    """Yield the judge that a command's flags name, or None if they name none."""
    if settings and not model:
        raise InputError("--judge-set is given, but no judge. Add --judge MODEL.")
    if not model:
        yield None
        return
    with ModelClient(model_options({"name": model}, settings), dataset.tokenizer()) as client:
        yield Judge(client)
