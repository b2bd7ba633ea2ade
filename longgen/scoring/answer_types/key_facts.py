"""A cited summary of real text, scored on the dates, figures and names that it keeps."""

from collections import defaultdict
from statistics import fmean
from typing import Any

import regex

from longgen.scoring.answer_types.bullets import BulletsAnswer, read_bullets
from longgen.scoring.answer_types.free_text import LongAnswer
from longgen.scoring.result import UNPARSED, Score
from longgen.scoring.values import words

_FIGURE = regex.compile(r"\d+(?:[,.]\d+)*")
_NAME_IN_MID_SENTENCE = regex.compile(r"(?<=[\p{L}\d,;] \(?)\p{Lu}[\p{Lu}\p{Ll}]+")
_CASED_WORD = regex.compile(r"[\p{Lu}\p{Ll}]+")
_LABEL = regex.compile(r"^(?:\p{L}+ ){0,3}\p{L}+: ")
_STEM = 4


def _facts(text: str) -> set[str]:
    return {*(figure.replace(",", "") for figure in _FIGURE.findall(text)), *_CASED_WORD.findall(text.casefold())}


def _is_kept(key: str, stated: set[str]) -> bool:
    """Return whether a key fact is stated. A name may have a short ending added, as in Western for West."""
    name = key.casefold()
    longer = (
        len(name) >= _STEM
        and name.isalpha()
        and any(own.startswith(name) and len(own) <= len(name) + 3 for own in stated)
    )
    return longer or _facts(key) <= stated


def _is_supported(bullet: str, known: set[str]) -> bool:
    """Return whether a document has a bullet's figures, and its names in some form, such as Italy for Italian."""
    stems = {fact[:_STEM] for fact in known}
    figures = (figure.replace(",", "") for figure in _FIGURE.findall(bullet))
    names = _NAME_IN_MID_SENTENCE.findall(_LABEL.sub("", bullet))
    parts = (part for name in names for part in _facts(name))  # folding splits a name such as İzmir, as it did `known`
    return all(figure in known for figure in figures) and all(part[:_STEM] in stems for part in parts)


class KeyFactsAnswer(BulletsAnswer):
    """Bullets whose `keys` are the names and figures of real sentences. Any wording scores, true or not.

    The score is the mean share of each gold bullet's keys that stand in a bullet which cites its document. A further
    bullet costs nothing if the documents that it cites name the subject and have its names and figures, which
    `scoring["support"]` lists. Any other bullet costs its share of the score, and so does text beyond `most_words`.
    """

    name = "key_facts"
    metric = "key-fact recall × share of supported bullets"
    word_overlap = True
    min_score = 0.8

    def completion(self, gold: Any, working: str) -> str:
        return LongAnswer.completion(self, gold, working)

    def item_key(self, item: Any) -> str:
        return super().item_key({**item, "keys": sorted(item["keys"])} if isinstance(item, dict) else item)

    def score(self, text: str, gold: Any) -> Score:
        text = self.after_label(text)
        if not (bullets := read_bullets(text)):
            return UNPARSED
        support = {own["citations"][0]: _facts(known) for own, known in zip(gold, self.scoring["support"], strict=True)}
        stated: dict[int, set[str]] = defaultdict(set)
        sound = 0
        for bullet, cited in bullets:
            if cited and cited <= support.keys():
                sound += _is_supported(bullet, set().union(*(support[n] for n in cited)))
                for number in cited:
                    stated[number] |= _facts(bullet)
        recall = fmean(fmean(_is_kept(key, stated[own["citations"][0]]) for key in own["keys"]) for own in gold)
        length = sum(len(words(bullet)) for bullet, _ in bullets)
        within_limit = min(self.scoring["most_words"] / max(length, 1), 1) ** 2
        return Score(recall * sound / len(bullets) * within_limit, "ok", sound / len(bullets), recall)
