"""The Hugging Face hub's errors, sorted into the user's mistakes and the network's."""

from collections.abc import Iterator
from contextlib import contextmanager

from sumsift.errors import InputError, StoreError


@contextmanager
def explained(what: str) -> Iterator[None]:
    from huggingface_hub.errors import HFValidationError

    try:
        yield
    # The client's HTTP library, and so the family of its errors, differs between releases.
    except Exception as error:
        status = getattr(getattr(error, "response", None), "status_code", None)
        if status in (401, 403, 404) or isinstance(error, HFValidationError):
            raise InputError(
                f"The hub does not give {what}. Check the name and the revision; if it is "
                "private or gated, accept its terms and set HF_TOKEN."
            ) from error
        reason = str(error).strip().partition("\n")[0]
        raise StoreError(f"The hub failed on {what}: {reason}") from error
