"""Every job, and what it gives."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import UnionType
from typing import get_args, get_origin

import pandas
import pytest
import twistbook
from conftest import ROOT, ask_program
from twistbook import Book, Record
from twistbook._forms import JOBS
from twistbook._record import declared_fields

SCRAMBLE = "R U2 F' L D B2 U R'"
T_PERM = "R U R' U' R' F R2 U' R' U' R U R' F'"


def has_type(value, hint):
    if isinstance(hint, UnionType):
        return any(has_type(value, part) for part in get_args(hint))
    if get_origin(hint) in (list, dict):
        entries = value.values() if isinstance(value, dict) else value
        inner = get_args(hint)[-1]
        return isinstance(value, get_origin(hint)) and all(has_type(one, inner) for one in entries)
    if isinstance(value, Record) and hint is not Record:
        check_types(value)
    return isinstance(value, (int, float) if hint is float else hint)


def check_types(record):
    declared = declared_fields(type(record))
    assert set(record) <= set(declared), type(record)
    for name, hint in declared.items():
        assert has_type(getattr(record, name), hint), (type(record), name)


def test_every_job_runs_and_gives_the_fields_that_its_type_declares(book):
    Path("plls.csv").write_text(f"T,{T_PERM}\nUa,M2 U M U2 M' U M2\nTypo,R U Q\n")
    Path("cycles.txt").write_text("\n".join(f"[R U{a} R', D{b}]" for a in " '2" for b in " '2"))
    with Book("other.db") as other:
        other.search(depth=2)
    skeleton = {"scramble": "F' U L U' R U L' U' R' B", "skeleton": "B' F"}
    answers = {
        "search": book.search(keep="f2l", depth=9),
        "solve": book.solve(SCRAMBLE),
        "grow": book.grow(time=1),
        "list": book.list(pieces=3),
        "lookup": book.lookup("(UF UR UB)", inverse=True),
        "generate": book.generate("oll/27", limit=2),
        "import": book.import_("plls.csv"),
        "export": book.export("plls"),
        "insert": book.insert(**skeleton, time=2),
        "ways": book.ways("R F", method="cfop", stage="cross", cross="D"),
        "review": book.review("R F", method="fast", attempt="F' R'"),
        "coach": book.coach(only="two-look-pll", limit=2),
        "apply": book.apply(T_PERM),
        "scramble": book.scramble(count=2, case="pll"),
        "stats": book.stats(method="fast", sample=3),
        "learn": book.learn("cycles.txt", output="hands.toml"),
        "merge": book.merge("other.db"),
        "forget": book.forget("plls"),
        "verify": book.verify(),
    }
    assert set(answers) == {job.name for job in JOBS}
    for job, answer in answers.items():
        check_types(answer)
        frame = pandas.DataFrame(answer.rows())
        assert len(frame) > 0, job
        assert not any(isinstance(cell, (list, dict)) for cell in frame.values.flat), job
    assert book.apply(f"{SCRAMBLE} {answers['solve'].solution}").solved
    assert answers["import"].bad[0].name == "Typo"
    assert answers["export"].algorithms[0].moves == T_PERM
    assert answers["verify"].bad == 0


def test_a_result_is_the_json_of_the_command_line(book):
    assert book.apply(T_PERM, metric="qtm") == ask_program("apply", T_PERM, "--metric", "qtm")
    assert book.scramble(seed=7, count=3) == ask_program("scramble", "--seed", "7", "-n", "3")


def test_a_set_has_a_row_for_each_string_and_for_each_case_without_one(book):
    frame = pandas.DataFrame(book.generate("pll", moves=["R", "U"], limit=2).rows())
    assert frame["name"].nunique() == 21
    assert list(frame[frame["name"] == "Ua"]["rank"]) == [1, 2]
    assert frame[frame["name"] == "T"]["moves"].isna().all()


def test_input_gives_a_result_for_each_line_of_a_file_or_a_column(book):
    lines = ["R U", "R Q", "F2"]
    Path("lines.txt").write_text("\n".join(lines))
    for source in (Path("lines.txt"), pandas.Series(lines)):
        first, bad, last = book.apply(input=source)
        assert (first.inverse, first.error, last.order) == ("U' R'", None, 2)
        assert bad.error.kind == "bad_input" and "line 2" in bad.error.message


@pytest.mark.parametrize("entry", ["", "R\nU", "# R", "// R", float("nan")])
def test_an_entry_that_would_put_results_out_of_step_is_refused(book, entry):
    with pytest.raises(twistbook.BadInput, match="entry 2"):
        book.solve(input=["R", entry, "U"])


def test_the_puzzle_is_that_of_the_book_unless_a_call_names_another():
    book = Book("", puzzle="2x2x2")
    assert book.apply("R U").order == 15
    assert book.apply("R U", puzzle="3x3x3").order == 105


def test_no_path_means_the_library_of_the_program():
    Book().search(depth=1)
    assert Path("default.db").exists()


@pytest.mark.parametrize("version", [1, 2, 3, 4, 5])
def test_a_library_of_an_earlier_format_opens_whole(version):
    shutil.copy(ROOT / f"tests/fixtures/format-{version}.sqlite", "old.db")
    with Book("old.db") as book:
        held = book.stats().processes
        added = book.search(depth=3, puzzle="skewb").added
        report = book.verify()
        assert held > 0 and report.bad == 0 and book.stats().processes == held + added


def test_the_code_in_the_manual_runs_and_has_the_right_types():
    code = "\n".join(
        re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)
    )
    Path("manual.py").write_text(code.replace('time="8h"', "time=1"))
    subprocess.run([sys.executable, "manual.py"], check=True)
    assert len(pandas.read_csv("pll.csv")) == 63

    mistakes = ["book.solve('R').length + ''", "book.solve('R', beem=3)", "book.list(limit='x')"]
    Path("mistakes.py").write_text("\n".join(["from manual import book", *mistakes]))
    mypy = [sys.executable, "-m", "mypy", "--strict", "--ignore-missing-imports", "mistakes.py"]
    report = subprocess.run(mypy, capture_output=True, text=True).stdout
    wrong_places = set(re.findall(r"^(.*:\d+): error", report, re.M))
    assert wrong_places == {"mistakes.py:2", "mistakes.py:3", "mistakes.py:4"}, report
