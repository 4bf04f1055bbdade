# Goes through every stage in a few minutes, to try an image or a cluster. Its scores mean nothing.
# The corpus is in the image and the models are built from nothing, so it needs only a store.
name: smoke-test
corpus:
  train: /opt/sumsift/demo/train.jsonl
  validation: /opt/sumsift/demo/validation.jsonl
  test: /opt/sumsift/demo/test.jsonl
represent: {model: transformer, epochs: 1, max_source_tokens: 64}
cluster: {k_max: 8}
select: {methods: [cluster, random], budgets: [64], seeds: [1]}
finetune: {model: transformer, steps: 20, workers: 2, max_source_tokens: 64}
evaluate: {metrics: [rouge], limit: 32, beams: 1, max_tokens: 24}
