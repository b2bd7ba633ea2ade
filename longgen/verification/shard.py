"""The unit of verifying: some rows of one shard."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import pyarrow as pa
from jinja2 import TemplateError

from longgen.core.rows import Row
from longgen.models.tokens import Tokenizer
from longgen.reading.files.own_output import WORDING
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.base.task import Task
from longgen.tasks.grading import grade_of_gold, proof_caveats, proof_grade
from longgen.verification.audit import Attempts
from longgen.verification.checks import (
    check_answer,
    check_completion,
    check_evidence,
    check_span_bounds,
    check_steps,
    check_unproved_evidence,
    workings,
)
from longgen.verification.evidence import EvidencePlaces, locate_evidence
from longgen.verification.interleaving import check_interleaving
from longgen.verification.lengths import check_length, choose_counter
from longgen.verification.loss_masks import check_token_columns
from longgen.verification.prompts import PromptReader, each_question
from longgen.verification.quotes import check_citations, check_quotes
from longgen.verification.repeats import QuestionIdentity, asked_question
from longgen.verification.rubrics import check_rubric
from longgen.verification.shortcuts import audit_gold_documents, audit_question
from longgen.verification.sources import SourceDocuments
from longgen.verification.traces import Traces


@dataclass(frozen=True)
class CheckJob:
    """Rows to check, whether they are the first of their shard, and whether anything is compared with their traces."""

    split: str
    batches: list[pa.RecordBatch]
    opens_shard: bool
    traced: bool


@dataclass
class Findings:
    """What was found in some rows.

    Attributes:
        counted: The rows whose text was counted: by the `fast` tokenizer alone, by `transformers`, or by the first with
            the `ends` compared.
        resolved: The rows whose answers were derived again.
        unresolved: The other rows, by the reason.
        proofs: The rows that have a label, by its grade of proof.
        caveats: The rows whose proof is weaker than usual, by the reason.
        followed: The worked answers whose steps were followed.
        questions: What each question asks, to find those that are repeated.
        attempts: How the cheating solvers did on each question.
        evidence: Where each sound question's evidence lies.
    """

    split: str
    rows: int = 0
    counted: Counter[str] = field(default_factory=Counter)
    resolved: int = 0
    unresolved: Counter[str] = field(default_factory=Counter)
    proofs: Counter[str] = field(default_factory=Counter)
    caveats: Counter[str] = field(default_factory=Counter)
    followed: int = 0
    questions: list[QuestionIdentity] = field(default_factory=list)
    faults: list[dict[str, str]] = field(default_factory=list)
    attempts: list[Attempts] = field(default_factory=list)
    evidence: list[EvidencePlaces] = field(default_factory=list)
    traces: Traces = field(default_factory=Traces)


def _count_label(row: Row, grade: str, findings: Findings, *, derivable: bool) -> None:
    findings.proofs[proof_grade(row)] += 1
    findings.caveats.update(proof_caveats(row))
    if derivable:
        findings.resolved += 1
    elif grade == "source":
        findings.unresolved[f"{row.task}: needs its source (--corpus)"] += 1
    elif grade == "checked":
        findings.unresolved[f"{row.task}: a model's answer, whose quotes and sums were checked"] += 1
    else:
        author = row.answer_source.partition(":")[0]
        findings.unresolved[f"{row.task}: {'no solver' if author == 'program' else f'{author} answer'}"] += 1


def check_label(
    row: Row, task: type[Task[Any]], prompt: Prompt, findings: Findings, *, exact: bool, whole: int = 0
) -> dict[str, list[str]]:
    """Return the faults in a row's answers, steps, completion and evidence, by check, and count the row in `findings`.

    `meta` gives the answers' types, for comparing and scoring. The task's `derive` never sees it. Unless the dataset
    is `exact`, a row may have lost its evidence in a mix. `whole` is the size of the stored row's context, if the
    prompt has only its start. The row is then not counted.
    """
    faults = {"answer": [], "completion": list(check_completion(row)), "spans": list(check_span_bounds(row))}
    check_spans = (exact or row.evidence) and not faults["spans"]
    grade, questions = grade_of_gold(row), each_question(row, prompt)
    derivable = grade == "row" or (grade == "source" and bool(prompt.sources))
    for question, asked in questions:
        if derivable:
            faults["answer"] += check_answer(task, asked, question.gold)
            faults["spans"] += check_evidence(task, asked, question) if check_spans else ()
        elif check_spans:
            faults["spans"] += check_unproved_evidence(row, task, asked, question)
            faults["answer"] += check_rubric(asked, question) if grade == "checked" else ()
        findings.questions.append(asked_question(row, task, asked, question))
    faults["quotes"] = [*check_quotes(row, prompt), *([] if faults["spans"] else check_citations(row, prompt))]
    if derivable and task.overrides("follow_steps") and not faults["answer"]:
        worked = list(zip(questions, workings(row), strict=False))
        faults["steps"] = [fault for (q, asked), steps in worked for fault in check_steps(task, asked, q.gold, steps)]
        findings.followed += len(worked)
    if not whole:
        _count_label(row, grade, findings, derivable=derivable)
    for question, asked in () if faults["answer"] or faults["completion"] or faults["spans"] else questions:
        if question.evidence:
            findings.evidence.append(locate_evidence(row, asked, question, whole or len(prompt.body)))
        if derivable or row.meta.proof in ("source", "reference"):
            with suppress(Unsolvable):  # a question that could not be derived may not be readable either
                findings.attempts += audit_question(row, findings.split, task, asked, question)
        elif row.answer_source == "reference":
            findings.attempts += audit_gold_documents(row, findings.split, task, asked, question)
    return faults


@dataclass(frozen=True)
class RowChecker:
    """Checks a dataset's rows. Each worker process is sent one copy, and keeps it from job to job.

    Attributes:
        splits: What the manifest says of each split.
        reader: Reads rows in the wording that they were written with.
        tokenizer: The dataset's tokenizer. With none, the rows are only read for their traces.
        sources: Its corpus, if labels are to be checked against their source.
        recount_all: Count every row with transformers, and not only a sample.
    """

    splits: Mapping[str, Mapping[str, Any]]
    reader: PromptReader
    tokenizer: Tokenizer | None
    sources: SourceDocuments | None
    recount_all: bool

    def __call__(self, job: CheckJob) -> Findings:
        findings = Findings(job.split)
        for row in (Row(columns) for batch in job.batches for columns in batch.to_pylist()):
            findings.rows += 1
            try:
                faults = self._check(row, findings, job)
            except (LookupError, ValueError, TypeError, AttributeError, TemplateError) as error:
                faults = {"columns": [f"a column is missing or malformed ({error!r})"]}
            findings.faults += [
                {"check": check, "split": job.split, "id": str(row.id), "detail": detail[:400]}
                for check, details in faults.items()
                for detail in details
            ]
        return findings

    def _check(self, row: Row, findings: Findings, job: CheckJob) -> dict[str, list[str]]:
        has_label = row.is_graded or bool(row.meta.interleaved)
        alone = self.reader.each_alone(row) if has_label else []
        found = self.reader.read(alone[-1]) if alone else None
        earlier = [(own, read[1]) for own in alone[:-1] if (read := self.reader.read(own))]
        if job.traced:
            findings.traces.add(row, found)
            findings.traces.phrasings.update(*(prompt.held_out_phrasings() for _, prompt in earlier))
        if self.tokenizer is None:
            return {}
        reserve = self.splits[findings.split].get("reserve")
        is_first = job.opens_shard and findings.rows == 1
        how = choose_counter(row, self.tokenizer, reserve, recount_all=self.recount_all, is_first=is_first)
        faults = {"length": list(check_length(row, self.tokenizer, reserve, how))}
        findings.counted.update([how] if how else ())
        if row.has_token_columns:
            faults["labels"] = list(check_token_columns(row, self.tokenizer))
        if found:
            return faults | self._check_labels(row, found[0], [*earlier, (alone[-1], found[1])], findings, reserve)
        why = f"the task is not installed, or {WORDING} lacks it" if has_label else "no label"
        findings.unresolved[f"{row.task or 'other data'}: {why}"] += 1
        return faults

    def _check_labels(
        self,
        row: Row,
        task: type[Task[Any]],
        each: Sequence[tuple[Row, Prompt]],
        findings: Findings,
        reserve: int | None,
    ) -> dict[str, list[str]]:
        """Check a row that comes as one or more ordinary rows, each with its prompt."""
        faults: dict[str, list[str]] = defaultdict(list)
        needs_sources = any(own.meta.proof == "source" for own, _ in each)
        sources = self.sources.texts(row.doc_ids) if self.sources and needs_sources else None
        if sources is not None and len(sources) < len(row.doc_ids):
            return {"source": ["the corpus lacks some of its documents; give --corpus the one it was made from"]}
        if row.meta.interleaved:
            faults["spans"] += check_span_bounds(row) if row.prompt else ()
            faults["order"] += check_interleaving(row, each[-1][1].groups)
        for number, (own, prompt) in enumerate(each, 1):
            prompt = replace(prompt, sources=sources) if sources else prompt
            whole = len(each[-1][1].body) * (number < len(each))
            found = check_label(own, task, prompt, findings, exact=reserve is not None, whole=whole)
            for check, details in found.items():
                faults[check] += [f"question {number}: {detail}" for detail in details] if each[1:] else details
        return faults
