import gzip

import pytest

from sumsift.corpus import limits
from sumsift.errors import InputError
from tests.corpus.support import FORMATS, read, save

LONG = [{"text": "a", "summary": "b"}, {"text": "word\n" * 3000, "summary": "b"}]


@pytest.mark.parametrize("kind", FORMATS)
def test_a_row_past_the_limit_is_refused_with_its_place(tmp_path, monkeypatch, kind):
    file = save(tmp_path / f"a.{kind}", LONG)
    assert len(read(file)) == 2
    monkeypatch.setattr(limits, "ROW_CHARACTERS", 10_000)
    with pytest.raises(InputError, match=rf"a\.{kind}, (line|row) \d.*a row is over 10,000"):
        read(file)


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("a.jsonl", '{"text": "'),
        ("a.json", '[{"text": "'),
        ("a.story", ""),
        ("a.xml", "<document>"),
    ],
)
def test_a_row_without_end_is_refused(tmp_path, name, start):
    with pytest.raises(InputError, match="over 32,000,000 characters"):
        read(save(tmp_path / name, start + "a" * 33_000_000))


@pytest.mark.parametrize("depth", [70, 100_000])
@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.xml"])
def test_deep_nesting_is_refused(tmp_path, name, depth):
    row = f'{{"text": "a", "summary": "b", "more": {"[" * depth}{"]" * depth}}}'
    content = {"a.jsonl": row, "a.json": f"[{row}]", "a.xml": "<a>" * depth}[name]
    with pytest.raises(InputError, match="nested over 64"):
        read(save(tmp_path / name, content))


def test_a_file_that_unpacks_without_end_is_refused(tmp_path):
    file = save(tmp_path / "a.jsonl", gzip.compress(b"\n" * 4_000_000) * 1000)
    with pytest.raises(InputError, match="unpacks to over 200 times"):
        read(file)


@pytest.mark.parametrize("name", ["a.csv.zst", "a.parquet", "a.parquet.gz"])
def test_the_same_holds_for_other_compression(tmp_path, monkeypatch, name):
    file = save(tmp_path / name, LONG * 200)
    monkeypatch.setattr(limits, "FREE_BYTES", 1_000_000)
    with pytest.raises(InputError, match="unpacks to over"):
        read(file)


def test_a_workbook_is_measured_before_it_is_parsed(tmp_path, monkeypatch):
    file = save(tmp_path / "a.xlsx", [{"text": "a" * 30_000, "summary": "b"}] * 200)
    monkeypatch.setattr(limits, "FREE_BYTES", 1_000_000)
    with pytest.raises(InputError, match="unpacks to over"):
        read(file)


def test_xml_entities_are_never_expanded(tmp_path):
    xml = '<!DOCTYPE a [<!ENTITY e "text">]><document><bestanswer>&e;</bestanswer></document>'
    with pytest.raises(InputError, match="declares XML entities"):
        read(save(tmp_path / "a.xml", xml))


def test_a_file_of_nothing_but_faults_is_not_read_to_its_end(tmp_path, monkeypatch):
    monkeypatch.setattr("sumsift.corpus.reading._SKIPS_BETWEEN_CHECKS", 100)
    with pytest.raises(InputError, match="100 empty or broken rows among 100,"):
        read(save(tmp_path / "a.jsonl", "text\n" * 1000))
