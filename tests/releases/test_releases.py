"""What each release stored still opens, and what a later one stores is refused by name."""

import json
import tarfile
from pathlib import Path

import pytest

import sumsift
from sumsift.corpus.row_files import read_rows
from sumsift.language.models import resolve_model
from sumsift.pipeline.matrix.saving import save_matrix
from sumsift.report.results import Results
from sumsift.store.store import Store
from sumsift.summarizers.settings import Decoding, TextSettings

ARCHIVES = sorted(Path(__file__).parent.glob("*.tar.xz"))


def unpacked(archive, folder):
    with tarfile.open(archive) as opened:
        opened.extractall(folder, filter="data")
    return folder


@pytest.fixture(params=ARCHIVES, ids=lambda archive: archive.name)
def release(request, tmp_path):
    return unpacked(request.param, tmp_path)


def test_every_task_is_still_done_and_every_file_whole(release):
    store = Store(str(release / "store"))
    for run, job in (("tiny", "job.yaml"), ("review", "review.yaml")):
        assert sumsift.load_job(release / job).name == run
        tasks = sumsift.status_of_run(f"{store.location}/runs/{run}")
        assert {task.state for task in tasks} == {"done"}
        for task in tasks:
            store.artifacts.get(task.key).copy_to(release / "copy")
    assert sumsift.clean(store.location) == []


def test_that_holds_after_a_task_gets_a_new_revision(release, monkeypatch):
    monkeypatch.setattr("sumsift.pipeline.stages.finetune.Finetune.revision", 999)
    assert {task.state for task in sumsift.status_of_run(f"{release}/store/runs/tiny")} == {"done"}
    assert sumsift.clean(release / "store") == []


def test_the_results_lead_to_subsets_and_models_that_open(release):
    from sumsift.summarizers.loading import load_summarizer

    store = release / "store"
    results = Results.from_bytes((store / "runs/tiny/results.json").read_bytes(), "results.json")
    assert [arm.method for arm in results.arms] == ["sift", "cluster"]
    assert sumsift.compare_runs([store / "runs/tiny"])[0].name == "tiny"
    rows = list(read_rows(store / results.arms[0].subset))
    assert len(rows) == 13
    for folder in (store / results.arms[0].model, *store.glob("artifacts/proxy-*/*/epoch-001")):
        model = load_summarizer(resolve_model(str(folder)), TextSettings(max_source_tokens=64))
        assert len(model.summarize(rows[:2], Decoding(beams=1, max_tokens=4), 999)) == 2


@pytest.mark.parametrize("ending", ["json", "csv", "xlsx"])
def test_a_matrix_is_still_known_as_our_own_work(release, ending):
    """Its cells give way to new ones, which they would not if they passed for a person's."""
    settings = sumsift.MethodSettings(method="greedy")
    built = sumsift.build_matrix(release / "papers", ["Approach", "Data"], settings)
    old = release / f"store/runs/review/matrix.{ending}"
    stored = sumsift.Matrix.model_validate_json(old.with_suffix(".json").read_bytes())
    after = save_matrix(built, [old]).matrix.cells["tagger"]["Data"].text
    assert stored.cells["tagger"]["Data"].text != after == built.cells["tagger"]["Data"].text


def from_the_future(file, *place):
    document = fields = json.loads(file.read_text())
    for name in place:
        fields = fields[name]
    assert fields["format"] == 1
    fields["format"] = 99
    file.write_text(json.dumps(document))


def test_a_newer_format_is_refused_by_name(tmp_path):
    from sumsift.summarizers.loading import load_summarizer

    store = unpacked(ARCHIVES[0], tmp_path) / "store"
    [proxy], run = store.glob("artifacts/proxy-*/*/epoch-001"), store / "runs/tiny"
    results, matrix = run / "results.json", store / "runs/review/matrix.json"
    built = sumsift.Matrix.model_validate_json(matrix.read_bytes())
    from_the_future(proxy / "config.json", "sumsift")
    for file in (
        results,
        matrix,
        proxy.parents[1] / "manifest.json",
        store / "runs/review/plan.json",
    ):
        from_the_future(file)
    readers = {
        "model": lambda: load_summarizer(resolve_model(str(proxy)), TextSettings()),
        "results": lambda: Results.from_bytes(results.read_bytes(), str(results)),
        "matrix": lambda: sumsift.write_matrix(built, matrix),
        "manifest": lambda: sumsift.status_of_run(str(run)),
        "plan": lambda: sumsift.clean(store),
    }
    for kind, read in readers.items():
        with pytest.raises(sumsift.InputError, match=f"in {kind} format 99.*Upgrade sumsift"):
            read()
