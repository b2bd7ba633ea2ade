"""Chance levels are worked out once for a dataset, and again if its rows change."""

import longgen
from longgen.evaluation import eval_questions
from longgen.storage.dataset import open_dataset


def test_chance_levels_are_cached_by_the_rows(tmp_path, monkeypatch):
    def levels(seed):
        tasks, splits = [{"name": "needle", "source": "world"}], {"test": {"rows": 3, "lengths": ["1k"]}}
        longgen.generate({"seed": seed, "tasks": tasks, "splits": splits}, out=tmp_path / "d", overwrite=True)
        return [question.chance for question in eval_questions.load_questions(open_dataset(tmp_path / "d"), "test")]

    first = levels(0)
    monkeypatch.setattr(eval_questions, "chances", lambda reader, row: [0.123])
    assert levels(0) == first != [0.123] * 3
    assert levels(987) == [0.123] * 3
