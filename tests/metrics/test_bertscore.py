import bert_score
import pytest

from sumsift.language.models import resolve_model
from sumsift.metrics.bertscore import BertScore
from sumsift.metrics.sample import Sample

SAMPLES = [
    Sample("The ferry left at noon.", ("At midday the boat departed.",)),
    Sample("Apples are ripe.", ("The furnace is hot.", "The fruit is ready to pick.")),
    Sample("word " * 600, ("A long text is cut at the window.",)),
]


@pytest.mark.slow
def test_values_equal_the_packages_rescaled_f1():
    scorer = BertScore(resolve_model("google-bert/bert-base-uncased"), "cpu")
    _, _, f1 = bert_score.score(
        [sample.summary for sample in SAMPLES],
        [list(sample.references) for sample in SAMPLES],
        model_type="bert-base-uncased",
        lang="en",
        rescale_with_baseline=True,
    )
    found = [scores["bertscore"] for scores in scorer(SAMPLES)]
    assert found == pytest.approx((100 * f1).tolist(), abs=1e-3)
    assert [scores["bertscore_cut"] for scores in scorer(SAMPLES[1:])] == [False, True]


def test_a_blank_summary_scores_zero_and_the_others_keep_their_places(tiny_bert):
    scorer = BertScore(resolve_model(str(tiny_bert)), "cpu")
    found = scorer([Sample(" ", ("iron",)), Sample("iron", ("iron",)), Sample("", ("iron",))])
    assert [scores["bertscore"] for scores in found] == pytest.approx([0, 100, 0], abs=1e-3)
