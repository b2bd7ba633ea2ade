# Supervised fine-tuning to 32k on your own documents: point `corpus.paths` at them.
# One short answer to a long prompt gives almost no loss. A conversation gives up to twelve replies in prose for one reading,
# and teaches a model to take in new documents and to return to old ones.
# Long rows alone can harm a model's other skills, so add short chats of your own, by their share of the loss:
#   --set 'mix={tokens: 1500k, by: loss, shares: {generated: 0.3, my-short-chats.jsonl: 0.7}}'
seed: 0
tokenizer: HuggingFaceTB/SmolLM2-135M-Instruct
format: {turns: true, answer: prose}
tasks:  # each gives up its share if the corpus does not suit it
  - {name: clauses, optional: true, weight: 12, per_context: 12}
  - {name: figures, optional: true, weight: 12, per_context: 12}
  - {name: speakers, optional: true, weight: 6, per_context: 12, context: whole}
  - {name: versions, optional: true, weight: 6, per_context: 12, context: whole, forms: [added, in_force, changed, removed]}
  - {name: digest, optional: true, per_context: 12}
  - {name: quote, optional: true, per_context: 12, context: whole}
splits:
  train: {tokens: 2M, lengths: {min: 8k, max: 32k}}
  test: {rows: 60, lengths: [8k, 16k, 32k], reserve: 1k}  # only a conversation's last turn is scored
