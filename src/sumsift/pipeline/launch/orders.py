"""A batch, as the launcher leaves it in the store for a RayJob to carry out."""

import hashlib
from typing import Self
from urllib.parse import quote, unquote

from sumsift.documents import Document
from sumsift.errors import InputError, SumsiftError
from sumsift.pipeline.events import Listener
from sumsift.pipeline.placing import run_tasks
from sumsift.pipeline.plan import AnyTask
from sumsift.pipeline.states import unfinished
from sumsift.runtime.resources import NoRoom
from sumsift.store.locations import split_location
from sumsift.store.store import Store


class Order(Document):
    run: str
    store: str
    tasks: list[AnyTask]

    def save(self, store: Store) -> str:
        """Its address. It is named by its content, so no later plan changes a running batch."""
        data = self.to_bytes()
        path = store.run_path(self.run, f"batches/{hashlib.sha256(data).hexdigest()[:24]}.json")
        store.folder.write(path, data)
        # KubeRay pastes the entrypoint into a shell line, so nothing special may be left in it.
        return quote(store.folder.uri(path), safe="/:")

    @classmethod
    def at(cls, address: str) -> Self:
        location = unquote(address)
        folder, name = split_location(location)
        if (data := folder.read(name)) is None:
            raise InputError(
                f"There is no batch {location}, which the launcher should have written. Every "
                "pod must see the same store: use s3://, or a ReadWriteMany volume."
            )
        return cls.from_bytes(data, location)

    def carry_out(self, listener: Listener) -> None:
        store = Store(self.store)
        try:
            run_tasks(unfinished(self.tasks, store), store, listener)
        except NoRoom as error:
            # The cluster was made to measure, so this is no wrong setting, and worth a retry.
            raise SumsiftError("A worker pod was lost before its work began.") from error
