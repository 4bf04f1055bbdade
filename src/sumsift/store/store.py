"""The layout of a store."""

from sumsift.store.locations import open_folder
from sumsift.store.records import Records
from sumsift.store.shelf import Shelf


class Store:
    def __init__(self, location: str) -> None:
        self.location = location
        self.folder = open_folder(location)
        self.artifacts = Shelf(self.folder, "artifacts")
        self.records = Records(self.folder)

    def checkpoints(self, key: str) -> Shelf:
        """The pieces that an unfinished task has saved, from which its next attempt goes on."""
        return Shelf(self.folder, f"checkpoints/{key}")

    @staticmethod
    def run_path(run: str, name: str) -> str:
        return f"runs/{run}/{name}"
