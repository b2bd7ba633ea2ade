import json

import pytest
from corpusfiles import BOILER, ROOF


def test_json_and_dump(cli, save, tmp_path, tokenizer):
    save("docs/roof.txt", ROOF)
    save("docs/copy.md", ROOF)
    folder = save("docs/rows.jsonl", json.dumps({"id": "b", "note": BOILER}) + "\nbroken\n").parent
    done = cli("corpus", folder, "--text-field", "note", "--holdout", 0, "--json", "--dump", tmp_path / "dump.jsonl")
    result = json.loads(done.stdout)
    assert (done.returncode, result["documents"], result["duplicates"]["exact"]) == (0, 3, 1)
    assert result["longest_row"] == {"train": tokenizer.count(ROOF) + tokenizer.count(BOILER), "held_out": 0}
    assert [(skip["file"], skip["line"]) for skip in result["skipped"]] == [(str(folder / "rows.jsonl"), 2)]
    assert "rows.jsonl, line 2: broken JSON" in done.stderr
    assert len(result["sample_groups"][0]) == 2
    dumped = map(json.loads, (tmp_path / "dump.jsonl").read_text("utf-8").splitlines())
    assert {row["id"]: row["text"] for row in dumped} == {"copy.md": ROOF, "roof.txt": ROOF, "b": BOILER}


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--strict"], "empty.txt: the file is empty"),
        (["--holdout", "15"], "holdout: Input should be less than or equal to 1"),
        (["--encoding", "ansi-x"], "'ansi-x' is not an encoding"),
        (["--dump", "docs/roof.txt"], "which is an input"),
    ],
)
def test_bad_input_exits_with_2(cli, save, tmp_path, monkeypatch, flags, message):
    save("docs/empty.txt", "")
    roof = save("docs/roof.txt", ROOF)
    monkeypatch.chdir(tmp_path)
    done = cli("corpus", "docs", *flags)
    assert done.returncode == 2
    assert message in done.stderr
    assert roof.read_text("utf-8") == ROOF
