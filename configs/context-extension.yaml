# A mix for extending a model to 32k: related real documents as plain text, and the tasks that suit any prose,
# with lengths spread evenly over 4k to 32k. Point `corpus.paths` at your own documents.
# The weights rest on judgement: docs/ablation.md found no clear lead for real-text or planted tasks in a small model.
# Long rows alone can harm a model's other skills, so add short data of your own:
#   --set 'mix.shares={generated: 0.1, documents: 0.25, my-short-chats.jsonl: 0.65}'
seed: 0
tokenizer: HuggingFaceTB/SmolLM2-135M-Instruct
tasks:
  # What a reader might ask of your own text, mostly shown whole. Each gives up its share if the corpus does not suit it.
  - {name: clauses, optional: true, weight: 20}
  - {name: figures, optional: true, weight: 20}
  - {name: speakers, optional: true, weight: 8, context: whole}
  - {name: digest, optional: true, weight: 14, context: whole}
  - {name: quote, optional: true, weight: 14, context: whole, forms: [source, following]}
  - {name: mentions, optional: true, weight: 6, context: whole}
  - {name: mentions, optional: true, weight: 8, per_context: 4}
  - {name: digest, optional: true, weight: 4}
  # Blanks and gaps in it
  - {name: quote, optional: true, context: whole, forms: [blank, chain]}
  - {name: versions, optional: true, weight: 2, context: whole}
  - {name: reconstruction, optional: true}
  # Puzzles that are planted in it, with more to reason about in longer rows
  - {name: needle, weight: 0.5, context: whole, latent: true, decoys: 0.75}
  - {name: needle, weight: 0.5, context: whole, values: 3}
  - {name: multi_hop, weight: 0.5, context: whole, worked: true, grow_from: 4k}
  - {name: ordinal_recall, weight: 0.5}
  - {name: entity_tracking, weight: 0.5, context: whole, worked: true, grow_from: 4k}
  - {name: reconciliation, weight: 0.5, worked: true}
  - {name: summarisation, weight: 0.5, grow_from: 4k}
  - {name: aggregation, weight: 0.5, context: whole, worked: true}
  - {name: timeline, weight: 0.5, context: whole, worked: true}
  # In simulated documents, which repeat themselves. Only these have meetings' decisions.
  - {name: summarisation, weight: 0.5, source: world, forms: [decisions]}
splits:
  train: {tokens: 2M, lengths: {min: 4k, max: 32k}, format: {answer: prose}}
  test: {rows: 240, lengths: [4k, 8k, 16k, 32k], reserve: 1k, paired: true}
mix:
  tokens: 4M
  shares: {generated: 0.4, documents: 0.6}
