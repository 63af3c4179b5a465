"""Discovers, keeps and uses move sequences for twisty puzzles. Begin with `Book`."""

import os

from . import _core, results
from ._book import Book
from ._errors import BadInput, Error, Impossible, NotFound, StorageError
from ._record import Record
from .results import JobProgress as Progress

__version__ = _core.version
#: For `sqlite3.Connection.load_extension`, after which SQL can read `readable_process`.
SQLITE_EXTENSION: str = os.path.join(os.path.dirname(__file__), "libtwistbook_sqlite.so")
__all__ = [
    "BadInput",
    "Book",
    "Error",
    "Impossible",
    "NotFound",
    "Progress",
    "Record",
    "SQLITE_EXTENSION",
    "StorageError",
    "results",
]
