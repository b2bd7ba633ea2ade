"""The ranker finds a shortcut that no listed solver tries, and only where it is."""

import random

from longgen import Guess
from longgen.scoring.score import find_answer_type
from longgen.tasks.base.markers import Markers
from longgen.tasks.base.prompt import Prompt
from longgen.verification.audit import Attempts, Audit, AuditCell
from longgen.verification.candidates import Candidates
from longgen.wording.files import load_wording
from longgen.wording.groups import Groups

TEXT = find_answer_type({"type": "text"})
GROUPS = Groups(load_wording(), ["tasks/common"])
CONTENT = f"Read.\n\n[Document 1] A\n\n{'word ' * 200}\n\n[End of documents]\n\nWhich?"
PROMPT = Prompt.read([{"role": "user", "content": CONTENT}], GROUPS, Markers(GROUPS))


def audited(*places):
    """Audit questions with five candidates. In a `leaky` place, the gold is always the middle one."""
    rng, audit = random.Random(0), Audit()
    for split, form, count, leaky in places:
        for n in range(count):
            starts = sorted(rng.sample(range(900), 5))
            guesses = [Guess(f"K{rng.randrange(10**6):06}", start, start + 4) for start in starts]
            gold = guesses[2 if leaky else rng.randrange(5)].value
            rng.shuffle(guesses)
            candidates = Candidates(PROMPT, guesses, gold, TEXT)
            table = candidates.feature_table(use_question=True)
            right, name = candidates.try_cues(), f"{split} {form} {n}"
            place = AuditCell(split, form, 4096)
            audit.add(Attempts("task", False, False, place, name, name, form, None, form, gold, 0.2, right, table))
    line = audit.table()["task"]
    return line, {(cell["split"], cell["form"]): cell for cell in line["cells"] if cell["length"] is None}


def test_a_sound_train_split_does_not_hide_a_shortcut_in_one_held_out_form():
    line, cells = audited(("train", "who", 400, False), ("test", "who", 120, True), ("test", "when", 120, False))
    assert line["ok"] and not line["cells_ok"]
    assert cells["test", "who"]["learned"] > 0.9 and cells["test", "who"]["best"] < 0.3
    assert [cells[place]["ok"] for place in (("train", "who"), ("test", "who"), ("test", "when"))] == [
        True,
        False,
        True,
    ]
    assert {form: found["verdict"] for form, found in line["forms"].items()} == {
        "who": "SHORTCUT",
        "when": "none found",
    }
    assert line["forms"]["who"]["excess"] > 0.7


def test_too_few_questions_are_reported_and_not_judged():
    line, cells = audited(("test", "who", 60, True))
    assert line["cells_ok"] and not cells["test", "who"]["judged"] and cells["test", "who"]["learned"] > 0.5
