"""Errors whose message is enough: the command line shows them without a traceback."""


class SumsiftError(Exception):
    """A failure that sumsift can explain."""

    exit_status = 1


class InputError(SumsiftError):
    """The input or settings are wrong. The message names the file, the place and the cure."""

    exit_status = 2


class StoreError(SumsiftError):
    """The store is away, full or damaged. The same command may work later."""
