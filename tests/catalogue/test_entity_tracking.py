from making import solve


def test_a_fact_under_the_wrong_speaker_changes_the_answer():
    text = "Ann Lee: Hello.\n{}: I am taking the Kent audit myself, starting now."
    question = "Who holds the Kent audit at the end?"
    assert [solve("entity_tracking", text.format(who), question) for who in ("Bo Ray", "Al Fox")] == [
        "Bo Ray",
        "Al Fox",
    ]
