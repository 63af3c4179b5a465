"""A write that is reported is kept, whatever else in the process has the file open."""

import os
import shutil
import sqlite3
from pathlib import Path

import pytest
from conftest import ask_program
from twistbook import Book, StorageError


def sheet(name):
    Path(f"{name}.txt").write_text("Sune: R U R' U R U2 R'\n")
    return f"{name}.txt"


def stored_sheets():
    assert ask_program("verify")["bad"] == 0
    connection = sqlite3.connect("library.db")
    names = {row[0] for row in connection.execute("SELECT sheet FROM algorithm")}
    connection.close()
    return names


@pytest.fixture(autouse=True)
def library(in_scratch_folder):
    ask_program("import", sheet("first"))


def test_a_book_beside_sqlite3_loses_no_other_programs_import():
    connection = sqlite3.connect("library.db")
    connection.execute("SELECT count(*) FROM block").fetchall()
    with Book("library.db") as book:
        book.stats()
        ask_program("import", sheet("second"))
        book.import_(sheet("third"))
    assert connection.execute("SELECT count(*) FROM algorithm").fetchone() == (3,)
    connection.close()
    assert stored_sheets() == {"first", "second", "third"}


def test_copying_an_open_library_loses_nothing(book):
    book.stats()
    shutil.copy("library.db", "backup.db")
    ask_program("stats")
    book.import_(sheet("second"))
    ask_program("import", sheet("third"))
    book.close()
    assert stored_sheets() == {"first", "second", "third"}


def test_a_write_that_another_handle_would_lose_is_refused():
    connection = sqlite3.connect("library.db")
    connection.execute("SELECT count(*) FROM block").fetchall()
    shutil.copy("library.db", "backup.db")
    ask_program("stats")
    with Book("library.db") as book:
        assert book.stats().processes == 1
        with pytest.raises(StorageError, match="close that handle"):
            book.import_(sheet("second"))
        connection.close()
        book.import_(sheet("third"))
    assert stored_sheets() == {"first", "third"}


def test_a_forked_childs_import_outlives_the_parents_book(book):
    book.stats()
    opened, closed = os.pipe(), os.pipe()
    child = os.fork()
    if child == 0:
        status = 1
        try:
            own = Book("library.db")
            own.stats()
            os.write(opened[1], b".")
            os.read(closed[0], 1)
            own.import_(sheet("second"))
            status = 0
        finally:
            os._exit(status)
    os.close(opened[1])
    os.read(opened[0], 1)
    book.close()
    os.write(closed[1], b".")
    assert os.waitpid(child, 0)[1] == 0
    assert stored_sheets() == {"first", "second"}
