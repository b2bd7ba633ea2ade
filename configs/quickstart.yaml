# Questions about the starter corpus's own text, and planted ones in it and in simulated documents.
# Needs no GPU, model or key. An `optional` task gives up its share if your corpus does not suit it.
seed: 0
tokenizer: HuggingFaceTB/SmolLM2-135M-Instruct
tasks:
  - {name: quote, optional: true, weight: 2}
  - {name: mentions, optional: true, weight: 2}
  - {name: digest, optional: true}
  - {name: versions, optional: true}
  - {name: reconstruction, optional: true}
  - {name: needle, weight: 2}
  - {name: entity_tracking, source: world}
  - {name: entity_tracking, source: corpus}
  - {name: reconciliation, source: world}
  - {name: reconciliation, source: corpus}
  - {name: summarisation, source: world}
  - {name: summarisation, source: corpus}
splits:
  train: {rows: 400, lengths: {min: 2k, max: 32k, distribution: log}}
  test: {rows: 96, lengths: [4k, 8k, 32k], reserve: 512}
