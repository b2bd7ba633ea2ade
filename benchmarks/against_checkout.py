"""This checkout beside another, such as the last release, in one run.

    python benchmarks/against_checkout.py OTHER_CHECKOUT CORPUS.jsonl verify long-row tokenizer preview articles short

verify     `verify` on one core, on rows that the other checkout generated
long-row   the peak memory of `verify` on one row of 8M tokens, in this checkout alone
tokenizer  `generate` on one core with `--tokenizer`, such as Mistral v3's, and every row recounted by transformers
preview    a warm `preview quickstart`
articles   indexing 1 GB of articles: on one core, and again after one more file is added
short      the same for 200,000 short documents

The corpus has a `text` in each line. The large corpora are its paragraphs in new combinations, in 20 files. Times
include start-up, with the tokenizer cached. Needs 6 GB of disk.
"""

import argparse
import json
import random
import shutil
import statistics
import tempfile
from collections.abc import Iterator
from itertools import count, islice, takewhile
from pathlib import Path
from typing import Any

from running import LONGGEN, Measured, run
from task_names import PLANTED

from longgen.core.executors import WORKER_ENV
from longgen.reading.files.records import read_records

HERE = Path(__file__).resolve().parents[1]
FILES = 20


class Comparison:
    """Runs commands in either checkout, each with a cache of its own."""

    def __init__(self, args: argparse.Namespace, folder: Path) -> None:
        self.other, self.corpus, self.folder = Path(args.other).resolve(), str(Path(args.corpus).resolve()), folder
        self.tokenizer_name, self.two_cores = args.tokenizer, args.two_cores

    def longgen(self, checkout: Path, *words: object, one_core: bool = True) -> Measured:
        env = {"PYTHONPATH": str(checkout), "LONGGEN_CACHE": str(self.folder / f"cache-{checkout == HERE}")}
        return run([*LONGGEN, *words], env | (WORKER_ENV if one_core else {}), cwd=self.folder)

    def config(self, tasks: tuple[str, ...], rows: int, length: str, **more: Any) -> Path:
        entries = [{"name": task, "source": "corpus"} for task in tasks]
        config = {"corpus": {"paths": [self.corpus]}, "tasks": entries, **more}
        path = self.folder / "config.yaml"
        path.write_text(json.dumps(config | {"splits": {"train": {"rows": rows, "lengths": [length]}}}))
        return path

    def verify(self) -> None:
        """Start-up is a large part of a short run, so there are two sizes."""
        for rows in (640, 3200):
            self.longgen(self.other, "generate", self.config(PLANTED, rows, "32k"), "--out", out := f"rows-{rows}")
            self.longgen(HERE, "verify", out, "--sample", 1)
            theirs, ours = (self.longgen(own, "verify", out, "--workers", 1).cpu for own in (self.other, HERE))
            print(f"verify, {rows:,} rows of 32k: {theirs:.1f} s and {ours:.1f} s of CPU, {theirs / ours:.1f}×")

    def long_row(self) -> None:
        self.longgen(HERE, "generate", self.config(("needle",), 1, "8M"), "--out", "long")
        checked = self.longgen(HERE, "verify", "long")
        print(f"verify, one 8M row: {checked.cpu:.1f} s of CPU, {checked.megabytes:.0f} MB")

    def tokenizer(self) -> None:
        """The other checkout may be very slow, so each rate comes from a size of run that suits it."""
        rates = []
        for checkout, rows in ((self.other, 200), (HERE, 1000)):
            config = self.config(("needle",), rows, "32k", tokenizer=self.tokenizer_name, corpus={})
            self.longgen(checkout, "preview", config)  # builds the index
            made = self.longgen(checkout, "generate", config, "--out", f"counted-{rows}", "--workers", 1)
            rates.append(rows * 32768 / made.cpu / 1e6)
        checked = self.longgen(HERE, "verify", "counted-1000", "--recount", "all", "--sample", 100, "--json")
        print(f"{self.tokenizer_name}: {rates[0]:.2f} and {rates[1]:.2f}M tokens a second, {rates[1] / rates[0]:.1f}×")
        print(f"  recounted with no fault: {json.loads(checked.output)['counted']}")

    def preview(self) -> None:
        runs = [
            [self.longgen(own, "preview", "quickstart", one_core=False) for own in (self.other, HERE)] for _ in range(4)
        ]
        for name in ("seconds", "cpu"):
            theirs, ours = (statistics.median(getattr(pair[n], name) for pair in runs[1:]) for n in (0, 1))
            print(f"warm preview, {name}: {theirs:.2f} and {ours:.2f}, {ours / theirs:.2f} of the time")

    def _paragraphs(self) -> list[list[str]]:
        return [record.fields["text"].split("\n\n") for record in read_records(self.corpus)]

    def articles(self) -> None:
        sources, rng, size = self._paragraphs(), random.Random(0), 0

        def texts() -> Iterator[str]:
            nonlocal size
            for _ in count():
                pool = [paragraph for source in rng.sample(sources, 3) for paragraph in source]
                size += len(text := "\n\n".join(rng.sample(pool, max(len(pool) // 3, 1))))
                yield text

        self._index("1 GB of articles", list(takewhile(lambda _: size < 10**9, texts())))

    def short(self) -> None:
        rng = random.Random(0)
        pools = [own for source in self._paragraphs() if len(own := [p for p in source if 100 < len(p) < 500]) > 1]
        texts = (" ".join(rng.sample(rng.choice(pools), 2)) for _ in count())
        self._index("200,000 short documents", list(islice(texts, 200_000)))

    def _index(self, name: str, texts: list[str]) -> None:
        (docs := self.folder / "docs").mkdir()
        for n in range(FILES):
            with (docs / f"{n}.jsonl").open("w") as file:
                file.writelines(json.dumps({"text": text}) + "\n" for text in texts[n::FILES])
        texts.clear()
        (self.folder / "few.txt").write_text("One more document, which is added after the others.")
        self.longgen(HERE, "corpus", "few.txt")

        def index(checkout: Path, *flags: object, one_core: bool = True) -> Measured:
            for cached in [*self.folder.glob("cache-*/corpora"), *self.folder.glob("cache-*/parts")]:
                shutil.rmtree(cached)
            return self.longgen(checkout, "corpus", docs, *flags, one_core=one_core)

        first = index(HERE, "--workers", 2, one_core=False) if self.two_cores else index(self.other)
        one = index(HERE, "--workers", 1)
        shutil.copy(self.folder / "few.txt", docs)
        added = self.longgen(HERE, "corpus", docs, "--workers", 1)
        shutil.rmtree(docs)
        runs = {"two cores" if self.two_cores else "other": first, "one core": one, "one more file": added}
        for label, own in runs.items():
            print(f"{name}, {label}: {own.seconds:.1f} s, {own.cpu:.1f} s of CPU, {own.megabytes:.0f} MB")
        gain = f"{one.seconds / first.seconds:.2f}× on two cores" if self.two_cores else f"{first.cpu / one.cpu:.2f}×"
        print(f"  {gain}, and {added.cpu / one.cpu:.0%} of the time for one more file")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("other")
    parser.add_argument("corpus")
    parser.add_argument("what", nargs="+", choices=["verify", "long-row", "tokenizer", "preview", "articles", "short"])
    parser.add_argument("--tokenizer", default="mistralai/Mistral-7B-Instruct-v0.3")
    parser.add_argument("--two-cores", action="store_true", help="index beside two workers, not the other checkout")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        comparison = Comparison(args, Path(name))
        for what in args.what:
            getattr(comparison, what.replace("-", "_"))()


if __name__ == "__main__":
    main()
