"""URLs and hub datasets, through the real clients and a server on this machine."""

import gzip
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import fsspec
import pytest
from corpusfiles import BOILER, ROOF, pdf, zipped

from longgen.core.errors import InputError
from longgen.core.seeding import fingerprint

COMMIT = "a" * 40


@pytest.fixture
def server():
    """Serves `server.files`, with the headers that the hub's client needs."""

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            body = site.files.get(urlsplit(self.path).path.rstrip("/"))
            self.send_response(404 if body is None else 200)
            self.send_header("X-Repo-Commit", COMMIT)
            if body is None:
                self.send_header("X-Error-Code", "EntryNotFound" if "/me/notes" in self.path else "RepoNotFound")
            self.send_header("ETag", f'"{fingerprint(body)}"')
            self.send_header("Content-Length", str(len(body or b"")))
            self.end_headers()
            return body or b""

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as site:
        site.files, site.url = {}, f"http://127.0.0.1:{site.server_port}"
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        yield site
        site.shutdown()


def line(text):
    return json.dumps({"text": text}).encode() + b"\n"


def test_a_web_file_is_read_again_when_it_changes(server, index):
    url = f"{server.url}/a.jsonl.gz?signature=secret"
    server.files["/a.jsonl.gz"] = gzip.compress(line(ROOF) + b"broken\n")
    first = index(url)
    assert first.document(0).text == ROOF
    assert first.summary()["skipped"][0]["file"] == f"{server.url}/a.jsonl.gz"
    assert index(url).folder == first.folder
    server.files["/a.jsonl.gz"] = gzip.compress(line(BOILER))
    assert index(url).document(0).text == BOILER
    with pytest.raises(InputError, match=r"b\.txt: it was not found"):
        index(f"{server.url}/b.txt")


def test_web_formats_that_need_random_access(server, index):
    server.files["/a.zip"] = zipped({"a.pdf": pdf([["One line."]])})
    assert index(f"{server.url}/a.zip").document(0).text == "One line."


def test_folders_and_globs_on_other_file_systems(index, save, tmp_path):
    root = f"memory://{tmp_path.name}"
    fsspec.filesystem("memory").pipe({f"{root}/a.txt": ROOF.encode(), f"{root}/sub/b.jsonl": line(BOILER)})
    whole = index(root)
    assert [whole.doc_id(n) for n in range(len(whole))] == ["a.txt", "sub/b.jsonl#1"]
    assert index(f"{root}/**/*.jsonl").document(0).text == BOILER
    assert index(save("a.txt", ROOF).as_uri()).document(0).text == ROOF
    with pytest.raises(InputError, match="Cannot read nowhere://a"):
        index("nowhere://a")


def test_a_file_systems_missing_package_is_named(index):
    fsspec.register_implementation("attic", "atticfs.FileSystem", errtxt="Install atticfs")
    with pytest.raises(InputError, match="needs another package: Install atticfs"):
        index("attic://box/a.txt")


# The hub's address is read on import, so this runs in a process of its own. The dataset viewer is another host.
SURVEY = """
import sys, datasets
from longgen.cli import main
from longgen.index.survey import corpus
datasets.config.USE_PARQUET_EXPORT = False
for split in ("train", "test"):
    corpus([{"path": "me/notes", "split": split}], tokenizer="./tokenizer", dump=split)
sys.exit(main(["corpus", "me/absent", "--tokenizer", "./tokenizer"]))
"""


def test_a_hub_dataset_is_streamed_by_split(server, tokenizer, tmp_path):
    files = {"train.jsonl": line(ROOF), "test.jsonl": line(BOILER)}
    about = {"id": "me/notes", "sha": COMMIT, "siblings": [{"rfilename": name} for name in files]}
    tree = [{"type": "file", "path": name, "size": len(data), "oid": COMMIT} for name, data in files.items()]
    for path, value in {"": about, f"/revision/{COMMIT}": about, f"/tree/{COMMIT}": tree}.items():
        server.files[f"/api/datasets/me/notes{path}"] = json.dumps(value).encode()
    server.files |= {f"/datasets/me/notes/resolve/{COMMIT}/{name}": data for name, data in files.items()}
    tokenizer.hf.save_pretrained(tmp_path / "tokenizer")
    env = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    env |= {"HF_ENDPOINT": server.url, "HF_HOME": str(tmp_path / "hf")}
    env |= {"HF_UPDATE_DOWNLOAD_COUNTS": "0", "HF_HUB_DISABLE_TELEMETRY": "1"}
    done = subprocess.run([sys.executable, "-c", SURVEY], cwd=tmp_path, env=env, capture_output=True, text=True)
    assert "'me/absent' does not exist as a path, and cannot be loaded as a hub dataset" in done.stderr
    assert done.returncode == 2
    assert [json.loads((tmp_path / split).read_bytes())["text"] for split in ("train", "test")] == [ROOF, BOILER]
