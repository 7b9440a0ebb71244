"""Results that are worked out on first use, and live as long as the object that they are about."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar, cast

T = TypeVar("T")


class Remembering:
    def once(self, make: Callable[..., T], *settings: object) -> T:
        """The result of `make(self, *settings)`, which is worked out only once. The settings must be hashable."""
        if (make, settings) not in self._remembered:
            self._remembered[make, settings] = self._make(make, settings)
        return cast(T, self._remembered[make, settings])

    def _make(self, make: Callable[..., T], settings: tuple[object, ...]) -> T:
        return make(self, *settings)

    @cached_property
    def _remembered(self) -> dict[Hashable, Any]:
        return {}
