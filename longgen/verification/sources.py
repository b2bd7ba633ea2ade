"""The corpus that a dataset was made from, for the labels that are proved against their source."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from longgen.core.executors import Executor
from longgen.index.corpus import Corpus, open_corpus
from longgen.models.tokens import Tokenizer
from longgen.reading.options import CorpusOptions
from longgen.storage.dataset import StoredDataset


class SourceDocuments:
    """Finds the documents of a corpus by the ids that rows list."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {self._corpus.doc_id(n): n for n in range(len(self._corpus))}

    def texts(self, doc_ids: Sequence[str]) -> list[str]:
        """Return the whole text of each of these documents that the corpus has."""
        return [self._corpus.passage(self._numbers[name]).text for name in doc_ids if name in self._numbers]

    def test_ids(self) -> set[str]:
        """Return the ids of the documents that are from the user's own test files."""
        return self._corpus.test_ids()


def open_sources(
    dataset: StoredDataset, paths: Sequence[str | Path], tokenizer: Tokenizer, executor: Executor
) -> SourceDocuments:
    """Read a dataset's corpus as its config did: from `paths`, or if there are none, from where it was then."""
    saved = dict(dataset.manifest.get("config", {}).get("corpus") or {})
    if paths:
        entries = saved.get("paths") or []
        entries = entries if len(entries) == len(paths) else [{}] * len(paths)
        saved["paths"] = [{**entry, "path": str(path)} for entry, path in zip(entries, paths, strict=True)]
    saved["embedding_model"] = None  # it changes no document's text or id, and its files may be gone
    if not (dataset.manifest.get("corpus") or {}).get("excluded") or not saved.get("cut_shared"):
        saved["exclude"] = []  # nor does this, unless it took away training documents that passages would be cut for
    # A config that was saved without these keys read its documents with no such change.
    saved.setdefault("cut_shared", False)
    saved["redact"] = saved.get("redact") and {"secrets": False, **saved["redact"]}
    return SourceDocuments(open_corpus(CorpusOptions.model_validate(saved), tokenizer, executor))
