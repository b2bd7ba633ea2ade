"""Measures how `document_qa` scores TAT-QA's numeric answers, when they are spelt in several ways or are wrong.

    python benchmarks/quantities.py tatqa_dataset_dev.json

The file may be gzipped. Its questions go through `generate` and `score` three times, since a user can give an answer's
scale in the answer, in the question or in a `scale` column.
"""

import argparse
import gzip
import json
import re
import tempfile
from collections.abc import Callable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

import longgen
from longgen.core.rows import Row
from longgen.storage.dataset import open_dataset

NUMERIC = re.compile(r"([-−(]?)([$£€]?) ?(\(?)(\d[\d,]*(?:\.\d+)?)\)? ?(%|thousand|million|billion)?")
FACTORS = {"thousand": 10**3, "million": 10**6, "billion": 10**9}
SUFFIXES = {"thousand": "K", "million": "M", "billion": "bn", "percent": "%", "": ""}


class Amount(NamedTuple):
    """A gold, read without longgen's code."""

    number: Decimal
    scale: str
    currency: str

    def written(self, pattern: str = "{sign}{currency}{figure:,f} {scale}") -> str:
        """Return the amount in one spelling."""
        sign = "-" if self.number < 0 else ""
        parts = {"sign": sign, "figure": abs(self.number), "suffix": SUFFIXES[self.scale]}
        return pattern.format(**parts, **self._asdict()).strip()

    def times(self, factor: Decimal | int) -> "Amount":
        """Return the amount with its figure multiplied."""
        return self._replace(number=(self.number * factor).normalize())

    def in_full(self) -> "Amount":
        """Return the same amount with no scale word."""
        return self.times(FACTORS[self.scale])._replace(scale="") if self.scale in FACTORS else self


def in_accounts(amount: Amount) -> str:
    """Write a negative amount in brackets."""
    return amount.written("{currency}({figure:,f}) {scale}") if amount.number < 0 else amount.written()


def in_words(amount: Amount) -> str:
    """Write a negative amount as a decrease."""
    return f"a decrease of {amount.times(-1).written()}" if amount.number < 0 else f"about {amount.written()}"


def next_scale(amount: Amount) -> str:
    """Write the same figure with a scale word that is 1,000 times larger."""
    larger = {"": "thousand", "thousand": "million", "million": "billion", "billion": "trillion"}.get(amount.scale)
    return amount.written(f"{{sign}}{{currency}}{{figure:,f}} {larger or 'thousand percent'}")


SPELLINGS: dict[str, Callable[[Amount], str]] = {
    "right: -1,496.5 million": Amount.written,
    "right: -1496.5M": lambda amount: amount.written("{sign}{currency}{figure:f}{suffix}"),
    "right: -1,496,500,000": lambda amount: amount.in_full().written(),
    "right: (1,496.5) million": in_accounts,
    "right: a decrease of, about": in_words,
    "right: in a sentence": lambda amount: f"The figure was **{amount.written()}**.",
    "wrong: figure x 1,000": lambda amount: amount.times(1000).written(),
    "wrong: figure / 1,000": lambda amount: amount.times(Decimal("0.001")).written(),
    "wrong: next scale word": next_scale,
    "wrong: sign": lambda amount: amount.times(-1).written(),
    "wrong: sign, in brackets": lambda amount: in_accounts(amount.times(-1)),
}


def numeric_questions(file: Path) -> Iterator[tuple[dict[str, Any], str, Amount]]:
    """Yield each question whose answer is one number other than 0, with the scale that its answer lacks."""
    with gzip.open(file) if file.suffix == ".gz" else file.open("rb") as stream:
        reports = json.load(stream)
    for report in reports:
        table = "\n".join(" | ".join(cells) for cells in report["table"]["table"])
        context = "\n\n".join([table, *(paragraph["text"] for paragraph in report["paragraphs"])])
        for asked in report["questions"]:
            answer, *more = asked["answer"] if isinstance(asked["answer"], list) else [asked["answer"]]
            if more or not (found := NUMERIC.fullmatch(str(answer))):
                continue
            minus, currency, bracket, figure, scale = found.groups("")
            number = Decimal(figure.replace(",", "")) * (-1 if minus or bracket else 1)
            record = {"id": asked["uid"], "question": asked["question"], "answer": str(answer), "context": context}
            if number:
                amount = Amount(number, scale.replace("%", "percent") or asked["scale"], currency)
                yield record, "" if scale else asked["scale"], amount


def with_scale(record: dict[str, Any], scale: str, place: str) -> dict[str, Any]:
    """Return a record that gives its scale in the answer, the question or a column."""
    if not scale or place == "column":
        return record | {"scale": scale}
    asked = f"Answer in {scale}{'s' * (scale in FACTORS)}."
    return record | {place: f"{record[place]} {scale if place == 'answer' else asked}"}


def measure(file: Path, place: str, folder: Path) -> None:
    """Print how many replies of each spelling score 1, and their mean score."""
    questions = list(numeric_questions(file))
    amounts = {record["id"]: amount for record, _, amount in questions}
    lines = (json.dumps(with_scale(record, scale, place)) for record, scale, _ in questions)
    (folder / "questions.jsonl").write_text("\n".join(lines))
    config = {
        "corpus": {"paths": [folder / "questions.jsonl"], "holdout": 1},
        "tasks": ["document_qa"],
        "splits": {"test": {"rows": len(questions), "lengths": ["4k"]}},
    }
    longgen.generate(config, out=folder / "rows", workers=1)
    asked = {row.id: row.gold.scoring["question_id"] for row in map(Row, open_dataset(folder / "rows").rows("test"))}
    print(f"Scale in the {place}: {len(asked):,} rows ask {len(set(asked.values())):,} of {len(questions):,} questions")
    for name, spell in SPELLINGS.items():
        replies = ({"id": row, "prediction": f"Answer: {spell(amounts[uid])}"} for row, uid in asked.items())
        (folder / "replies.jsonl").write_text("\n".join(map(json.dumps, replies)))
        result = longgen.score(folder / "rows", folder / "replies.jsonl")
        print(f"  {name:<30}{sum(result['pass_rates'].values()):>6,.0f} score 1; mean score {result['score']:.4f}")


def main() -> None:
    """Measure each way of giving the scale."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path, help="TAT-QA's JSON file")
    file = parser.parse_args().file
    for place in ("answer", "question", "column"):
        with tempfile.TemporaryDirectory() as folder:
            measure(file, place, Path(folder))


if __name__ == "__main__":
    main()
