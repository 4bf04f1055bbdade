"""BERTScore F1 by the bert-score package, rescaled so that unrelated texts score about 0."""

from collections import defaultdict
from collections.abc import Sequence
from importlib import resources

import numpy as np
import torch
from bert_score.utils import bert_cos_score_idf, model2layers
from transformers import AutoModel, AutoTokenizer

from sumsift.language.models import Model
from sumsift.metrics.sample import Sample, Scores


class BertScore:
    """A model that bert-score does not know is read at its last layer, and not rescaled."""

    def __init__(self, model: Model, device: str) -> None:
        # Loaded here, since the package cannot pin a revision and knows only the short names.
        short_name = model.name.rstrip("/").rpartition("/")[2]
        layer = model2layers.get(model.name) or model2layers.get(short_name)
        options = {"num_hidden_layers": layer} if layer else {}
        self._network = model.load(AutoModel, dtype=torch.float32, **options).to(device).eval()
        self._tokenizer = model.load(AutoTokenizer, add_prefix_space=True)
        self._tokenizer.model_max_length = min(
            self._tokenizer.model_max_length, model.max_tokens or 512
        )
        self._device = device
        self._baseline = _baseline_f1(short_name, layer) if layer else 0.0

    def __call__(self, samples: Sequence[Sample]) -> list[Scores]:
        """With several references, the best. A blank text, which the package fails on, scores 0."""
        pairs = [
            (index, sample.summary, reference)
            for index, sample in enumerate(samples)
            for reference in sample.references
            if sample.summary.strip() and reference.strip()
        ]
        found: defaultdict[int, list[float]] = defaultdict(list)
        if pairs:
            indices, summaries, references = zip(*pairs, strict=True)
            for index, f1 in zip(indices, self._f1(summaries, references), strict=True):
                found[index].append(100 * (f1 - self._baseline) / (1 - self._baseline))
        return [
            {"bertscore": max(found[index], default=0.0), "bertscore_cut": self._is_cut(sample)}
            for index, sample in enumerate(samples)
        ]

    def _is_cut(self, sample: Sample) -> bool:
        lengths = map(len, self._tokenizer([sample.summary, *sample.references])["input_ids"])
        return bool(max(lengths) > self._tokenizer.model_max_length)

    def _f1(self, summaries: Sequence[str], references: Sequence[str]) -> list[float]:
        unweighted = {self._tokenizer.cls_token_id: 0.0, self._tokenizer.sep_token_id: 0.0}
        scores = bert_cos_score_idf(
            self._network,
            list(references),
            list(summaries),
            self._tokenizer,
            defaultdict(lambda: 1.0, unweighted),
            device=self._device,
        )
        f1: list[float] = scores[:, 2].tolist()
        return f1


def _baseline_f1(short_name: str, layer: int) -> float:
    table = resources.files("bert_score") / "rescale_baseline" / "en" / f"{short_name}.tsv"
    if not table.is_file():
        return 0.0
    return float(np.loadtxt(table.read_text().splitlines(), delimiter=",", skiprows=1)[layer, 3])
