"""Which stored texts are the ids of people or items, so that all of them follow when an id changes.

The type of a stored field says what its texts hold. A mark on a field covers all the texts inside it, unless they have
a mark of their own. Stored text that no mark covers is an error, so a new field cannot be forgotten.
"""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass, replace
from enum import Enum, auto
from functools import cache, partial
from itertools import cycle
from operator import is_
from typing import Annotated, Any, TypeAlias, TypeVar, get_args, get_origin, get_type_hints

from core.data.labels import Labels

T = TypeVar("T")


class Holds(Enum):
    PEOPLE = auto()
    ITEMS = auto()
    NO_IDS = auto()


PersonId: TypeAlias = Annotated[str, Holds.PEOPLE]
ItemId: TypeAlias = Annotated[str, Holds.ITEMS]
PlainText: TypeAlias = Annotated[str, Holds.NO_IDS]
NewIds: TypeAlias = Mapping[Holds, Callable[[str], str]]
_Change: TypeAlias = Callable[[Any, NewIds], Any]


def with_new_ids(value: T, new_ids: NewIds) -> T:
    """The stored value with each id replaced by what its function gives. Unchanged parts stay the same objects."""
    kind: Any = type(value)
    change = _change_for(kind, None, frozenset(new_ids), kind.__name__)
    return change(value, new_ids) if change else value


def ids_in(value: object, holds: Holds) -> set[str]:
    """All the people, or all the items, that a stored value refers to."""
    found: dict[str, str] = {}
    with_new_ids(value, {holds: lambda text: found.setdefault(text, text)})
    return set(found)


@cache
def _change_for(kind: Any, holds: Holds | None, changing: frozenset[Holds], where: str) -> _Change | None:
    """A function that replaces the ids in a value of this type, or None if the type has none of the changing kinds."""
    origin, parts = get_origin(kind), [part for part in get_args(kind) if part not in (..., type(None))]
    if origin is Annotated:
        return _change_for(parts[0], parts[1], changing, where)
    if kind is str or kind is Labels:
        if holds is None:
            raise TypeError(f"{where} holds text. Mark its type as PersonId, ItemId or PlainText, or with Holds.")
        return partial(_changed_text if kind is str else _changed_labels, holds) if holds in changing else None
    if is_dataclass(kind):
        hints, name = get_type_hints(kind, include_extras=True), getattr(kind, "__name__", "")
        changes = {
            field.name: _change_for(hints[field.name], holds, changing, f"{name}.{field.name}")
            for field in fields(kind)
        }
        with_ids = {name: change for name, change in changes.items() if change}
        return partial(_changed_fields, with_ids) if with_ids else None
    if not any(inner := [_change_for(part, holds, changing, where) for part in parts]):
        return None
    if origin is tuple:
        return partial(_changed_tuple, inner)
    if len(inner) > 1 or type(None) not in get_args(kind):
        raise TypeError(f"{where} holds ids in a container other than a tuple, a dataclass or an optional value.")
    return lambda value, new_ids: None if value is None else inner[0] and inner[0](value, new_ids)


def _changed_text(holds: Holds, text: str, new_ids: NewIds) -> str:
    return new_ids[holds](text)


def _changed_labels(holds: Holds, labels: Labels, new_ids: NewIds) -> Labels:
    old = list(labels)
    return labels if (new := list(map(new_ids[holds], old))) == old else Labels.of(new)


def _changed_tuple(changes: list[_Change | None], old: tuple[Any, ...], new_ids: NewIds) -> tuple[Any, ...]:
    new = tuple(change(part, new_ids) if change else part for part, change in zip(old, cycle(changes)))
    return old if all(map(is_, old, new)) else new


def _changed_fields(changes: dict[str, _Change], old: Any, new_ids: NewIds) -> Any:
    new = {name: change(getattr(old, name), new_ids) for name, change in changes.items()}
    return old if all(part is getattr(old, name) for name, part in new.items()) else replace(old, **new)
