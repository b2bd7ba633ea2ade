# A model writes questions from real passages, which are then hidden among related documents.
# It runs in this process through vLLM. For a server, add --set model.base_url=http://127.0.0.1:8000/v1
seed: 0
tokenizer: HuggingFaceTB/SmolLM2-135M-Instruct
tasks:
  - {name: grounded_qa, weight: 3}
  - {name: grounded_qa, documents: 2}
splits:
  train: {rows: 400, lengths: {min: 4k, max: 32k, distribution: log}}
model:
  name: Qwen/Qwen2.5-7B-Instruct
  window: 8k
  draws: 24  # most questions fail a check, above all those on two documents
