"""Freeing the space that no run needs."""

import os
from pathlib import Path

from sumsift.errors import InputError
from sumsift.paths import StrPath
from sumsift.pipeline.plan import stored_keys
from sumsift.store.leftovers import Leftover, discard, find_leftovers
from sumsift.store.locations import anchored
from sumsift.store.store import Store


def clean(store: StrPath, *, delete: bool = False) -> list[Leftover]:
    """What is needed neither by a running job nor by the latest run of any name."""
    opened = Store(anchored(os.fspath(store), Path.cwd()))
    opened.folder.check()
    if not any(any(opened.folder.walk(part)) for part in ("runs", "artifacts")):
        raise InputError(f"{opened.location} is no store: it holds no runs. Check the path.")
    # A run may begin or end during a listing, so only what two in a row agree on counts.
    at_first = set(find_leftovers(opened, stored_keys(opened)))
    at_work = opened.records.keys_at_work()
    leftovers = []
    for leftover in list(find_leftovers(opened, stored_keys(opened))):
        if leftover not in at_first or leftover.key in at_work:
            continue
        if delete:
            if leftover.key in opened.records.keys_at_work():
                continue
            discard(opened, leftover)
        leftovers.append(leftover)
    return sorted(leftovers, key=lambda leftover: leftover.path)
