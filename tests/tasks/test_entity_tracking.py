import json
import re

import pytest
from making import make_rows, solve


def test_a_fact_under_the_wrong_speaker_changes_the_answer():
    text = "Ann Lee: Hello.\n{}: I am taking the Kent audit myself, starting now."
    question = "Who holds the Kent audit at the end?"
    assert [solve("entity_tracking", text.format(who), question) for who in ("Bo Ray", "Al Fox")] == [
        "Bo Ray",
        "Al Fox",
    ]


@pytest.mark.parametrize("form", ["all", "count"])
def test_the_steps_of_a_worked_answer_add_up_to_the_gold(form):
    """A swap must say what the holder gave up, also where the steps do not show who got it."""
    for row, prompt in make_rows({"name": "entity_tracking", "forms": [form], "worked": True}, 40):
        holders, who = {}, prompt.asked[0]["who"].lower()
        for note in re.findall(r'(?m)^\d+\. Document \d+: ".*" (.*)', row["completion"][0]["content"]):
            for name, verb, items in re.findall(r"(\w[^.]*?) (now|no longer) has ([^.]+)\.", note):
                holders |= dict.fromkeys(items.split(" and "), name.lower() if verb == "now" else None)
        held = sorted(item for item, holder in holders.items() if holder == who)
        assert (len(held) if form == "count" else held) == json.loads(row["answer"])
