"""Builds an index: reads the documents, then finds their duplicates, holdout sides, neighbours and questions."""

import json
from array import array
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from longgen.core.checksums import with_checksum
from longgen.core.documents import DOCUMENT_TYPES
from longgen.core.executors import Executor
from longgen.core.progress import progress
from longgen.core.seeding import fingerprint, stable_hash
from longgen.corpora.indexing import store
from longgen.corpora.indexing.duplicates import EvalSet, cluster_duplicates
from longgen.corpora.indexing.embedding import load_embedder
from longgen.corpora.indexing.entries import Describer
from longgen.corpora.indexing.first_pass import list_parts, read_parts
from longgen.corpora.indexing.neighbours import arrange
from longgen.corpora.indexing.part_log import PartLog
from longgen.corpora.indexing.summary import empty_corpus_error, reading_summary, source_sizes
from longgen.corpora.indexing.ties import Ties
from longgen.corpora.indexing.vectors import Vectors, batches, topic_vectors
from longgen.corpora.indexing.words import SIGNATURE_SIZE, Numbers
from longgen.corpora.indexing.writer import IndexWriter
from longgen.corpora.options import CorpusOptions
from longgen.corpora.reading.account import ReadingAccount
from longgen.corpora.reading.documents import check_options
from longgen.corpora.reading.inputs import Input
from longgen.tokens import Tokenizer

_NEITHER = -1


class CorpusFiles(NamedTuple):
    """A corpus's files, and where what they gave is kept.

    Attributes:
        inputs: Its entries.
        evals: The eval sets that its documents may not overlap.
        states: For each of `inputs`, something that changes when its documents could.
        identity: All else that the documents depend on.
        log: The log of parts, which the caller has locked.
    """

    inputs: Sequence[Input]
    evals: Sequence[Input]
    states: Sequence[object]
    identity: object
    log: Path


def _write_documents(
    folder: Path,
    files: CorpusFiles,
    options: CorpusOptions,
    tokenizer: Tokenizer,
    account: ReadingAccount,
    executor: Executor,
) -> IndexWriter:
    """Read the parts that are new, then write all the documents in order."""
    parts = list_parts(files.inputs, files.states, files.identity)
    with PartLog(files.log) as log, IndexWriter(folder, options) as writer:
        if new := list({part.key: part for part in parts if part.key not in log}.values()):
            read_parts(new, files.inputs, options, Describer(options, tokenizer, EvalSet(files.evals)), log, executor)
        for items, own_account in (frame for part in parts for frame in log.read(part.key)):
            for item in items:
                writer.add(item)
            account.add(own_account or {})
        log.close_keeping([part.key for part in parts])
    check_options(files.inputs, account)
    if not writer.keys:
        raise empty_corpus_error(files.inputs, account, writer)
    return writer


def build_index(
    folder: Path,
    files: CorpusFiles,
    options: CorpusOptions,
    tokenizer: Tokenizer,
    account: ReadingAccount,
    executor: Executor,
) -> None:
    """Write a corpus's index into an empty folder. `account` holds what listing its files skipped."""
    embed = load_embedder(options.embedding_model) if options.embedding_model else None
    writer = _write_documents(folder, files, options, tokenizer, account, executor)
    keys, columns = np.array(writer.keys), writer.columns()
    lengths, types, has_summary = columns["lengths"], columns["types"].astype(np.int8), columns["summarised"]
    signatures = np.fromfile(folder / "signatures", np.uint16).reshape(-1, SIGNATURE_SIZE)
    clusters = cluster_duplicates(keys, signatures, options.near_duplicates)
    del signatures
    # One document represents each cluster of duplicates: one with a summary if possible, and then the longest.
    order = np.lexsort((keys, -lengths, -has_summary, clusters))
    representatives = order[np.unique(clusters[order], return_index=True)[1]][clusters]
    # Revisions are meant to be alike, and a table's blocks may be.
    never_copies = np.flatnonzero((columns["revisions"] == 1) | (types == DOCUMENT_TYPES.index("table")))
    representatives[never_copies] = never_copies
    used = np.unique(representatives)
    # Another corpus may hold any one member alone, so a cluster that spans both sides is safe on neither.
    side_of = columns["held"].astype(np.int8)
    straddling = np.isin(clusters, clusters[side_of != side_of[representatives]])
    straddling[never_copies] = False
    side_of[straddling] = _NEITHER
    representatives.tofile(folder / "stand_ins")
    lengths.tofile(folder / "lengths")
    types.tofile(folder / "types")
    (folder / "sources").write_bytes(writer.sources)
    for name in ("collections", "labels"):
        columns[name].tofile(folder / name)
    np.intersect1d(*writer.sentences).astype(np.uint64).tofile(folder / "shared_sentences")
    writer.graph.resolve()
    ranks = writer.graph.ranks(len(keys))
    ranks.tofile(folder / "ranks")
    ties = Ties(writer.graph, len(keys))

    with progress("Comparing", len(keys), "documents") as advance:
        vectors = topic_vectors(folder / "terms", np.array(writer.term_edges), used, advance, executor.threads())
    if embed:
        vectors = np.hstack([vectors, _embedded(folder, embed)])
    places = np.zeros(len(keys), np.int64)
    sides = {}
    with progress("Grouping", len(used), "documents") as advance:
        for side, name in enumerate(store.SIDES):
            members = used[side_of[used] == side]
            arrangement = arrange(vectors, members, columns["groups"][members], ties, advance, executor)
            places[arrangement.tour] = np.arange(len(members))
            summarised = members[has_summary[members] == 1]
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
        "groups": len(writer.groups),
        "types": {name: count for n, name in enumerate(DOCUMENT_TYPES) if (count := int((types == n).sum()))},
        "sources": source_sizes(options.source_names(), np.array(writer.sources)[used], side_of[used], lengths[used]),
        **reading_summary(account, writer, options),
        "collections": len(set(columns["collections"].tolist()) - {0}),
        "summaries": int(has_summary.sum()),
        "questions": questions,
        "varied_question_columns": varied,
    }
    checksums = {path.name: store.file_checksum(path) for path in sorted(folder.iterdir())}
    stored = with_checksum({"version": store.VERSION, "checksums": checksums, "summary": summary})
    (folder / store.SUMMARY).write_text(json.dumps(stored))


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
