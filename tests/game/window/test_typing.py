"""Text fields: whatever is typed or pasted, they go on working and keep the cursor."""

from functools import cache

import pygame
import pytest
from fontTools.ttLib import TTFont
from hypothesis import given, settings
from hypothesis import strategies as st
from pygame import Event

from engine import Seat
from engine.text import printable
from game.look.fonts import Lettering, runs
from game.look.metrics import Metrics
from game.look.text import Style, typeset
from game.look.wrapping import wrap
from game.scenes.play.notes import MOST_LINES
from game.session.session import Notes
from game.ui.line import TypedLine
from tests.game.seating import sit
from tests.strategies import any_text

NAME = "solo_name"
FAMILY = "👩\u200d👩\u200d👧"


def paste(robot, text, mod=pygame.KMOD_LCTRL):
    pygame.scrap.put_text(text)
    robot.press(pygame.K_v, mod=mod)


def name(robot):
    return robot.scene.plan.solo_name


def note(robot):
    robot.app.flush()
    storage = robot.app.storage
    return storage.load(storage.list_saves().unfinished[0]).notes.text


@pytest.fixture
def naming(start):
    robot = start((1024, 600))
    robot.click("setup", NAME)
    return robot


@pytest.fixture
def noting(start):
    robot = sit(start((1024, 600)), "omen chief; use piper", ai=Seat.ALPHA)
    robot.press(pygame.K_n)
    return robot


@pytest.mark.parametrize(
    ("pasted", "kept"),
    [
        ("\u200b", ""),
        ("\ufeffok", "ok"),
        ("Ann\r\n", "Ann"),
        ("Ann\r\n\r\n  Lee", "Ann Lee"),
        ("\tAnn\tLee\t", "Ann Lee"),
        ("\u202eAnn\u202c\u200f", "Ann"),
        ("\u0301Zoe\u0308", "Zoë"),
        ("\u3164\u00ad\u2060", ""),
        ("❤\ufe0f" + FAMILY, "❤\ufe0f" + FAMILY),
        ("a" * 32, "a" * 20),
        ("a" * 18 + FAMILY, "a" * 18),
        pytest.param("狼" * 2_000_000, "狼" * 20, id="huge"),
    ],
)
def test_a_paste_is_tidied_and_cut_to_fit(pasted, kept):
    line = TypedLine("", 20)
    line.insert(pasted)
    assert line.text == kept


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 9), any_text() | st.text("a \u0301\u200d\ufe0f🇨❤\n"))))
def test_any_text_anywhere_leaves_a_line_that_can_be_drawn(edits):
    pygame.font.init()
    line = TypedLine("", 12)
    for place, text in edits:
        line.move(line.stops()[place % len(line.stops())])
        line.insert(text)
        assert len(line.text) <= 12
        assert line.cursor in line.stops()
    assert typeset(Metrics(1), line.text, Style(20)).height > 20


def test_one_key_erases_a_whole_emoji_and_the_field_goes_on(naming):
    paste(naming, f"❤\ufe0fok{FAMILY}🇨🇳\n")
    naming.press(pygame.K_BACKSPACE, pygame.K_BACKSPACE, pygame.K_HOME, pygame.K_DELETE)
    assert name(naming) == "ok"
    naming.press(pygame.K_END, *[pygame.K_BACKSPACE] * 3)
    paste(naming, "\u200b")
    naming.type("小谢")
    assert name(naming) == "小谢"


def test_selecting_cutting_and_pasting_with_ctrl_or_cmd_and_any_lock(naming):
    naming.type("Ann Lee")
    naming.press(pygame.K_LEFT, mod=pygame.KMOD_LCTRL | pygame.KMOD_LSHIFT)
    naming.press(pygame.K_x, mod=pygame.KMOD_LGUI | pygame.KMOD_CAPS)
    naming.press(pygame.K_KP_7)
    naming.press(pygame.K_v, mod=pygame.KMOD_RCTRL | pygame.KMOD_NUM)
    naming.press(pygame.K_v, mod=pygame.KMOD_LCTRL | pygame.KMOD_RALT)
    assert name(naming) == "LeeAnn "
    field = naming.app.controls.page.spots[NAME].rect
    naming.drag(field.move(3, 0).midleft, field.center)
    naming.type("李")
    assert name(naming) == "李"


@pytest.mark.pixels
def test_an_input_method_keeps_its_keys_until_it_commits_or_the_window_is_left(naming):
    naming.type("小")
    plain = naming.picture()
    naming.send(Event(pygame.TEXTEDITING, text="xie"))
    assert naming.picture() != plain
    naming.press(pygame.K_BACKSPACE, pygame.K_RETURN, pygame.K_ESCAPE)
    naming.type("谢")
    assert name(naming) == "小谢"
    naming.send(Event(pygame.TEXTEDITING, text="a"), Event(pygame.WINDOWFOCUSLOST))
    naming.press(pygame.K_BACKSPACE)
    assert name(naming) == "小"


def test_tab_leads_from_one_name_to_the_other(naming):
    naming.click(("mode", "two"), ("name", 0, 0))
    naming.type("Ann")
    naming.press(pygame.K_TAB)
    naming.type("Lee")
    assert naming.scene.plan.names == ("Ann", "Lee")


def test_a_held_backspace_repeats(naming, monkeypatch):
    naming.type("abcdef")
    monkeypatch.setattr(pygame.key, "get_pressed", lambda: {pygame.K_BACKSPACE: True})
    naming.press(pygame.K_BACKSPACE)
    for seconds in (0.3, 0.2, 0.04):
        naming.wait(seconds)
    assert name(naming) == "abc"


def test_the_cursor_stays_where_it_was_whatever_happens_to_the_window(noting):
    upsets = (
        lambda: noting.press(pygame.K_F2),
        lambda: noting.resize((1100, 640)),
        lambda: noting.press(pygame.K_F1, pygame.K_F1),
        lambda: noting.send(Event(pygame.WINDOWFOCUSLOST), Event(pygame.WINDOWFOCUSGAINED)),
        lambda: noting.send(Event(pygame.WINDOWMINIMIZED), Event(pygame.WINDOWRESTORED)),
        lambda: noting.drag((2, 2), (2, 2)),
        lambda: noting.app.change(large_text=True),
    )
    noting.type("()")
    noting.press(pygame.K_LEFT)
    for number, upset in enumerate(upsets):
        upset()
        noting.type(str(number))
    assert note(noting) == "(0123456)"


def test_typing_straight_after_enter_reaches_the_next_line(noting):
    enter = Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)
    noting.rest()
    noting.send(Event(pygame.TEXTINPUT, text="one"), enter, Event(pygame.TEXTINPUT, text="two"))
    assert note(noting) == "one\ntwo"


@cache
def glyphs(file):
    with TTFont(file, lazy=True) as font:
        return set(map(chr, font.getBestCmap()))


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("face", Lettering)
def test_names_in_other_scripts_are_not_drawn_as_boxes(language, face):
    names = f"🐺❤\ufe0f👍🏽🇨🇳{FAMILY} 김민수 さくらサクラ 𠮷𬌗䶮喆㐀"
    names += " Łukasz Ŋŉſ Nguyễn Жанна Ζωή สมชาย نور דן"
    found = runs(printable(names), language, face)
    assert "".join(text for text, _ in found) == names.replace("\ufe0f", "")
    assert [sign for text, file in found for sign in text if sign not in glyphs(file)] == []


def test_a_line_never_breaks_inside_an_emoji():
    assert wrap(FAMILY * 2 + "🇨🇳🇫🇷", 7, len) == [FAMILY, FAMILY + "🇨🇳", "🇫🇷"]


def test_a_line_of_notes_beyond_the_last_is_refused(start):
    lines = [f"line {number}" for number in range(MOST_LINES)]
    notes = Notes(text="\n".join(lines[:-1]))
    robot = sit(start(), "omen chief; use piper", ai=Seat.ALPHA, notes=notes)
    robot.press(pygame.K_n)
    robot.rest()
    robot.type(lines[-1])
    robot.press(pygame.K_RETURN)
    robot.type("one too many")
    assert note(robot).split("\n") == lines
    robot.click(("written", MOST_LINES - 1))
    robot.type("!")
    assert note(robot).split("\n") == [*lines[:-1], lines[-1] + "!"]
