"""An exception in one of Qt's calls into our code reaches `sys.excepthook`, and goes no further.

Left to itself, PySide adds the override's name to such an exception's arguments. On Python 3.11 an error that the
interpreter raised, such as an IndexError, is at that moment still a bare string with no arguments, so PySide follows
a wild pointer and the process dies. Other exceptions surface later, in whatever code happened to have called Qt.
"""

import sys
from collections.abc import Callable, Iterator
from enum import Flag
from functools import wraps
from inspect import isfunction
from typing import Any, get_type_hints

from PySide6.QtCore import QEvent
from shiboken6 import Shiboken

_GUARDED = "is_guarded"


def guard_overrides() -> None:
    """Guard the overrides in every class of ours that is defined by now, so that none can be forgotten."""
    for kind, name in overrides():
        if not hasattr(method := vars(kind)[name], _GUARDED):
            setattr(kind, name, _guarded(method))


def overrides() -> Iterator[tuple[type, str]]:
    for kind in set(_descendants(Shiboken.Object)):
        if kind.__module__.startswith("ui."):
            bases = [base for base in kind.__mro__ if base.__module__.startswith("PySide6.")]
            for name, method in list(vars(kind).items()):
                if isfunction(method) and not name.startswith("_") and any(name in vars(base) for base in bases):
                    yield kind, name


def _descendants(kind: type) -> Iterator[type]:
    children: list[type] = type.__subclasses__(kind)
    for child in children:
        yield child
        yield from _descendants(child)


def _guarded(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def call(*arguments: Any, **named: Any) -> Any:
        try:
            return method(*arguments, **named)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
        for argument in arguments:
            # Above all, a window that failed to ask about unsaved work must not close.
            if isinstance(argument, QEvent):
                argument.ignore()
        return _blank(get_type_hints(method)["return"])

    setattr(call, _GUARDED, True)
    return call


def _blank(kind: Any) -> Any:
    """An empty value of this type, as Qt needs an answer of the right one."""
    if kind is Any or not isinstance(kind, type):
        return None
    return kind(0) if issubclass(kind, Flag) else kind()
