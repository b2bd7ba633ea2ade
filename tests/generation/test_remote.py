"""`--out` on a real S3 server, SeaweedFS, which `.ci/run` installs."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack

import datasets
import fsspec
import pytest
from making import all_rows, shard_hashes

import longgen

CONFIG = {
    "tasks": [{"name": "needle", "source": "world"}],
    "splits": {"train": {"rows": 24, "lengths": ["2k"]}, "test": {"rows": 4, "lengths": ["2k"]}},
    "shard_tokens": "8k",
}


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


@pytest.fixture(scope="module")
def bucket(tmp_path_factory):
    if not shutil.which("weed") and not os.environ.get("CI"):
        pytest.skip("needs SeaweedFS's `weed` on PATH")
    folder = tmp_path_factory.mktemp("s3")
    identity = {"name": "test", "credentials": [{"accessKey": "key", "secretKey": "secret"}], "actions": ["Admin"]}
    (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
    flags = [f"{part}.port{grpc}" for part in ("s3", "master", "volume", "filer") for grpc in ("", ".grpc")]
    ports = free_ports(len(flags))
    command = ["weed", "server", "-s3", "-s3.config=s3.json", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1"]
    command += [
        "-s3.port.iceberg=0",
        "-master.telemetry=false",
        "-master.volumeSizeLimitMB=64",
        "-master.raftHashicorp",
    ]
    command += [f"-{flag}={port}" for flag, port in zip(flags, ports, strict=True)]
    with (folder / "log").open("w") as log, pytest.MonkeyPatch.context() as patch:
        server = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
        patch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{ports[0]}")
        patch.setenv("AWS_ACCESS_KEY_ID", "key")
        patch.setenv("AWS_SECRET_ACCESS_KEY", "secret")
        patch.setenv("AWS_DEFAULT_REGION", "us-east-1")
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        try:
            for _ in range(1200):
                with socket.socket() as probe:
                    if server.poll() is not None or probe.connect_ex(("127.0.0.1", ports[0])) == 0:
                        break
                time.sleep(0.1)
            assert server.poll() is None, (folder / "log").read_text()
            fsspec.filesystem("s3").mkdir("data")
            yield "s3://data"
        finally:
            server.kill()
            server.wait()


def test_two_ranks_write_the_same_dataset_to_s3_and_it_opens(bucket, tmp_path):
    plain = longgen.generate(CONFIG, out=tmp_path)["manifest"]
    url = f"{bucket}/ranks"
    assert not longgen.generate(CONFIG, out=url, rank=0, world_size=2)["complete"]
    with pytest.raises(FileNotFoundError):
        datasets.load_from_disk(url)
    with pytest.raises(longgen.InputError, match="another config"):
        longgen.generate({**CONFIG, "seed": 1}, out=url)
    assert shard_hashes(longgen.generate(CONFIG, out=url, rank=1, world_size=2)["manifest"]) == shard_hashes(plain)
    store = fsspec.filesystem("s3")
    store.invalidate_cache()
    opened = datasets.load_from_disk(url)
    assert [*opened["train"], *opened["test"]] == all_rows(tmp_path)
    assert not [name for name in store.find(url) if ".longgen" in name and ".longgen/checksums/" not in name]


def test_overwrite_replaces_a_dataset_but_never_other_files(bucket):
    store = fsspec.filesystem("s3", use_listings_cache=False)
    longgen.generate(CONFIG, out=f"{bucket}/again")
    manifest = longgen.generate({**CONFIG, "seed": 1}, out=f"{bucket}/again", overwrite=True)["manifest"]
    listed = {f"data/again/{shard['path']}" for split in manifest["splits"].values() for shard in split["shards"]}
    assert {name for name in store.find("data/again") if name.endswith(".arrow")} == listed
    store.pipe("data/mine/README.md", b"mine")
    with pytest.raises(longgen.InputError, match="did not write"):
        longgen.generate(CONFIG, out=f"{bucket}/mine", overwrite=True)
    assert store.cat("data/mine/README.md") == b"mine"


def test_an_unknown_protocol_is_refused():
    with pytest.raises(longgen.InputError, match="Cannot open"):
        longgen.generate(CONFIG, out="nowhere://data/x")
