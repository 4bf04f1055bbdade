import json

import pytest

from sumsift.papers.paper import Unreadable
from sumsift.papers.reading import read_paper
from tests.support.needs import shared

TITLE, AUTHORS = "A Tagger for Cafés", ("Ada Byron", "Zoë Lee")
FIRST, SECOND = "We follow Lee et al. in using features, e.g. Brown clusters.", "It is 5% better."

ONE_PAPER = {
    "a.tei.xml": f"""<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
        <titleStmt><title>{TITLE}</title></titleStmt><sourceDesc>
        <author><persName><forename>Ada</forename><surname>Byron</surname></persName></author>
        <author><persName><forename>Zoë</forename><surname>Lee</surname></persName></author>
        </sourceDesc></fileDesc></teiHeader><text><body><div><head>Method</head>
        <p>{FIRST}<ref type="foot">1</ref> {SECOND}</p></div><note>A footnote.</note>
        <figure type="table"><table><row><cell>CRF</cell><cell>91.2</cell></row></table></figure>
        </body></text></TEI>""",
    "plain.json": json.dumps(
        {
            "title": TITLE,
            "authors": AUTHORS,
            "sections": [
                {"heading": "Method", "text": f"{FIRST} {SECOND}"},
                {"heading": "References", "text": "Ann Lee. 2019. Cited."},
            ],
            "tables": ["CRF | 91.2"],
        }
    ),
    "s2orc.json": json.dumps(
        {
            "title": TITLE,
            "authors": [{"first": "Ada", "last": "Byron"}, {"first": "Zoë", "last": "Lee"}],
            "pdf_parse": {
                "body_text": [{"section": "Method", "text": f"{FIRST} {SECOND}"}],
                "ref_entries": {
                    "T": {"type_str": "table", "content": "<tr><td>CRF</td><td>91.2</td></tr>"}
                },
            },
        }
    ),
    "a.tex": r"""\documentclass{article}
\newcommand{\kind}[1]{#1 clusters}
\title{A Tagger for Caf\'es}\author{Ada Byron \\ Example University \and Zo\"e Lee}
\begin{document}\maketitle
\section{Method}\label{method}
We follow Lee et al.\ in using \emph{features}~\cite{lee}, % a comment
\begin{table}\begin{tabular}{lr} CRF & 91.2 \\ \end{tabular}\end{table}
e.g.\ \kind{Brown}.\footnote{A footnote.} It is 5\% better.
\end{document}""",
    "a.md": f"""# {TITLE}

Ada Byron and Zoë Lee

## Method

We follow [Lee et al.](lee.html) in using *features*,
e.g. Brown clusters.[^1] {SECOND}

| CRF | 91.2 |
|---|---|

[^1]: A footnote.

## References

Ann Lee. 2019. Cited.
""",
    "a.txt": f"""{TITLE}
Ada Byron and Zoë Lee

Method

We follow Lee et al. in using fea-
tures, e.g. Brown clusters. It is
5% better.

References

Ann Lee. 2019. Cited.
""",
}


def read(folder, name, text, encoding="utf-8"):
    (folder / name).write_text(text, encoding=encoding, newline="")
    return read_paper(folder / name)


def texts(paper):
    return [sentence.text for sentence in paper.sentences]


@pytest.mark.parametrize("name", ONE_PAPER)
def test_every_format_gives_the_same_paper(tmp_path, name):
    paper = read(tmp_path, name, ONE_PAPER[name])
    assert (paper.title, paper.authors, texts(paper)) == (TITLE, AUTHORS, [FIRST, SECOND])
    assert [section.heading for section in paper.sections] == ["Method"]
    assert [table.text for table in paper.tables] == ([] if name == "a.txt" else ["CRF | 91.2"])


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.tex", "plain.json"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, name, encoding):
    saved = read(tmp_path, name, ONE_PAPER[name].replace("\n", "\r\n"), encoding)
    assert saved == read(tmp_path, name, ONE_PAPER[name])


def test_ligatures_and_loose_accents_are_mended(tmp_path):
    assert texts(read(tmp_path, "a.txt", "The ﬁrst cafe\u0301 is ﬂat.")) == [
        "The first café is flat."
    ]


def test_text_without_full_stops_is_cut_between_words(tmp_path):
    parts = texts(read(tmp_path, "a.txt", "some words " * 500))
    assert (len(parts), " ".join(parts)) == (3, ("some words " * 500).strip())


def test_an_xml_entity_opens_no_file(tmp_path):
    (tmp_path / "private.txt").write_text("PRIVATE")
    declared = f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'
    text = declared + ONE_PAPER["a.tei.xml"].replace("It is", "It &x;is")
    assert texts(read(tmp_path, "a.tei.xml", text)) == [FIRST, SECOND]


def test_a_run_of_spaces_in_latex_is_passed_once(tmp_path):
    assert texts(read(tmp_path, "a.tex", f"Its own{' ' * 300_000}words .")) == ["Its own words."]


def test_latex_takes_in_only_files_of_its_own_folder(tmp_path):
    (folder := tmp_path / "paper" / "parts").mkdir(parents=True)
    (tmp_path / "private.tex").write_text("Private words.")
    (folder / "own.tex").write_text(r"Its own words. \input{parts/own}")
    (folder / "link.tex").symlink_to(tmp_path / "private.tex")
    names = ["parts/own", "../private", tmp_path / "private.tex", "parts/link", "missing"]
    text = "".join(rf"\input{{{name}}} " for name in names)
    assert texts(read(folder.parent, "a.tex", text)) == ["Its own words."]


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("a.json", '{"title": "A', "JSON breaks off at line 1"),
        ("a.json", '{"rows": []}', "not a paper"),
        ("a.json", "[" * 100_000, "damaged"),
        ("a.xml", "<TEI>\n<text>", "XML breaks off at line 2"),
        ("a.xml", "<html/>", "not GROBID's TEI"),
        ("a.tex", r"\section{Never closed", "brace is never closed"),
        ("a.tex", r"\def\a{" + r"\a word " * 99 + r"} \a", "too large"),
        ("a.tex", "Words " + "{" * 5000, "nested too deeply"),
        ("a.md", "# Only a title", "no running text"),
        ("a.docx", "PK", "format is not one of"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unreadable_file_says_why(tmp_path, name, text, reason):
    with pytest.raises(Unreadable, match=reason):
        read(tmp_path, name, text)


@pytest.mark.parametrize(
    ("name", "title", "words"),
    [
        ("tei/S16-1186.tei.xml", "CMU at SemEval-2016", "We present improvements to the JAMR"),
        ("s2orc/N18-3011.json", "Construction of the", "We describe a deployed scalable"),
        ("s2orc/release-20190928-10002293.json", "Antimicrobial", "Apical periodontitis is an"),
        ("s2orc/release-20200705-18980380.json", "", "This technical note studies"),
        ("s2orc/release-20210101-f2235cd2.json", "M P RA", "La reorientación"),
        ("latex/2004.14974/emnlp2020.tex", "Fact or Fiction", "Despite the small size of SciFact"),
        ("text/S18-1146.txt", "Apollo at", "It is a rule-based system"),
        ("scisumm-xml/W03-0419.xml", "Introduction To", "Named entities are phrases"),
    ],
)
def test_real_files(name, title, words):
    paper = read_paper(shared(f"data/papers/formats/{name}"))
    assert paper.title.startswith(title)
    assert any(text.startswith(words) for text in texts(paper))
