"""Whatever rows are written, in whichever format, come back."""

import unicodedata
from html import escape

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sumsift.corpus.records import Record
from sumsift.corpus.writing.outputs import write_records
from sumsift.pipeline.one_shot.selection import select
from tests.corpus.support import FORMATS, PACKINGS, TEXT_FORMATS, read, save, texts

pytestmark = pytest.mark.slow
seeded = settings(
    derandomize=True,
    database=None,
    max_examples=20,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

AWKWARD = [*"\"',;|\t\n\\{}[]<>&=é’€語😀\u2028\x85 ", '""', "007", "NaN", "null", "\n\n", "1e5"]
pieces = st.sampled_from(AWKWARD) | st.text(st.characters(categories=["L", "N", "P"]), max_size=8)
anything = st.lists(pieces, max_size=10).map("".join)
clean = anything.map(lambda text: unicodedata.normalize("NFC", text).strip()).filter(bool)
one_line = clean.map(lambda text: text.replace("\n", " "))


def rows_of(text, **others):
    row = st.fixed_dictionaries({**others, "Article": text, "Summary": text})
    return st.lists(row, min_size=1, max_size=5)


def expected(rows):
    return [(row["Article"], row["Summary"]) for row in rows]


@pytest.mark.parametrize("kind", FORMATS)
@seeded
@given(
    rows=rows_of(clean, id=st.from_regex(r"0[0-9]{2}", fullmatch=True)),
    packing=st.sampled_from(list(PACKINGS)),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
def test_rows_that_another_program_wrote(tmp_path, kind, rows, packing, encoding):
    found = read(save(tmp_path / f"a.{kind}{packing}", rows, encoding))
    assert texts(found) == expected(rows)
    assert [row.columns for row in found] == [{"id": row["id"]} for row in rows]


@pytest.mark.parametrize("kind", [*FORMATS, "jsonl.gz", "csv.zst"])
@seeded
@given(
    rows=rows_of(
        st.tuples(anything, st.sampled_from(["x\r\n", "x\r", "x\x1b", "_x000D_"])).map("".join),
        note=anything.filter(bool),
    )
)
def test_what_select_writes_has_every_value_untouched(tmp_path, kind, rows):
    path = tmp_path / f"a.{kind}"
    write_records([Record("a", "row", row) for row in rows], path)
    assert select(path, "100%", method="random").subset == rows


@pytest.mark.parametrize("kind", [*TEXT_FORMATS, "parquet", "xlsx"])
@seeded
@given(
    documents=st.lists(clean, min_size=1, max_size=4),
    references=st.lists(clean, min_size=1, max_size=3),
)
def test_several_documents_and_references(tmp_path, kind, documents, references):
    path = tmp_path / f"a.{kind}"
    write_records([Record("a", "row", {"documents": documents, "references": references})], path)
    [row] = read(path)
    assert (list(row.documents), list(row.references)) == (documents, references)


@seeded
@given(rows=rows_of(one_line), end=st.sampled_from(["\n", "\r\n", "\r"]), last=st.booleans())
def test_line_aligned_pairs(tmp_path, rows, end, last):
    for side, column in (("source", "Article"), ("target", "Summary")):
        save(tmp_path / f"a.{side}", end.join(row[column] for row in rows) + end * last)
    assert texts(read(tmp_path / "a.source")) == expected(rows)


@seeded
@given(paragraphs=st.lists(one_line, min_size=1), points=st.lists(one_line, min_size=1))
def test_stories(tmp_path, paragraphs, points):
    story = "\n\n@highlight\n\n".join(["\n\n".join(paragraphs), *points])
    found = read(save(tmp_path / "a.story", story))
    assert texts(found) == [("\n\n".join(paragraphs), "\n".join(points))]


@seeded
@given(
    answers=st.lists(
        clean.map(lambda text: " ".join(text.split())), min_size=2, max_size=5, unique=True
    )
)
def test_threads_in_xml(tmp_path, answers):
    first, *_ = encoded = [escape(escape(answer)) for answer in answers]
    items = "".join(f"<answer_item>{answer}</answer_item>" for answer in encoded)
    xml = (
        f"<document><bestanswer>{first}</bestanswer><nbestanswers>{items}</nbestanswers></document>"
    )
    [row] = read(save(tmp_path / "a.xml", xml))
    assert [row.summary, *row.documents] == answers
