import os

import pytest

import sumsift
from sumsift.store.locations import open_folder
from sumsift.store.records import Records
from sumsift.store.store import Store
from tests.support.processes import running
from tests.support.runs import COMMAND, wait_for

STRAY = "finetune-" + "0" * 24


def settings(store, budget, name="tiny"):
    return [
        "select.methods=[random]",
        f"store={store}",
        f"select.budgets=[{budget}]",
        f"name={name}",
    ]


def select(job_file, *job):
    """The subset's key."""
    return sumsift.run(sumsift.load_job(job_file, settings(*job)), until="select").tasks[-1].key


@pytest.fixture(params=["disk", pytest.param("s3", marks=pytest.mark.slow)])
def parent(request, tmp_path):
    return request.getfixturevalue("bucket") if request.param == "s3" else str(tmp_path)


def test_it_lists_and_then_deletes_only_what_no_run_refers_to(cli, job_file, parent):
    store, around = f"{parent}/store", open_folder(parent)
    other_name = select(job_file, store, 11, "other")
    earlier, latest = select(job_file, store, 12), select(job_file, store, 13)
    leftovers = [f"artifacts/{latest}/broken", f"checkpoints/{latest}", f"checkpoints/{STRAY}"]
    for path in leftovers:
        around.write(f"store/{path}/piece/file", b"left")
    for path in (f"store-2/artifacts/{STRAY}/a/b", "store/artifacts/notes/a", "store/notes.txt"):
        around.write(path, b"someone else's")
    leftovers.append(f"artifacts/{earlier}")
    before = {entry.path for entry in around.walk()}

    listed = cli("clean", store).out
    assert all(path in listed for path in leftovers)
    assert other_name not in listed
    assert {entry.path for entry in around.walk()} == before

    assert cli("clean", store, "--delete").status == 0
    gone = tuple(f"store/{path}/" for path in leftovers)
    assert {entry.path for entry in around.walk()} == {p for p in before if not p.startswith(gone)}
    assert "Everything in the store is in use" in cli("clean", store).out


def test_it_spares_a_running_job_even_when_another_has_taken_its_name(
    job_file, bucket, proxy, tmp_path
):
    run = [*COMMAND, "run", job_file, "--until=select"]
    run += [f"--set={each}" for each in settings(bucket, 12)]
    with running(run, log := tmp_path / "log") as process:
        with proxy.holding("PUT .*select-random.*/manifest.json") as reached:
            wait_for(reached, process, log)
            select(job_file, bucket, 13)
            assert sumsift.clean(bucket, delete=True) == []
        assert process.wait(180) == 0
    [leftover] = sumsift.clean(bucket)
    assert Store(bucket).artifacts.get(leftover.key).fetch("subset.parquet", tmp_path)


def test_it_spares_a_task_that_is_committed_while_it_lists(job_file, tmp_path, monkeypatch):
    manifest = tmp_path / "store/artifacts" / select(job_file, tmp_path / "store", 13)
    held = (manifest / "manifest.json").rename(tmp_path / "held")

    def the_run_ends(records):
        held.rename(manifest / "manifest.json")
        return set()

    monkeypatch.setattr(Records, "keys_at_work", the_run_ends)
    assert sumsift.clean(tmp_path / "store", delete=True) == []


def test_it_keeps_what_the_report_names_until_there_is_another(job_file, tmp_path, without_ray):
    store = tmp_path / "store"
    job = [*settings(store, 12), "finetune.engine=torch", "evaluate.metrics=[rouge]"]
    sumsift.run(sumsift.load_job(job_file, job))
    select(job_file, store, 13)
    assert sumsift.clean(store) == []


def test_a_run_that_is_linked_or_cannot_be_listed_is_not_forgotten(job_file, tmp_path, monkeypatch):
    select(job_file, store := tmp_path / "store", 13)
    (store / "runs/tiny").rename(tmp_path / "moved")
    (store / "runs/tiny").symlink_to(tmp_path / "moved")
    assert sumsift.clean(store) == []

    scandir = os.scandir

    def refuse_runs(path):
        if str(path).endswith("runs"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refuse_runs)
    with pytest.raises(sumsift.InputError, match=r"Cannot list .*runs: Permission denied"):
        sumsift.clean(store, delete=True)


def test_it_follows_no_link_out_of_the_store(job_file, tmp_path):
    select(job_file, tmp_path / "store", 13)
    (tmp_path / "mine/deep").mkdir(parents=True)
    (tmp_path / "mine/deep/file").touch()
    (stray := tmp_path / "store/artifacts" / STRAY).mkdir()
    (stray / "file").touch()
    for link in (stray / "link", tmp_path / "store/artifacts" / STRAY.replace("0", "1")):
        link.symlink_to(tmp_path / "mine")
    assert [each.key for each in sumsift.clean(tmp_path / "store", delete=True)] == [STRAY]
    assert (tmp_path / "mine/deep/file").exists()


def test_it_deletes_nothing_while_a_plan_cannot_be_read(cli, job_file, tmp_path):
    key = select(job_file, tmp_path / "store", 13)
    (tmp_path / "store/runs/tiny/plan.json").write_text("{")
    result = cli("clean", job_file, "--delete")
    assert (result.status, "plan.json is damaged" in result.err) == (1, True)
    assert (tmp_path / "store/artifacts" / key).exists()


def test_a_folder_that_is_no_store_is_refused(cli, tmp_path):
    assert cli("clean", tmp_path / "absent").status == 2
