"""Builds an index: reads the documents, then finds their duplicates, holdout sides, neighbours and questions."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from longgen.core.documents import DOCUMENT_TYPES
from longgen.core.executors import Executor
from longgen.core.progress import progress
from longgen.core.seeding import fingerprint, stable_hash
from longgen.index import store
from longgen.index.building.clusters import cluster_duplicates, sides_by_thread
from longgen.index.building.distinct_titles import settle_titles
from longgen.index.building.first_pass import CorpusFiles, describe_corpus
from longgen.index.building.index_writer import IndexWriter
from longgen.index.building.link_graph import Ties
from longgen.index.building.neighbours import arrange
from longgen.index.building.question_sides import assign_questions
from longgen.index.building.shared_passages import SharedPassages
from longgen.index.building.summary import empty_corpus_error, reading_summary, source_sizes
from longgen.index.building.vectors import Vectors, batches, load_embedder, topic_vectors
from longgen.index.words import SIGNATURE_SIZE
from longgen.models.tokens import Tokenizer
from longgen.reading.account import ReadingAccount
from longgen.reading.document_reader import check_options
from longgen.reading.options import CorpusOptions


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
    with IndexWriter(folder, options) as writer:
        for item in describe_corpus(files, options, tokenizer, account, executor):
            writer.add(item)
    check_options(files.inputs, account)
    if not writer.keys:
        raise empty_corpus_error(files.inputs, account, writer)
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
    settle_titles(folder, np.flatnonzero(columns["can_retitle"]), representatives)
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
            arrays = {**arrangement._asdict(), "documents": members, "summarised": members[has_summary[members] == 1]}
            for part, values in arrays.items():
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
    edges, text, parts = store.map_numbers(folder / "rows")[store.TEXT :: store.ROW], store.Text(folder / "text"), []
    with progress("Embedding", len(edges) - 1, "documents") as advance:
        for first, last in batches(len(edges) - 1, 16):
            parts.append(embed([text.read(*span)[:3000] for span in pairwise(edges[first : last + 1].tolist())]))
            advance(last - first)
    return np.concatenate(parts)
