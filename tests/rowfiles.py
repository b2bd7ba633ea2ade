"""Small datasets for the tests of the length and packing commands."""

import json


def chat(question, answer):
    return [{"role": "user", "content": question}, {"role": "assistant", "content": answer}]


def chat_ids(tokenizer, messages):
    """The ids from transformers alone."""
    return list(tokenizer.hf.apply_chat_template(messages, tokenize=True, return_dict=True)["input_ids"])


def sums(count, start=0):
    """Questions and answers of varied length, no two the same."""
    return [
        {"question": f"Add {n} and 7." + " Take care." * (n * 7 % 11), "answer": f"It is {n + 7}." + " Yes." * (n % 5)}
        for n in range(start, start + count)
    ]


def write_jsonl(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
    return path
