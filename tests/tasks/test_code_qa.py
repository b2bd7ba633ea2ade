import pytest
from making import all_rows
from real_text import answer_to, form_of, read
from structured import LANGUAGES, repository, write_repository

import longgen
from longgen.core.documents import Passage
from longgen.tasks.structured.code.uses import CodeExcerpt

CALLERS = "Which of the functions and methods shown call `seal_hatch`?"


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_form_is_asked_and_proved_in_a_language(language, tmp_path):
    corpus = repository(tmp_path, language)
    longgen.generate(
        {"corpus": corpus, "tasks": ["code_qa"], "splits": {"train": {"rows": 12, "lengths": ["6k"]}}},
        out=tmp_path / "out",
    )
    report, forms = longgen.verify(tmp_path / "out", corpus=[]), {form_of(row) for row in all_rows(tmp_path / "out")}
    assert report["ok"] and report["resolved"] == 12 and report["proofs"]["source"] >= 2
    assert forms - {"default"} == {"callers", "callers_of_callers", "importers", "definition", "docstrings"}
    assert ("default" in forms) == (language in ("python", "javascript", "typescript"))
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


@pytest.mark.parametrize(
    ("path", "text", "roles"),
    [
        ("a.py", "def f():\n    def g():\n        seal_hatch()", ["unclear call"]),
        ("a.py", "def f():\n    return f'{seal_hatch()}'", ["unclear call"]),
        (
            "a.py",
            "seal_hatch()\ndef seal_hatch(x=seal_hatch()):\n    pass",
            ["unclear call", "definition", "unclear call"],
        ),
        ("a.rs", "fn f() {\n    assert!(seal_hatch());\n}", ["unclear call"]),
        ("A.java", "class A {\n  A() { seal_hatch(); }\n  void f() { g(this::seal_hatch); }\n}", ["unclear call"] * 2),
        ("a.js", "function f() {\n  new seal_hatch();\n  seal_hatch.call(a);\n}", ["unclear call"] * 2),
        ("a.js", "exports.seal_hatch = function () {\n  // seal_hatch()\n};", ["definition", "mention"]),
        (
            "a.py",
            "from a import seal_hatch as b\nfrom seal_hatch import c\nimport d as seal_hatch",
            ["import", *["unclear import"] * 2],
        ),
        ("a.rs", "use a::{b, seal_hatch};\nuse seal_hatch::c;", ["import", "unclear import"]),
        ("a.ts", "import { seal_hatch } from './a';\nexport { seal_hatch } from './b';", ["import", "unclear import"]),
    ],
)
def test_the_generator_marks_the_uses_on_which_readers_could_differ(path, text, roles):
    assert [use.role for use in CodeExcerpt(Passage.whole(path, text)).uses("seal_hatch")] == roles
