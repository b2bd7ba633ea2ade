# What release be654ff offers. A later release may add to it, and may take nothing away.
commands:
  generate: CONFIG --set --out --overwrite --workers --executor --rank --world-size --json
  preview: CONFIG --set --json
  tasks: --json
  corpus: PATHS --text-field --id-field --title-field --date-field --author-field --summary-field --group-by --thread-field
    --date-order --encoding --holdout --near-duplicates --embedding-model --exclude --redact --strict --tokenizer
    --dump --json
  verify: PATH --sample --against --workers --tokenizer --strict --json
  answer: PATH --model --base-url --backend --set --out --overwrite --split --task --tokenizer --json
  lengths: DATA --window --tokenizer --columns --chat-template --split --batch-size --plot --json
  balance: DATA --target --rows --tokens --by --repeat --split --tokenizer --columns --chat-template --seed --out
    --overwrite --json
  mix: DATA --tokens --repeat --tokenizer --columns --chat-template --seed --out --overwrite --json
  pack: DATA --window --tokenizer --columns --chat-template --skip-long --seed --out --overwrite --json
  check-trainer: DATA --model --set --dtype --attention --ab --steps --json
  rope: MODEL --to --method --trained --out --overwrite --json
  eval: DATASET --model --base-url --backend --set --out --overwrite --split --no-context --max-tokens --window
    --name --share --json
  score: DATASET PREDICTIONS --split --share --json
  report: DATASET RESULTS --out --split --share --window --samples --audit --json
  export: DATASET --format --out --split --overwrite --json
  push: PATH REPO --public --json
config:
  Config: seed tokenizer chat_template templates corpus tasks splits model mix shard_tokens compress
  SplitOptions: rows tokens lengths reserve paired
  MixOptions: tokens shares repeat
  CorpusOptions: text_field id_field title_field date_field author_field summary_field group_by thread_field date_order
    encoding paths holdout max_reuse repeat strict near_duplicates exclude redact embedding_model
  Source: text_field id_field title_field date_field author_field summary_field group_by thread_field date_order
    encoding path split subset
  Redaction: emails phones patterns
  ModelOptions: name backend base_url window tokenizer temperature top_p seed sampling max_tokens tries draws sees
    system min_score unanswered concurrency timeout retries tensor_parallel engine cache
  TaskOptions: name weight source scenarios worked answers
tasks:
  needle: decoys queries values value_type unanswerable latent depths
  multi_hop: decoys hops unanswerable
  ordinal_recall: decoys repeats
  document_qa: ''
  grounded_qa: max_tokens documents passage
  entity_tracking: decoys questions hops items holders
  reconciliation: decoys outcomes sources dissent
  summarisation: decoys forms bullets summary_field
  aggregation: decoys questions records
  timeline: decoys questions hops
  document_summary: max_tokens documents chunk words tries
  documents: ''
classes:
  Block: text position evidence stands title doc_id note document
  Candidate: value statement near plausible date rank
  Context: spec truth noise words stage room redraws worked ask documents simulated in_turn in_share say note decoys
    frame draft
  Draft: filler intro question blocks answer scoring guards clock conclusion difficulty answer_source altered
  InputError: exit_status
  LengthGroupedBatchSampler: set_epoch
  LonggenError: exit_status
  PackedCollator: separation dtype
  Redraw: ''
  Statement: kind start end slots phrasing only_phrasing document
  Task: sources options_type wording templates slots needs_model draft solve candidates score
  TaskOptions: ''
  Unsolvable: ''
functions:
  answer: path model out base_url backend splits tasks tokenizer set overwrite
  balance: data target out tokenizer rows tokens by repeat seed split columns chat_template overwrite
  block_diagonal_mask: seq_lengths
  check_trainer: subject model data settings dtype attention ab steps
  compute_score: data_source solution_str ground_truth extra_info _
  corpus: paths tokenizer dump options
  cu_seqlens: seq_lengths
  eval: dataset model out base_url backend split no_context max_tokens window name share set overwrite
  export: dataset format out split overwrite
  generate: config out workers set executor rank world_size overwrite
  lengths: data window tokenizer split columns chat_template batch_size plot
  mix: sources out tokenizer tokens seed repeat columns chat_template overwrite
  pack: data window out tokenizer skip_long seed columns chat_template overwrite
  position_ids: seq_lengths
  preview: config set
  push: path repo public
  report: dataset results out split share window samples audit
  reward: completions columns
  rope: model to method trained out overwrite
  score: dataset predictions split share
  spread: rng blocks
  tasks: ''
  verify: path sample against workers tokenizer strict
columns:
  chat: id task kind pair_id prompt completion answer evidence n_tokens target_tokens depth doc_ids answer_source
    meta
  text: id task kind text n_tokens target_tokens doc_ids meta
packaged configs: context-extension document-summaries grounded-questions model-answers quickstart ruler-like small-eval
  standard-eval
