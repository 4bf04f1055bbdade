import json
import subprocess
import sys

import pytest

import sumsift
from tests.support.runs import run_here


def states(cli, job_file):
    return json.loads(cli("status", job_file, "--json").out)["stages"]


def test_help_loads_no_large_library():
    script = "import sys, sumsift.cli.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "pyarrow", "pydantic", "ray", "torch"} & set(loaded)


def test_a_finished_job_needs_neither_ray_nor_torch(job_file):
    run_here(job_file)
    script = f"import sys, sumsift as s; s.run(s.load_job({str(job_file)!r})); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"faiss", "ray", "torch", "transformers"} & set(loaded)


def test_every_public_name_resolves():
    assert all(getattr(sumsift, name).__name__ == name for name in sumsift.__all__)


def test_a_dry_run_lists_tasks_and_workers_and_writes_nothing(cli, job_file):
    result = cli("run", job_file, "--dry-run", "--set", "finetune.workers=7")
    assert result.status == 0
    row = next(line for line in result.out.splitlines() if "finetune random/13/seed1" in line)
    assert row.split()[3:5] == ["pending", "7"]
    assert not (job_file.parent / "store").exists()


def test_until_stops_after_its_stage(cli, job_file):
    assert cli("run", job_file, "--until", "prepare").status == 0
    for task in states(cli, job_file):
        assert {"stage", "arm", "key", "state", "uri"} <= task.keys()
        assert (task["state"] == "done") == (task["stage"] == "prepare")


def test_one_task_runs_alone_once_its_inputs_are_there(cli, job_file):
    key = next(task["key"] for task in states(cli, job_file) if "select-random" in task["key"])
    early = cli("run", job_file, "--task", key)
    assert (early.status, "needs split-" in early.err) == (2, True)
    cli("run", job_file, "--until", "prepare")
    assert cli("run", job_file, "--task", key).status == 0
    done = [task for task in states(cli, job_file) if task["state"] == "done"]
    assert [task["key"] for task in done if task["stage"] != "prepare"] == [key]


def test_the_table_shows_each_arm_and_where_things_are(cli, job_file):
    run_here(job_file)
    result = cli("run", job_file)
    assert "0 computed" in result.out
    for expected in ("cluster", "random", "lead-3", "Rows seen", "subset.parquet", "report.html"):
        assert expected in result.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--set", "select.budget=5"], "Did you mean budgets?"),
        (["--set", "select.budgets=[91]"], "91 rows is more than the 90 rows"),
        (["--set", "cluster.k=91"], "cluster.k is 91"),
        (["--set", "corpus.test=absent.jsonl"], "absent.jsonl"),
        (["--set", "finetune.model=./absent"], "absent was not found"),
        (["--set", "finetune.model=."], "holds no model weights"),
        (["--set", "finetune.max_source_tokens=4096"], "takes at most 128 tokens"),
        (["--set", "store=gs://bucket"], "neither a path nor an s3://"),
        (["--until", "train"], "The stages are prepare,"),
        (["--task", "embed-0"], "no task embed-0"),
    ],
)
def test_bad_input_ends_with_status_2_before_the_long_work(cli, job_file, arguments, message):
    result = cli("run", job_file, *arguments)
    assert result.status == 2
    assert message in result.err
    assert result.err.count("error:") == 1
    assert not list(job_file.parent.glob("store/artifacts/embed-*"))


def test_an_encoder_cannot_be_fine_tuned(cli, job_file, tiny_bert):
    result = cli("run", job_file, "--set", f"finetune.model={tiny_bert}")
    assert (result.status, "not a seq2seq model" in result.err) == (2, True)


def test_a_missing_bucket_ends_with_status_2(cli, job_file, bucket):
    result = cli("run", job_file, "--set", "store=s3://absent/runs")
    assert (result.status, "no bucket 'absent'" in result.err) == (2, True)
