"""Reading GROBID's TEI, and the XML of the CL-SciSumm corpus."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lxml import etree

from sumsift.papers.paper import Paper, Section, Sentence, Table, Unreadable
from sumsift.papers.prose import clean, is_references, sentences_of, year_in


def parse_xml(data: bytes) -> Any:
    """The root, without namespaces. No entity is expanded, and no DTD or other file is opened."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False)
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise Unreadable(f"It is damaged: the XML breaks off at line {error.lineno}.") from error
    etree.strip_elements(root, etree.Entity, etree.Comment, etree.PI, with_tail=False)
    for element in root.iter(etree.Element):
        element.tag = etree.QName(element).localname
    return root


def text_of(element: Any) -> str:
    return "" if element is None else clean("".join(element.itertext()))


def read_xml(path: Path) -> Paper:
    root = parse_xml(path.read_bytes())
    if root.tag == "PAPER":
        return _scisumm(root)
    if root.tag != "TEI":
        raise Unreadable(f"It is XML, but not GROBID's TEI: its root is <{root.tag}>.")
    return _tei(root)


def _tei(root: Any) -> Paper:
    tables = tuple(map(_table, root.iterfind(".//figure[@type='table']")))
    for mark in root.findall(".//ref[@type='foot']"):
        mark.text = ""
    for sentence in root.iter("s"):
        sentence.tail = f" {sentence.tail or ''}"
    etree.strip_elements(root, "figure", "note", with_tail=False)
    abstract = _section("Abstract", root.findall("teiHeader//abstract//p"))
    sections = [abstract, *_divisions(root)]
    names = root.iterfind("teiHeader//sourceDesc//author/persName")
    dates = root.findall("teiHeader/fileDesc//date")
    return Paper(
        title=text_of(root.find("teiHeader//titleStmt/title")),
        authors=tuple(" ".join(map(text_of, name.iter("forename", "surname"))) for name in names),
        year=year_in(" ".join(date.get("when") or text_of(date) for date in dates)),
        venue=text_of(root.find("teiHeader//monogr/title")),
        sections=tuple(each for each in sections if each.sentences),
        tables=tables,
    )


def _divisions(root: Any) -> Iterator[Section]:
    heading = ""
    for division in root.xpath("text/body | text/body//div | text/back//div"):
        if (head := division.find("head")) is not None:
            heading = clean(f"{head.get('n', '')} {text_of(head)}")
        if division.get("type") != "references" and not is_references(heading):
            yield _section(heading, division.xpath("p | list/item"))


def _section(heading: str, paragraphs: list[Any]) -> Section:
    """GROBID marks sentences and their pages only when it is asked to."""
    units = [unit for paragraph in paragraphs for unit in paragraph.findall("s") or [paragraph]]
    sentences = (
        Sentence(text=text, page=_page(unit))
        for unit in units
        for text in sentences_of(text_of(unit))
    )
    return Section(heading=heading, sentences=tuple(sentences))


def _page(element: Any) -> int | None:
    page = element.get("coords", "").partition(",")[0]
    return int(page) if page.isdecimal() else None


def _table(figure: Any) -> Table:
    caption = f"{text_of(figure.find('head'))} {text_of(figure.find('figDesc'))}".strip()
    rows = [" | ".join(map(text_of, row)) for row in figure.iter("row")]
    text = "\n".join([caption, *(rows or [text_of(figure.find("table"))])])
    return Table(text=text.strip(), page=_page(figure))


def _scisumm(root: Any) -> Paper:
    sections = (
        _section(clean(part.get("title", "Abstract")), part.findall(".//S"))
        for part in root.iter("ABSTRACT", "SECTION")
    )
    return Paper(
        title=text_of(root.find("S")), sections=tuple(each for each in sections if each.sentences)
    )
