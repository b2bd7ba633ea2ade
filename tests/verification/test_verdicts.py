"""`verify` and the report say the same of the audit, and claim no more than it showed."""

import re

import longgen


def generate(path, task, **split):
    longgen.generate({"tasks": [task], "splits": {"test": {"lengths": ["1k"], **split}}}, out=path)
    return path


def audit_in_report(dataset, tmp_path):
    longgen.report(dataset, out=tmp_path / "report.html")
    return re.search(r'(?s)<section id="audit">.*?</section>', (tmp_path / "report.html").read_text())[0]


def test_a_shortcut_is_not_followed_by_all_checks_passed(tmp_path, cli):
    dataset = generate(
        tmp_path / "d", {"name": "needle", "source": "world", "depths": [0], "unanswerable": 0}, rows=110
    )
    said = cli("verify", dataset)
    assert said.returncode == 0 and "SHORTCUT" in said.stdout and "All checks passed" not in said.stdout
    assert said.stdout.splitlines()[-1].startswith("No check failed, but the audit found a shortcut on needle.")
    assert '<b class="bad">No check failed, but the audit found a shortcut' in audit_in_report(dataset, tmp_path)


def test_a_pair_s_other_lengths_are_not_other_questions(tmp_path):
    task = {"name": "needle", "source": "world", "unanswerable": 0}
    line = longgen.verify(generate(tmp_path, task, rows=120, lengths=[1024, 1200, 1400], paired=True))["audit"][
        "needle"
    ]
    assert (line["rows"], line["questions"], line["verdict"]) == (120, 40, "too few to judge")
    assert line["solvers"]["no_context"] == 0 and line["ok"]


def test_the_report_calls_too_few_too_few_and_counts_gaps_apart_from_rows(tmp_path):
    dataset = generate(tmp_path / "d", "reconstruction", rows=14, lengths=["4k"])
    line = longgen.verify(dataset)["audit"]["reconstruction"]
    assert line["rows"] == 14 and 30 < line["questions"] < 100
    shown = " ".join(audit_in_report(dataset, tmp_path).split())
    assert f'<td class="note">too few to judge</td> <td>14</td><td>{line["questions"]}</td>' in shown
    assert "none found" not in shown
