import pytest

from longgen import InputError
from longgen.tasks.base.markers import markers_by_language
from longgen.wording.files import load_wording
from longgen.wording.grammar import Grammar
from longgen.wording.groups import Groups
from longgen.wording.phrasing import parse_phrasing


@pytest.mark.parametrize(
    ("source", "message"),
    [("{{ " * 3000, "cannot be parsed"), ("{{ " + "9" * 5000 + " }}", "cannot be parsed"), ("a {{ b }}" * 33, "slots")],
    ids=["brackets", "digits", "slots"],
)
def test_a_phrasing_with_too_much_of_anything_names_its_file(source, message):
    with pytest.raises(InputError, match=rf"own\.yaml.*{message}"):
        parse_phrasing(source, "own.yaml")


def test_slots_of_any_text_need_something_between_them():
    with pytest.raises(InputError, match="Put words between"):
        Grammar(Groups({"own": {"say_it": "It is {{ a }}{{ b }}."}}, ["own"]), {}, {})


def test_a_line_with_an_endless_number_is_no_header():
    markers = markers_by_language(load_wording())["en"]
    text = "".join(f"\n\n{markers.header(number, 'Notes', None)}\n\nText." for number in ("9" * 5000, 7))
    assert [header["number"] for header in markers.find_headers(text)] == ["7"]
