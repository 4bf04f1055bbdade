"""The XML of Yahoo! Answers (Webscope L6), from which CQASumm is made."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any

from lxml import etree

from sumsift.corpus import limits
from sumsift.corpus.formats.text import BYTE_ORDER_MARK, TextFile
from sumsift.corpus.records import Record
from sumsift.errors import InputError

_CHUNK_CHARACTERS = 1 << 16
_DECLARATIONS = re.compile(r"<\?xml[^>\n]*\?>|<!DOCTYPE[^>\[\n]*>")


def read_yahoo(text: TextFile) -> Iterator[Record]:
    found = False
    for document in _documents(text):
        found = True
        values = {
            field.tag: list(map(_text, field)) if field.tag == "nbestanswers" else _text(field)
            for field in document.iterchildren(etree.Element)
        }
        yield Record(text.name, f"line {document.sourceline}", values)
    if not found:
        raise InputError(
            f"{text.name} has no <document> element. The only XML that is read is Yahoo! Answers "
            "L6: save any other as JSON Lines or CSV."
        )


def _documents(text: TextFile) -> Iterator[Any]:
    # A root of our own admits a part cut from the whole file, and leaves no place to declare
    # entities, which could expand without end or name other files.
    parser = etree.XMLPullParser(
        ("start", "end"), resolve_entities=False, remove_comments=True, huge_tree=True
    )
    depth = waiting = 0
    with text.open() as stream:
        chunks = iter(partial(stream.read, _CHUNK_CHARACTERS), "")
        start = _DECLARATIONS.sub("", next(chunks, "").lstrip(BYTE_ORDER_MARK))
        if "<!ENTITY" in start:
            raise InputError(f"{text.name} declares XML entities, which are not read. Remove them.")
        try:
            for chunk in chain(["<corpus>", start], chunks, ["</corpus>"]):
                parser.feed(chunk)
                waiting += len(chunk)
                if waiting > limits.ROW_CHARACTERS:
                    raise limits.too_large(text.name)
                for event, element in parser.read_events():
                    depth += 1 if event == "start" else -1
                    if depth > limits.NESTING:
                        raise limits.too_deep(f"{text.name}, line {element.sourceline}")
                    if event == "end" and element.tag == "document":
                        yield element
                        _forget_before(element)
                        waiting = 0
            parser.close()
        except etree.XMLSyntaxError as error:
            if "depth" in error.msg:
                raise limits.too_deep(f"{text.name}, line {error.lineno}") from None
            raise InputError(
                f"{text.name}, line {error.lineno}: this is not valid XML, or is cut short "
                f"({error.msg.partition(', line')[0]}). Mend it there."
            ) from None


def _forget_before(element: Any) -> None:
    for each in (element, *element.iterancestors()):
        while each.getprevious() is not None:
            del each.getparent()[0]


def _text(element: Any) -> str:
    return "".join(element.itertext())
