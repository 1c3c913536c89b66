from types import SimpleNamespace
from unittest.mock import patch

import pygame
import pytest

from game.sound import SoundEffect, Speaker


@pytest.fixture
def speaker(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.mixer.quit()
    speaker = Speaker()
    yield speaker
    speaker.close()


def playing():
    channels = map(pygame.mixer.Channel, range(pygame.mixer.get_num_channels()))
    return [channel.get_sound() for channel in channels if channel.get_busy()]


def test_the_device_stays_shut_until_there_is_something_to_hear(speaker):
    speaker.set_volumes(0, 0)
    speaker.play(SoundEffect.CARD)
    speaker.ambience("day")
    assert pygame.mixer.get_init() is None
    speaker.set_volumes(0, 0.5)
    assert [sound.get_volume() for sound in playing()] == [0.5]


def test_an_effect_plays_at_the_chosen_volume_and_never_on_top_of_itself(speaker):
    speaker.set_volumes(0.25, 1)
    speaker.play(SoundEffect.ALPHA_WINS)
    speaker.play(SoundEffect.ALPHA_WINS)
    assert [sound.get_volume() for sound in playing()] == [0.25]


def test_a_flood_of_effects_does_not_cut_off_the_ambience(speaker):
    speaker.ambience("night")
    (night,) = playing()
    for effect in SoundEffect:
        speaker.play(effect)
    assert night in playing()


def test_day_fades_over_to_night(speaker):
    speaker.ambience("day")
    speaker.ambience("day")
    assert len(playing()) == 1
    speaker.ambience("night")
    assert len(playing()) == 2


def test_with_no_device_everything_is_silent_and_nothing_fails(speaker, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-at-all")
    speaker.play(SoundEffect.KILL)
    speaker.ambience("day")
    speaker.set_volumes(1, 0.5)
    speaker.ambience(None)
    assert pygame.mixer.get_init() is None


def test_windows_is_not_asked_to_open_a_device_until_it_lists_one(speaker, monkeypatch):
    monkeypatch.setattr("game.sound._WINDOWS", True)
    with (
        patch("game.sound.audio.get_audio_device_names", return_value=[]),
        patch("pygame.mixer.init") as slow_opening,
    ):
        speaker.ambience("day")
        speaker.play(SoundEffect.CLICK)
    assert not slow_opening.called
    speaker.on_device(added())
    assert len(playing()) == 1


def test_a_closed_speaker_stays_silent(speaker):
    speaker.ambience("day")
    speaker.close()
    speaker.play(SoundEffect.CARD)
    speaker.ambience("night")
    assert pygame.mixer.get_init() is None


def added(*, iscapture=0):
    return pygame.Event(pygame.AUDIODEVICEADDED, which=0, iscapture=iscapture)


def test_headphones_plugged_in_after_the_last_device_went_are_heard(speaker):
    speaker.ambience("night")
    (lost,) = playing()
    speaker.on_device(pygame.Event(pygame.AUDIODEVICEREMOVED, which=2, iscapture=0))
    speaker.on_device(added(iscapture=1))
    assert playing() == [lost]
    speaker.on_device(added())
    (night,) = playing()
    assert night is not lost


def test_the_devices_that_sdl_announces_as_it_opens_interrupt_nothing(speaker):
    speaker.ambience("day")
    before = playing()
    speaker.on_device(added())
    assert playing() == before


def test_a_game_started_with_no_device_finds_one_later_untold(speaker, monkeypatch):
    monkeypatch.setattr("game.sound.time", SimpleNamespace(monotonic=lambda: now))
    now = 100
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-at-all")
    speaker.ambience("day")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    speaker.play(SoundEffect.KILL)
    assert pygame.mixer.get_init() is None
    now += 11
    speaker.play(SoundEffect.KILL)
    assert len(playing()) == 2


def test_the_loop_passes_a_new_device_on(robot, speaker, monkeypatch):
    robot.app.speaker = speaker
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-at-all")
    speaker.ambience("day")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    robot.loop.step([added()], 0)
    assert playing()
