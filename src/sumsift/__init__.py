"""Find the few percent of a summarization corpus worth training on, and test the result fairly."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sumsift.errors import InputError as InputError
    from sumsift.errors import StoreError as StoreError
    from sumsift.errors import SumsiftError as SumsiftError
    from sumsift.matrix.aspects import Aspect as Aspect
    from sumsift.matrix.aspects import load_aspects as load_aspects
    from sumsift.matrix.evaluation import score_matrix as score_matrix
    from sumsift.matrix.settings import MethodSettings as MethodSettings
    from sumsift.matrix.table import Matrix as Matrix
    from sumsift.papers.paper import Paper as Paper
    from sumsift.pipeline.cleaning import clean as clean
    from sumsift.pipeline.demo import demo_job as demo_job
    from sumsift.pipeline.doctor.examination import Finding as Finding
    from sumsift.pipeline.doctor.examination import doctor as doctor
    from sumsift.pipeline.fetching import fetch_models as fetch_models
    from sumsift.pipeline.job import Job as Job
    from sumsift.pipeline.job_file import load_job as load_job
    from sumsift.pipeline.matrix.job import MatrixJob as MatrixJob
    from sumsift.pipeline.matrix.one_shot import build_matrix as build_matrix
    from sumsift.pipeline.matrix.one_shot import read_papers as read_papers
    from sumsift.pipeline.matrix.saving import write_matrix as write_matrix
    from sumsift.pipeline.one_shot.inspection import Inspection as Inspection
    from sumsift.pipeline.one_shot.inspection import inspect as inspect
    from sumsift.pipeline.one_shot.score import score as score
    from sumsift.pipeline.one_shot.selection import Selection as Selection
    from sumsift.pipeline.one_shot.selection import select as select
    from sumsift.pipeline.runner import Outcome as Outcome
    from sumsift.pipeline.runner import run as run
    from sumsift.pipeline.side_by_side import compare_runs as compare_runs
    from sumsift.pipeline.states import TaskStatus as TaskStatus
    from sumsift.pipeline.states import status as status
    from sumsift.pipeline.states import status_of_run as status_of_run
    from sumsift.report.side_by_side import RunSummary as RunSummary
    from sumsift.store.leftovers import Leftover as Leftover

# Set before the model hub's client is imported, which is when it reads them.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")

# Each name is imported on first use, so that `sumsift --help` loads no large library.
_HOMES = {
    "Aspect": "matrix.aspects",
    "Finding": "pipeline.doctor.examination",
    "InputError": "errors",
    "Inspection": "pipeline.one_shot.inspection",
    "Job": "pipeline.job",
    "Leftover": "store.leftovers",
    "Matrix": "matrix.table",
    "MatrixJob": "pipeline.matrix.job",
    "MethodSettings": "matrix.settings",
    "Outcome": "pipeline.runner",
    "Paper": "papers.paper",
    "RunSummary": "report.side_by_side",
    "Selection": "pipeline.one_shot.selection",
    "StoreError": "errors",
    "SumsiftError": "errors",
    "TaskStatus": "pipeline.states",
    "build_matrix": "pipeline.matrix.one_shot",
    "clean": "pipeline.cleaning",
    "compare_runs": "pipeline.side_by_side",
    "demo_job": "pipeline.demo",
    "doctor": "pipeline.doctor.examination",
    "fetch_models": "pipeline.fetching",
    "inspect": "pipeline.one_shot.inspection",
    "load_aspects": "matrix.aspects",
    "load_job": "pipeline.job_file",
    "read_papers": "pipeline.matrix.one_shot",
    "run": "pipeline.runner",
    "score": "pipeline.one_shot.score",
    "score_matrix": "matrix.evaluation",
    "select": "pipeline.one_shot.selection",
    "status": "pipeline.states",
    "status_of_run": "pipeline.states",
    "write_matrix": "pipeline.matrix.saving",
}

__all__ = list(_HOMES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'sumsift' has no attribute {name!r}")
        return getattr(import_module(f"sumsift.{_HOMES[name]}"), name)
