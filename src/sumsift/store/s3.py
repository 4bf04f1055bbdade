"""A prefix in an S3 bucket."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from botocore.exceptions import ClientError, EndpointConnectionError

from sumsift.errors import InputError, StoreError
from sumsift.store.folder import Entry, Folder, inside
from sumsift.store.s3_client import error_code, explained, s3_client

_ABSENT = {"404", "NoSuchKey", "NoSuchBucket"}
_MOST_KEYS_A_DELETE = 1000


class S3Folder(Folder):
    def __init__(self, uri: str) -> None:
        self._bucket, _, prefix = uri.removeprefix("s3://").partition("/")
        self._prefix = f"{prefix.strip('/')}/" if prefix.strip("/") else ""

    @cached_property
    def _client(self) -> Any:
        return s3_client(attempts=10)

    def uri(self, path: str = "") -> str:
        return f"s3://{self._bucket}/{self._prefix}{path}".rstrip("/")

    def check(self) -> None:
        with explained(self.uri()):
            # Few attempts: at the start, a wrong address is likelier than an outage.
            client = s3_client(attempts=3)
            try:
                # Not HeadBucket, which a role that is confined to the prefix may not call.
                client.list_objects_v2(Bucket=self._bucket, Prefix=self._prefix, MaxKeys=1)
            except EndpointConnectionError as error:
                raise StoreError(
                    f"Nothing answers at {client.meta.endpoint_url}, where {self.uri()} should "
                    "be. Check AWS_ENDPOINT_URL, and that the server is up."
                ) from error
            except ClientError as error:
                if error_code(error) not in _ABSENT:
                    raise
                raise InputError(
                    f"There is no bucket {self._bucket!r} at {client.meta.endpoint_url}. "
                    "Create it, or correct its name."
                ) from error

    def stat(self, path: str) -> Entry | None:
        head = self._if_present("head_object", path)
        return None if head is None else Entry(path, head["ContentLength"], head["ETag"])

    def read(self, path: str) -> bytes | None:
        answer = self._if_present("get_object", path)
        with explained(self.uri(path)):
            return None if answer is None else bytes(answer["Body"].read())

    def write(self, path: str, data: bytes) -> None:
        with explained(self.uri(path)):
            self._client.put_object(**self._object(path), Body=data)

    def create(self, path: str, data: bytes) -> bool:
        with explained(self.uri(path)):
            try:
                self._client.put_object(**self._object(path), Body=data, IfNoneMatch="*")
            except ClientError as error:
                if error_code(error) not in ("PreconditionFailed", "ConditionalRequestConflict"):
                    raise
                # A retry after a lost reply is refused because of our own write.
                return self.read(path) == data
        return True

    def upload(self, source: Path, path: str) -> None:
        with explained(self.uri(path)):
            self._client.upload_file(str(source), **self._object(path))

    def fetch(self, path: str, scratch: Path) -> Path:
        target = scratch / inside(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        with explained(self.uri(path)):
            self._client.download_file(**self._object(path), Filename=str(target))
        return target

    def walk(self, prefix: str = "") -> Iterator[Entry]:
        under = f"{self._prefix}{inside(prefix)}/" if prefix else self._prefix
        with explained(self.uri(prefix)):
            pages = self._client.get_paginator("list_objects_v2")
            for page in pages.paginate(Bucket=self._bucket, Prefix=under):
                for item in page.get("Contents", []):
                    # Consoles make an empty object with a final slash to stand for a folder.
                    if not item["Key"].endswith("/"):
                        path = item["Key"].removeprefix(self._prefix)
                        yield Entry(path, item["Size"], item["ETag"])

    def delete(self, prefix: str) -> None:
        keys = [{"Key": self._prefix + entry.path} for entry in self.walk(inside(prefix))]
        for start in range(0, len(keys), _MOST_KEYS_A_DELETE):
            request = {"Objects": keys[start : start + _MOST_KEYS_A_DELETE], "Quiet": True}
            with explained(self.uri(prefix)):
                answer = self._client.delete_objects(Bucket=self._bucket, Delete=request)
            if failures := answer.get("Errors"):
                raise StoreError(f"S3 did not delete {failures[0]['Key']}: {failures[0]['Code']}.")

    def _object(self, path: str) -> dict[str, str]:
        return {"Bucket": self._bucket, "Key": self._prefix + inside(path)}

    def _if_present(self, operation: str, path: str) -> Any:
        with explained(self.uri(path)):
            try:
                return getattr(self._client, operation)(**self._object(path))
            except ClientError as error:
                if error_code(error) not in _ABSENT:
                    raise
                return None
