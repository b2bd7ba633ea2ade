"""Configs and `--set` flags that look like something else, or that hold extreme values."""

import pytest

from longgen import InputError
from longgen.generation.conditions import parse_conditions
from longgen.generation.config import load_config
from longgen.generation.plan import plan_split
from longgen.models.settings import model_options

GOOD = {"tasks": ["needle", "timeline"], "splits": {"train": {"rows": 1000, "lengths": ["4k"]}}}
DEEP = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 600))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tasks: &a [*a]", r"\*a is inside the value that it names"),
        ("splits: &a {train: [{<<: *a}]}", r"\*a is inside"),
        pytest.param(DEEP, "nests over 32 deep", id="aliases that nest"),
        ("seed: !!bool maybe", "line 1: 'maybe' is not a valid bool"),
        ("seed: !!timestamp x", "not a valid timestamp"),
        ("seed: !!int ''", "not a valid int"),
        ("seed: !!set ab", "expected a mapping"),
        ("seed: !!map [a]", "expected a mapping"),
    ],
)
def test_yaml_that_cannot_be_built_names_the_file(tmp_path, text, message):
    (tmp_path / "c.yaml").write_text(text)
    with pytest.raises(InputError, match=rf"c\.yaml.*{message}"):
        load_config(tmp_path / "c.yaml")


@pytest.mark.parametrize("weight", ["1.0e+308", "5.0e-324", "9" * 400], ids=["huge", "tiny", "long"])
@pytest.mark.parametrize(
    "flag",
    [
        "tasks.0.weight=W",
        "splits.train.lengths={4k: W, 8k: W}",
        "corpus.paths=[{name: a, path: a, weight: W}]",
        "mix={tokens: 1M, shares: {generated: W}}",
    ],
)
def test_a_weight_that_cannot_be_calculated_with_is_refused(flag, weight):
    with pytest.raises(InputError, match=r"a weight must lie from|valid number"):
        load_config(GOOD, [flag.replace("W", weight)])


def test_the_largest_weights_plan_as_small_ones_do():
    def plan(weight):
        flags = ["tasks.0.weight=W", "tasks.1.weight=W", "splits.train.lengths={4k: W, 8k: W}"]
        return list(plan_split(load_config(GOOD, [flag.replace("W", str(weight)) for flag in flags]), "train"))

    assert plan(10**18) == plan(1)


def test_a_size_too_long_for_a_number_is_refused():
    with pytest.raises(InputError, match="over the limit"):
        load_config(GOOD, [f"splits.train.tokens={'9' * 400}k"])


@pytest.mark.parametrize(
    "text",
    ["Reply as in Answer: X", "Give the # of items", "- Be brief", "*Think*", "[INST]", "{{ a }}", "no", '"A" or "B"'],
)
def test_a_key_that_takes_text_gets_it_as_it_was_typed(text):
    assert load_config(GOOD, [f"format.system={text}"]).format.system == text
    for key in ("system", "model.system"):
        assert model_options({"name": "m"}, [f"{key}={text}"]).system == text


def test_other_keys_take_yaml_unless_it_can_only_be_text():
    flags = [
        *("format.system='Quoted: yes'", "templates=null", "splits.train.lengths=8k: 2", "tasks.0.queries=[1, 2]"),
        *("chat_template_kwargs.think=false", "chat_template_kwargs.note=Mode: fast", "corpus.decimal=,"),
        *("corpus.text_field=[a, b]", "corpus.title_field=2024", "corpus.paths=/notes #2"),
    ]
    config = load_config(GOOD, flags)
    assert (config.format.system, config.templates, len(config.tasks)) == ("Quoted: yes", None, 3)
    assert config.splits["train"].lengths == {"8k": 2}
    assert config.chat_template_kwargs == {"think": False, "note": "Mode: fast"}
    corpus = config.corpus
    assert (corpus.decimal, corpus.text_field, corpus.title_field) == (",", ["a", "b"], "2024")
    assert corpus.locations() == ["/notes #2"]


def test_a_condition_may_hold_a_long_gap():
    value = "a" + " " * 300_000 + "b"
    assert parse_conditions(f" task = {value} ")[0].text == value
