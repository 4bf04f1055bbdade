import pytest

from tests.corpus.servers import DATA_SET, serving


@pytest.fixture(scope="session")
def tiny_models(tiny_bart):
    """Overrides that let a job be planned without the Hugging Face hub."""
    return f"finetune.model={tiny_bart}", "evaluate.metrics=[rouge]"


@pytest.fixture
def web(tmp_path, monkeypatch):
    """Serves the folder `served`."""
    monkeypatch.setattr("sumsift.store.web._PAUSES_SECONDS", (0, 0))
    with serving(tmp_path / "served") as server:
        yield server


@pytest.fixture
def hub(web, tmp_path, monkeypatch):
    """The hf:// address of that folder."""
    monkeypatch.setenv("HF_ENDPOINT", web.url)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", False)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
    return f"hf://datasets/{DATA_SET}"


@pytest.fixture(params=["disk", "hub", pytest.param("s3", marks=pytest.mark.slow)])
def published(request, tmp_path):
    """Gives the location of the folder `served`, once its files are written."""
    folder = tmp_path / "served"

    def publish():
        if request.param != "s3":
            return str(folder) if request.param == "disk" else request.getfixturevalue("hub")
        from sumsift.store.locations import open_folder

        bucket = open_folder(request.getfixturevalue("bucket"))
        for file in folder.rglob("*.*"):
            bucket.upload(file, file.relative_to(folder).as_posix())
        return bucket.uri()

    return publish
