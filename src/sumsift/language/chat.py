"""Asking a user's own OpenAI-compatible server, such as vLLM or llama.cpp, for a reply in JSON."""

import json
import os
import threading
from time import monotonic, sleep
from typing import Any
from urllib.parse import urlsplit

from pydantic import Field, field_validator

from sumsift.errors import InputError, SumsiftError
from sumsift.servers import Busy, response_to
from sumsift.settings import Settings, Unkeyed

KEY_VARIABLE = "SUMSIFT_SERVER_KEY"

_LONGEST_WAIT_SECONDS = 60
_MOST_FAILURES_IN_A_ROW = 3
_MOST_REPLY_BYTES = 1 << 20


class ServerSettings(Settings):
    url: Unkeyed[str]
    """Such as `http://localhost:8000/v1`. Passages of the papers are sent to it."""
    model: str = Field(min_length=1)
    """The model's name on the server."""
    timeout_seconds: Unkeyed[float] = Field(120, gt=0)
    """For one reply."""
    attempts: Unkeyed[int] = Field(4, ge=1, le=10)
    """For a request that times out, or finds the server busy."""
    at_once: Unkeyed[int] = Field(4, ge=1, le=256)
    """The most requests under way in `sumsift matrix`. A job has one for each worker."""
    max_tokens: int = Field(400, ge=16)
    """Of a reply. A model that reasons aloud needs more."""

    @field_validator("url")
    @classmethod
    def _is_an_address(cls, url: str) -> str:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError("write it in full, as in http://localhost:8000/v1")
        if "@" in parts.netloc or parts.query:
            raise ValueError(f"leave the key out of it, and put that in {KEY_VARIABLE}")
        base = url.rstrip("/").removesuffix("/chat/completions")
        return base if parts.path.strip("/") else f"{base}/v1"


class NoReply(SumsiftError):
    """The server is away or busy. The same request may work later."""


class Chat:
    """May be shared between threads."""

    def __init__(self, settings: ServerSettings) -> None:
        self._settings, self._failures, self._lock = settings, 0, threading.Lock()

    def __call__(self, instructions: str, prompt: str, schema: dict[str, Any]) -> str:
        """The reply's text, which the server is asked, but not trusted, to fit to the schema."""
        request = {
            "model": self._settings.model,
            "messages": [
                {"role": "system", "content": instructions},
                {"role": "user", "content": prompt},
            ],
            "temperature": 0,
            "max_tokens": self._settings.max_tokens,
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "answer", "strict": True, "schema": schema},
            },
        }
        if self._failures >= _MOST_FAILURES_IN_A_ROW:
            raise NoReply(
                f"{self._settings.url} failed several times in a row, and was left alone."
            )
        for left in reversed(range(self._settings.attempts)):
            try:
                reply = self._post(request)
            except Busy as busy:
                reason = busy
                wait = max(busy.wait_seconds, 2 ** (self._settings.attempts - left - 1))
                if not left or wait > _LONGEST_WAIT_SECONDS:
                    break
                sleep(wait)
            else:
                self._failures = 0
                return reply
        with self._lock:
            self._failures += 1
        raise NoReply(f"{self._settings.url} gave no reply: {reason}.")

    def _post(self, request: dict[str, Any]) -> str:
        key, seconds = os.environ.get(KEY_VARIABLE, "").strip(), self._settings.timeout_seconds
        deadline, body = monotonic() + seconds, bytearray()
        with response_to(
            "POST",
            f"{self._settings.url}/chat/completions",
            seconds,
            json=request,
            headers={"Authorization": f"Bearer {key}"} if key else {},
            allow_redirects=False,  # the papers go where the user said, and nowhere else
        ) as got:
            for chunk in got.iter_content(1 << 10):
                body += chunk
                if len(body) > _MOST_REPLY_BYTES or monotonic() > deadline:
                    raise Busy("its reply did not end")
        if got.status_code != 200:
            raise self._refusal(got.status_code, body.decode(errors="replace"), key)
        try:
            return str(json.loads(body)["choices"][0]["message"]["content"] or "")
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise Busy("what it sent is not a chat completion") from error

    def _refusal(self, status: int, body: str, key: str) -> InputError:
        said = " ".join((body.replace(key, "…") if key else body).split())[:200]
        cure = (
            f"Put its key in {KEY_VARIABLE}"
            if status in (401, 403)
            else "Check the address and the model's name, and that its context holds 4,096 tokens"
        )
        return InputError(f"{self._settings.url} refused with HTTP {status}: {said} {cure}.")
