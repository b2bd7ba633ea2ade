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
from longgen.storage.push import SHARDS_PER_COMMIT


class Hub(BaseHTTPRequestHandler):
    """Keeps the repository's files after each commit in `server.history`. Shards arrive through Git LFS."""

    def log_message(self, *_):
        pass

    def reply(self, value, status=200):
        body = json.dumps(value).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def body(self):
        return self.rfile.read(int(self.headers["Content-Length"]))

    def head(self):
        return f"{len(self.server.history):040}"

    def do_GET(self):
        if "/tree/" in self.path:
            self.reply([{"type": "file", "path": name, "size": 1, "oid": "0"} for name in self.server.history[-1]])
        else:
            self.reply({"id": "me/set", "private": self.server.private, "sha": self.head()})

    def do_PUT(self):
        self.server.uploads.append((self.path[1:], self.body()))
        self.reply({})

    def do_POST(self):
        body, address = self.body(), f"http://127.0.0.1:{self.server.server_port}"
        if self.path.endswith("/repos/create") and self.server.private is None:
            asked = json.loads(body)
            self.server.private = asked.get("private", asked.get("visibility") == "private")
        elif "/preupload/" in self.path:
            return self.reply({"files": [self.how_to_send(file["path"]) for file in json.loads(body)["files"]]})
        elif self.path.endswith("/objects/batch"):
            asked = json.loads(body)["objects"]
            places = [{**own, "actions": {"upload": {"href": f"{address}/{own['oid']}"}}} for own in asked]
            return self.reply({"objects": places})
        elif "/commit/" in self.path and not self.commit([json.loads(line) for line in body.splitlines()]):
            return self.reply({"error": "the commit was refused"}, 412)
        url = f"{address}/datasets/me/set"
        self.reply({"url": url, "commitUrl": f"{url}/commit/{self.head()}", "commitOid": self.head()})

    def how_to_send(self, name):
        mode = "lfs" if name.endswith(".arrow") else "regular"
        return {"path": name, "uploadMode": mode, "shouldIgnore": name.startswith(self.server.ignored)}

    def commit(self, lines):
        files = dict(self.server.history[-1])
        if len(self.server.history) == self.server.fails_at:
            return False
        for key, value in ((line["key"], line["value"]) for line in lines):
            if key == "header" and value.get("parentCommit", self.head()) != self.head():
                return False
            if key == "file":
                files[value["path"]] = base64.b64decode(value["content"])
            elif key == "lfsFile":
                files[value["path"]] = dict(self.server.uploads)[value["oid"]]
            elif key == "deletedFile":
                del files[value["path"]]
        self.server.history.append(files)
        return True


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.history, server.uploads, server.private, server.fails_at, server.ignored = [{}], [], None, None, ()
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


def generate(out, **rows):
    splits = {name: {"rows": count, "lengths": ["1k"]} for name, count in rows.items()}
    config = {"tasks": [{"name": "needle", "source": "world"}], "splits": splits, "shard_tokens": "1k"}
    longgen.generate(config, out=out, workers=1)
    return out


@pytest.fixture
def dataset(tmp_path):
    return generate(tmp_path / "out", train=2, test=1)


def files_of(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and ".longgen" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def push(hub, dataset):
    env = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_TOKEN": "test", "HF_HUB_DISABLE_XET": "1"}
    command = [sys.executable, "-m", "longgen", "push", dataset, "me/set"]
    return subprocess.run(command, env={**os.environ, **env}, capture_output=True, text=True)


def test_a_push_is_private_replaces_old_shards_and_opens(hub, dataset, tmp_path):
    own = files_of(dataset)
    hub.history[0]["train/data-00000-of-00001-old.arrow"] = b""
    (dataset / "train/cache-1.arrow").write_bytes(b"left by datasets")
    (dataset / "private.json").write_text("{}")
    result = push(hub, dataset)
    assert result.returncode == 0, result.stderr
    assert hub.private is True and hub.history[-1] == own
    for name, content in hub.history[-1].items():
        (tmp_path / "copy" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "copy" / name).write_bytes(content)
    assert [row for rows in datasets.load_dataset(str(tmp_path / "copy")).values() for row in rows] == all_rows(dataset)


def test_every_commit_holds_a_whole_dataset_and_an_interrupted_push_goes_on(hub, dataset, tmp_path):
    larger = generate(tmp_path / "larger", train=SHARDS_PER_COMMIT + 3)
    old, new = files_of(dataset), files_of(larger)
    hub.history, hub.fails_at = [old | {"LICENSE": b"mine"}], 2
    assert "repeat the command" in push(hub, larger).stderr
    hub.fails_at, sent = None, len(hub.uploads)
    assert push(hub, larger).returncode == 0
    *before, last = hub.history
    assert len(before) == 3 and all(old.items() <= files.items() for files in before)
    assert last == new | {"LICENSE": b"mine"} and len(hub.uploads) == sent + 3


def test_the_card_is_not_switched_to_shards_that_the_repository_ignores(hub, dataset):
    hub.ignored = ("test/",)
    assert ".gitignore" in push(hub, dataset).stderr
    assert "README.md" not in hub.history[-1]


def test_a_public_repository_needs_consent_and_a_damaged_shard_stays_home(hub, dataset):
    hub.private = False
    assert "--public" in push(hub, dataset).stderr
    (shard := next(dataset.glob("train/*.arrow"))).write_bytes(b"x")
    assert shard.name in push(hub, dataset).stderr
    assert hub.history == [{}] and not hub.uploads
