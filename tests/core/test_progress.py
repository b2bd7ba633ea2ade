import re
import sys
import time

import pytest

from longgen.core import progress as module


@pytest.mark.parametrize("terminal", [False, True])
@pytest.mark.parametrize(
    ("total", "done", "shown"),
    [
        (32, 1, r"1 of 32 rows, +[\d.]+ rows/s, [\d:]+ left"),
        (32, 0.0078125, r" of 32 rows, +0\.\d+ rows/s"),
        (2_000_000, 1_500_000, r"1\.50M of 2\.00M rows"),
        (None, 1500, r"Reading: 1\.50k rows, \S+ rows/s\s"),
    ],
)
def test_progress_reads_as_a_count_and_a_rate(monkeypatch, capsys, terminal, total, done, shown):
    monkeypatch.setattr(module, "_QUIET_START_SECONDS", 0.01)
    monkeypatch.setattr(module, "_LOG_EVERY_SECONDS", 0.01)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    with module.progress("Reading", total) as advance:
        time.sleep(0.11)
        advance(done)
    assert re.search(shown, capsys.readouterr().err)
