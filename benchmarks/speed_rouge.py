"""ROUGE on 11,000 news summaries, beside rouge-score.

python benchmarks/speed_rouge.py JUDGEMENTS_FOLDER

The summaries are REALSumm's 1,250, which are about 50 articles. To make up the number, each is also
scored against other articles' references, so no pair occurs twice.
"""

import sys
from pathlib import Path

import numpy as np
from measuring import measured, read_corpus, record

PAIRS = 11_000
VARIANTS = ("rouge1", "rouge2", "rougeL", "rougeLsum")


def pairs(folder):
    from sumsift.language.sentences import split_sentences

    rows = read_corpus(folder / "realsumm.jsonl.gz")
    summaries, references = (
        ["\n".join(split_sentences(row[name])) for row in rows] for name in ("summary", "reference")
    )
    distinct = list(dict.fromkeys(references))
    return [
        (summary, distinct[(distinct.index(reference) + shift) % len(distinct)])
        for shift in range(len(distinct))
        for summary, reference in zip(summaries, references, strict=True)
    ][:PAIRS]


def ours(texts):
    from sumsift.metrics.rouge import rouge
    from sumsift.metrics.sample import Sample

    samples = [Sample(summary, references=(reference,)) for summary, reference in texts]
    rouge(samples[:1])
    return lambda: [[each[name] for name in VARIANTS] for each in rouge(samples)]


def peer(texts):
    from rouge_score.rouge_scorer import RougeScorer

    scorer = RougeScorer(VARIANTS, use_stemmer=True)
    scores = (scorer.score(reference, summary) for summary, reference in texts)
    return lambda: [[100 * each[name].fmeasure for name in VARIANTS] for each in scores]


def main():
    texts = pairs(Path(sys.argv[1]))
    (cost, values), (peer_cost, peer_values) = measured(ours, texts), measured(peer, texts)
    gap = float(np.abs(np.subtract(values, peer_values)).max())
    record("speed", "rouge", {"sumsift": cost, "rouge-score": peer_cost, "largest_gap": gap})


if __name__ == "__main__":
    main()
