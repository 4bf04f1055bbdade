# CNN/DailyMail at the paper's budgets. Set `store` and the corpus paths before you run it.
name: cnn-dailymail
store: s3://my-bucket/sumsift
device: cuda
corpus:
  train: s3://my-bucket/corpora/cnn-dailymail/train.parquet
  validation: s3://my-bucket/corpora/cnn-dailymail/validation.parquet
  test: s3://my-bucket/corpora/cnn-dailymail/test.parquet
represent:
  # As in the paper, the clusters come from a summarizer trained on this corpus.
  model: pointer-generator
  size: published
  epochs: 13
  workers: 8
  batch_size: 128
select:
  methods: [cluster, random, full]
  budgets: [10000, 40000, 100000]
  seeds: [1, 2, 3]
finetune:
  # Not bart-large-cnn, which has already seen this training set.
  model: facebook/bart-large
  workers: 8
  # The paper gives no steps. These show the largest subset once, and the smallest ten times.
  steps: 3125
  batch_size: 32
  full_epochs: 2
  learning_rate: 3.0e-5
  label_smoothing: 0.1
  max_source_tokens: 1024
  max_summary_tokens: 144
  validate_every_steps: 500
# The decoding settings that BART was published with.
evaluate: {workers: 8, beams: 4, length_penalty: 2.0, min_tokens: 55, max_tokens: 141}
