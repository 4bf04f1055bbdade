"""Telling operators what the launcher does: in its log, and in `kubectl describe` of its Job."""

import logging
import os

from sumsift.errors import InputError
from sumsift.runtime.kubernetes.api import Api
from sumsift.runtime.logs import log


class Herald:
    def __init__(self, api: Api) -> None:
        self._api = api
        try:
            self.job = {part: os.environ[f"SUMSIFT_JOB_{part.upper()}"] for part in ("name", "uid")}
        except KeyError as error:
            raise InputError(
                f"{error.args[0]} is not set. `sumsift launch` is for the Helm chart's pod: "
                "use `helm install`, or `sumsift run` on this machine."
            ) from None

    def tell(
        self, reason: str, message: str, level: int = logging.INFO, **fields: str | None
    ) -> None:
        log(level, message, event=reason, **fields)
        self.post(reason, message, warning=level > logging.INFO)

    def post(self, reason: str, message: str, *, warning: bool) -> None:
        self._api.post_event(self.job, reason, message, warning=warning)
