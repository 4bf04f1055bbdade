"""The default method with its real models, on made-up papers from another field than the gold's."""

import json

import pytest

import sumsift
from sumsift.matrix.answering.toolkit import Toolkit

pytestmark = pytest.mark.slow

SLEEP = {
    "Introduction": "Many nurses sleep badly after night shifts. "
    "In this study, we propose a light therapy that resets the body clock within two days.",
    "Related Work": "Okafor et al. (2011) propose a breathing method for insomnia. "
    "Their trial used melatonin.",
    "Methods": "We ran a randomised controlled trial with 120 participants. "
    "The control group was given a placebo. "
    "The data were analysed with the software SPSS and Stata.",
    "Results": "We found that the therapy improved sleep significantly.",
}
PAIN = {
    "Introduction": "Back pain keeps many drivers from work. "
    "In this paper, we present a seat that moves the spine gently during long trips.",
    "Methods": "We held open interviews with 14 participants about their experience. "
    "There was no control group, and nobody was given a placebo. "
    "All analyses were done in the software NVivo.",
    "Results": "Most drivers found the seat better than their own.",
}
ASPECTS = [
    "Approach",
    "Software",
    "Number of participants",
    "Design:choice=interviews,randomised trial,simulation",
    "Was a placebo given?",
    "Telescope",
    "Volcanic eruptions:description",
    "Alloy:choice=steel,bronze",
    "Uses a particle accelerator",
]


def write(path, sections, **fields):
    parts = [{"heading": heading, "text": text} for heading, text in sections.items()]
    path.write_text(json.dumps({"sections": parts, **fields}))
    return path


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("papers")
    write(folder / "sleep.json", SLEEP, title="Light for Night Nurses")
    write(folder / "pain.json", PAIN, title="A Seat against Back Pain")
    return folder


@pytest.fixture(scope="module")
def matrix(folder):
    return sumsift.build_matrix(folder, ASPECTS)


def column(matrix, name):
    return [matrix.cells[paper][name] for paper in ("sleep", "pain")]


def test_each_type_gets_its_kind_of_answer(matrix):
    sleep, pain = column(matrix, "Approach")
    assert ("light therapy" in sleep.text, "a seat that moves" in pain.text) == (True, True)
    names = ["Software", "Number of participants", "Design", "Was a placebo given?"]
    assert [[sorted(it.values) for it in column(matrix, name)] for name in names] == [
        [["SPSS", "Stata"], ["NVivo"]],
        [["120"], ["14"]],
        [["randomised trial"], ["interviews"]],
        [["yes"], ["no"]],
    ]


def test_every_answer_quotes_its_paper_and_every_absurd_one_is_blank(matrix):
    for paper, sections in {"sleep": SLEEP, "pain": PAIN}.items():
        cells = list(matrix.cells[paper].values())
        for cell in cells[:5]:
            assert cell.evidence
            assert all(it.quote in sections[it.section] for it in cell.evidence)
            assert 0 < cell.confidence <= 1
        assert {(it.text, it.values, it.evidence) for it in cells[5:]} == {("not stated", (), ())}


def test_a_guess_is_shown_and_can_be_changed(cli, folder, tmp_path):
    out = tmp_path / "m.json"
    result = cli("matrix", folder, "--aspect", "Approach", "--aspect", "Software", "--out", out)
    assert "guesses: Approach:description, Software:item" in result.err
    result = cli("matrix", folder, "--aspect", "Software:description", "--out", out)
    assert "guesses" not in result.err
    assert json.loads(out.read_text())["cells"]["pain"]["Software"]["text"].endswith("NVivo.")


def test_a_figure_is_read_from_its_column_of_a_table(tmp_path):
    table = "Table 1: Results.\nSystem | Speed | Accuracy\nLee | 3.5 | 80.4\nOurs | 4.5 | 91.2"
    paper = write(tmp_path / "p.json", {"Method": "We built a tagger of names."}, tables=[table])
    cell = sumsift.build_matrix(paper, ["Accuracy"]).cells["p"]["Accuracy"]
    assert (cell.values, cell.evidence[0].section) == (("91.2",), "Table 1")


def test_known_cells_need_no_model_and_a_new_column_embeds_no_paper(folder, matrix, monkeypatch):
    embedded, embed = [], Toolkit.embed
    monkeypatch.setattr(Toolkit, "embed", lambda *given: embedded.extend(given[1]) or embed(*given))
    assert (
        sumsift.build_matrix(sorted(folder.iterdir(), reverse=True), ASPECTS).cells == matrix.cells
    )
    assert embedded == []
    sumsift.build_matrix(folder, ["Findings"])
    assert "Findings" in embedded
    assert SLEEP["Results"] not in embedded


def test_a_model_of_the_wrong_kind_is_refused(papers, tiny_bert):
    names = dict.fromkeys(["embedder", "reranker"], str(tiny_bert))
    with pytest.raises(sumsift.InputError, match=r"models\.reranker .* is a BertModel"):
        sumsift.build_matrix(papers, ["Aim:description"], sumsift.MethodSettings(models=names))
