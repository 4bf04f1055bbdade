"""From what a user names to the papers' files: paths, folders, s3://, the Anthology, exports."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePosixPath

from sumsift.errors import InputError
from sumsift.matrix.writers.formats import is_a_matrix
from sumsift.papers import bibliography
from sumsift.papers.anthology import Anthology, AnthologyId, anthology_id, pdf_url
from sumsift.papers.download import Downloader
from sumsift.papers.latex_source import is_main_file
from sumsift.papers.paper import Citation
from sumsift.papers.prose import clean
from sumsift.papers.reading import FORMATS, ending_of
from sumsift.papers.rows import Label
from sumsift.paths import scratch_folder
from sumsift.store.locations import is_remote, open_folder, split_location
from sumsift.text_files import decoded

MOST_PAPERS = 5000

_MOST_EXPORT_BYTES = 50 << 20
_START_BYTES = 1 << 16
_ASPECTS = re.compile(rb'"aspects"\s*:\s*\[')
# Hidden files, an editor's, notes about the folder, and what a store holds.
_PASSED_OVER = re.compile(
    r"(^|/)(\.|~\$|__MACOSX/|(?i:readme|licen[cs]e)\.(md|txt)$"
    r"|artifacts/[\w-]+-[0-9a-f]{24}/|runs/[^/]+/([\w-]*plan|results[\w-]*|matrix)\.\w+$)"
)


@dataclass(frozen=True)
class Source:
    label: Label
    location: str = ""
    """A path, an s3:// address, or the address of a PDF in the Anthology."""
    problem: str = ""
    """Why there is no file to read."""

    @property
    def is_download(self) -> bool:
        return self.location.startswith(("http://", "https://"))


def find_sources(named: Iterable[str], downloader: Downloader) -> list[Source]:
    """In the order named, and a folder's in the order of their paths. No paper is read yet."""
    finder, found = _Finder(downloader), dict[object, Source]()
    for source in (source for each in named for source in finder.sources(each)):
        # An export may say more of a file than the folder that also holds it.
        earlier = found.setdefault(source.location or source, source)
        citation = earlier.label.citation.completed_by(source.label.citation)
        found[source.location or source] = _cited(earlier, citation)
        if len(found) > MOST_PAPERS:
            raise InputError(f"There are over {MOST_PAPERS:,} papers, the most for one matrix.")
    if not found:
        raise InputError("No paper was named. Give files, folders or ACL Anthology ids.")
    return _told_apart(list(found.values()))


class _Finder:
    def __init__(self, downloader: Downloader) -> None:
        self._downloader = downloader

    @cached_property
    def _anthology(self) -> Anthology:
        return Anthology(self._downloader)

    def sources(self, named: str) -> list[Source]:
        if not Path(named[:250]).exists() and (wanted := anthology_id(named)):
            return self._from_anthology(wanted)
        if is_remote(named) and not named.startswith("s3://"):
            address = named.partition("?")[0]  # the query may be a signature
            raise InputError(
                f"{address} is no paper or volume of the ACL Anthology. Give it as a file."
            )
        location = named if is_remote(named) else str(Path(named).expanduser().absolute())
        if not _is_file(location):
            return _in_folder(location, named)
        return list(self._from_export(location)) if _is_export(location) else [_file(location)]

    def _from_anthology(self, wanted: AnthologyId) -> list[Source]:
        papers = self._anthology.papers(wanted)
        return [Source(Label(name=name, citation=it), pdf_url(name)) for name, it in papers.items()]

    def _from_export(self, location: str) -> Iterator[Source]:
        if len(data := _start_of(location, _MOST_EXPORT_BYTES + 1)) > _MOST_EXPORT_BYTES:
            raise InputError(f"{location} is over 50 MB, the most for a reference list.")
        for number, entry in enumerate(bibliography.entries_in(decoded(data), location), start=1):
            citation = entry.citation
            attached = (_beside(location, file) for file in entry.files)
            ids = filter(None, map(anthology_id, [*entry.links, citation.key]))
            if file := next(filter(_is_file, attached), None):
                yield _cited(_file(file), citation)
            elif wanted := next((each for each in ids if each.paper), None):
                yield Source(Label(name=wanted.name, citation=citation), pdf_url(wanted.name))
            else:
                lack = "Its attached PDF is missing" if entry.files else "It has no PDF attached"
                problem = f"{lack}, and it has no link to the ACL Anthology. Add one of the two."
                label = Label(name=citation.key or f"entry-{number}", citation=citation)
                yield Source(label, problem=entry.problem or problem)


def _file(location: str) -> Source:
    name = PurePosixPath(location.replace("\\", "/")).name
    ending = ending_of(name)
    label = Label(name=clean(name[: -len(ending)] if ending else name) or name, ending=ending or "")
    return Source(label, location, "" if ending else f"Its format is not one of {FORMATS}.")


def _cited(source: Source, citation: Citation) -> Source:
    return replace(source, label=source.label.model_copy(update={"citation": citation}))


def _in_folder(location: str, named: str) -> list[Source]:
    if not is_remote(location) and not Path(location).is_dir():
        raise InputError(f"There is no file or folder {named}. Check the path.")
    folder = open_folder(location)
    folder.check()
    if is_remote(location):
        paths = [entry.path for entry in folder.walk()]
    else:
        files = (file for file in Path(location).rglob("*") if file.is_file())
        paths = sorted(file.relative_to(location).as_posix() for file in files)
    visible = (path for path in paths if not _PASSED_OVER.search(path))
    sources = [_file(folder.uri(path)) for path in visible if _is_paper(folder.uri(path))]
    if not sources:
        raise InputError(f"{named} holds no paper: no file there ends with {FORMATS}.")
    return sources


def _is_paper(location: str) -> bool:
    """Of the files in a folder: not a part of a LaTeX paper, an aspects file, or a matrix."""
    ending = ending_of(location)
    if ending == ".tex" or (ending in (".json", ".md") and not is_remote(location)):
        start = _start_of(location)
        ours = is_a_matrix(start) or (ending == ".json" and _ASPECTS.search(start[:1000]))
        return not ours and (ending != ".tex" or is_main_file(start))
    return ending is not None


def _is_export(location: str) -> bool:
    if ending_of(location) == ".json":
        return decoded(_start_of(location)).lstrip().startswith("[")
    return location.lower().endswith(bibliography.ENDINGS)


def _is_file(location: str) -> bool:
    if not is_remote(location):
        return len(Path(location).name) < 256 and Path(location).is_file()
    if location.endswith("/") or location.count("/") < 3:
        return False
    folder, name = split_location(location)
    return folder.stat(name) is not None


def _start_of(location: str, size: int = _START_BYTES) -> bytes:
    """Empty for a file that cannot be opened, whose row will say so."""
    folder, name = split_location(location)
    with scratch_folder() as scratch:
        try:
            with folder.fetch(name, scratch).open("rb") as file:
                return file.read(size)
        except OSError:
            return b""


def _beside(export: str, attached: str) -> str:
    attached = attached.replace("\\", "/")
    if is_remote(export):
        return f"{export.rpartition('/')[0]}/{attached.replace('../', '').lstrip('./')}"
    return str(Path(export).parent / attached)


def _told_apart(sources: Sequence[Source]) -> list[Source]:
    """Gives each of several papers of one name as much of its path as sets it apart."""
    alike: defaultdict[str, list[Source]] = defaultdict(list)
    for source in sources:
        alike[source.label.name].append(source)
    long_names, taken = {}, set(alike)
    for name, group in sorted(alike.items()):
        if len(group) == 1:
            continue
        group.sort(key=lambda source: (source.location, source.label.citation.title))
        for source, wanted in zip(group, _longer_names(name, group), strict=True):
            numbered = (wanted if n == 1 else f"{wanted}-{n}" for n in range(1, len(sources) + 3))
            long_names[source] = next(each for each in numbered if each not in taken)
            taken.add(long_names[source])
    return [
        replace(it, label=it.label.model_copy(update={"long_name": long_names.get(it, "")}))
        for it in sources
    ]


def _longer_names(name: str, group: Sequence[Source]) -> list[str]:
    folders = [re.split(r"[/\\]", source.location)[:-1] for source in group]
    for depth in range(1, max(map(len, folders)) + 1):
        names = [clean("/".join([*parts[-depth:], name])) for parts in folders]
        if len(set(names)) == len(names):
            return names
    with_endings = [name + source.label.ending for source in group]
    if len(set(with_endings)) == len(group):
        return with_endings
    return [
        clean("/".join([*parts[-1:], it])) for parts, it in zip(folders, with_endings, strict=True)
    ]
