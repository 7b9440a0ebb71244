"""Frozen dataclasses to and from JSON values and plain arrays, guided by their type annotations alone.

A file never names a class or holds code, so opening one can build nothing but the expected types.
"""

import json
import math
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, get_args, get_origin

import numpy as np
from cattrs import Converter

T = TypeVar("T")
Arrays = Callable[[Any], np.ndarray]  # gives the array that a stored value stands for

_ARRAY_KINDS = {np.floating: "f", np.signedinteger: "i", np.bool_: "b", np.uint8: "u"}


def encode(value: Any, arrays: dict[str, np.ndarray]) -> Any:
    """The value as JSON, with its arrays put into `arrays` by name. Raises TypeError if it would not decode again."""
    names = {id(array): name for name, array in arrays.items()}

    def plain(part: Any) -> Any:
        if isinstance(part, np.ndarray):
            arrays[names.setdefault(id(part), f"arrays/{len(names)}.npy")] = part
            return names[id(part)]
        if isinstance(part, np.generic):
            return part.item()
        raise TypeError(f"a session cannot hold a {type(part).__name__}")

    try:
        stored = json.loads(json.dumps(Converter().unstructure(value), default=plain, allow_nan=False))
        decode(type(value), stored, arrays.__getitem__)
    except Exception as error:
        raise TypeError(f"This {type(value).__name__} would not open again: {error}") from error
    return stored


def decode(kind: type[T], stored: Any, fetch: Arrays) -> T:
    """The value that was stored. Absent fields take their defaults; unknown ones and wrong types are refused."""

    def array(name: str, annotation: Any) -> np.ndarray:
        (element,) = get_args(get_args(annotation)[1])
        if (found := fetch(name)).dtype.kind != _ARRAY_KINDS[get_origin(element) or element]:
            raise TypeError(f"{name} holds {found.dtype}")
        return found

    converter = Converter(forbid_extra_keys=True, detailed_validation=False)
    converter.register_structure_hook_func(_is_array, array)
    # Left alone, cattrs would make a text of 7 and a whole number of 2.5.
    for plain in (str, int, bool, float):
        converter.register_structure_hook(plain, partial(_exactly, plain))
    return converter.structure(stored, kind)


def _is_array(annotation: Any) -> bool:
    return get_origin(annotation) is np.ndarray


def _exactly(plain: type, stored: Any, kind: type) -> Any:
    """The stored value as `kind`, which is the plain type or an enum of it. No other type is converted."""
    is_number = isinstance(stored, int | float) and math.isfinite(stored)
    if not (is_number if plain is float else isinstance(stored, plain)):
        raise TypeError(f"expected {plain.__name__}, found {stored!r:.40}")
    return kind(stored)
