"""The documents that have a summary of their own, which their body bears out."""

from itertools import pairwise

import numpy as np

from longgen.core.segments import find_paragraphs
from longgen.core.spacing import on_one_line
from longgen.index.annotations.base import Annotation, Arrays
from longgen.index.annotations.quotable import is_plain
from longgen.index.corpus import Corpus
from longgen.index.names import key_facts
from longgen.index.words import hash_words

_OPENING_CHARACTERS = 5000
_LONGEST_SENTENCE = 640
_WORDS = range(40, 161)
_LEAST_COVERED = 0.8


def _find_lead(title: str, text: str, cuts: list[int]) -> tuple[list[str], int, int] | None:
    """Return the sentences from one that defines the title to the first heading, and where they start and end."""
    opening = text[:_OPENING_CHARACTERS]
    segments = find_paragraphs(opening)[:-1] if title.lower() in opening.lower() else []
    for start in [segment.start for segment in segments if segment.type == "paragraph"][:3]:
        end = next((segment.start for segment in segments if segment.type == "heading" and segment.start > start), 0)
        if end and title.lower() in text[start : start + len(title) + 12].lower() and len(text) > 4 * end:
            sentences = [text[a:b].strip() for a, b in pairwise([start, *(cut for cut in cuts if start < cut <= end)])]
            is_caption = len(set(sentences)) < len(sentences)  # web pages repeat a picture's caption
            if not is_caption:
                is_quotable = all(is_plain(sentence, _LONGEST_SENTENCE) for sentence in sentences)
                return (sentences, start, end) if is_quotable else None
    return None


class Leads(Annotation):
    """Lists each document with a reference summary, or else an opening that defines its title.

    The body must have all the summary's figures, and most of its names. `table` has a row for each, shortest first:
    the document, its summary's words, where a lead starts and ends, and the body's first sentence and tokens.
    """

    def __init__(self, corpus: Corpus, arrays: Arrays) -> None:
        super().__init__(corpus, arrays)
        self.table = arrays["table"][np.argsort(arrays["table"][:, -1], kind="stable")]

    @classmethod
    def annotate(cls, corpus: Corpus, documents: range) -> Arrays:
        rows = []
        for n in documents:
            document, pieces = corpus.document(n), corpus.pieces(n)
            cuts = pieces.cuts[: pieces.cuts.searchsorted(_OPENING_CHARACTERS)].tolist()
            found = ([document.summary], 0, 0) if document.summary else _find_lead(corpus.title(n), document.text, cuts)
            if not found:
                continue
            sentences, start, end = found
            facts, body = [fact for sentence in sentences for fact in key_facts(sentence)], document.text[end:]
            missing = [fact for fact in facts if fact not in body]
            is_covered = len(missing) <= (1 - _LEAST_COVERED) * len(facts) and not any(f[0].isdigit() for f in missing)
            if is_covered and (size := len(hash_words(" ".join(sentences)))) in _WORDS:
                first = int(pieces.cuts.searchsorted(end, "right"))
                tokens = pieces.tokens[-1] - (pieces.tokens[first - 1] if first else 0)
                rows.append((n, size, start, end, corpus.sentence_bounds(n)[0] + first, tokens))
        return {"table": np.array(rows, np.int64).reshape(-1, 6)}

    def summary(self, document: int, start: int, end: int) -> str:
        """Return the summary that a row of `table` stands for, on one line."""
        whole = self.corpus.document(document)
        return on_one_line(whole.summary or whole.text[start:end])
