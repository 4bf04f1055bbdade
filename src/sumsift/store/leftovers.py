"""What a store holds that nothing needs any more."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass

from sumsift.store.store import Store

# Only what sumsift itself names is ever touched, in case the store is a folder with other things.
_HOME = re.compile(r"(artifacts|checkpoints|progress)/([a-z-]+-[0-9a-f]{24})/(?:([^/]+)/)?")


@dataclass(frozen=True)
class Leftover:
    path: str
    """A folder in the store."""
    key: str
    size_bytes: int
    reason: str


def find_leftovers(store: Store, planned: Container[str]) -> Iterator[Leftover]:
    """`planned` holds the keys that some run refers to. It pays no heed to what is running."""
    for (shelf, key), sizes in _sizes(store).items():
        home = f"{shelf}/{key}"
        if key not in planned:
            yield Leftover(home, key, sizes.total(), "no run refers to it")
        elif (artifact := store.artifacts.find(key)) and shelf != "artifacts":
            yield Leftover(home, key, sizes.total(), "its task is finished")
        elif shelf == "artifacts":
            for attempt in sizes.keys() - {None, artifact and artifact.manifest.attempt}:
                yield Leftover(f"{home}/{attempt}", key, sizes[attempt], "its attempt broke off")


def discard(store: Store, leftover: Leftover) -> None:
    if leftover.path == store.artifacts.home(leftover.key):
        store.artifacts.delete(leftover.key)
    else:
        store.folder.delete(leftover.path)


def _sizes(store: Store) -> dict[tuple[str, str], Counter[str | None]]:
    """By shelf and key, the bytes in each subfolder."""
    sizes: dict[tuple[str, str], Counter[str | None]] = {}
    for shelf in ("artifacts", "checkpoints", "progress"):
        for entry in store.folder.walk(shelf):
            if home := _HOME.match(entry.path):
                sizes.setdefault((shelf, home[2]), Counter())[home[3]] += entry.size
    return sizes
