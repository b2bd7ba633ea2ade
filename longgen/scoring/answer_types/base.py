"""What every answer type can do. The defaults suit a short answer on a line of its own."""

import json
import math
import re
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from typing import Any, ClassVar

from longgen.scoring.extract import LINE_START, after_marker, answer_text, is_marked
from longgen.scoring.items import is_cited, score_item, with_plain_commas, write_value
from longgen.scoring.model_marks import shown, with_gold_hidden
from longgen.scoring.remarks import first_sentences, offers_another
from longgen.scoring.result import TRUNCATED, UNPARSED, Score
from longgen.scoring.values import abstains, canonical, other_currency, without_remark, words
from longgen.wording.locale import ENGLISH

_AS_KEY = json.JSONEncoder(sort_keys=True, ensure_ascii=False).encode
_MAX_EXTRA_CHARACTERS = 2000


class AnswerType:
    """How one type of gold answer is written, found in a reply, compared, scored and guessed.

    To add a type, subclass this, set `name` and `metric`, and override what differs. A gold of None means that the
    text gives no answer. Every type handles that case in the same way, before `write` or `score` is reached.

    Args:
        scoring: The question's `scoring` settings, which hold its `type` and any `aliases`.
    """

    name: ClassVar[str] = ""
    metric: ClassVar[str] = "the task's own"
    """What results call the score."""
    word_overlap: ClassVar[bool] = False
    """Whether the score only counts shared words, which a false answer can have too. Such a score is no reward."""
    ordered: ClassVar[bool] = True
    """Whether the order of a list's items is part of the answer."""
    provable: ClassVar[bool] = True
    """Whether code can derive the gold from the prompt. Free text can be right in many wordings."""
    min_score: ClassVar[float] = 1.0
    """The score that a model's answer needs, by default, to become a row's completion."""
    one_line: ClassVar[bool] = True
    """Whether the answer follows its label on the same line."""
    cited: ClassVar[bool] = False
    """Whether a `Source:` line that follows the answer is part of it."""
    closing: ClassVar[str | None] = "closing"
    """The group of wording that tells a model where to put its answer."""
    names_documents: ClassVar[bool] = False
    """Whether the answer is the numbers of documents."""
    names_code: ClassVar[bool] = False
    """Whether the answer is names from source code, which prose sets as code."""
    in_bullets: ClassVar[bool] = False
    """Whether the answer is a list of bullets, which prose may introduce and close."""
    sources_follow: ClassVar[bool] = False
    """Whether prose opens with a gold of several lines and goes on to its sources, and does not lead up to it."""
    json_shape: ClassVar[str] = "<text>"
    """What a prompt shows for the answer's value in JSON. `<text>`, `<number>` and `<document>` are translated."""

    def __init__(self, scoring: Mapping[str, Any]) -> None:
        self.scoring = scoring
        self.locale = replace(ENGLISH, **scoring["labels"]) if "labels" in scoring else ENGLISH

    def reward_settings(self) -> Mapping[str, Any] | None:
        """Return the `scoring` settings by which a reply is rewarded and passes, or None if it cannot be."""
        return None if self.word_overlap else self.scoring

    def write(self, gold: Any) -> str:
        """Return the text of a gold that is not None."""
        return write_value(gold, self.locale)

    def render(self, gold: Any) -> str:
        """Return the gold as a reply would write it, without the label."""
        return self.locale.not_stated if gold is None else self.write(gold)

    def completion(self, gold: Any, working: str) -> str:
        """Return the row's completion: the worked steps, if there are any, and then the labelled answer."""
        return "\n\n".join(filter(None, [working, f"{self.locale.answer_label}: {self.render(gold)}"]))

    def parts(self, gold: Any) -> list[str]:
        """Return the parts of a one-line gold that prose puts in bold: each item, and any item's source."""
        if not isinstance(gold, list) and not is_cited(gold):
            return [self.render(gold)]
        items = gold if isinstance(gold, list) else [gold]
        parts = ([item["value"], item["source"]] if is_cited(item) else [item] for item in items)
        return [write_value(part, self.locale) for of_item in parts for part in of_item]

    def to_json(self, gold: Any) -> Any:
        """Return the gold as the value that `json_shape` describes. Unless a type has a shape, that is its text."""
        if self.json_shape != AnswerType.json_shape or gold is None:
            return gold
        return self.write(gold)

    def from_json(self, value: Any) -> str:
        """Return a value from a reply in JSON as the text of an answer. It may be of any shape."""
        return value if isinstance(value, str) and not self.one_line else write_value(value, self.locale)

    def parse(self, reply: str, *, cut_short: bool) -> str | Score:
        """Return the part of a reply that gives its answer, or the zero score that says why there is none."""
        text, finished = answer_text(reply, with_source=self.cited)
        if cut_short and not finished:
            return TRUNCATED
        return UNPARSED if text is None else text

    def score(self, text: str, gold: Any) -> Score:
        """Score what `parse` returned against a gold that is not None."""
        return score_item(canonical(text), gold)

    def score_reply(self, reply: str, gold: Any, *, cut_short: bool = False) -> Score:
        """Score a reply against the gold and its aliases, and return the best score."""
        reader = self if gold is not None else AnswerType(self.scoring)
        accepted = [gold, *(self.scoring.get("aliases") or ())]
        reply = self._with_english_label(with_gold_hidden(reply, "\n".join(map(self.render, accepted))))
        text = reader.parse(reply, cut_short=cut_short)
        if isinstance(text, Score):
            return text
        if reader.one_line:
            marked = is_marked(reply)
            scores = [
                self._score_line(with_plain_commas(shown(text), wanted), wanted, marked=marked) for wanted in accepted
            ]
        else:
            scores = [replace(self.score(text, wanted), read=self.after_label(text).strip()) for wanted in accepted]
        return max(scores, key=lambda score: (score.value, score.status == "ok"))

    def score_answer(self, answer: Any, gold: Any) -> float:
        """Return the score of a reply that gives one answer in the gold's form. The audit scores its solvers by it."""
        return self.score_reply(self.completion(answer, ""), gold).value

    def after_label(self, text: str) -> str:
        """Return what follows a reply's last label, or the whole reply if it has none."""
        rest = after_marker(text)
        return shown(text if rest is None else rest)

    def _score_line(self, text: str, gold: Any, *, marked: bool) -> Score:
        """Score a one-line answer. After a label, sentences beyond the gold's number are remarks on it."""
        written = self.render(gold)
        answer = first_sentences(text, written) if marked or gold is None else text
        for reading in dict.fromkeys([answer, text]):
            if len(reading) > 2 * len(written) + _MAX_EXTRA_CHARACTERS or offers_another(reading, written):
                continue
            score = Score(float(self.says_none(reading))) if gold is None else self.score(reading, gold)
            if score.status == "ok":
                return replace(Score(0.0) if other_currency(reading, written) else score, read=reading)
        return replace(UNPARSED, read=answer)

    def _with_english_label(self, reply: str) -> str:
        if (label := self.locale.answer_label) == ENGLISH.answer_label:
            return reply
        # One word may stand before the label or after it, as `final` does in English.
        word = r"[^\W\d_]{2,12}"
        labelled = rf"(?:{LINE_START}(?:{word} ?)?|(?<=[.!?。]) ?[*_]*){re.escape(label)}(?: ?{word})?[*_]*\s?[:：]"
        return re.sub(labelled, f"\n{ENGLISH.answer_label}:", reply, flags=re.I | re.M)

    def says_none(self, text: str) -> bool:
        """Return whether an answer says that the text gives none, and nothing else."""
        return abstains(canonical(text)) or words(without_remark(text)) == words(self.locale.not_stated)

    def item_key(self, item: Any) -> str:
        """Return text that is equal for equal items of a list, or for equal single answers."""
        return str(item) if type(item) is int else _AS_KEY(item)

    def comparable(self, answer: Any) -> str:
        """Return text that is equal for equal answers. `verify` compares a derived answer with the gold by it."""
        if not isinstance(answer, list | tuple):
            return self.item_key(answer)
        items = [self.item_key(item) for item in answer]
        return "; ".join(items if self.ordered else sorted(items))

    def chance(self, candidates: Iterable[Any], gold: Any) -> float:
        """Return the probability of drawing the whole gold from the candidates, given its number of items."""
        wanted = [self.item_key(item) for item in (gold if isinstance(gold, list) else [gold])]
        return chance_among(set(map(self.item_key, candidates)), wanted, ordered=self.ordered)

    def substrings(self, gold: Any) -> list[str]:
        """Return what a right reply must contain, for a tool that scores by substrings as RULER does."""
        return self.parts(gold)


def chance_among(keys: Set[str], wanted: Sequence[str], *, ordered: bool) -> float:
    """Return `AnswerType.chance`, given the `item_key` of each candidate and of each item of the gold."""
    if not set(wanted) <= keys or len(wanted) > len(keys):
        return 0.0
    return 1 / (math.perm if ordered else math.comb)(len(keys), len(wanted))
