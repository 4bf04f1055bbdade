import errno
import json
import shutil
from pathlib import Path

import pytest

import sumsift
from sumsift.pipeline.demo import demo_matrix_job
from sumsift.store.locations import open_folder
from tests.support.faulty_proxy import faulty_proxy
from tests.support.needs import ROOT, shared
from tests.support.papers import TAGGER, anthology, column, write_json, write_pdf
from tests.support.processes import running
from tests.support.runs import COMMAND, wait_for

GREEDY = sumsift.MethodSettings(method="greedy")


@pytest.fixture
def job_file(papers):
    (papers / "broken.pdf").write_text("not a PDF")
    (papers.parent / "aspects.yaml").write_text("aspects: [Approach, Data]")
    section = "{papers: papers, aspects: aspects.yaml, formats: [json, latex], workers: 0"
    (papers.parent / "review.yaml").write_text(f"store: store\nmatrix: {section}, method: greedy}}")
    return papers.parent / "review.yaml"


def run(job_file, *overrides, **options):
    return sumsift.run(sumsift.load_job(job_file, overrides), **options)


def computed(outcome):
    return [task.title for task in outcome.tasks if task.key in outcome.computed]


def test_a_job_gives_the_matrix_that_the_command_does(cli, job_file, papers):
    result = cli("run", job_file)
    assert (result.status, "broken was not read" in result.err) == (0, True)
    folder = job_file.parent / "store/runs/review"
    assert {"matrix.tex", "matrix.bib", "report.html"} < {file.name for file in folder.iterdir()}
    built = sumsift.build_matrix(papers, ["Approach", "Data"], GREEDY)
    assert sumsift.Matrix.model_validate_json((folder / "matrix.json").read_bytes()) == built


def test_a_new_aspect_or_paper_reuses_the_rest(job_file, papers):
    run(job_file)
    shutil.copytree(papers, papers.with_name("moved"))
    assert computed(run(job_file, "matrix.papers=moved")) == []
    assert computed(run(job_file, "matrix.aspects=[Data, Results]")) == ["fill Results", "matrix"]
    write_json(papers / "new.json", TAGGER[::-1])
    assert computed(run(job_file)) == ["read new", "fill Approach", "fill Data", "matrix"]


@pytest.mark.slow
def test_answers_are_the_commands_and_only_new_cells_are_computed(job_file, papers):
    def answer(aspects):
        return run(job_file, "matrix.method=answer", f"matrix.aspects={aspects}")

    shutil.copy(papers / "tagger.json", papers / "tagger copy.json")
    assert answer(["Approach"]).matrix.matrix == sumsift.build_matrix(papers, ["Approach"])
    write_json(papers / "new.json", TAGGER[::-1])
    assert computed(answer(["Approach"])) == [
        "read new",
        "embed new",
        "find Approach in new",
        "fill Approach",
        "matrix",
    ]
    assert {title.split()[0] for title in computed(answer(["Approach", "Findings"]))} == {
        "find",
        "fill",
        "matrix",
    }


def test_a_passing_fault_is_not_remembered_as_the_papers(job_file, monkeypatch):
    def stale(path):
        raise OSError(errno.ESTALE, "Stale file handle")

    with monkeypatch.context() as patch:
        patch.setattr("sumsift.papers.json_papers.read_json", stale)
        with pytest.raises(sumsift.SumsiftError, match=r"Stale file handle\. Run again"):
            run(job_file)
    assert [it.id for it in run(job_file).matrix.matrix.papers if it.problem] == ["broken"]


def test_a_store_among_the_papers_is_not_read_as_papers(job_file):
    assert run(job_file, "matrix.papers=.").computed
    assert run(job_file, "matrix.papers=.").computed == []


def test_each_task_runs_alone_from_the_stored_plan(cli, job_file):
    assert cli("run", job_file, "--until", "read").status == 0
    stages = json.loads(cli("status", job_file, "--json").out)["stages"]
    assert [task["state"] for task in stages] == ["done"] * 3 + ["pending"] * 3
    for task in stages[3:]:
        assert run(job_file, task=task["key"]).computed == [task["key"]]
    assert "stages are read, represent, fill" in cli("run", job_file, "--until", "select").err


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("matrix.formats=[docx]", "should be 'json', 'csv'"),
        ("matrix.aspects=gone.yaml", "There is no file"),
        ("matrix.aspects=null", "give aspects"),
        ("matrix.papers=papers/broken.pdf", "No paper could be read"),
        ("corpus.train=a.jsonl", "corpus is not a setting"),
    ],
)
def test_a_mistake_is_an_input_error(job_file, override, message):
    with pytest.raises(sumsift.InputError, match=message):
        run(job_file, override)


@pytest.mark.slow
def test_the_demo_compares_papers_from_aclsum(tmp_path):
    matrix = sumsift.run(demo_matrix_job(tmp_path)).matrix.matrix
    assert matrix.size == "6 papers by 3 aspects"
    assert all(row["Approach"].evidence for row in matrix.cells.values())
    assert all(it.evidence or it.is_blank for paper in matrix.papers for it in matrix.row(paper))


@pytest.mark.slow
def test_the_shipped_job_runs_and_resumes_after_a_failed_download(tmp_path, monkeypatch):
    formats = shared("data/papers/formats")
    with anthology({file.name: file for file in formats.rglob("2020.sigmorphon*")}) as server:
        monkeypatch.setenv("SUMSIFT_ANTHOLOGY_URL", server.url)
        server.mishaps["2020.sigmorphon-1.7.pdf"] = [403]
        arguments = ROOT / "jobs/acl-matrix.yaml", f"store={tmp_path}", "matrix.workers=0"
        arguments += ("matrix.method=greedy",)
        with pytest.raises(sumsift.SumsiftError, match="HTTP 403"):
            run(*arguments)
        outcome = run(*arguments)
    assert computed(outcome)[0] == "read 2020.sigmorphon-1.7"
    assert (outcome.matrix.matrix.size, outcome.matrix.matrix.warnings) == (
        "8 papers by 4 aspects",
        [],
    )


@pytest.mark.slow
def test_a_job_parses_and_trains_vectors_as_the_command_does(job_file, papers, spacy_model):
    outcome = run(job_file, "matrix.method=global", "matrix.vectors=train")
    assert {"parse tagger", "word2vec"} < set(computed(outcome))
    settings = sumsift.MethodSettings(method="global")
    built = sumsift.build_matrix(papers, ["Approach", "Data"], settings, word_vectors="train")
    assert outcome.matrix.matrix == built


@pytest.fixture
def uploaded(papers, bucket):
    write_pdf(papers / "drawn.pdf", column(TAGGER[::-1]))
    (papers / "parts").mkdir()
    (papers / "main.tex").write_text(r"\documentclass{article} \input{parts/one}")
    (papers / "parts/one.tex").write_text("This approach needs no data.")
    for file in filter(Path.is_file, papers.rglob("*")):
        open_folder(bucket).upload(file, str(file.relative_to(papers.parent)))
    return f"{bucket}/papers"


def test_a_killed_job_goes_on_from_its_last_column(
    job_file, papers, bucket, s3_server, monkeypatch
):
    log, line = papers.parent / "log", [*COMMAND, "run", job_file, f"--set=store={bucket}"]
    with faulty_proxy(s3_server.endpoint) as proxy:
        monkeypatch.setenv("AWS_ENDPOINT_URL", proxy.url)
        with proxy.holding("PUT .*artifacts/matrix-") as reached, running(line, log) as killed:
            wait_for(reached, killed, log)
        outcome = run(job_file, f"store={bucket}")
    assert computed(outcome) == ["matrix"]
    assert outcome.matrix.matrix == sumsift.build_matrix(papers, ["Approach", "Data"], GREEDY)


def test_papers_on_s3_are_spread_over_ray(job_file, papers, bucket, uploaded):
    places = [f"store={bucket}/store", f"matrix.papers={uploaded}", "matrix.workers=64"]
    outcome = run(job_file, *places)
    built = sumsift.build_matrix(papers, ["Approach", "Data"], GREEDY)
    assert (
        outcome.matrix.matrix
        == built
        == sumsift.build_matrix(uploaded, ["Approach", "Data"], GREEDY)
    )
    assert built.cells["main"]["Data"].text == "This approach needs no data."
    assert outcome.tasks[0].workers == "64 CPU"
    sumsift.write_matrix(built, f"{bucket}/m.json")
    folder = open_folder(bucket)
    assert folder.read("m.json") == folder.read("store/runs/review/matrix.json")
