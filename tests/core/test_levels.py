import json
from collections import Counter

import pytest
from making import make_rows
from pydantic import Field

from longgen import InputError, TaskOptions
from longgen.core.options import Length
from longgen.core.rows import Row
from longgen.generation.config import load_config
from longgen.tasks.planted.multi_hop import MultiHop

SPLITS = {"train": {"rows": 6, "lengths": ["2k"]}}


class PaddedOptions(MultiHop.options_type):
    padding: Length | None = Field(None, gt=0)
    either: int | list[int] = 1


class Padded(MultiHop):
    options_type = PaddedOptions


def entries(task) -> list[TaskOptions]:
    return load_config({"tasks": [task], "splits": SPLITS}).tasks


def test_each_length_has_an_equal_share_of_each_level_and_the_level_takes_effect():
    rows = [Row(row) for row, _ in make_rows({"name": "multi_hop", "hops": [1, 3], "unanswerable": 0}, 8, ("2k", "3k"))]
    seen = Counter((row.target_tokens, row.meta.difficulty["hops"], len(row.evidence)) for row in rows)
    assert sorted(key[:2] for key in seen) == [(2048, 1), (2048, 3), (3072, 1), (3072, 3)]
    assert set(seen.values()) == {2} and len({spans - hops for _, hops, spans in seen}) == 1


def test_levels_combine_and_share_the_weight():
    found = entries({"name": "entity_tracking", "weight": 3, "hops": [2, 4, 6], "items": [6, 12]})
    assert [(e.hops, e.items, e.weight) for e in found] == [(h, i, 0.5) for h in (2, 4, 6) for i in (6, 12)]


def test_a_list_option_keeps_its_meaning():
    (entry,) = entries({"name": "needle", "depths": [0.1, 0.9]})
    assert entry.depths == [0.1, 0.9] and not entry.chosen_level()


def test_a_task_of_ones_own_has_levels_that_it_never_records_itself():
    task = {"name": f"{__name__}:Padded", "padding": ["1k", 16], "either": [1, 2]}
    assert {json.loads(row["meta"])["difficulty"]["padding"] for row, _ in make_rows(task, 2)} == {1024, 16}
    assert [entry.either for entry in entries(task)] == [[1, 2]] * 2


def test_a_level_does_not_replace_what_the_task_records():
    rows = make_rows({"name": "needle", "unanswerable": [0, 1]}, 2)
    found = sorted(
        (own["unanswerable_level"], own["unanswerable"]) for own in (Row(r).meta.difficulty for r, _ in rows)
    )
    assert found == [(0, False), (1, True)] and type(found[0][1]) is bool


def test_a_row_with_several_questions_has_its_level_and_so_has_each_question():
    for row, _ in make_rows({"name": "needle", "per_context": [2, 3]}, 2):
        row = Row(row)
        assert {own.difficulty["per_context"] for own in [row.meta, *row.questions]} == {len(row.questions)}


def test_a_saved_config_keeps_its_levels():
    config = load_config({"tasks": [{"name": "multi_hop", "hops": [1, 2]}], "splits": SPLITS})
    assert load_config(config.model_dump(mode="json")).tasks == config.tasks
    assert [entry.chosen_level() for entry in config.tasks] == [{"hops": 1}, {"hops": 2}]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hops": []}, "List each level once"),
        ({"hops": [2, 2]}, "List each level once"),
        ({"hops": [2, 99]}, "tasks.0.hops"),
        ({"weight": [1, 2]}, "tasks.0.weight"),
        ({"hops": list(range(2, 20)), "items": list(range(4, 50))}, "828 combinations"),
    ],
)
def test_bad_levels_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        entries({"name": "entity_tracking", **options})
