"""With bytes of any stored file changed, every command that reads it gives the clean result or names the file."""

import json
import re
import shutil
from pathlib import Path
from random import Random

import pyarrow as pa
import pytest
from corpusfiles import prose
from inference.fault_server import FaultServer, Says
from making import save_manifest, shard_hashes, write_corpus

import longgen
from longgen.core.errors import InputError
from longgen.generation.generate import _Generation
from longgen.reading.files.shard_hashes import sha256
from longgen.storage.dataset import open_dataset
from longgen.storage.folder import Folder
from longgen.storage.shards import read_shard

CONFIG = {
    "tasks": [{"name": "needle", "source": "corpus", "value_type": "number"}],
    "corpus": {"paths": ["docs.jsonl"], "holdout": 0.3},
    "splits": {"train": {"rows": 4, "lengths": [1024]}, "test": {"rows": 2, "lengths": [1024], "reserve": 64}},
    "shard_tokens": "2k",
    "chat_template": "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}",
}
MODEL = "--model m --base-url {url}"
GENERATE, EVAL = "generate config.json --out data", f"eval data {MODEL} --out results"
ON_DATA = [
    GENERATE,
    "verify data",
    "lengths data --window 2k",
    "balance data --target uniform:512-1k --rows 8 --out new",
    "mix data=1 --tokens 2k --out new",
    "pack data --window 2k --out new",
    "filter data --where task=needle --out new",
    f"answer data {MODEL} --set unanswered=keep --out new",
    f"eval data {MODEL} --out new",
    "score data results",
    "report data results --out new/report.html",
    "export data --format jsonl --out new",
    "push data owner/name",
]
ON_PACKS = ["verify packs", "pack data --window 2k --out packs", "lengths packs --window 2k"]
ON_RESULTS = ["score data results", "report data results --out new/report.html", EVAL]
READERS = {
    "data/train/*.arrow": [*ON_DATA, "lengths data/train/*.arrow --window 2k --tokenizer {tokenizer}"],
    "data/test/*.arrow": ON_DATA,
    "data/manifest.json": ON_DATA,
    "data/wording.json": ON_DATA,
    "data/train/state.json": ON_DATA,
    "data/train/dataset_info.json": ON_DATA,
    "data/dataset_dict.json": ON_DATA,
    "data/chat_template.jinja": ON_DATA,
    "packs/train/*.arrow": ON_PACKS,
    "packs/manifest.json": ON_PACKS,
    "results/results.json": ON_RESULTS,
    "results/predictions.jsonl": ON_RESULTS,
    "results/.longgen/*/*/*.json": [EVAL],
    "stopped/.longgen/*/train-*.shard": ["generate config.json --out stopped"],
    "stopped/.longgen/*/train-*.json": ["generate config.json --out stopped"],
    "cache/corpora/*/*/text": ["generate config.json --out new"],
    "cache/corpora/*/*/index.json": ["generate config.json --out new"],
    "cache/memory/*": ["generate config.json --out new"],
}


def flip_a_letter(data, rng):
    """The hardest to notice: the file stays well-formed."""
    at = rng.choice([found.start() for found in re.finditer(rb"[b-y2-8]", data)] or [0])
    data[at] ^= 1


def flip_bytes(data, rng):
    for at in rng.sample(range(len(data)), 2):
        data[at] ^= rng.randrange(1, 256)


def zero_a_block(data, rng):
    at = rng.randrange(len(data) // 2)
    data[at : at + 4096] = bytes(len(data[at : at + 4096]))


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """A folder with one of everything, its clean copy, and the URL of a model."""
    home, server = tmp_path_factory.mktemp("damage"), FaultServer(lambda body: Says("Answer: 1234567"))
    (work := home / "work").mkdir()
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(work)
        patch.setenv("LONGGEN_CACHE", str(work / "cache"))
        (work / "config.json").write_text(json.dumps(CONFIG))
        write_corpus(work / "docs.jsonl", [prose(n) for n in range(30)])
        longgen.generate("config.json", out="data")
        longgen.pack("data", window="2k", out="packs")
        longgen.eval("data", model="m", base_url=server.url, out="results")
        patch.setattr(_Generation, "finish", lambda self: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            longgen.generate("config.json", out="stopped")
    shutil.copytree(work, home / "clean")
    yield work, home / "clean", server.url
    server.stop()


@pytest.fixture
def outcome(stored, cli, caplog, monkeypatch, tokenizer):
    """Gives a function that restores the folder, damages a file, runs a command, and says what came of it."""
    work, clean, url = stored
    monkeypatch.chdir(work)
    monkeypatch.setenv("LONGGEN_CACHE", str(work / "cache"))
    monkeypatch.setattr("huggingface_hub.get_token", lambda: None)  # `push` checks its files, and then stops

    def run(command, file=None, damage=None):
        for name in ("data", "packs", "results", "stopped", "cache", "new"):
            shutil.rmtree(name, ignore_errors=True)
            if name != "new":
                shutil.copytree(clean / name, name)
        if file:
            data = bytearray(file.read_bytes())
            damage(data, Random(f"{command} {file.parent.name} {file.suffix}"))
            file.write_bytes(data)
        caplog.clear()
        words = command.format(url=url, tokenizer=tokenizer.name).split()
        done = cli(*words, "--json")
        result = {k: v for k, v in json.loads(done.stdout or "{}").items() if k not in ("seconds", "usage")}
        out = Path(words[words.index("--out") + 1]) if "--out" in words else Path("new")
        files = {path: sha256(path) for path in [out, *out.rglob("*")] if path.is_file()}
        written = {path: digest for path, digest in files.items() if ".longgen" not in path.parts}
        return (done.returncode, result, written), done.stderr + caplog.text

    return run


@pytest.fixture(scope="module")
def clean_results():
    return {}


@pytest.mark.parametrize("pattern", READERS)
def test_a_command_gives_the_clean_result_or_names_the_file(stored, outcome, clean_results, pattern):
    file = min(stored[1].glob(pattern)).relative_to(stored[1])
    damages = Random(pattern).choices([flip_a_letter, flip_a_letter, flip_bytes, zero_a_block], k=20)
    for command, damage in zip(READERS[pattern], damages, strict=False):
        if command not in clean_results:
            clean_results[command], said = outcome(command)
            assert clean_results[command][1] or "no Hugging Face token" in said, said
        result, said = outcome(command, file, damage)
        is_clean, is_named = result == clean_results[command], file.name in said
        assert is_clean or is_named, (command, damage.__name__, said)
        if file.parts[0] != "results":  # which their owner may edit, so a change is only a warning
            assert is_clean or result[0] == 2 or "verify" in command, (command, damage.__name__, result[0])
            assert is_clean or result[0]
        if "push" in command and file.parts[0] == "data":
            assert is_named


def test_the_test_above_fails_without_the_checks(outcome, stored, monkeypatch):
    monkeypatch.setattr(Folder, "sha256", lambda self, name: sha256(stored[1] / "data" / name))
    file = min(stored[1].glob("data/train/*.arrow")).relative_to(stored[1])
    result, said = outcome(GENERATE, file, flip_a_letter)
    assert result != outcome(GENERATE)[0] and file.name not in said


def test_repeating_generate_mends_a_shard(outcome, stored):
    file = min(stored[1].glob("data/train/*.arrow")).relative_to(stored[1])
    (status, result, _), said = outcome(GENERATE, file, zero_a_block)
    assert status == 0 and f"{file.name} is damaged" in said and sha256(file) == sha256(stored[1] / file)
    assert shard_hashes(result["manifest"]) == shard_hashes(open_dataset(stored[1] / "data").manifest)


@pytest.mark.parametrize("text", [b"Answer", b"content"])
def test_invalid_utf8_under_a_right_hash_is_an_error_and_no_crash(stored, tmp_path, cli, text):
    dataset = open_dataset(shutil.copytree(stored[1] / "data", tmp_path / "data"))
    shard = dataset.shard("test", 0)
    shard.write_bytes(shard.read_bytes().replace(text, b"\xff" + text[1:]))
    dataset.manifest["splits"]["test"]["shards"][0]["sha256"] = sha256(shard)
    save_manifest(dataset.path, dataset.manifest)
    with pytest.raises(InputError, match="Cannot read the shard"):
        pa.Table.from_batches(read_shard(shard))
    for command in (["verify"], ["report", "--out", tmp_path / "r.html"], ["export", "--out", tmp_path / "e"]):
        done = cli(command[0], dataset.path, *command[1:], *["--format", "jsonl"] * (command[0] == "export"))
        assert done.returncode and shard.name in done.stdout + done.stderr


def test_files_that_were_saved_again_or_edited_on_purpose_still_open(stored, tmp_path):
    data = shutil.copytree(stored[1] / "data", tmp_path / "data")
    for file in [*data.rglob("*.json"), data / "chat_template.jinja", data / "README.md"]:
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    with (data / "README.md").open("a") as card:
        card.write("More about this dataset.")
    assert longgen.verify(data)["ok"]
    lines = (data / "manifest.json").read_text("utf-8").replace('"seed": 0', '"seed": 1').splitlines()
    (data / "manifest.json").write_text("\n".join(lines), "utf-8")
    with pytest.raises(InputError, match="delete its `checksum` line"):
        open_dataset(data)
    (data / "manifest.json").write_text("\n".join(line for line in lines if '"checksum"' not in line), "utf-8")
    assert open_dataset(data).manifest["config"]["seed"] == 1


def test_a_card_that_names_another_shard_is_a_fault(stored, tmp_path):
    data = shutil.copytree(stored[1] / "data", tmp_path / "data")
    (data / "README.md").write_text((data / "README.md").read_text().replace("data-00001", "data-00003"))
    assert [fault["id"] for fault in longgen.verify(data)["faults"]] == ["README.md"]
