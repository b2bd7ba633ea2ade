import re
import shutil
import tomllib
from pathlib import Path

import longgen

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_example_task_generates_verifies_and_scores(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples/custom_task")
    longgen.generate(ROOT / "examples/custom_task/config.yaml", out=tmp_path)
    report = longgen.verify(tmp_path)
    assert report["ok"] and report["resolved"] == 50 and report["audit"]["heaviest"]["chance"] == 0.125


def test_the_tutorials_config_is_generated_verified_and_packed(tmp_path):
    tutorial = (ROOT / "docs/tutorial.md").read_text("utf-8")
    (config,) = re.findall(r"^```yaml\n(.*?)^```$", tutorial, re.MULTILINE | re.DOTALL)
    (tmp_path / "speeches").mkdir()
    shutil.copy(ROOT / "data/state-of-the-union.jsonl.gz", tmp_path / "speeches")
    (tmp_path / "speeches.yaml").write_text(config, "utf-8")
    assert longgen.generate(tmp_path / "speeches.yaml", out=tmp_path / "dataset")["ok"]
    report = longgen.verify(tmp_path / "dataset")
    assert report["ok"] and f"re-solved {report['resolved']}." in tutorial
    assert longgen.pack(tmp_path / "dataset", window="8k", out=tmp_path / "packed")["examples"] == 120


def test_the_gallery_has_every_task_and_source_that_needs_no_model():
    shown = set(re.findall(r"^## (\w+) \((\w+)", (ROOT / "docs/gallery.md").read_text("utf-8"), re.MULTILINE))
    assert shown == {(t["name"], s) for t in longgen.tasks()["tasks"] for s in t["sources"] if not t["needs_model"]}


def test_the_gallery_marks_a_row_of_each_task_that_a_model_writes():
    shown = re.findall(r"^### (\w+) \(\w+, model-written", (ROOT / "docs/gallery.md").read_text("utf-8"), re.MULTILINE)
    assert set(shown) >= {task["name"] for task in longgen.tasks()["tasks"] if task["needs_model"]}


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_between_pages_lead_somewhere():
    pattern = re.compile(r"\]\(([\w./-]*)(?:#([\w-]+))?\)")
    links = [(page, *link) for page in PAGES for link in pattern.findall(page.read_text("utf-8"))]
    assert len(links) > 20
    for page, path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), (page.name, path, anchor)


def test_the_pages_that_the_code_names_exist():
    folders = [ROOT / name for name in ("longgen", "configs", "templates", "benchmarks", "examples")]
    files = [file for folder in folders for file in folder.rglob("*") if file.suffix in (".py", ".yaml", ".jinja")]
    named = {page for file in files for page in re.findall(r"\bdocs/[\w-]+\.md\b", file.read_text("utf-8"))}
    assert len(named) > 5 and [page for page in sorted(named) if not (ROOT / page).exists()] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []


def test_the_source_files_that_pages_name_exist():
    pattern = re.compile(r"\b(?<![/.])(?:longgen|tests|scripts|benchmarks)/[\w/]+\.(?:py|sh|yaml|json)\b")
    named = {path for page in PAGES for path in pattern.findall(page.read_text("utf-8")) if "NAME" not in path}
    assert len(named) > 20 and [path for path in sorted(named) if not (ROOT / path).exists()] == []


def test_the_architecture_page_has_the_layers_of_the_import_contract():
    contract = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]["contracts"][0]
    layers = []
    for number, package in re.findall(
        r"^\| (\d*) ?\| `(\w+)` \|", (ROOT / "docs/architecture.md").read_text("utf-8"), re.M
    ):
        layers.append(package if number else f"{layers.pop()} | {package}")
    assert layers == contract["layers"]
