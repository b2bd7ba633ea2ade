"""`generate` keeps each kind of leak out of its splits, and `verify` finds each one where it is planted."""

import gzip
import json
import random
import textwrap

import pytest
from making import WORDS, babble, save_manifest

import longgen
from longgen.core.resources import packaged
from longgen.index.annotations.changes import _Revision
from longgen.index.building import build
from longgen.index.corpus import open_corpus
from longgen.reading.files.splits import find_test_files
from longgen.reading.inputs import Input
from longgen.reading.options import CorpusOptions
from longgen.reading.tables import sides
from longgen.storage.dataset import open_dataset


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    """An index that was built with a planted fault must not be reused."""
    monkeypatch.setattr("longgen.index.building.cache.cache_dir", lambda *parts: tmp_path.joinpath("cache", *parts))


def prose(seed, sentences):
    return " ".join(f"The {babble(WORDS, 11, f'{seed}-{n}')}." for n in range(sentences))


def write_lines(path, records):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def generated(tmp_path, task, corpus, rows=24, length="2k"):
    splits = {"train": {"rows": rows, "lengths": [length]}, "test": {"rows": rows // 2, "lengths": [length]}}
    made = longgen.generate(
        {"corpus": {"holdout": 0.3, **corpus}, "tasks": [task], "splits": splits}, out=tmp_path / "d"
    )
    assert made["ok"]
    return made


def leaks(tmp_path, **options):
    result = longgen.verify(tmp_path / "d", **options)
    assert set(result["failed"]) <= {"leakage"}
    return {fault["id"] for fault in result["faults"]}


def dumped(tmp_path, paths, **options):
    longgen.corpus(paths, dump=tmp_path / "dump.jsonl", **{"holdout": 0.3, **options})
    documents = list(map(json.loads, (tmp_path / "dump.jsonl").read_text().splitlines()))
    (tmp_path / "dump.jsonl").unlink()
    return documents


SHARED = prose("shared", 8)


def reports(tmp_path):
    """Each has one passage that all have, with its lines wrapped in a way of its own."""
    texts = (f"{prose(n, 14)}\n\n{textwrap.fill(SHARED, 50 + n)}\n\n{prose(-n - 1, 14)}" for n in range(50))
    return write_lines(tmp_path / "reports.jsonl", ({"text": text} for text in texts))


def addresses(tmp_path):
    """Real prose, which `reconstruction` needs, with the shared passage after every fourth paragraph."""
    with gzip.open(packaged("data", "state-of-the-union.jsonl.gz"), "rt") as lines:
        documents = [json.loads(line)["text"].split("\n\n") for line in list(lines)[160:200]]
    texts = ("\n\n".join(part + f"\n\n{SHARED}" * (n % 4 == 3) for n, part in enumerate(parts)) for parts in documents)
    return write_lines(tmp_path / "addresses.jsonl", ({"text": text} for text in texts))


@pytest.mark.parametrize("task", ["needle", "reconstruction"])
def test_a_shared_passage_is_kept_out_of_the_held_out_rows(tmp_path, task):
    path = reports(tmp_path) if task == "needle" else addresses(tmp_path)
    made = generated(tmp_path, task, {"paths": [path]}, length="4k")
    assert leaks(tmp_path, corpus=[]) == set() and any("were shortened" in note for note in made["notes"])
    sentence = SHARED.split(". ")[3]
    shown = {
        split: any(
            sentence in " ".join(row["prompt"][0]["content"].split())
            for row in open_dataset(tmp_path / "d").rows(split)
        )
        for split in ("train", "test")
    }
    assert shown == {"train": True, "test": False}


def test_a_dataset_from_before_masking_and_cutting_is_proved_against_its_corpus_as_it_was(tmp_path):
    path = addresses(tmp_path)
    path.write_text(path.read_text().replace("Congress ", "Congress, whose password is otter77, "))
    generated(
        tmp_path, "reconstruction", {"paths": [path], "cut_shared": False, "redact": {"secrets": False}}, length="4k"
    )
    manifest = json.loads((tmp_path / "d/manifest.json").read_text())
    del manifest["config"]["corpus"]["cut_shared"], manifest["config"]["corpus"]["redact"]["secrets"]
    save_manifest(tmp_path / "d", manifest)
    result = longgen.verify(tmp_path / "d", corpus=[])
    assert result["resolved"] == 36 and set(result["failed"]) <= {"leakage"}


def test_verify_finds_a_shared_passage_that_is_a_small_part_of_its_document(tmp_path):
    generated(tmp_path, "needle", {"paths": [reports(tmp_path)], "cut_shared": False}, length="8k")
    assert leaks(tmp_path) == {"passages"}


def test_only_the_passage_is_cut_and_only_from_the_held_out_side(tmp_path):
    for n, document in enumerate(dumped(tmp_path, reports(tmp_path))):
        before, after = prose(n, 14), prose(-n - 1, 14)
        assert document["text"].startswith(before) and document["text"].endswith(after)
        middle = " ".join(document["text"][len(before) : -len(after)].split())
        assert middle == SHARED if document["side"] == "train" else "[…]" in middle and len(middle.split()) <= 13


def test_a_turn_that_loses_its_speaker_is_cut_whole(tmp_path):
    talks = (f"Ann: {prose(n, 9)}\nBo: {SHARED} Only Bo says {n}.\nAnn: {prose(-n - 1, 9)}" for n in range(20))
    documents = dumped(tmp_path, write_lines(tmp_path / "talks.jsonl", ({"text": text} for text in talks)))
    assert {(document["side"], "Only Bo" in document["text"]) for document in documents} == {
        ("train", True),
        ("held_out", False),
    }


def test_a_question_whose_answer_was_cut_is_not_asked(tmp_path):
    contexts = [f"{prose(n, 14)} Lock {n} is shut.\n\n{SHARED}" for n in range(30)]
    answers = ["is shut", SHARED.split(". ")[3]]
    questions = ({"question": "What?", "answer": answer, "context": text} for text in contexts for answer in answers)
    counts = longgen.corpus(write_lines(tmp_path / "qa.jsonl", questions), holdout=0.3)["questions"]
    assert counts["shared"] == counts["held_out"] == 30 - counts["train"] // 2 > 0


def test_code_that_both_sides_have_is_in_no_held_out_row_of_any_task(tmp_path):
    def functions(seed):
        return "\n\n".join(f"def f{n}():\n    return '{babble(WORDS, 30, f'{seed}-{n}')}'" for n in range(12))

    for name in "ab":
        (tmp_path / "repos" / name).mkdir(parents=True)
        for n in range(14):
            (tmp_path / "repos" / name / f"m{n}.py").write_text(f"{functions(n)}\n\n{functions(f'{name}{n}')}")
    corpus = {"paths": [tmp_path / "repos"], "collection": "folder", "held_out": ["b"]}
    generated(tmp_path, "needle", corpus)
    assert leaks(tmp_path) == set()


def mailbox(tmp_path):
    """A third of the threads are tied only by their subjects, and a third only by `In-Reply-To`."""
    messages = []
    for thread in range(45):
        for n in range(4):
            subject = f"Topic {thread} {n}" if thread % 3 == 0 else f"{'RE: ' * n}[team] Topic {thread}"
            parent = f"In-Reply-To: <{thread}.{n - 1}@acme.com>\n" if n and thread % 3 != 1 else ""
            head = f"From ann Mon Jan  1 10:00:00 2024\nSubject: {subject}\nMessage-ID: <{thread}.{n}@acme.com>\n"
            messages.append(f"{head}{parent}\n{prose(f'{thread} {n}', 10)}\n\n")
    (tmp_path / "list.mbox").write_text("".join(messages))
    return tmp_path / "list.mbox"


def test_a_thread_is_on_the_side_that_its_first_message_has_alone(tmp_path):
    documents = dumped(tmp_path, mailbox(tmp_path))
    firsts = dumped(tmp_path, write_lines(tmp_path / "firsts.jsonl", ({"text": d["text"]} for d in documents[::4])))
    assert [document["side"] for document in documents] == [first["side"] for first in firsts for _ in range(4)]
    assert {first["side"] for first in firsts} == {"train", "held_out"}


@pytest.mark.parametrize("is_planted", [False, True])
def test_verify_finds_a_thread_on_both_sides(tmp_path, monkeypatch, is_planted):
    if is_planted:
        counts = {"threads": 0, "left_out": 0}
        monkeypatch.setattr(build, "sides_by_thread", lambda columns, *_: (columns["held"].astype("int8"), counts))
    generated(tmp_path, "needle", {"paths": [mailbox(tmp_path)]})
    assert leaks(tmp_path) == ({"threads"} if is_planted else set())


def tables(tmp_path, names=("id", "port", "cargo", "tons"), same_records=True):
    """Write a table, and another with one more column."""
    rng = random.Random(0)

    def records():
        return [(n, rng.choice(WORDS), rng.choice(WORDS), rng.randrange(900)) for n in range(700)]

    first = records()
    second = [(*record, rng.choice("AB")) for record in (first if same_records else records())]
    for name, header, rows in (("ships", ("id", "port", "cargo", "tons"), first), ("export", (*names, "deck"), second)):
        (tmp_path / f"{name}.csv").write_text("\n".join(",".join(map(str, row)) for row in [header, *rows]))
    return {"paths": [tmp_path / "ships.csv", tmp_path / "export.csv"], "table": True}


@pytest.mark.parametrize("names", [("id", "port", "cargo", "tons"), ("no", "harbour", "goods", "weight")])
def test_a_wider_copy_of_a_table_follows_it(tmp_path, names):
    def held_out(documents, title):
        blocks = [d["text"] for d in documents if d["title"] == title and d["side"] == "held_out"]
        return {line.split(",")[0] for block in blocks for line in block.split("\n")[1:]}

    both, alone = dumped(tmp_path, **tables(tmp_path, names)), dumped(tmp_path, tmp_path / "ships.csv", table=True)
    assert held_out(both, "export") == held_out(both, "ships") == held_out(alone, "ships") != set()


@pytest.mark.parametrize(
    ("same_records", "is_planted", "found"), [(True, False, set()), (True, True, {"records"}), (False, True, set())]
)
def test_verify_finds_records_that_another_table_has(tmp_path, monkeypatch, same_records, is_planted, found):
    if is_planted:
        monkeypatch.setattr(sides, "find_common_columns", lambda *_: {})
    generated(tmp_path, "table_qa", tables(tmp_path, same_records=same_records))
    assert leaks(tmp_path) == found


def users_splits(tmp_path, **fields):
    for name, count in (("train", 50), ("test", 20)):
        records = ({"text": prose(f"{name} {n}", 20)} | dict.fromkeys(fields, f"{name}{n}") for n in range(count))
        write_lines(tmp_path / f"data/{name}.jsonl", records)
    return tmp_path / "data"


def test_the_users_test_file_is_held_out_unless_they_say_otherwise(tmp_path):
    def test_sides(paths, **options):
        return {d["side"] for d in dumped(tmp_path, paths, **options) if d["path"] == "test.jsonl"}

    folder = users_splits(tmp_path)
    assert test_sides(folder) == test_sides(sorted(folder.iterdir()), holdout=0) == {"held_out"}
    assert test_sides(folder, held_out=[]) == test_sides(folder / "test.jsonl") == {"train", "held_out"}
    made = generated(tmp_path, "needle", {"paths": [folder]})
    assert made["manifest"]["corpus"]["test_files"] == ["test.jsonl"] and leaks(tmp_path) == set()


def test_a_test_table_and_its_records_in_other_tables_are_held_out(tmp_path):
    lines = [f"{n},{WORDS[n % 9]}" for n in range(200)]
    for name, rows in (("test", lines[:50]), ("train", lines)):
        (tmp_path / f"{name}.csv").write_text("\n".join(["id,port", *rows]))
    documents = dumped(tmp_path, [tmp_path / "train.csv", tmp_path / "test.csv"], table=True, holdout=0)
    assert [line for d in documents if d["side"] == "train" for line in d["text"].split("\n")[1:]] == lines[50:]


@pytest.mark.parametrize("name", ["dev", "validation"])
def test_a_test_file_s_questions_are_never_trained_on(tmp_path, name):
    for file, count in (("train", 20), (name, 5)):
        records = ({"question": f"{file}?", "answer": "The", "context": prose(n, 9)} for n in range(count))
        write_lines(tmp_path / f"qa/{file}.jsonl", records)
    write_lines(tmp_path / "qa/test.jsonl", [{"question": "Which?", "answer": "The", "doc_ids": ["a"]}])
    write_lines(tmp_path / "qa/docs.jsonl", [{"id": "a", "text": prose("a", 9)}])
    counts = longgen.corpus(tmp_path / "qa", holdout=0)["questions"]
    assert (counts["train"], counts["held_out"], counts["test_in_training"]) == (15, 10, 1)


@pytest.mark.parametrize("fields", [{}, {"id": True}])
def test_verify_finds_a_test_file_in_train(tmp_path, monkeypatch, fields):
    """A release that trained on test files did not list them. Ids of the user's own hide them without the corpus."""
    with monkeypatch.context() as patch:
        patch.setattr(Input, "is_test", lambda *_: False)
        patch.setattr("longgen.index.building.cache.cache_dir", lambda *parts: tmp_path.joinpath("old", *parts))
        summary = build.reading_summary
        patch.setattr(build, "reading_summary", lambda *given: summary(*given) | {"test_files": None})
        generated(tmp_path, "needle", {"paths": [users_splits(tmp_path, **fields)]})
    assert leaks(tmp_path, corpus=[] if fields else None) == {"test files"}


def test_a_record_whose_split_is_test_is_held_out(tmp_path):
    records = [{"text": prose(n, 3), "split": "test" if n % 4 == 0 else "train"} for n in range(40)]
    path = write_lines(tmp_path / "all.jsonl", records)
    assert [d["side"] == "held_out" for d in dumped(tmp_path, path, holdout=0)] == [n % 4 == 0 for n in range(40)]
    blocks = {d["side"]: d["text"] for d in dumped(tmp_path, path, holdout=0, table=True)}
    assert (blocks["held_out"].count(",test"), blocks["train"].count(",test")) == (10, 0)


def test_a_table_follows_every_one_of_its_parts(tmp_path):
    lines = [f"{n},{WORDS[n % 9]}" for n in range(600)]
    for part in range(12):
        (tmp_path / f"part{part}.csv").write_text("\n".join(["id,port", *lines[part::12]]))
    (tmp_path / "all.csv").write_text("\n".join(["id,port,deck", *(f"{line},A" for line in lines)]))
    ids = {"train": set(), "held_out": set()}
    for block in dumped(tmp_path, sorted(tmp_path.glob("*.csv")), table=True):
        ids[block["side"]] |= {line.split(",")[0] for line in block["text"].split("\n")[1:]}
    assert len(ids["held_out"]) > 100 and not ids["train"] & ids["held_out"]


def test_which_names_are_test_files():
    tests = ["a/test.jsonl", "b/validation-00000-of-00002.parquet", "c/reviews_dev.csv.gz", "d/test/pos/1.txt"]
    tests += ["c/final_test.jsonl", "c/test/1.jsonl", "h/dev-v1.1.json"]
    others = ["c/reviews_train.csv", "d/train/pos/1.txt", "e/blood-test-results.csv", "e/training.md", "e/testing.md"]
    assert find_test_files([*tests, *others, "f/dev/notes.txt", "g/latest.json"]) == set(tests)


def test_a_section_that_lost_a_passage_is_not_compared_between_revisions(tmp_path, tokenizer):
    def text(work, month):
        return f"## Scope\n\n{prose(f'{work} {month}', 9)}\n\n## Terms\n\n{prose(work, 5)} {SHARED * (month == 2)}"

    records = ({"work": w, "date": f"2020-0{month}-01", "text": text(w, month)} for w in "ab" for month in (1, 2, 3))
    options = CorpusOptions(paths=[write_lines(tmp_path / "works.jsonl", records)], version_of="work", held_out=["b"])
    corpus = open_corpus(options, tokenizer)
    revisions = [_Revision(corpus, n, {}) for n in corpus.side(True).documents.tolist()]
    assert [list(revision.named) for revision in revisions] == [["scope", "terms"], ["scope"], ["scope", "terms"]]
