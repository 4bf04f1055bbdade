"""Find the few percent of a summarization corpus worth training on, and test the result fairly."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sumsift.errors import InputError as InputError
    from sumsift.errors import StoreError as StoreError
    from sumsift.errors import SumsiftError as SumsiftError
    from sumsift.pipeline.demo import demo_job as demo_job
    from sumsift.pipeline.job import Job as Job
    from sumsift.pipeline.job_file import load_job as load_job
    from sumsift.pipeline.runner import Outcome as Outcome
    from sumsift.pipeline.runner import run as run
    from sumsift.pipeline.states import TaskStatus as TaskStatus
    from sumsift.pipeline.states import status as status

# Each name is imported on first use, so that `sumsift --help` loads no large library.
_HOMES = {
    "InputError": "errors",
    "Job": "pipeline.job",
    "Outcome": "pipeline.runner",
    "StoreError": "errors",
    "SumsiftError": "errors",
    "TaskStatus": "pipeline.states",
    "demo_job": "pipeline.demo",
    "load_job": "pipeline.job_file",
    "run": "pipeline.runner",
    "status": "pipeline.states",
}

__all__ = list(_HOMES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'sumsift' has no attribute {name!r}")
        return getattr(import_module(f"sumsift.{_HOMES[name]}"), name)
