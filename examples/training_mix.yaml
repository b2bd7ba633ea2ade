# A 20M-token training mix: whole repositories, books, questions on both, and short chats.
# Copy it beside your own `repos/` and `books/`, which have one folder for each, and `short-chats.jsonl`. Then run:
#   longgen generate training_mix.yaml --out mix
#   longgen pack mix --window 64k --out packed
#   longgen check-trainer packed --model HuggingFaceTB/SmolLM2-135M-Instruct
# The check runs the model on a whole pack. Without a GPU, check a small mix with `lengths: [2k]` and `--window 4k`.
tokenizer: HuggingFaceTB/SmolLM2-135M-Instruct

corpus:
  paths:
    - {name: code, path: repos/, collection: folder}
    - {name: books, path: books/, collection: folder}

tasks:
  - {name: code_qa, corpus: code, per_context: 4, weight: 4}
  - {name: quote, corpus: books, per_context: 4, weight: 2}
  - {name: mentions, corpus: books, worked: true}
  - {name: needle, corpus: books}

splits:
  train: {tokens: 5.5M, lengths: {min: 8k, max: 64k, distribution: log}}

mix:
  tokens: 20M
  # `code` and `books` are plain text from those sources, and `generated` is the tasks above.
  shares: {code: 0.35, books: 0.35, generated: 0.25, short-chats.jsonl: 0.05}
