"""The parts of the default method that need no model."""

import numpy as np
import pytest

import sumsift
from sumsift.matrix.answering import choices, descriptions, method
from sumsift.matrix.answering.findings import Finding, Lead
from sumsift.matrix.answering.passages import passages_of
from sumsift.matrix.answering.questions import closed_question, open_question
from sumsift.matrix.answering.spelling import mended, spelt_alike
from sumsift.matrix.answering.terms import column_of, lists_in, terms_in
from sumsift.matrix.aspects import READY_SETS, checked_aspects
from sumsift.matrix.table import Cell, Evidence
from sumsift.papers.paper import Paper, Table
from sumsift.papers.prose import sections_of


def test_related_work_is_told_from_the_papers_own():
    paragraphs = [
        ("2 Previous Research", "Taggers abound. Unlike them, we need no lexicon."),
        ("2.1 Rules", "Rules came first."),
        ("3 Model", "Lee et al. (2019) use a CRF. The tagger has two layers."),
    ]
    passages = passages_of(Paper(sections=sections_of(paragraphs)))
    assert [it.is_others for it in passages] == [True, False, True, True, False]


def test_a_figure_in_a_table_knows_its_column_and_page():
    table = Table(text="Table 2: Results.\nSystem | Recall F1\nOurs | 88.0 | 91.2", page=5)
    row = passages_of(Paper(tables=(table,)))[-1]
    assert (row.evidence.place, row.is_own) == ("Table 2, page 5", True)
    assert [column_of(it, row.text, row.header) for it in ("88.0", "91.2")] == ["Recall", "F1"]


def test_terms_are_the_papers_own_words_without_its_citations():
    text = "We use a CRF (Lee et al., 2019) on CoNLL-2003, for 91.2% in Table 3; see www.x.org/a."
    assert {"CRF", "CoNLL-2003", "91.2%", "www.x.org/a"} <= set(terms_in(text))
    assert not {"Lee", "2019", "3", "Table 3", "2003"} & set(terms_in(text))
    assert list(lists_in("We report BLEU, chrF and TER scores.")) == [["BLEU", "chrF", "TER"]]


def test_one_thing_is_spelt_one_way_and_two_things_stay_two():
    rows = [
        ["BiLSTM", "CRF", "9.12", "C++"],
        ["Bi-LSTMs", "CRF", "91.2", "C"],
        ["BiLSTM", "conditional random fields", "GPT-2", "GPT-3"],
    ]
    cells = spelt_alike({str(at): Cell.listing(row) for at, row in enumerate(rows)})
    assert [cell.text for cell in cells.values()] == [
        "BiLSTM, CRF, 9.12, C++",
        "BiLSTM, CRF, 91.2, C",
        "BiLSTM, CRF, GPT-2, GPT-3",
    ]
    assert mended("Bon- ferroni") == "Bonferroni"


def lead(value, score, *vector):
    return Lead(value=value, score=score, evidence=Evidence(quote=value), vector=vector or None)


def finding(*leads):
    return Finding(type="description", relevance=1, passages=[], leads=list(leads))


@pytest.mark.parametrize(("comparability", "chosen"), [(0, "apart"), (0.2, "alike")])
def test_a_description_is_drawn_to_what_the_other_rows_say(comparability, chosen):
    rows = [finding(lead("apart", 1.1, 1, 0), lead("alike", 1, 0, 1)), finding(lead("x", 1, 0, 1))]
    settings = sumsift.MethodSettings(comparability=comparability)
    assert descriptions.cells(rows, settings)[0].text == chosen


@pytest.mark.parametrize(
    ("shares", "chosen"),
    [([0.1, 0.8, 0.1], ("b",)), ([0.4, 0.5, 0.1], ("b", "a")), ([0.49, 0.51], ("b",))],
)
def test_a_second_option_is_chosen_only_if_it_is_close(shares, chosen):
    [cell] = choices.cells([finding(*map(lead, "abc", np.log(shares)))], sumsift.MethodSettings())
    assert cell.values == chosen


@pytest.mark.parametrize(
    ("ask", "name", "description", "question"),
    [
        (open_question, "Tool", "The parser used.", "What is the parser used?"),
        (open_question, "how many raters", "", "How many raters?"),
        (closed_question, "X", "Whether it is free", "Is it true that it is free?"),
        (closed_question, "Gazetteers (y/n)", "", "Is it true that this work uses gazetteers?"),
        (closed_question, "Code released?", "", "Is the code released?"),
    ],
)
def test_a_header_becomes_a_question(ask, name, description, question):
    assert ask(sumsift.Aspect(name=name, description=description)) == question


def test_a_header_may_name_its_type():
    found = checked_aspects(["Note: size", "Size : Item", "Kind:choice=a: b, c"])
    assert [(it.name, it.type, it.options) for it in found] == [
        ("Note: size", None, ()),
        ("Size", "item", ()),
        ("Kind", "choice", ("a: b", "c")),
    ]


@pytest.mark.parametrize("name", READY_SETS)
def test_a_ready_set_leaves_nothing_to_guess(name):
    aspects = sumsift.load_aspects(name)
    assert len(aspects) > 5
    assert all(aspect.type and aspect.description for aspect in aspects)


def test_a_sentence_that_any_row_could_say_gives_way():
    empty = "This paper presents our system for the shared task."
    telling = ["We tag verbs.", "We parse tweets.", "We align speech.", "We rank answers."]
    rows = [finding(lead(empty, 2, 1, 0), lead(each, 1, 1, 0)) for each in telling]
    assert [cell.text for cell in descriptions.cells(rows, sumsift.MethodSettings())] == telling


@pytest.mark.parametrize(
    ("others", "score", "text"), [(1, 9, "CRF"), (1, -12, "not stated"), (0.2, 9, "not stated")]
)
def test_a_sure_item_needs_no_word_of_the_aspect_if_most_rows_have_them(others, score, text):
    def naming(relevance, score):
        leads = [lead("CRF", score, 1, 0)]
        return Finding(type="item", relevance=relevance, passages=[], leads=leads)

    findings = {"silent": naming(0.2, score), **{id: naming(others, 9) for id in "abcd"}}
    column = method.column_of(sumsift.Aspect(name="Model"), findings, sumsift.MethodSettings())
    assert column.cells["silent"].text == text
