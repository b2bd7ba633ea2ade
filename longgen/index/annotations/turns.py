"""The turns of the corpus's conversations, and the nouns and names that each turn has."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import regex

from longgen.core.seeding import stable_hash
from longgen.core.segments import Segment, find_turns
from longgen.index.annotations.base import Annotation, Arrays
from longgen.index.annotations.languages import DocumentLanguages
from longgen.index.corpus import Corpus
from longgen.index.folding import lower
from longgen.index.names import find_names, find_nouns
from longgen.wording.languages import Language

UNCLEAR, HAS_ROLE, STARTS_SENTENCE, QUOTABLE = 1, 2, 4, 8
"""A turn's flags. A reader could doubt who says some of it; its label has a role in brackets; a passage can start with
it; it has one of the words, and is plain enough to quote."""

_AFTER_LABEL = re.compile(r": ?|：")
_UNCLEAR_LINE = re.compile(r"\n(?:[^\n]{0,199}?(?::(?: |$)|：)|\s*>)", re.MULTILINE)
_NOT_SPOKEN = re.compile(r"""[{}\[\]<>"“”*_`|\n]| [b-zB-HJ-Z](?!\S)""")
_SURE_WORD = regex.compile(r"(?<!\S)\p{L}{3,}(?![^\s,.?!])")
_WORD = re.compile(r"\w+")
_SHORT_TURN, _LONG_TURN = 5, 12
"""A turn with at most the first, or at least the second, is under or over eight words however words are counted."""
_QUOTED_WORDS = range(6, 61)
_LONGEST_WORD = 24


def speech_of(turn: str) -> str:
    """Return a turn without its label."""
    return _AFTER_LABEL.split(turn, maxsplit=1)[1].strip()


def _uses(text: str, turns: Sequence[Segment], language: Language) -> Iterator[tuple[int, str]]:
    """Yield each turn with each word that it has. A word needs two uses as a noun, as one may be an adjective's."""
    counts = Counter(word for _, word in find_nouns(text, language) + find_names(text, language))
    # A word that is both a noun and a name is spelt as the noun.
    words = {word.lower(): word for word, count in reversed(counts.items()) if count > 1 and " " not in word}
    searched, starts = lower(f"{text} ".replace("İ", "i")), [turn.start for turn in turns]
    labels = " ".join({turn.speaker or "" for turn in turns}).lower()
    for key, word in words.items():
        at, is_cased = searched.find(key, starts[0]), key != key.upper()
        while at >= 0 and key[:5] not in labels and len(key) <= _LONGEST_WORD:
            if not (is_cased and (searched[at - 1].isalpha() or searched[at + len(key)].isalpha())):
                yield bisect_right(starts, at) - 1, word
            at = searched.find(key, at + len(key))


def _reply_to(remark: int, texts: Sequence[str]) -> int:
    """Return how many turns later the next one of eight words or more is, or 0 if readers could differ on that."""
    for n in range(remark + 1, len(texts)):
        if len(_WORD.findall(speech := speech_of(texts[n][:400]))) > _SHORT_TURN:
            return (n - remark) * (len(_SURE_WORD.findall(speech)) >= _LONG_TURN)
    return 0


def _is_quotable(speech: str) -> bool:
    return (
        speech.count(" ") + 1 in _QUOTED_WORDS
        and not _NOT_SPOKEN.search(f" {speech}")
        and len(_SURE_WORD.findall(speech)) > 3
    )


class Turns(Annotation):
    """Numbers the turns through the corpus.

    Attributes:
        documents: Each turn's document.
        sentences: The corpus's sentence in which each starts. `tokens` has those of its document before that.
        starts: Each turn's offset in its document. `ends` has its end.
        speakers: A number for each turn's speaker.
        flags: Each turn's flags, such as `UNCLEAR`.
        replies: For a `QUOTABLE` turn, how many turns later the next long one is, or 0.
        use_turns: The turn of each use of a word, in order. `use_words` has its number in `words`.
        spread: In how many conversations each word is.
    """

    def __init__(self, corpus: Corpus, arrays: Arrays) -> None:
        super().__init__(corpus, arrays)
        self.documents, self.sentences, self.tokens, self.starts, self.ends, self.speakers, self.flags, self.replies = (
            column.data for column in arrays["columns"]
        )
        self.use_turns, self.use_words, self.spread = (
            arrays[name].data for name in ("use_turns", "use_words", "spread")
        )
        self.words = arrays["words"]

    @classmethod
    def annotate(cls, corpus: Corpus, documents: range) -> Arrays:
        tables, words = [np.empty((0, 9), np.int64)], list[str]()
        for n in documents:
            if not (turns := find_turns(text := corpus.text(n))):
                continue
            uses = sorted(set(_uses(text, turns, DocumentLanguages.of(corpus)[n])))
            words += [word for _, word in uses]
            texts, labels = [text[turn.start : turn.end] for turn in turns], [turn.speaker or "" for turn in turns]
            # A label may give the speaker's role in brackets, the first time only.
            known = {
                label: (
                    stable_hash(label.partition(" (")[0]) >> 2,
                    HAS_ROLE * (" (" in label) + UNCLEAR * (";" in label),
                )
                for label in set(labels)
            }
            speakers, flags = np.array([known[label] for label in labels]).T
            flags[[k for k, said in enumerate(texts) if "\n" in said and _UNCLEAR_LINE.search(said)]] |= UNCLEAR
            replies, counts = np.zeros_like(flags), np.bincount([turn for turn, _ in uses], minlength=len(turns))
            for k in np.flatnonzero(counts).tolist():
                if _is_quotable(speech_of(texts[k])):
                    flags[k], replies[k] = flags[k] | QUOTABLE, _reply_to(k, texts)
            pieces, (starts, ends) = corpus.pieces(n), np.array([(turn.start, turn.end) for turn in turns]).T
            sentences = np.asarray(pieces.cuts.searchsorted(starts, "right"))
            flags[1:][pieces.cuts[sentences[1:] - 1] == ends[:-1]] |= STARTS_SENTENCE
            flags[0] |= STARTS_SENTENCE * (starts[0] == 0 or text[pieces.cuts[sentences[0] - 1] : starts[0]].isspace())
            places = (
                np.full(len(turns), n),
                sentences + corpus.sentence_bounds(n)[0],
                np.append(0, pieces.tokens)[sentences],
            )
            tables.append(np.stack([*places, starts, ends, speakers, flags, replies, counts], axis=1))
        return {"turns": np.concatenate(tables), "words": np.array(words, np.str_)}

    @classmethod
    def combine(cls, corpus: Corpus, parts: Iterable[Arrays]) -> Arrays:
        arrays = super().combine(corpus, parts)
        columns = arrays["turns"].T
        words, use_words = np.unique(arrays["words"], return_inverse=True)
        use_turns = np.repeat(np.arange(len(columns[-1])), columns[-1])
        spread = np.bincount(np.unique(use_words * len(corpus) + columns[0][use_turns]) // len(corpus))
        found = {"words": words, "use_turns": use_turns, "use_words": use_words, "spread": spread}
        return {"columns": np.ascontiguousarray(columns[:-1]), **found}
