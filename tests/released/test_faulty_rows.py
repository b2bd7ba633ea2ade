"""Rows from release be654ff that have a shortcut and faulty steps still verify, with a warning for each.

The archive holds what that release generated from this config:

    tasks: [{name: entity_tracking, source: world, scenarios: [shipping], questions: [all], worked: true}]
    splits: {train: {rows: 110, lengths: [1536]}}
"""

import tarfile
from pathlib import Path

import longgen


def test_they_verify_with_warnings(tmp_path):
    with tarfile.open(Path(__file__).with_name("be654ff-faulty.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    report = longgen.verify(tmp_path / "faulty")
    assert report["ok"] and report["resolved"] == report["worked_answers"] == 110
    assert [note for note in report["notes"] if "do not reach their answer" in note and "(12 rows)" in note]
    line = report["audit"]["entity_tracking"]
    assert not line["cells_ok"] and all(cell["learned"] > cell["chance"] + 0.25 for cell in line["cells"])
