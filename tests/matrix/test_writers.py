import csv
import subprocess

import openpyxl
import pytest
from markdown_it import MarkdownIt

import sumsift
from sumsift.matrix.table import Cell, Entry, Evidence, Matrix
from tests.support.needs import program

FORMULA = "=SUM(1,2) is how the paper starts"
MARKUP = r"<img src=x onerror=document.title=1></template> *a* | [b](c) \input{d} 5% & $_^~#{"


def cell(text):
    evidence = Evidence(quote=text, section="2 Method", page=3, before="Before it.")
    return Cell(text=text, evidence=(evidence,))


@pytest.fixture
def matrix():
    names = ["@Approach", "Title"]
    return Matrix(
        papers=(
            Entry(id="b c", title=MARKUP, authors=("Zoë Lee", "A, B, C, and D"), year=2020),
            Entry(id="B-c", title="A Tagger", year=2003, url="javascript:void(0)"),
            Entry(id="scan", title="scan", key="mine:2020", problem="It is probably a scan."),
        ),
        aspects=tuple(sumsift.Aspect(name=name) for name in names),
        cells={
            "b c": dict(zip(names, [cell(FORMULA), cell(MARKUP)], strict=True)),
            "B-c": dict(zip(names, [cell("A tagger."), cell("β ≤ 3 in 日本語")], strict=True)),
            "scan": dict.fromkeys(names, Cell()),
        },
    )


def written(matrix, path):
    sumsift.write_matrix(matrix, path)
    return path


def test_json_reads_back_the_same(matrix, tmp_path):
    assert Matrix.model_validate_json(written(matrix, tmp_path / "m.json").read_bytes()) == matrix


def test_csv_holds_no_formula(matrix, tmp_path):
    with written(matrix, tmp_path / "m.csv").open(encoding="utf-8-sig") as file:
        header, first, _, scan = csv.reader(file)
    assert header[:-1] == ["id", "paper title", "authors", "year", "'@Approach", "Title", "problem"]
    assert first[4:6] == [f"'{FORMULA}", MARKUP]
    assert scan[-2] == "It is probably a scan."


def test_xlsx_holds_no_formula_and_lists_the_evidence(matrix, tmp_path):
    book = openpyxl.load_workbook(written(matrix, tmp_path / "m.xlsx"))
    assert book["Matrix"]["F2"].value == FORMULA
    assert {it.data_type for sheet in book for row in sheet for it in row} == {"s", "n"}
    assert [it.value for it in book["Evidence"][2]][:5] == [
        "b c",
        "@Approach",
        FORMULA,
        "2 Method",
        3,
    ]


def test_markdown_shows_markup_as_text(matrix, tmp_path):
    tokens = MarkdownIt().enable("table").parse(written(matrix, tmp_path / "m.md").read_text())
    cells = [token.children for token in tokens if token.type == "inline"]
    assert len(cells) == 4 * 3
    assert "".join(part.content for part in cells[5]) == f"{MARKUP} (2 Method, page 3)"


def test_the_users_own_bibliography_is_not_overwritten(matrix, tmp_path):
    (tmp_path / "review.bib").write_text("@misc{mine}")
    for _ in range(2):
        files = sumsift.write_matrix(matrix, tmp_path / "review.tex")
    assert (tmp_path / "review.bib").read_text() == "@misc{mine}"
    assert files[1] == str(tmp_path / "review-2.bib")
    assert r"\bibliography{review-2}" in (tmp_path / "review.tex").read_text()


@pytest.mark.slow
def test_latex_compiles_with_every_citation_whatever_the_characters(matrix, tmp_path):
    codes = [*range(0x20, 0x530), *range(0x1E00, 0x2300), 0x27E8, 0x27E9, 0xFB01, 0x1D44E, 0x1F600]
    for at in range(0, len(codes), 300):
        aspect = sumsift.Aspect(name=f"From {at}")
        matrix.aspects += (aspect,)
        for row in matrix.cells.values():
            row[aspect.name] = cell(" ".join(map(chr, codes[at : at + 300])))
    written(matrix, tmp_path / "m.tex")
    latex = [
        program("pdflatex", "needs LaTeX; run ops/install-test-tools.sh"),
        "-halt-on-error",
        "m",
    ]
    for command in (latex, ["bibtex", "m"], latex, latex):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, stdin=subprocess.DEVNULL)
        assert done.returncode == 0, done.stdout[-1500:].decode(errors="replace")
    assert b"undefined" not in done.stdout
    assert (tmp_path / "m.bbl").read_text().count(r"\bibitem") == 3
    assert r"\cite{mine:2020}" in (tmp_path / "m.tex").read_text()


@pytest.mark.parametrize("width", [1280, 390])
def test_the_page_sorts_filters_and_opens_a_cell(matrix, tmp_path, browser, width):
    page, events = browser.new_page(viewport={"width": width, "height": 800}), []
    for kind in ("request", "pageerror", "console"):
        page.on(kind, lambda event: events.append(event))
    page.goto(written(matrix, tmp_path / "m.html").as_uri())

    def shown():
        return [text.split()[-1] for text in page.locator("tbody th:visible").all_inner_texts()]

    page.get_by_role("button", name="Year").click()
    assert shown() == ["B-c", "c", "scan"]
    page.get_by_role("button", name="Year").click()
    assert shown() == ["c", "B-c", "scan"]
    page.get_by_label("Filter").fill("ZOE starts")
    assert (shown(), page.locator("#count").inner_text()) == (["c"], "1")

    page.get_by_role("button", name="onerror").press("Enter")
    passage = page.get_by_role("dialog")
    assert passage.locator("mark").inner_text() == MARKUP
    assert "2 Method, page 3\nBefore it." in passage.inner_text()
    page.keyboard.press("Escape")
    assert not passage.is_visible()
    assert page.locator("img, a").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert len(events) == 1  # the request for the page itself
