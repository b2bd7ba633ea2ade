# A teacher reads real documents once, and writes checked questions of every kind on them.
# It runs in this process through vLLM. For a server, add --set model.base_url=http://127.0.0.1:8000/v1
# and for batch files, --set model.batch=requests
seed: 0
tokenizer: HuggingFaceTB/SmolLM2-135M-Instruct
language: auto
tasks:
  - {name: grounded_qa, weight: 10, context: whole}
  - {name: history, weight: 2, context: whole}
  - {name: conflicts, weight: 3}
  - {name: document_summary, weight: 3}
  - {name: mentions, weight: 2, reword: true}
splits:
  train: {rows: 400, lengths: {min: 4k, max: 32k, distribution: log}, format: {answer: prose}}
model:
  name: Qwen/Qwen2.5-7B-Instruct
  window: 8k
