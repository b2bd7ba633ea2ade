# A teacher with an 8k window summarises real documents from the facts that it read, for rows of up to 128k tokens.
# It runs in this process through vLLM. For a server, add --set model.base_url=http://127.0.0.1:8000/v1
seed: 0
tokenizer: HuggingFaceTB/SmolLM2-135M-Instruct
tasks:
  - {name: document_summary, weight: 2}
  - {name: document_summary, documents: 3, words: 250}
splits:
  train: {rows: 120, lengths: {min: 16k, max: 128k, distribution: log}}
model:
  name: Qwen/Qwen2.5-7B-Instruct
  window: 8k
