import pytest

import sumsift
from sumsift.errors import InputError
from tests.support.needs import ROOT

SMALLEST = "corpus: {train: data/train.jsonl}\n"


def load(tmp_path, text, *overrides, encoding="utf-8"):
    (tmp_path / "my job.yaml").write_text(text, encoding=encoding, newline="")
    return sumsift.load_job(tmp_path / "my job.yaml", overrides)


def test_only_the_training_file_is_needed_and_paths_start_at_the_job(tmp_path):
    job = load(tmp_path, SMALLEST + "select:\n")
    assert job.name == "my job"
    assert job.corpus.train == (str(tmp_path / "data/train.jsonl"),)
    assert job.store == str(tmp_path / "sumsift-store")
    assert job.finetune.model == "facebook/bart-base"


def test_overrides_are_yaml_and_reach_any_depth(tmp_path):
    overrides = ["select.budgets=[100, 2.50%]", "finetune.learning_rate=1e-4", "name=2026-01-31"]
    job = load(tmp_path, SMALLEST, *overrides, "store=s3://bucket/a=b")
    assert job.select.budgets == (100, "2.5%")
    assert job.finetune.learning_rate == 1e-4
    assert (job.name, job.store) == ("2026-01-31", "s3://bucket/a=b")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    text = "name: café\r\ncorpus:\r\n  train: a.jsonl\r\n"
    assert load(tmp_path, text, encoding=encoding).name == "café"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SMALLEST + "finetune:\n  stepz: 3", r"line 3: finetune\.stepz .* Did you mean steps\?"),
        (SMALLEST + "finetune: {steps: many}", r"line 2: finetune\.steps is 'many', but it should"),
        (SMALLEST + "select: {methods: [best]}", r"methods\[0\] is 'best', but .*'random'.*\.$"),
        (SMALLEST + "select: {budgets: [0.05]}", "0.05 is not a budget"),
        (SMALLEST + "select: {seeds: []}", r"select\.seeds is empty"),
        (SMALLEST + "cluster: {k_min: 9, k_max: 3}", "k_min .9. is above"),
        (SMALLEST + "finetune: 3", "finetune is a section"),
        (SMALLEST + "name: ../up", "a name is up to 100"),
        (SMALLEST + "name: a\nname: b", "line 3: name is set twice"),
        ("name: a", r"corpus\.train is missing"),
        ("corpus:\n\ttrain: a", "line 2: .* Indent with spaces"),
        ("", "holds no settings"),
        ("a: &a [*a]", "over 32 levels"),
    ],
)
def test_a_mistake_is_named_with_its_place(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, text)


def test_a_mistake_in_an_override_is_not_blamed_on_the_file(tmp_path):
    with pytest.raises(InputError, match=r"^--set finetune\.steps=0: "):
        load(tmp_path, SMALLEST + "finetune: {steps: 3}", "finetune.steps=0")


@pytest.mark.parametrize("path", sorted((ROOT / "jobs").glob("*.yaml")), ids=lambda path: path.name)
def test_every_shipped_job_is_valid(path):
    assert sumsift.load_job(path).name == path.stem


def test_a_name_is_the_same_however_its_accents_are_encoded(tmp_path):
    assert load(tmp_path, f"{SMALLEST}name: cafe\u0301").name == "caf\u00e9"
