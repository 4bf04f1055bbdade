"""Workers and engines change the speed, not the result."""

import json
import shutil

import pytest
import torch
from safetensors.torch import load_file
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from sumsift.corpus.row_files import read_rows
from sumsift.pipeline.events import ignore
from sumsift.pipeline.execute import execute
from sumsift.pipeline.work import Work
from sumsift.runtime.resources import Grant
from sumsift.runtime.train_group import run_on_team
from sumsift.training.batches import step_rows
from tests.support import tiny
from tests.support.runs import planned, run_here

# 13 rows in batches of 5: neither divides by two workers. Passes are small, and so are uneven.
JOB = ("select.methods=random", "finetune.dropout=0", "finetune.micro_batch_tokens=120")
STOP_AFTER_STEP = 3
ONE_WORKER = {
    "torch": ["engine=torch"],
    "zero-2": ["zero_stage=2"],
    "zero-3 resumed from two": ["zero_stage=3"],
}
TWO_WORKERS = {
    "torch x2": ["engine=torch"],
    "zero-1 x2": ["zero_stage=1"],
    "zero-2 x2": ["zero_stage=2"],
    "zero-3 x2": ["zero_stage=3"],
    "zero-1 x2 resumed": ["zero_stage=1"],
    "zero-3 x2 resumed": ["zero_stage=3"],
    "bf16 zero-2 x2": ["precision=bf16"],
    "bf16 zero-2 x2 resumed": ["precision=bf16"],
    "bf16 zero-3 x2": ["precision=bf16", "zero_stage=3"],
    "bf16 torch x2": ["precision=bf16", "engine=torch"],
}
FP32 = [name for name in ONE_WORKER | TWO_WORKERS if "bf16" not in name]


@pytest.fixture(scope="module")
def job_file(tmp_path_factory, tiny_bart, tiny_bert):
    return tiny.write_job(tmp_path_factory.mktemp("engines"), tiny_bart, tiny_bert)


@pytest.fixture(scope="module")
def subset(job_file):
    return run_here(job_file, *JOB, until="select")["select random/13/seed1"]


@pytest.fixture(scope="module")
def trained(job_file, subset, local_ray):
    """Each variant's artifact. Their keys are the same, so each has its own store."""
    variants = {}
    for name, settings in (ONE_WORKER | TWO_WORKERS).items():
        shutil.copytree(job_file.parent / "store", job_file.parent / name)
        overrides = [f"finetune.{each}" for each in (*settings, "checkpoint_minutes=0")]
        store, tasks = planned(job_file, *JOB, *overrides, f"store={name}", until="finetune")
        variants[name] = (store, tasks[-1])

    def on_team(workers, names, interrupted=()):
        stop_after = STOP_AFTER_STEP

        def work(team):
            save_state = Work.save_state

            def save_and_stop(self, step, write):
                save_state(self, step, write)
                if step == stop_after:
                    team.gather(None)
                    raise InterruptedError

            for name in interrupted:
                Work.save_state = save_and_stop
                with pytest.raises(InterruptedError):
                    execute([variants[name][1]], variants[name][0].location, ignore, team)
            Work.save_state = save_state
            for name in names:
                execute([variants[name][1]], variants[name][0].location, ignore, team)

        run_on_team(work, Grant(workers, cpus=1, gpus=0))

    on_team(2, list(TWO_WORKERS), interrupted=[name for name in variants if "resumed" in name])
    on_team(1, list(ONE_WORKER))
    return {name: store.artifacts.get(task.key) for name, (store, task) in variants.items()}


@pytest.fixture(scope="module")
def textbook(tiny_bart, subset, tmp_path_factory):
    """The same job as a textbook loop: one padded batch a step, and the model's own loss."""
    rows = list(read_rows(subset.fetch("subset.parquet", tmp_path_factory.mktemp("subset"))))
    tokenizer = AutoTokenizer.from_pretrained(tiny_bart)
    model = AutoModelForSeq2SeqLM.from_pretrained(tiny_bart).eval()
    groups = [
        {"params": [each for each in model.parameters() if each.ndim > 1], "weight_decay": 0.01},
        {"params": [each for each in model.parameters() if each.ndim == 1], "weight_decay": 0},
    ]
    optimizer = torch.optim.AdamW(groups, lr=3e-3)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: 1 - step / 6)
    losses = []
    for step in range(6):
        batch = [rows[position] for position in step_rows(len(rows), 5, seed=1, step=step)]
        options = {"padding": True, "truncation": True, "return_tensors": "pt"}
        inputs = tokenizer([row.source for row in batch], **options)
        labels = tokenizer([row.summary for row in batch], **options).input_ids
        labels[labels == tokenizer.pad_token_id] = -100
        assert not inputs.attention_mask.all()
        loss = model(inputs.input_ids, inputs.attention_mask, labels=labels).loss
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        losses.append(loss.item())
    return losses, model


def losses_of(artifact, tmp_path):
    return json.loads(artifact.fetch("history.json", tmp_path).read_text())["losses"]


@pytest.mark.parametrize("name", FP32)
def test_every_step_has_the_textbook_loss(trained, textbook, name, tmp_path):
    assert losses_of(trained[name], tmp_path) == pytest.approx(textbook[0], abs=1e-5)
    expected = trained["torch"].facts["validation_loss"]
    assert trained[name].facts["validation_loss"] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("name", FP32)
def test_from_pretrained_opens_the_trained_model(trained, textbook, name, tmp_path):
    model = AutoModelForSeq2SeqLM.from_pretrained(trained[name].fetch_folder("model", tmp_path))
    ids = torch.tensor([[0, 4, 9, 12, 5, 2]])
    torch.testing.assert_close(model(ids).logits, textbook[1](ids).logits, atol=1e-4, rtol=0)
    assert model.lm_head.weight is model.get_input_embeddings().weight


@pytest.mark.parametrize("name", [name for name in TWO_WORKERS if "bf16" in name])
def test_bf16_is_close_to_fp32_but_not_it(trained, textbook, name, tmp_path):
    losses = losses_of(trained[name], tmp_path)
    assert losses == pytest.approx(textbook[0], abs=0.02)
    assert losses != pytest.approx(textbook[0], abs=1e-5)


@pytest.mark.parametrize("name", ["zero-1 x2", "zero-3 x2", "bf16 zero-2 x2"])
def test_a_resumed_run_ends_with_the_very_same_weights(trained, name, tmp_path):
    whole, resumed = trained[name], trained[f"{name} resumed"]
    assert (whole.facts["resumed_at_step"], resumed.facts["resumed_at_step"]) == (
        0,
        STOP_AFTER_STEP,
    )
    weights = [
        load_file(each.fetch("model/model.safetensors", tmp_path)) for each in (whole, resumed)
    ]
    torch.testing.assert_close(*weights, atol=0, rtol=0)


def test_the_manifests_say_what_ran_under_one_key(trained):
    assert len({trained[name].manifest.key for name in FP32}) == 1
    ran = {name: (each.facts["engine"], each.manifest.workers) for name, each in trained.items()}
    assert ran["torch"] == ("torch", 1)
    assert ran["zero-2"] == ("deepspeed zero-2", 1)
    assert ran["zero-3 x2"] == ("deepspeed zero-3", 2)
    assert trained["zero-3 resumed from two"].facts["resumed_at_step"] == STOP_AFTER_STEP
