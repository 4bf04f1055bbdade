"""The report of a whole tiny run, whose corpus holds markup, formulas and LaTeX."""

import csv
import io
import json
import re
import subprocess

import pyarrow.parquet as pq
import pytest

from sumsift.errors import InputError
from sumsift.report.marking import marked
from tests.support import tiny
from tests.support.needs import program
from tests.support.runs import planned, run_here

AWKWARD = r'=1+1 <script>document.title="ran"</script> {{ 7 * 7 }} | \input{x} 50% & 日 zanzibar'
JOB = (
    "select={methods: [cluster, random, full], budgets: [13], seeds: [1, 2]}",
    "evaluate.metrics=[rouge]",
    "finetune.learning_rate=0.02",
    "report.tolerated_loss=1000",
)


@pytest.fixture(scope="module")
def job_file(tmp_path_factory, tiny_bart, tiny_bert):
    job_file = tiny.write_job(tmp_path_factory.mktemp("report"), tiny_bart, tiny_bert)
    rows = [
        {"source": f"{AWKWARD} {row['source']}", "summary": f"{AWKWARD} {row['summary']}"}
        for row in tiny.pairs(20, seed=2)
    ]
    tiny.write_jsonl(job_file.parent / "test.jsonl", rows)
    return job_file


@pytest.fixture(scope="module")
def finished(job_file):
    return run_here(job_file, *JOB)


def text(report, name):
    return report.folder.read(report.path(name)).decode("utf-8-sig")


def test_each_method_is_compared_with_random_and_with_full(finished):
    results = json.loads(text(finished["report"], "results.json"))
    pairs = [(each["method"], each["against"]) for each in results["comparisons"]]
    assert pairs == [("cluster", "random"), ("cluster", "full"), ("random", "full")]
    rouge1 = [arm["metrics"]["rouge1"] for arm in results["arms"]]
    expected = (rouge1[0] + rouge1[1] - rouge1[4] - rouge1[5]) / 2
    assert expected != 0
    assert results["comparisons"][1]["differences"]["rouge1"]["mean"] == pytest.approx(expected)


def test_a_method_is_charged_for_what_it_needs_and_no_more(finished):
    seconds = {title: each.manifest.device_seconds for title, each in finished.items()}
    results = json.loads(text(finished["report"], "results.json"))
    arms = {each["name"]: each for each in results["arms"]}
    assert arms["random/13/seed1"]["selection_seconds"] == seconds["select random/13/seed1"]
    least = seconds["embed"] + seconds["select cluster/13/seed2"]
    assert arms["cluster/13/seed2"]["selection_seconds"] > least


def test_corpus_text_stays_text_in_the_table_files(finished):
    files = {
        end: text(finished["report"], f"tables/examples.{end}") for end in ("csv", "md", "tex")
    }
    assert list(csv.reader(io.StringIO(files["csv"])))[1][2].startswith(f"'{AWKWARD}")
    assert {len(re.findall(r"(?<!\\)\|", line)) for line in files["md"].splitlines()} == {4}
    assert r"\<script\>" in files["md"]
    assert r"\textbackslash{}input\{x\} 50\% \&" in files["tex"]


def test_one_setting_leaves_out_all_corpus_text(job_file, finished, tmp_path):
    words = {"zanzibar", *" ".join(tiny.TOPICS.values()).split()}

    def words_shown(report):
        content = [text(report, name) for name in report.manifest.files if name != "rows.parquet"]
        content.append(str(pq.read_table(report.fetch("rows.parquet", tmp_path)).to_pylist()))
        return words & set(re.findall(r"\w+", re.sub(r"base64,[^\"]*", "", " ".join(content))))

    assert words_shown(finished["report"]) == words
    assert not words_shown(run_here(job_file, *JOB, "report.include_text=false")["report"])


def test_with_one_seed_and_no_full_arm_the_report_claims_little(job_file, finished):
    page = text(run_here(job_file, *JOB[1:])["report"], "report.html")
    assert "seed noise is not covered" in page
    assert "No trained arm scores above the baseline lead-3" in page
    assert "No saving is claimed: there is no full arm" in page


def test_a_users_own_model_is_a_further_baseline(job_file, finished):
    model = finished["finetune full/seed1"].uri("model")
    report = run_here(job_file, *JOB, f"evaluate.baselines=[{model}]")["report"]
    results = json.loads(text(report, "results.json"))
    assert results["baselines"][0]["metrics"] == results["arms"][4]["metrics"]


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        (["report.primary_metric=feqa"], "Choose one of rouge1,"),
        (["evaluate.metrics=pyramid", "evaluate.models.pyramid={bert}"], "must be an NLI model"),
    ],
)
def test_a_setting_that_would_fail_after_training_fails_now(
    job_file, tiny_bert, overrides, message
):
    with pytest.raises(InputError, match=message):
        planned(job_file, *(each.format(bert=tiny_bert) for each in overrides))


def test_copying_and_repetition_are_marked():
    assert marked("So the cat sat down, on a mat, on a mat.", "The cat sat down.") == [
        ("So ", None),
        ("the cat sat down", "copied"),
        (", on a mat, ", None),
        ("on a mat", "repeated"),
        (".", None),
    ]


@pytest.mark.parametrize("width", [1280, 375])
def test_the_page_opens_offline_with_its_verdict_first(finished, browser, width, tmp_path):
    page, requests = browser.new_page(viewport={"width": width, "height": 800}, offline=True), []
    page.on("request", lambda request: requests.append(request.url))
    address = finished["report"].fetch("report.html", tmp_path).as_uri()
    page.goto(address)
    assert requests == [address]
    assert "smallest subset that is as good" in page.inner_text(".headline")
    assert page.locator(".headline").bounding_box()["y"] < 300
    assert page.locator("#table-scores tbody tr").count() == 4
    assert set(page.evaluate("[...document.images].map(image => image.naturalWidth > 0)")) == {True}
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert AWKWARD in page.inner_text(".example .summaries")
    assert (page.title(), page.locator("script").count()) == ("tiny · sumsift", 0)
    with page.expect_download() as download:
        page.click("text=scores.md")
    assert download.value.path().read_text() == text(finished["report"], "tables/scores.md")


@pytest.mark.slow
def test_every_latex_table_compiles(finished, tmp_path):
    tables = [name for name in finished["report"].names("tables") if name.endswith(".tex")]
    body = "\n\n".join(text(finished["report"], name) for name in tables)
    preamble = r"\documentclass{article}\usepackage[T1]{fontenc}\usepackage{amssymb,booktabs}"
    (tmp_path / "all.tex").write_text(
        rf"{preamble}\begin{{document}}{body}\end{{document}}", encoding="utf-8"
    )
    latex = program("pdflatex", "needs LaTeX; run ops/install-test-tools.sh")
    done = subprocess.run([latex, "-halt-on-error", "all.tex"], cwd=tmp_path, capture_output=True)
    assert len(tables) >= 7
    assert done.returncode == 0, done.stdout[-500:]


@pytest.mark.slow
def test_every_metric_runs_in_a_job_and_feqas_questions_are_shown(tmp_path, tiny_bart, tiny_bert):
    job_file = tiny.write_job(tmp_path, tiny_bart, tiny_bert)
    # The last shard's one row gives no question, so that shard's column has no type.
    rows = [{"source": f"Anna sold {n} boats.", "summary": "Anna sold boats."} for n in range(16)]
    tiny.write_jsonl(tmp_path / "test.jsonl", [*rows, {"source": "It is.", "summary": "So."}])
    metrics = "evaluate.metrics=[faithfulness, pyramid, feqa]"
    report = run_here(job_file, "select.methods=random", metrics)["report"]
    results = json.loads(text(report, "results.json"))
    assert results["primary_metric"] == "faithfulness"
    for metric in ("faithfulness", "pyramid", "feqa"):
        assert (
            results["baselines"][0]["metrics"][metric] > 70 > results["arms"][0]["metrics"][metric]
        )
    assert "Source: <b>Anna</b>" in text(report, "report.html")
