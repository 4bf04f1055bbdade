"""What a running task has at hand: its inputs, a place for its output, and its checkpoints."""

import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import pyarrow.parquet as pq

from sumsift.errors import DamagedError
from sumsift.paths import scratch_folder
from sumsift.pipeline.events import TaskProgress
from sumsift.pipeline.task import Ref
from sumsift.store.artifact import Artifact
from sumsift.store.manifest import Manifest
from sumsift.store.shelf import new_attempt
from sumsift.store.store import Store
from sumsift.team import Team

T = TypeVar("T")

_SHARDS_AIMED_AT = 16


def shard_ranges(rows: int, smallest: int, largest: int) -> list[range]:
    """Enough shards to keep workers busy. How many workers there are must play no part."""
    size = min(largest, max(smallest, -(-rows // _SHARDS_AIMED_AT)))
    return [range(start, min(start + size, rows)) for start in range(0, rows, size)]


class _Saved(NamedTuple):
    folder: Path
    seconds: float


class Work:
    def __init__(
        self,
        store: Store,
        key: str,
        team: Team,
        progress: TaskProgress,
        root: Path,
        made_from: dict[str, str] | None = None,
    ) -> None:
        self.store, self.team, self.progress = store, team, progress
        self.out, self.scratch = root / "out", root / "scratch"
        self.out.mkdir()
        self.scratch.mkdir()
        self._checkpoints = store.checkpoints(key)
        self._made_from = made_from or {}
        self._started = time.monotonic()
        self._earlier_seconds = 0.0

    @property
    def seconds(self) -> float:
        """This member's time, with that of the earlier attempts whose work it took over."""
        return time.monotonic() - self._started + self._earlier_seconds

    def artifact(self, ref: Ref) -> Artifact:
        return self.store.artifacts.get(ref.key)

    def file(self, ref: Ref, name: str) -> Path:
        return self.artifact(ref).fetch(name, self.scratch)

    def folder(self, ref: Ref, subfolder: str) -> Path:
        return self.artifact(ref).fetch_folder(subfolder, self.scratch)

    def files(self, ref: Ref, subfolder: str) -> Iterator[Path]:
        """One by one, in order. Each is gone from this machine when the next is asked for."""
        artifact = self.artifact(ref)
        for name in artifact.names(subfolder):
            with scratch_folder(self.scratch) as scratch:
                yield artifact.fetch(name, scratch)

    def write_shards(
        self, subfolder: str, shards: Sequence[T], write: Callable[[T, Path], None]
    ) -> None:
        """Share the shards out, and call `write` for each that no earlier attempt finished."""
        (self.out / subfolder).mkdir(parents=True, exist_ok=True)
        mine = self.team.share(list(enumerate(shards)))
        for done, (index, shard) in enumerate(mine):
            self.progress(done, len(mine))
            name, piece = f"{index:05}.parquet", f"{subfolder.replace('/', '-')}-{index:05}"
            with scratch_folder(self.scratch) as folder:
                if saved := self._saved(piece, folder):
                    self._earlier_seconds += saved.seconds
                    file = saved.folder / name
                else:
                    started, file = time.monotonic(), folder / name
                    write(shard, file)
                    self.progress.count(rows=pq.read_metadata(file).num_rows)
                    self._save(piece, folder, time.monotonic() - started)
                shutil.copyfile(file, self.out / subfolder / name)

    def write_folder(self, subfolder: str, lineage: str, write: Callable[[Path], None]) -> None:
        """Keep what the leader's `write` puts in a folder, unless an earlier attempt of the same
        `lineage` has. Another run of the job may be at the same task, with other results."""
        piece = f"folder-{subfolder}-{lineage}"
        with scratch_folder(self.scratch) as folder:
            saved = self._saved(piece, folder) if self.team.leads else None
            if not self.team.agree(saved is not None):
                write(folder / subfolder)
                if self.team.leads:
                    self._save(piece, folder, seconds=0)  # the saved states hold the time
            if self.team.leads:
                shutil.copytree(
                    (saved.folder if saved else folder) / subfolder, self.out / subfolder
                )

    def save_state(self, step: int, write: Callable[[Path], None]) -> None:
        """Checkpoint what the leader's `write` puts in a folder, and drop the earlier states."""
        with scratch_folder(self.scratch) as folder:
            (folder / "state").mkdir()
            write(folder / "state")
            if self.team.leads:
                self._save(f"state-{step:09}", folder, self.seconds * self.team.size)
                for piece in self._states()[:-1]:
                    self._checkpoints.delete(piece)

    def restore_state(self, read: Callable[[Path], None]) -> None:
        """Call `read` with the folder of the latest saved state, if there is one."""
        for piece in self.team.agree(self._states()[-1:]):
            with scratch_folder(self.scratch) as folder:
                saved = self._saved(piece, folder)
                if all(self.team.gather(saved is not None)) and saved:
                    self._earlier_seconds += saved.seconds / self.team.size
                    read(saved.folder / "state")

    def _states(self) -> list[str]:
        return [piece for piece in self._checkpoints.finished() if piece.startswith("state-")]

    def _saved(self, piece: str, folder: Path) -> _Saved | None:
        """A copy under `folder`, as another run may prune the piece. A damaged one is dropped."""
        try:
            if not (artifact := self._checkpoints.find(piece)):
                return None
            if not artifact.follows_from(self._made_from):
                self._checkpoints.delete(piece)
                return None
            with scratch_folder(self.scratch) as scratch:
                artifact.copy_to(scratch)
                return _Saved(scratch.rename(folder / "saved"), artifact.manifest.device_seconds)
        except DamagedError as error:
            self.progress.tell("setback", note=f"{error.finding} That part is done again.")
            self._checkpoints.delete(piece)
            return None

    def _save(self, piece: str, folder: Path, seconds: float) -> None:
        attempt = new_attempt()
        # Another run of the same job may finish the task meanwhile, and clear its checkpoints.
        with suppress(DamagedError):
            files = self._checkpoints.upload(piece, attempt, folder)
            manifest = Manifest(
                key=piece,
                attempt=attempt,
                files=files,
                made_from=self._made_from,
                device_seconds=seconds,
            )
            self._checkpoints.commit(manifest)
            self.progress.tell("checkpointed")
