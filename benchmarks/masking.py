"""What the default masking changes in a corpus, and what it adds to the time that indexing takes.

    python benchmarks/masking.py articles.jsonl.gz
    python benchmarks/masking.py results.csv --table

The arguments are those of `longgen corpus`. Each run has an empty cache and one worker. The fastest of three counts.
"""

import difflib
import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

from running import LONGGEN, run

REPEATS = 3


def index(arguments: list[str]) -> tuple[float, list[str]]:
    """Return the seconds of CPU that indexing takes, and the documents' texts."""
    with tempfile.TemporaryDirectory() as folder:
        command, env = [*LONGGEN, "corpus", *arguments, "--workers", 1], {"LONGGEN_CACHE": folder}
        seconds = run(command, env).cpu
        run([*command, "--dump", dump := Path(folder, "dump.jsonl")], env)
        return seconds, [json.loads(line)["text"] for line in dump.read_text("utf-8").split("\n")[:-1]]


def changes(plain: list[str], masked: list[str]) -> Counter[tuple[str, str]]:
    """Return how often each run of words became each other."""
    found = Counter[tuple[str, str]]()
    for before, after in zip(plain, masked, strict=True):
        old, new = before.split(), after.split()
        for tag, a, b, c, d in difflib.SequenceMatcher(None, old, new).get_opcodes() if old != new else ():
            found.update([(" ".join(old[a:b]), " ".join(new[c:d]))] if tag != "equal" else [])
    return found


def main() -> None:
    arguments = sys.argv[1:]
    runs = [(index([*arguments, "--no-redact"]), index(arguments)) for _ in range(REPEATS)]
    for (old, new), count in changes(runs[0][0][1], runs[0][1][1]).most_common():
        print(f"{count:5} {old[:70]!r} -> {new[:70]!r}")
    plain, masked = (min(pair[n][0] for pair in runs) for n in range(2))
    print(f"Indexing: {plain:.1f} s without masking, {masked:.1f} s with it ({masked / plain - 1:+.0%})")


if __name__ == "__main__":
    main()
