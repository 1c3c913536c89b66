"""The workshop and the list of decks, as a player meets them."""

import errno
from dataclasses import replace
from random import Random

import pygame
import pytest

from engine import Card, Colour, Deck, Game, standard_deck, write_record
from engine.formats.deckfile import default_deck
from engine.rules.abilities import READY_MADE
from engine.rules.grid import NAMED_REACHES
from game.storage import disk
from tests.game.workshop.helpers import (
    CLASSIC,
    click_field,
    deck_file,
    drop,
    edited,
    own_files,
    said,
)

SEER = standard_deck()[Card.SEER]
PEACEFUL = Deck(tuple(replace(face, reach=frozenset()) for face in standard_deck().faces))


def test_changes_to_our_deck_go_into_a_copy_that_is_saved_and_then_played(workshop):
    workshop.click(("card", Card.HUNTER), ("colour", "both"), ("shape", "ring"), ("reach", 2, -2))
    workshop.choose("ability", "guard.near")
    click_field(workshop, "card_name")
    for letters in ("Old", " ", "Tom（二）"):
        workshop.type(letters)
    workshop.click("play", ("mode", "two"), "start")
    deck = workshop.scene.session.game.table.deck
    assert own_files(workshop) == {"Classic copy.toml": deck}
    hunter = (
        frozenset(Colour),
        NAMED_REACHES["ring"] | {(2, -2)},
        READY_MADE["guard.near"],
        "Old Tom（二）",
    )
    assert deck == standard_deck().changed(Card.HUNTER, type(SEER)(*hunter))


@pytest.mark.pixels
def test_the_card_on_show_changes_with_each_field_and_undo_takes_each_back(workshop):
    def card():
        return workshop.picture(workshop.app.controls.page.spots["card", Card.PIPER].rect)

    workshop.click(("card", Card.PIPER))
    pictures = [card()]
    for key in (
        ("colour", "green"),
        ("shape", "star"),
        ("ability", "piper.costly"),
        ("picture", Card.GIRL),
    ):
        workshop.choose(*key) if workshop.sees(key[0]) else workshop.click(key)
        pictures.append(card())
    for field in "short", "card_name":
        click_field(workshop, field)
        workshop.type("A")
        workshop.type("l")
        pictures.append(card())
    assert len(set(pictures)) == 7
    pictures.pop()
    for picture in reversed(pictures):
        workshop.click("undo")
        assert card() == picture
    assert own_files(workshop) == {"Classic copy.toml": standard_deck()}


def test_a_card_can_be_changed_by_keyboard_alone(workshop):
    workshop.press(pygame.K_9, *[pygame.K_TAB] * 4, pygame.K_RIGHT, pygame.K_RETURN)
    workshop.press(*[pygame.K_TAB] * 5)
    workshop.press(pygame.K_RETURN, pygame.K_UP, pygame.K_RETURN)
    face = edited(workshop)[Card.CULTIST]
    assert (face.colours, face.ability) == ({Colour.GREEN}, READY_MADE["medium.classic"])


def test_a_taken_name_is_refused_and_stays_in_the_field(workshop):
    workshop.click(("tool", "new"), ("tool", "new"), ("tool", "rename"), "deck_name")
    workshop.press(pygame.K_END, pygame.K_BACKSPACE, pygame.K_RETURN)
    assert "already" in workshop.scene.refusal.say("en")
    workshop.type("1/2?")
    workshop.click("rename")
    assert workshop.scene.editor.listed.title.say("en") == "My deck 1/2?"
    assert list(own_files(workshop).values()) == [default_deck()] * 2


def test_a_typed_name_takes_the_place_of_the_old_one(workshop):
    workshop.click(("tool", "new"), ("tool", "rename"))
    workshop.type("Ours")
    workshop.click("rename")
    assert workshop.scene.editor.listed.title.say("en") == "Ours"


def test_a_deleted_deck_comes_back_at_once_or_after_a_restart(workshop, start):
    workshop.click(("colour", "green"))
    before = own_files(workshop)
    workshop.click(("tool", "delete"), "undo")
    assert own_files(workshop) == before
    workshop.click(("tool", "delete"))
    assert own_files(workshop) == {}
    again = start((1024, 600))
    again.click("setup", "deck", ("tab", "deleted"), ("deck", "Classic copy.toml"))
    assert own_files(again) == before
    assert again.app.settings.deck == "Classic copy.toml"


def test_a_double_click_on_delete_takes_one_deck(workshop):
    workshop.click(("tool", "new"), ("tool", "new"), ("tool", "delete"), ("tool", "delete"))
    assert list(own_files(workshop)) == ["My deck.toml"]


def test_an_edit_by_hand_while_the_workshop_is_open_is_kept(workshop):
    workshop.click(("tool", "copy"))
    (path,) = workshop.app.storage.decks.files()
    by_hand = CLASSIC.replace('colour = "both"', 'colour = "blue" # 试试，不行再改。')
    path.write_bytes(by_hand.encode("gbk"))
    workshop.click_at(workshop.place(("colour", "green")))
    workshop.click(("colour", "green"))
    assert path.read_text(encoding="utf-8-sig") == by_hand.replace(
        '预言家\ncolour = "blue"', '预言家\ncolour = "green"'
    )


def test_changes_that_the_disk_refuses_are_told_of_kept_and_written_later(workshop, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOSPC, "full")

    with monkeypatch.context() as patch:
        patch.setattr(disk, "write", refuse)
        workshop.click(("colour", "green"), ("shape", "star"))
        assert "only until you quit" in said(workshop, monkeypatch)
        workshop.send(pygame.Event(pygame.QUIT))
        assert workshop.app.running
    workshop.click("try_again")
    (deck,) = own_files(workshop).values()
    assert (deck[Card.SEER].colours, deck[Card.SEER].reach) == ({"green"}, NAMED_REACHES["star"])


def test_a_new_player_gets_the_default_deck_and_the_last_choice_is_remembered(start):
    robot = start((1024, 600))
    robot.click("setup", ("mode", "two"), "start")
    assert robot.scene.session.game.table.deck == default_deck()
    robot = start((1024, 600))
    robot.click("setup", "deck", ("deck", "classic"))
    robot = start((1024, 600))
    robot.click("rules")
    assert robot.scene.deck == standard_deck()


def test_a_wrong_deck_is_explained_at_set_up_and_used_once_mended(start, tmp_path):
    path = deck_file(tmp_path / "decks", "my-deck.toml", standard_deck())
    path.write_text(CLASSIC.replace('colour = "both"', 'colour = "pink"'), encoding="utf-8")
    robot = start((1024, 600))
    robot.click("setup", ("mode", "two"), "deck", ("deck", path.name), "workshop", "back", "start")
    assert 'Chief, colour: "pink" is not allowed' in robot.scene.text.say("en")
    path.write_text(CLASSIC.replace('colour = "both"', 'colour = "blue"'), encoding="utf-8")
    robot.click("ok", "start")
    assert robot.scene.session.game.table.deck[Card.CHIEF].colours == {Colour.BLUE}


def test_a_dropped_deck_is_chosen_and_warned_of_and_leaves_a_game_alone(
    robot, tmp_path, monkeypatch
):
    path = deck_file(tmp_path / "downloads", "和平.txt", PEACEFUL)
    robot.click("setup", ("mode", "two"))
    drop(robot, path)
    assert "The Alpha cannot win" in said(robot, monkeypatch)
    robot.click("workshop")
    assert "No card reaches any cell" in said(robot, monkeypatch)
    robot.click("back", "start")
    curtain = robot.scene
    drop(robot, path)
    assert robot.scene is curtain
    assert own_files(robot) == {"和平.toml": PEACEFUL}


def test_a_dropped_deck_shows_at_once_wherever_one_was_asked_for(workshop, tmp_path):
    workshop.click("import", ("import", "file"))
    drop(workshop, deck_file(tmp_path / "downloads", "one.toml", PEACEFUL))
    assert workshop.scene.editor.listed.deck() == PEACEFUL
    workshop.click("deck")
    drop(workshop, deck_file(tmp_path / "downloads", "two.toml", PEACEFUL))
    assert workshop.sees(("deck", "two.toml"))


def test_a_dropped_file_is_judged_as_what_it_is_meant_to_be(robot, tmp_path):
    (path := tmp_path / "bad.toml").write_text("[seer")
    drop(robot, path)
    assert "The deck bad.toml needs mending" in robot.scene.text.say("en")
    path.write_text(write_record(Game.shuffled(Random(0)).public))
    drop(robot, path)
    assert type(robot.scene).__name__ == "ReviewScene"
    assert own_files(robot) == {}


@pytest.mark.parametrize(("language", "old"), [("en", "Seer"), ("zh", "预言家")])
def test_a_renamed_card_has_one_name_throughout_a_game(start, tmp_path, monkeypatch, language, old):
    deck = standard_deck().changed(Card.SEER, replace(SEER, name="*Ann* {0}"))
    robot = start(language=language, deck=deck_file(tmp_path / "decks", "a.toml", deck).name)
    robot.click("setup", ("mode", "two"), "start")
    robot.through_curtains()
    robot.click(Card.SEER, Card.SEER, "use", Card.SEER)
    frames = said(robot, monkeypatch)
    robot.click("rules", ("chapter", "cards"))
    frames += said(robot, monkeypatch)
    assert old not in frames
    assert frames.count("Ann") > 4
