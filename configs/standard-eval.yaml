# Every program-labelled task, on real and on simulated documents, with each question posed at 4k to 128k.
# Set `tokenizer` to the model's own, so that each row fits a window of its length.
seed: 0
tokenizer: HuggingFaceTB/SmolLM2-135M-Instruct
tasks:
  # Retrieval
  - {name: needle, source: corpus}
  - {name: needle, source: world}
  - {name: needle, source: corpus, latent: true}
  - {name: needle, source: world, queries: 4}
  - {name: needle, source: corpus, values: 4}
  - {name: multi_hop, source: corpus}
  - {name: multi_hop, source: world}
  - {name: ordinal_recall, weight: 2}
  # Synthesis
  - {name: entity_tracking, source: corpus}
  - {name: entity_tracking, source: world}
  - {name: reconciliation, source: corpus}
  - {name: reconciliation, source: world}
  - {name: summarisation, source: corpus}
  - {name: summarisation, source: world}
  - {name: aggregation, source: corpus}
  - {name: aggregation, source: world}
  - {name: timeline, source: corpus}
  - {name: timeline, source: world}
splits:
  test: {rows: 1368, lengths: [4k, 8k, 16k, 32k, 64k, 128k], reserve: 512, paired: true}
