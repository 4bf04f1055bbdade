import json

import pytest

from tests.corpus.support import read, save
from tests.support import tiny


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = tiny.pairs(41)
    rows[2]["summary"] = ""
    save(tmp_path / "test.csv", rows[:1])
    return save(tmp_path / "train.csv", rows).name


def test_inspect_prints_a_table_or_json(cli, corpus):
    lines = [
        " ".join(line.split())
        for line in cli("inspect", corpus, "--test", "test.csv").out.splitlines()
    ]
    assert "Rows 40" in lines
    assert "Test rows in train 1 of 1, and 0 more nearly" in lines
    assert "train.csv, line 4: 'summary' is empty" in lines
    found = json.loads(cli("inspect", corpus, "--json").out)
    words = sum(len(row["source"].split()) for row in tiny.pairs(41))
    assert found["mean_source_words"] == (words - len(tiny.pairs(3)[2]["source"].split())) / 40
    assert (found["rows"], found["skipped"][0]["place"]) == (40, "line 4")


def test_select_in_one_line(cli, corpus, tiny_bert):
    result = cli("select", corpus, "--budget", "10%", "--out", "subset.xlsx", "--model", tiny_bert)
    assert (result.status, len(read("subset.xlsx"))) == (0, 4)
    assert "Kept 4 of 40 rows" in result.out
    assert "subset.decisions.csv" in result.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--budget", "0.05"], "'0.05' is not a budget"),
        (["--budget", "41"], "more than the 40 rows"),
        (["--method", "best"], "choose from"),
        (["--out", "subset.docx"], "end the name in .jsonl"),
        (["--out", "train.csv"], "never overwritten"),
        (["--out", "train.csv/subset.csv"], "is a file"),
        (["--vectors", "absent.npy"], "no file"),
        (["--source-column", "body"], "columns are id, topic, source, summary"),
        (["--encoding", "klingon"], "no encoding"),
        (["--max-skipped", "0"], "line 4"),
        (["--max-skipped", "10"], "less than or equal to 1"),
        (["--method", "cluster", "--k", "99"], "--k is 99"),
    ],
)
def test_bad_input_ends_with_status_2_and_writes_nothing(cli, corpus, tmp_path, arguments, message):
    result = cli("select", corpus, "--budget", "5", "--out", "subset.csv", *arguments)
    assert (result.status, result.out) == (2, "")
    assert message in result.err
    assert len(list(tmp_path.iterdir())) == 2
