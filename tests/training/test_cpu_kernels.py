import pytest
import torch
from torch.nn import functional

from sumsift.training.cpu_kernels import CpuKernels


def dropped(seed, training=True):
    torch.manual_seed(seed)
    with CpuKernels():
        return torch.nn.Dropout(0.1).train(training)(torch.ones(301, 333))


def test_dropout_has_its_rate_and_scale_and_follows_torchs_seed():
    assert (dropped(1) == 0).float().mean() == pytest.approx(0.1, abs=0.004)
    assert dropped(1).max() == pytest.approx(1 / 0.9, abs=1e-4)
    assert torch.equal(dropped(1), dropped(1))
    assert not torch.equal(dropped(1), dropped(2))
    assert dropped(1, training=False).unique().tolist() == [1]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"is_causal": True, "scale": 1.0},
        {"attn_mask": torch.arange(5).expand(2, 1, 5, 5) < 3},
        {"attn_mask": torch.linspace(-3, 3, 25).view(5, 5)},
    ],
)
def test_attention_is_torchs_own_but_for_the_dropout(options):
    inputs = torch.randn(3, 2, 4, 5, 8, generator=torch.Generator().manual_seed(0))
    inputs.requires_grad_()

    def attend(dropout):
        attended = functional.scaled_dot_product_attention(*inputs, dropout_p=dropout, **options)
        return attended, *torch.autograd.grad(attended.square().sum(), inputs)

    with CpuKernels():
        nearly_none, half = attend(1e-9), attend(0.5)
    torch.testing.assert_close(nearly_none, attend(0), atol=1e-4, rtol=1e-4)
    assert not torch.allclose(half[0], nearly_none[0], atol=0.1)
