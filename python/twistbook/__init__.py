"""Discovers, keeps and uses move sequences for twisty puzzles. Begin with `Book`."""

from . import _core, results
from ._book import Book
from ._errors import BadInput, Error, Impossible, NotFound, StorageError
from ._record import Record
from .results import JobProgress as Progress

__version__ = _core.version
__all__ = [
    "BadInput",
    "Book",
    "Error",
    "Impossible",
    "NotFound",
    "Progress",
    "Record",
    "StorageError",
    "results",
]
