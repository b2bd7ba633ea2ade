# Questions about the starter corpus's licences and speeches, and a few about planted facts. Needs no GPU, model or key.
# An `optional` task gives up its share if your corpus does not suit it. For your own documents, run `longgen init`.
seed: 0
tokenizer: HuggingFaceTB/SmolLM2-135M-Instruct
corpus:
  paths:
    - ../data/state-of-the-union.jsonl.gz
    - {path: ../data/open-licences.jsonl.gz, held_out: [APSL-2.0, CECILL-2.1, ODbL-1.0]}
tasks:
  - {name: clauses, optional: true, weight: 16, forms: [definition, follow, impact, terms]}
  - {name: digest, optional: true, weight: 6}
  - {name: mentions, optional: true, weight: 6}
  - {name: quote, optional: true, weight: 4, context: whole}
  - {name: versions, optional: true}
  - {name: reconstruction, optional: true}
  - {name: needle, context: whole}
  - {name: entity_tracking, source: world}
  - {name: reconciliation, source: corpus}
  - {name: summarisation, source: world}
splits:
  train: {rows: 200, lengths: {min: 4k, max: 32k, distribution: log}, format: {answer: prose}}
  test: {rows: 48, lengths: [4k, 8k, 32k], reserve: 512}
