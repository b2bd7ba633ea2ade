"""Indexing and generating from a 100 MB corpus and from one ten times as large, in one run.

    python benchmarks/corpus_scale.py [--megabytes 100] [--folder DIR]

The documents (about 5 kB each) are sentences drawn from the starter corpus's speeches, two speeches each.
Memory is the peak resident size of the one process that indexes and generates. Needs 4 GB of disk.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from longgen.io.records import read_records
from longgen.resources import packaged


def write_corpus(path: Path, megabytes: int) -> None:
    speeches = [
        [sentence.strip() for sentence in record.fields["text"].replace("\n", " ").split(". ")]
        for record in read_records(packaged("data", "state-of-the-union.jsonl.gz"))
    ]
    rng = random.Random(0)
    with path.open("w") as file:
        size = 0
        while size < megabytes * 10**6:
            pool = [sentence for speech in rng.sample(speeches, 2) for sentence in speech]
            paragraphs = (". ".join(rng.choices(pool, k=5)) + "." for _ in range(rng.randint(2, 10)))
            size += file.write(json.dumps({"text": "\n\n".join(paragraphs)}) + "\n")


def generate(folder: Path, corpus: Path, rows: int, out: str) -> tuple[float, float, float]:
    """Seconds on the clock, seconds of CPU, and peak memory in GB."""
    config = {
        "corpus": {"paths": [str(corpus)]},
        "tasks": [{"name": "needle"}, {"name": "reconciliation", "source": "corpus"}],
        "splits": {"train": {"rows": rows, "lengths": ["32k"]}},
    }
    (folder / "config.yaml").write_text(json.dumps(config))
    command = ["generate", str(folder / "config.yaml"), "--out", str(folder / out), "--workers", "1"]
    start = time.monotonic()
    child = subprocess.Popen(
        [sys.executable, "-m", "longgen", *command],
        env={**os.environ, "LONGGEN_CACHE": str(folder / "cache")},
        stdout=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit("longgen generate failed")
    return time.monotonic() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e9


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=100, help="the smaller corpus")
    parser.add_argument("--folder", help="where temporary files go")
    args = parser.parse_args()
    firsts, seconds = [], []
    with tempfile.TemporaryDirectory(dir=args.folder) as name:
        folder = Path(name)
        for megabytes in (args.megabytes, 10 * args.megabytes):
            corpus = folder / f"{megabytes}.jsonl"
            write_corpus(corpus, megabytes)
            firsts.append(generate(folder, corpus, 1000, f"first-{megabytes}"))
            seconds.append(generate(folder, corpus, 2, f"second-{megabytes}"))
            for label, (clock, cpu, memory) in (("index + 1,000 rows", firsts[-1]), ("again, 2 rows", seconds[-1])):
                print(f"{megabytes:>5} MB  {label:<19}{clock:7.1f} s {cpu:7.1f} s CPU {memory:5.2f} GB", flush=True)
    ratio = firsts[1][1] / firsts[0][1]
    print(f"Ten times the text takes {ratio:.1f} times the CPU time.")
    return int(ratio > 12 or firsts[1][2] > 2 or seconds[1][1] > 10)


if __name__ == "__main__":
    raise SystemExit(main())
