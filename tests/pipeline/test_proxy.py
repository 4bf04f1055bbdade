"""Training a proxy, and exporting what it makes of each row."""

import json
from itertools import product

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import sumsift
from sumsift.corpus.row_files import read_rows
from sumsift.errors import InputError
from sumsift.language.models import resolve_model
from sumsift.pipeline.events import ignore
from sumsift.pipeline.execute import execute
from sumsift.pipeline.plan import Plan
from sumsift.pipeline.work import Work
from sumsift.runtime.resources import Grant
from sumsift.summarizers.architectures import NAMES
from sumsift.summarizers.base import Summarizer
from sumsift.summarizers.loading import load_summarizer
from sumsift.summarizers.settings import TextSettings
from sumsift.team import Team
from sumsift.training.stopping import has_stalled
from tests.support import tiny
from tests.support.runs import planned, run_here

TEXT = TextSettings(max_source_tokens=16)
LAST, EARLIER = "export last epoch", "export earlier epochs"


def proxy(model="pointer-generator", **settings):
    usual = {"epochs": 3, "batch_size": 45, "max_source_tokens": 16, "engine": "torch"}
    return f"represent={json.dumps({'model': str(model), **usual, **settings})}"


def exported(artifact, epoch, scratch):
    shards = (artifact.fetch(name, scratch) for name in artifact.names(f"epoch-{epoch:03}"))
    return pa.concat_tables(map(pq.read_table, shards)).to_pydict()


def assert_alike(found, expected, tolerance):
    for column in ("embedding", "encoder", "loss"):
        np.testing.assert_allclose(found[column], expected[column], atol=tolerance)


@pytest.fixture(scope="module")
def finished(tmp_path_factory, tiny_bart, tiny_bert):
    job_file = tiny.write_job(tmp_path_factory.mktemp("proxy"), tiny_bart, tiny_bert)
    return run_here(job_file, proxy(), until="represent")


def test_each_epoch_holds_every_row_once_as_that_epochs_model_sees_it(finished, tmp_path):
    pool = list(read_rows(finished["split"].fetch("train.parquet", tmp_path)))
    losses = []
    for epoch, export in ((1, EARLIER), (2, EARLIER), (3, LAST)):
        found = exported(finished[export], epoch, tmp_path)
        assert found["id"] == [row.id for row in pool]
        folder = finished["train pointer-generator"].fetch_folder(f"epoch-{epoch:03}", tmp_path)
        model = load_summarizer(resolve_model(str(folder)), TEXT)
        assert_alike(found, model.represent(pool, 9999), 1e-5)
        losses.append(np.mean(found["loss"]))
    assert losses[0] > losses[1] > losses[2]


@pytest.mark.parametrize(
    ("owner", "method", "failing_call"),
    [(Work, "write_folder", 2), (Work, "save_state", 5), (Summarizer, "represent", 4)],
)
def test_an_interrupted_run_ends_the_same(
    finished, job_file, monkeypatch, tmp_path, owner, method, failing_call
):
    real, calls = getattr(owner, method), []

    def fails_once(*arguments):
        calls.append(None)
        if len(calls) == failing_call:
            raise InterruptedError
        return real(*arguments)

    monkeypatch.setattr(owner, method, fails_once)
    with pytest.raises(InterruptedError):
        run_here(job_file, proxy(checkpoint_minutes=0), until="represent")
    resumed = run_here(job_file, proxy(checkpoint_minutes=0), until="represent")
    if method == "represent":
        assert len(calls) == 3 * 2 + 1
    else:
        assert resumed["train pointer-generator"].facts["resumed_at_step"] == 4
    for epoch, export in ((1, EARLIER), (2, EARLIER), (3, LAST)):
        pair = (exported(each[export], epoch, tmp_path) for each in (resumed, finished))
        assert_alike(*pair, 1e-6)


@pytest.mark.parametrize(
    ("losses", "stalled"), [([3], False), ([3, 2, 2.5], False), ([3, 2, 2.5, 2], True)]
)
def test_patience_counts_epochs_since_the_best(losses, stalled):
    assert has_stalled(losses, patience=2) == stalled


def test_training_stops_when_the_validation_loss_rises(job_file):
    unlike_train = [{"source": "The tide.", "summary": "nothing here was ever seen before"}]
    tiny.write_jsonl(job_file.parent / "validation.jsonl", unlike_train)
    found = run_here(job_file, proxy(epochs=9, patience=1), until="represent")
    assert found["train pointer-generator"].facts["stopped_early"]
    assert {name[:9] for name in found[LAST].manifest.files} == {"epoch-002"}


def test_a_pretrained_model_can_be_the_proxy(job_file, tiny_bart):
    found = run_here(job_file, proxy(tiny_bart, epochs=2, learning_rate=3e-3), until="represent")
    first, second = found["train tiny-bart"].facts["validation_losses"].values()
    assert second < first
    assert len(found[LAST].names("epoch-002")) == 2


def test_a_saved_proxy_can_be_used_as_it_is(finished, job_file, tmp_path):
    folder = finished["train pointer-generator"].fetch_folder("epoch-003", tmp_path)
    found = run_here(job_file, proxy(folder, epochs=0), until="represent")
    assert_alike(exported(found[LAST], 0, tmp_path), exported(finished[LAST], 3, tmp_path), 1e-6)


def test_the_proxy_is_scored_and_as_pg_mmr_it_only_decodes_otherwise(job_file):
    def summaries(name):
        settings = ("select.methods=random", "evaluate.baselines=proxy", "evaluate.min_tokens=6")
        store, tasks = planned(job_file, proxy(name, epochs=1), *settings)
        wanted = [task for task in tasks if task.stage in ("prepare", "represent")]
        wanted += [task for task in tasks if task.title == "generate proxy"]
        execute(wanted, store.location, ignore, Team())
        written = store.artifacts.get(wanted[-1].key).fetch_folder("summaries", job_file.parent)
        return pq.read_table(written)["summary"].to_pylist()

    pairs = list(zip(summaries("pointer-generator"), summaries("pg-mmr"), strict=True))
    assert len(list(job_file.parent.glob("store/artifacts/proxy-*"))) == 1
    # The longest sources come first, and the last have too few sentences for any to be muted.
    assert any(plain != muted for plain, muted in pairs[:5])
    assert pairs[-1][0] == pairs[-1][1]


def keys(job_file, *overrides, until):
    return {task.title: task.key for task in planned(job_file, *overrides, until=until)[1]}


def test_pg_mmrs_vectors_are_the_pointer_generators_own_tasks(job_file):
    names = ("pg-mmr", "pointer-generator", "hi-map")
    mmr, pointer, other = (keys(job_file, f"represent.model={n}", until="cluster") for n in names)
    assert [title for title in mmr if mmr[title] != pointer[title]] == ["analyse"]
    assert other[LAST] != pointer[LAST]


@pytest.mark.parametrize("name", NAMES)
def test_a_stored_plan_reads_back_with_the_same_keys(job_file, name):
    overrides = (f"represent.model={name}", f"finetune.model={name}", "evaluate.baselines=proxy")
    store, tasks = planned(job_file, *overrides)
    Plan.of(sumsift.load_job(job_file, overrides), tasks).publish(store)
    assert [task.key for task in Plan.stored(store, "tiny").tasks] == [task.key for task in tasks]


def test_the_selection_depends_on_no_work_that_only_the_analysis_needs(job_file):
    lean = keys(job_file, proxy(export="last"), "cluster.analyse=false", until="select")
    whole = keys(job_file, proxy(), until="select")
    assert lean.items() < whole.items()
    assert whole.keys() - lean.keys() == {EARLIER, "cluster for analysis", "analyse"}


def test_an_architectures_name_alone_brings_its_defaults(job_file):
    (job_file.parent / "hi-map").mkdir()
    job = sumsift.load_job(job_file, ["represent={model: hi-map}", "finetune.model=hi-map"])
    assert (job.represent.model, job.represent.size, job.represent.epochs) == ("hi-map", "tiny", 5)
    assert (job.represent.learning_rate, job.finetune.learning_rate) == (5e-3, 3e-3)


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        (["represent={model: hi-map, size: huge}"], "size is 'huge'"),
        (["represent={model: hi-map, checkpoint: a/b}"], "only for longformer"),
        (["represent={model: longformer, max_source_tokens: 5000}"], "at most 4096"),
        (["finetune.model=longformer", "evaluate.max_tokens=2000"], "at most 1023"),
        (["finetune.model=hi-map", "evaluate.baselines=untuned"], "no untuned model"),
        (["represent={model: BERT, epochs: 1}"], "represent.model: .* not a seq2seq"),
        (["represent.model=BERT", "evaluate.baselines=proxy"], "cannot write summaries"),
        (["represent.model=./hi_map"], "architectures are pointer-generator, pg-mmr"),
    ],
)
def test_a_mistake_is_refused_before_any_work(job_file, tiny_bert, overrides, message):
    with pytest.raises(InputError, match=message):
        planned(job_file, *(each.replace("BERT", str(tiny_bert)) for each in overrides))


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_each_architecture_is_fine_tuned_and_scored(job_file, name):
    settings = ("select.methods=random", "evaluate.metrics=rouge", "evaluate.beams=2")
    found = run_here(job_file, f"finetune.model={name}", "evaluate.min_tokens=2", *settings)
    results = json.loads(found["report"].fetch("results.json", job_file.parent).read_text())
    assert results["arms"][0]["metrics"]["rouge1"] > 10
    assert "model/model.safetensors" in found["finetune random/13/seed1"].manifest.files


def test_two_deepspeed_workers_export_what_one_plain_worker_does(job_file, local_ray, tmp_path):
    from sumsift.runtime.train_group import run_on_team

    # Adam turns rounding in a gradient near 0 into a whole step, so the steps are kept small.
    usual = {"epochs": 1, "dropout": 0, "learning_rate": 3e-4}
    names = ("hi-map", "copy-transformer", "longformer")
    alone = [run_here(job_file, proxy(name, **usual), until="represent")[LAST] for name in names]
    run_here(job_file, "store=two", until="prepare")
    work = []
    for name, precision in product(names, ("fp32", "bf16")):
        sharded = proxy(name, **usual, engine="deepspeed", zero_stage=3, precision=precision)
        store, tasks = planned(job_file, sharded, "store=two", until="represent")
        work += tasks
    untrained = proxy(epochs=0, engine="deepspeed")
    work += planned(job_file, untrained, "store=two", until="represent")[1]
    location = store.location
    run_on_team(lambda team: execute(work, location, ignore, team), Grant(2, cpus=1, gpus=0))

    exports = [store.artifacts.get(task.key) for task in work if task.kind == "export"]
    assert {export.manifest.workers for export in exports} == {2}
    for expected, fp32, bf16 in zip(alone, exports[0:6:2], exports[1:6:2], strict=True):
        expected, fp32, bf16 = (exported(each, 1, tmp_path) for each in (expected, fp32, bf16))
        assert fp32["id"] == bf16["id"] == expected["id"]
        assert_alike(fp32, expected, 1e-3)
        assert_alike(bf16, expected, 0.1)
    assert exported(exports[6], 0, tmp_path)["id"] == expected["id"]
    engines = [store.artifacts.get(t.key).facts["engine"] for t in work if t.kind == "proxy"]
    assert engines[0:6:2] == ["deepspeed zero-2", "deepspeed zero-3", "deepspeed zero-3"]
