"""The log by which a script finds what to click."""

import json

import pygame

from game.spot_log import VARIABLE, SpotLog, spot_name


def test_there_is_no_log_unless_it_is_asked_for(robot, monkeypatch):
    monkeypatch.delenv(VARIABLE, raising=False)
    assert SpotLog.if_asked_for(robot.app) is None


def test_it_tells_of_each_change_once_and_lists_spots_only_when_they_can_be_clicked(
    robot, monkeypatch, tmp_path
):
    monkeypatch.setenv(VARIABLE, str(file := tmp_path / "spots.jsonl"))
    log = SpotLog.if_asked_for(robot.app)
    robot.rest()
    log.note([])
    log.note([])
    robot.click_at(tuple(json.loads(file.read_text())["spots"][spot_name("settings")]))
    log.note([pygame.Event(pygame.MOUSEBUTTONUP)])
    robot.rest()
    log.note([])
    title, guarded, settings = map(json.loads, file.read_text().splitlines())
    assert (title["clicks"], guarded["clicks"], guarded["spots"]) == (0, 1, {})
    assert settings["scene"] == "SettingsScene"
    assert settings["spots"]
    log.note([pygame.Event(pygame.MOUSEBUTTONUP)])
    assert json.loads(file.read_text().splitlines()[-1])["spots"] == {}
