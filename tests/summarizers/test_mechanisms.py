"""What tells the architectures apart."""

import random

import pytest
import torch

from sumsift.corpus.rows import Row
from sumsift.summarizers.pointer_generator import coverage_penalties
from sumsift.summarizers.settings import Decoding
from sumsift.summarizers.vocabulary import START
from sumsift.summarizers.word_model import Sources
from tests.support.networks import ROWS, fit, scrambled, untrained


def arrivals(count, seed):
    """Each row's summary holds a name that no other row has."""
    chance = random.Random(seed)
    for _ in range(count):
        name = "".join(chance.choices("bcdfgklmnaeiou", k=8))
        before = " ".join(chance.choices(["today", "then", "so"], k=chance.randint(0, 3)))
        yield Row((f"{before} captain {name} came ashore.",), (f"{name} came.",))


def started(model, row):
    [example] = model.encode([row])
    sources = Sources.of([example], model.device)
    memory, state = model.begin(sources, model.read(sources, model.embed(sources.ids)))
    return example, memory | {"ids": sources.ids}, state


@pytest.mark.parametrize("name", ["pointer-generator", "hi-map", "copy-transformer", "transformer"])
def test_only_a_copying_model_learns_to_write_a_word_outside_its_vocabulary(name, tmp_path):
    model = untrained(name, tmp_path, list(arrivals(30, seed=0)), vocabulary=11)
    fit(model, (list(arrivals(8, seed)) for seed in range(25)), rate=5e-3)
    unseen = list(arrivals(5, seed=99))
    names = [row.summary.split()[0] for row in unseen]
    assert not model.vocabulary.ids.keys() & set(names)
    written = model.summarize(unseen, Decoding(beams=2, max_tokens=6), batch_tokens=999)
    if name == "transformer":
        assert all(text.endswith("came.") for text in written)
        assert not any(name in text for name, text in zip(names, written, strict=True))
    else:
        assert written == [row.summary for row in unseen]


def test_the_copy_transformer_copies_by_one_head_alone(tmp_path):
    model = scrambled(untrained("copy-transformer", tmp_path))
    queries, width = model.decoder[-1].source.query.weight, 64 // 4

    def copied():
        _, memory, state = started(model, ROWS[0])
        return model.predict(memory, state, model.embed(torch.tensor([[START]])))[0].attention

    with torch.no_grad():
        before = copied()
        queries[width:] *= -1
        torch.testing.assert_close(copied(), before)
        queries[:width] *= -1
        assert not torch.allclose(copied(), before, atol=1e-3)


def test_coverage_charges_for_attention_that_returns():
    moving_on, returning = torch.eye(3), torch.tensor([[1, 0, 0], [0.5, 0.5, 0], [0, 0.75, 0.25]])
    penalties = coverage_penalties(torch.stack([moving_on, returning]))
    assert penalties.tolist() == [[0, 0, 0], [0, 0.5, 0.5]]


def test_the_coverage_phase_teaches_attention_not_to_return(tmp_path):
    def repeated_attention(share_trained):
        model = untrained("pointer-generator", tmp_path)
        model.share_trained = share_trained
        fit(model, [ROWS[:2]] * 30, rate=1e-2)
        examples = model.encode(ROWS[:2])
        plain = model(examples)
        model.share_trained = 1
        return (model.train()(examples) - plain).sum().item()

    assert 0 < repeated_attention(share_trained=0.9) < 0.8 * repeated_attention(share_trained=0.1)


def test_attention_reads_the_coverage_so_far(tmp_path):
    model = scrambled(untrained("pointer-generator", tmp_path))
    example, memory, state = started(model, ROWS[0])
    prediction, later = model.predict(memory, state, model.embed(torch.tensor([example.target])))
    torch.testing.assert_close(later["coverage"], prediction.attention.sum(dim=1))
    forgetful = later | {"coverage": state["coverage"]}
    assert not torch.allclose(model.attend(memory, later), model.attend(memory, forgetful))


@pytest.mark.parametrize(("name", "moves_on"), [("pg-mmr", True), ("pointer-generator", False)])
def test_mmr_moves_attention_off_a_sentence_already_used(name, moves_on, tmp_path):
    used = "the ferry left the pier at high tide."
    row = Row((f"Wasps like cider. {used} A sailor saw the ferry. Iron is hot.",), (used,))
    model = untrained(name, tmp_path, [row])
    model.heard_sentences = 2
    example, memory, state = started(model, row)
    advance, its_words = model.advancing([example], memory), torch.tensor(example.sentences) == 1
    written, attention = [START, *example.target[:-1]], []
    for length in range(1, len(written) + 1):
        before = state["coverage"]
        _, state = advance(state, torch.tensor([written[:length]]))
        attention.append((state["coverage"] - before)[0, its_words].sum().item())
    assert min(attention[:-1]) > 0.3
    assert (attention[-1] == 0) == moves_on


def test_hi_maps_sentence_weights_receive_gradient(tmp_path):
    model = untrained("hi-map", tmp_path)
    model(model.encode(ROWS)).sum().backward()
    for layer in (model.sentence_encoder, model.relevance, model.likeness):
        for parameter in layer.parameters():
            assert 0 < parameter.grad.abs().sum() < torch.inf


def test_hi_maps_attention_follows_the_papers_equations(tmp_path):
    row = Row(("The pier. The iron anvil.", "A pear. Tide"), ("The pier.",))
    model = scrambled(untrained("hi-map", tmp_path, [row]))
    example, memory, state = started(model, row)
    h = model.sentence_encoder(memory["encoded"][:, [2, 6, 9, 10]])[0][0]
    scores = []
    for i in range(4):
        likeness = [h[j] @ model.likeness.weight @ h[i] for j in range(4) if j != i]
        relevance = h[i] @ model.relevance.weight.T @ state["hidden"][0]
        scores.append(0.5 * relevance - 0.5 * torch.stack(likeness).tanh().softmax(0).max())
    weights = torch.stack(scores).softmax(0)[example.sentences]
    unweighted = super(type(model), model).attend(memory, state)
    torch.testing.assert_close(model.attend(memory, state), unweighted * weights)
