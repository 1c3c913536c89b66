"""Bounded caches of pictures, all dropped together when the window changes size."""

from collections.abc import Callable
from functools import lru_cache
from typing import ParamSpec, TypeVar, cast

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_clearers: list[Callable[[], None]] = []


def cached(limit: int) -> Callable[[Callable[_Arguments, _Result]], Callable[_Arguments, _Result]]:
    """Keep a function's last `limit` results. Callers must not draw on what it returns."""

    def decorate(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
        wrapper = lru_cache(maxsize=limit)(function)
        _clearers.append(wrapper.cache_clear)
        return cast("Callable[_Arguments, _Result]", wrapper)

    return decorate


def forget_all() -> None:
    """Empty every cache."""
    for clear in _clearers:
        clear()
