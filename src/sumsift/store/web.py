"""Files on a web server."""

import hashlib
import shutil
import ssl
import time
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from http.client import HTTPException, HTTPResponse, IncompleteRead, InvalidURL
from pathlib import Path
from typing import Self, TypeVar
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit
from urllib.request import Request, urlopen

from sumsift.errors import InputError, StoreError
from sumsift.store.folder import Entry

T = TypeVar("T")

_PAUSES_SECONDS = (0.5, 2.0)
_TIMEOUT_SECONDS = 60
_WORTH_RETRYING = (408, 429, 500, 502, 503, 504)


@dataclass(frozen=True)
class WebFolder:
    base: str
    query: str
    """Kept out of `uri`, and so out of messages, as it may be a signature."""

    @classmethod
    def holding(cls, url: str) -> tuple[Self, str]:
        try:
            parts = urlsplit(url)
        except ValueError as error:
            raise InputError(f"This web address is malformed: {error}. Correct it.") from error
        folder, _, name = parts.path.rpartition("/")
        if "@" in parts.netloc or not name:
            raise InputError(
                f"Give the address of one file on {parts.hostname}, with no password in it. "
                "A web server's folders cannot be listed."
            )
        return cls(f"{parts.scheme}://{parts.netloc}{folder}", parts.query), name

    def uri(self, path: str = "") -> str:
        return f"{self.base}/{path}"

    def stat(self, path: str) -> Entry | None:
        def entry(answer: HTTPResponse) -> Entry:
            # Where the server tells no version, nothing that was remembered can be trusted.
            version = answer.headers["ETag"] or answer.headers["Last-Modified"] or uuid.uuid4().hex
            return Entry(path, answer.length or 0, version)

        # Not HEAD, which a signed address does not allow. The body is left unread.
        return self._get(path, entry)

    def fetch(self, path: str, scratch: Path) -> Path:
        target = scratch / hashlib.sha256(self.uri(path).encode()).hexdigest()

        def download(answer: HTTPResponse) -> Path:
            with target.open("wb") as file:
                shutil.copyfileobj(answer, file, 1 << 20)
            if answer.length:  # what was promised and did not come
                raise IncompleteRead(b"", answer.length)
            return target

        if self._get(path, download) is None:
            raise InputError(f"There is no file {self.uri(path)}. Check the address.")
        return target

    def walk(self, prefix: str = "") -> Iterator[Entry]:
        return iter(())

    def _get(self, path: str, use: Callable[[HTTPResponse], T]) -> T | None:
        uri, pauses = self.uri(path), list(_PAUSES_SECONDS)
        url = quote(f"{uri}?{self.query}" if self.query else uri, safe="%/:=&?~+!$,;'@()*[]")
        while True:
            try:
                request = Request(url, headers={"User-Agent": "sumsift"})
                with urlopen(request, timeout=_TIMEOUT_SECONDS) as answer:
                    return use(answer)
            except (OSError, HTTPException) as error:
                if isinstance(error, HTTPError) and error.code in (404, 410):
                    return None
                _refuse_if_lasting(error, uri)
                if not pauses:
                    reason = getattr(error, "reason", error)
                    raise StoreError(f"Could not download {uri}: {reason}. Try again.") from error
                time.sleep(pauses.pop(0))


def _refuse_if_lasting(error: Exception, uri: str) -> None:
    if isinstance(error, HTTPError) and error.code not in _WORTH_RETRYING:
        raise InputError(
            f"{uri} was refused ({error.code} {error.reason}). Give a public or signed address."
        ) from error
    if isinstance(getattr(error, "reason", None), ssl.SSLCertVerificationError):
        raise InputError(
            f"The certificate of {uri} is not trusted. For a private authority, set SSL_CERT_FILE."
        ) from error
    if isinstance(error, InvalidURL):
        raise InputError(f"{uri} is a malformed address. Correct it.") from error
