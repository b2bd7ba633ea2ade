"""A fuzz target for the layouts of records: chats, tool calls, token ids, and questions with their documents."""

import json
from contextlib import suppress

from scripts.fuzz.target import Target, as_file

_CALL = {"id": "a", "function": {"name": "find", "arguments": '{"x": 1}'}}
_ASKED = {"role": "user", "content": "Why?"}
_ANSWERED = {"role": "assistant", "content": "So.", "weight": 1}
_BLOCKS = [{"type": "text", "text": "Hm."}, {"type": "tool_use", "id": "a", "name": "find", "input": {"x": None}}]
_ROWS = (
    {"messages": [_ASKED, {"role": "assistant", "tool_calls": [_CALL]}, {"role": "tool", "content": {}}, _ANSWERED]},
    {"messages": [{"role": "assistant", "content": _BLOCKS}, {**_ASKED, "content": [{"type": "tool_result"}]}]},
    {"conversations": [{"from": "function_call", "value": '<tool_call>{"name": "f"}</tool_call>'}], "tools": "[{}]"},
    {"instruction": "Add.", "input": "1", "output": "2", "history": [["a", "b"]], "system": "Be brief."},
    {"prompt": [_ASKED], "chosen": [_ANSWERED], "rejected": "No.", "chat_template_kwargs": {"a": 1}},
    {"chosen": "Human: a b", "rejected": "Human: a c"},
    {"prompt": "a", "completion": "b", "label": False, "meta": '{"format": {"chat": false}}'},
    {"input_ids": [1, 2], "labels": [-100, 2], "attention_mask": [1, 1], "seq_lengths": [2], "position_ids": [0, 1]},
    {"title": "A", "paragraphs": [{"context": "B c.", "qas": [{"question": "D?", "answers": [{"text": "c"}]}]}]},
    {"question": "D?", "answer": "c", "context": [["A", ["B c."]]], "supporting_facts": [["A", 0]]},
    {"id": 1, "text": "Some words.", "title": "A", "date": "2024-01-31", "path": "a.py", "author": {"name": "Kim"}},
)


def chats() -> Target:
    """Other people's rows, as `lengths`, `mix` and `pack` read them, and as a corpus does."""
    from longgen.reading.account import ReadingAccount
    from longgen.reading.document_reader import DocumentReader
    from longgen.reading.files.json_records import read_json
    from longgen.reading.inputs import Input
    from longgen.reading.options import CorpusPath
    from longgen.training.examples.cells import check_unicode
    from longgen.training.examples.chats import Unusable
    from longgen.training.examples.forms import interpret

    def parse(data: bytes) -> None:
        file = as_file("a.jsonl", data)
        for _, row in read_json(file, None, lambda skip: None):
            with suppress(Unusable, UnicodeEncodeError, RecursionError):  # for which a row is skipped and counted
                check_unicode(row)
                interpret(row)
        list(DocumentReader(ReadingAccount()).read([Input(CorpusPath(path=file.name), [file], alone=True)]))

    sources = ["sizing/forms.py", "sizing/turns.py", "corpora/reading/[aqf][gui]*.py"]
    return Target(parse, [json.dumps(row) for row in _ROWS], sources)


TARGETS = {"chats": chats}
