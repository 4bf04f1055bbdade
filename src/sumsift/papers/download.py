"""Downloading a file once, and politely."""

import time
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

from sumsift.errors import InputError, SumsiftError
from sumsift.papers.cache import Cache, write_whole
from sumsift.papers.paper import Unreadable
from sumsift.papers.reading import MOST_PDF_BYTES, check_size
from sumsift.servers import Busy, response_to

_LONGEST_WAIT_SECONDS = 60
_MOST_FAILURES_IN_A_ROW = 3


class Unreachable(SumsiftError):
    """The server is away or busy. The same command may work later."""


@dataclass
class Downloader:
    cache: Cache
    attempts: int = 4
    pause_seconds: float = 0.5
    """Between two requests. It is doubled before each further attempt."""
    silence_seconds: float = 20
    deadline_seconds: float = 180
    _next_request: float = 0
    _failures: int = 0

    def file(self, url: str, max_age_seconds: float = float("inf")) -> Path:
        """Raises `Unreadable` if the server has no such file, `Unreachable` if it cannot say."""
        ending = Path(urlsplit(url).path).suffix
        path = self.cache.path("downloads", url, ending)
        if path.exists() and time.time() - path.stat().st_mtime < max_age_seconds:
            return path
        try:
            data = self._with_retries(url)
        except Unreachable:
            if path.exists():
                return path
            raise
        if ending == ".pdf" and b"%PDF" not in data[:1024]:
            raise Unreachable(f"{url} gave something that is not a PDF, such as a login page.")
        try:
            write_whole(path, data)
        except OSError as error:
            raise InputError(
                f"Cannot write to the cache {self.cache.folder}: {error.strerror}. "
                "Set SUMSIFT_CACHE to another folder."
            ) from error
        return path

    def _with_retries(self, url: str) -> bytes:
        reason = "the server failed for several files before it"
        for attempt in range(self.attempts if self._failures < _MOST_FAILURES_IN_A_ROW else 0):
            time.sleep(max(0, self._next_request - time.monotonic()))
            wait = self.pause_seconds
            try:
                data = self._get(url)
            except Busy as busy:
                reason, wait = str(busy), max(busy.wait_seconds, wait * 2 ** (attempt + 1))
                if wait > _LONGEST_WAIT_SECONDS:
                    self._failures, wait = _MOST_FAILURES_IN_A_ROW, 0
                    break
            else:
                self._failures = 0
                return data
            finally:
                self._next_request = time.monotonic() + wait
        self._failures += 1
        raise Unreachable(f"{url} could not be downloaded: {reason}. Run again later.")

    def _get(self, url: str) -> bytes:
        headers = {"User-Agent": f"sumsift/{version('sumsift')}"}
        deadline, data = time.monotonic() + self.deadline_seconds, bytearray()
        with response_to("GET", url, self.silence_seconds, headers=headers) as got:
            if got.status_code in (404, 410):
                raise Unreadable(f"There is nothing at {url}. Check the id.")
            if not got.ok:
                raise Unreachable(f"{url} was refused with HTTP {got.status_code}.")
            for chunk in got.iter_content(1 << 13):
                data += chunk
                if len(data) > MOST_PDF_BYTES:
                    check_size(len(data), ".pdf")
                if time.monotonic() > deadline:
                    raise Busy(f"it took over {self.deadline_seconds:g} s")
        return bytes(data)
