# A model writes each completion, and the program's gold decides which are kept.
# It runs in this process through vLLM. For a server, add --set model.base_url=http://127.0.0.1:8000/v1
seed: 0
tokenizer: HuggingFaceTB/SmolLM2-135M-Instruct
tasks:
  - {name: needle, answers: model, weight: 2}
  - {name: entity_tracking, source: world, answers: model}
  - {name: reconciliation, source: world, answers: model}
splits:
  train: {rows: 400, lengths: {min: 4k, max: 32k, distribution: log}, reserve: 512}
model:
  name: Qwen/Qwen2.5-7B-Instruct
  window: 8k
  sees: evidence  # so a model with an 8k window can answer rows of any length
  system: Explain in a sentence or two what the documents show, then give the answer in the form that is asked for.
  tries: 4
  unanswered: drop
