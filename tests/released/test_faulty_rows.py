"""Rows from release be654ff that have a shortcut and faulty steps: `verify` warns of one, and fails the other.

The archive holds what that release generated from this config:

    tasks: [{name: entity_tracking, source: world, scenarios: [shipping], questions: [all], worked: true}]
    splits: {train: {rows: 110, lengths: [1536]}}
"""

import tarfile
from pathlib import Path

import longgen


def test_their_wrong_steps_fail_and_their_shortcut_is_found(tmp_path):
    with tarfile.open(Path(__file__).with_name("be654ff-faulty.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    report = longgen.verify(tmp_path / "faulty")
    assert not report["ok"] and report["resolved"] == report["worked_answers"] == 110
    assert report["failed"] == {"steps": 12}
    line = report["audit"]["entity_tracking"]
    assert not line["cells_ok"] and all(cell["learned"] > cell["chance"] + 0.25 for cell in line["cells"])
