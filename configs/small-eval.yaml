# A suite that a small model can finish on a CPU: 16 questions, each at 1k, 2k and 4k.
seed: 0
tokenizer: HuggingFaceTB/SmolLM2-135M-Instruct
tasks:
  - {name: needle, source: corpus, decoys: 0, unanswerable: 0, weight: 4}
  - {name: entity_tracking, source: world, questions: [now], items: 4, holders: 3, decoys: 0, weight: 2}
  - {name: aggregation, source: world, questions: [top], records: 6, decoys: 0}
  - {name: reconciliation, source: world, sources: 3, decoys: 0}
splits:
  test: {rows: 48, lengths: [1k, 2k, 4k], reserve: 64, paired: true}
