"""Encode SAMSum's dialogues with the default model, beside sentence-transformers.

python benchmarks/speed_represent.py SAMSUM_TRAIN_FILE [ROWS]
"""

import sys
from pathlib import Path

from measuring import measured, read_corpus, record

MODEL, MAX_TOKENS = "sentence-transformers/all-MiniLM-L6-v2", 256


def ours(texts):
    from sumsift.language.encoder import Encoder
    from sumsift.language.models import resolve_model
    from sumsift.pipeline.work import shard_ranges
    from sumsift.selection.vectors import unit_rows

    encoder = Encoder(resolve_model(MODEL))
    shards = [[[texts[at]] for at in shard] for shard in shard_ranges(len(texts), 64, 4096)]
    return lambda: [
        row for shard in shards for row in unit_rows(encoder.vectors(shard, MAX_TOKENS).encoder)
    ]


def peer(texts):
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(MODEL, device="cpu")
    model.max_seq_length = MAX_TOKENS
    return lambda: model.encode(texts)


def main():
    file, *limit = sys.argv[1:]
    texts = [row["source"] for row in read_corpus(Path(file))][: int(limit[0]) if limit else None]
    (cost, vectors), (peer_cost, peer_vectors) = measured(ours, texts), measured(peer, texts)
    costs = {"sumsift": cost, "sentence-transformers": peer_cost}
    lowest = float((peer_vectors * vectors).sum(axis=1).min())
    record("speed", "represent", {**costs, "rows": len(texts), "lowest_cosine": round(lowest, 6)})


if __name__ == "__main__":
    main()
