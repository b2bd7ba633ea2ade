import re
from pathlib import Path

import longgen

ROOT = Path(__file__).parents[2]


def test_the_example_task_generates_verifies_and_scores(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples/custom_task")
    longgen.generate(ROOT / "examples/custom_task/config.yaml", out=tmp_path)
    report = longgen.verify(tmp_path)
    assert report["ok"] and report["resolved"] == 50 and report["audit"]["heaviest"]["chance"] == 0.125


def test_the_gallery_has_every_task_and_source_that_needs_no_model():
    shown = set(re.findall(r"^## (\w+) \((\w+)", (ROOT / "docs/gallery.md").read_text("utf-8"), re.MULTILINE))
    assert shown == {(t["name"], s) for t in longgen.tasks()["tasks"] for s in t["sources"] if not t["needs_model"]}


def test_links_between_pages_lead_somewhere():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\(([\w./-]+)[)#]", page.read_text("utf-8"))]
    assert len(links) > 20
    assert [link for page, link in links if not (page.parent / link).exists()] == []
