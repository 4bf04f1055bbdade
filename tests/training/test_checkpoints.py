from types import SimpleNamespace

from sumsift.pipeline.stages import train
from sumsift.pipeline.work import Work
from sumsift.training.trainer import Trainer
from tests.support.runs import run_here


def test_training_saves_by_elapsed_minutes(job_file, monkeypatch):
    steps, saved_at, take_step = [], [], Trainer.take_step
    monkeypatch.setattr(Trainer, "take_step", lambda it: steps.append(None) or take_step(it))
    monkeypatch.setattr(train, "time", SimpleNamespace(monotonic=lambda: 4 * 60 * len(steps)))
    monkeypatch.setattr(Work, "save_state", lambda _, step, write: saved_at.append(step))
    settings = ("select.methods=[random]", "finetune.steps=9", "finetune.checkpoint_minutes=10")
    run_here(job_file, *settings, until="finetune")
    assert saved_at == [3, 6]
