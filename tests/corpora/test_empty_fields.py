"""Options that name a field in which no document has a value."""

import pytest
from corpusfiles import ROOF

from longgen import InputError

MAIL = f"From: Kim <kim@example.org>\nSubject: Roof\n\n{ROOF}\n"


@pytest.mark.parametrize(
    ("name", "content", "field", "message"),
    [
        ("a.eml", MAIL, "thread", "empty in every document. A mail's thread comes from its Message-ID"),
        ("a.eml", MAIL, "subjet", "Did you mean 'subject'"),
        ("a.jsonl", [{"text": ROOF, "ticket": None}], "ticket", "empty in every document. Name another field"),
        ("a.py", "def roof():\n    return 1\n", "ticket", "have no fields"),
    ],
    ids=["mail with no ids", "mail", "records", "code"],
)
def test_the_error_says_why(read, save, name, content, field, message):
    with pytest.raises(InputError, match=message):
        read(save(name, content), thread_field=field)
