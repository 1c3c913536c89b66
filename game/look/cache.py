"""Bounded caches of pictures, all dropped together when the window changes size."""

from collections.abc import Callable
from functools import lru_cache
from typing import ParamSpec, TypeVar, cast

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_clearers: dict[object, Callable[[], None]] = {}


def cached(limit: int) -> Callable[[Callable[_Arguments, _Result]], Callable[_Arguments, _Result]]:
    """Keep a function's last `limit` results. Callers must not draw on what it returns."""

    def decorate(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
        wrapper = lru_cache(maxsize=limit)(function)
        _clearers[wrapper] = wrapper.cache_clear
        return cast("Callable[_Arguments, _Result]", wrapper)

    return decorate


def forget(*functions: object) -> None:
    """Empty the caches of these functions."""
    for function in functions:
        _clearers[function]()


def forget_all() -> None:
    """Empty every cache."""
    forget(*_clearers)
