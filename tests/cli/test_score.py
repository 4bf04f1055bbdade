import json

import pytest

from tests.support.tiny import write_jsonl

ROWS = [
    {"summary": "the ferry", "reference": "the ferry", "source": "the ferry left"},
    {"summary": "", "reference": "the tide", "source": "the tide turned"},
    {"summary": "the anvil", "reference": ["a pear", "the anvil"], "source": ["one", "two"]},
]


def test_each_row_gets_a_line_in_order(cli, tmp_path, tiny_bert):
    rows, out = write_jsonl(tmp_path / "rows.jsonl", ROWS * 30), tmp_path / "new" / "scores.jsonl"
    options = ["--metrics", "rouge, bertscore,surface", "--model", f"bertscore={tiny_bert}"]
    result = cli("score", rows, "--out", out, *options)
    lines = [json.loads(line) for line in out.read_text().splitlines()]
    assert [line["rougeLsum"] for line in lines] == [100, 0, 100] * 30
    assert [round(line["bertscore"]) for line in lines] == [100, 0, 100] * 30
    assert [line["novel_1grams"] for line in lines[:3]] == [0, 0, 100]
    assert "empty 30 rows" in " ".join(result.out.split())


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ([ROWS[0], {"summary": "a"}], [], "line 2 has no 'reference', which rouge needs"),
        ([{"summary": "a", "reference": "b"}], ["--metrics", "feqa"], "no 'source', which feqa"),
        ([{"output": "a", "reference": "b"}], [], "It has: output, reference"),
        ([], [], "holds no rows"),
        (ROWS, ["--metrics", "bleu"], "no metric 'bleu'"),
        (ROWS, ["--model", "nli=x"], "The roles are"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(cli, tmp_path, rows, options, message):
    file = write_jsonl(tmp_path / "rows.jsonl", rows)
    result = cli("score", file, "--out", tmp_path / "scores.jsonl", *options)
    assert (result.status, message in result.err) == (2, True)
    assert not (tmp_path / "scores.jsonl").exists()


def test_the_input_is_never_overwritten(cli, tmp_path):
    file = write_jsonl(tmp_path / "rows.jsonl", ROWS)
    assert cli("score", file, "--out", file).status == 2
    assert json.loads(file.read_text().splitlines()[0]) == ROWS[0]
