import json
import shutil
import time

import pytest

import sumsift
from sumsift.papers.anthology import anthology_id
from sumsift.papers.cache import Cache
from sumsift.papers.download import Downloader, Unreachable
from tests.support.needs import shared
from tests.support.papers import PARSER, TAGGER, anthology, column, write_json, write_pdf


@pytest.fixture
def waits(monkeypatch):
    """The pauses that were asked for. None is made."""
    asked = []
    monkeypatch.setattr(time, "sleep", asked.append)
    return asked


@pytest.fixture
def server(monkeypatch, tmp_path, waits):
    formats = shared("data/papers/formats")
    files = [*formats.glob("pdf/**/*.pdf"), *formats.glob("anthology-xml/*.xml")]
    with anthology({file.name: file for file in files}) as server:
        monkeypatch.setenv("SUMSIFT_ANTHOLOGY_URL", server.url)
        monkeypatch.setenv("SUMSIFT_CACHE", str(tmp_path / "cache"))
        yield server


def ids(*papers):
    return [row.id for row in sumsift.read_papers(papers)]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("P19-1007", ("P19", "1", "7")),
        ("W03-0423", ("W03", "4", "23")),
        ("D19-5801", ("D19", "58", "1")),
        ("https://www.aclweb.org/anthology/P/P19/P19-1007v2.pdf", ("P19", "1", "7")),
        ("https://doi.org/10.18653/v1/p19-1007", ("P19", "1", "7")),
        ("https://aclanthology.org/2020.sigmorphon-1.12/", ("2020.sigmorphon", "1", "12")),
        ("https://aclanthology.org/volumes/2020.sigmorphon-1/", ("2020.sigmorphon", "1", None)),
        ("W03-04", ("W03", "4", None)),
        ("P19-1007.pdf", None),
        ("https://example.org/P19-1007", None),
    ],
)
def test_anthology_ids(text, parts):
    found = anthology_id(text)
    assert (found and (found.collection, found.volume, found.paper)) == parts


def test_a_paper_is_downloaded_once_and_described_by_the_listing(server):
    for _ in range(2):
        [row] = sumsift.read_papers(["W03-0432", "https://aclanthology.org/W03-0432.pdf"])
    assert (row.id, row.paper.authors) == ("W03-0432", ("Casey Whitelaw", "Jon Patrick"))
    assert "Natural Language Learning" in row.paper.venue
    assert server.asked == ["W03.xml", "W03-0432.pdf"]


def test_a_volume_has_a_row_for_each_paper_even_a_missing_one(server):
    rows = sumsift.read_papers("W03-04")
    assert [row.id for row in rows] == [f"W03-04{n:02}" for n in range(1, 36)]
    assert [row.id for row in rows if not row.problem] == ["W03-0423", "W03-0432"]
    assert "There is nothing at" in rows[0].problem
    with pytest.raises(sumsift.InputError, match="has no volume W03-99"):
        sumsift.read_papers("W03-99")


def test_retries_wait_longer_each_time_and_as_long_as_the_server_asks(server, waits):
    server.mishaps["W03-0432.pdf"] = [503, "silence", 429]
    file = Downloader(Cache.at(), silence_seconds=0.5).file(f"{server.url}/W03-0432.pdf")
    assert file.read_bytes() == server.files["W03-0432.pdf"].read_bytes()
    assert waits == pytest.approx([0, 1, 2, 7], abs=0.4)


def test_a_failed_download_is_not_kept_and_a_failing_server_is_left_alone(server):
    downloader = Downloader(Cache.at())
    server.mishaps["W03-0432.pdf"] = [500] * 12
    for _ in range(5):
        with pytest.raises(Unreachable, match="Run again later"):
            downloader.file(f"{server.url}/W03-0432.pdf")
    assert len(server.asked) == 12
    assert ids("W03-0432") == ["W03-0432"]


EXPORTS = {
    "a.bib": r"""@string{v = "A Venue"}
@article{lee, title = {A {T}agger}, author = {L\'ee, Ann and Bo Ng}, year = 2019, journal = v,
  file = {Full Text:files/1/mine.pdf:application/pdf;Snapshot:files/1/a.html:text/html}}
@misc{w, title = "Linked", url = {http://aclweb.org/anthology/W03-0432}}
@misc{none, title = {Nowhere}, title = {Nowhere}}""",
    "a.csv": """Key;Publication Year;Author;Title;Publication Title;Url;File Attachments
lee;2019;"Lée, Ann; Ng, Bo";A Tagger;A Venue;;files/1/mine.pdf
w;;;Linked;;https://aclanthology.org/W03-0432/;
none;;;Nowhere;;;""",
    "a.ris": """TY  - JOUR\nID  - lee\nTI  - A Tagger\nAU  - Lée, Ann\nAU  - Ng, Bo\nPY  - 2019
T2  - A Venue\nL1  - files/1/mine.pdf\nER  - \n
TY  - CONF\nTI  - Linked\nUR  - https://aclanthology.org/W03-0432\nER  -
TY  - CONF\nID  - none\nTI  - Nowhere\nER  -""",
}


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_leads_to_attached_files_and_to_the_anthology(server, tmp_path, name):
    (tmp_path / "files/1").mkdir(parents=True)
    write_pdf(tmp_path / "files/1/mine.pdf", column(TAGGER))
    (tmp_path / name).write_text(EXPORTS[name])
    mine, linked, nowhere = sumsift.read_papers(tmp_path / name)
    assert (mine.id, mine.paper.key, mine.paper.title) == ("mine", "lee", "A Tagger")
    assert (mine.paper.authors, mine.paper.year) == (("Ann Lée", "Bo Ng"), 2019)
    assert (mine.paper.venue, len(mine.paper.sentences)) == ("A Venue", 4)
    assert (linked.id, linked.paper.title, linked.problem) == ("W03-0432", "Linked", "")
    assert (nowhere.id, nowhere.paper.title) == ("none", "Nowhere")
    assert "no PDF attached" in nowhere.problem


def test_csl_json(server, tmp_path):
    item = {"id": "w", "title": "Linked", "DOI": "10.3115/v1/W03-0432", "issued": {"raw": "2003"}}
    (tmp_path / "zotero.json").write_text(json.dumps([item]))
    [row] = sumsift.read_papers(tmp_path / "zotero.json")
    assert (row.id, row.paper.title, row.paper.key, row.problem) == ("W03-0432", "Linked", "w", "")


def test_a_hand_kept_bibliography_loses_no_entry(server):
    path = shared("data/papers/formats/bibtex/tac2014.bib")
    rows = sumsift.read_papers([path, "W03-0432"])
    assert len(rows) == 1 + sum(line.startswith("@") for line in path.read_text().splitlines())
    assert all(row.paper.title for row in rows)


def test_two_files_of_one_name_get_distinct_ids_in_any_order(tmp_path):
    one, other = (
        write_json(tmp_path / "a/p.json", TAGGER),
        write_json(tmp_path / "b/p.json", PARSER),
    )
    assert ids(one, other) == ids(other, one)[::-1] == ["a/p", "b/p"]
    (tmp_path / "a/p.txt").write_text("Another paper altogether, in plain text.")
    assert ids(tmp_path / "a") == ["p.json", "p.txt"]


def test_one_paper_given_twice_gets_one_row(tmp_path):
    title = "A Tagger for Newswire Articles"
    paper = write_json(tmp_path / "a/p.json", TAGGER, title)
    shutil.copytree(tmp_path / "a", tmp_path / "b")
    shutil.copy(paper, tmp_path / "p (1).json")
    (tmp_path / "as text.md").write_text(f"# {title.upper()}\n\n{TAGGER[0]}")
    assert ids(tmp_path, paper, paper) == ["p"]
    write_json(tmp_path / "revised.json", TAGGER[:3], title)
    assert ids(tmp_path) == ["p", "revised"]


def test_a_folder_gives_its_papers_and_nothing_else(tmp_path):
    write_json(tmp_path / "deep/er/p.json", TAGGER)
    write_json(tmp_path / ".hidden/q.json", PARSER)
    (tmp_path / "main.tex").write_text(r"\documentclass{article} \input{part}")
    (tmp_path / "part.tex").write_text("The first wording.")
    (tmp_path / "photo.png").write_text("")
    (tmp_path / "README.md").write_text("These are my papers.")
    (tmp_path / "columns.json").write_text('{"aspects": ["Data"]}')
    for ending in ("json", "md", "tex"):
        sumsift.write_matrix(
            sumsift.build_matrix(tmp_path, ["Data"], sumsift.MethodSettings(method="greedy")),
            tmp_path / f"out.{ending}",
        )
    (tmp_path / "part.tex").write_text("The second wording.")
    first, second = sumsift.read_papers(tmp_path)
    assert (first.id, second.id) == ("p", "main")
    assert second.paper.sentences[0].text == "The second wording."


def test_the_cache_saves_reading_and_may_be_damaged(tmp_path, monkeypatch):
    paper, cache = write_json(tmp_path / "papers/p.json", TAGGER), tmp_path / "cache"
    rows = sumsift.read_papers(paper, cache=cache)
    with monkeypatch.context() as patch:
        patch.delattr("sumsift.pipeline.matrix.files.read_paper")
        assert sumsift.read_papers(paper, cache=cache) == rows
    next(cache.rglob("*.json")).write_text("{")
    assert sumsift.read_papers(paper, cache=cache) == rows
    assert list(paper.parent.iterdir()) == [paper]
