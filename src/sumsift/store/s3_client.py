"""An S3 client from the usual AWS variables, and its errors in plain words."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import boto3
import botocore.session
from boto3.exceptions import Boto3Error, S3UploadFailedError
from botocore import exceptions
from botocore.config import Config

from sumsift.errors import InputError, StoreError
from sumsift.store.faults import report_fault

_REFUSALS = {
    "401",
    "403",
    "AccessDenied",
    "ExpiredToken",
    "InvalidAccessKeyId",
    "InvalidToken",
    "SignatureDoesNotMatch",
}
_BAD_SETTINGS = (
    exceptions.ParamValidationError,
    exceptions.PartialCredentialsError,
    exceptions.ProfileNotFound,
)


def s3_client() -> Any:
    session = botocore.session.get_session()
    # Away from EC2, asking the metadata address for a role is a stray call and a long wait.
    if os.environ.get("AWS_EC2_METADATA_DISABLED", "true").lower() != "false":
        session.get_component("credential_provider").remove("iam-role")
    region = os.environ.get("AWS_REGION") or session.get_config_variable("region") or "us-east-1"
    config = Config(
        connect_timeout=5,
        read_timeout=30,
        # Enough that one bad part does not undo a large upload. `patiently` outlasts an outage.
        retries={"mode": "standard", "total_max_attempts": 3},
        # Some S3 servers refuse the newer checksums or store them inside the object.
        # Manifests carry a SHA-256 of our own.
        request_checksum_calculation="when_required",
        response_checksum_validation="when_required",
    )
    try:
        client = boto3.Session(botocore_session=session).client("s3", region, config=config)
    except ValueError as error:
        raise InputError(f"{error}. AWS_ENDPOINT_URL looks like https://host:port.") from error
    client.meta.events.register("response-received.s3", _notice_fault)
    return client


def _notice_fault(exception: Exception | None, response_dict: Any, **_: Any) -> None:
    """Called at each attempt. A missing object and a lost race are answers, not faults."""
    status = 0 if exception else response_dict["status_code"]
    if exception or (status >= 400 and status not in (404, 409, 412)):
        report_fault()


def answer_behind(error: Exception) -> dict[str, Any]:
    """What the server said, if it said anything."""
    cause = error.__context__ if isinstance(error, S3UploadFailedError) else error
    return dict(cause.response) if isinstance(cause, exceptions.ClientError) else {}


def error_code(error: Exception) -> str:
    return str(answer_behind(error).get("Error", {}).get("Code", ""))


@contextmanager
def explained(uri: str) -> Iterator[None]:
    """Tell the user's mistakes from the network's."""
    try:
        yield
    except exceptions.NoCredentialsError as error:
        raise InputError(
            f"No AWS credentials were found for {uri}. Set AWS_ACCESS_KEY_ID and "
            "AWS_SECRET_ACCESS_KEY, or AWS_PROFILE; to use an EC2 instance's role, set "
            "AWS_EC2_METADATA_DISABLED=false."
        ) from error
    except _BAD_SETTINGS as error:
        reason = " ".join(str(error).split())
        raise InputError(f"The S3 settings for {uri} are wrong: {reason}") from error
    except (exceptions.ClientError, exceptions.BotoCoreError, Boto3Error) as error:
        if error_code(error) in _REFUSALS:
            raise InputError(
                f"S3 refused the credentials for {uri} ({error_code(error)}). Check "
                "AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and what the bucket allows them."
            ) from error
        raise StoreError(
            f"S3 failed on {uri}: {str(error).rstrip('.')}. Finished work is kept, so run again "
            "once it is mended."
        ) from error
