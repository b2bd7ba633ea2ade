"""Loads a split's questions, with what scoring and results need to know and without their text."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

from longgen.core.disk_cache import recall, remember
from longgen.core.errors import InputError
from longgen.core.progress import tracked
from longgen.core.row_format import GAP
from longgen.core.rows import Gold, Row
from longgen.core.seeding import fingerprint
from longgen.core.units import power_of_two
from longgen.evaluation.predictions import prompt_hash
from longgen.storage.dataset import StoredDataset
from longgen.tasks.grading import gold_text, needs_judge
from longgen.tasks.registry import PACKAGED, find_task
from longgen.verification.prompts import PromptReader, chances

MOST_LENGTHS = 12
"""With more target lengths than this, rows are grouped under the next power of two."""
UNRESERVED_REPLY_TOKENS = 512
DEPTH_BANDS = ("0-20%", "20-40%", "40-60%", "60-80%", "80-100%")


@dataclass(frozen=True, slots=True)
class EvalQuestion:
    """One question of a row.

    Attributes:
        id: The row's id.
        part: The question's index among the row's questions.
        identity: Shared by every use of the question: at the other lengths of a pair, or in other rows.
        gold: The gold of the whole row.
        answer_prefix: The words that end a plain-text prompt, from which a reply goes on.
        text: The question, if a judge may need it.
    """

    id: str
    part: int
    identity: str
    task: str
    kind: str
    length: int
    depth: str | None
    difficulty: dict[str, Any]
    chance: float | None
    prompt_hash: str
    gold: Gold
    answer_prefix: str = ""
    text: str = ""

    @property
    def gold_text(self) -> str:
        """The question's gold as a reply would write it."""
        return gold_text(self.gold.parts[self.part])


def depth_band(depth: float | None) -> str | None:
    """Return the label of the fifth of the context that a depth falls in."""
    return None if depth is None else DEPTH_BANDS[min(int(depth * len(DEPTH_BANDS)), len(DEPTH_BANDS) - 1)]


def difficulties(row: Row) -> list[dict[str, Any]]:
    """Return the difficulty of each of a row's questions. It needs only the columns `kind` and `meta`."""
    return [question["difficulty"] for question in row.meta.questions] or [row.meta.difficulty]


def length_groups(targets: set[int]) -> dict[int, int]:
    """Return the length that each target is reported under."""
    longest = max(targets, default=0)
    return {n: n if len(targets) <= MOST_LENGTHS else min(power_of_two(n), longest) for n in targets}


def reply_budget(dataset: StoredDataset, split: str) -> int:
    """Return the tokens that a reply may take: the split's reserve, or a default if it has none."""
    return int(dataset.manifest["splits"][split].get("reserve") or UNRESERVED_REPLY_TOKENS)


def scored_rows(dataset: StoredDataset, split: str) -> Iterator[Row]:
    """Yield the rows that have a gold answer. Raise `InputError` if the split has none."""
    found = False
    for row in map(Row, dataset.rows(split)):
        if row.is_graded:
            found = True
            yield row
    if not found:
        raise InputError(
            f"The split '{split}' of {dataset.path} has no prompts with gold answers. "
            "Give a dataset of questions from `longgen generate`, before it is packed."
        )


def question_identity(row: Row, part: int) -> str:
    """Return a key that two questions share if they have the same words and the same evidence."""
    question = row.questions[part]
    evidence = sorted(row.prompt[span["message"]]["content"][span["start"] : span["end"]] for span in question.evidence)
    # What follows a blank line at the end says how to answer, which differs in a row with several questions.
    asked = question.text.partition(GAP)[0] if "question_id" in question.gold.scoring else question.text
    return fingerprint([row.task, asked, evidence] if evidence else [row.id, part])


def _chances(questions: Sequence[EvalQuestion]) -> list[float | None]:
    """Return one task's chance levels: those of a random pick or of its commonest answer, whichever is higher."""
    picks = [question.chance for question in questions]
    texts = Counter(text for _, text in dict.fromkeys((q.identity, q.gold_text) for q in questions))
    common, count = texts.most_common(1)[0]
    if count < 2:  # an answer that occurs once cannot be guessed
        return picks
    golds = (question.gold.parts[question.part] for question in questions)
    constant = [find_task(g.task).score(f"Answer: {common}", g.answer, g.scoring, None).value for g in golds]
    known = [pick for pick in picks if pick is not None]
    return list(constant) if not known or fmean(constant) > fmean(known) else picks


def load_questions(dataset: StoredDataset, split: str, *, with_chance: bool = True) -> list[EvalQuestion]:
    """Return every question of a split. Finding their chance levels takes most of the time, so those are cached."""
    reader = PromptReader(wording := dataset.wording())
    cache_key = ["chance levels", dataset.manifest["splits"][split]["shards"], wording]
    cached, found = recall(cache_key) or {}, {}
    questions = []
    identities: dict[tuple[str, int], str] = {}
    label = "Finding the chance level" if with_chance else "Reading the questions"
    for row in tracked(scored_rows(dataset, split), label, dataset.n_rows(split)):
        digest = prompt_hash(row)
        picks = (cached.get(row.id) or chances(reader, row)) if with_chance else [None] * len(row.questions)
        if with_chance and row.gold.task in PACKAGED:  # the cache cannot tell when a user's own task changes
            found[row.id] = picks
        for part, (asked, chance) in enumerate(zip(row.questions, picks, strict=True)):
            question = EvalQuestion(
                id=row.id,
                part=part,
                identity=identities.setdefault((row.pair_id or row.id, part), question_identity(row, part)),
                task=row.task,
                kind=row.kind,
                length=row.target_tokens,
                depth=depth_band(row.depth),
                difficulty=asked.difficulty,
                chance=chance,
                prompt_hash=digest,
                gold=row.gold,
                answer_prefix=row.format.answer_prefix,
                text=asked.text if needs_judge(asked.gold) else "",
            )
            questions.append(question)
    repeated, rows = Counter(question.id for question in questions if not question.part).most_common(1)[0]
    if rows > 1:
        raise InputError(
            f"{dataset.path} has {rows} rows with the id '{repeated}', as `balance` can write, so replies cannot "
            "be matched to rows. Evaluate the dataset that they came from."
        )
    if found and not cached:
        remember(cache_key, found)
    lengths = length_groups({question.length for question in questions})
    by_task = defaultdict(list)
    for question in questions:
        by_task[question.task].append(question)
    levels = {task: iter(_chances(group)) for task, group in by_task.items()}
    return [replace(q, length=lengths[q.length], chance=next(levels[q.task])) for q in questions]
