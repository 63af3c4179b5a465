"""Arguments, errors, progress, threads and Ctrl-C."""

import os
import pickle
import signal
import threading
from datetime import timedelta
from pathlib import Path

import pytest
from twistbook import BadInput, Book, Impossible, NotFound, StorageError

LONG_SEARCH = {"keep": "f2l", "depth": 18, "force": True}


def test_errors_have_a_class_for_each_kind_and_name_keywords(book):
    with pytest.raises(BadInput, match="`max_pieces` must be a whole number"):
        book.search(depth=3, max_pieces=-1)
    with pytest.raises(Impossible):
        book.lookup("(UF UR)")
    with pytest.raises(NotFound):
        book.lookup("(UF UR UB)", stored_only=True)
    Path("notes.txt").write_text("This is no library. " * 100)
    with pytest.raises((BadInput, StorageError), match="not a twistbook library"):
        Book("notes.txt").stats()


@pytest.mark.parametrize(
    "options, error, message",
    [
        ({"dept": 3}, TypeError, "search.*dept"),
        ({"depth": {}}, TypeError, "`depth` cannot be of type dict"),
        ({"depth": [3]}, TypeError, "depth"),
        ({"depth": 2.5}, BadInput, "whole number"),
        ({"depth": 10**30}, BadInput, "whole number"),
        ({"depth": True}, BadInput, "must not be true or false"),
        ({"depth": 1, "count_only": "no"}, BadInput, "must be true or false"),
        ({"depth": 1, "time": float("nan")}, BadInput, "not a duration"),
        ({"depth": 1, "keep": "UF\0"}, BadInput, "NUL"),
        ({"depth": 1, "keep": "\udc80"}, BadInput, "not Unicode"),
        ({"depth": 1, "keep": []}, BadInput, "empty"),
        ({"depth": 1, "threads": 0}, BadInput, "`threads`"),
    ],
)
def test_a_bad_argument_is_named(book, options, error, message):
    with pytest.raises(error, match=message):
        book.search(**options)


def test_values_may_be_of_the_types_that_python_has_for_them(book):
    typed = book.search(depth="6", moves="R,U", time="1m", memory="1G", count_only=True)
    native = book.search(
        depth=6.0, moves=("R", "U"), time=timedelta(minutes=1), memory=2**30, count_only=True
    )
    assert native.levels == typed.levels and native.levels[6].strings == 2 * 3**6


def test_a_field_that_is_left_out_is_none_and_a_misspelt_one_is_an_error(book):
    result = book.apply("R")
    assert result.commutator is None and "commutator" not in result
    with pytest.raises(AttributeError, match="no field 'lenght'"):
        result.lenght
    assert pickle.loads(pickle.dumps(result)).length == 1


def test_progress_comes_on_the_calling_thread_and_last_when_the_job_is_done(book):
    seen = []

    def note(progress):
        seen.append((threading.current_thread(), progress))

    book.search(**LONG_SEARCH, time=1, progress=note)
    assert {thread for thread, _ in seen} == {threading.current_thread()}
    assert [progress.running for _, progress in seen] == [True] * (len(seen) - 1) + [False]
    assert any(progress.title and 0 < progress.share <= 1 for _, progress in seen)


def test_other_threads_run_during_a_job_and_ctrl_c_keeps_its_work(book):
    has_results = threading.Event()

    def note(progress):
        if len(progress.notes) > 10:
            has_results.set()

    def interrupt():
        has_results.wait()
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        book.search(**LONG_SEARCH, progress=note)
    with Book("library.db") as again:
        (search,) = again.stats().searches
        assert 9 <= search.finished_to < 18
        assert again.lookup("(UF UR UB)", stored_only=True).results[0].length == 9
    assert book.verify().bad == 0


def test_an_exception_in_the_callback_stops_the_job(book):
    with pytest.raises(ZeroDivisionError):
        book.search(**LONG_SEARCH, progress=lambda progress: 1 / 0)
    assert book.apply("R").order == 4


def test_threads_may_share_a_book(book):
    orders = {}

    def ask(moves):
        orders[moves] = {book.apply(moves).order for _ in range(50)}

    threads = [threading.Thread(target=ask, args=[moves]) for moves in ("R", "R2", "R U")]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert orders == {"R": {4}, "R2": {2}, "R U": {105}}


def test_a_book_keeps_its_file_when_the_working_folder_changes(book, tmp_path):
    os.mkdir("elsewhere")
    os.chdir("elsewhere")
    book.search(depth=1)
    assert (tmp_path / "library.db").exists()


def test_a_closed_book_says_so(book):
    book.close()
    with pytest.raises(BadInput, match="closed"):
        book.stats()


def test_a_forked_process_must_open_a_book_of_its_own(book):
    book.search(depth=4)
    if os.fork() == 0:
        status = 1
        try:
            with pytest.raises(BadInput, match="another process"):
                book.stats()
            status = 0 if Book("child.db").search(depth=4).complete else 1
        finally:
            os._exit(status)
    assert os.wait()[1] == 0


def test_a_book_keeps_its_notation_and_takes_labelled_lines():
    with Book("", "4x4", notation="slices") as book:
        assert [line.moves for line in book.apply(input=["#1 2R", "Extra 1 Rw"])] == ["r", "Rw"]
        assert book.apply("r", notation="usual").moves == "Rw"
        with pytest.raises(BadInput, match="entry 1"):
            book.apply(input=["Extra 1"])
