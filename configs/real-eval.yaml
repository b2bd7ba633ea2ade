# Questions about the documents' own text, each posed at 4k to 32k. Point `corpus.paths` at your own documents, and
# set `tokenizer` to the model's own. A task that your corpus does not suit gives up its share, with a note.
seed: 0
tokenizer: HuggingFaceTB/SmolLM2-135M-Instruct
tasks:
  - {name: clauses, optional: true}
  - {name: figures, optional: true}
  - {name: quote, optional: true, context: whole}
  - {name: mentions, optional: true}
  - {name: digest, optional: true, forms: [facts]}
  - {name: speakers, optional: true, context: whole}
  - {name: versions, optional: true}
  - {name: reconstruction, optional: true}
splits:
  test: {rows: 720, lengths: [4k, 8k, 16k, 32k], reserve: 512, paired: true}
