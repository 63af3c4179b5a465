"""A JSON object whose fields are also attributes."""

from collections.abc import Iterable
from functools import cache
from typing import Any, ClassVar, TypeVar, get_args, get_type_hints

Row = dict[str, Any]
SomeRecord = TypeVar("SomeRecord", bound="Record")


class Record(dict[str, Any]):
    """A dict of the JSON's fields. One that is declared, but was left out, reads as None."""

    # The lists that `rows` may go through. It takes the last that has entries.
    _tables: ClassVar[tuple[str, ...]] = ()

    def __getattr__(self, name: str) -> Any:
        if name in self or name in declared_fields(type(self)):
            return self.get(name)
        raise AttributeError(f"{type(self).__name__} has no field {name!r}: it has {list(self)}")

    def __dir__(self) -> Iterable[str]:
        return {*super().__dir__(), *self, *declared_fields(type(self))}

    def rows(self) -> list[Row]:
        """Flat dicts for a DataFrame or a CSV writer: one for each entry of the main list."""
        if not self._tables:
            return [plain_fields(self)]
        filled = [self[name] for name in self._tables if self.get(name)]
        entries = filled[-1] if filled else []
        return [row for entry in entries for row in rows_of_entry(entry)]


def rows_of_entry(entry: Record) -> list[Row]:
    """A case of a set has a row for each of its strings, and one even if it has none."""
    inner = entry.rows() if entry._tables else []
    ranked = [{"rank": rank, **row} for rank, row in enumerate(inner, 1)]
    return [{**plain_fields(entry), **row} for row in ranked or [{}]]


def plain_fields(record: Record) -> Row:
    return {name: value for name, value in record.items() if not isinstance(value, (list, dict))}


@cache
def declared_fields(kind: type) -> dict[str, Any]:
    return {name: hint for name, hint in get_type_hints(kind).items() if name != "_tables"}


@cache
def record_type_in(hint: Any) -> type[Record] | None:
    """The kind of record that `list[Stage]` or `Stage | None` holds."""
    for part in get_args(hint):
        if found := record_type_in(part):
            return found
    is_class = isinstance(hint, type) and not get_args(hint)
    return hint if is_class and issubclass(hint, Record) else None


def read_record(kind: type[SomeRecord], fields: Row) -> SomeRecord:
    record = kind(fields)
    for name, value in fields.items():
        if not isinstance(value, (list, dict)):
            continue
        inner = record_type_in(declared_fields(kind).get(name))
        if inner and isinstance(value, list):
            record[name] = [read_record(inner, entry) for entry in value]
        elif inner and isinstance(value, dict):
            record[name] = read_record(inner, value)
    return record
