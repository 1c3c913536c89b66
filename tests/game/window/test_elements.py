"""Buttons, sliders, scroll bars and progress bars: pygame_gui's, in the theme's colours."""

import copy

import pygame
import pytest
from pygame import Color, Event, Rect

from engine import Phrase
from game.look.cache import forget_all
from game.scenes.scene import Scene
from game.storage import Storage
from game.ui import theme
from game.ui.buttons import Button
from game.ui.scrolling import Scroll

WORDS = Phrase("plain", text="ok")
BUTTON, DISABLED, CHOICE = (Rect(20, 20 + 60 * row, 200, 40) for row in range(3))
SLIDER, PROGRESS = Rect(20, 220, 400, 30), Rect(20, 280, 400, 12)
DIALOG, WINDOW = Rect(20, 320, 200, 100), Rect(500, 20, 200, 300)


class Form(Scene):
    words, share, height, presses, frames = WORDS, 0.5, 3000, 0, 0

    def __init__(self, app):
        super().__init__(app)
        self.scroll = Scroll()

    def draw(self, page):
        self.frames += 1
        page.surface.fill("black")
        page.button(Button("button", self.count, self.words, tip=WORDS), BUTTON)
        page.button(Button("disabled", self.count, WORDS, enabled=False), DISABLED)
        page.choice("choice", CHOICE, {0: WORDS}, 0, print)
        page.slider("slider", SLIDER, self.share, lambda share: setattr(self, "share", share))
        page.progress(0.5, PROGRESS)
        page.dialog(DIALOG)
        with page.scrolled(self.scroll, WINDOW, self.height):
            pass

    def count(self):
        self.presses += 1


@pytest.fixture
def form(start):
    robot = start((1024, 600))
    robot.app.stack.go(Form(robot.app))
    robot.rest()
    return robot


def button_down(robot, point):
    robot.send(Event(pygame.MOUSEBUTTONDOWN, pos=point, button=pygame.BUTTON_LEFT))


@pytest.mark.pixels
def test_every_element_and_state_takes_its_colour_from_the_theme(form, monkeypatch):
    blocks = copy.deepcopy(theme.blocks())
    wanted = [
        ("button", "normal_bg", (40, 40)),
        ("button", "disabled_bg", (40, 100)),
        ("button", "selected_bg", (200, 160)),
        ("horizontal_slider.#sliding_button", "normal_bg", SLIDER.center),
        ("progress_bar", "filled_bar", (100, PROGRESS.centery)),
        ("progress_bar", "unfilled_bar", (300, PROGRESS.centery)),
        ("#dialog", "dark_bg", DIALOG.center),
        ("vertical_scroll_bar.#sliding_button", "normal_bg", (WINDOW.right - 5, WINDOW.top + 12)),
        ("button", "hovered_bg", (40, 40)),
        ("#tool_tip", "dark_bg", (BUTTON.centerx, BUTTON.bottom + 7)),
        ("button", "active_bg", (40, 40)),
    ]
    colours = [Color(20 * index, 200, 40) for index in range(len(wanted))]
    for (block, name, _), colour in zip(wanted, colours, strict=True):
        blocks[block]["colours"][name] = colour.hex
    monkeypatch.setattr(theme, "blocks", lambda: blocks)
    try:
        form.resize((1030, 600))
        for (block, name, point), colour in zip(wanted, colours, strict=True):
            if name == "hovered_bg":
                form.point("button")
            elif name == "active_bg":
                button_down(form, BUTTON.center)
            shown = form.app.display.surface.get_at(point)
            assert tuple(shown) == pytest.approx(tuple(colour), abs=4), (block, name)
    finally:
        forget_all()


@pytest.mark.pixels
def test_a_chosen_button_looks_the_same_after_a_click_and_a_disabled_one_takes_none(form):
    before = form.picture()
    form.click(("choice", 0), "disabled")
    assert (form.picture(), form.scene.presses) == (before, 0)


@pytest.mark.pixels
def test_a_label_is_neither_markup_nor_a_key_to_translate(form):
    pictures = set()
    for text in "OK", "pygame-gui.OK", "<b>OK</b>":
        form.scene.words = Phrase("plain", text=text)
        form.app.draw()
        pictures.add(form.picture(BUTTON))
    assert len(pictures) == 3


def test_a_slider_goes_where_it_is_clicked_or_dragged_and_no_further(form):
    form.click_at((SLIDER.left + SLIDER.width // 4, SLIDER.centery))
    assert form.scene.share == 0.25
    form.drag((SLIDER.left + SLIDER.width // 4, SLIDER.centery), (900, 590))
    assert form.scene.share == 1
    form.move(SLIDER.center)
    assert form.scene.share == 1
    form.click_at(SLIDER.midleft)
    assert form.scene.share == 0
    form.press(pygame.K_RIGHT)
    assert form.scene.share == 0.05


def test_the_arrow_keys_move_a_slider_and_also_leave_it(form):
    form.press(*[pygame.K_TAB] * 4, pygame.K_LEFT)
    assert form.scene.share == 0.45
    form.press(*[pygame.K_RIGHT] * 12, pygame.K_UP)
    assert (form.scene.share, form.app.controls.focus) == (1, ("choice", 0))


@pytest.mark.parametrize("height", [301, 3000, 300_000])
def test_a_scroll_bar_reaches_both_ends_however_long_the_page(form, height):
    form.scene.height = height
    form.app.draw()
    scroll = form.scene.scroll
    form.drag(scroll.track.move(0, 8).midtop, (0, 599))
    assert scroll.offset == height - WINDOW.height
    form.drag(scroll.track.move(0, -8).midbottom, (0, 0))
    assert scroll.offset == 0


def test_a_click_on_a_scroll_bars_track_goes_there_and_the_wheel_goes_on_from_it(form):
    scroll = form.scene.scroll
    form.click_at(scroll.track.center)
    middle = scroll.offset
    assert middle == pytest.approx(scroll.room / 2, rel=0.02)
    form.send(Event(pygame.MOUSEWHEEL, x=0, y=-1))
    assert scroll.offset > middle


def test_nothing_is_drawn_until_an_element_changes(form):
    form.point("button")
    frames = form.scene.frames
    form.move((40, 40))
    form.wait()
    assert form.scene.frames == frames
    form.move((900, 500))
    form.move(form.scene.scroll.track.move(0, 12).midtop)
    assert form.scene.frames == frames + 2


def test_a_volume_is_heard_at_once_and_kept_even_if_the_window_closes_on_it(start, tmp_path):
    robot, heard = start((1024, 600)), []
    robot.click("settings")
    robot.ear.set_volumes = lambda *volumes: heard.append(volumes)
    robot.click("effects_volume")
    assert heard == [(0.5, 0.5)]
    robot.app.close()
    assert Storage(tmp_path).settings.effects_volume == 0.5
