# Multi-News at the paper's budgets. Set `store` and the corpus paths before you run it.
name: multi-news
store: s3://my-bucket/sumsift
device: cuda
corpus:
  # The files as released, with either separator. Each has its .tgt file beside it.
  train: s3://my-bucket/corpora/multi-news/train.src
  validation: s3://my-bucket/corpora/multi-news/val.src
  test: s3://my-bucket/corpora/multi-news/test.src
represent: {model: facebook/bart-large, max_source_tokens: 1024, workers: 8}
select:
  methods: [cluster, random, full]
  budgets: [10000, 20000, 40000]
  seeds: [1, 2, 3]
finetune:
  model: facebook/bart-large
  workers: 8
  # The paper gives no steps. These show the largest subset once, and the smallest four times.
  steps: 1250
  batch_size: 32
  full_epochs: 2
  learning_rate: 3.0e-5
  label_smoothing: 0.1
  max_source_tokens: 1024
  max_summary_tokens: 384
  validate_every_steps: 500
# The summary lengths that Multi-News was published with.
evaluate: {workers: 8, beams: 4, min_tokens: 200, max_tokens: 300}
