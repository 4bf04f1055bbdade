import pytest


@pytest.fixture(scope="session")
def tiny_models(tiny_bart):
    """Overrides that let a job be planned without the Hugging Face hub."""
    return f"finetune.model={tiny_bart}", "evaluate.metrics=[rouge]"
