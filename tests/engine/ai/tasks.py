"""Tasks for the worker's tests to run in its process."""

import os
import time


def echo(game, value=None):
    return type(game).__name__, value


def die(folder, times):
    deaths = len(list(folder.iterdir()))
    if deaths < times:
        (folder / str(deaths)).touch()
        os._exit(1)
    return "survived"


def forever(sign=None):
    if sign:
        sign.touch()
    time.sleep(600)


def fail(game):
    raise RuntimeError("no such luck")


def conditions(game):
    return os.environ["OPENBLAS_NUM_THREADS"], os.nice(0) if hasattr(os, "nice") else None
