"""A data set on the Hugging Face hub, through the hub's own client, its cache and its token."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self
from urllib.parse import unquote

from huggingface_hub import HfApi, errors, hf_hub_url

from sumsift.errors import InputError
from sumsift.store.folder import Entry
from sumsift.store.hub_errors import explained

_ADDRESS = re.compile(
    r"hf://(?:datasets/|(?!datasets/))(?P<repository>[\w.-]+/[\w.-]+)"
    r"(?:@(?P<revision>refs/(?:convert|pr)/\w+|[^/]+))?(?:/(?P<folder>.*))?"
)


@dataclass(frozen=True)
class HubFolder:
    repository: str
    revision: str | None
    folder: str

    @classmethod
    def at(cls, location: str) -> Self:
        if not (match := _ADDRESS.fullmatch(location)):
            raise InputError(
                f"{location} is no data set. Write hf://datasets/OWNER/NAME, and after it an "
                "@REVISION or a /PATH if need be."
            )
        revision = match["revision"] and unquote(match["revision"])
        return cls(match["repository"], revision, (match["folder"] or "").strip("/"))

    def parent_and_name(self) -> tuple[Self, str]:
        parent, _, name = self.folder.rpartition("/")
        return replace(self, folder=parent), name

    def uri(self, path: str = "") -> str:
        revision = f"@{self.revision}" if self.revision else ""
        return f"hf://datasets/{self.repository}{revision}/{self._within(path)}".rstrip("/")

    def stat(self, path: str) -> Entry | None:
        api = self._api
        with explained(self.uri(path)):
            url = hf_hub_url(filename=self._within(path), endpoint=api.endpoint, **self._which)
            try:
                found = api.get_hf_file_metadata(url=url)
            except errors.HfHubHTTPError as error:
                if error.response.status_code != 404:
                    raise
                return None
        return Entry(path, found.size or 0, found.etag or "")

    def fetch(self, path: str, scratch: Path) -> Path:
        with explained(self.uri(path)):
            return Path(self._api.hf_hub_download(filename=self._within(path), **self._which))

    def walk(self, prefix: str = "") -> Iterator[Entry]:
        files: list[Any] = []
        with explained(self.uri(prefix)), suppress(errors.RemoteEntryNotFoundError):
            under = self._within(prefix) or None
            tree = self._api.list_repo_tree(path_in_repo=under, recursive=True, **self._which)
            files = [item for item in tree if hasattr(item, "blob_id")]
        for file in sorted(files, key=lambda file: file.path):
            version = file.lfs.sha256 if file.lfs else file.blob_id  # as its ETag is
            yield Entry(file.path.removeprefix(f"{self.folder}/"), file.size, version)

    @property
    def _api(self) -> HfApi:
        return HfApi(endpoint=os.environ.get("HF_ENDPOINT", "").rstrip("/") or None)

    @property
    def _which(self) -> dict[str, Any]:
        return {"repo_id": self.repository, "repo_type": "dataset", "revision": self.revision}

    def _within(self, path: str) -> str:
        return f"{self.folder}/{path}".strip("/")
