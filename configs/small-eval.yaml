# A suite that a small model can finish on one CPU core: 16 questions, each at 1k and 2k. Half are about the corpus's
# own text, and half about planted facts.
seed: 0
tokenizer: HuggingFaceTB/SmolLM2-135M-Instruct
tasks:
  - {name: quote, forms: [blank, source], weight: 4}
  - {name: reconstruction, forms: [passages], evidence: 2, weight: 4}
  - {name: needle, source: corpus, decoys: 0, unanswerable: 0, weight: 4}
  - {name: entity_tracking, source: world, forms: [now], items: 4, holders: 3, decoys: 0, weight: 2}
  - {name: reconciliation, source: world, sources: 3, decoys: 0, weight: 2}
splits:
  test: {rows: 32, lengths: [1k, 2k], reserve: 64, paired: true}
