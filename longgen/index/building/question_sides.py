"""Gives each of the user's own questions to the side of the holdout that can ask it, or counts why none can."""

import json
from array import array
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from longgen.core.seeding import stable_hash
from longgen.index import store
from longgen.index.building.entries import word_hashes
from longgen.index.building.index_writer import IndexWriter
from longgen.index.building.shared_passages import CutDocument
from longgen.index.words import Numbers

_UNUSED = ("no_answer", "missing_documents", "straddling", "test_in_training", "masked", "shared", "repeated")


def _keeps_answer(cut: CutDocument, answers: Sequence[str]) -> bool:
    """Return whether an answer is in what is left of a document, and none was in what was cut."""
    kept, removed = cut.kept.lower(), "\n".join(cut.passages).lower()
    answers = [answer.lower() for answer in answers]
    return any(answer in kept for answer in answers) and not any(answer in removed for answer in answers)


def assign_questions(
    folder: Path,
    writer: IndexWriter,
    sides: NDArray[np.int8],
    representatives: Numbers,
    shortened: Mapping[int, CutDocument],
    varied: Sequence[str],
) -> dict[str, int]:
    """Write each side's questions, and return how many it has, and how many are not used for each reason.

    Args:
        folder: The index.
        writer: What wrote its documents.
        sides: Each document's side.
        representatives: The document that is used for each one's set of copies.
        shortened: The documents that shared passages were cut from.
        varied: The questions' columns that have too many values to break results down by. They are left out.
    """
    counts, keys = Counter(dict.fromkeys((*store.SIDES, *_UNUSED), 0)), writer.keys
    spans = {name: array("q") for name in store.SIDES}
    seen: set[int] = set()
    with (folder / "asked").open("rb") as asked, (folder / "questions").open("wb") as out:
        for line in asked:
            name, text, answers, gold_ids, other_ids, columns, is_test, is_masked = json.loads(line)
            gold, others = ([writer.numbers.get(stable_hash(i), -1) for i in ids] for ids in (gold_ids, other_ids))
            # A near-duplicate may lack the answer, so only an exact copy takes a gold document's place.
            gold = list(
                dict.fromkeys(
                    int(representatives[n]) if n >= 0 and keys[representatives[n]] == keys[n] else n for n in gold
                )
            )
            masked_words = [word for n in gold for word in writer.masked_words.get(n, ())]
            if not answers:
                outcome = "no_answer"
            elif min(gold, default=-1) < 0:
                outcome = "missing_documents"
            elif len({*sides[gold]}) > 1 or sides[gold[0]] == store.NEITHER:
                outcome = "straddling"
            elif is_test and not sides[gold[0]]:
                outcome = "test_in_training"
            elif is_masked or (masked_words and not word_hashes(answers).isdisjoint(masked_words)):
                outcome = "masked"
            elif not all(_keeps_answer(shortened[n], answers) for n in gold if n in shortened):
                outcome = "shared"
            elif (key := stable_hash(f"{sorted(gold)} {' '.join(text.lower().split())} {answers}")) in seen:
                outcome = "repeated"
            else:
                seen.add(key)
                outcome = store.SIDES[side := int(sides[gold[0]])]
                near = [int(n) for n in representatives[[n for n in others if n >= 0]] if sides[n] == side]
                start = out.tell()
                kept = {column: value for column, value in columns.items() if column not in varied}
                out.write(json.dumps([name, text, kept, answers, gold, near]).encode())
                spans[outcome].extend((start, out.tell()))
            counts[outcome] += 1
    for name, values in spans.items():
        (folder / f"{name}.questions").write_bytes(values)
    return dict(counts)
