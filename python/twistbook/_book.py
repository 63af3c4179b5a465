"""The book: one library file, and a thread that does its jobs in turn."""

import json
import os
import re
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from tempfile import NamedTemporaryFile
from typing import Any

from . import _core, results
from ._errors import BadInput, error_of
from ._forms import Job
from ._jobs import Jobs
from ._record import read_record

_SECONDS_BETWEEN_REPORTS = 0.1
# What may stand before a scramble: see notation/scramble_label.h.
_LABEL = re.compile(r"^((scramble|extra)\s*)*(#?\d+(?=[\s.:)]|$)\s*)?[.:)]?\s*", re.IGNORECASE)


class Book(Jobs):
    """A library file, with a method for each command of the program.

    No `path` means the library that the program uses, and an empty one a library in memory.
    `puzzle`, `notation` and `threads` hold for every call that does not give its own.
    """

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        puzzle: str | os.PathLike[str] | None = None,
        *,
        notation: str | None = None,
        threads: int | None = None,
    ) -> None:
        # The file must stay the same one if the working folder changes.
        self.path = path and os.path.abspath(os.path.expanduser(path))
        self._workspace: _core.Workspace | None = (
            _core.Workspace() if self.path is None else _core.Workspace(os.fsencode(self.path))
        )
        self._defaults = {"puzzle": puzzle, "notation": notation, "threads": threads}
        self._worker = ThreadPoolExecutor(1, "twistbook")
        self._process = os.getpid()

    def close(self) -> None:
        """Waits for any job, and closes the file."""
        self._worker.shutdown()
        self._workspace = None

    def __enter__(self) -> "Book":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Book({self.path!r}, puzzle={self._defaults['puzzle']!r})"

    def _run(self, job: Job, arguments: dict[str, Any]) -> Any:
        if self._workspace is None:
            raise BadInput("the book is closed")
        if os.getpid() != self._process:
            raise BadInput("the book was opened by another process: open one in each")
        given = {
            name: value
            for name, value in [*self._defaults.items(), *arguments.items()]
            if value is not None
        }
        progress = given.pop("progress", None)
        with ExitStack() as files:
            if not isinstance(given.get("input", ""), (str, os.PathLike)):
                given["input"] = _write_lines(given["input"], files)
            fields = {name: job.fields[name].json_of(value) for name, value in given.items()}
            watch = _core.Watch()
            work = self._worker.submit(self._workspace.run, job.name, json.dumps(fields), watch)
            _follow(work, watch, progress)

        reply = json.loads(work.result())
        if "error" in reply:
            raise error_of(**reply["error"])
        kind = getattr(results, job.result_name)
        if "input" in given and job.answers_each_line:
            return [read_record(kind, line) for line in reply["lines"]]
        return read_record(kind, reply["result"])


def _write_lines(lines: Iterable[str], files: ExitStack) -> str:
    file = files.enter_context(NamedTemporaryFile("w", encoding="utf-8", suffix=".txt"))
    for number, line in enumerate(lines, 1):
        # The engine would pass over it or split it, and the results would be out of step.
        text = line.strip() if isinstance(line, str) else ""
        item = _LABEL.sub("", text)
        if len(text.splitlines()) != 1 or not item or item.startswith(("#", "//")):
            raise BadInput(f"entry {number} of `input` is no one line of moves or cycles: {line!r}")
        print(text, file=file)
    file.flush()
    return file.name


def _follow(
    work: Future[str], watch: _core.Watch, progress: Callable[[results.JobProgress], object] | None
) -> None:
    """Waits on the caller's thread, where Python delivers Ctrl-C and expects its callbacks."""
    try:
        is_running = True
        while is_running:
            is_running = not wait([work], _SECONDS_BETWEEN_REPORTS).done
            if progress:
                progress(read_record(results.JobProgress, json.loads(watch.read(is_running))))
    except BaseException:
        watch.stop()
        if not work.cancel():
            wait([work])  # while it saves what it has
        raise
