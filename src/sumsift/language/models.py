"""Pretrained models, pinned to the revision that a name means today."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from sumsift.errors import InputError, SumsiftError
from sumsift.settings import Settings, Unkeyed

Precision = Literal["auto", "fp32", "bf16"]

_WINDOW_FIELDS = ("max_encoder_position_embeddings", "max_position_embeddings")


class Model(Settings):
    name: Unkeyed[str]
    """A name on the Hugging Face hub, or a folder."""
    revision: str
    """The hub's commit, or a digest of the folder's files."""
    seq2seq: Unkeyed[bool] = False
    architecture: Unkeyed[str] = ""
    labels: Unkeyed[tuple[str, ...]] = ()
    """A classifier's labels in order, in lower case."""
    max_tokens: Unkeyed[int | None] = None
    """The most positions it has, if there is a limit."""

    def load(self, auto_class: Any, **options: Any) -> Any:
        """The model, its tokenizer or its config, by one of transformers' Auto classes."""
        from transformers.utils import logging

        logging.set_verbosity_error()
        logging.disable_progress_bar()
        if not Path(self.name).is_dir():
            options["revision"] = self.revision
        try:
            return auto_class.from_pretrained(self.name, **options)
        except (OSError, ValueError) as error:
            reason = str(error).splitlines()[0]
            kind = SumsiftError if _is_outage(error.__cause__) else InputError
            raise kind(f"The model {self.name} could not be loaded: {reason}") from error


def _is_outage(cause: BaseException | None) -> bool:
    """A hub that is away is no mistake of the user's, so a launcher may try again."""
    from huggingface_hub import constants, errors

    return isinstance(cause, errors.LocalEntryNotFoundError) and not constants.HF_HUB_OFFLINE


def _file_digest(path: str) -> str:
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def resolve_model(name: str, digest_of: Callable[[str], str] = _file_digest) -> Model:
    """Find a model without loading it. `digest_of` hashes the files of a local one."""
    if Path(name).is_dir():
        config_file, revision = Path(name, "config.json"), _folder_revision(Path(name), digest_of)
    else:
        config_file = _hub_config(name)
        revision = config_file.parent.name
    try:
        config = json.loads(config_file.read_bytes())
    except (OSError, ValueError) as error:
        raise InputError(f"The model {name} has no readable config.json.") from error
    labels = config.get("id2label") or {}
    return Model(
        name=name,
        revision=revision,
        seq2seq=bool(config.get("is_encoder_decoder")),
        architecture=" ".join(config.get("architectures") or ()),
        labels=tuple(str(labels[index]).lower() for index in sorted(labels, key=int)),
        max_tokens=next((config[field] for field in _WINDOW_FIELDS if field in config), None),
    )


def _folder_revision(folder: Path, digest_of: Callable[[str], str]) -> str:
    files = sorted(file for file in folder.glob("[!.]*") if file.is_file())
    if not any(file.suffix in (".safetensors", ".bin") for file in files):
        raise InputError(
            f"The folder {folder} holds no model weights. Give one that save_pretrained wrote."
        )
    listing = "".join(f"{file.name} {digest_of(str(file))}\n" for file in files)
    return hashlib.sha256(listing.encode()).hexdigest()


def _hub_config(name: str) -> Path:
    """config.json in the cache, where its folder is named after the commit. Works offline."""
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(name, "config.json"))
    except (OSError, ValueError) as error:
        raise InputError(
            f"The model {name} was not found: it is no folder, and neither the Hugging Face hub "
            "nor its cache gave it. Check the name, the network, and HF_TOKEN if it is private."
        ) from error
