"""Makes and verifies rows whose questions lie among their documents."""

import json

from real_text import corpus_for, revisions
from structured import STRUCTURED, material_for

from longgen.core.interleaving import questions_in
from longgen.core.rows import Row
from longgen.generation.drawing import make_row
from longgen.generation.generate import prepare
from longgen.verification.prompts import PromptReader
from longgen.verification.shard import CheckJob, Findings, RowChecker

TURNS = {"turns": True, "answer": "prose"}


def corpus_of(name, folder):
    if name == "versions":
        return revisions(folder)
    return material_for(name, folder) if name in STRUCTURED else corpus_for(name, folder)


class Made:
    """Some rows of one entry, and what `verify` finds in them or in a changed copy."""

    def __init__(self, task, corpus=None, rows=6, lengths=("8k",), split=None, **config):
        splits = {"train": {"rows": rows, "lengths": list(lengths), **(split or {})}}
        maker, plans, _ = prepare({"tasks": [task], "splits": splits, "corpus": corpus or {}, **config}, ())
        stored = (make_row(maker, spec).columns for spec in plans["train"])
        self.rows, recipe = [Row(json.loads(json.dumps(columns))) for columns in stored], maker.recipe
        self.tokenizer = recipe.tokenizer
        stats = {"train": {"reserve": recipe.config.splits["train"].reserve}}
        self._checker = RowChecker(stats, PromptReader(recipe.wording), recipe.tokenizer, None, False)

    def faults(self, row, findings=None):
        found = self._checker._check(row, findings or Findings("train"), CheckJob("train", [], False, False))
        return {check: details for check, details in found.items() if details}

    def proved(self):
        findings = Findings("train")
        for row in self.rows:
            assert not self.faults(row, findings), row.id
        assert findings.resolved == len(self.rows)
        return self

    def questions(self):
        return [(row, question) for row in self.rows for question in questions_in(row)]


def with_record(row, change):
    """A copy of a row after `change` has edited its `meta.interleaved`."""
    meta = json.loads(row.columns["meta"])
    change(meta["interleaved"])
    return row.updated(meta=json.dumps(meta))
