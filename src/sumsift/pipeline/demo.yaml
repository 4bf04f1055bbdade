# What `sumsift demo` runs. It is sized for two cores, so it shows the mechanics, not a result.
# The demo writes these three files into the store, from the `aclsum` package.
name: demo
corpus: {train: train.jsonl, validation: validation.jsonl, test: test.jsonl}
represent: {model: facebook/bart-base, max_source_tokens: 160}
select: {methods: [sift, random], budgets: [48], seeds: [1]}
finetune:
  model: facebook/bart-base
  steps: 12
  batch_size: 4
  learning_rate: 1.0e-4
  max_source_tokens: 160
  max_summary_tokens: 48
  validation_rows: 24
evaluate: {limit: 32, beams: 1, max_tokens: 48, baselines: [lead-3, untuned]}
