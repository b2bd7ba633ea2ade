"""Whole runs of the command line on a mix of all the planted tasks.

python benchmarks/scale.py workers    one worker against two, and the time of `longgen --help`
python benchmarks/scale.py kills      twenty runs killed at random moments and resumed, against a plain run
"""

import argparse
import json
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from running import LONGGEN, run

MIX = Path(__file__).with_name("planted-mix.yaml")


def _command(out: Path, tokens: int, workers: int, *flags: str) -> list[str]:
    splits = f"splits={{train: {{tokens: {tokens}, lengths: {{min: 4k, max: 128k, distribution: log}}}}}}"
    return [*LONGGEN, "generate", str(MIX), "--out", str(out), "--workers", str(workers), "--set", splits, *flags]


def _train(out: Path) -> dict:
    return json.loads((out / "manifest.json").read_bytes())["splits"]["train"]


def workers(folder: Path) -> None:
    (short1, short2), (long1, long2) = (
        [run(_command(folder / f"{count}-{tokens}", tokens, count)).seconds for count in (1, 2)]
        for tokens in (100_000_000, 500_000_000)
    )
    print(f"500M tokens: {long1:.0f} s on one worker, {long2:.0f} s on two: {long1 / long2:.2f}×")
    one, two = 400 / (long1 - short1), 400 / (long2 - short2)
    print(f"Less a run of 100M, which takes out start-up: {one:.1f}M and {two:.1f}M tokens a second: {two / one:.2f}×")
    times = []
    for _ in range(10):
        started = time.monotonic()
        subprocess.run([*LONGGEN, "--help"], stdout=subprocess.DEVNULL, check=True)
        times.append(time.monotonic() - started)
    print(f"--help: {statistics.median(times):.3f} s")


def kills(folder: Path) -> None:
    flags = ("--set", "shard_tokens=512k")
    run(_command(folder / "plain", 20_000_000, 1, *flags))
    plain, rng, same = _train(folder / "plain")["shards"], random.Random(0), 0
    for n in range(20):
        command = _command(out := folder / "killed", 20_000_000, 1 + n % 2, *flags)
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        shards = rng.randint(0, len(plain))  # by progress, since a kill during start-up would prove nothing
        while process.poll() is None and not (out.exists() and len(list(out.glob(".*/*/*.shard"))) >= shards):
            time.sleep(0.005)
        time.sleep(rng.uniform(0, 0.1) if shards < len(plain) else 0)
        process.kill()
        process.wait()
        state = "complete" if (out / "manifest.json").exists() else f"{len(list(out.rglob('*.shard')))} shards"
        run(command)
        same += _train(out)["shards"] == plain
        print(f"run {n + 1}: killed at {state}; {same} the same so far, in all {len(plain)} shards", flush=True)
        shutil.rmtree(out)
    sys.exit(same != 20)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["workers", "kills"])
    what = globals()[parser.parse_args().what]
    with tempfile.TemporaryDirectory() as scratch:
        run(_command(Path(scratch) / "index", 1_000_000, 1))
        what(Path(scratch))
