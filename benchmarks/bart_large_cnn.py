"""facebook/bart-large-cnn through our generation and scoring, beside its published ROUGE.

python benchmarks/bart_large_cnn.py CNN_DAILYMAIL_TEST_FILE
"""

import sys
from pathlib import Path

import numpy as np
from measuring import read_corpus, record

import sumsift
from sumsift.corpus.rows import Row, RowIds
from sumsift.language.devices import best_device, judging_dtype
from sumsift.language.models import resolve_model
from sumsift.report.intervals import Estimate
from sumsift.summarizers.pretrained import PretrainedSummarizer
from sumsift.summarizers.settings import Decoding, TextSettings

ROWS = 100
# From fairseq's BART README, on all 11,490 test rows. Its ROUGE-L is taken sentence by sentence.
PUBLISHED = {"rouge1": 44.16, "rouge2": 21.28, "rougeLsum": 40.90}
# The checkpoint's own settings, whose lengths also count the decoder's start token.
DECODING = Decoding(beams=4, length_penalty=2.0, min_tokens=55, max_tokens=141)


def main() -> None:
    ids, pairs = RowIds(), read_corpus(Path(sys.argv[1]))
    every_row = [ids.assign(Row((pair["source"],), (pair["summary"],))) for pair in pairs]
    rows = sorted(every_row, key=lambda row: row.id)[:ROWS]  # as `evaluate.limit` takes them

    device, model = best_device(), resolve_model("facebook/bart-large-cnn")
    summarizer = PretrainedSummarizer(model, TextSettings(max_source_tokens=1024))
    summarizer.to(device, judging_dtype(device))
    summaries = summarizer.summarize(rows, DECODING, batch_tokens=4096)

    judged = zip(summaries, rows, strict=True)
    scores = sumsift.score([{"summary": text, "reference": row.summary} for text, row in judged])
    found = {"rows": len(rows), "dtype": str(judging_dtype(device))}
    for name, published in PUBLISHED.items():
        estimate = Estimate.of(np.array([[each[name] for each in scores]]))
        figures = {"ours": estimate.mean, "margin": estimate.margin(), "published": published}
        found[name] = {label: round(value, 2) for label, value in figures.items()}
    record("bart_large_cnn", "cnn-dailymail", found)


if __name__ == "__main__":
    main()
