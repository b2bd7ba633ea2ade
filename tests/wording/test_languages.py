import pytest
import yaml
from making import findings_for, make_rows, score_row

from longgen.core.errors import InputError
from longgen.core.resources import packaged
from longgen.index.names import find_names
from longgen.tasks.real_text.proof_tools import QuestionReader, phrasing_pattern
from longgen.wording.files import load_wording
from longgen.wording.groups import Groups
from longgen.wording.languages import Languages
from longgen.wording.phrasing import sentence_case

WORDING = load_wording()
LANGUAGES = Languages(WORDING)
CODES = sorted(name.removeprefix("languages/") for name in WORDING if name.startswith("languages/"))
TRANSLATED = [code for code in CODES if code != "en"]
CLOSINGS = ("closing", "closing_lines", "closing_numbered")
SHARED = {"header", "dated_header", "end", "quote", "question_heading", "closing_worked", *CLOSINGS}
SLOTS = {
    "term": "Port Ellen",
    "other": "2021-11-30",
    "terms": '"Islay"; "Port Ellen"; "Jura"',
    "text": "The ferry left ____ at dawn, with 12 crates.",
    "title": "Ferries: a history (part 2)",
    "heading": "Winter timetable",
    "speaker": "Harbour Master",
    "date": "2019-04-07",
    "number": "17",
    "column": "crates (t)",
    "bound": "2.5",
}
SAMPLES = {
    "en": ("The ferry to Port Ellen is late, and the crew of the Hebrides waits.", ["Port Ellen", "Hebrides"]),
    "de": ("Die Fähre nach Rostock ist spät, und zum Beispiel wartet der Kapitän.", ["Fähre", "Rostock", "Kapitän"]),
    "es": ("Ayer el barco salió de Santa Cruz con una carga para los puertos de Cádiz.", ["Santa Cruz", "Cádiz"]),
    "fr": ("Hier, le bateau est parti de Brest pour Belle Rive avec une cargaison.", ["Brest", "Belle Rive"]),
    "ru": ("Вчера паром ушёл из Мурманска в Белое море и не вернулся до Второй вахты.", ["Мурманска", "Белое"]),
    "zh": (
        "这艘船是玛丽·安德森的，她在挪威写了《北海日记》，讲的是发展中国家的港口。",
        ["玛丽·安德森", "挪威", "北海日记"],
    ),
    "ja": (
        "昨日、マリー・アンデルセンは連絡船で港に着き、三日間の予定で基本的にノルウェー語を学んだ。",
        ["マリー・アンデルセン", "連絡船"],
    ),
    "hi": ("कल जहाज़ ने कोलकाता से यात्रा शुरू की, और पहुँचने के बाद कप्तान ने आराम किया।", ["कोलकाता", "कप्तान"]),
    "ar": (
        "أبحرت السفينة من إسبانيا إلى الميناء الشمالي على الرغم من العاصفة.",
        ["إسبانيا", "الميناء الشمالي", "العاصفة"],
    ),
    "th": ("เรือของ มาร์ติน ออกจากนอร์เวย์ในตอนเช้า และใช้คอมพิวเตอร์ ในการนำทาง", ["มาร์ติน", "นอร์เวย์"]),
}


def groups_of(code):
    return Groups(WORDING, ["tasks/common", f"languages/{code}"])


def phrasings(groups, name):
    return [groups.parse(name, text) for text in groups.texts(name)]


def filled(phrasing):
    return sentence_case(phrasing.pattern.format(**SLOTS))


def add_language(folder, *left_out):
    """Write a language file of the user's own, which is the German one with other labels and markers."""
    text = packaged("templates", "languages", "de.yaml").read_text("utf-8")
    keys = yaml.safe_load(text.replace("Antwort", "Antwoord").replace("[Dokument ", "[Stuk "))
    (folder / "languages").mkdir()
    kept = {name: value for name, value in keys.items() if name not in left_out}
    (folder / "languages/nl.yaml").write_text(yaml.safe_dump(kept, allow_unicode=True), "utf-8")
    return str(folder)


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_language_has_every_group_with_the_slots_and_lines_of_english(code):
    names = {*WORDING["languages/en"], *SHARED}
    assert set(WORDING[f"languages/{code}"]) == names

    def shapes(groups):
        return {
            name: [(sorted(own.slots), own.source.count("\n")) for own in phrasings(groups, name)]
            for name in names - {"locale", "reading"}
        }

    assert shapes(groups_of(code)) == shapes(groups_of("en"))


@pytest.mark.parametrize("code", CODES)
def test_the_closings_ask_for_the_label_that_the_scorer_reads(code):
    groups, label = groups_of(code), LANGUAGES[code].locale.answer_label
    for name, wanted in zip(CLOSINGS, (f"{label}: <", f"{label}:", f"{label} 1:"), strict=True):
        assert wanted in groups.texts(name)[0]


@pytest.mark.parametrize("code", CODES)
def test_every_question_is_read_back_with_its_form_and_slots(code):
    groups = groups_of(code)
    reader = QuestionReader(groups)
    asks = [(name, own) for name in groups.names() if name.startswith("ask_") for own in phrasings(groups, name)]
    rest = " ".join(["", filled(*phrasings(groups, "hop")), *groups.texts("chain_end"), *groups.texts("rule_exact")])
    assert len(asks) > 60
    for name, phrasing in asks:
        read = reader.read(filled(phrasing) + rest)
        assert (f"ask_{read.form}", read.phrasing, read.rest) == (name, phrasing.source, rest)
        assert read.slots == {slot: SLOTS[slot] for slot in phrasing.slots}
    assert phrasing_pattern(*phrasings(groups, "hop")).findall(rest) == [SLOTS["text"]]


@pytest.mark.parametrize("code", CODES)
def test_a_language_is_recognised_and_its_terms_are_found(code):
    text, terms = SAMPLES[code]
    assert LANGUAGES.of(text).code == code
    assert [term for _, term in find_names(text, LANGUAGES[code])] == terms


@pytest.mark.parametrize(
    "text", ["", "del rows[y]\nreturn x + y if y else y - 1", "The sign of the inn says 海的家, and it is old."]
)
def test_code_and_english_with_a_foreign_word_count_as_english(text):
    assert LANGUAGES.of(text).code == "en"


@pytest.mark.parametrize("task", ["quote", "mentions"])
@pytest.mark.parametrize("code", TRANSLATED)
def test_rows_in_a_language_verify_and_score(code, task):
    rows = make_rows(task, rows=3, lengths=["4k"], language=code)
    findings_for(rows)
    for row, _ in rows:
        reply = row["completion"][-1]["content"]
        assert groups_of(code).texts("end")[0] in row["prompt"][-1]["content"]
        assert reply.splitlines()[-1].startswith(f"{LANGUAGES[code].locale.answer_label}: ")
        assert score_row(row, reply).value == 1


def test_one_file_in_the_templates_folder_adds_a_language(tmp_path):
    rows = make_rows("mentions", rows=3, lengths=["4k"], language="nl", templates=add_language(tmp_path))
    findings_for(rows)
    for row, _ in rows:
        reply = row["completion"][-1]["content"]
        assert "[Stuk 1] " in row["prompt"][-1]["content"]
        assert reply.splitlines()[-1].startswith("Antwoord: ") and score_row(row, reply).value == 1


@pytest.mark.parametrize(
    ("left_out", "message"),
    [
        (["ask_count", "header"], "languages/nl.yaml lacks the groups ask_count, header"),
        (["reading"], "languages/nl.yaml needs `locale` and `reading` sections"),
    ],
)
def test_a_language_file_that_lacks_a_part_is_refused(tmp_path, left_out, message):
    with pytest.raises(InputError, match=message):
        make_rows("mentions", rows=1, language="nl", templates=add_language(tmp_path, *left_out))


def test_an_unknown_language_says_how_to_add_it():
    with pytest.raises(InputError, match=r"no language 'nl'.*put languages/nl\.yaml in your templates folder"):
        make_rows("mentions", rows=1, language="nl")
