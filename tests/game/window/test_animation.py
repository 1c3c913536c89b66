"""What makes an animation quick must not show."""

import zlib
from dataclasses import replace

from engine import read_action
from game.table.animation.animator import Animator
from tests.game.seating import sit


def test_painting_ahead_changes_no_frame(start, tmp_path, monkeypatch):
    def film(folder):
        robot = start((1024, 600), tmp_path / folder, animation_speed=1)
        sit(robot, "omen chief; use piper; novote")
        table, frames = robot.table, []
        later = table.view.public.play(read_action("move piper seer"))
        table.show(replace(table.view, public=later))
        while table.busy:
            robot.app.draw()
            frames.append(zlib.crc32(robot.picture()))
            table.animator.update(60)
        return frames

    painted_ahead = film("ahead")
    assert len(set(painted_ahead)) > 10
    monkeypatch.setattr(Animator, "coming", None)
    assert film("late") == painted_ahead
