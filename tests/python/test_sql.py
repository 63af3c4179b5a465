"""Python's own sqlite3 reads the processes through the package's extension."""

import sqlite3

import pytest

import twistbook


@pytest.fixture
def connection(book):
    book.search(keep="f2l", depth=9)
    book.close()
    connection = sqlite3.connect("library.db")
    yield connection
    connection.close()


def load_extension(connection):
    connection.enable_load_extension(True)
    connection.load_extension(twistbook.SQLITE_EXTENSION)


def test_a_query_fails_without_the_extension(connection):
    with pytest.raises(sqlite3.OperationalError, match="no such module: twistbook_extension"):
        connection.execute("SELECT count(*) FROM readable_process")


def test_the_extension_gives_every_process_by_its_id(connection):
    load_extension(connection)
    rows = connection.execute("SELECT id, length FROM readable_process").fetchall()
    with twistbook.Book("library.db") as book:
        assert len(rows) == book.stats().processes
        for id, length in rows[::20]:
            assert [process.length for process in book.list(id).processes] == [length]


def test_the_extension_reads_an_attached_library(connection):
    load_extension(connection)
    other = sqlite3.connect(":memory:")
    load_extension(other)
    other.execute('ATTACH \'library.db\' AS "my ""own"')
    query = "SELECT moves FROM {}readable_process WHERE shape = '3 edges'"
    rows = other.execute(query.format('"my ""own".')).fetchall()
    other.close()
    assert rows and rows == connection.execute(query.format("")).fetchall()
