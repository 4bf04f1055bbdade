"""Beam search over a batch of rows, for any model that can score a next word."""

from collections.abc import Callable

import torch
from torch import Tensor

from sumsift.summarizers.settings import Decoding
from sumsift.summarizers.vocabulary import END, PAD, START, UNKNOWN

State = dict[str, Tensor]
"""Tensors whose first dimension is the hypothesis. A row's hypotheses lie side by side."""

Advance = Callable[[State, Tensor], tuple[Tensor, State]]
"""From a state and the words so far, START first, to the next word's log probabilities."""


def beam_search(advance: Advance, state: State, decoding: Decoding) -> list[list[int]]:
    """Each row's best words. A row ends once `beams` hypotheses have, and no open one is ahead."""
    beams, any_tensor = decoding.beams, next(iter(state.values()))
    rows, device = len(any_tensor) // beams, any_tensor.device
    written = torch.full((rows * beams, 1), START, device=device)
    scores = torch.full((rows, beams), -torch.inf, device=device)
    scores[:, 0] = 0  # the hypotheses start alike, so only one may grow
    first_of_row = beams * torch.arange(rows, device=device)[:, None]
    ended: list[list[tuple[float, list[int]]]] = [[] for _ in range(rows)]
    open_rows = set(range(rows))

    for length in range(1, decoding.max_tokens + 1):
        log_probabilities, state = advance(state, written)
        _forbid(log_probabilities, written, decoding)
        choices = log_probabilities.shape[1]
        # At most half of twice the beam can be END, so enough are left to go on.
        best, at = (scores.view(-1, 1) + log_probabilities).view(rows, -1).topk(2 * beams)
        parents, words = first_of_row + at // choices, at % choices

        ends = (words == END) | (length == decoding.max_tokens)
        scale = length**decoding.length_penalty
        for row, rank in (ends & best.isfinite())[:, :beams].nonzero().tolist():
            if row in open_rows:
                summary = [*written[parents[row, rank], 1:].tolist(), int(words[row, rank])]
                ended[row].append((best[row, rank].item() / scale, summary))
        scores, ranks = best.masked_fill(ends, -torch.inf).topk(beams)
        for row, leading in enumerate(scores[:, 0].tolist()):
            if len(ended[row]) >= beams and max(ended[row])[0] >= leading / scale:
                open_rows.discard(row)
        if not open_rows:
            break

        parents, words = parents.gather(1, ranks).flatten(), words.gather(1, ranks).view(-1, 1)
        written = torch.cat([written[parents], words], dim=1)
        state = {name: tensor[parents] for name, tensor in state.items()}
    return [max(hypotheses, default=(0, []))[1] for hypotheses in ended]


def _forbid(log_probabilities: Tensor, written: Tensor, decoding: Decoding) -> None:
    log_probabilities[:, [START, PAD, UNKNOWN]] = -torch.inf
    words, size = written[:, 1:], decoding.no_repeat_ngram
    if words.shape[1] < decoding.min_tokens:
        log_probabilities[:, END] = -torch.inf
    if 0 < size <= words.shape[1]:
        ngrams = words.unfold(1, size, 1)
        begun_again = (ngrams[..., :-1] == ngrams[:, -1:, 1:]).all(dim=2)
        log_probabilities.scatter_(1, ngrams[..., -1].where(begun_again, PAD), -torch.inf)
