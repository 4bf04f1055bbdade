"""Outlasting an outage of S3, for a stated time.

botocore counts attempts and not seconds, and does not retry a reply that breaks off.
"""

import random
import time
from collections.abc import Callable
from typing import TypeVar

from boto3.exceptions import RetriesExceededError
from botocore import exceptions

from sumsift.store.faults import impatient
from sumsift.store.s3_client import answer_behind, error_code

T = TypeVar("T")

PATIENCE_SECONDS = 120.0

_LONGEST_PAUSE_SECONDS = 4.0
_BROKEN_LINES = (
    exceptions.ConnectionError,
    exceptions.HTTPClientError,
    exceptions.IncompleteReadError,
    RetriesExceededError,
)
_PASSING_CODES = ("ConditionalRequestConflict", "RequestTimeout")

# Once one request has given up, those of the clean-up that follows do not each wait again.
_impatient_until = 0.0


def patiently(request: Callable[[], T]) -> T:
    """`request` must be safe to repeat."""
    global _impatient_until
    deadline, pause = None, 0.25
    while True:
        try:
            return request()
        except Exception as error:
            now = time.monotonic()
            deadline = deadline or now + PATIENCE_SECONDS
            if not _may_pass(error) or now < _impatient_until or impatient.is_set():
                raise
            if now > deadline:
                _impatient_until = now + PATIENCE_SECONDS / 4
                raise
        impatient.wait(pause * random.uniform(0.5, 1))
        pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)


def _may_pass(error: Exception) -> bool:
    if isinstance(error, _BROKEN_LINES):
        return not isinstance(error, exceptions.SSLError)
    status = answer_behind(error).get("ResponseMetadata", {}).get("HTTPStatusCode")
    return status in (408, 429, 500, 502, 503, 504) or error_code(error) in _PASSING_CODES
