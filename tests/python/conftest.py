import json
import os
import subprocess
from pathlib import Path

import pytest
import twistbook

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TWISTBOOK_DB", str(tmp_path / "default.db"))


@pytest.fixture
def book():
    with twistbook.Book("library.db") as opened:
        yield opened


def ask_program(*words):
    """The command line's JSON, for the same library as `book`."""
    command = [os.environ["TWISTBOOK"], *words, "--db", "library.db", "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
