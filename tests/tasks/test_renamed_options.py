"""Options that had other names in 0.2.0."""

import pytest

from longgen import InputError
from longgen.generation.config import load_config
from longgen.tasks.planted.options import upgraded

SPLITS = {"train": {"rows": 1, "lengths": ["4k"]}}
OLD = [
    ({"name": "timeline", "questions": ["days"]}, ["days"], "now called 'forms'"),
    ({"name": "summarisation", "forms": None, "summary_field": "gist"}, ["reference"], "belongs under 'corpus'"),
    ({"name": "summarisation", "forms": None, "summary_field": None}, None, "belongs under 'corpus'"),
]


@pytest.mark.parametrize(("entry", "forms", "fix"), OLD)
def test_a_stored_entry_is_upgraded_and_a_written_one_is_told_the_fix(entry, forms, fix):
    assert load_config({"tasks": [upgraded(entry)], "splits": SPLITS}).tasks[0].forms == forms
    with pytest.raises(InputError, match=fix):
        load_config({"tasks": [entry], "splits": SPLITS})
