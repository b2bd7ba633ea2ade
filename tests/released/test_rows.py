import json

import pytest
from released.row_hashes import CASES, RECORDED, row_hash


@pytest.mark.parametrize("case", CASES)
def test_the_rows_are_those_recorded(case, tmp_path):
    """If you changed the rows on purpose, row_hashes.py says how to record them again."""
    assert row_hash(case, tmp_path) == json.loads(RECORDED.read_text())[case]
