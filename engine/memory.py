"""Hands freed memory back to the system."""

import ctypes
import sys


def release_freed_memory() -> None:
    """Linux's C library keeps what large arrays and pictures took until it is told to let go."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
