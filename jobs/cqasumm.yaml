# CQASumm at the paper's budgets. Set `store` and the corpus paths before you run it.
name: cqasumm
store: s3://my-bucket/sumsift
device: cuda
corpus:
  # Yahoo! Answers L6, which CQASumm is made from, or threads as JSON Lines: see docs/corpora.md.
  # These are all of its threads, without the filters that leave CQASumm's 100,000.
  train: s3://my-bucket/corpora/yahoo-l6/answers.xml.gz
  # A thread with no answer but the accepted one is skipped, and a forum has many.
  max_skipped: 0.5
  # Validation and test are held out, a tenth each, as in the paper.
  holdout: 0.1
represent: {model: facebook/bart-large, max_source_tokens: 1024, workers: 8}
select:
  methods: [cluster, random, full]
  budgets: [10000, 30000, 50000]
  seeds: [1, 2, 3]
finetune:
  model: facebook/bart-large
  workers: 8
  # The paper gives no steps. These show the largest subset once, and the smallest five times.
  steps: 1563
  batch_size: 32
  full_epochs: 2
  learning_rate: 3.0e-5
  label_smoothing: 0.1
  max_source_tokens: 1024
  max_summary_tokens: 256
  validate_every_steps: 500
evaluate: {workers: 8, beams: 4, min_tokens: 50, max_tokens: 200}
