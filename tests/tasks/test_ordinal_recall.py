from making import make_rows


def test_no_extract_in_a_conversation_is_empty():
    for row, _ in make_rows({"name": "ordinal_recall"}, 20, ["4k"]):
        assert all("\n\n" in message["content"] for message in row["prompt"] if message["role"] == "assistant")
