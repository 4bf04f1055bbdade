import csv
import io
import json

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill

import sumsift
from sumsift.matrix.table import Cell, Entry, Evidence, Matrix
from sumsift.pipeline.matrix.saving import save_matrix

EDITABLE = pytest.mark.parametrize("ending", ["csv", "xlsx", "json"])
ASPECTS = {"Model": "item", "Score": "item", "Neural": "binary"}


def matrix(run=1, ids=("a", "007"), names=ASPECTS):
    """Each run answers differently, so that a kept cell shows."""

    def cell(name):
        value = {"Model": f"=CRF β{run}", "Score": f"9{run}.20", "Neural": "no"}[name]
        return Cell.listing([value], evidence=(Evidence(quote=value),), confidence=0.9)

    return Matrix(
        papers=tuple(Entry(id=id, title=f"Paper {id}", year=2020) for id in ids),
        aspects=tuple(sumsift.Aspect(name=name, type=ASPECTS[name]) for name in names),
        cells={id: {name: cell(name) for name in names} for id in ids},
    )


def rows_of(file):
    return list(csv.reader(io.StringIO(file.read_text("utf-8-sig"))))


def write_rows(file, rows, encoding="utf-8", **dialect):
    with file.open("w", encoding=encoding, errors="replace", newline="") as out:
        csv.writer(out, **dialect).writerows(rows)


def edit(file, paper, column, text):
    """As a person would, adding the column if it is new."""
    if file.suffix == ".json":
        data = json.loads(file.read_text())
        if column == "title":
            next(it for it in data["papers"] if it["id"] == paper)["title"] = text
        else:
            data["cells"][paper].setdefault(column, {})["text"] = text
        file.write_text(json.dumps(data, sort_keys=True))
        return
    book = openpyxl.load_workbook(file) if file.suffix == ".xlsx" else None
    rows = [list(row) for row in book["Matrix"].values] if book else rows_of(file)
    if column not in rows[0]:
        rows = [[*rows[0], column], *([*row, ""] for row in rows[1:])]
    down, across = [row[0] for row in rows].index(paper), rows[0].index(column)
    rows[down][across] = text
    if book:
        book["Matrix"].cell(1, across + 1, column)
        book["Matrix"].cell(down + 1, across + 1).value = text
        book.save(file)
    else:
        write_rows(file, rows)


def texts(saved, paper):
    return {name: cell.text for name, cell in saved.matrix.cells[paper].items()}


@pytest.fixture
def out(tmp_path, ending):
    sumsift.write_matrix(matrix(), tmp_path / f"m.{ending}")
    return tmp_path / f"m.{ending}"


@EDITABLE
def test_corrections_and_added_columns_outlive_every_later_run(out):
    edit(out, "a", "Model", "HMM, MaxEnt")
    edit(out, "a", "Neural", "Yes")
    edit(out, "007", "Score", "")
    edit(out, "007", "My notes", "Read again")
    edit(out, "007", "title", "The right title")
    edited = out.read_bytes()
    for run in (2, 3):
        saved = save_matrix(matrix(run, ids=("new", "a", "007")), [out])
        assert texts(saved, "a") == {
            "Model": "HMM, MaxEnt",
            "Score": f"9{run}.20",
            "Neural": "Yes",
            "My notes": "",
        }
        assert list(texts(saved, "007").values()) == [f"=CRF β{run}", "", "no", "Read again"]
        cells = saved.matrix.cells["a"]
        assert (cells["Model"].values, cells["Neural"].values) == (("HMM", "MaxEnt"), ("yes",))
        assert {it.id: it.title for it in saved.matrix.papers}["007"] == "The right title"
        assert saved.matrix.papers[-1].id == "new"
    assert out.with_stem("m.backup-1").read_bytes() == edited
    assert out.with_stem("m.backup-2").exists()


@EDITABLE
def test_a_question_mark_hands_a_cell_back(out):
    edit(out, "a", "Model", "HMM")
    save_matrix(matrix(2), [out])
    edit(out, "a", "Model", "?")
    for run in (3, 4):
        assert save_matrix(matrix(run), [out]).matrix == matrix(run)


@EDITABLE
def test_what_is_no_longer_asked_for_stays_only_if_a_person_wrote_in_it(out):
    edit(out, "a", "Score", "88")
    saved = save_matrix(matrix(2, ids=("b",), names=["Model"]), [out])
    assert list(saved.matrix.cells) == ["a", "b"]
    assert texts(saved, "a") == {"Model": "=CRF β1", "Score": "88"}
    assert any("only in the backup" in it and "Neural, 007" in it for it in saved.notes)


@pytest.mark.parametrize("shown_as", ["html", "tex"])
def test_a_row_filled_in_for_an_unreadable_paper_is_shown(tmp_path, shown_as):
    scanned, outs = matrix(), [tmp_path / "m.csv", tmp_path / f"m.{shown_as}"]
    scanned.papers = (Entry(id="a", problem="It is a scan."),)
    scanned.cells = {"a": {name: Cell() for name in ASPECTS}}
    sumsift.write_matrix(scanned, *outs)
    edit(outs[0], "a", "Model", "MaxEnt")
    sumsift.write_matrix(scanned, *outs)
    assert "MaxEnt" in outs[1].read_text()


def test_a_correction_reaches_every_out_and_the_latest_wins(tmp_path):
    outs = [tmp_path / name for name in ("m.json", "m.xlsx", "m.md")]
    sumsift.write_matrix(matrix(), *outs)
    for text in ("first thought", "second thought"):
        edit(outs[1], "a", "Model", text)
        sumsift.write_matrix(matrix(2), *outs)
        assert text in outs[0].read_text()
        assert text in outs[2].read_text()
    edit(outs[0], "a", "Model", "one")
    edit(outs[1], "a", "Model", "another")
    assert any("correct Model of a differently" in it for it in save_matrix(matrix(), outs).notes)


@pytest.mark.parametrize("ending", ["json"])
def test_changed_values_change_the_text(out):
    data = json.loads(out.read_text())
    data["cells"]["a"]["Neural"] |= {"values": ["yes"], "confidence": "n/a"}
    out.write_text(json.dumps(data))
    assert texts(save_matrix(matrix(2), [out]), "a")["Neural"] == "yes"


@pytest.mark.parametrize("ending", ["csv"])
@pytest.mark.parametrize(("encoding", "delimiter"), [("cp1252", ";"), ("utf-16", "\t")])
def test_what_a_spreadsheet_does_by_itself_is_no_correction(out, encoding, delimiter):
    header, *rows = rows_of(out)
    retyped = [[{"007": "7", "91.20": "91,2"}.get(it, it) for it in row] for row in rows]
    write_rows(out, [["My review"], [], header, *retyped, [""] * 3], encoding, delimiter=delimiter)
    assert save_matrix(matrix(), [out]).matrix == matrix()


@pytest.mark.parametrize("ending", ["csv"])
def test_without_checksums_all_that_differs_is_taken_for_a_correction(out):
    write_rows(out, [row[:-1] for row in rows_of(out)])
    cells = save_matrix(matrix(2), [out]).matrix.cells["a"]
    assert (cells["Score"].text, cells["Neural"].edited) == ("91.20", False)


@pytest.mark.parametrize("ending", ["xlsx"])
def test_a_workbook_keeps_its_other_sheets_colours_comments_and_formulas(out):
    book = openpyxl.load_workbook(out)
    book.create_sheet("Plan")["A1"] = "Write it up"
    sheet = book["Matrix"]
    sheet["F2"].fill, sheet["F2"].comment = PatternFill("solid", "FFFF00"), Comment("Check", "Me")
    sheet["I1"], sheet["I2"], sheet["I3"] = "Age", "=2026-D2", 5
    book.save(out)
    for run in (2, 3):
        sumsift.write_matrix(matrix(run), out)
    book = openpyxl.load_workbook(out)
    sheet = book["Matrix"]
    assert book["Plan"]["A1"].value == "Write it up"
    assert (sheet["F2"].fill.fgColor.rgb, sheet["F2"].comment.text) == ("00FFFF00", "Check")
    assert (sheet["F2"].value, sheet["F2"].data_type) == ("=CRF β3", "s")
    assert [it.value for it in sheet["I"]] == ["Age", "=2026-D2", 5]
    assert sheet["I2"].data_type == "f"


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("m.xlsx", "not a workbook", "it is damaged"),
        ("m.csv", "month,rent\nMay,900", "no column named id"),
        ("m.csv", 'id,Model\na,"CRF\nb,HMM', "quotation marks do not pair up"),
        ("m.json", '{"papers": [', "breaks off at line 1"),
        ("m.json", "[1, 2]", "has no `cells`"),
    ],
)
def test_a_file_that_cannot_be_read_back_is_left_alone(cli, papers, name, content, reason):
    (out := papers.parent / name).write_text(content)
    result = cli("matrix", papers, "--aspect", "Data", "--out", out)
    assert (result.status, reason in result.err, out.read_text()) == (2, True, content)
