"""Faithfulness and Pyramid, with their real default model."""

import pytest

from sumsift.language.entailment import Entailment
from sumsift.metrics.catalog import MetricModels
from sumsift.metrics.faithfulness import Faithfulness
from sumsift.metrics.pyramid import Pyramid
from sumsift.metrics.sample import Sample

pytestmark = pytest.mark.slow

FACT = "Maria Lopez sold the bakery to her cousin for 40,000 dollars in March."
FILLER = " ".join(f"Peter Novak counted {n} boats in the harbour that day." for n in range(400))
SOURCE = f"{FILLER} {FACT} The shop will keep its name."


@pytest.fixture(scope="module")
def entailment():
    return Entailment(MetricModels().resolve("faithfulness")["faithfulness"])


def faithfulness(entailment, *summaries):
    found = Faithfulness(entailment)([Sample(summary, source=SOURCE) for summary in summaries])
    return [scores["faithfulness"] for scores in found]


def test_one_changed_word_costs_more_than_rewording_everything(entailment):
    copied, reworded, *altered = faithfulness(
        entailment,
        FACT,
        "Lopez's cousin bought her bakery.",
        FACT.replace("sold", "did not sell"),
        FACT.replace("Maria Lopez", "Peter Novak"),
        FACT.replace("40,000", "75,000"),
    )
    assert copied > 95
    assert max(altered) < 35 < reworded


def test_faithfulness_is_the_mean_over_sentences_and_nothing_scores_zero(entailment):
    half, empty, marks = faithfulness(entailment, f"{FACT} Wolves roam the town.", "", "...")
    assert (half, empty, marks) == (pytest.approx(50, abs=5), 0, 0)


def test_a_unit_that_more_references_hold_weighs_more(entailment):
    bridge, ferry = "The bridge closed.", "Ferries ran late."
    references = (f"{bridge} {ferry}", "Engineers closed the bridge.", bridge)
    pyramid = Pyramid(entailment)
    weights = pyramid.weighted_units(references)
    assert weights == {
        "The bridge closed": 3,
        "Ferries ran late": 1,
        "Engineers closed the bridge": 1,
    }
    summaries = (bridge, ferry, "The bridge never closed.", "")
    common, rare, denied, empty = (
        scores["pyramid"] for scores in pyramid([Sample(each, references) for each in summaries])
    )
    assert common > denied > empty == 0
    assert rare == pytest.approx(25, abs=2)  # 3 words of 3 x 2 + 3 + 3
    assert common > 50


def test_pyramid_finds_a_unit_at_the_end_of_a_long_text(entailment):
    assert Pyramid(entailment)([Sample(SOURCE, (FACT,))])[0]["pyramid"] > 90
