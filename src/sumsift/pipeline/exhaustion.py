"""Running out of memory or disk, however the library at fault spells it."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from sumsift.errors import InputError, StoreError, SumsiftError
from sumsift.pipeline.task import Task

_NO_MEMORY = re.compile(r"out of memory|can't allocate memory|bad_alloc", re.I)
_NO_DISK = re.compile(r"No space left on device|Disk quota exceeded")
_SETTINGS_BY_KIND = {
    "embed": "represent.batch_tokens or represent.max_source_tokens",
    "proxy": "represent.micro_batch_tokens or represent.max_source_tokens",
    "export": "represent.batch_tokens",
    "cluster": "cluster.sweep_rows",
    "finetune": "finetune.micro_batch_tokens or finetune.max_source_tokens",
    "generate": "evaluate.batch_tokens or evaluate.beams",
    "score": "evaluate.workers, or choose smaller evaluate.models",
}


def memory_cure(task: Task) -> str:
    settings = _SETTINGS_BY_KIND.get(task.kind)
    return f"lower {settings}" if settings else "give it more memory"


@contextmanager
def explaining_exhaustion(task: Task) -> Iterator[None]:
    try:
        yield
    except SumsiftError:
        raise
    except Exception as error:
        if isinstance(error, MemoryError) or _NO_MEMORY.search(str(error)):
            raise InputError(f"{task.title} ran out of memory: {memory_cure(task)}.") from error
        if _NO_DISK.search(str(error)):
            raise StoreError(
                f"{task.title} filled the disk of {tempfile.gettempdir()}. Free some space, or set "
                "TMPDIR to a larger disk, and run again."
            ) from error
        raise
