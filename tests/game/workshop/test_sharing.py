"""A deck on its way to a friend or to a printer."""

import re

import pygame
import pytest
from PIL import Image

from engine import Card, load_deck
from engine.rules.abilities import Part, Place
from game.scenes.workshop import print_sheet
from tests.game.workshop.helpers import CLASSIC, deck_file, drop, edited, own_files


@pytest.fixture
def clipboard(monkeypatch):
    held = [""]
    monkeypatch.setattr(pygame.scrap, "put_text", held.append)
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: held[-1])
    return held


def test_a_copied_deck_reaches_a_friend_whole_but_for_ones_own_picture(
    workshop, start, tmp_path, clipboard
):
    Image.new("RGB", (9, 9)).save(tmp_path / "me.png")
    drop(workshop, tmp_path / "me.png")
    workshop.choose(("part", Part.PLACE), Place.NEAR)
    workshop.click("house_rules", ("deaths", 3), "done")
    mine = edited(workshop)
    workshop.click("share", ("share", "copy"), "share", ("share", "file"))
    friend = start(folder=tmp_path / "friend", language="zh")
    clipboard.append(f"老王 21:04\n“{clipboard[-1]}”\n试试！")
    friend.click("workshop", "import", ("import", "paste"))
    assert mine[Card.SEER].own_picture
    assert own_files(friend) == {"Classic copy.toml": mine.shared()}
    assert edited(friend) == load_deck(tmp_path / "exports" / "Classic copy.toml") == mine.shared()


def test_pasting_anything_else_says_what_to_do(workshop, clipboard):
    workshop.click("import", ("import", "paste"))
    assert "holds no deck" in workshop.scene.text.say("en")


def test_the_chooser_explains_a_wrong_deck_and_imports_a_sound_one(workshop, tmp_path, monkeypatch):
    deck = edited(workshop).changed(Card.SEER, edited(workshop)[Card.CHIEF])
    sound = deck_file(tmp_path / "下载", "好牌.toml", deck)
    (wrong := sound.with_name("x.txt")).write_text(CLASSIC.replace('"both"', '"pink"'), "utf-8")
    monkeypatch.setattr("game.system.usual_folders", lambda: {"downloads": sound.parent})
    workshop.click("import", ("import", "file"), ("file", wrong))
    assert 'Chief, colour: "pink"' in workshop.scene.refusal.say("en")
    workshop.click(("file", sound))
    assert edited(workshop) == deck


def test_the_sheet_is_a4_with_cards_of_63_by_88_millimetres(workshop, tmp_path, monkeypatch):
    pages, draw = [], print_sheet.draw_page
    monkeypatch.setattr(print_sheet, "draw_page", lambda *a: pages.append(draw(*a)) or pages[0])
    workshop.click("share", ("share", "print"))
    box = re.search(
        rb"/MediaBox \[ 0 0 (\S+) (\S+)", (tmp_path / "exports/Classic.pdf").read_bytes()
    )
    width, height = (float(points) / 72 * 25.4 for points in box.groups())
    assert (width, height) == pytest.approx((210, 297), abs=0.1)
    inked = pygame.mask.from_threshold(pages[0], "#15111f", (1, 1, 1)).connected_component()
    (cards,) = inked.get_bounding_rects()
    size = [side * width / pages[0].width for side in cards.size]
    assert size == pytest.approx([3 * 63, 3 * 88], abs=0.2)
