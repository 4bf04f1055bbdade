"""Errors whose message is enough: the command line shows them without a traceback."""


class SumsiftError(Exception):
    """A failure that sumsift can explain."""

    exit_status = 1


class InputError(SumsiftError):
    """The input or settings are wrong. The message names the file, the place and the cure."""

    exit_status = 2


class StoreError(SumsiftError):
    """The store is away, full or damaged. The same command may work later."""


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
