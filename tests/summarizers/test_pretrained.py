import pytest
import torch
from transformers import AutoModelForSeq2SeqLM, T5Config, T5ForConditionalGeneration

from sumsift.corpus.rows import Row
from sumsift.language.models import resolve_model
from sumsift.summarizers.pretrained import PretrainedSummarizer
from sumsift.summarizers.settings import Decoding, Regularization, TextSettings
from tests.support import tiny

ROWS = [Row((pair["source"],), (pair["summary"],)) for pair in tiny.pairs(6)]
TEXT = TextSettings(max_source_tokens=128)


@pytest.fixture(scope="module")
def tiny_t5(tmp_path_factory):
    config = T5Config(
        vocab_size=len(tiny.tokenizer()),
        d_model=16,
        d_kv=8,
        d_ff=32,
        num_layers=1,
        num_heads=2,
        pad_token_id=1,
        eos_token_id=2,
        decoder_start_token_id=1,
        task_specific_params={"summarization": {"prefix": "anvil "}},
    )
    return tiny.save(tmp_path_factory.mktemp("t5"), T5ForConditionalGeneration, config)


def load(folder, **regularization):
    return PretrainedSummarizer(resolve_model(str(folder)), TEXT, Regularization(**regularization))


@torch.no_grad()
def varied(summarizer):
    """Large weights make rows' summaries differ."""
    for parameter in summarizer.parameters():
        parameter.normal_(generator=torch.Generator().manual_seed(parameter.numel()))
    return summarizer


@pytest.mark.parametrize("name", ["tiny_bart", "tiny_t5"])
def test_a_rows_loss_in_a_padded_batch_is_the_models_own(request, name):
    folder = request.getfixturevalue(name)
    summarizer = load(folder, label_smoothing=0.3).eval()
    examples, network = summarizer.encode(ROWS), AutoModelForSeq2SeqLM.from_pretrained(folder)
    for example, loss in zip(examples, summarizer(examples), strict=True):
        own = network(torch.tensor([example.source]), labels=torch.tensor([example.target])).loss
        assert loss.item() == pytest.approx(own.item() * len(example.target), rel=1e-4)


def test_t5_gets_the_prefix_that_its_config_names(tiny_t5):
    assert tiny.tokenizer().decode(load(tiny_t5).encode(ROWS)[0].source[1]) == "anvil"


def test_summaries_keep_their_rows_order_however_they_are_batched(tiny_t5):
    summarizer, decoding = varied(load(tiny_t5)), Decoding(beams=2, min_tokens=3, max_tokens=6)
    together = summarizer.summarize(ROWS, decoding, batch_tokens=10_000)
    assert together == [summarizer.summarize([row], decoding, batch_tokens=1)[0] for row in ROWS]
    assert len(set(together)) > 1


@pytest.mark.parametrize("name", ["tiny_bart", "tiny_t5"])
def test_beam_search_writes_what_the_model_writes_by_itself(request, name):
    summarizer = varied(load(request.getfixturevalue(name)))
    decoding = Decoding(beams=4, min_tokens=8, max_tokens=8, no_repeat_ngram=2, length_penalty=1)
    ours = summarizer.summarize(ROWS, decoding, batch_tokens=10_000)
    for example, summary in zip(summarizer.encode(ROWS), ours, strict=True):
        [own] = summarizer.network.generate(
            torch.tensor([example.source]),
            num_beams=4,
            min_new_tokens=8,
            max_new_tokens=8,
            no_repeat_ngram_size=2,
        )
        assert summary == tiny.tokenizer().decode(own, skip_special_tokens=True).strip()
    assert len(set(ours)) > 1
