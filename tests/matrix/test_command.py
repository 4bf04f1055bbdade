import json
import subprocess
import sys

import pytest

import sumsift
from tests.support.papers import PARSER, TAGGER, write_json


def test_a_matrix_in_the_documented_form_with_a_row_for_a_bad_file(cli, papers):
    (papers / "broken.pdf").write_text("not a PDF")
    out = papers.parent / "new/m.json"
    aspects = ["--aspect", "Approach", "--aspect", "Data"]
    result = cli("matrix", papers, *aspects, "--method", "greedy", "--out", out)
    assert (result.status, result.out) == (0, f"3 papers by 2 aspects: {out}\n")
    assert "broken was not read. It is damaged" in result.err
    matrix = json.loads(out.read_text())
    assert [paper["id"] for paper in matrix["papers"]] == ["broken", "parser", "tagger"]
    cell = matrix["cells"]["tagger"]["Approach"]
    assert (cell["text"], cell["values"]) == (TAGGER[1], [])
    assert [(it["quote"], it["section"], it["page"]) for it in cell["evidence"]] == [
        (TAGGER[1], "1 Method", None)
    ]
    assert matrix["cells"]["parser"]["Data"]["text"] == PARSER[2]
    assert matrix["cells"]["broken"]["Data"]["text"] == ""


@pytest.mark.parametrize(
    ("method", "needless"),
    [
        ("greedy", {"huggingface_hub", "torch"}),
        pytest.param("answer", set(), marks=pytest.mark.slow),
    ],
)
def test_a_method_loads_no_library_that_it_does_not_need(papers, method, needless):
    arguments = ["matrix", str(papers), "--aspect", "Data:description", "--method", method]
    arguments += ["--out", str(papers / "m.html")]
    script = (
        f"import sys; from sumsift.cli.app import app; app({arguments}, standalone_mode=False)\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"deepspeed", "faiss", "ray", "spacy", *needless} & set(loaded)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("papers --out m.json", "Name the columns"),
        ("papers --aspect Data --out m.docx", "m.docx names no format"),
        ("papers --aspect Data --out papers/tagger.json", "is one of the inputs"),
        ("nowhere --aspect Data --out m.json", "no file or folder nowhere"),
        ("empty --aspect Data --out m.json", "empty holds no paper"),
        (
            "bad.pdf --aspect Data --out m.json",
            "No paper could be read, of 1.\n  bad: It is damaged",
        ),
        ("papers --aspects review --out m.json", "The ready sets are literature-review and"),
        ("papers --aspect Kind:choice --out m.json", "Kind is a choice, so it needs options"),
        ("papers --aspect Data --out m.json --server http://127.0.0.1", "together"),
        ("papers --aspect Data --out m.json --server host --server-model m", "write it in full"),
        ("papers --aspect Data --out m.json --method answer --expansion none", "Drop them"),
        ("papers --aspect ??? --out m.json", "name needs a word"),
        ("papers --aspect Data --out m.json --method lp", "--method: method is 'lp', but"),
        ("papers --aspect Data --out m.json --words 0", "--words: words is 0"),
        ("papers --aspect Data --out m.json --set redundance=1", "Did you mean redundancy?"),
        ("papers --aspect Data --out m.json --vectors v.txt", "no file v.txt"),
        ("papers --aspect Data --out m.json --method ilp+", "python -m spacy download"),
    ],
)
def test_a_mistake_is_one_message_and_writes_nothing(cli, papers, monkeypatch, arguments, message):
    monkeypatch.chdir(papers.parent)
    monkeypatch.setattr("sumsift.matrix.actions.PARSER", "a_model_that_is_not_installed")
    (papers.parent / "empty").mkdir()
    (papers.parent / "bad.pdf").write_text("not a PDF")
    result = cli("matrix", *arguments.split())
    assert (result.status, result.out) == (2, "")
    assert message in result.err
    assert not (papers.parent / "m.json").exists()


@pytest.mark.parametrize("method", ["best", "ilp"])
def test_a_cell_says_when_it_is_cut_or_a_guess(papers, method):
    write_json(papers / "long.json", [f"Our data {'is big and ' * 20}new."])
    matrix = sumsift.build_matrix(
        papers, ["Data", "Giraffes"], sumsift.MethodSettings(method=method)
    )
    cut = matrix.cells["long"]["Data"]
    assert (len(cut.text.split()), cut.text[-1], "is cut" in cut.note) == (30, "…", True)
    assert cut.evidence[0].quote.endswith("new.")
    assert "None of the aspect's words" in matrix.cells["tagger"]["Giraffes"].note
    assert matrix.cells["tagger"]["Data"].note == ""


def test_a_time_limit_reaches_the_user(cli, papers):
    write_json(
        papers / "many.json",
        [f"The data set {'x' * n} is {'very ' * (n % 5)}new." for n in range(30)],
    )
    limits = ["--set", "redundancy=0.3", "--set", "solver_seconds=1e-6", "--method", "ilp"]
    result = cli("matrix", papers, "--aspect", "Data", "--out", papers / "m.md", *limits)
    assert "reached its time limit in Data" in result.err
    assert "time limit" in (papers / "m.md").read_text()


ASPECTS = (
    sumsift.Aspect(name="Approach"),
    sumsift.Aspect(name="No", type="choice", description="Café 🙂", options=("yes", "1.10")),
)


@pytest.mark.parametrize(
    "text",
    [
        "aspects:\n- Approach\n"
        "- {name: No, type: Choice, description: Café 🙂, options: [yes, 1.10]}",
        "- name: Approach\n  type:\n- name: No\n  type: choice\n"
        "\xa0\xa0description:\xa0>\n    Café\n    🙂\n  options: yes, 1.10",
        json.dumps({"aspects": [each.model_dump() for each in ASPECTS], "cells": {}}, indent="\t"),
    ],
)
def test_an_aspects_file_as_people_write_it(tmp_path, text):
    (tmp_path / "aspects").write_text(text)
    assert sumsift.load_aspects(tmp_path / "aspects") == ASPECTS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("aspects:\n- name: A\n  descripton: B", r"line 3: .* Did you mean description\?"),
        ("aspects:\n- {name: A, type: number}", "line 2: .* should be 'description', 'item'"),
        ("aspects:\n- {name: A, type: choice}", "needs options"),
        ("aspects:\n- A\n- {name: A, type: item}", "two aspects are named A"),
        ("aspects:", "aspects is empty"),
        ("aspect: [A]", "Did you mean aspects"),
    ],
)
def test_a_mistake_in_an_aspects_file_is_named(tmp_path, text, message):
    (tmp_path / "a.yaml").write_text(text)
    with pytest.raises(sumsift.InputError, match=message):
        sumsift.load_aspects(tmp_path / "a.yaml")
