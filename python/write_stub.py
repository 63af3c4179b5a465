"""Writes _jobs.pyi, the types of a book's methods, from the engine's own forms."""

import sys
import textwrap
from pathlib import Path

from twistbook._forms import JOBS, Field, Job

HEAD = """\
# Written by write_stub.py.
import builtins
from collections.abc import Callable, Iterable
from datetime import timedelta
from os import PathLike
from typing import Any, TypeAlias, overload

from . import results
from ._forms import Job

_Text: TypeAlias = str | PathLike[str]

class Jobs:
    def _run(self, job: Job, arguments: dict[str, Any]) -> Any: ...
"""
TYPES = {
    "flag": "bool",
    "text": "_Text | int",
    "number": "int",
    "seconds": "float | str | timedelta",
    "bytes": "int | str",
    "texts": "_Text | Iterable[_Text]",
}
LINES = "_Text | Iterable[str]"


def parameter_for(field: Field) -> str:
    if field.is_subject and field.kind == "texts":
        return f"*{field.name}: {TYPES['texts']}"
    hint = LINES if field.name == "input" or field.has_parts else TYPES[field.kind]
    return f"{field.name}: {hint} | None = None"


def declaration(job: Job, options: list[str], result: str) -> str:
    subject = [parameter_for(job.subject)] if job.subject else []
    has_star = any(parameter.startswith("*") for parameter in subject)
    progress = "progress: Callable[[results.JobProgress], object] | None = None"
    parameters = ["self", *subject, *([] if has_star else ["*"]), *options, progress]
    listed = "".join(f"    {parameter},\n" for parameter in parameters)
    docstring = textwrap.indent(f'r"""{job.docstring}\n"""\n', "    ")
    return f"def {job.method_name}(\n{listed}) -> {result}:\n{docstring}"


def declarations(job: Job) -> str:
    result = "results." + job.result_name
    if not job.answers_each_line:
        return declaration(job, [parameter_for(field) for field in job.options], result)
    options = [parameter_for(field) for field in job.options if field.name != "input"]
    one = declaration(job, options, result)
    each = declaration(job, [f"input: {LINES}", *options], f"builtins.list[{result}]")
    return f"@overload\n{one}@overload\n{each}"


if __name__ == "__main__":
    methods = "".join(declarations(job) for job in JOBS)
    Path(sys.argv[1]).write_text(HEAD + textwrap.indent(methods, "    "), encoding="utf-8")
