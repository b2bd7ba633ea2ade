"""Planted tasks grow with the row, have enough wording on each side, and say how repetitive their filler is."""

import json
import re
from collections import Counter

import pytest
from making import PLANTED, SYNTHESIS, WORDS, babble, findings_for, make_rows, write_corpus

import longgen
from longgen.generation.repetition import WordRuns
from longgen.tasks.registry import find_task, wording_of
from longgen.wording.files import load_wording
from longgen.wording.phrasebook import Phrasebook

SIZES = {
    "needle": ("queries", 1),
    "multi_hop": ("hops", 3),
    "ordinal_recall": ("repeats", 4),
    "entity_tracking": ("hops", 2),
    "reconciliation": ("sources", 6),
    "summarisation": ("bullets", 3),
    "aggregation": ("records", 7),
    "timeline": ("hops", 2),
}


def notes_on(task, split="train", **options):
    return longgen.preview({"tasks": [task], "splits": {split: {"rows": 2, **options}}})["notes"]


@pytest.mark.parametrize("name", SIZES)
def test_each_doubling_beyond_grow_from_adds_as_much_to_reason_about(name):
    (option, size), sizes, pieces = SIZES[name], {}, Counter()
    rows = make_rows({"name": name, "source": "world", "grow_from": "4k"}, 16, ["4k", "8k"])
    findings_for(rows)
    for row, _ in rows:
        sizes[row["target_tokens"]] = json.loads(row["meta"])["difficulty"][option]
        pieces[row["target_tokens"]] += len(row["evidence"])
    assert sizes == {4096: size, 8192: 2 * size}
    assert pieces[8192] > pieces[4096]


def test_a_setting_that_cannot_be_met_is_noted():
    growing = {"name": "ordinal_recall", "source": "world", "grow_from": "2k"}
    assert not notes_on(growing, lengths=["4k"])
    assert "`repeats` stops growing at 10" in notes_on(growing, lengths=["16k"])[0]
    assert "goes by its shortest" in notes_on(growing, "test", lengths=["2k", "4k"], paired=True)[0]
    latent = {"name": "needle", "source": "world", "latent": True}
    assert not notes_on(latent, "test", lengths=["4k"])
    assert "each landmark is used once" in notes_on(latent, "test", lengths=["32k"])[0]


@pytest.mark.parametrize("name", [*PLANTED, *SYNTHESIS])
@pytest.mark.parametrize("held_out", [False, True])
def test_each_side_has_several_phrasings_of_every_statement_and_question(name, held_out):
    groups = wording_of(find_task(name), load_wording())
    words = Phrasebook(groups, 0.1, held_out=held_out)
    varied = [own for own in groups.names() if own.startswith(("say_", "ask_")) and len(groups.texts(own)) > 1]
    assert varied and not [own for own in varied if len(words.pool(own)) < 2]


def test_no_landmark_recurs_in_a_long_held_out_row():
    for _, prompt in make_rows({"name": "needle", "source": "world", "latent": True}, 3, ["32k"], "test"):
        uses = Counter(statement["landmark"] for statement in prompt.stated)
        assert len(uses) > 25 and set(uses.values()) == {1}


@pytest.mark.parametrize("name", [*PLANTED, *SYNTHESIS])
def test_short_rows_still_fit(name):
    findings_for(make_rows({"name": name, "source": "world"}, 11, [1024]))
    findings_for(make_rows({"name": name, "source": "world", "worked": True}, 11, [1536]))


def test_reconciliation_spreads_its_sentences_and_skips_markup_and_cross_references(tmp_path):
    def text(n):
        plain = (f"The {babble(WORDS, 6, 99 * n + k)} has {17 + k} locks along it." for k in range(4))
        skipped = f"See section 12 for the {babble(WORDS, 6, n)}. The ``{babble(WORDS, 6, -n)}`` has 40 :ref:`locks`."
        return f"{babble(WORDS, 200, n).capitalize()}. {' '.join(plain)} {skipped}"

    corpus = {"paths": [write_corpus(tmp_path / "manuals.jsonl", map(text, range(30)))], "holdout": 0}
    asked = Counter(prompt.asked[1]["cloze"] for _, prompt in make_rows("reconciliation", 60, [1500], corpus=corpus))
    assert len(asked) >= 40 and max(asked.values()) <= 4
    assert all(cloze.endswith("has ____ locks along it.") for cloze in asked)


def test_runs_of_words_ignore_case_and_punctuation():
    runs = WordRuns().of("A b c d e f g h. Then: a, b c d e f g H")
    assert len(runs) == 10 and len(set(runs)) == 9 and runs[0] == runs[-1]


def test_preview_and_the_card_say_how_repetitive_simulated_text_is(tmp_path, cli):
    splits = {"train": {"rows": 8, "lengths": ["4k"]}, "test": {"rows": 2, "lengths": ["4k"]}}
    config = tmp_path / "config.yaml"
    config.write_text(json.dumps({"tasks": [{"name": "needle", "source": "world"}], "splits": splits}))
    longgen.generate(config, out=tmp_path / "out")
    figures = json.loads((tmp_path / "out/manifest.json").read_text())["simulated_text"]
    assert 0.05 < figures["repeated"] < 0.5 and 0.05 < figures["shared"] < 0.5
    (said,) = re.findall(r"Simulated text is repetitive.*", cli("preview", config).stdout)
    assert f"{figures['repeated']:.0%} of its eight-word runs" in said
    assert said in (tmp_path / "out/README.md").read_text()
    assert longgen.preview({"tasks": ["needle"], "splits": splits})["simulated_text"] is None


@pytest.mark.parametrize(
    ("task", "groups"),
    [
        ("summarisation", ["say_withdraw", "say_confirm"]),
        ("summarisation", ["say_reverse", "say_close", "say_revisit"]),
        ("reconciliation", ["say_retract", "say_uphold"]),
    ],
)
def test_a_withdrawal_is_as_long_as_its_harmless_counterpart(task, groups):
    texts = [re.sub(r"{{.*?}}", "X", text) for group in groups for text in load_wording()[f"tasks/{task}"][group]]
    assert len({(len(text), len(text.split())) for text in texts}) == 1
