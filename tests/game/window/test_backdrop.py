"""The title's backdrop, kept on disk between starts."""

import threading

import pygame
import pytest

from game.backdrop import prepare_backdrop
from game.look import art

SIZE = (320, 180)


@pytest.fixture
def prepare(robot, tmp_path, monkeypatch):
    """Starts anew, and returns the backdrop's pixels and whether it had to be drawn."""
    drawn, rasterise = [], art.rasterise
    monkeypatch.setattr(art, "rasterise", lambda *what: drawn.append(what) or rasterise(*what))

    def run(size=SIZE):
        drawn.clear()
        art.backdrop.cache_clear()
        before = set(threading.enumerate())
        prepare_backdrop(tmp_path, size).join()
        for writer in set(threading.enumerate()) - before:
            writer.join()
        return pygame.image.tobytes(art.backdrop("night", size), "RGB"), bool(drawn)

    return run


def test_the_second_start_reads_the_same_picture(prepare):
    pixels, drawn = prepare()
    assert drawn
    assert prepare() == (pixels, False)


def test_another_size_or_other_art_is_drawn_anew(prepare, monkeypatch):
    prepare()
    assert prepare(SIZE[::-1])[1]
    source = art.source
    monkeypatch.setattr(art, "source", lambda name: source(name) + " ")
    assert prepare(SIZE[::-1])[1]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:2000],
        lambda data: data[:2000] + bytes([data[2000] ^ 1]) + data[2001:],
    ],
)
def test_a_damaged_file_is_made_again(prepare, tmp_path, damage):
    pixels, path = prepare()[0], tmp_path / "cache" / "backdrop"
    path.write_bytes(damage(path.read_bytes()))
    assert [prepare(), prepare()] == [(pixels, True), (pixels, False)]


def test_a_folder_that_cannot_be_written_costs_only_time(prepare, tmp_path):
    (tmp_path / "cache").touch()
    assert [prepare()[1], prepare()[1]] == [True, True]
