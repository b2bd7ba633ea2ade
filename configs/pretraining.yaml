# Continued pre-training to 32k on your own documents: point `corpus.paths` at them.
# Every token carries loss. Four rows in five are the documents as they are. The rest have questions in them that are
# answered far from their evidence, since ordinary text seldom needs what lies far back.
# Long rows alone can harm a model on short ones, so half of the tokens are in rows of up to 4k.
seed: 0
tokenizer: HuggingFaceTB/SmolLM2-135M-Instruct
tasks:
  - {name: documents, weight: 4, mix_collections: true}
  - {name: documents, weight: 1, questions: 12}
splits:
  train: {tokens: 4M, lengths: {4k: 2, 8k-32k: 1, 32k: 1}}
