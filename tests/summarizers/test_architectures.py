"""What all six have in common."""

import numpy as np
import pytest
import torch
from aclsum import ACLSum

from sumsift.corpus.rows import Row
from sumsift.errors import InputError
from sumsift.language.models import resolve_model
from sumsift.summarizers.architectures import NAMES, Architecture
from sumsift.summarizers.loading import _NETWORKS, load_summarizer
from sumsift.summarizers.settings import Decoding, Regularization, TextSettings
from sumsift.summarizers.vocabulary import Vocabulary
from tests.support.networks import ROWS, TEXT, fit, scrambled, untrained

DECODING = Decoding(beams=3, min_tokens=3, max_tokens=7)


@pytest.fixture(scope="module", params=NAMES)
def model(request, tmp_path_factory):
    # The vocabulary is too small for the rows, so each has unknown words of its own.
    return scrambled(untrained(request.param, tmp_path_factory.mktemp("model"), vocabulary=20))


@pytest.fixture(scope="module")
def real_pairs():
    papers = ACLSum("val").documents[:3]
    sources = (" ".join(paper.get_all_highlighted_sentences("challenge")) for paper in papers)
    return [
        Row((source,), (" ".join(paper.summaries["challenge"].split()[:9]),))
        for paper, source in zip(papers, sources, strict=True)
    ]


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_a_few_real_pairs_are_learnt_by_heart(name, real_pairs, tmp_path):
    model = fit(untrained(name, tmp_path, real_pairs), [real_pairs] * 60, rate=5e-3)
    written = model.summarize(real_pairs, Decoding(beams=2, max_tokens=20), batch_tokens=999)
    words = Vocabulary([]).split
    assert [*map(words, written)] == [words(row.summary) for row in real_pairs]


def test_vectors_and_losses_in_a_batch_are_those_of_batches_of_one(model):
    together, alone = (model.represent(ROWS, batch_tokens) for batch_tokens in (10_000, 1))
    for column in ("embedding", "encoder", "loss"):
        np.testing.assert_allclose(together[column], alone[column], atol=1e-4)
    [last] = model.encode(ROWS[-1:])
    assert together["loss"][-1] == pytest.approx(model([last]).item() / len(last.target), rel=1e-4)


def test_summaries_in_a_batch_are_those_of_batches_of_one(model):
    together = model.summarize(ROWS[:5], DECODING, batch_tokens=10_000)
    assert together == model.summarize(ROWS[:5], DECODING, batch_tokens=1)
    assert all(together)


def test_a_saved_model_is_settings_vocabulary_and_safetensors(model, tmp_path):
    model.save(tmp_path)
    files = {file.name for file in tmp_path.iterdir()}
    assert files >= {"config.json", "tokenizer.json", "model.safetensors"}
    loaded = load_summarizer(resolve_model(str(tmp_path)), TEXT).eval()
    assert type(loaded) is type(model)
    torch.testing.assert_close(loaded(loaded.encode(ROWS)), model(model.encode(ROWS)))


@pytest.mark.parametrize("name", ["tokenizer.json", "model.safetensors"])
def test_a_saved_model_with_a_file_cut_short_is_refused(name, tmp_path):
    untrained("transformer", tmp_path)
    file = tmp_path / "transformer" / name
    file.write_bytes(file.read_bytes()[:200])
    with pytest.raises(InputError, match="Give the whole folder"):
        load_summarizer(resolve_model(str(file.parent)), TEXT)


def test_odd_rows_give_finite_numbers(model):
    texts = ["\x00", "</s> <pad> <unk>", "港口的渡轮。", "x" * 5000]
    rows = [Row((text,), (text,)) for text in texts] + [Row(("the pier.",) * 99, ("",))]
    assert all(np.isfinite(column).all() for column in model.represent(rows, 999).values())
    assert len(model.summarize(rows, DECODING, 999)) == len(rows)


@pytest.mark.parametrize("name", _NETWORKS)
def test_decoding_word_by_word_gives_the_training_probabilities(name, tmp_path):
    model = scrambled(untrained(name, tmp_path))
    summary = "The zebra pier." if model.copies else "The iron pier."
    examples = model.encode([Row(("The pier. A zebra on the anvil.",), (summary,))])
    advancing, steps = model.advancing, []

    def along_the_reference(examples, memory):
        advance = advancing(examples, memory)

        def forced(state, written):
            scores, state = advance(state, written)
            word = examples[0].target[len(steps)]
            steps.append(scores[0, word].item())
            return torch.full_like(scores, -torch.inf).index_fill(1, torch.tensor(word), 0), state

        return forced

    model.advancing = along_the_reference
    model.generate(examples, Decoding(beams=1, max_tokens=len(examples[0].target)))
    assert -sum(steps) == pytest.approx(model(examples).item(), rel=1e-4)


def test_the_published_pointer_generator_has_the_papers_number_of_weights():
    vocabulary = Vocabulary([f"w{number}" for number in range(49_996)])
    architecture = Architecture.sized("pointer-generator", "published")
    with torch.device("meta"):
        model = _NETWORKS[architecture.name](
            architecture, vocabulary, TextSettings(), Regularization()
        )
    # See et al. count 21,499,600, and 1,153 and 512 more for copying and coverage.
    assert sum(map(torch.numel, model.parameters())) == pytest.approx(21_501_265, rel=1e-3)
