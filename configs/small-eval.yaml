# A suite that a small model can finish on one CPU core: 12 questions, each at 1k and 4k.
seed: 0
tokenizer: HuggingFaceTB/SmolLM2-135M-Instruct
tasks:
  - {name: needle, source: corpus, decoys: 0, unanswerable: 0, weight: 6}
  - {name: entity_tracking, source: world, questions: [now], items: 4, holders: 3, decoys: 0, weight: 2}
  - {name: aggregation, source: world, questions: [top], records: 6, decoys: 0, weight: 2}
  - {name: reconciliation, source: world, sources: 3, decoys: 0, weight: 2}
splits:
  test: {rows: 24, lengths: [1k, 4k], reserve: 64, paired: true}
