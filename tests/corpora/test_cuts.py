import unicodedata
from itertools import pairwise

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from longgen.index.sentences import LONGEST_PIECE, find_cuts
from longgen.reading.cleaning import normalise


def pieces(text):
    return [text[start:end].strip() for start, end in pairwise([0, *find_cuts(text)[0]])]


@pytest.mark.parametrize(
    ("gap", "sentences"),
    [
        (" ", ["Dr. Lee and Mr. J. Smith paid $3.50 to the U.S. Mint.", "Was the sum right?", "It was."]),
        (" ", ["Das Dach wurde im 19. Jahrhundert gebaut und ist alt.", "Es ist undicht."]),
        ("", ["北厅的屋顶漏水了。", "费用是多少？", "他说：“明天来修。后天完工。”"]),
        ("", ["屋根が雨漏りしている。", "彼は「明日直します。」と言った。", "費用は未定です。"]),
        (" ", ["السقف يسرب الماء.", "متى يبدأ الإصلاح؟", "يبدأ يوم الخميس."]),
        (" ", ["छत से पानी टपक रहा है।", "मरम्मत कल शुरू होगी।"]),
        ("\n", ["Ann: so we start", "Bo: yes", "- an item", "# A heading"]),
        (" ", ["The roof of the north hall has leaked ever since the storm in\nMarch of last year.", "It is old."]),
    ],
)
def test_cuts_fall_between_sentences(gap, sentences):
    assert pieces(gap.join(sentences)) == sentences


def test_a_no_break_space_after_an_initial_is_a_space():
    assert pieces("It was built by A.\xa0B. Lee.\xa0The roof leaks.") == [
        "It was built by A.\xa0B. Lee.",
        "The roof leaks.",
    ]
    assert pieces("x\xa0ééword. A\xa0.")  # this crashed the segmenter


def test_thai_is_cut_at_spaces_or_else_between_whole_characters():
    sentence = "หลังคาของห้องโถงด้านเหนือรั่วจึงต้องปิดร้านกาแฟหนึ่งสัปดาห์"
    spaced, solid = pieces(" ".join([sentence] * 40)), pieces(sentence * 40)
    assert {part for piece in spaced for part in piece.split()} == {sentence}
    assert all(len(piece) <= LONGEST_PIECE for piece in spaced + solid)
    assert not any(unicodedata.category(piece[0]) == "Mn" for piece in solid)


@given(st.lists(st.sampled_from([*"aA1.。」\n ,\t\xa0ก้", "Mr. ", "word " * 130, " " * 700, "字" * 700])).map("".join))
@example("x")
def test_cuts_rise_to_the_end_and_never_follow_white_space(text):
    if text := normalise(text):
        cuts, firsts = find_cuts(text)
        assert cuts == sorted(set(cuts))
        assert cuts[-1] == len(text)
        assert not any(text[cut - 1].isspace() for cut in cuts)
        assert len(firsts) == len(cuts)
