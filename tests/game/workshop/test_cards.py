"""Entering a card: its reach, its ability and its picture, and the house rules."""

from random import Random

import pytest
from PIL import Image

from engine import Card
from engine.rules.abilities import READY_MADE, Ability, Effect, Omen, Part, Place, Topic
from engine.rules.deck import HouseRules
from engine.rules.grid import NAMED_REACHES
from game.look import art
from game.look.cache import forget_all
from tests.game.workshop.helpers import drop, edited, own_files, said


def paint(robot, start, end):
    robot.drag(robot.place(("reach", *start)), robot.place(("reach", *end)))
    return edited(robot)[Card.SEER].reach


def test_a_stroke_adds_or_takes_away_every_cell_that_it_crosses_and_is_undone_whole(workshop):
    row = {(x, -1) for x in range(-2, 3)}
    diagonal = {(-2, -2), (-1, -1), (1, 1), (2, 2)}
    workshop.click(("shape", "empty"))
    assert paint(workshop, (-2, -1), (2, -1)) == row
    assert paint(workshop, (2, 2), (-2, -2)) == row | diagonal
    assert paint(workshop, (-2, -2), (2, 2)) == row - diagonal
    workshop.click("undo")
    assert edited(workshop)[Card.SEER].reach == row | diagonal


def test_two_clicks_give_every_card_the_four_neighbours(workshop):
    workshop.click(("shape", "adjacent"), "reach_for_all")
    (deck,) = own_files(workshop).values()
    assert {face.reach for face in deck.faces} == {frozenset({(0, 1), (1, 0), (0, -1), (-1, 0)})}
    workshop.click("undo")
    assert edited(workshop)[Card.CHIEF].reach == NAMED_REACHES["star"]


def test_an_ability_is_built_from_menus_and_told_in_full(workshop, monkeypatch):
    parts = {Part.EFFECT: Effect.KILL, Part.PLACE: Place.ADJACENT, Part.DIES_TOO: True}
    for part, value in parts.items():
        workshop.choose(("part", part), value)
    (deck,) = own_files(workshop).values()
    assert deck[Card.SEER].ability == Ability(Effect.KILL, place=Place.ADJACENT, dies_too=True)
    assert "adjacent to the Seer" in said(workshop, monkeypatch)


def test_what_does_not_fit_is_not_offered(workshop):
    workshop.choose(("part", Part.OMEN), Omen.BEARS)
    workshop.choose(("part", Part.TOPIC), Topic.LINE)
    assert not workshop.sees(("part", Part.OMEN))
    workshop.choose(("part", Part.EFFECT), Effect.REVIVE)
    workshop.click(("part", Part.PLACE))
    assert {key[1] for key in workshop.app.controls.page.spots} == {"any", "another", "adjacent"}


@pytest.mark.parametrize(("language", "size"), [("en", (1024, 768)), ("zh", (1024, 600))])
def test_any_sentence_stays_above_its_text_in_a_small_window_with_large_text(start, language, size):
    robot, random = start(size, language=language, large_text=True), Random(0)
    robot.click("workshop")
    robot.choose("ability", "girl.omen")
    for part, value in (Part.PLACE, Place.NEAR), (Part.ASKS_TARGET, True), *[(None, None)] * 5:
        spots = robot.app.controls.page.spots
        menu = ("part", part) if part else random.choice([key for key in spots if key[0] == "part"])
        robot.click(menu)
        robot.click((menu, value) if part else random.choice(list(robot.app.controls.page.spots)))
        page = robot.app.controls.page
        text, _ = page.scrolls[0]
        fields = [spot.rect for key, spot in page.spots.items() if key[0] == "part"]
        assert text.height > 24
        assert all(field.bottom < text.top and field.right <= text.right + 2 for field in fields)
    robot.click("house_rules", ("voters", -1), "done", "share", ("share", "file"), "ok", "deck")


def test_house_rules_and_a_moved_ability_reach_the_game(workshop, monkeypatch):
    workshop.choose("ability", "hunter.tracker")
    workshop.click("house_rules", ("deaths", 5), ("markers", 1), ("voters", -1), "done")
    assert "1 rest marker" in said(workshop, monkeypatch)
    workshop.click("play", ("mode", "two"), "start")
    deck = workshop.scene.session.game.table.deck
    assert deck.rules == HouseRules(deaths=5, markers=1, voters=-1)
    assert deck[Card.SEER].ability == READY_MADE["hunter.tracker"]


@pytest.fixture
def photograph(tmp_path):
    Image.new("RGB", (90, 120), "#ff00ff").save(path := tmp_path / "照片.jpg")
    return path


@pytest.mark.pixels
def test_a_picture_from_the_chooser_shows_until_its_copy_is_gone(workshop, photograph, monkeypatch):
    def is_pink():
        x, y = workshop.app.controls.page.spots["card", Card.SEER].rect.center
        return tuple(workshop.app.display.surface.get_at((x, y - 20)))[:3] == pytest.approx(
            (255, 0, 255), abs=6
        )

    monkeypatch.setattr("game.system.usual_folders", lambda: {"pictures": photograph.parent})
    workshop.choose("picture", "file")
    assert "20 MB and 52 million pixels" in said(workshop, monkeypatch)
    workshop.choose("file", photograph)
    photograph.unlink()
    assert is_pink()
    (copy,) = workshop.app.storage.pictures.folder.glob("*.png")
    copy.write_bytes(b"damaged")
    forget_all()
    workshop.app.draw()
    assert not is_pink()
    copy.unlink()
    assert "Not on this computer" in said(workshop, monkeypatch)


def test_a_dropped_file_that_is_no_picture_is_explained_and_changes_nothing(workshop, tmp_path):
    (path := tmp_path / "IMG_1.HEIC").write_bytes(b"\0\0\0\x18ftypheic")
    drop(workshop, path)
    assert "PNG, JPEG" in workshop.scene.text.say("zh").replace("、", ", ")
    assert own_files(workshop) == {}


def test_a_cards_picture_takes_the_place_of_its_portrait_everywhere(
    workshop, start, photograph, monkeypatch
):
    for card in Card:
        workshop.click(("card", card))
        drop(workshop, photograph)
    drawn, source = set(), art.source
    monkeypatch.setattr(art, "source", lambda name: drawn.add(name) or source(name))
    forget_all()
    workshop.click("play", ("mode", "two"), "start")
    workshop.through_curtains()
    workshop.click(Card.SEER, Card.SEER, "use", Card.SEER)
    workshop.click("rules", ("chapter", "cards"))
    again = start()
    again.click("continue")
    again.through_curtains()
    assert again.view.table.deck[Card.CHIEF].own_picture
    assert {name for name in drawn if "portraits" in name} <= {
        "portraits/wolf",
        "portraits/investigator",
        "portraits/opponents/alpha-easy",
        "portraits/wolves/anyone",
    }
    assert "portraits/wolves/anyone" in drawn
