"""A prefix in an S3 bucket."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeVar

from botocore.exceptions import ClientError, ConnectTimeoutError, EndpointConnectionError

from sumsift.errors import DamagedError, InputError, StoreError
from sumsift.store.folder import Entry, Folder, inside
from sumsift.store.s3_client import error_code, explained, s3_client
from sumsift.store.s3_patience import patiently

T = TypeVar("T")

_ABSENT = {"404", "NoSuchKey", "NoSuchBucket"}
_MOST_KEYS_A_DELETE = 1000


class S3Folder(Folder):
    def __init__(self, uri: str) -> None:
        self._bucket, _, prefix = uri.removeprefix("s3://").partition("/")
        self._prefix = f"{prefix.strip('/')}/" if prefix.strip("/") else ""

    @cached_property
    def _client(self) -> Any:
        return s3_client()

    def uri(self, path: str = "") -> str:
        return f"s3://{self._bucket}/{self._prefix}{path}".rstrip("/")

    def check(self) -> None:
        def look() -> Any:
            try:
                # Not HeadBucket, which a role that is confined to the prefix may not call.
                return self._list(self._prefix, MaxKeys=1)
            # At the start, a wrong address is likelier than an outage, so this is not waited out.
            except (EndpointConnectionError, ConnectTimeoutError) as error:
                raise StoreError(
                    f"Nothing answers at {self._client.meta.endpoint_url}, where {self.uri()} "
                    "should be. Check AWS_ENDPOINT_URL, and that the server is up."
                ) from error

        if self._if_present("", look) is None:
            raise InputError(
                f"There is no bucket {self._bucket!r} at {self._client.meta.endpoint_url}. "
                "Create it, or correct its name."
            )

    def stat(self, path: str) -> Entry | None:
        head = self._if_present(path, lambda: self._client.head_object(**self._object(path)))
        return None if head is None else Entry(path, head["ContentLength"], head["ETag"])

    def read(self, path: str) -> bytes | None:
        return self._if_present(
            path, lambda: bytes(self._client.get_object(**self._object(path))["Body"].read())
        )

    def write(self, path: str, data: bytes) -> None:
        self._ask(path, lambda: self._client.put_object(**self._object(path), Body=data))

    def create(self, path: str, data: bytes) -> bool:
        def put() -> bool:
            try:
                self._client.put_object(**self._object(path), Body=data, IfNoneMatch="*")
            except ClientError as error:
                if error_code(error) != "PreconditionFailed":
                    raise
                # A retry after a lost reply is refused because of our own write.
                return self.read(path) == data
            return True

        return self._ask(path, put)

    def upload(self, source: Path, path: str) -> None:
        self._ask(path, lambda: self._client.upload_file(str(source), **self._object(path)))

    def download(self, path: str, target: Path) -> None:
        def get() -> Path:
            self._client.download_file(**self._object(path), Filename=str(target))
            return target

        if self._if_present(path, get) is None:
            raise DamagedError(f"{self.uri(path)} is missing.")

    def fetch(self, path: str, scratch: Path) -> Path:
        target = scratch / inside(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        self.download(path, target)
        return target

    def walk(self, prefix: str = "") -> Iterator[Entry]:
        under = f"{self._prefix}{inside(prefix)}/" if prefix else self._prefix
        going_on: dict[str, str] = {}
        while True:
            page = self._ask(prefix, partial(self._list, under, **going_on))
            for item in page.get("Contents", []):
                # Consoles make an empty object with a final slash to stand for a folder.
                if not item["Key"].endswith("/"):
                    yield Entry(item["Key"].removeprefix(self._prefix), item["Size"], item["ETag"])
            if not page["IsTruncated"]:
                return
            going_on = {"ContinuationToken": page["NextContinuationToken"]}

    def remove(self, path: str) -> None:
        self._ask(path, lambda: self._client.delete_object(**self._object(path)))

    def delete(self, prefix: str) -> None:
        keys = [{"Key": self._prefix + entry.path} for entry in self.walk(inside(prefix))]
        for start in range(0, len(keys), _MOST_KEYS_A_DELETE):
            some = {"Objects": keys[start : start + _MOST_KEYS_A_DELETE], "Quiet": True}
            request = partial(self._client.delete_objects, Bucket=self._bucket, Delete=some)
            if failures := self._ask(prefix, request).get("Errors"):
                raise StoreError(f"S3 did not delete {failures[0]['Key']}: {failures[0]['Code']}.")

    def _object(self, path: str) -> dict[str, str]:
        return {"Bucket": self._bucket, "Key": self._prefix + inside(path)}

    def _list(self, under: str, **options: Any) -> Any:
        return self._client.list_objects_v2(Bucket=self._bucket, Prefix=under, **options)

    def _ask(self, path: str, request: Callable[[], T]) -> T:
        with explained(self.uri(path)):
            return patiently(request)

    def _if_present(self, path: str, request: Callable[[], T]) -> T | None:
        with explained(self.uri(path)):
            try:
                return patiently(request)
            except ClientError as error:
                if error_code(error) not in _ABSENT:
                    raise
                return None
