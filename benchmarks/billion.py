"""A billion tokens of the tasks of the packaged training mix, generated and wholly verified.

    python benchmarks/billion.py CORPUS... --out DIR

The rows are 32k to 128k long. Every label is derived again, those that need their source included, and every question
is audited. Needs 5 GB of disk.
"""

import argparse
import json

from running import LONGGEN, Measured, run


def _show(what: str, tokens: int, measured: Measured) -> None:
    print(
        f"{what}: {measured.seconds / 60:.1f} min, {measured.cpu / 60:.1f} min of CPU, "
        f"{tokens / measured.cpu / 1e6:.2f}M tokens a second of CPU, largest process {measured.megabytes:.0f} MB",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", nargs="+")
    parser.add_argument("--out", required=True)
    parser.add_argument("--tokens", type=int, default=1_001_000_000)
    args = parser.parse_args()
    splits = {"train": {"tokens": args.tokens, "lengths": {"min": "32k", "max": "128k"}}}
    changes = {"corpus.paths": args.corpus, "splits": splits, "mix": None}
    flags = [word for key, value in changes.items() for word in ("--set", f"{key}={json.dumps(value)}")]
    made = run([*LONGGEN, "generate", "context-extension", *flags, "--out", args.out, "--json"])
    train = json.loads(made.output)["manifest"]["splits"]["train"]
    print(f"{train['tokens']:,} tokens in {train['rows']:,} rows: {train['tasks']}")
    _show("generate", train["tokens"], made)
    checked = run([*LONGGEN, "verify", args.out, "--corpus"], most_status=1)  # a fault is shown with the times
    _show("verify", train["tokens"], checked)
    print(checked.output)


if __name__ == "__main__":
    main()
