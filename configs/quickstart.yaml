# Four tasks on the starter corpus and on simulated documents. Needs no GPU, model or key.
seed: 0
tokenizer: HuggingFaceTB/SmolLM2-135M-Instruct
tasks:
  - {name: needle, weight: 2}
  - {name: entity_tracking, source: world}
  - {name: entity_tracking, source: corpus}
  - {name: reconciliation, source: world}
  - {name: reconciliation, source: corpus}
  - {name: summarisation, source: world}
  - {name: summarisation, source: corpus}
splits:
  train: {rows: 400, lengths: {min: 2k, max: 32k, distribution: log}}
  test: {rows: 96, lengths: [4k, 8k, 32k], reserve: 256}
