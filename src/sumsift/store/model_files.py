"""A pretrained model's files on the Hugging Face hub, and in a folder laid out as its cache."""

from fnmatch import fnmatch
from pathlib import Path

from huggingface_hub import HfApi, constants

from sumsift.errors import InputError
from sumsift.store.hub_errors import explained

# Repositories also hold the same weights for other frameworks, often several times their size.
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")
_SETTINGS_AND_VOCABULARY = ("*.json", "*.txt", "*.model", "*.spm", "*.jinja")
_OTHER_FRAMEWORKS = ("onnx/", "openvino/", "coreml/")


def is_offline() -> bool:
    return bool(constants.HF_HUB_OFFLINE)


def default_cache() -> Path:
    return Path(constants.HF_HUB_CACHE)


def needed_files(name: str, revision: str) -> list[str]:
    """What transformers reads of the model, by the hub's listing."""
    with explained(f"the model {name}"):
        listing = HfApi().model_info(name, revision=revision).siblings or []
    files = [file.rfilename for file in listing if not file.rfilename.startswith(_OTHER_FRAMEWORKS)]
    for pattern in _WEIGHTS:
        if any(fnmatch(file, pattern) for file in files):
            wanted = (pattern, *_SETTINGS_AND_VOCABULARY)
            return [file for file in files if any(fnmatch(file, each) for each in wanted)]
    raise InputError(f"The model {name} has no PyTorch weights on the hub. Choose another.")


def has_weights(cache: Path, name: str, revision: str) -> bool:
    snapshot = _snapshot(cache, name, revision)
    return any(file.exists() for pattern in _WEIGHTS for file in snapshot.glob(pattern))


def copy_to_cache(cache: Path, name: str, revision: str) -> int:
    """Its size in bytes. Unlike the hub's own cache it has no links, which many copies lose."""
    snapshot, files = _snapshot(cache, name, revision), needed_files(name, revision)
    with explained(f"the model {name}"):
        for file in files:
            HfApi().hf_hub_download(name, file, revision=revision, local_dir=snapshot)
        # Last, so that a fetch which is cut short leaves the name unknown, and not half a model.
        (snapshot.parents[1] / "refs").mkdir(exist_ok=True)
        (snapshot.parents[1] / "refs/main").write_text(revision)
    return sum((snapshot / file).stat().st_size for file in files)


def _snapshot(cache: Path, name: str, revision: str) -> Path:
    return cache / f"models--{name.replace('/', '--')}" / "snapshots" / revision
