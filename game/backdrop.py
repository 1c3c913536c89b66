"""Keeps the title's backdrop on disk, since drawing it is the slowest part of starting."""

import zlib
from contextlib import suppress
from pathlib import Path
from threading import Thread

import pygame

from engine import Problem
from game import __version__
from game.look import art
from game.storage import disk

_LIGHT = "night"


def prepare_backdrop(folder: Path, size: tuple[int, int]) -> Thread:
    """Start getting it ready on another core, while the rest of the game loads."""
    thread = Thread(target=_prepare, args=(folder / "cache" / "backdrop", size))
    thread.start()
    return thread


def _prepare(path: Path, size: tuple[int, int]) -> None:
    svg = zlib.crc32(art.source(f"backdrop-{_LIGHT}").encode())
    label, length = f"{__version__} {svg} {size}\n".encode(), size[0] * size[1] * 3
    with suppress(Problem, zlib.error, ValueError):
        if (kept := disk.read(path, length) or b"").startswith(label):
            pixels = zlib.decompressobj().decompress(kept.removeprefix(label), length + 1)
            art.made_ahead[_LIGHT, size] = pygame.image.frombuffer(pixels, size, "RGB").convert()
            return
    pixels = pygame.image.tobytes(art.backdrop(_LIGHT, size), "RGB")
    Thread(target=_keep, args=(path, label, pixels)).start()


def _keep(path: Path, label: bytes, pixels: bytes) -> None:
    packed = zlib.compress(pixels, 3)
    with suppress(Problem), disk.writing_in(path.parent):
        disk.write(path, label + packed, durable=False)
