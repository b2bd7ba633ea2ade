"""What an ablation checks before it trains, so that no mistake shows only after hours."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from longgen.core.checksums import is_intact
from longgen.core.errors import InputError
from longgen.core.units import format_length, power_of_two
from longgen.evaluation.ablation.arms import Arm
from longgen.evaluation.ablation.question_sets import QuestionSet
from longgen.evaluation.ablation.setup import Setup
from longgen.models.pretrained import from_pretrained
from longgen.reading.files.own_output import ABLATION, local_reader, read_object
from longgen.storage.dataset import open_dataset
from longgen.tasks.grading import is_word_overlap
from longgen.training.examples.encoding import Encoder, Marked
from longgen.training.examples.sources import DataSource


def open_tests(paths: Sequence[str | Path], split: str | None, reply_tokens: int | None) -> list[QuestionSet]:
    """Open the test sets, and name by their paths any whose folders have the same name."""
    if not paths:
        raise InputError("Give at least one test set with --test.")
    tests = [QuestionSet(path, split, reply_tokens) for path in paths]
    names, contents = Counter(test.name for test in tests), Counter(test.fingerprint for test in tests)
    for test in tests:
        if contents[test.fingerprint] > 1:
            raise InputError(f"The test set {test.dataset.path} is given twice, or with a copy of it. Give it once.")
        test.name = str(test.dataset.path) if names[test.name] > 1 else test.name
    return tests


def check_window(
    setup: Setup, encoder: Encoder, arms: Sequence[Arm], tests: Sequence[QuestionSet], texts: Sequence[Marked]
) -> None:
    """Raise `InputError` if anything that the model is to read, with its reply, is longer than its window."""
    longest = {arm.source.label: int(arm.examples.lengths.max()) for arm in arms if not arm.control_of}
    longest["The short text"] = max(map(len, texts))
    for test in tests:
        asked = (question.whole for row in test.rows() for question in test.pose(row, encoder).questions)
        length = max(len(exchange.prompt) + max(len(exchange.reply), test.reply_tokens) for exchange in asked)
        longest[f"The test set {test.dataset.path}"] = length
    config = from_pretrained("AutoConfig", setup.model, **setup.rope).get_text_config()
    window, (what, length) = getattr(config, "max_position_embeddings", None), max(longest.items(), key=lambda x: x[1])
    if window and length > window:
        rotary = getattr(config, "rope_parameters", None)
        fix = f"give --rope {format_length(power_of_two(length))}" if rotary else "choose a model with a longer window"
        raise InputError(
            f"{what} needs {length:,} tokens, and '{setup.model}' takes {window:,}. No row is cut, so {fix}, "
            "or use shorter rows."
        )


def score_notes(tests: Sequence[QuestionSet]) -> list[str]:
    """Return a warning for each test set whose score is partly word overlap."""
    tasks = {test.name: sorted({row.task for row in test.rows() if is_word_overlap(row.gold)}) for test in tests}
    return [
        f"In {test}, the score includes word overlap, for rows of {', '.join(names)}."
        for test, names in tasks.items()
        if names
    ]


def overlap_notes(sources: Sequence[DataSource], tests: Sequence[QuestionSet]) -> list[str]:
    """Return a warning for each dataset that shows documents which a test set shows too."""

    def documents(path: str | Path, split: str) -> set[str]:
        batches = (batch for batch in open_dataset(path).batches(split) if "doc_ids" in batch.schema.names)
        return {doc_id for batch in batches for doc_id in batch["doc_ids"].flatten().unique().to_pylist()}

    trained = {source.label: documents(source.location, source.split) for source in sources if source.manifest}
    tested = {test.dataset.path: documents(test.dataset.path, test.split) for test in tests}
    return [
        f"{label} and the test set {path} share {len(shared):,} document ids, so that test may not be held out. "
        f"To check, run: longgen verify {path} --against {label}"
        for label, shown in trained.items()
        for path, theirs in tested.items()
        if (shared := shown & theirs)
    ]


def _parts(result: Mapping[str, Any]) -> set[tuple[str, str]]:
    """Return each run and each test set of some results, as its description and its digest."""
    tests = {(f"the test set '{name}'", test["fingerprint"]) for name, test in result["tests"].items()}
    arms = result["arms"].items()
    return tests | {
        (f"'{name}' with seed {run['seed']}", arm["fingerprint"]) for name, arm in arms for run in arm["runs"]
    }


def check_nothing_is_lost(folder: Path, planned: Mapping[str, Any]) -> None:
    """Raise `InputError` if new results would take the place of ones that have a run or a test set which they lack."""
    earlier = read_object(local_reader(folder), ABLATION)
    if {"arms", "tests", "checksum"} <= earlier.keys() and is_intact(earlier):
        for what, _ in sorted(_parts(earlier) - _parts(planned)):
            raise InputError(
                f"{folder} holds results for {what}, which this command leaves out or changes. "
                "Give --out another folder, or start afresh with --overwrite."
            )
