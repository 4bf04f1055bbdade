"""The six architectures at a size that trains in a second or two."""

import torch

from sumsift.corpus.row_files import RowTable, write_rows
from sumsift.corpus.rows import Row
from sumsift.summarizers.architectures import Architecture
from sumsift.summarizers.loading import load_summarizer, starting_model
from sumsift.summarizers.settings import Regularization, TextSettings
from tests.support import tiny

TEXT = TextSettings(max_source_tokens=60, max_summary_tokens=20)
ROWS = [Row((pair["source"],), (pair["summary"],)) for pair in tiny.pairs(10)]


def untrained(name, folder, rows=ROWS, text=TEXT, **shape):
    """`rows` give it its vocabulary."""
    architecture = Architecture.sized(name, "tiny")
    architecture = architecture.model_copy(
        update={"shape": architecture.shape.model_copy(update=shape)}
    )
    write_rows(rows, folder / "rows.parquet")
    table = RowTable(folder / "rows.parquet", folder)
    start = starting_model(architecture, table, text, seed=0, folder=folder / name)
    return load_summarizer(start, text, Regularization(dropout=0))


def fit(model, batches, rate):
    optimizer = torch.optim.Adam(model.train().parameters(), rate, fused=True)
    for rows in batches:
        optimizer.zero_grad()
        model(model.encode(rows)).mean().backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimizer.step()
    return model.eval()


def scrambled(model):
    """Large weights make rows' summaries differ without any training."""
    with torch.no_grad():
        for parameter in model.parameters():
            parameter.normal_(std=0.3, generator=torch.Generator().manual_seed(parameter.numel()))
    return model.eval()
