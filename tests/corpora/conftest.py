import json

import pytest

from longgen.core.documents import Document
from longgen.index.corpus import open_corpus
from longgen.reading.account import ReadingAccount
from longgen.reading.document_reader import DocumentReader, check_options
from longgen.reading.inputs import list_inputs
from longgen.reading.options import CorpusOptions


@pytest.fixture
def save(tmp_path):
    """Write bytes, text, or a list of rows as JSONL."""

    def write(name, content):
        if isinstance(content, list):
            content = "".join(json.dumps(row) + "\n" for row in content)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read():
    """The documents and the skips of some paths, with no index."""

    def run(paths, **options):
        account = ReadingAccount()
        inputs = list_inputs(CorpusOptions(paths=paths, **options).sources(), account.skip)
        documents = [item for item in DocumentReader(account).read(inputs) if isinstance(item, Document)]
        check_options(inputs, account)
        return documents, account.skipped

    return run


@pytest.fixture
def texts(read, save):
    """The texts of one file, which must be read with no skip."""

    def run(name, content, **options):
        documents, skips = read(save(name, content), **options)
        assert skips == []
        return [document.text for document in documents]

    return run


@pytest.fixture
def shown(save):
    """The text of a file that holds one document, and its warnings joined into one string."""

    def run(name, content):
        account = ReadingAccount(strict=True)
        inputs = list_inputs(CorpusOptions(paths=save(name, content)).sources(), account.skip)
        [document] = DocumentReader(account).read(inputs)
        return document.text, "; ".join(warning.reason for warning in account.warnings)

    return run


@pytest.fixture
def index(tokenizer):
    return lambda paths, **options: open_corpus(CorpusOptions(paths=paths, **options), tokenizer)
