"""One HTTP request, to a server that may be busy or away."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import requests

_TRY_AGAIN = {408, 409, 425, 429, 500, 502, 503, 504}


class Busy(Exception):
    """The same request may work later."""

    def __init__(self, reason: str, wait_seconds: float = 0) -> None:
        super().__init__(reason)
        self.wait_seconds = wait_seconds


@contextmanager
def response_to(
    method: str, url: str, silence_seconds: float, **options: Any
) -> Iterator[requests.Response]:
    """Its body is not yet read, so that the caller can bound it."""
    try:
        with requests.request(method, url, timeout=silence_seconds, stream=True, **options) as got:
            if got.status_code in _TRY_AGAIN:
                asked = got.headers.get("Retry-After", "")
                raise Busy(f"HTTP {got.status_code}", int(asked) if asked.isdecimal() else 0)
            yield got
    except requests.Timeout as error:
        raise Busy(f"it was silent for {silence_seconds:g} s") from error
    except requests.RequestException as error:
        raise Busy("the connection failed") from error
