"""What makes the table quick to draw must not show."""

from dataclasses import replace
from random import Random

import pygame
import pytest
from pygame import Rect, Surface

from engine import read_action
from game.look import palette, shapes
from game.look.canvas import Canvas, Recorder
from game.look.metrics import Metrics
from game.scenes.parts import tabletop
from game.table.animation.frame_cache import FrameCache
from tests.game.seating import sit


def pixels(surface, channels="RGB"):
    return pygame.image.tobytes(surface, channels)


def test_a_canvas_shows_what_drawing_straight_would(start):
    start()
    random, ground = Random(0), Surface((90, 60))
    ground.fill("darkgreen")
    pictures = [shapes.wash((31, 23), 6, colour, 0.6) for colour in palette.SEAT.values()]

    def stroke():
        place = Rect([random.randint(-10, 80), random.randint(-10, 50), 20, 15])
        picture = random.choice(pictures)
        return random.choice(
            [
                lambda surface: surface.blit(picture, place),
                lambda surface: surface.blit(picture, (place.x + 0.5, place.y), (3, 4, 9, 8)),
                lambda surface: surface.fill("grey", place),
                lambda surface: surface.set_clip(place.inflate(50, 50)),
            ]
        )

    canvas, strokes = Canvas(ground), [stroke() for _ in range(12)]
    for _ in range(300):
        taken = strokes.pop(random.randrange(12))
        strokes.insert(random.randrange(12), random.choice([taken, stroke(), strokes[0]]))
        straight, recorder = ground.copy(), Recorder(ground.size)
        for draw in strokes:
            draw(straight)
            draw(recorder)
        assert pixels(canvas.paint(recorder.strokes)) == pixels(straight)


@pytest.mark.pixels
@pytest.mark.parametrize("size", [(1024, 600), (1280, 720)])
def test_nothing_of_the_table_is_lost_on_the_recorder(start, monkeypatch, size):
    robot = start(size)
    quiet = "omen chief; move bartender hunter; novote; move bartender hunter; peace;"
    sit(robot, quiet * 3 + "omen chief; use piper")
    robot.table.panels.tab = "log"
    robot.app.draw()
    recorded, night = robot.picture(), robot.view.table.turn % 2
    monkeypatch.setattr(tabletop, "Recorder", lambda _: robot.table._frames.cloths[night].copy())
    monkeypatch.setattr(FrameCache, "draw_at_rest", lambda _, on, frame, night: on.blit(frame))
    robot.app.draw()
    assert robot.picture() == recorded


@pytest.mark.pixels
def test_painting_only_what_changed_changes_no_frame(start, tmp_path, monkeypatch):
    def film(folder):
        robot = start((1024, 600), tmp_path / folder, animation_speed=1)
        sit(robot, "omen chief; use piper; novote")
        table, frames = robot.table, []
        later = table.view.public.play(read_action("move piper seer"))
        table.show(replace(table.view, public=later))
        while table.busy:
            robot.app.draw()
            frames.append(hash(pixels(robot.app.display.surface)))
            table.animator.update(60)
        return frames

    patched, paint = film("patched"), Canvas.paint
    assert len(set(patched)) > 10
    monkeypatch.setattr(Canvas, "paint", lambda old, strokes: paint(Canvas(old._ground), strokes))
    assert film("whole") == patched


@pytest.mark.parametrize("scale", [0.66, 1, 2.4])
def test_an_outline_has_nothing_in_the_middle_that_is_left_out(start, scale):
    start()
    metrics, centre = Metrics(scale), pygame.Vector2(300, 320)
    size = metrics.size(216, 236)
    rings = (shapes.ring(metrics, size, palette.RED, dashed=dashed) for dashed in (False, True))
    for outline in (shapes.brackets(metrics, size), *rings):
        whole, parts = Surface((600, 640), pygame.SRCALPHA), Surface((600, 640), pygame.SRCALPHA)
        whole.blit(outline, outline.get_rect(center=centre))
        shapes.stamp_outline(parts, metrics, outline, centre)
        assert pixels(parts.premul_alpha(), "RGBA") == pixels(whole.premul_alpha(), "RGBA")
