"""Output paths that are loops of links, and single files whose command is killed."""

import os
import signal
import subprocess
import sys

import pytest

import longgen

CONFIG = {"tasks": [{"name": "needle", "source": "world"}], "splits": {"train": {"rows": 2, "lengths": ["1k"]}}}
KILLED_EXPORT = """
import os, signal, sys
from longgen.exporters import export
from longgen.storage import single_files

def write_and_die(dataset, split, form, file):
    file.write_text("half a row")
    os.kill(os.getpid(), signal.SIGKILL)

export._write = write_and_die
if sys.argv[3] == "named":
    single_files._open_unnamed = lambda folder: None
export.export(sys.argv[1], format="jsonl", out=sys.argv[2])
"""


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    longgen.generate(CONFIG, out=(out := tmp_path_factory.mktemp("dataset")))
    return out


@pytest.mark.parametrize("name", ["loop", "loop/below"])
@pytest.mark.parametrize(
    "command",
    [["export", "--format", "jsonl"], ["report"], ["pack", "--window", "2k"], ["filter", "--where", "task=needle"]],
    ids=lambda command: command[0],
)
def test_a_loop_of_links_is_named(cli, dataset, tmp_path, command, name):
    (tmp_path / "loop").symlink_to("back")
    (tmp_path / "back").symlink_to("loop")
    result = cli(command[0], dataset, *command[1:], "--out", tmp_path / name)
    assert result.returncode == 2 and "loop of symbolic links" in result.stderr


@pytest.mark.parametrize("command", [["export", "--format", "jsonl"], ["report"], ["pack", "--window", "2k"]])
def test_the_home_of_an_unknown_user_is_named(cli, dataset, command):
    result = cli(command[0], dataset, *command[1:], "--out", "~nobody-by-this-name/out")
    assert result.returncode == 2 and "unknown user" in result.stderr


def test_an_input_that_is_a_loop_is_named(cli, tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    assert "back to itself" in cli("corpus", tmp_path / "loop").stderr


def kill_export(dataset, out, way):
    assert subprocess.run([sys.executable, "-c", KILLED_EXPORT, dataset, out, way]).returncode == -signal.SIGKILL


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has files with no name")
def test_a_killed_export_leaves_nothing(dataset, tmp_path):
    kill_export(dataset, tmp_path / "rows.jsonl", "unnamed")
    assert os.listdir(tmp_path) == []


def test_where_it_has_to_leave_a_file_the_next_export_deletes_that_and_no_other(dataset, tmp_path):
    kill_export(dataset, tmp_path / "rows[1].jsonl", "named")
    (tmp_path / ".rows[1].jsonl.mine.tmp").write_text("mine")
    assert len(os.listdir(tmp_path)) == 2
    longgen.export(dataset, format="jsonl", out=tmp_path / "rows[1].jsonl")
    assert sorted(os.listdir(tmp_path)) == [".longgen", ".rows[1].jsonl.mine.tmp", "rows[1].jsonl"]
    assert len((tmp_path / "rows[1].jsonl").read_text().splitlines()) == 2
