"""Builds an index: reads the documents, then finds their duplicates, holdout sides, neighbours and questions."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from longgen.core.documents import DOCUMENT_TYPES
from longgen.core.executors import Executor
from longgen.core.progress import progress
from longgen.core.seeding import fingerprint, stable_hash
from longgen.index import store
from longgen.index.building.duplicates import EvalSet, cluster_duplicates
from longgen.index.building.entries import Describer
from longgen.index.building.first_pass import list_parts, read_parts
from longgen.index.building.neighbours import arrange
from longgen.index.building.part_log import PartLog
from longgen.index.building.question_sides import assign_questions
from longgen.index.building.shared_passages import SharedPassages
from longgen.index.building.summary import empty_corpus_error, reading_summary, source_sizes
from longgen.index.building.thread_sides import sides_by_thread
from longgen.index.building.ties import Ties
from longgen.index.building.vectors import Vectors, batches, load_embedder, topic_vectors
from longgen.index.building.writer import IndexWriter
from longgen.index.words import SIGNATURE_SIZE
from longgen.models.tokens import Tokenizer
from longgen.reading.account import ReadingAccount
from longgen.reading.documents import check_options
from longgen.reading.inputs import Input
from longgen.reading.options import CorpusOptions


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
    side_of, threads = sides_by_thread(columns, keys, np.array(writer.thread_links).reshape(-1, 2))
    # Another corpus may hold any one member alone, so a cluster that spans both sides is safe on neither.
    straddling = np.isin(clusters, clusters[side_of != side_of[representatives]])
    straddling[never_copies] = False
    side_of[straddling] = store.NEITHER
    shared = SharedPassages(folder, side_of, np.array(writer.fingerprint_edges))
    if options.cut_shared:
        shared.cut(np.flatnonzero(types == DOCUMENT_TYPES.index("prose")), lengths, tokenizer)
        has_summary[list(shared.shortened)] = 0  # a summary is of the whole text
    shared.save(guard_rows=options.cut_shared)
    columns["tests"].astype(np.bool_).tofile(folder / "tests")
    representatives.tofile(folder / "stand_ins")
    lengths.tofile(folder / "lengths")
    types.tofile(folder / "types")
    (folder / "sources").write_bytes(writer.sources)
    for name in ("collections", "labels"):
        columns[name].tofile(folder / name)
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
    questions = assign_questions(folder, writer, side_of, representatives, shared.shortened, varied)
    for name in store.SCRATCH_STREAMS:
        (folder / name).unlink()

    others = np.delete(keys, never_copies)
    exact = len(others) - len(np.unique(others))
    settings = options.model_dump(include={"holdout", "near_duplicates", "cut_shared"})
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
            "straddling": int(straddling[used].sum()),
        },
        "threads": threads,
        "shared_passages": shared.summary(used),
        "groups": len(writer.groups),
        "types": {name: count for n, name in enumerate(DOCUMENT_TYPES) if (count := int((types == n).sum()))},
        "sources": source_sizes(options.source_names(), np.array(writer.sources)[used], side_of[used], lengths[used]),
        **reading_summary(account, writer, options),
        "collections": len(set(columns["collections"].tolist()) - {0}),
        "summaries": int(has_summary.sum()),
        "questions": questions,
        "varied_question_columns": varied,
    }
    store.seal(folder, summary=summary)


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
