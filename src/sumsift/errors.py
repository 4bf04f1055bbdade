"""Errors whose message is enough: the command line shows them without a traceback."""


class SumsiftError(Exception):
    """A failure that sumsift can explain."""

    exit_status = 1


class InputError(SumsiftError):
    """The input or settings are wrong. The message names the file, the place and the cure."""

    exit_status = 2


class StoreError(SumsiftError):
    """The store is away or full. The same command may work later."""


class DamagedError(StoreError):
    """A stored file is missing, or is not as it was written."""

    def __init__(self, finding: str) -> None:
        super().__init__(finding)
        self.finding = finding

    def __str__(self) -> str:
        return f"{self.finding} `sumsift run JOB.yaml --repair` rebuilds it."


class WorkerLost(SumsiftError):
    """A worker's process or node is gone."""

    def __init__(self, message: str = "A worker was lost.") -> None:
        super().__init__(message)


def exit_status_of(error: BaseException) -> int:
    return error.exit_status if isinstance(error, SumsiftError) else 1


def reason_of(error: BaseException) -> str:
    """Any error, in a sentence or two."""
    if isinstance(error, SumsiftError):
        return str(error)
    if not isinstance(error, Exception):
        return "It was interrupted."
    # Ray's errors hold a worker's whole traceback, which ends with the cause.
    last_line = str(error).strip().rpartition("\n")[2]
    return f"{type(error).__name__}: {last_line}".removesuffix(": ")
