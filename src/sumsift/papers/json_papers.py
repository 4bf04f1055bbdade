"""Reading S2ORC's JSON, in the layouts of its releases, and plain JSON."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sumsift.papers.paper import Paper, Table, Unreadable
from sumsift.papers.prose import clean, names_in, sections_of, year_in
from sumsift.text_files import decoded

_PARSES = ("pdf_parse", "grobid_parse", "latex_parse")
_NOT_A_PAPER = (
    "It is JSON, but not a paper. It needs `sections`, each with a `heading` and `text`, "
    "or S2ORC's `body_text`."
)


def read_json(path: Path) -> Paper:
    try:
        data = json.loads(decoded(path.read_bytes()), strict=False)
    except json.JSONDecodeError as error:
        raise Unreadable(f"It is damaged: the JSON breaks off at line {error.lineno}.") from error
    try:
        return _paper(data)
    except (AttributeError, KeyError, TypeError) as error:
        raise Unreadable(_NOT_A_PAPER) from error


def _paper(data: dict[str, Any]) -> Paper:
    about = {**data, **(data.get("metadata") or {})}
    if "sections" in data:
        paragraphs, tables = _plain(data), list(map(_flat, data.get("tables") or ()))
    else:
        parses = [data[name] for name in _PARSES if data.get(name)] or [data]
        parse = max(parses, key=lambda each: bool(each.get("body_text")))
        paragraphs, tables = _s2orc(parse, about), _s2orc_tables(parse)
    return Paper(
        title=clean(str(about.get("title") or "")),
        authors=_authors(about.get("authors") or ()),
        year=year_in(about.get("year")),
        venue=clean(str(about.get("venue") or "")),
        url=clean(str(about.get("url") or "")),
        sections=sections_of(paragraphs),
        tables=tuple(Table(text=text) for text in tables if text),
    )


def _plain(data: dict[str, Any]) -> Iterator[tuple[str, str]]:
    sections = [
        (str(each.get("heading") or ""), each.get("text") or "") for each in data["sections"]
    ]
    if isinstance(abstract := data.get("abstract"), str) and "Abstract" not in dict(sections):
        sections.insert(0, ("Abstract", abstract))
    for heading, text in sections:
        whole = text if isinstance(text, str) else "\n\n".join(text)
        # A line break parts paragraphs unless it falls inside a sentence.
        for paragraph in re.split(r"\n\s*\n|(?<=[.?!:])\s*\n(?![a-z(])", whole):
            yield heading, paragraph


def _s2orc(parse: dict[str, Any], about: dict[str, Any]) -> Iterator[tuple[str, str]]:
    abstract = parse.get("abstract") or about.get("abstract") or ()
    for paragraph in [{"text": abstract}] if isinstance(abstract, str) else abstract:
        yield "Abstract", paragraph["text"]
    for paragraph in [*(parse["body_text"] or ()), *(parse.get("back_matter") or ())]:
        heading = f"{paragraph.get('sec_num') or ''} {paragraph.get('section') or ''}"
        if not paragraph["text"].startswith("EQUATION"):
            yield heading, paragraph["text"]


def _s2orc_tables(parse: dict[str, Any]) -> list[str]:
    def rows(html: str) -> list[str]:
        cells = (re.sub(r"</td>\s*<td[^>]*>", " | ", row) for row in html.split("</tr>"))
        return [row for each in cells if (row := clean(re.sub(r"<[^<>]*>", " ", each)))]

    return [
        "\n".join([clean(entry.get("text") or ""), *rows(entry.get("content") or "")]).strip()
        for entry in (parse.get("ref_entries") or {}).values()
        if "table" in (entry.get("type"), entry.get("type_str"))
    ]


def _flat(table: Any) -> str:
    if isinstance(table, dict):
        table = list(table.values())
    if isinstance(table, list):
        return "\n".join(map(_flat, table))
    return "\n".join(map(clean, str(table).splitlines()))


def _authors(authors: Any) -> tuple[str, ...]:
    def name(author: Any) -> str:
        if isinstance(author, str):
            return author
        parts = [author.get("first"), *(author.get("middle") or ()), author.get("last")]
        return str(author.get("name") or " ".join(filter(None, parts)))

    if isinstance(authors, str):
        return names_in(authors) or (clean(authors),)
    return tuple(filter(None, map(clean, map(name, filter(None, authors)))))
