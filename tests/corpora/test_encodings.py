import json

import pytest
from corpusfiles import ROOF

from longgen.reading.files.limits import MIB

GERMAN = "Das Dach der großen Halle ist undicht.\nDas Café bleibt für eine Woche zu – die Reparatur kostet 900 €."
NAMES = "The delegates who spoke on the second day of the long meeting were " + " and, some time after that, ".join(
    f"the well known writer {name}, whose talk on the history of the printed book ran late and was much liked by all"
    for name in ("Muñoz", "Søren", "Françoise", "Jürgen", "João", "Niccolò", "Åsa", "Zoë", "Þór", "Agnès", "Benoît")
)
CHINESE = "北厅的屋顶漏水，咖啡馆因此关闭了一个星期。\n维修人员将在星期四上午到达，费用大约是一万八千元。"
JAPANESE = "北ホールの屋根が雨漏りしているため、カフェは一週間休業しました。\n修理は木曜日の午前に始まる予定です。"
RUSSIAN = "Крыша северного зала протекает, поэтому кафе закрыли на неделю.\nРемонт начнётся в четверг утром."
CZECH = "Střecha severního sálu zatéká a kavárna musela být na týden uzavřena. Řemeslníci přijdou ve čtvrtek ráno."


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((GERMAN, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")),
        *((JAPANESE, name) for name in ("shift_jis", "euc_jp", "iso2022_jp")),
        *((RUSSIAN, name) for name in ("cp1251", "utf-16-be")),
        (NAMES, "cp1252"),
        (CHINESE, "gbk"),
        (CZECH, "cp1250"),
    ],
    ids=lambda value: value[:10],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_is_the_same_however_it_was_saved(texts, text, encoding, newline):
    assert texts("NOTES.TXT", text.replace("\n", newline).encode(encoding)) == [text]


def test_the_first_accent_may_come_late_in_a_streamed_file(texts):
    filler = "plain words " * (MIB // 6)
    assert texts("late.csv", f'text\n"{filler}"\n"{GERMAN}"\n'.encode("cp1252"))[1] == GERMAN


def test_a_named_encoding_is_used(texts):
    assert texts("dos.txt", "Größe".encode("cp850"), encoding="cp850") == ["Größe"]


def test_a_bad_byte_costs_its_line_and_is_not_replaced(read, save):
    line = json.dumps({"text": ROOF}, ensure_ascii=False).encode() + b"\n"
    documents, [skip] = read(save("rows.jsonl", line * 2 + b'{"text": "caf\xe9 au lait"}\n' + line))
    assert [document.text for document in documents] == [ROOF] * 3
    assert skip.line == 3
    assert "encoding" in skip.reason


def test_a_guess_is_reported(index, save):
    old = save("docs/old.txt", GERMAN.encode("cp1252"))
    save("docs/new.txt", ROOF)
    assert index(old.parent).summary()["guessed_encodings"] == {"cp1252": {"files": 1, "first": [str(old)]}}


def test_control_characters_and_lone_surrogates_go(texts):
    assert texts("rows.jsonl", [{"text": "a\0b \x1b[31mred\x1b[0m\ud83d\u2028next"}]) == ["ab red\nnext"]
