from longgen.wording.files import load_wording


def test_changing_loaded_wording_does_not_change_the_next_load():
    for value in load_wording()["tasks/needle"].values():
        if isinstance(value, list | dict):
            value.clear()
    assert all(load_wording()["tasks/needle"].values())


def test_a_users_edit_is_read_by_the_next_load(tmp_path):
    for text in ("first", "second"):
        (tmp_path / "own.yaml").write_text(f"key: {text}")
        assert load_wording(tmp_path)["own"] == {"key": text}
    assert "own" not in load_wording()
