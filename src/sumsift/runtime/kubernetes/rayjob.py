"""A RayJob as the launcher sees it: what it was sent to do, and what KubeRay says of it."""

import re
from dataclasses import dataclass
from typing import Any, Literal, Self

from pydantic import BaseModel

from sumsift.runtime.logs import last_error_in

_TICKET = "sumsift/ticket"
_FINAL = ("Complete", "Failed", "ValidationFailed")
_EXIT_STATUS = re.compile(r"entrypoint command failed with exit code (-?\d+)")

Phase = Literal["unclaimed", "waiting", "running", "ended"]
"""`unclaimed` has no status yet, which means that no operator has looked at it."""


class Ticket(BaseModel, frozen=True):
    """Kept on the RayJob, so that a launcher has no state of its own to lose."""

    launcher: str
    """The uid of the launcher's Job, which each revision of a release has anew."""
    store: str
    stage: str
    key: str
    attempt: int = 1
    tasks: tuple[str, ...] = ()
    saved: str = ""
    """A digest of what the store held for these tasks when it was submitted."""
    fruitless: int = 0
    """How many attempts just before it added nothing to that."""

    @property
    def labels(self) -> dict[str, str]:
        return {
            "sumsift/stage": self.stage,
            "sumsift/key": self.key,
            "sumsift/attempt": str(self.attempt),
        }

    @property
    def annotations(self) -> dict[str, str]:
        return {_TICKET: self.model_dump_json()}


@dataclass(frozen=True)
class RayJob:
    name: str
    ticket: Ticket
    status: dict[str, Any]
    deleted: bool = False

    @classmethod
    def of(cls, fields: dict[str, Any]) -> Self | None:
        """None for one that no launcher made."""
        metadata = fields["metadata"]
        if not (ticket := metadata.get("annotations", {}).get(_TICKET)):
            return None
        status, deleted = fields.get("status", {}), "deletionTimestamp" in metadata
        return cls(metadata["name"], Ticket.model_validate_json(ticket), status, deleted)

    @property
    def state(self) -> str:
        """In KubeRay's words."""
        return self.status.get("jobDeploymentStatus") or "New"

    @property
    def phase(self) -> Phase:
        if self.deleted or self.state in _FINAL:
            return "ended"
        if self.state == "New":
            return "unclaimed"
        return "running" if self.state == "Running" else "waiting"

    @property
    def exit_status(self) -> int | None:
        if self.state == "ValidationFailed":
            return 2  # the settings are wrong, and would be again
        match = _EXIT_STATUS.search(self.status.get("message", ""))
        return int(match[1]) if match else None

    @property
    def why_unfinished(self) -> str:
        """For one that has ended and left some of its tasks."""
        message, reason = self.status.get("message", ""), self.status.get("reason", self.state)
        if own_words := last_error_in(message):
            return own_words
        if self.state not in _FINAL:
            return "Its RayJob was deleted."
        if self.status.get("jobStatus") == "STOPPED":
            return "Its Ray job was stopped."
        if self.state == "Complete":
            return "Its RayJob succeeded, but its results are not in the store."
        if reason == "PreRunningDeadlineExceeded":
            return (
                "Its RayJob never started. While it waits, `kubectl describe pods` "
                "shows why: no node has room, or the image, a Secret or a volume is missing."
            )
        first_line = message.partition("\n")[0].partition(", last available logs")[0]
        return f"Its RayJob failed ({reason}): {first_line}".removesuffix(": ")
