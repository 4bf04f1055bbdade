import hashlib

import pypdfium2 as pdfium
import pytest

from benchmarks.pdf_sentences import measure
from sumsift.papers.hyphens import Hyphens
from sumsift.papers.paper import Unreadable
from sumsift.papers.reading import read_paper
from tests.support.needs import shared
from tests.support.papers import column, write_pdf

LEFT = [
    "We follow Lee et al. (2019) in using simple fea-",
    "tures, e.g. Brown clusters, for all the languages.",
    "The second sentence starts in the left column and",
    "runs on past a footnote at the foot of that column",
]
RIGHT = [
    "and past a caption to end in the right one. A third",
    "sentence starts on the first page of the paper and",
]


def bold(text, y, size=12, x=72):
    return column([text], x, y, size, "Times-Bold")


@pytest.fixture(scope="module")
def paper(tmp_path_factory):
    def furniture(number):
        return [*column([f"Journal of Examples {number}"], y=50), *column([str(number)], 295, 800)]

    first = [
        # The right column is drawn first.
        *column(["Figure 1: A caption in the middle of a sentence."], 310, 200),
        *column(RIGHT, 310, 240),
        *bold("A Study of Columns and Pages", 100, size=16, x=190),
        *bold("Ada Byron and Alan Turing", 130, x=225),
        *bold("1 Introduction", 200),
        *column(LEFT, y=220),
        *column(["1 A footnote that says something else."], y=760, size=8),
    ]
    second = [
        *column(["ends on the second, after the running head there."]),
        *bold("2 Results", 150),
        *column(["The results are on the second page of the paper."], y=170),
        *bold("References", 200),
        *column(["Ann Lee. 2019. A paper that is only cited here."], y=220),
    ]
    path = tmp_path_factory.mktemp("pdf") / "a.pdf"
    return read_paper(write_pdf(path, first + furniture(1), second + furniture(2)))


def test_sentences_run_on_past_columns_pages_and_all_that_is_not_text(paper):
    assert [(each.text, each.page) for each in paper.sentences] == [
        (
            "We follow Lee et al. (2019) in using simple features, e.g. Brown clusters, for all "
            "the languages.",
            1,
        ),
        (f"{LEFT[2]} {LEFT[3]} and past a caption to end in the right one.", 1),
        (f"A third {RIGHT[1]} ends on the second, after the running head there.", 1),
        ("The results are on the second page of the paper.", 2),
    ]


def test_title_authors_and_headings(paper):
    assert paper.title == "A Study of Columns and Pages"
    assert paper.authors == ("Ada Byron", "Alan Turing")
    assert [section.heading for section in paper.sections] == ["1 Introduction", "2 Results"]


@pytest.mark.parametrize(
    ("line", "following", "joined"),
    [
        ("we un-", "derstand", "we understand"),
        ("a pattern-", "based way", "a pattern-based way"),
        ("we fine-", "tune", "we fine-tune"),
        ("a data-", "set", "a dataset"),
        ("pre-", "and post-editing", "pre- and post-editing"),
        ("CoNLL-", "2003", "CoNLL-2003"),
    ],
)
def test_a_hyphen_stays_only_where_it_belongs(line, following, joined):
    hyphens = Hyphens(["Others fine-tune on a dataset, which is a set of data."])
    assert "".join(hyphens.pieces([line, following])) == joined


@pytest.mark.parametrize(
    "lines",
    [
        ["Hello world."],
        ["We use a tagger.", "It is trained on a large corpus of news.", "Accuracy is 91.2."],
        [
            "Our data comes from the news.",
            "We tag it.",
            "The tagger is a conditional random field.",
        ],
    ],
)
def test_a_page_of_plain_lines_loses_none(tmp_path, lines):
    paper = read_paper(write_pdf(tmp_path / "a.pdf", column(lines)))
    assert [sentence.text for sentence in paper.sentences] == lines


def test_a_real_paper_has_its_accents_and_none_of_its_footnotes():
    paper = read_paper(shared("data/papers/formats/pdf/semeval-2018-task9/S18-1116.pdf"))
    text = " ".join(each.text for each in paper.sentences)
    assert "(Halskov and Barrière, 2008)" in text
    assert "using the Adam optimizer (Kingma and Ba, 2014)" in text
    for aside in ("Different ways of selecting the negative", "Proceedings of", "Table 1:", "ﬁ"):
        assert aside not in text
    assert paper.year == 2018
    assert paper.tables[0].text.startswith("Table 1:")


def test_nine_in_ten_of_grobids_sentences_come_out_whole():
    total = measure(shared("data/papers/formats"))["total"]
    assert total["sentences"] > 400
    assert total["whole"] >= 0.9 * total["sentences"]


def locked(path):
    """A standard security handler whose hashes match no empty password."""
    key = hashlib.sha256(b"secret").hexdigest()
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>/Root".encode()
    head, _, tail = write_pdf(path, column(LEFT)).read_bytes().rpartition(b"/Root")
    path.write_bytes(head + lock + tail)


def scanned(path):
    document = pdfium.PdfDocument.new()
    page, image = document.new_page(595, 842), pdfium.PdfImage.new(document)
    image.set_bitmap(pdfium.PdfBitmap.new_native(8, 8, pdfium.raw.FPDFBitmap_BGR))
    page.insert_obj(image)
    page.gen_content()
    document.save(path)


def huge(path):
    with path.open("wb") as file:
        file.truncate(101 << 20)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (scanned, "probably a scan"),
        (locked, "locked with a password"),
        (
            lambda path: path.write_bytes(write_pdf(path, column(LEFT)).read_bytes()[:300]),
            "damaged",
        ),
        (lambda path: path.write_bytes(b""), "empty"),
        (lambda path: write_pdf(path, *[[]] * 1001), "1,001 pages"),
        (huge, "101 MB"),
    ],
)
def test_an_unreadable_pdf_says_why(tmp_path, make, reason):
    make(tmp_path / "a.pdf")
    with pytest.raises(Unreadable, match=reason):
        read_paper(tmp_path / "a.pdf")
