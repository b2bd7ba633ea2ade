"""Tells kinds of prose apart by the questions that the tasks find in them, and lists the tasks that suit each."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from longgen.core.resources import cache_dir
from longgen.core.seeding import fingerprint
from longgen.index import store
from longgen.index.corpus import Corpus, open_corpus
from longgen.index.side import Side
from longgen.models.tokens import Tokenizer
from longgen.reading.options import CorpusOptions, CorpusPath
from longgen.tasks.registry import find_task

_COUNTED_LENGTH = 8192
_FEWEST_QUESTIONS = 3
"""Fewer may be an accident in any text."""
_LONG_WORK_TOKENS = 8192
_MOST_TOKENS_COUNTED, _SAMPLE_TOKENS, _FEWEST_SAMPLED = 3_000_000, 300_000, 10
_MOST_FILES_SORTED, _LEAST_SHARE_APART = 200, 0.05


class Kind(NamedTuple):
    """A kind of prose.

    Attributes:
        name: What a user would call it.
        shares: Its tasks with their relative shares, the best first.
        density: The questions that its best task must find in each 10,000 tokens of a source.
        worth: How many times the usual share of the rows it gets. Its readers would really ask some kinds' questions.
    """

    name: str
    shares: Mapping[str, int]
    density: float = 0
    worth: int = 1


_STRUCTURED = (
    Kind("contracts or manuals", {"clauses": 18, "quote": 1, "mentions": 1}, 2, worth=2),
    Kind("reports with tables", {"figures": 18, "quote": 1, "mentions": 1}, 10, worth=2),
)
"""A part of such a document is of little use without the rest."""
_TRANSCRIPTS = Kind("transcripts", {"speakers": 14, "quote": 3, "digest": 2, "mentions": 1}, 8)
_COUNTED = (*_STRUCTURED, _TRANSCRIPTS)
_ARTICLES = Kind("articles", {"digest": 7, "quote": 6, "versions": 4, "mentions": 2, "reconstruction": 1})
_NARRATIVE = Kind("books or other prose", {"quote": 10, "digest": 6, "mentions": 2, "reconstruction": 2})
_REVISIONS = Kind("revisions", {"versions": 18, "quote": 2})
_WITH_QUESTIONS = Kind("documents with questions", {"document_qa": 16, "quote": 2, "digest": 1, "mentions": 1}, worth=2)
_MOST_FIGURES_IN_NARRATIVE = 0.5
"""The questions on sentences with figures that `versions` finds in each 10,000 tokens."""


def _sides(corpus: Corpus, source: str) -> list[Side]:
    return [corpus.side(held_out, [source], ["prose"]) for held_out in (False, True)]


def _density(corpus: Corpus, sides: Sequence[Side], task: str) -> float:
    """Return the distinct questions that a task finds in each 10,000 tokens of some documents."""
    task_class = find_task(task)
    counter = task_class(task_class.options_type(name=task, source="corpus"))
    found = sum(counter.count_questions(corpus, side, _COUNTED_LENGTH) or 0 for side in sides if side.tokens)
    return 10_000 * found / sum(side.tokens for side in sides) if found >= _FEWEST_QUESTIONS else 0


def find_kinds(corpus: Corpus, sources: Sequence[str], tokenizer: Tokenizer) -> dict[str, list[Kind]]:
    """Return the kinds of prose in each source. One with no prose, such as a folder of pictures, is left out."""
    kinds = {}
    sources = [source for source in sources if any(side.tokens for side in _sides(corpus, source))]
    for source in sources:
        train = corpus.side(False, [source])
        if train.questions or any(map(corpus.is_revision, train.documents[:1])):
            kinds[source] = [_WITH_QUESTIONS if train.questions else _REVISIONS]
    if counted := [source for source in sources if source not in kinds]:
        sample = _sample(corpus, counted, tokenizer) if corpus.lengths.sum() > _MOST_TOKENS_COUNTED else corpus
        kinds |= {source: _counted_kinds(sample, _sides(sample, source)) for source in counted}
    return {source: kinds[source] for source in sources}


def _counted_kinds(corpus: Corpus, sides: Sequence[Side]) -> list[Kind]:
    kinds = [kind for kind in _COUNTED if _density(corpus, sides, next(iter(kind.shares))) >= kind.density]
    return kinds or [_ARTICLES if _density(corpus, sides, "versions") > _MOST_FIGURES_IN_NARRATIVE else _NARRATIVE]


def sort_files(corpus: Corpus, source: str, folder: str) -> list[tuple[list[Kind], list[str]]]:
    """Return each kind of prose in a source's folder with its files, or nothing if they are best left together.

    That is so if they are many or nearly all of one kind, or if they hold the parts of a work or the user's questions.
    """
    sides, files = _sides(corpus, source), defaultdict[str, list[int]](list)
    if corpus.lengths.sum() > _MOST_TOKENS_COUNTED or corpus.test_ids():
        return []
    if any(side.questions or corpus.collections_of(side) for side in sides):
        return []
    for n in (n for side in sides for n in side.documents.tolist()):
        path = Path(folder, corpus.document(n).path or "")
        files[str(next(place for place in (path, *path.parents) if place.exists()))].append(n)  # perhaps its archive
        if len(files) > _MOST_FILES_SORTED:
            return []

    def only(paths: Sequence[str]) -> list[Side]:
        kept = np.isin(np.arange(len(corpus)), [n for path in paths for n in files[path]])
        return [side.only(kept) for side in sides]

    groups: dict[str | None, list[str]] = defaultdict(list)
    for file in sorted(files):
        kind = _counted_kinds(corpus, only([file]))[0]
        groups[kind.name if kind in _COUNTED else None].append(file)
    tokens = {kind: sum(side.tokens for side in only(paths)) for kind, paths in groups.items()}
    apart = [paths for kind, paths in groups.items() if tokens[kind] >= _LEAST_SHARE_APART * sum(tokens.values())]
    return [(_counted_kinds(corpus, only(paths)), paths) for paths in apart] if apart[1:] else []


def _sample(corpus: Corpus, sources: Sequence[str], tokenizer: Tokenizer) -> Corpus:
    """Index some documents of each source, so that a large corpus is never annotated for tasks that do not suit it."""
    paths = []
    for source in sources:
        documents = np.concatenate([side.documents for side in _sides(corpus, source)])
        step = max(min(int(corpus.lengths[documents].sum()) // _SAMPLE_TOKENS, len(documents) // _FEWEST_SAMPLED), 1)
        records = ({"title": corpus.title(n), "text": corpus.text(n)} for n in documents[::step].tolist())
        file = cache_dir("samples", f"{fingerprint([corpus.fingerprint, source])}.jsonl")
        with store.locked(file.with_suffix(".lock")):
            text = "".join(f"{json.dumps(record)}\n" for record in records)
            if not file.exists() or file.read_text() != text:
                file.write_text(text)
        paths.append(CorpusPath(name=source, path=str(file)))
    return open_corpus(CorpusOptions(paths=paths, holdout=0, redact=None), tokenizer)


def must_stay_whole(kinds: list[Kind]) -> bool:
    """Return whether the best questions on a source would be lost if its documents were split."""
    return any(kind in _STRUCTURED for kind in kinds)


def has_long_works(corpus: Corpus, sources: list[str]) -> bool:
    """Return whether most of some sources' training text lies in long documents, or in the chapters of books."""
    works = Counter[int]()
    for n in corpus.side(False, sources).documents.tolist():
        works[corpus.place_in_work(n)[0]] += corpus.lengths.item(n)
    return 2 * sum(tokens for tokens in works.values() if tokens >= _LONG_WORK_TOKENS) > works.total()
