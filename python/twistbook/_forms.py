"""The jobs and their fields, as the engine declares them, and Python's values for those."""

import json
import keyword
import os
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from numbers import Integral, Real

from . import _core
from ._errors import BadInput

JsonValue = str | int | bool | list[str]


@dataclass(frozen=True)
class Field:
    name: str
    kind: str  # flag, text, number, seconds, bytes or texts
    is_subject: bool
    has_parts: bool  # whether its text is a list with commas
    help: str

    def json_of(self, value: object) -> JsonValue:
        if isinstance(value, bool):
            return value
        if isinstance(value, (str, os.PathLike)):
            return self._text_of(value)
        if isinstance(value, timedelta) and self.kind == "seconds":
            value = value.total_seconds()
        if isinstance(value, Integral):
            return int(value)
        if isinstance(value, Real):
            # The engine reads no exponent, and a DataFrame's whole numbers may be floats.
            return f"{float(value):f}".removesuffix(".000000")
        if not isinstance(value, Iterable) or isinstance(value, (bytes, dict)):
            raise TypeError(f"`{self.name}` cannot be of type {type(value).__name__}")
        texts = [self._text_of(entry) for entry in value]
        if self.kind == "texts":
            return texts
        if self.has_parts:
            return ",".join(texts)
        raise TypeError(f"`{self.name}` takes one text, and not a {type(value).__name__}")

    def _text_of(self, value: object) -> str:
        if not isinstance(value, (str, os.PathLike)):
            raise TypeError(f"`{self.name}` holds {value!r}, which is not a text")
        text = os.fsdecode(value)
        try:
            text.encode()
        except UnicodeEncodeError:
            raise BadInput(f"`{self.name}` is not Unicode: {text!r}") from None
        return text


@dataclass(frozen=True)
class Job:
    name: str
    help: str
    fields: dict[str, Field]

    @property
    def method_name(self) -> str:
        return self.name + "_" if keyword.iskeyword(self.name) else self.name

    @property
    def result_name(self) -> str:
        return self.name.capitalize() + "Result"

    @property
    def subject(self) -> Field | None:
        return next((field for field in self.fields.values() if field.is_subject), None)

    @property
    def options(self) -> list[Field]:
        return [field for field in self.fields.values() if not field.is_subject]

    @property
    def answers_each_line(self) -> bool:
        """Whether `input` gives a result for each line; `stats` sums its lines up."""
        return "input" in self.fields and self.name != "stats"

    @property
    def docstring(self) -> str:
        lines = [f"{field.name}: {field.help}" for field in self.fields.values()]
        return "\n".join([self.help + ".", "", *lines])


def _read_jobs() -> list[Job]:
    return [
        Job(job["name"], job["help"], {field["name"]: Field(**field) for field in job["fields"]})
        for job in json.loads(_core.describe_jobs())
    ]


JOBS = _read_jobs()
