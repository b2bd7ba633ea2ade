# The kinds of task in RULER, at its lengths. The wording, filler and scoring are longgen's own, so the scores
# cannot be set beside published RULER scores. For its question answering, add document_qa and your own questions.
seed: 0
tokenizer: HuggingFaceTB/SmolLM2-135M-Instruct
tasks:
  # Single needles: only a few look-alikes.
  - {name: needle, source: world, value_type: number, decoys: 0, unanswerable: 0}
  - {name: needle, source: corpus, value_type: number, decoys: 0, unanswerable: 0}
  - {name: needle, source: corpus, value_type: code, decoys: 0, unanswerable: 0}
  # Multi-key: one needle among ever more that are like it.
  - {name: needle, source: corpus, value_type: number, decoys: 1, unanswerable: 0}
  - {name: needle, source: world, value_type: number, decoys: 6, unanswerable: 0}
  - {name: needle, source: world, value_type: code, decoys: 6, unanswerable: 0}
  # Multi-value and multi-query.
  - {name: needle, source: corpus, value_type: number, values: 4, decoys: 0, unanswerable: 0}
  - {name: needle, source: corpus, value_type: number, queries: 4, decoys: 0, unanswerable: 0}
  # Variable tracking.
  - {name: multi_hop, source: world, hops: 4, unanswerable: 0}
  # In place of word frequency.
  - {name: aggregation, source: world, forms: [top]}
  - {name: aggregation, source: world, forms: [count]}
splits:
  test: {rows: 1320, lengths: [4k, 8k, 16k, 32k, 64k, 128k], reserve: 256}
