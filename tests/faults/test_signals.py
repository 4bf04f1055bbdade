import os
import signal

import pytest

import sumsift
from tests.support.processes import descendants, is_alive, running, wait_until
from tests.support.runs import COMMAND, run_here, wait_for

JOB = ("select.methods=[random]", "finetune.checkpoint_minutes=0", "evaluate.metrics=[rouge]")


def as_a_shell_starts_it():
    os.setpgid(0, 0)
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.mark.parametrize(
    ("send", "number", "workers"),
    [(os.kill, signal.SIGTERM, 2), (os.killpg, signal.SIGINT, 1)],
    ids=["SIGTERM", "Ctrl-C"],
)
def test_a_signal_ends_the_run_in_order(job_file, bucket, proxy, tmp_path, send, number, workers):
    job, log = (*JOB, f"store={bucket}"), tmp_path / "log"
    settings = [f"--set={each}" for each in (*job, f"finetune.workers={workers}")]
    with (
        proxy.holding("PUT .*checkpoints/finetune-.*/state-0+4/") as reached,
        running(
            [*COMMAND, "run", job_file, *settings], log, preexec_fn=as_a_shell_starts_it
        ) as run,
    ):
        wait_for(reached, run, log)
        family = descendants(run.pid)
        send(run.pid, number)
        # The training is still held, so this run did not wait for it.
        assert run.wait(120) == 128 + number, log.read_text()
        assert not list(filter(is_alive, family))
    assert f"Stopped by {number.name}" in log.read_text()
    assert "Traceback" not in log.read_text()
    states = {task.stage: task.state for task in sumsift.status_of_run(f"{bucket}/runs/tiny")}
    assert (states["select"], states["finetune"]) == ("done", "interrupted")

    # One plain PyTorch worker goes on from where DeepSpeed's left off.
    resumed = run_here(job_file, *job, until="finetune")["finetune random/13/seed1"]
    assert (resumed.facts["resumed_at_step"], resumed.facts["steps"]) == (3, 6)


def test_a_signal_does_not_wait_for_a_store_that_is_away(job_file, bucket, proxy, tmp_path):
    def away_from_the_split_on(request):
        return 503 if proxy.matching("PUT .*artifacts/split-") else None

    proxy.fault, log = away_from_the_split_on, tmp_path / "log"
    with running([*COMMAND, "run", job_file, f"--set=store={bucket}"], log) as run:
        wait_until(lambda: len(proxy.matching("PUT .*artifacts/split-")) > 3, "a retry")
        run.terminate()
        asked = len(proxy.requests)
        assert run.wait(300) == 143, log.read_text()
    assert len(proxy.requests) - asked < 20
