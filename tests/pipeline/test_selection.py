"""The selection methods in a job."""

import json

import pyarrow.parquet as pq
import pytest

from sumsift.errors import InputError
from tests.support import tiny
from tests.support.prose import CYRILLIC, prose
from tests.support.runs import planned, run_here

PROXY = "represent={model: transformer, epochs: 2, engine: torch}"


@pytest.fixture
def mixed_job(job_file):
    rows = [row | {"Lang": "en"} for row in prose(150)]
    for row in rows[:30]:
        row["summary"] = f"<b>{row['summary']}"
    rows += (row | {"Lang": "ru"} for row in prose(30, letters=CYRILLIC))
    tiny.write_jsonl(job_file.parent / "train.jsonl", rows)
    return job_file


def test_the_report_says_what_sift_dropped_and_what_each_arm_kept(mixed_job, tmp_path):
    settings = ("select={methods: [sift, random], budgets: [15], seeds: [1]}", "evaluate.limit=2")
    settings += ("report.kept_by=lang", "evaluate.metrics=rouge")
    done = run_here(mixed_job, *settings)
    decisions = pq.read_table(done["select sift/15/seed1"].fetch("decisions.parquet", tmp_path))
    assert {reason.split(":")[0] for reason in decisions["reason"].to_pylist()[:30]} == {"debris"}

    results = json.loads(done["report"].fetch("results.json", tmp_path).read_text())
    assert results["dropped"][decisions["reason"][0].as_py()] == 30
    english, russian = results["groups"]
    assert (english["value"], english["rows"], russian["value"]) == ("en", 150, "ru")
    kept = sum(decisions["kept"].to_pylist()[150:])
    assert russian["kept_percent"]["sift/15"] == pytest.approx(100 * kept / 30)
    assert kept >= 2
    assert 'id="table-kept"' in done["report"].fetch("report.html", tmp_path).read_text()

    private = run_here(mixed_job, *settings, "report.include_text=false")["report"]
    assert '"ru"' not in private.folder.read(private.path("results.json")).decode()


def test_an_unknown_column_is_refused_before_the_long_work(mixed_job):
    with pytest.raises(InputError, match=r"no column 'language'.*have Lang"):
        run_here(mixed_job, "report.kept_by=language", until="prepare")


def test_sift_needs_no_proxy_even_where_the_job_has_one(job_file, tiny_bert):
    settings = (PROXY, "select.methods=[sift, semdedup]", f"select.encoder={tiny_bert}")
    kinds = [task.kind for task in planned(job_file, *settings, until="select")[1]]
    assert kinds[-5:] == ["embed", "cluster", "screen", "select-sift", "select-semdedup"]
    assert "export" not in kinds


def test_trajectory_reads_the_proxys_losses(job_file, tmp_path):
    done = run_here(job_file, PROXY, "select.methods=trajectory", until="select")
    subset = done["select trajectory/13/seed1"]
    decisions = pq.read_table(subset.fetch("decisions.parquet", tmp_path)).to_pylist()
    assert len({row["curve"] for row in decisions if row["kept"]}) == subset.facts["rows"] == 13


def test_trajectory_without_a_proxy_is_refused(job_file):
    with pytest.raises(InputError, match="trajectory needs a proxy"):
        planned(job_file, "select.methods=trajectory")
