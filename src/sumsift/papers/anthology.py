"""The ACL Anthology: its ids, its volumes, and where its files are."""

import os
import re
from dataclasses import dataclass
from typing import Any

from sumsift.errors import InputError
from sumsift.papers.download import Downloader, Unreachable
from sumsift.papers.paper import Citation, Unreadable
from sumsift.papers.prose import year_in
from sumsift.papers.xml_papers import parse_xml, text_of

_SITE = "https://aclanthology.org"
_LISTINGS = "https://raw.githubusercontent.com/acl-org/acl-anthology/master/data/xml"
_LISTING_MAX_AGE_SECONDS = 7 * 24 * 3600
_NEW_ID = re.compile(r"(\d{4}\.[a-z0-9]+)-([a-z0-9]+)(?:\.(\d+))?")
_OLD_ID = re.compile(r"([A-Z]\d\d)-(\d{4}|\d\d?)")
_BEFORE_AN_ID = re.compile(
    r"(https?://)?(www\.)?(aclanthology\.(org|info)|aclweb\.org/anthology(-new)?"
    r"|anthology\.aclweb\.org)/|(https?://(dx\.)?doi\.org/|doi:)?10\.(18653|3115)/v1/",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class AnthologyId:
    name: str
    collection: str
    volume: str
    paper: str | None
    """None for a whole volume."""


def _mirror() -> str:
    """A server that has `<id>.pdf` and `<collection>.xml`, to use in place of the Anthology."""
    return os.environ.get("SUMSIFT_ANTHOLOGY_URL", "").rstrip("/")


def pdf_url(name: str) -> str:
    return f"{_mirror() or _SITE}/{name}.pdf"


def anthology_id(text: str) -> AnthologyId | None:
    """From an id, a DOI, or the address of a paper's page or PDF or of a volume."""
    text = text.strip()
    if _BEFORE_AN_ID.match(text) or text.startswith(f"{_mirror() or _SITE}/"):
        last = re.split(r"[?#]", text)[0].rstrip("/").rpartition("/")[2]
        text = re.sub(r"(v\d)?\.(pdf|bib|xml)$", "", last)
    if new := _NEW_ID.fullmatch(text.lower()):
        return AnthologyId(new[0], new[1], new[2], new[3])
    if not (old := _OLD_ID.fullmatch(text.upper())):
        return None
    collection, number = old.groups()
    cut = 2 if _has_many_volumes(collection, number) else 1
    paper = str(int(number[cut:])) if len(number) == 4 else None
    return AnthologyId(old[0], collection, str(int(number[:cut] if paper else number)), paper)


class Anthology:
    def __init__(self, downloader: Downloader) -> None:
        self._downloader = downloader
        self._collections: dict[str, Any] = {}

    def papers(self, wanted: AnthologyId) -> dict[str, Citation]:
        """By id. Without the listing, one paper is still described by its own PDF."""
        try:
            volumes = self._collection(wanted.collection).findall("volume")
        except Unreadable:
            volumes = []
        except Unreachable:
            if wanted.paper is None:
                raise
            volumes = []
        found = {
            _name(wanted, volume, paper): paper
            for volume in volumes
            if volume.get("id") == wanted.volume
            for paper in volume.findall("paper")
            if wanted.paper in (None, paper.get("id"))
        }
        if not found and wanted.paper is None:
            raise InputError(f"The ACL Anthology has no volume {wanted.name}. Check the id.")
        listed = {name: _citation(name, paper) for name, paper in found.items()}
        return listed or {wanted.name: Citation(url=f"{_SITE}/{wanted.name}")}

    def _collection(self, name: str) -> Any:
        if name not in self._collections:
            file = self._downloader.file(
                f"{_mirror() or _LISTINGS}/{name}.xml", _LISTING_MAX_AGE_SECONDS
            )
            try:
                self._collections[name] = parse_xml(file.read_bytes())
            except Unreadable as error:
                file.unlink()
                raise Unreachable(f"The listing of {name} is not XML. Run again later.") from error
        return self._collections[name]


def _name(wanted: AnthologyId, volume: Any, paper: Any) -> str:
    if wanted.collection[0].isdigit():
        return f"{wanted.collection}-{volume.get('id')}.{paper.get('id')}"
    digits = 2 if _has_many_volumes(wanted.collection, wanted.volume) else 1
    return (
        f"{wanted.collection}-{volume.get('id').zfill(digits)}{paper.get('id').zfill(4 - digits)}"
    )


def _has_many_volumes(collection: str, number: str) -> bool:
    """Such a collection gives two of an old id's four digits to the volume, and others one."""
    return collection[0] == "W" or collection == "C69" or (collection == "D19" and number >= "5")


def _citation(name: str, paper: Any) -> Citation:
    volume = paper.getparent()
    return Citation(
        title=text_of(paper.find("title")),
        authors=tuple(
            " ".join(filter(None, (text_of(author.find(part)) for part in ("first", "last"))))
            for author in paper.findall("author")
        ),
        year=year_in(text_of(volume.find("meta/year"))),
        venue=text_of(volume.find("meta/booktitle")),
        url=f"{_SITE}/{name}",
        key=text_of(paper.find("bibkey")),
    )
