"""Columns, several documents and references, threads, and the rows that are left out."""

import gzip
import json

import pandas as pd
import pytest
import zstandard

from sumsift.corpus.row_files import RowTable, read_rows, write_rows
from sumsift.errors import InputError
from tests.corpus.support import as_csv, as_jsonl, as_parquet, as_xlsx, read, reading, save, texts
from tests.support import tiny
from tests.support.needs import shared


@pytest.mark.parametrize(
    "names",
    [
        "article highlights",
        "Document Summary",
        "DIALOGUE SUMMARY",
        "text target",
        "src tgt",
        "email_body subject_line",
        "article abstract",
        "abstract tldr",
    ],
)
def test_the_usual_columns_are_found(names):
    source, summary = names.split()
    assert texts(read([{"title": "T", summary: "B", source: "A"}])) == [("A", "B")]


@pytest.mark.parametrize(
    ("content", "settings", "message"),
    [
        ("piece;gist\na, b;c\n", {}, "columns are piece, gist: name one with --source-column"),
        (
            "A title\n\ntext,gist\na,b\n",
            {},
            "columns are text, gist: name one with --summary-column",
        ),
        ("source,text,summary\nCNN,a,b\n", {}, "source in 'source' or 'text'"),
        ("text,summary,summary\na,b,c\n", {}, "summary in 'summary' or 'summary .2.'"),
        ("text,summary\na,b\n", {"source_column": "body"}, "no column 'body'"),
        ("a,b\nc,d\n", {"source_column": "a", "summary_column": "a"}, "both source and summary"),
    ],
)
def test_when_unsure_the_columns_are_listed(tmp_path, content, settings, message):
    with pytest.raises(InputError, match=message):
        read(save(tmp_path / "a.csv", content), **settings)


def test_columns_can_be_set_and_may_be_several():
    [row] = read(
        [{"A": "1", "b": "2", "text": "3", "summary": "4"}],
        source_column="a,b",
        summary_column="TEXT",
    )
    assert (row.documents, row.references, row.columns) == (("1", "2"), ("3",), {"summary": "4"})


@pytest.mark.parametrize(
    ("values", "references"),
    [
        ({"summary": "a", "references": ["b", "a"]}, ("a", "b")),
        ({"summary": "a", "references": ["Smith 2020"]}, ("a",)),
        ({"summary2": "b", "summary1": "a"}, ("a", "b")),
        ({"target": ["a", "b"]}, ("a", "b")),
        ({"highlights": ["a", "b"]}, ("a\nb",)),
    ],
)
def test_several_references(values, references):
    assert read([{"text": "x", **values}])[0].references == references


def test_lists_that_pandas_put_in_a_csv(tmp_path):
    pd.DataFrame([{"documents": ["It's", "b"], "summary": "['a' 'b']"}]).to_csv(tmp_path / "a.csv")
    [row] = read(tmp_path / "a.csv")
    assert (row.documents, row.summary) == (("It's", "b"), "['a' 'b']")


@pytest.mark.parametrize("separator", ["|||||", "story_separator_special_tag"])
@pytest.mark.parametrize(
    "names", ["a.src a.tgt", "a.SRC a.TGT", "a.txt.src a.txt.tgt.tagged", "a.src.cleaned a.tgt"]
)
def test_multi_news(tmp_path, separator, names):
    sources, summaries = (tmp_path / name for name in names.split())
    save(sources, f"One. NEWLINE_CHAR NEWLINE_CHAR More. {separator} Two. {separator}\n")
    save(summaries, "– Both.\n")
    for location in (sources, summaries, tmp_path):
        [row] = read(location)
        assert (row.documents, row.summary) == (("One.\n\nMore.", "Two."), "Both.")


def test_the_published_layouts():
    corpora = shared("data/corpora")
    files = [corpora / f"multi_news/{split}.jsonl.gz" for split in ("train", "validation", "test")]
    assert {row.id for row in read(corpora / "multi_news/native")} < {row.id for row in read(files)}
    stories = read(corpora / "cnn_dailymail/native")
    assert [len(row.columns["id"]) for row in stories] == [40] * 3
    assert not any("@highlight" in row.source + row.summary for row in stories)


@pytest.mark.parametrize(
    ("sources", "summaries"),
    [("a\nb\nc\n", "x\ny\n"), ("a\nb\n", "x\ny\nz"), ("a\nb\nc\n", "x\ny\n\n\n")],
)
def test_unequal_line_counts_are_an_error(tmp_path, sources, summaries):
    save(tmp_path / "a.target", summaries)
    with pytest.raises(InputError, match=r"a.source has \d lines, but .*a.target has \d"):
        read(save(tmp_path / "a.source", sources))


def test_only_a_line_feed_ends_a_line_of_a_pair(tmp_path):
    save(tmp_path / "a.tgt", "x\n\nz\n\n\n")
    rows, [skipped] = reading(save(tmp_path / "a.src", "a\rb\u2028c\nd\ne\n"), max_skipped=0.5)
    assert texts(rows) == [("a\nb\u2028c", "x"), ("e", "z")]
    assert str(skipped) == "a.src, line 2: 'summary' is empty"


@pytest.mark.parametrize(
    "thread",
    [
        {"best_answer": "Yes.", "answers": ["No.", "Yes.", "Ask."]},
        {"answer": "Yes.", "nbestanswers": ["Yes.", "No.", "Ask."]},
        {"answers": [{"text": "No."}, {"text": "Yes.", "accepted": True}, {"text": "Ask."}]},
        {
            "body": "Is it?",
            "accepted_answer_id": 8,
            "answers": [
                {"answer_id": n, "body": text} for n, text in enumerate(["No.", "Yes.", "Ask."], 7)
            ],
        },
    ],
)
def test_the_accepted_answer_is_the_summary_and_no_document(tmp_path, thread):
    [row] = read(save(tmp_path / "a.json", json.dumps({"question": "Is it?", **thread})))
    assert (row.documents, row.references) == (("No.", "Ask."), ("Yes.",))
    assert row.columns["question"] == "Is it?"


def test_yahoo_answers(tmp_path):
    xml = """<?xml version='1.0' encoding='UTF-8'?>
    <ystfeed><vespaadd><document type="wisdom"><uri>007</uri><subject>Tea?</subject>
    <bestanswer>Boil it.&lt;br /&gt;&#xa;Wait.</bestanswer>
    <nbestanswers><answer_item>Boil it.&lt;br /&gt;&#xa;Wait.</answer_item>
    <answer_item>Milk &amp;amp; sugar</answer_item></nbestanswers></document></vespaadd>
    <vespaadd><document type="wisdom"><uri>8</uri><bestanswer>Alone.</bestanswer>
    <nbestanswers><answer_item>Alone.</answer_item></nbestanswers></document></vespaadd></ystfeed>"""
    [row], [skipped] = reading(save(tmp_path / "l6.xml.gz", xml), max_skipped=0.5)
    assert (row.documents, row.summary) == (("Milk & sugar",), "Boil it.\nWait.")
    assert row.columns == {"uri": "007", "subject": "Tea?"}
    assert str(skipped) == "l6.xml.gz, line 6: there is no answer but the accepted one"


BROKEN_LINES = {
    '{"summary": "b"}': "'source' is missing",
    '{"source": " ", "summary": "b"}': "'source' is empty",
    '{"source": "a", "summary": null}': "'summary' is empty",
    '{"source": "a", "summary": "#N/A"}': "'summary' is empty",
    '{"source": 5, "summary": "b"}': "type int, not text",
    '{"source": "\\ud83d", "summary": "b"}': "half a character",
    '{"source": "a", "summ': "not valid JSON",
    '{"source": "a",': "not valid JSON",
    "[1]": "not a JSON object",
}


@pytest.mark.parametrize("line", BROKEN_LINES)
@pytest.mark.parametrize("before", [0, 3])
def test_a_broken_line_is_listed_with_its_number_and_reason(tmp_path, line, before):
    rows = tiny.pairs(12)
    file = save(tmp_path / "a.jsonl", f"{as_jsonl(rows[:before])}{line}\n{as_jsonl(rows[before:])}")
    found, [skipped] = reading(file)
    assert len(found) == 12
    assert (skipped.place.split(",")[0], BROKEN_LINES[line] in skipped.reason) == (
        f"line {before + 1}",
        True,
    )


def test_broken_csv_rows_are_listed_by_their_line_in_the_file(tmp_path):
    content = 'Title\ntext,summary\n"a\nb",c\nd,e,f\ng\n"h" i,j\ntext,summary\nk,l\n'
    rows, skipped = reading(save(tmp_path / "a.csv", content), max_skipped=0.9)
    assert texts(rows) == [("a\nb", "c"), ("k", "l")]
    assert [each.place for each in skipped] == ["line 5", "line 6", "line 7", "line 8"]


def test_past_the_stated_share_reading_stops(tmp_path):
    empty = {"source": "", "summary": "b"}
    assert len(reading(save(tmp_path / "a.jsonl", [*tiny.pairs(9), empty]))[0]) == 9
    with pytest.raises(InputError, match=r"(?s)among 9, and at most 10%.*line 9.*--max-skipped"):
        read(save(tmp_path / "a.jsonl", [*tiny.pairs(8), empty]))


MANY = as_jsonl(tiny.pairs(500)).encode()
UNREADABLE = {
    "empty.csv": (b"", "holds no rows"),
    "header.csv": (b"text,summary\n", "holds no rows"),
    "quote.csv": (b'text,summary\na,b\n"c,d\ne,f\n', "line 3: a quote opens"),
    "cut.json": (json.dumps(tiny.pairs(3), indent=1)[:-2].encode(), "cut short"),
    "fault.json": (b'[\n{"text": "a", "summary": "b"},\n{"text": a}]', "line 3: this is not valid"),
    "cut-gzip.jsonl": (gzip.compress(MANY)[:-200], "cut short"),
    "cut-zstd.jsonl": (zstandard.compress(MANY)[:-200], "cut short"),
    "cut.parquet": (as_parquet(tiny.pairs(9))[:-20], "cut short"),
    "cut.xlsx": (as_xlsx([["a"]])[:-200], "cut short"),
    "cut.xml": (b"<ystfeed><document>", "cut short"),
    "cut-utf16.csv": (as_csv(tiny.pairs(3)).encode("utf-16")[:-1], "not whole utf-16"),
    "other.xml": (b"<rss><item/></rss>", "Yahoo"),
    "text.parquet": (b"text,summary\n", "no parquet file"),
    "pointer.parquet": (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    "old.xls": (b"\xd0\xcf\x11\xe0\xa1\xb1", "Save it as xlsx"),
    "picture.csv": (bytes(range(256)) * 20, "not text|neither UTF-8"),
    "alone.source": (b"a\n", "no alone.target beside it"),
    "plain.story": (b"An article.\n", "@highlight"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_a_bad_file_is_named_with_the_cause(tmp_path, name):
    content, cause = UNREADABLE[name]
    with pytest.raises(InputError, match=cause) as raised:
        read(save(tmp_path / name, content))
    assert name in str(raised.value)


def test_ids_come_from_content_and_repeats_get_their_own():
    first, second = tiny.pairs(2)
    before, after = read([first]), read([second, first, first])
    assert [row.id for row in after[1:]] == [before[0].id, f"{before[0].id}-2"]


def test_rows_come_back_from_parquet_in_order_and_by_position(tmp_path):
    rows = read(tiny.pairs(2500))
    assert write_rows(rows, tmp_path / "rows.parquet") == 2500
    assert list(read_rows(tmp_path / "rows.parquet")) == rows
    table = RowTable(tmp_path / "rows.parquet", tmp_path)
    assert table.take([2499, 0, 1024]) == [rows[2499], rows[0], rows[1024]]


def test_a_workbook_in_an_unknown_zip_version_is_called_damaged(tmp_path):
    data = bytearray(as_xlsx([["source", "summary"], ["It rained all day.", "Rain."]]))
    data[data.index(b"PK\x01\x02") + 6] = 128
    with pytest.raises(InputError, match="cut short or damaged"):
        read(save(tmp_path / "a.xlsx", bytes(data)))
