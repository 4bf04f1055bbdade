"""From a row's documents to one model input."""

from collections.abc import Sequence
from typing import Any

import torch

from sumsift.shares import equal_shares

_BETWEEN_DOCUMENTS = "\n\n"


def encode_sources(
    tokenizer: Any, sources: Sequence[Sequence[str]], max_tokens: int, prefix: str = ""
) -> list[list[int]]:
    """Token ids for each source. One with several documents shares `max_tokens` among them."""
    texts = [prefix + _fitted(tokenizer, documents, max_tokens, prefix) for documents in sources]
    ids: list[list[int]] = tokenizer(texts, truncation=True, max_length=max_tokens)["input_ids"]
    return ids


def _fitted(tokenizer: Any, documents: Sequence[str], max_tokens: int, prefix: str) -> str:
    if len(documents) == 1:
        return documents[0]
    frame = len(tokenizer(prefix)["input_ids"])
    joint = len(tokenizer.tokenize(f"a{_BETWEEN_DOCUMENTS}a")) - 2
    room = max(max_tokens - frame - joint * (len(documents) - 1), len(documents))
    spans = tokenizer(
        list(documents),
        add_special_tokens=False,
        truncation=True,
        max_length=room,
        return_offsets_mapping=True,
    )["offset_mapping"]
    shares = equal_shares([len(tokens) for tokens in spans], room)
    kept = zip(documents, spans, shares, strict=True)
    return _BETWEEN_DOCUMENTS.join(text[: tokens[n - 1][1]] for text, tokens, n in kept if n)


def padded(
    sequences: Sequence[Sequence[int]], padding: int, device: torch.device | str
) -> tuple[torch.Tensor, torch.Tensor]:
    """The sequences as one matrix, and a mask that is true on their real tokens."""
    longest = max(map(len, sequences))
    rows = [[*ids, *[padding] * (longest - len(ids))] for ids in sequences]
    lengths = torch.tensor([len(ids) for ids in sequences], device=device)
    mask = torch.arange(longest, device=device) < lengths[:, None]
    return torch.tensor(rows, dtype=torch.long, device=device), mask


def batches_by_length(lengths: Sequence[int], max_tokens: int) -> list[list[int]]:
    """Indices in batches of like length, each within `max_tokens` once padded.

    The longest come first, so that running out of memory happens at once or never.
    """
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        if batches and (len(batches[-1]) + 1) * lengths[batches[-1][0]] <= max_tokens:
            batches[-1].append(index)
        else:
            batches.append([index])
    return batches


def mean_pooled(states: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    """Each row's mean over its real tokens."""
    total = states.float().masked_fill(~mask[..., None], 0).sum(dim=1)
    return total / mask.sum(dim=1, keepdim=True).clamp(min=1)
