import gzip
import json
import random
import shutil
from itertools import product

import openpyxl
import pytest
import yaml
from making import all_rows
from real_text import addresses
from structured import agent_runs, labelled, tables, write_repository, write_table

import longgen
from longgen.core.resources import packaged
from longgen.reading.discovery import discover


def test_a_mixed_folder_goes_from_init_to_a_verified_dataset(tmp_path, cli):
    folder = tmp_path / "my: #stuff"
    write_repository(folder / "projects/one")
    write_repository(folder / "projects/two", "go")
    (folder / "manual").mkdir()
    for name, text in list(addresses().items())[:30]:
        (folder / "manual" / f"{name}.txt").write_text(text)
    for write in (tables, agent_runs, labelled):
        write(folder)
    result = cli("init", folder, "--out", folder / "c.yaml", "--max-length", "4k")
    config = yaml.safe_load(text := (folder / "c.yaml").read_text())
    assert result.returncode == 0 and len(text.splitlines()) < 45 and "Too little is held out to test" in text
    assert {own["name"]: own["path"] for own in config["corpus"]["paths"]} == {
        "code": ["projects/one", "projects/two"],
        "prose": "manual",
        "tables": ["loads.csv", "voyages.csv"],
        "runs": "runs.jsonl",
        "labelled": "requests.jsonl",
    }
    assert longgen.generate(
        folder / "c.yaml", out=tmp_path / "out", set={"splits.train.rows": 30, "splits.test.rows": 10}
    )["ok"]
    tasks = {(row["id"].partition("-")[0], row["task"]) for row in all_rows(tmp_path / "out")}
    assert tasks >= {("train", task) for task in ("code_qa", "table_qa", "tool_log", "classification", "quote")}
    assert ("test", "table_qa") in tasks and ("test", "code_qa") not in tasks
    assert longgen.verify(tmp_path / "out", strict=True)["ok"]


def test_lengths_follow_the_material_and_an_edited_config_is_not_replaced(tmp_path):
    write_repository(tmp_path / "r")
    result = longgen.init(tmp_path / "r", out=tmp_path / "c.yaml")
    lengths = {"min": "4k", "max": "8k", "distribution": "log"}
    assert result["config"]["splits"] == {"train": {"rows": 100, "lengths": lengths, "format": {"answer": "prose"}}}
    assert "Rows stop at 8k tokens, since 'code' cannot fill longer ones." in result["notes"]
    with pytest.raises(longgen.InputError, match="replace it with --overwrite"):
        longgen.init(tmp_path / "r", out=tmp_path / "c.yaml")
    (tmp_path / "mine.yaml").write_text("seed: 1")
    with pytest.raises(longgen.InputError, match="is not an earlier config"):
        longgen.init(tmp_path / "r", out=tmp_path / "mine.yaml", overwrite=True)


@pytest.mark.parametrize("name", ["one.txt", "one.jsonl"])
def test_one_long_document_gives_both_splits(tmp_path, name):
    text = " ".join(" ".join(addresses().values()).split())[:700_000]
    (tmp_path / name).write_text(text if name == "one.txt" else json.dumps({"text": text}), "utf-8")
    config = longgen.init(tmp_path / name, out=tmp_path / "c.yaml", max_length="4k")["config"]
    assert config["corpus"]["paths"][0]["parts"] and set(config["splits"]) == {"train", "test"}
    assert next(task for task in config["tasks"] if task["name"] == "quote")["context"] == "whole"
    assert longgen.generate(tmp_path / "c.yaml", out=tmp_path / "out", workers=1)["ok"]
    assert longgen.verify(tmp_path / "out", strict=True, workers=1)["ok"]


def test_too_little_material_is_refused_and_no_file_is_left(tmp_path):
    (tmp_path / "note.txt").write_text("A short note.")
    with pytest.raises(longgen.InputError, match="No task can be asked of this material"):
        longgen.init(tmp_path, out=tmp_path / "c.yaml")
    assert [path.name for path in tmp_path.iterdir()] == ["note.txt"]


def test_a_project_is_one_repository_and_a_site_s_scripts_are_none(tmp_path):
    write_repository(tmp_path / "project/src", files=3)
    (tmp_path / "project/pyproject.toml").write_text("[project]")
    write_repository(tmp_path / "site/_static", "javascript", files=9)
    (tmp_path / "site/index.html").write_text("<p>Hello</p>")
    found = [(own.type, own.path) for own in discover([str(tmp_path)])[0]]
    assert found == [("code", str(tmp_path / "project")), ("prose", str(tmp_path / "site/index.html"))]


def test_a_folder_of_packages_is_one_repository_and_stray_code_is_named(tmp_path):
    for name, files in (("text/template", 9), ("text/scanner", 2), ("other", 9)):
        write_repository(tmp_path / name, "go", files)
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/plot.py").write_text("x = 1")
    found, strays = discover([str(tmp_path)])
    assert [own.path for own in found] == [str(tmp_path / name) for name in ("other", "text")]
    assert strays == [str(tmp_path / "notes/plot.py")]


def test_a_table_is_not_taken_for_labelled_text_or_for_its_notes(tmp_path):
    rows = [[n, "rent", "Paid on the first of the month"] for n in range(30)]
    write_table(tmp_path / "a.csv", ["amount", "category", "description"], rows)
    book = openpyxl.Workbook()
    for row in (["Read me first"], ["This workbook holds the sales of the year, by region. " * 9]):
        book.active.append(row)
    sheet = book.create_sheet("Sales")
    for row in [["amount", "kind", "note"], *rows]:
        sheet.append(row)
    book.save(tmp_path / "b.xlsx")
    assert [own.type for own in discover([str(tmp_path)])[0]] == ["table", "table"]


def write_report(path, company, year):
    """Write a report in Markdown, with a table of three years between two runs of prose."""
    rng, prose = random.Random(company), list(addresses().values())[100 + len(company) + year % 2 * 30].split("\n")
    labels = ["Ticket sales", "Freight income", "Fuel costs", "Wages", "Harbour dues", "Repairs", "Net income"]
    figures = {label: {n: rng.randrange(1000, 9000) for n in range(2015, 2025)} for label in labels}
    years = [year, year - 1, year - 2]
    table = [f"| | {' | '.join(map(str, years))} |", "|---|---|---|---|"]
    table += [f"| {label} | {' | '.join(f'${figures[label][n]:,}' for n in years)} |" for label in labels]
    parts = [f"# {company} annual report {year}", "\n".join(prose)[:9000], "## Statements of Income", "(in millions)"]
    path.write_text("\n\n".join([*parts, "\n".join(table), "\n".join(prose)[9000:18000]]), "utf-8")


def write_prose(licences, reports, book):
    for folder in (licences, reports, book):
        folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(packaged("data", "open-licences.jsonl.gz"), licences)
    for company, year in product(("Tern Ferries", "Blue Gannet Lines"), (2021, 2022)):
        write_report(reports / f"{company} {year}.md", company, year)
    chapters = (f"Chapter {n}\n\n{text[:9000]}" for n, text in enumerate(list(addresses().values())[:24], 1))
    (book / "book.txt").write_text("\n\n".join(["Early Years", *chapters]), "utf-8")


@pytest.mark.parametrize("folders", [("a", "b", "c"), (".", ".", ".")], ids=["top folders", "flat"])
def test_each_kind_of_prose_is_a_source_with_its_own_tasks(tmp_path, folders):
    write_prose(*(tmp_path / "in" / name for name in folders))
    result = longgen.init(tmp_path / "in", out=tmp_path / "c.yaml", max_length="8k")
    config, source_of = result["config"], {kind.split()[0]: source for source, kind in result["kinds"].items()}
    tasks = {task["name"]: task for task in config["tasks"]}
    assert len(result["kinds"]) == len(source_of) == 3
    assert (tasks["clauses"]["corpus"], tasks["figures"]["corpus"]) == (source_of["contracts"], source_of["reports"])
    assert tasks["clauses"]["weight"] + tasks["figures"]["weight"] > 50 and "context" not in tasks["quote"]
    in_parts = [entry["name"] for entry in config["corpus"]["paths"] if entry.get("parts")]
    assert len(in_parts) == 1 and in_parts[0] not in (source_of["contracts"], source_of["reports"])
    assert all(count["asked"] <= count["distinct"] for count in result["question_counts"].values())
    assert longgen.generate(tmp_path / "c.yaml", out=tmp_path / "out", workers=1)["ok"]
    assert longgen.verify(tmp_path / "out", strict=True, workers=1)["ok"]
    for row in all_rows(tmp_path / "out"):
        assert ("Answer:" in row["completion"][0]["content"]) == row["id"].startswith("test")


def test_one_contract_stays_whole_and_fills_rows_of_nearly_its_length(tmp_path):
    with gzip.open(packaged("data", "open-licences.jsonl.gz"), "rt", encoding="utf-8") as lines:
        (tmp_path / "one.txt").write_text(max((json.loads(line)["text"] for line in lines), key=len), "utf-8")
    result = longgen.init(tmp_path / "one.txt", out=tmp_path / "c.yaml")
    config, tokens = result["config"], result["corpus"]["sides"]["train"]["tokens"]
    assert config["tasks"][0]["name"] == "clauses" and "parts" not in config["corpus"]["paths"][0]
    assert config["splits"]["train"]["lengths"]["max"] == f"{tokens // 1024}k"
    assert longgen.generate(tmp_path / "c.yaml", out=tmp_path / "out", workers=1)["ok"]
    assert longgen.verify(tmp_path / "out", strict=True, workers=1)["ok"]


def test_a_site_is_one_source_without_its_assets_and_pictures_get_no_task(tmp_path):
    for name in ("site/_static", "site/_sources", "site/guide", "pictures"):
        (tmp_path / name).mkdir(parents=True)
    for n, text in enumerate(list(addresses().values())[-12:]):
        (tmp_path / "site" / (f"guide/{n}.html" if n else "index.html")).write_text(f"<p>{text}</p>", "utf-8")
        (tmp_path / f"site/_sources/{n}.rst.txt").write_text(text, "utf-8")
    (tmp_path / "site/_static/search.js").write_text("const found = search(words);")
    (tmp_path / "pictures/logo.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(200))
    result = longgen.init([tmp_path / "site", tmp_path / "pictures"], out=tmp_path / "c.yaml", max_length="4k")
    assert list(result["kinds"]) == ["site"] and result["corpus"]["left_out"] == {"assets": 13}
    assert {task["corpus"] for task in result["config"]["tasks"]} == {"site"}
    with pytest.raises(longgen.InputError, match="no document could be read"):
        longgen.init(tmp_path / "pictures", out=tmp_path / "d.yaml")
