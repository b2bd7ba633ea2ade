"""What the tasks that a model writes have in common."""

import pytest
from inference.scripts import config, summarises

from longgen.core.errors import InputError
from longgen.generation.preview import preview


@pytest.mark.parametrize(
    ("task", "message"),
    [("document_summary", "no 1 whole document"), ({"name": "grounded_qa", "documents": 8}, "cannot fit 8")],
)
def test_rows_too_short_for_the_sources_are_refused_at_once(serve, task, message):
    with pytest.raises(InputError, match=message):
        preview(config(serve(summarises), task, lengths=[768]))
