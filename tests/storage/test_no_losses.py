"""No command deletes an input or someone else's file, and none reads its own output by accident."""

import json
import shutil
from pathlib import Path

import pytest
from inference.fault_server import Says
from making import WORDS, all_rows, babble
from rowfiles import sums, write_jsonl

import longgen

SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"
SPLITS = {"train": {"rows": 6, "lengths": ["1k"], "reserve": 64}, "test": {"rows": 3, "lengths": ["1k"], "reserve": 64}}
CONFIG = {"tasks": [{"name": "needle", "source": "world"}], "splits": SPLITS}
ON_DOCS = {"tasks": ["needle"], "splits": SPLITS, "corpus": {"paths": ["docs"], "holdout": 0.3}}
DERIVE = {
    "pack": lambda data, **more: longgen.pack(data, window="2k", tokenizer=SMOL, **more),
    "balance": lambda data, **more: longgen.balance(data, target="1k=1", tokenizer=SMOL, **more),
    "mix": lambda data, **more: longgen.mix({data: 1}, tokenizer=SMOL, **more),
}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    longgen.generate(CONFIG, out=(out := tmp_path_factory.mktemp("losses") / "ds"))
    return out


@pytest.fixture(autouse=True)
def workplace(original, tmp_path, monkeypatch):
    """The working folder, with the dataset `ds` and the corpus `docs`, which has some files in `docs/reports`."""
    shutil.copytree(original, tmp_path / "ds")
    (tmp_path / "docs/reports").mkdir(parents=True)
    for n in range(30):
        text = " ".join(f"The {babble(WORDS, 9, f'{n}-{k}')}." for k in range(30))
        (tmp_path / f"docs/{'reports/' * (n % 3 == 0)}{n}.txt").write_text(text)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def commands(serve):
    """Each command that writes a folder, as a function of its output arguments."""
    model = {"model": "teacher", "base_url": serve(lambda body: Says("Answer: ZZ-0000")).url}
    return {
        **{name: lambda name=name, **more: DERIVE[name]("ds", **more) for name in DERIVE},
        "generate": lambda **more: longgen.generate(CONFIG, **more),
        "answer": lambda **more: longgen.answer("ds", set={"unanswered": "keep", "tries": 1}, **model, **more),
        "eval": lambda **more: longgen.eval("ds", **model, **more),
    }


FOLDER_COMMANDS = [*DERIVE, "generate", "answer", "eval"]


def files(folder):
    """The content of every file but longgen's hidden ones."""
    return {p: p.read_bytes() for p in Path(folder).rglob("*") if p.is_file() and ".longgen" not in p.parts}


@pytest.mark.parametrize("paths", ["docs", "docs/**/*.txt", "link"])
def test_generate_into_a_folder_of_the_corpus_keeps_and_still_reads_its_files(paths):
    Path("link").symlink_to("docs")
    before, config = files("docs"), {**ON_DOCS, "corpus": {"paths": [paths], "holdout": 0.3}}
    for _ in range(2):
        result = longgen.generate(config, out="docs/reports", overwrite=True)
        assert before.items() <= files("docs").items()
        assert result["manifest"]["corpus"]["documents"] == 30 and "0.txt" in result["notes"][0]


@pytest.mark.parametrize("command", DERIVE)
@pytest.mark.parametrize(
    ("data", "out"), [("ds", "ds/train"), ("ds", "ds/test"), ("*/train/*.arrow", "ds"), ("links", "ds")]
)
def test_a_dataset_that_is_being_read_is_never_written_over(command, data, out):
    Path("links").mkdir()
    Path("links/rows.arrow").symlink_to(next(Path("ds/train").glob("*.arrow")).absolute())
    before = files("ds")
    with pytest.raises(longgen.InputError, match="could destroy"):
        DERIVE[command](data, out=out, overwrite=True)
    assert files("ds") == before


def test_the_corpus_folder_itself_cannot_become_the_output():
    with pytest.raises(longgen.InputError, match="could destroy"):
        longgen.generate(ON_DOCS, out="docs", overwrite=True)


@pytest.mark.parametrize("command", FOLDER_COMMANDS)
def test_overwrite_leaves_other_files_with_a_note_and_removes_only_the_earlier_output(commands, command):
    shutil.copytree("ds", "out")
    earlier = set(files("out"))
    for name in (".git/HEAD", "notes.txt", "train/mine.txt"):
        Path("out", name).parent.mkdir(exist_ok=True)
        Path("out", name).write_text("mine")
    theirs = {path: content for path, content in files("out").items() if path not in earlier}
    result = commands[command](out="out", overwrite=True)
    assert theirs.items() <= files("out").items()
    assert ".git" in result["notes"][-1] and "notes.txt" in result["notes"][-1]
    commands[command](out="fresh")
    assert {p.relative_to("out") for p in files("out").keys() - theirs} == {
        p.relative_to("fresh") for p in files("fresh")
    }


@pytest.mark.parametrize("command", FOLDER_COMMANDS)
def test_overwrite_refuses_to_replace_someone_elses_file(commands, command):
    Path("out").mkdir()
    for name in ("README.md", "results.json"):
        Path("out", name).write_text("mine")
    before = files("out")
    with pytest.raises(longgen.InputError, match="which longgen did not write"):
        commands[command](out="out", overwrite=True)
    assert files("out") == before and not Path("out/.longgen").exists()


def test_a_manifest_cannot_lead_a_deletion_out_of_its_folder():
    manifest = json.loads(Path("ds/manifest.json").read_text())
    manifest["splits"]["train"]["shards"] += [{"path": "../docs/1.txt"}, {"path": str(Path("docs/2.txt").absolute())}]
    Path("ds/manifest.json").write_text(json.dumps(manifest))
    before = files("docs")
    longgen.generate(CONFIG, out="ds", overwrite=True)
    assert files("docs") == before


@pytest.mark.parametrize("paths", ["docs", "docs/*", "docs/**/*"])
def test_a_second_run_does_not_read_the_first_runs_rows_as_documents(paths, cli):
    Path("c.yaml").write_text(json.dumps({**ON_DOCS, "corpus": {"paths": [paths], "holdout": 0.3}}))
    first = longgen.generate("c.yaml", out="docs/out")["manifest"]
    rows = all_rows("docs/out")
    Path("docs/out/train/cache-0123abcd.arrow").write_bytes(next(Path("docs/out/train").glob("data-*")).read_bytes())
    again = cli("generate", "c.yaml", "--out", "docs/out", "--overwrite", "--json")
    assert json.loads(again.stdout)["manifest"]["corpus"] == first["corpus"] and all_rows("docs/out") == rows
    assert "Passed over" in again.stderr


def test_no_kind_of_output_in_a_corpus_folder_is_read_as_documents(commands):
    before = longgen.corpus("docs")
    for name in FOLDER_COMMANDS:
        commands[name](out=f"docs/{name}")
    for name in ("jsonl", "parquet", "sharegpt", "ruler", "lm-eval", "inspect", "verl"):
        longgen.export("ds", format=name, out=f"docs/export-{name}")
    longgen.export("docs/pack", format="jsonl", out="docs/packed.jsonl")
    longgen.report("ds", out="docs/report.html", audit=0)
    longgen.lengths("ds", window="2k", plot="docs/lengths.pdf")
    longgen.corpus("docs", dump="docs/dump.jsonl")
    assert longgen.corpus("docs") == before
    Path("docs/lengths.pdf").unlink()
    for folder in [Path("docs"), *Path("docs").glob("export-*")]:  # longgen 0.2 kept no records of single files
        shutil.rmtree(folder / ".longgen")
    Path("docs/packed.jsonl").unlink()
    assert longgen.corpus("docs") == before


def test_a_file_of_the_users_under_the_name_of_an_earlier_output_is_read_and_never_lost():
    longgen.export("ds", format="jsonl", out="docs/rows.jsonl")
    Path("docs/rows.jsonl").write_text(mine := '{"text": "A note of my own."}\n')
    before = longgen.corpus("docs")["documents"]
    longgen.export("ds", format="jsonl", out="docs/rows.jsonl", overwrite=True)
    assert longgen.corpus("docs")["documents"] == before - 1
    assert [copy.read_text() for copy in Path("docs/.longgen/replaced").iterdir()] == [mine]


@pytest.mark.parametrize("command", DERIVE)
def test_a_second_derived_run_does_not_read_the_first(command):
    write_jsonl(Path("data/sums.jsonl"), sums(20))
    first, second = (DERIVE[command]("data", out="data/out", overwrite=True) for _ in range(2))
    assert first == second


def test_output_that_is_named_as_an_input_is_still_read():
    longgen.export("ds", format="jsonl", split="train", out="exported")
    longgen.corpus("docs", dump="docs/dump.jsonl")
    assert longgen.corpus("docs/dump.jsonl")["documents"] == 30
    for data in ("ds", "ds/train", "ds/train/*.arrow", "exported", "exported/train.jsonl"):
        assert longgen.lengths(data, window="2k", tokenizer=SMOL)["rows"] == 6


@pytest.mark.parametrize("command", ["eval", "answer"])
def test_overwrite_keeps_the_old_output_when_the_server_is_down(serve, command):
    server = serve(lambda body: Says("Answer: ZZ-0000"))
    run, settings = getattr(longgen, command), {"retries": 0} | ({"unanswered": "keep"} if command == "answer" else {})
    run("ds", model="teacher", base_url=server.url, set=settings, out="out")
    before = files("out")
    server.stop()
    with pytest.raises(longgen.LonggenError, match="not answering"):
        run("ds", model="teacher", base_url=server.url, set=settings | {"seed": 1}, out="out", overwrite=True)
    assert files("out") == before
    assert run("ds", model="teacher", base_url=server.url, set=settings, out="out")["usage"]["requests"] == 0


def test_an_interrupted_overwrite_keeps_the_old_dataset_and_resumes(monkeypatch):
    config, before = {**CONFIG, "seed": 1}, files("ds")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("longgen.generation.generate.write_card", lambda manifest: 1 / 0)
        longgen.generate(config, out="ds", overwrite=True)
    assert files("ds") == before
    longgen.generate(config, out="ds")
    assert all_rows("ds")[0]["id"] == "train-s1-000000" and len(list(Path("ds/train").glob("*.arrow"))) == 1


SINGLE_FILES = {
    "out.jsonl": lambda file: longgen.corpus("docs", dump=file),
    "out.html": lambda file: longgen.report("ds", out=file, audit=0),
    "out.png": lambda file: longgen.lengths("ds", window="2k", plot=file),
    "out.svg": lambda file: longgen.lengths("ds", window="2k", plot=file),
    "train.jsonl": lambda file: longgen.export("ds", format="jsonl", out=file, overwrite=True),
    "out.json": lambda file: longgen.rope(SMOL, to="32k", out=file, overwrite=True),
}


@pytest.mark.parametrize("name", SINGLE_FILES)
def test_a_single_file_replaces_only_an_earlier_output_of_its_kind(name):
    Path(name).write_text('{"id": "mine", "text": "mine"}\n')
    with pytest.raises(longgen.InputError, match="is not an earlier"):
        SINGLE_FILES[name](name)
    assert Path(name).read_text() == '{"id": "mine", "text": "mine"}\n'
    Path(name).unlink()
    for _ in range(2):
        SINGLE_FILES[name](name)


def test_an_export_keeps_someone_elses_dataset_info_and_writes_nothing():
    Path("factory").mkdir()
    Path("factory/dataset_info.json").write_text('{"mine": {"file_name": "mine.json"}}')
    before = files("factory")
    with pytest.raises(longgen.InputError, match="is not an earlier export"):
        longgen.export("ds", format="sharegpt", out="factory", overwrite=True)
    assert files("factory") == before


def test_object_storage_follows_the_same_rules():
    import fsspec

    store = fsspec.filesystem("memory")
    for path in Path("docs").rglob("*.txt"):
        store.pipe(f"/losses/{path}", path.read_bytes())
    config = {**ON_DOCS, "corpus": {"paths": ["memory://losses/docs"], "holdout": 0.3}}
    for _ in range(2):
        manifest = longgen.generate(config, out="memory://losses/docs/reports", overwrite=True)["manifest"]
        assert manifest["corpus"]["documents"] == 30 and store.exists("/losses/docs/reports/0.txt")
