"""PG-MMR (Lebanoff, Song and Liu 2018): a Pointer-Generator that is steered while it decodes."""

from collections.abc import Sequence

import torch
from torch import Tensor

from sumsift.summarizers.base import Example
from sumsift.summarizers.beam_search import Advance, State
from sumsift.summarizers.mmr import SentenceRanker
from sumsift.summarizers.pointer_generator import PointerGenerator
from sumsift.summarizers.vocabulary import START

_FULL_STOPS = ".!?。！？।؟"


class PgMmr(PointerGenerator):
    heard_sentences = 7

    def advancing(self, examples: Sequence[Example], memory: State) -> Advance:
        """At the start and after each full stop, a hypothesis mutes all but its best sentences."""
        advance = super().advancing(examples, memory)
        beams = len(memory["ids"]) // len(examples)
        rankers = [SentenceRanker(example) for example in examples]
        stops = {START, *(self.vocabulary.ids.get(mark) for mark in _FULL_STOPS)}

        def muted(state: State, written: Tensor) -> tuple[Tensor, State]:
            visible = state["visible"].clone()
            for hypothesis, words in enumerate(written.tolist()):
                if words[-1] in stops:
                    row = hypothesis // beams
                    best = rankers[row].best(words[1:], self.heard_sentences)
                    heard = [sentence in best for sentence in examples[row].sentences]
                    visible[hypothesis, : len(heard)] = torch.tensor(heard)
            return advance({**state, "visible": visible}, written)

        return muted
