"""Texts with a long run of one thing. Work that grew with the square of its length would not end."""

import pytest

from longgen.reading.dates import parse_date
from longgen.reading.links import addresses_in, imports_of
from longgen.reading.repositories import git_ignored

RUN = 300_000


@pytest.mark.parametrize(
    ("path", "text", "target"),
    [
        ("lib.rs", "use crate::" + "b::" * RUN + "c;", "b"),
        ("a.go", 'import "' + "a/" * RUN + 'b"', "b/"),
        ("a.py", "from " + "." * RUN + "\nimport b", "b"),
    ],
    ids=["rust", "go", "python"],
)
def test_an_import_of_any_length_has_few_targets(path, text, target):
    [targets] = imports_of(text, path)
    assert len(targets) <= 32 and targets[-1] == target


@pytest.mark.parametrize("run", ["\n" * RUN, " " * RUN + "?"], ids=["lines", "spaces"])
def test_a_table_of_contents_may_have_a_long_gap(run):
    assert addresses_in(f".. toctree::\n{run}\n  ?\n  usage\n") == ["usage"]


def test_a_gitignore_may_have_a_row_of_stars(tmp_path):
    (tmp_path / ".gitignore").write_text("*" * 60 + ".log\n" + "*?" * 20 + ".tmp\n\\***x\n")
    kept = {"a_rather_long_name_for_a_file_of_code.py", "short.tmp", "ax"}
    ignored = {"a.log", "a_name_of_over_twenty_letters.tmp", "*ax"}
    assert git_ignored(tmp_path, kept | ignored) == ignored


def test_a_huge_number_of_hours_is_no_date():
    assert parse_date("5" * 29 + "h") is None
