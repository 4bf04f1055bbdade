import numpy as np
import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from sumsift.errors import InputError
from sumsift.language.encoder import Encoder
from sumsift.language.models import resolve_model
from sumsift.language.windowed import windowed_states
from sumsift.summarizers.architectures import Architecture
from sumsift.summarizers.loading import load_summarizer, starting_model
from sumsift.summarizers.settings import TextSettings
from tests.support.networks import ROWS, TEXT, scrambled, untrained


class Allocations(TorchDispatchMode):
    """Adds up the bytes of every tensor that an operation gives."""

    total = 0

    def __torch_dispatch__(self, operation, types, arguments=(), options=None):
        result = operation(*arguments, **options or {})
        if not operation.is_view:
            self.total += sum(each.nbytes for each in tree_leaves(result) if torch.is_tensor(each))
        return result


@pytest.fixture(scope="module")
def longformer(tmp_path_factory):
    return scrambled(untrained("longformer", tmp_path_factory.mktemp("led"), layers=1, window=8))


def encoded(longformer, ids):
    return windowed_states(longformer.network.get_encoder(), ids, torch.ones_like(ids, dtype=bool))


def test_the_encoders_memory_grows_linearly_with_length(longformer):
    def allocated(encode, length):
        with Allocations() as counted, torch.no_grad():
            encode(torch.full((1, length), 5))
        return counted.total

    short, long = (allocated(lambda ids: encoded(longformer, ids), n) for n in (256, 2048))
    assert long / short == pytest.approx(8, rel=0.03)
    # The measure can tell: transformers' own forward pass builds a square mask.
    own = longformer.network.get_encoder()
    assert allocated(own, 2048) / allocated(own, 256) > 12


def test_a_token_sees_its_window_and_the_first_token_sees_all(longformer):
    ids = torch.full((1, 40), 5)
    changed = ids.index_fill(1, torch.tensor(20), 6)
    moved = (encoded(longformer, ids) - encoded(longformer, changed)).abs().amax(dim=2)[0] > 1e-6
    assert moved.nonzero().flatten().tolist() == [0, *range(16, 25)]


def test_the_states_are_those_of_transformers_own_encoder(longformer):
    ids = torch.randint(4, 20, (2, 21), generator=torch.Generator().manual_seed(0))
    mask, encoder = torch.arange(21) < torch.tensor([[21], [6]]), longformer.network.get_encoder()
    first = (torch.arange(21) == 0).long().expand(2, -1)
    theirs = encoder(ids, mask.long(), global_attention_mask=first).last_hidden_state
    torch.testing.assert_close(windowed_states(encoder, ids, mask)[mask], theirs[mask])


def test_frozen_it_gives_the_vectors_that_it_would_as_a_proxy(longformer, tmp_path):
    longformer.save(tmp_path)
    sources = [row.documents for row in ROWS]
    frozen = Encoder(resolve_model(str(tmp_path))).vectors(sources, TEXT.max_source_tokens)
    np.testing.assert_allclose(frozen.encoder, longformer.represent(ROWS, 99)["encoder"], atol=1e-5)


def start_from(checkpoint, folder):
    architecture = Architecture.sized("longformer", "tiny", resolve_model(str(checkpoint)))
    return starting_model(architecture, None, TEXT, 0, folder)


def test_from_bart_it_is_bart_within_a_window_and_reads_past_barts_limit(tiny_bart, tmp_path):
    short = TextSettings(max_source_tokens=16)
    scrambled(load_summarizer(resolve_model(str(tiny_bart)), short)).save(tmp_path / "bart")
    start = start_from(tmp_path / "bart", tmp_path / "led")
    bart = load_summarizer(resolve_model(str(tmp_path / "bart")), short)
    ours, theirs = load_summarizer(start, short).represent(ROWS, 999), bart.represent(ROWS, 999)
    np.testing.assert_allclose(ours["loss"], theirs["loss"], rtol=1e-4)
    np.testing.assert_allclose(ours["encoder"], theirs["encoder"], atol=1e-4)

    led = load_summarizer(start, TextSettings(max_source_tokens=300))
    long = led.encode([type(ROWS[0])(("pier " * 400,), ("pier",))])
    assert len(long[0].source) == 300
    assert led(long).isfinite()
    assert start_from(tmp_path / "led", tmp_path / "unused").name == str(tmp_path / "led")


def test_any_other_checkpoint_is_refused(tiny_bert, tmp_path):
    with pytest.raises(InputError, match="Give a BART or LED"):
        start_from(tiny_bert, tmp_path)
