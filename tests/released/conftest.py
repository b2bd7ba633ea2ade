import shutil
import tarfile
from pathlib import Path

import pytest


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """The working folder, filled with what release be654ff wrote. write_fixtures.py says what each part is."""
    with tarfile.open(Path(__file__).with_name("be654ff.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    # The example task's code takes the changelog's upgrade steps. Its config, wording and rows stay as they were.
    shutil.copy(Path(__file__).parents[2] / "examples/custom_task/heaviest.py", tmp_path / "example_task")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path / "example_task")
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    return tmp_path
