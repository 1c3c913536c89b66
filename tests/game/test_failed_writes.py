"""A disk that refuses loses nothing unless the player says so."""

import errno
import os
import threading

import pygame
import pytest
from pygame import Event

from engine import Seat
from engine.ai import Level
from game.storage import Storage, disk
from tests.game.seating import last_action, play, scene_name, sit

DAY = "omen chief; use piper"


@pytest.fixture
def full(monkeypatch):
    """Set it to fill the disk, and clear it to make room."""
    switch, write = threading.Event(), disk.write

    def refusing(*arguments, **options):
        if switch.is_set():
            raise OSError(errno.ENOSPC, "No space left on device")
        write(*arguments, **options)

    monkeypatch.setattr(disk, "write", refusing)
    return switch


def stored(robot):
    return Storage(robot.app.storage.folder)


def saved(robot):
    storage = stored(robot)
    return [storage.load(each) for each in storage.list_saves().unfinished]


def finish_writing():
    for thread in threading.enumerate():
        if thread.name == "autosave":
            thread.join()


def move_on_a_full_disk(robot, full):
    sit(robot)
    full.set()
    play(robot, "omen chief")


def test_leaving_tries_again(robot, full):
    move_on_a_full_disk(robot, full)
    assert robot.app.stack.notice.key == "storage.disk_full"
    robot.click("menu")
    robot.rest()
    finish_writing()
    full.clear()
    robot.click("save_and_leave")
    assert scene_name(robot) == "TitleScene"
    assert [each.game.public.number for each in saved(robot)] == [1]


def test_saving_resumes_by_itself(robot, full):
    move_on_a_full_disk(robot, full)
    robot.app.change(large_text=True)
    finish_writing()
    full.clear()
    robot.wait(5)
    finish_writing()
    assert [each.game.public.number for each in saved(robot)] == [1]
    assert stored(robot).settings.large_text


@pytest.mark.parametrize("language", ["en", "zh"])
def test_leaving_and_quitting_ask_first_and_the_game_stays_in_hand(start, full, language):
    robot = start((1024, 600), language=language, large_text=True)
    move_on_a_full_disk(robot, full)
    robot.click("menu", "save_and_leave", "try_again", "anyway", "quit", "cancel")
    assert robot.app.running
    robot.click("games", ("continue", 0), "take_seat")
    assert last_action(robot) == "omen chief"
    robot.send(Event(pygame.QUIT), Event(pygame.QUIT))
    assert robot.app.running
    assert len(robot.app.stack.scenes) == 2
    robot.click("anyway")
    assert not robot.app.running


def test_a_second_game_does_not_push_out_an_unsaved_one(robot, full):
    move_on_a_full_disk(robot, full)
    sit(robot, DAY).send(Event(pygame.QUIT))
    full.clear()
    robot.click("try_again")
    assert not robot.app.running
    assert sorted(each.game.public.number for each in saved(robot)) == [1, 2]


def test_a_deleted_game_is_gone_even_if_it_was_unsaved(robot, full):
    move_on_a_full_disk(robot, full)
    robot.click("menu", "save_and_leave", "anyway", "games", ("delete", 0), "delete", "back")
    assert not robot.sees("continue")
    full.clear()
    robot.click("quit")
    assert (robot.app.running, saved(robot)) == (False, [])


def change_a_setting(robot):
    robot.click("settings", ("large_text", True))
    return lambda storage: storage.settings.large_text


def finish_a_lesson(robot):
    robot.app.attempt(lambda: robot.app.storage.finish_lesson("first"))
    return lambda storage: storage.progress().lessons


def lose_a_game(robot):
    play(sit(robot, DAY, ai=Seat.ALPHA), "resign investigator")
    return lambda storage: (
        storage.statistics().tally(Seat.INVESTIGATOR, Level.EASY, rated=False).played
    )


@pytest.mark.parametrize("change", [change_a_setting, finish_a_lesson, lose_a_game])
def test_settings_progress_and_statistics_are_tried_again_on_quitting(robot, full, change):
    full.set()
    kept = change(robot)
    robot.send(Event(pygame.QUIT))
    assert robot.app.running
    assert not kept(stored(robot))
    full.clear()
    robot.click("try_again")
    assert not robot.app.running
    assert kept(stored(robot))


def test_typing_a_cards_name_never_waits_for_the_disk_and_loses_nothing(robot, monkeypatch):
    robot.click("workshop", ("tool", "copy"))
    robot.click(next(iter(robot.app.controls.page.entries)))
    threads = set()
    monkeypatch.setattr(os, "fsync", lambda _: threads.add(threading.current_thread()))
    for letter in "Cook":
        robot.type(letter)
    robot.wait(3)
    finish_writing()
    assert threads
    assert threading.current_thread() not in threads
    deck = stored(robot).decks.get(robot.app.settings.deck).content
    assert [name for _, name in deck.names] == ["Cook"]


def test_typing_a_note_never_waits_for_the_disk_and_loses_nothing(robot, monkeypatch):
    sit(robot, DAY).click("write")
    robot.wait()
    disk_ready, threads = threading.Event(), set()

    def slow_sync(_):
        threads.add(threading.current_thread())
        disk_ready.wait(60)

    monkeypatch.setattr(os, "fsync", slow_sync)
    for letter in "the seer lied":
        robot.type(letter)
    disk_ready.set()
    finish_writing()
    assert threads
    assert threading.current_thread() not in threads
    assert [each.notes.text for each in saved(robot)] == ["the seer lied"]
