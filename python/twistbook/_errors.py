"""An exception for each kind of error that the command line has."""


class Error(Exception):
    """The message names the cause and the place. If it is of no subclass, twistbook has a bug."""

    kind = "internal"


class NotFound(Error, LookupError):
    """Nothing was found within the limits, though there may be an answer."""

    kind = "not_found"


class BadInput(Error, ValueError):
    """The request cannot be read."""

    kind = "bad_input"


class Impossible(Error, ValueError):
    """No string can meet the request."""

    kind = "impossible"


class StorageError(Error):
    """A fault of the library's file, or of the system."""

    kind = "storage"


def error_of(kind: str, message: str) -> Error:
    by_kind = {error.kind: error for error in (NotFound, BadInput, Impossible, StorageError)}
    return by_kind.get(kind, Error)(message)
