"""Drop-downs, lists and the file chooser, by mouse and by keyboard."""

import pygame
import pytest
from pygame import Event

from engine import Phrase, Problem
from game import system
from game.scenes import file_chooser
from game.scenes.file_chooser import FileChooser
from game.scenes.scene import Scene
from game.ui.buttons import Button
from game.ui.lists import Menu, Option

OPTIONS = [Option(number, Phrase("plain", text=f"<b>{number}")) for number in range(60)]


class Form(Scene):
    chosen, presses = 1, 0

    def draw(self, page):
        page.surface.fill("black")
        menu = Menu("number", OPTIONS, lambda value: setattr(self, "chosen", value), self.chosen)
        page.drop_down(menu, page.metrics.rect(100, 100, 300, 44))
        for key, left in ("under", 100), ("beside", 600):
            page.button(
                Button(key, self.count, OPTIONS[0].label), page.metrics.rect(left, 200, 300, 44)
            )

    def count(self):
        self.presses += 1


@pytest.fixture
def form(robot):
    robot.app.stack.open(Form(robot.app))
    robot.wait()
    return robot


@pytest.mark.parametrize("value", [0, 4, 59])
def test_a_click_chooses_any_row_and_reaches_nothing_beneath(form, value):
    form.choose("number", value)
    assert (form.scene.chosen, form.scene.presses) == (value, 0)
    assert form.sees("under")


def test_a_click_elsewhere_or_escape_only_closes_the_menu(form):
    beside = form.place("beside")
    form.click("number")
    form.click_at(beside)
    form.click("number")
    form.press(pygame.K_ESCAPE)
    assert (form.scene.chosen, form.scene.presses) == (1, 0)
    assert form.sees("under")


def test_the_keyboard_reaches_rows_out_of_view_and_comes_back_to_the_drop_down(form):
    form.press(pygame.K_TAB, pygame.K_RETURN, *[pygame.K_DOWN] * 30)
    assert form.app.controls.page.spots["number", 31].rect.height > 20
    form.press(pygame.K_RETURN)
    assert (form.scene.chosen, form.app.controls.focus) == (31, "number")


def test_a_double_click_opens_a_long_menu_and_chooses_nothing(form):
    form.click("number")
    form.click_at(form.app.controls.pointer)
    assert form.scene.chosen == 1
    assert form.sees(("number", 0))


def test_the_scroll_bar_can_be_dragged_to_the_end(form):
    form.click("number")
    (rows,) = form.app.controls.page.lists
    x, y = rows.scroll_bar.sliding_button.rect.center
    form.drag((x, y), (x, rows.rect.bottom))
    form.click(("number", 59))
    assert form.scene.chosen == 59


def test_a_click_on_the_scroll_bars_track_goes_there(form):
    form.click("number")
    form.rest()
    (rows,) = form.app.controls.page.lists
    form.click_at(rows.scroll_bar.rect.move(0, -3).midbottom)
    form.click(("number", 59))
    assert form.scene.chosen == 59


@pytest.fixture
def files(robot, tmp_path, monkeypatch):
    folder = tmp_path / "下载"
    (folder / "更多").mkdir(parents=True)
    for name in "b.TOML", "bad.toml", "c.exe", ".hidden.toml", "更多/牌 <i>.toml":
        (folder / name).touch()
    monkeypatch.setattr(system, "usual_folders", lambda: {"downloads": folder})
    robot.taken = []

    def take(path):
        if path.stem == "bad" or not path.exists():
            raise Problem("file.missing")
        robot.taken.append(path)

    def ask():
        hint = Phrase("file.missing")
        robot.app.stack.open(
            FileChooser(robot.app, "error.file", hint, [".toml"], take, "downloads")
        )
        robot.wait()

    robot.ask = ask
    ask()
    return folder


def listed(robot):
    return [key[1].name for key in robot.app.controls.page.spots if key[0] == "file"]


def test_the_chooser_lists_folders_and_then_files_of_the_kind_wanted(robot, files):
    assert listed(robot) == ["更多", "b.TOML", "bad.toml"]


def test_a_refused_file_leaves_the_chooser_open_and_it_remembers_its_folder(robot, files):
    robot.click(("file", files / "bad.toml"))
    assert robot.scene.refusal.say("en") == "bad.toml: There is no such file."
    wanted = files / "更多" / "牌 <i>.toml"
    robot.click(("file", wanted.parent), ("file", wanted))
    assert robot.taken == [wanted]
    robot.ask()
    assert listed(robot) == [wanted.name]
    robot.click("up")
    assert robot.scene.folder == files


def test_a_file_can_be_pasted_as_a_quoted_path_or_dropped(robot, files):
    robot.click(next(iter(robot.app.controls.page.entries)))
    robot.press(pygame.K_a, mod=pygame.KMOD_CTRL)
    robot.type(f'"{files / "b.TOML"}"')
    robot.press(pygame.K_RETURN)
    robot.ask()
    robot.send(Event(pygame.DROPFILE, file=str(files / "c.exe")))
    assert [path.name for path in robot.taken] == ["b.TOML", "c.exe"]


def test_a_folder_that_is_gone_or_too_full_is_explained(robot, files, monkeypatch):
    (files / "更多").rename(files / "else")
    robot.scene._go(files / "更多")
    assert "cannot be opened" in robot.scene.refusal.say("en")
    monkeypatch.setattr(file_chooser, "MAX_ENTRIES", 2)
    robot.click(("place", "downloads"))
    assert "Only 2 of" in robot.scene.refusal.say("en")
