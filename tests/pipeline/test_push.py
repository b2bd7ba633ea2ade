"""`push` through the real hub client, to a stand-in for the Hub on loopback."""

import base64
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import datasets
import pytest
from making import all_rows

import longgen


class Hub(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def reply(self, value):
        body = json.dumps(value).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self):
        if "/tree/" in self.path:
            self.reply([{"type": "file", "path": name, "size": 1, "oid": "0"} for name in self.server.files])
        else:
            self.reply({"id": "me/set", "private": self.server.private, "sha": "0" * 40})

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        url = f"http://127.0.0.1:{self.server.server_port}/datasets/me/set"
        if self.path.endswith("/repos/create") and self.server.private is None:
            asked = json.loads(body)
            self.server.private = asked.get("private", asked.get("visibility") == "private")
        elif "/preupload/" in self.path:
            files = [{**file, "uploadMode": "regular", "shouldIgnore": False} for file in json.loads(body)["files"]]
            return self.reply({"files": files})
        elif "/commit/" in self.path:
            for line in map(json.loads, body.splitlines()):
                if line["key"] == "file":
                    self.server.files[line["value"]["path"]] = base64.b64decode(line["value"]["content"])
                elif line["key"] == "deletedFile":
                    del self.server.files[line["value"]["path"]]
        self.reply({"url": url, "commitUrl": f"{url}/commit/{'0' * 40}", "commitOid": "0" * 40})


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files, server.private = {}, None
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def dataset(tmp_path):
    config = {"tasks": [{"name": "needle", "source": "world"}], "splits": {"train": {"rows": 3, "lengths": ["1k"]}}}
    longgen.generate(config, out=tmp_path / "out")
    return tmp_path / "out"


def push(hub, dataset):
    env = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_TOKEN": "test", "HF_HUB_DISABLE_XET": "1"}
    command = [sys.executable, "-m", "longgen", "push", dataset, "me/set"]
    return subprocess.run(command, env={**os.environ, **env}, capture_output=True, text=True)


def test_a_push_is_private_replaces_old_shards_and_opens(hub, dataset, tmp_path):
    hub.files["train/data-00000-of-00001-old.arrow"] = b""
    (dataset / "train/cache-1.arrow").write_bytes(b"left by datasets")
    (dataset / "private.json").write_text("{}")
    result = push(hub, dataset)
    assert result.returncode == 0, result.stderr
    assert hub.private is True
    assert "private.json" not in hub.files
    assert sum(name.endswith(".arrow") for name in hub.files) == 1
    for name, content in hub.files.items():
        (tmp_path / "copy" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "copy" / name).write_bytes(content)
    assert list(datasets.load_dataset(str(tmp_path / "copy"))["train"]) == all_rows(dataset)


def test_a_public_repository_needs_consent_and_a_damaged_shard_stays_home(hub, dataset):
    hub.private = False
    assert "--public" in push(hub, dataset).stderr
    next(dataset.glob("train/*.arrow")).write_bytes(b"x")
    assert "not the shard in the manifest" in push(hub, dataset).stderr
    assert not hub.files
