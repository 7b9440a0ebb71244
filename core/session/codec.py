"""Frozen dataclasses to and from JSON values and plain arrays, guided by their type annotations alone.

A file never names a class or holds code, so opening one can build nothing but the expected types.
"""

import math
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from enum import StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import numpy as np

_ARRAY_KINDS = {np.floating: "f", np.signedinteger: "i", np.bool_: "b", np.uint8: "u"}


def encode(value: Any, store: Callable[[np.ndarray], str]) -> Any:
    """`store` keeps an array somewhere, and gives its name."""
    if isinstance(value, np.ndarray):
        return store(value)
    if is_dataclass(value):
        return {field.name: encode(getattr(value, field.name), store) for field in fields(value)}
    if isinstance(value, tuple):
        return [encode(part, store) for part in value]
    return value.item() if isinstance(value, np.generic) else value


def decode(kind: Any, stored: Any, fetch: Callable[[str], np.ndarray]) -> Any:
    """Raises TypeError, ValueError or KeyError where the stored value is not of this kind. Absent fields default."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        (present,) = (part for part in parts if part is not NoneType)
        return None if stored is None else decode(present, stored, fetch)
    if origin is np.ndarray:
        (element,) = get_args(parts[1])
        array = fetch(_checked(stored, str))
        if array.dtype.kind != _ARRAY_KINDS[get_origin(element) or element]:
            raise TypeError(f"{stored} holds {array.dtype}")
        return array
    if origin is tuple:
        kinds = parts[:1] * len(stored) if parts[-1] is ... else parts
        return tuple(decode(own, part, fetch) for own, part in zip(kinds, _checked(stored, list), strict=True))
    if isinstance(kind, type) and is_dataclass(kind):
        hints = _hints(kind)
        return kind(**{name: decode(hints[name], part, fetch) for name, part in _checked(stored, dict).items()})
    if issubclass(kind, StrEnum):
        return kind(stored)
    if kind is float and not math.isfinite(stored):
        raise ValueError(f"{stored} is not a finite number")
    return float(stored) if kind is float else _checked(stored, kind)


@cache
def _hints(kind: Any) -> dict[str, Any]:
    return get_type_hints(kind)


def _checked(stored: Any, kind: type) -> Any:
    if not isinstance(stored, kind):
        raise TypeError(f"expected {kind.__name__}, found {type(stored).__name__}")
    return stored
