"""Checks of what a job reaches for: its store, its inputs, its models and the API server."""

import os
import uuid
from pathlib import Path

from sumsift.errors import InputError
from sumsift.language.models import Model
from sumsift.pipeline.fetching import models_of
from sumsift.pipeline.job_file import AnyJob
from sumsift.pipeline.launch.batches import cut_into_batches
from sumsift.pipeline.states import resolve, unfinished
from sumsift.runtime.kubernetes.rayjob import Ticket
from sumsift.runtime.kubernetes.release import Release
from sumsift.runtime.kubernetes.template import Template
from sumsift.store import model_files
from sumsift.store.locations import open_folder

_FETCH = "Run `sumsift fetch JOB.yaml --to DIR` where the hub is in reach, and copy DIR to {}."


def check_store(location: str) -> str:
    folder, home = open_folder(location), f"doctor-{uuid.uuid4().hex}"
    folder.check()
    folder.create(f"{home}/probe", b"first")
    try:
        folder.create(f"{home}/probe", b"second")
        if folder.read(f"{home}/probe") != b"first":
            raise InputError(
                f"{folder.uri()} let a conditional write replace a file, so two attempts could "
                "both commit. Use a server that honours If-None-Match."
            )
    finally:
        folder.delete(home)
    return f"{folder.uri()} can be read and written, and honours conditional writes"


def check_models(job: AnyJob) -> str:
    try:
        models = models_of(job)
    except InputError as error:
        if not model_files.is_offline():
            raise
        raise InputError(f"{error} {_FETCH.format(model_files.default_cache())}") from error
    return ", ".join(f"{model.name} ({_whence(model)})" for model in models) or "none needed"


def _whence(model: Model) -> str:
    cache = model_files.default_cache()
    if Path(model.name).is_dir():
        return "a folder"
    if model_files.has_weights(cache, model.name, model.revision):
        return "cached"
    if model_files.is_offline():
        raise InputError(f"The cache has no weights for {model.name}. {_FETCH.format(cache)}")
    if not os.access(cache, os.W_OK):
        raise InputError(f"{model.name} cannot be downloaded to {cache}. Make that writable.")
    model_files.needed_files(model.name, model.revision)
    return "on the hub"


def check_plan(job: AnyJob) -> str:
    store, _, tasks = resolve(job, until=None, task=None, remember=True)
    return f"every input is there; {len(unfinished(tasks, store))} of {len(tasks)} tasks to do"


def check_rayjobs(job: AnyJob, release: Release) -> str:
    """A dry run: it passes RBAC, the CRD's schema and every webhook, and starts nothing."""
    from sumsift.runtime.kubernetes.api import Api

    api, template = Api(release), Template(release.rayjob)
    _, _, tasks = resolve(job, until=None, task=None, remember=True)
    batches = cut_into_batches(tasks, template, release.max_parallel)
    for batch in batches:
        ticket = Ticket(launcher="", store=job.store, stage=batch.stage, key=batch.key)
        api.create(template.filled(f"{release.name}-dry", ticket, batch.pods, "true"), dry_run=True)
    return f"the API server would accept all {len(batches)}"
