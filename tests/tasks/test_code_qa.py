import json

import pytest
from making import all_rows, findings_for, make_rows
from real_text import answer_to, form_of, read
from structured import LANGUAGES, repository, write_repository

import longgen
from longgen.reading.syntax.languages import language_of, parse
from longgen.reading.syntax.outline import outline_of
from longgen.reading.syntax.uses import call_like_uses, imported_names

CALLERS = "Which of the functions and methods shown call `seal_hatch`?"


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_form_is_asked_and_proved_in_a_language(language, tmp_path):
    corpus = repository(tmp_path, language)
    longgen.generate(
        {"corpus": corpus, "tasks": ["code_qa"], "splits": {"train": {"rows": 12, "lengths": ["10k"]}}},
        out=tmp_path / "out",
    )
    report, forms = longgen.verify(tmp_path / "out", corpus=[]), {form_of(row) for row in all_rows(tmp_path / "out")}
    assert report["ok"] and report["resolved"] == 12 and report["proofs"]["source"] >= 2
    assert forms == {"callers", "callers_of_callers", "importers", "definition", "docstrings"}
    for text in (str(report["notes"]), (tmp_path / "out/README.md").read_text()):
        assert ("one parser (tree-sitter)" in text) == (language != "python")


def test_a_row_shows_one_repository(tmp_path):
    for seed in range(2):
        write_repository(tmp_path / "repos" / f"r{seed}", seed=seed)
    corpus = {"paths": [str(tmp_path / "repos")], "collection": "folder", "held_out": []}
    config = {"corpus": corpus, "tasks": ["code_qa"], "splits": {"train": {"rows": 8, "lengths": ["12k"]}}}
    longgen.generate(config, out=tmp_path / "out")
    shown = [{own.title.partition("/")[0] for own in read(row).documents} for row in all_rows(tmp_path / "out")]
    assert all(len(own) == 1 for own in shown) and set().union(*shown) == {"r0", "r1"}
    with pytest.raises(longgen.InputError, match="a row shows one repository, and the largest has"):
        longgen.preview(config, set={"splits.train.lengths": ["40k"]})


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", "def yes():\n    return é.seal_hatch()\n\ndef no(f=seal_hatch):\n    'seal_hatch()'  # seal_hatch()"),
        (
            "a.js",
            "function yes() { [1].map(x => a.seal_hatch(x)); }\nfunction no() { 'seal_hatch()'; /* seal_hatch() */ }",
        ),
        ("a.ts", "class A {\n  yes(): void { this.seal_hatch<T>(); }\n  no() { return seal_hatch; }\n}"),
        ("a.go", 'package a\nfunc (y Y) yes() { go y.seal_hatch() }\nfunc no() { print("seal_hatch()") }'),
        ("a.rs", "fn yes() { a::seal_hatch::<u8>(); }\nfn no() { /* seal_hatch() */ }"),
        ("A.java", 'class A {\n  void yes() { b().seal_hatch(); }\n  void no() { log("seal_hatch()"); }\n}'),
    ],
)
def test_the_proof_counts_calls_and_not_comments_or_strings(path, text):
    assert answer_to("code_qa", [(path, text)], CALLERS) == ["yes"]


def parts_of(path, text):
    root = parse(text, language_of(path))
    return root, [part for top in outline_of(root, text) for part in top.members or [top]]


@pytest.mark.parametrize(
    ("path", "text", "roles"),
    [
        ("a.py", "def f():\n    def g():\n        seal_hatch()", ["unclear"]),
        ("a.py", "def f():\n    return f'{seal_hatch()}'", ["unclear"]),
        ("a.py", "def f():\n    (a.seal_hatch  # 'seal_hatch()'\n    (1))", ["call", "mention"]),
        ("a.py", "seal_hatch()\ndef seal_hatch(x=seal_hatch()):\n    pass", ["unclear", "definition", "unclear"]),
        ("a.rs", "fn f() {\n    assert!(seal_hatch());\n}", ["unclear"]),
        ("A.java", "class A {\n  A() { seal_hatch(); }\n  void f() { seal_hatch(); }\n}", ["unclear", "call"]),
        ("a.js", "function f() {\n  new seal_hatch();\n  seal_hatch.call(a);\n}", ["unclear"] * 2),
        ("a.js", "exports.f = function () {\n  // seal_hatch()\n};", ["mention"]),
    ],
)
def test_the_generator_marks_the_uses_on_which_readers_could_differ(path, text, roles):
    root, parts = parts_of(path, text)
    assert [role for part in parts for _, role in call_like_uses(root, text, part)] == roles


@pytest.mark.parametrize(
    ("path", "text", "names"),
    [
        (
            "a.py",
            "from yard import seal as hatch\nimport port.dock\nfrom a import (stow,  # berth,\n)",
            "seal dock stow",
        ),
        ("a.rs", "#[cfg(test)]\npub(crate) use yard::{self, seal};\nuse hatch::stow;", "seal stow"),
        ("a.ts", "import { seal, stow as load } from './yard';\nimport dock from './port';", "seal stow"),
        ("a.go", 'package yard\n\nimport (\n\t"port/dock"\n\t"go-seal"\n)', "dock"),
    ],
)
def test_the_generator_takes_only_what_is_clearly_imported(path, text, names):
    root, parts = parts_of(path, text)
    assert [name for part in parts for name in imported_names(root, text, part, language_of(path))] == names.split()


@pytest.mark.parametrize("language", ["python", "javascript", "typescript"])
def test_defaults_are_asked_on_request(language, tmp_path):
    rows = make_rows({"name": "code_qa", "forms": ["default"]}, 4, ["4k"], corpus=repository(tmp_path, language))
    assert findings_for(rows).resolved == 4


def test_a_row_can_show_most_of_its_repository_and_no_question_comes_twice(tmp_path):
    entry, corpus = {"name": "code_qa", "forms": ["callers", "definition"]}, repository(tmp_path, holdout=0)
    config = {"corpus": corpus, "tasks": [entry], "splits": {"train": {"rows": 20, "lengths": ["18k"]}}}
    longgen.generate(config, out=tmp_path / "out")
    rows = all_rows(tmp_path / "out")
    assert len({(form_of(row), json.loads(row["meta"])["subject"]) for row in rows}) == 20
    assert longgen.verify(tmp_path / "out")["resolved"] == 20
