# A mix for extending a model to 32k: related real documents as plain text, and the tasks that suit any prose,
# with lengths spread evenly over 4k to 32k. Point `corpus.paths` at your own documents.
# The weights rest on judgement: docs/ablation.md found no clear lead for real-text or planted tasks in a small model.
# Long rows alone can harm a model's other skills, so add short data of your own:
#   --set 'mix.shares={generated: 0.1, documents: 0.25, my-short-chats.jsonl: 0.65}'
seed: 0
tokenizer: HuggingFaceTB/SmolLM2-135M-Instruct
tasks:
  # About your own text, with three quarters of the weight. Each gives up its share if the corpus does not suit it.
  - {name: quote, optional: true, weight: 8, per_context: 4}
  - {name: mentions, optional: true, weight: 5, per_context: 4}
  - {name: mentions, optional: true, weight: 5, worked: true}
  - {name: digest, optional: true, weight: 7}
  - {name: versions, optional: true, weight: 6}
  - {name: reconstruction, optional: true, weight: 8}
  # About sentences that are planted in your text, with more to reason about in longer rows
  - {name: needle, grow_from: 4k}
  - {name: needle, latent: true, decoys: 0.75}
  - {name: needle, values: 3}
  - {name: multi_hop, worked: true, grow_from: 4k}
  - {name: ordinal_recall}
  - {name: entity_tracking, worked: true, grow_from: 4k, weight: 2}
  - {name: reconciliation, worked: true}
  - {name: summarisation, grow_from: 4k}
  - {name: aggregation, worked: true}
  - {name: timeline, worked: true}
  # In simulated documents, which repeat themselves and so are kept few. Only these have meetings' decisions.
  - {name: entity_tracking, source: world, worked: true}
  - {name: summarisation, source: world, forms: [decisions]}
splits:
  train: {tokens: 2M, lengths: {min: 4k, max: 32k}}
  test: {rows: 240, lengths: [4k, 8k, 16k, 32k], reserve: 1k, paired: true}
mix:
  tokens: 4M
  shares: {generated: 0.4, documents: 0.6}
