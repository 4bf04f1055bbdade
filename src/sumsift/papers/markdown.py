"""Reading Markdown."""

import re
from pathlib import Path
from typing import Any

import yaml
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from sumsift.papers.paper import Citation, Paper, Table
from sumsift.papers.prose import clean, is_usual_heading, names_in, sections_of, year_in
from sumsift.text_files import decoded

_FRONT_MATTER = re.compile(r"---\n(.{0,10000}?)\n(?:---|\.\.\.)\n", re.DOTALL)
_FOOTNOTE = re.compile(r"^\[\^[^\]\n]{1,40}\]:.*|\[\^[^\]\n]{1,40}\]", re.MULTILINE)


def read_markdown(path: Path) -> Paper:
    text, declared = decoded(path.read_bytes()).replace("\xa0", " "), Citation()
    if front := _FRONT_MATTER.match(text):
        text, declared = text[front.end() :], _declared(front.group(1))
    parser = MarkdownIt("commonmark").enable("table")
    title, authors, heading = declared.title, declared.authors, ""
    paragraphs: list[tuple[str, str]] = []
    tables = []
    for node in SyntaxTreeNode(parser.parse(_FOOTNOTE.sub("", text))).walk():
        if node.type == "heading":
            if title or heading or paragraphs or is_usual_heading(_text(node)):
                heading = _text(node)
            else:
                title = _text(node)
        elif node.type == "table":
            rows = (row.children for part in node.children for row in part.children)
            tables.append(Table(text="\n".join(" | ".join(map(_text, row)) for row in rows)))
        elif node.type == "paragraph":
            if title and not (authors or heading or paragraphs) and names_in(_text(node)):
                authors = names_in(_text(node))
            else:
                paragraphs.append((heading, _text(node)))
    return Paper(
        title=title,
        authors=authors,
        year=declared.year,
        sections=sections_of(paragraphs),
        tables=tuple(tables),
    )


def _text(node: SyntaxTreeNode) -> str:
    def pieces(node: SyntaxTreeNode) -> str:
        if node.type in ("text", "code_inline"):
            return node.content
        if node.type in ("softbreak", "hardbreak"):
            return " "
        return "" if node.type == "image" else "".join(map(pieces, node.children))

    return clean(pieces(node))


def _declared(front_matter: str) -> Citation:
    try:
        fields: Any = yaml.load(front_matter, yaml.BaseLoader)
    except yaml.YAMLError:
        return Citation()
    if not isinstance(fields, dict):
        return Citation()
    plain = {key: value for key, value in fields.items() if isinstance(value, str)}
    authors = fields.get("authors") or fields.get("author") or ()
    listed = names_in(authors) if isinstance(authors, str) else authors
    return Citation(
        title=clean(plain.get("title", "")),
        authors=tuple(clean(name) for name in listed if isinstance(name, str)),
        year=year_in(plain.get("year") or plain.get("date")),
    )
