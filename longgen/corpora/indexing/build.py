"""Builds an index: reads the documents, then finds their duplicates, holdout sides, neighbours and questions."""

import json
from array import array
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from longgen.core.documents import DOCUMENT_TYPES
from longgen.core.errors import InputError
from longgen.core.progress import progress
from longgen.core.seeding import fingerprint, stable_hash
from longgen.corpora.indexing import store
from longgen.corpora.indexing.duplicates import EvalSet, cluster_duplicates
from longgen.corpora.indexing.embedding import load_embedder
from longgen.corpora.indexing.neighbours import Numbers, arrange
from longgen.corpora.indexing.ties import Ties
from longgen.corpora.indexing.vectors import Vectors, batches, topic_vectors
from longgen.corpora.indexing.words import SIGNATURE_SIZE
from longgen.corpora.indexing.writer import IndexWriter
from longgen.corpora.options import CorpusOptions
from longgen.corpora.reading.documents import DocumentReader
from longgen.corpora.reading.inputs import Input
from longgen.corpora.reading.meter import metered
from longgen.corpora.reading.read_document import ReadDocument
from longgen.io.files import public_url
from longgen.io.limits import Skip
from longgen.io.locations import is_url
from longgen.tokens import Tokenizer

MOST_LISTED = 1000
_NEITHER = -1


class Skips:
    """Counts the skipped files and lines, and lists the first of them. With `strict`, a skip is an error."""

    def __init__(self, strict: bool) -> None:
        self.strict = strict
        self.listed: list[Skip] = []
        self.count = 0

    def __call__(self, skip: Skip) -> None:
        if self.strict:
            raise InputError(f"{str(skip).rstrip('?')}. Mend or remove it, or turn strict off to skip it.")
        self.count += 1
        if len(self.listed) < MOST_LISTED:
            self.listed.append(skip)


def build_index(
    folder: Path,
    inputs: Sequence[Input],
    evals: Sequence[Input],
    options: CorpusOptions,
    tokenizer: Tokenizer,
    skips: Skips,
) -> None:
    """Write the index of `inputs` into an empty folder, leaving out documents that overlap `evals`."""
    embed = load_embedder(options.embedding_model) if options.embedding_model else None
    with IndexWriter(folder, options, tokenizer, EvalSet(evals)) as writer, metered(inputs) as (watched, tick):
        reader = DocumentReader(skips, options.holdout)
        for item in reader.read(watched):
            if isinstance(item, ReadDocument):
                writer.add(item)
                tick()
            else:
                writer.add_question(item)
    if not writer.keys:
        raise _empty_corpus_error(inputs, skips, reader, writer)
    keys, lengths = np.array(writer.keys), np.array(writer.lengths)
    signatures = np.fromfile(folder / "signatures", np.uint16).reshape(-1, SIGNATURE_SIZE)
    clusters = cluster_duplicates(keys, signatures, options.near_duplicates)
    del signatures
    # One document represents each cluster of duplicates: one with a summary if possible, and then the longest.
    order = np.lexsort((keys, -lengths, -np.array(writer.summarised), clusters))
    representatives = order[np.unique(clusters[order], return_index=True)[1]][clusters]
    types = np.array(writer.types)
    # Revisions are meant to be alike, and a table's blocks may be.
    never_copies = np.flatnonzero(np.array(writer.revisions, bool) | (types == DOCUMENT_TYPES.index("table")))
    representatives[never_copies] = never_copies
    used = np.unique(representatives)
    # Another corpus may hold any one member alone, so a cluster that spans both sides is safe on neither.
    side_of = np.array(writer.held)
    straddling = np.isin(clusters, clusters[side_of != side_of[representatives]])
    straddling[never_copies] = False
    side_of[straddling] = _NEITHER
    representatives.tofile(folder / "stand_ins")
    lengths.tofile(folder / "lengths")
    for name in ("collections", "types", "sources", "labels"):
        (folder / name).write_bytes(getattr(writer, name))
    np.intersect1d(*writer.sentences).astype(np.uint64).tofile(folder / "shared_sentences")
    writer.graph.resolve()
    ranks = writer.graph.ranks(len(keys))
    ranks.tofile(folder / "ranks")
    ties = Ties(writer.graph, len(keys))

    with progress("Comparing", len(keys), "documents") as advance:
        vectors = topic_vectors(folder / "terms", np.array(writer.term_edges), used, advance)
    if embed:
        vectors = np.hstack([vectors, _embedded(folder, embed)])
    places = np.zeros(len(keys), np.int64)
    sides = {}
    with progress("Grouping", len(used), "documents") as advance:
        for side, name in enumerate(store.SIDES):
            members = used[side_of[used] == side]
            arrangement = arrange(vectors, members, np.array(writer.groups)[members], ties, advance)
            places[arrangement.tour] = np.arange(len(members))
            summarised = members[np.array(writer.summarised, bool)[members]]
            for part, values in {
                **arrangement._asdict(),
                "documents": members,
                "summarised": summarised,
            }.items():
                values.tofile(folder / f"{name}.{part}")
            sides[name] = {"documents": len(members), "tokens": int(lengths[members].sum())}
    places[representatives].tofile(folder / "places")
    varied = sorted(name for name, values in writer.column_values.items() if len(values) > store.MOST_COLUMN_VALUES)
    questions = _assign_questions(folder, writer.numbers, keys, side_of, representatives, varied)
    for name in ("terms", "signatures", "asked"):
        (folder / name).unlink()

    others = np.delete(keys, never_copies)
    exact = len(others) - len(np.unique(others))
    settings = options.model_dump(include={"holdout", "near_duplicates"})
    embedded = stable_hash(vectors.tobytes().hex()) if embed else None
    structure = [ranks.tobytes().hex(), sorted(writer.graph.edges.items()), ties.folders.tobytes().hex()]
    summary: dict[str, Any] = {
        "fingerprint": fingerprint(
            [store.VERSION, writer.digest.hexdigest(), tokenizer.fingerprint, settings, embedded, structure]
        ),
        "documents": len(keys),
        "tokens": int(lengths.sum()),
        "sides": sides,
        "duplicates": {
            "exact": exact,
            "near": len(keys) - len(used) - exact,
            "straddling": int((side_of[used] == _NEITHER).sum()),
        },
        "groups": len(writer.group_names),
        "types": {name: count for n, name in enumerate(DOCUMENT_TYPES) if (count := int((types == n).sum()))},
        "sources": _sources(options.source_names(), np.array(writer.sources)[used], side_of[used], lengths[used]),
        "tables": reader.tables.summary(),
        "left_out": dict(sorted(reader.left_out.items())),
        "cleaned": {name: reader.finisher.counts[name] for name in ("changed", "dropped")},
        "mostly_markup": {
            "documents": reader.finisher.counts["markup"],
            "first": list(map(writer.public, reader.finisher.markup)),
        },
        "collections": len(set(writer.collections) - {0}),
        "summaries": sum(writer.summarised),
        "questions": questions,
        "varied_question_columns": varied,
        "defused_special_tokens": writer.counts["defused"],
        "renamed_ids": writer.counts["renamed_ids"],
        "unclear_dates": reader.counts["unclear_dates"],
        "guessed_encodings": {
            name: {"files": len(labels), "first": labels[:5]} for name, labels in sorted(reader.guessed.items())
        },
        "redacted": dict(+writer.redacted),
        "excluded": len(writer.excluded),
        "excluded_ids": writer.excluded[:MOST_LISTED],
        "warnings": len(reader.warnings),
        "warned": [asdict(warning) for warning in reader.warnings[:MOST_LISTED]],
        "skips": skips.count,
        "skipped": [asdict(skip) for skip in sorted(skips.listed, key=lambda skip: (skip.file, skip.line or 0))],
    }
    sizes = {path.name: path.stat().st_size for path in folder.iterdir()}
    (folder / store.SUMMARY).write_text(json.dumps({"version": store.VERSION, "sizes": sizes, "summary": summary}))


def _sources(names: Sequence[str], sources: Numbers, side_of: NDArray[np.int8], lengths: Numbers) -> dict[str, Any]:
    """Return each named source's documents and tokens on each side."""

    def size(own: NDArray[np.bool_]) -> dict[str, int]:
        return {"documents": int(own.sum()), "tokens": int(lengths[own].sum())}

    return {
        name: {side: size((sources == n) & (side_of == held_out)) for held_out, side in enumerate(store.SIDES)}
        for n, name in enumerate(names)
    }


def _empty_corpus_error(
    inputs: Sequence[Input], skips: Skips, reader: DocumentReader, writer: IndexWriter
) -> InputError:
    where = ", ".join(public_url(e.source.path) if is_url(e.source.path) else e.source.path for e in inputs[:5])
    causes = [str(skip) for skip in skips.listed[:10]]
    if skips.count > len(causes):
        causes.append(f"and {skips.count - len(causes):,} more skips")
    if writer.excluded:
        causes.append(f"{len(writer.excluded):,} documents overlap corpus.exclude")
    causes += [
        f"{count:,} files were left out ({why}); set keep_generated to read them"
        for why, count in reader.left_out.items()
    ]
    if dropped := reader.finisher.counts["dropped"]:
        causes.append(f"the cleaning function dropped {dropped:,} documents")
    if not causes and writer.counts["asked"]:
        causes.append("it holds only questions; add the documents that they name")
    details = "".join(f"\n  {cause}" for cause in causes) or " Give files or folders that hold text."
    return InputError(f"The corpus is empty: no document could be read from {where}.{details}")


def _embedded(folder: Path, embed: Callable[[Sequence[str]], Vectors]) -> Vectors:
    rows = np.fromfile(folder / "rows", np.int64).reshape(-1, store.ROW)
    parts = []
    with (folder / "text").open("rb") as text, progress("Embedding", len(rows) - 1, "documents") as advance:
        for first, last in batches(len(rows) - 1, 16):
            starts = []
            for start, end in pairwise(rows[first : last + 1, store.TEXT]):
                text.seek(start)
                starts.append(text.read(min(end - start, 3000)).decode(errors="ignore"))
            parts.append(embed(starts))
            advance(last - first)
    return np.concatenate(parts)


def _assign_questions(
    folder: Path,
    numbers: dict[int, int],
    keys: NDArray[np.uint64],
    side_of: NDArray[np.int8],
    representatives: Numbers,
    varied: Sequence[str],
) -> dict[str, int]:
    """Give each question to the side that holds all its gold documents, or count why it has none.

    Its columns go with it, except the `varied` ones, which have too many values to break results down by.
    """
    counts = Counter(dict.fromkeys((*store.SIDES, "no_answer", "missing_documents", "straddling"), 0))
    spans = {name: array("q") for name in store.SIDES}
    with (folder / "asked").open("rb") as asked, (folder / "questions").open("wb") as out:
        for line in asked:
            name, text, answers, gold_ids, other_ids, columns = json.loads(line)
            gold, others = ([numbers.get(stable_hash(i), -1) for i in ids] for ids in (gold_ids, other_ids))
            # A near-duplicate may lack the answer, so only an exact copy takes a gold document's place.
            gold = list(
                dict.fromkeys(
                    int(representatives[n]) if n >= 0 and keys[representatives[n]] == keys[n] else n for n in gold
                )
            )
            if not answers:
                outcome = "no_answer"
            elif min(gold, default=-1) < 0:
                outcome = "missing_documents"
            elif len({*side_of[gold]}) > 1 or side_of[gold[0]] == _NEITHER:
                outcome = "straddling"
            else:
                outcome = store.SIDES[side := int(side_of[gold[0]])]
                near = [int(n) for n in representatives[[n for n in others if n >= 0]] if side_of[n] == side]
                start = out.tell()
                kept = {column: value for column, value in columns.items() if column not in varied}
                out.write(json.dumps([name, text, kept, answers, gold, near]).encode())
                spans[outcome].extend((start, out.tell()))
            counts[outcome] += 1
    for name, values in spans.items():
        (folder / f"{name}.questions").write_bytes(values)
    return dict(counts)
