"""An untidy file gives the rows of a clean one, or a message that names the cause."""

import io
import json
import re
import unicodedata
import zipfile

import openpyxl
import pandas as pd
import pytest

from sumsift.errors import InputError
from tests.corpus.support import as_csv, as_jsonl, as_xlsx, read, reading, save, texts

ROWS = [
    {
        "id": f"00{n}",
        "article": f"Café {n}; it’s “new”, they said.\nNext line.",
        "highlights": f"Café {n}",
    }
    for n in range(4)
]
CLEAN = [(row["article"], row["highlights"]) for row in ROWS]
CSV, JSONL = as_csv(ROWS, lineterminator="\n"), as_jsonl(ROWS)
CELLS = [list(ROWS[0]), *(list(row.values()) for row in ROWS)]

UNTIDY = {
    "bom.csv": CSV.encode("utf-8-sig"),
    "utf16.csv": as_csv(ROWS, delimiter="\t").encode("utf-16"),
    "utf16-unmarked.csv": CSV.encode("utf-16-be"),
    "windows.csv": CSV.replace("\n", "\r\n").encode("cp1252"),
    "old-mac.csv": CSV.replace("\n", "\r"),
    "decomposed.csv": unicodedata.normalize("NFD", CSV),
    "semicolons.csv": as_csv(ROWS, delimiter=";"),
    "sep-line.csv": "sep=;\n" + as_csv(ROWS, delimiter=";"),
    "title.csv": f'Summary,,\nExported by "me, in March\n\n{CSV}',
    "blank-rows.csv": CSV.replace("\n001", "\n\n,,\n  \n001") + ",,\n\n",
    "header.csv": CSV.replace("id,article,highlights", "id,ARTICLE ,Highlights"),
    "spaced.csv": CSV.replace('",Caf', '", Caf')
    .replace(',"', ', "')
    .replace(",article,", ", article, "),
    "margin.csv": as_csv([row | {"": ""} for row in ROWS]),
    "no-ending": CSV,
    "pasted.csv": f"```csv\n{CSV}```\n",
    "pasted.json": f"```json\n// four rows\n{json.dumps(ROWS, indent=2)}\n```\n",
    "pasted.jsonl": f"// four rows\n{JSONL}",
    "windows.jsonl": JSONL.replace("\n", "\r\n\r\n").encode("cp1252"),
    "joined.jsonl": "".join(f"\ufeff{line}" for line in JSONL.splitlines(True)),
    "array.jsonl": json.dumps(ROWS),
    "lines.json": JSONL,
    "indented.jsonl": "\n".join(json.dumps(row, indent=2) for row in ROWS),
    "wrapped.json": json.dumps({"version": 1, "data": ROWS}, indent=2),
    "columns.json": json.dumps(pd.DataFrame(ROWS).to_dict("list")),
    "pandas.json": pd.DataFrame(ROWS).to_json(),
    "title.xlsx": as_xlsx([["Notes"]], [["Our corpus"], [], *([None, *row] for row in CELLS), []]),
    "workbook.csv": as_xlsx(CELLS),
}


@pytest.mark.parametrize("name", UNTIDY)
def test_an_untidy_file_reads_like_a_clean_one(tmp_path, name):
    rows = read(save(tmp_path / name, UNTIDY[name]))
    assert texts(rows) == CLEAN
    assert [row.columns for row in rows] == [{"id": row["id"]} for row in ROWS]


@pytest.mark.parametrize("kind", ["csv", "tsv", "json", "jsonl"])
def test_a_book_in_one_field(tmp_path, kind):
    rows = [*ROWS, {"id": "x", "article": 'A "long" line.\n' * 150_000 + "End", "highlights": "B"}]
    assert read(save(tmp_path / f"a.{kind}", rows))[-1].source == rows[-1]["article"]


def test_windows_1252_is_noticed_after_megabytes_of_ascii(tmp_path):
    text = "text,summary\n" + f"{'a ' * 1000},b\n" * 600 + "déjà vu,b\n"
    assert read(save(tmp_path / "a.csv", text, "cp1252"))[-1].source == "déjà vu"


@pytest.mark.parametrize(
    ("encoding", "text"), [("cp1251", "Кошка сидела на окне"), ("gbk", "今天天气很好我们去公园")]
)
def test_another_encoding_is_asked_for_and_never_guessed(tmp_path, encoding, text):
    file = save(tmp_path / "a.csv", f"text,summary\n{text},{text}\n", encoding)
    with pytest.raises(InputError, match="encoding"):
        read(file)
    assert read(file, encoding=encoding)[0].source == text


def test_one_damaged_byte_costs_one_row_of_utf8(tmp_path):
    file = save(tmp_path / "a.csv", CSV.encode().replace("é 2;".encode(), b"\xc3 2;"))
    rows, [skipped] = reading(file, max_skipped=0.5)
    assert texts(rows) == [CLEAN[0], CLEAN[1], CLEAN[3]]
    assert (skipped.place, "encoding" in skipped.reason) == ("line 6", True)


@pytest.mark.parametrize(
    "sources",
    [['"No," she said.', "Plain."], ['"It never closes.', "Plain.", 'It is 12"', "Plain."]],
)
def test_tsv_with_no_quoting_keeps_its_quotations(tmp_path, sources):
    file = save(tmp_path / "a.tsv", "text\tsummary\n" + "".join(f"{each}\tS\n" for each in sources))
    assert [row.source for row in read(file)] == sources


def test_cells_read_as_a_spreadsheet_shows_them(tmp_path):
    file = save(tmp_path / "a.xlsx", as_xlsx([["id", "text", "summary"], [7, "== Title ==", 1984]]))
    book = openpyxl.load_workbook(file)
    book.active["A2"].number_format = "000"
    book.save(file)
    [row] = read(file)
    assert (row.columns["id"], row.source, row.summary) == ("007", "== Title ==", "1984")


def test_a_formula_gives_the_result_that_was_saved_with_it(tmp_path):
    book = zipfile.ZipFile(io.BytesIO(as_xlsx([["text", "summary"], ["a", "b"], ["c", "=B2"]])))
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w") as saved:
        for name in book.namelist():
            computed = b'<c r="B3" t="str"><f>B2</f><v>b</v></c>'
            saved.writestr(name, re.sub(rb'<c r="B3".*?</c>', computed, book.read(name)))
    assert texts(read(tmp_path / "a.xlsx")) == [("a", "b"), ("c", "b")]


def test_of_two_sheets_with_a_corpus_one_must_be_named(tmp_path):
    file = save(tmp_path / "a.xlsx", as_xlsx(CELLS, CELLS[:2]))
    with pytest.raises(InputError, match="Sheet1, Sheet2 with --sheet"):
        read(file)
    assert texts(read(file, sheet="sheet2")) == CLEAN[:1]
