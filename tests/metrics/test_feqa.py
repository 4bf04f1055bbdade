import pytest

from sumsift.metrics.answer_spans import answer_spans
from sumsift.metrics.catalog import METRICS, MetricModels
from sumsift.metrics.feqa import token_f1
from sumsift.metrics.sample import Sample

FACT = "Maria Lopez sold 40 cakes in Lisbon on Tuesday."


def test_names_and_numbers_are_asked_about_first_and_every_sentence_has_its_turn():
    spans = answer_spans(f"{FACT} The old oven will cool.", most=3)
    assert [span.text for span in spans] == ["Maria Lopez", "old oven", "40 cakes"]
    assert [span.gap_question() for span in spans[1:]] == [
        "who or what will cool?",
        "Maria Lopez sold how many in Lisbon on Tuesday?",
    ]


def test_token_f1_ignores_case_and_articles():
    assert token_f1("the Red Cross", "red cross") == 100
    assert token_f1("red cross", "red flag") == 50
    assert token_f1("", "") == 0


@pytest.mark.slow
def test_the_whole_source_answers_and_a_wrong_summary_scores_lower():
    source = "The weather was mild and nothing much happened. " * 50 + FACT
    feqa = METRICS["feqa"].load(MetricModels().resolve("feqa"), "cpu")
    wrong = FACT.replace("Lisbon", "Oslo").replace("Maria Lopez", "Peter Novak")
    true, false, empty, sourceless = feqa(
        [Sample(FACT, (), source), Sample(wrong, (), source), Sample("", (), source), Sample(FACT)]
    )
    assert true["feqa"] > false["feqa"] + 30
    assert (empty["feqa"], empty["feqa_questions"], sourceless["feqa"]) == (0, [], 0)
    answers = {each["summary_answer"]: each["source_answer"] for each in false["feqa_questions"]}
    assert answers["Oslo"] == "Lisbon"
