import random
import re
import zlib
from itertools import islice
from pathlib import Path

import pytest

from longgen.core.errors import InputError
from longgen.tasks.world.documents import simulate
from longgen.tasks.world.scenario import load_scenarios
from longgen.wording.files import load_wording

NAMES = ["incidents", "meetings", "newsroom", "shipping", "tickets"]
PEOPLE = [
    *("Tom Reed", "Priya Shah", "Ann Lee", "Kofi Mensah", "Maria Duarte", "Yusuf Kaya", "Elena Petrova"),
    *("Daniel Okafor", "Grace Lindqvist", "Hiro Tanaka"),
]
CODENAMES = ["Harlow", "Redfern", "Kent", "Ashby", "Millbrook", "Tarn", "Quill", "Osprey", "Fenwick", "Dale"]
BEARS_ON_AN_ANSWER = re.compile(
    r"\b(?:owns|owned|owners?|holds?|held|takes?|took|taken|handed|hands? over|in charge|responsib\w+"
    r"|assign\w*|budgets?|retract\w*|withdr[ae]w\w*|decid\w+|decisions?|agreed|approved|cancel\w+|deadlines?"
    r"|January|February|March|April|June|July|August|September|October|November|December)\b|[$£€]|\d{3}"
)


@pytest.fixture(scope="module")
def scenarios():
    return load_scenarios(load_wording())


def documents(scenario, count, seed=0, tokens=600, **options):
    subjects = [f"the {code} {noun}" for code, noun in zip(CODENAMES, scenario.nouns, strict=False)]
    stream = simulate(scenario, random.Random(seed), PEOPLE, subjects, tokens=tokens, **options)
    return list(islice(stream, count))


def with_own(tmp_path, text):
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "scenarios" / "vineyard.yaml").write_text(text, "utf-8")
    return load_scenarios(load_wording(tmp_path))["vineyard"]


@pytest.fixture
def example():
    page = (Path(__file__).parents[2] / "docs" / "templates.md").read_text("utf-8").partition("## Scenarios")[2]
    return re.search(r"```yaml\n(.*?)```", page, re.S)[1]


@pytest.mark.parametrize("name", NAMES)
def test_documents_are_well_formed_and_never_bear_on_an_answer(scenarios, name):
    scenario = scenarios[name]
    assert len(scenario.nouns) >= 40
    assert len(scenario.forms) >= 3
    for passage in documents(scenario, 600) + documents(scenario, 100, tokens=60):
        text, cuts = passage.text, passage.cuts.tolist()
        assert text == text.strip()
        assert "\n" not in passage.title
        assert cuts == sorted(set(cuts))
        assert cuts[-1] == len(text)
        assert all(text[cut - 1] in '."' and text[cut] in " \n" for cut in cuts[:-1])
        assert not re.findall(r"[{}|\x00-\x09\x0b-\x1f]|  | [,.]|\[\D|\b(the|a) \1\b|[.?] [a-z]", text)
        assert not BEARS_ON_AN_ANSWER.findall(f"{passage.title} {text}")


@pytest.mark.parametrize("name", NAMES)
def test_every_line_of_a_dialogue_has_a_speaker(scenarios, name):
    for passage in documents(scenarios[name], 200, dialogue=True):
        assert all(line.partition(": ")[0] in PEOPLE for line in passage.text.split("\n"))


@pytest.mark.parametrize("dialogue", [False, True])
@pytest.mark.parametrize("name", NAMES)
def test_32k_tokens_do_not_read_as_one_line_repeated(scenarios, name, dialogue):
    passages = documents(scenarios[name], 100, dialogue=dialogue)
    data = "\n\n".join(passage.text for passage in passages).encode()[:140_000]
    assert len(data) == 140_000
    assert len(data) / len(zlib.compress(data, 9)) < 4.5


@pytest.mark.parametrize("tokens", [60, 300, 1500])
def test_length_follows_the_request(scenarios, tokenizer, tokens):
    counts = sorted(tokenizer.count(p.text) for p in documents(scenarios["tickets"], 100, tokens=tokens))
    assert 0.5 * tokens <= counts[50] <= tokens
    assert counts[-1] <= 1.2 * tokens + 30


def test_the_stream_depends_on_its_arguments_alone(scenarios):
    documents(scenarios["shipping"], 50, seed=9)
    fresh = load_scenarios(load_wording())["shipping"]
    warm, cold, other = (
        [passage.text for passage in documents(scenario, 20, seed)]
        for scenario, seed in [(scenarios["shipping"], 1), (fresh, 1), (fresh, 2)]
    )
    assert warm == cold != other


def test_the_documented_scenario_works_and_text_stays_text(tmp_path, example):
    scenario = with_own(tmp_path, example.replace("the lower slope", "'plot {7}'").replace("Frost", "{Frost}"))
    stream = simulate(scenario, random.Random(0), ["Al {0}"], ["the {x} harvest"], tokens=1500)
    text = " ".join(passage.text for passage in islice(stream, 60))
    assert all(part in text for part in ["plot {7}", "{Frost}", "Al {0}:", "the {x} harvest"])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("description:", "descripton:", "description"),
        ("harvest,", "Grape Harvest,", "one lower-case word"),
        ("layout: email", "layout: emial", "Did you mean 'email'"),
        ("layout: call", "layout: log", "no dialogue"),
        ("{{ plot }}", "{{ plott }}", "Did you mean 'plot'"),
        ("{{ plot }}", "{{ plot | upper }}", "filter"),
        ("[nipped|caught]", "[nipped|caught", "choice left open"),
        ("{{ plot }}.", "{{ plot }}?", "ends with a question"),
    ],
)
def test_a_bad_scenario_names_its_file_and_fault(tmp_path, example, old, new, message):
    assert old in example
    with pytest.raises(InputError, match=f"vineyard.yaml.*{message}"):
        documents(with_own(tmp_path, example.replace(old, new)), 1, dialogue=True)
