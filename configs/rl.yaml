# Reinforcement learning to 32k on your own documents: point `corpus.paths` at them, and train with `longgen.reward`.
# A reward for the answer alone says little about where to look, so replies cite their evidence and that is scored too.
# Half of the questions are hidden behind a chain of keys, so a model must plan and search before it can answer.
# Rows that a model always or never gets right teach it nothing: `longgen filter --pass-rate` keeps the others.
seed: 0
tokenizer: HuggingFaceTB/SmolLM2-135M-Instruct
format: {cite: true}
tasks:  # each gives up its share if the corpus does not suit it
  - {name: clauses, optional: true, weight: 6}
  - {name: clauses, optional: true, weight: 6, hidden_question: true}
  - {name: figures, optional: true, weight: 6}
  - {name: figures, optional: true, weight: 6, hidden_question: true}
  - {name: speakers, optional: true, weight: 3}
  - {name: speakers, optional: true, weight: 3, hidden_question: true}
  - {name: versions, optional: true, weight: 2}
  - {name: versions, optional: true, weight: 2, hidden_question: true}
  - {name: mentions, optional: true, weight: 2}
  - {name: mentions, optional: true, weight: 2, hidden_question: true}
  - {name: quote, optional: true}
  - {name: quote, optional: true, hidden_question: true}
splits:  # the reserve is the room for a reply; raise it for a model that thinks
  train: {rows: 200, lengths: {min: 8k, max: 32k}, reserve: 2k}
  test: {rows: 60, lengths: [8k, 16k, 32k], reserve: 2k}
