"""`python -m tools.shot`."""

import pygame
import pytest

from engine import write_record
from tests.engine.games import game
from tools.shot import main


def shot(tmp_path, record, *arguments):
    (tmp_path / "game.txt").write_text(record, encoding="utf-8")
    output = tmp_path / "shot.png"
    assert (
        main([str(tmp_path / "game.txt"), "--size", "1024x600", "-o", str(output), *arguments]) == 0
    )
    picture = pygame.image.load(output)
    assert picture.size == (1024, 600)
    return pygame.image.tobytes(picture, "RGB")


@pytest.mark.parametrize("actions", ["omen chief", "omen chief; use piper; novote; use seer guard"])
def test_only_the_alphas_picture_depends_on_the_wolves(tmp_path, actions):
    one, other = game(actions), game(actions, "girl hunter")
    public = shot(tmp_path, write_record(one.public))
    assert shot(tmp_path, write_record(one)) == shot(tmp_path, write_record(other)) == public
    assert shot(tmp_path, write_record(one), "--seat", "alpha") != public


def test_a_bad_record_gets_one_line(tmp_path, capsys):
    assert main([str(tmp_path / "none.txt"), "-o", str(tmp_path / "shot.png")]) == 2
    assert capsys.readouterr().err.endswith("none.txt: There is no such file.\n")
