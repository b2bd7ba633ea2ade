import pytest

from longgen import InputError
from longgen.core.resources import packaged
from longgen.core.units import parse_length
from longgen.generation.config import load_config

GOOD = "tasks: [needle]\nsplits:\n  train: {rows: 10, lengths: [4k]}\n"


@pytest.mark.parametrize("text", ["32k", "32K", "32768", "32_768", "32,768", 32768])
def test_spellings_of_one_length(text):
    assert parse_length(text) == 32768


@pytest.mark.parametrize("text", ["", "-4k", "4kb", "32.000", "0", None, True])
def test_what_is_no_length(text):
    with pytest.raises(InputError, match="is not a length"):
        parse_length(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_config_saved_on_windows_is_the_same(tmp_path, encoding):
    (tmp_path / "a.yaml").write_text(GOOD)
    (tmp_path / "b.yaml").write_bytes(GOOD.replace("\n", "\r\n").encode(encoding))
    assert load_config(tmp_path / "a.yaml") == load_config(tmp_path / "b.yaml")


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("sed=1", "Did you mean 'seed'"),
        ("splits.train.lenghts=[4k]", "Did you mean 'lengths'"),
        ("tasks.0.querys=2", "Did you mean 'queries'"),
        ("tasks=[nedle]", "Did you mean 'needle'"),
        ("corpus.holdot=0.1", "Did you mean 'holdout'"),
        ("splits.train.lengths={min: 8k, max: 4k}", "swap them"),
        ("splits.train.lengths=[1000M]", "over the limit"),
        ("splits.train.reserve=4k", "leaves no room"),
        ("tasks=[needle, documents]", "blend the two with 'mix'"),
        ("tasks=[{name: document_qa, source: world}]", "cannot use source"),
        ("tasks=[grounded_qa]", "needs a model"),
        ("corpus.paths=[./absent]", "absent"),
        ("tokenizer=./absent", "tokenizer folder"),
        ("corpus.max_reuse=0.001", "times over"),
        ("tasks=[{name: needle, scenarios: [shiping]}]", "Did you mean 'shipping'"),
    ],
)
def test_a_mistake_names_its_cause_and_writes_nothing(cli, tmp_path, override, message):
    (tmp_path / "c.yaml").write_text(GOOD)
    result = cli("generate", tmp_path / "c.yaml", "--out", tmp_path / "out", "--set", override)
    assert result.returncode == 2 and message in result.stderr
    assert not (tmp_path / "out").exists()


def test_a_key_given_twice_is_refused(tmp_path):
    (tmp_path / "c.yaml").write_text(GOOD + "tasks: [timeline]\n")
    with pytest.raises(InputError, match="tasks"):
        load_config(tmp_path / "c.yaml")


def test_relative_paths_start_at_the_config_file(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "c.yaml").write_text(GOOD + "corpus: {paths: [docs]}\n")
    assert load_config(tmp_path / "c.yaml").corpus.locations() == [str(tmp_path / "docs")]


@pytest.mark.parametrize("name", sorted(path.stem for path in packaged("configs").glob("*.yaml")))
def test_each_packaged_config_loads_by_name(name):
    assert load_config(name).tasks
