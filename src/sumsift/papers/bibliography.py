"""Reading a reference manager's export: BibTeX, or Zotero's CSV, RIS or CSL JSON."""

import csv
import io
import json
import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from sumsift.errors import InputError
from sumsift.papers.paper import Citation
from sumsift.papers.prose import clean, year_in

ENDINGS = (".bib", ".bibtex", ".csv", ".ris")

_CSV_HEADER = re.compile(r'(^|[,;\t])[ "]*title[ "]*([,;\t]|$)', re.IGNORECASE)
_ATTACHED_PDF = re.compile(r"(?:^|:)((?:[A-Za-z]:[\\/])?[^:]+\.pdf)(?=:|$)", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    citation: Citation
    links: tuple[str, ...] = ()
    """Its addresses and DOIs."""
    files: tuple[str, ...] = ()
    problem: str = ""


def entries_in(text: str, name: str) -> list[Entry]:
    ending = name.rpartition(".")[2].lower()
    read = {"csv": _csv, "ris": _ris, "json": _csl}.get(ending, _bibtex)
    try:
        entries = list(read(text))
    except (AttributeError, TypeError, ValueError, csv.Error) as error:
        raise InputError(f"{name} is not a reference list ({error}). Export it again.") from error
    if not entries:
        raise InputError(f"{name} lists no paper. Export it again, as BibTeX for example.")
    return entries


def _bibtex(text: str) -> Iterator[Entry]:
    import bibtexparser
    from bibtexparser import model
    from bibtexparser.middlewares import RemoveEnclosingMiddleware
    from bibtexparser.middlewares.names import split_multiple_persons_names

    from sumsift.papers.latex_text import latex_to_line

    def printed(markup: str) -> str:
        return latex_to_line(re.sub(r"(?<!\\)[%&#]", r"\\\g<0>", markup))

    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)
    for block in bibtexparser.parse_string(text).blocks:
        if isinstance(block, model.ParsingFailedBlock):
            if block.ignore_error_block is None:
                line = (block.start_line or 0) + 1
                problem = f"Its BibTeX entry, at line {line}, is damaged. Check its braces."
                yield Entry(Citation(key=f"line-{line}"), problem=problem)
                continue
            # A key or a field that is there twice. Its values still have their braces.
            block = (
                RemoveEnclosingMiddleware()
                .transform(bibtexparser.Library([block.ignore_error_block]))
                .blocks[0]
            )
        if isinstance(block, model.Entry):
            fields = defaultdict(str, {each.key.lower(): str(each.value) for each in block.fields})
            names = split_multiple_persons_names(clean(fields["author"]))
            citation = Citation(
                title=printed(fields["title"]),
                authors=tuple(_given_first(printed(name)) for name in names if name != "others"),
                year=year_in(fields["year"] or fields["date"]),
                venue=printed(fields["booktitle"] or fields["journal"] or fields["journaltitle"]),
                url=fields["url"].replace("\\", ""),
                key=block.key,
            )
            links = (citation.url, fields["doi"], fields["pdf"])
            yield Entry(citation, links, _pdfs(fields["file"] or fields["pdf"]))


def _csv(text: str) -> Iterator[Entry]:
    lines = text.splitlines(keepends=True)
    start = next((n for n, line in enumerate(lines) if _CSV_HEADER.search(line)), None)
    if start is None:
        raise ValueError("it has no column named Title")
    delimiter = max(",;\t", key=lines[start].count)
    for row in csv.DictReader(io.StringIO("".join(lines[start:])), delimiter=delimiter):
        fields = defaultdict(str, {clean(key).lower(): clean(row[key] or "") for key in row if key})
        if fields["title"] or fields["url"] or fields["doi"]:
            citation = Citation(
                title=fields["title"],
                authors=tuple(_given_first(name) for name in fields["author"].split(";") if name),
                year=year_in(fields["publication year"] or fields["year"]),
                venue=fields["publication title"],
                url=fields["url"],
                key=fields["key"],
            )
            yield Entry(citation, (fields["url"], fields["doi"]), _pdfs(fields["file attachments"]))


def _ris(text: str) -> Iterator[Entry]:
    for record in re.split(r"(?m)^[ \xa0]*ER[ \xa0]+[-–].*", text):
        tags = defaultdict(list)
        for tag, value in re.findall(r"(?m)^[ \xa0]*([A-Z][A-Z0-9])[ \xa0]+[-–](.*)", record):
            tags[tag].append(clean(value))
        if tags:
            citation = Citation(
                title=" ".join(tags["TI"] or tags["T1"]),
                authors=tuple(map(_given_first, tags["AU"] or tags["A1"])),
                year=year_in(tags["PY"] or tags["Y1"] or tags["DA"]),
                venue=" ".join(tags["T2"] or tags["C3"] or tags["JO"]),
                url="".join(tags["UR"][:1]),
                key="".join(tags["ID"][:1]),
            )
            yield Entry(citation, (*tags["UR"], *tags["DO"]), _pdfs(";".join(tags["L1"])))


def _csl(text: str) -> Iterator[Entry]:
    for item in json.loads(text):
        names = (
            name.get("literal") or f"{name.get('given', '')} {name.get('family', '')}"
            for name in item.get("author") or ()
        )
        key = str(item.get("citation-key") or item.get("id") or "")
        citation = Citation(
            title=clean(item.get("title") or ""),
            authors=tuple(map(clean, names)),
            year=year_in(item.get("issued")),
            venue=clean(item.get("container-title") or ""),
            url=item.get("URL") or "",
            key=key.rpartition("/")[2],
        )
        yield Entry(citation, (citation.url, item.get("DOI") or ""))


def _given_first(name: str) -> str:
    family, *rest = name.split(",")
    return clean(" ".join([*rest[-1:], family, *rest[:-1]]))


def _pdfs(field: str) -> tuple[str, ...]:
    """Zotero writes `label:path:type`, JabRef and Mendeley `:path:type`, and others the path."""
    plain = re.sub(r"\\([:_&\\])|\{\\(_)\}", r"\1\2", field.replace("$\\backslash$", ""))
    paths = (
        unquote(part[7:]) if part.startswith("file://") else part
        for part in map(str.strip, plain.split(";"))
        if not part.startswith("http")
    )
    return tuple(match for path in paths for match in _ATTACHED_PDF.findall(path)[-1:])
