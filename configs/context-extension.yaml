# A mix for extending a model to 32k: related real documents as plain text, and the tasks that suit any prose,
# with lengths spread evenly over 4k to 32k. Point `corpus.paths` at your own documents.
# Long rows alone can harm a model's other skills, so add short data of your own:
#   --set 'mix.shares={generated: 0.1, documents: 0.25, my-short-chats.jsonl: 0.65}'
seed: 0
tokenizer: HuggingFaceTB/SmolLM2-135M-Instruct
tasks:
  # About your own text. Each gives up its share if the corpus does not suit it.
  - {name: quote, optional: true, weight: 3, per_context: 4}
  - {name: mentions, optional: true, weight: 2, per_context: 4}
  - {name: mentions, optional: true, weight: 2, worked: true}
  - {name: digest, optional: true, weight: 3}
  - {name: versions, optional: true, weight: 2}
  - {name: reconstruction, optional: true, weight: 3}
  # About planted sentences
  - {name: needle, source: corpus}
  - {name: needle, source: corpus, latent: true}
  - {name: needle, source: world, queries: 3}
  - {name: needle, source: world, values: 3}
  - {name: multi_hop, source: corpus, worked: true}
  - {name: multi_hop, source: world, worked: true}
  - {name: ordinal_recall}
  - {name: entity_tracking, source: corpus, worked: true}
  - {name: entity_tracking, source: world, worked: true}
  - {name: reconciliation, source: corpus, worked: true}
  - {name: reconciliation, source: world, worked: true}
  - {name: summarisation, source: corpus}
  - {name: summarisation, source: world}
  - {name: aggregation, source: world, worked: true}
  - {name: timeline, source: world, worked: true}
splits:
  train: {tokens: 2M, lengths: {min: 4k, max: 32k}}
  test: {rows: 240, lengths: [4k, 8k, 16k, 32k], reserve: 1k, paired: true}
mix:
  tokens: 4M
  shares: {generated: 0.4, documents: 0.6}
