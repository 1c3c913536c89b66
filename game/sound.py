"""Sound effects and ambience. With no audio device, every call here does nothing."""

import sys
import time
from enum import StrEnum, auto
from pathlib import Path
from typing import Literal, get_args

import pygame
from pygame._sdl2 import audio, sdl2

from assets import FOLDER

Ambience = Literal["day", "night"]

_AMBIENCES: tuple[Ambience, ...] = get_args(Ambience)
_WINDOWS = sys.platform == "win32"
_CROSSFADE_MS = 1500
_CHANNELS = 16
# About 23 ms: prompt enough for a click, and the mixer wakes half as often as by default.
_BUFFER_SAMPLES = 1024
_RETRY_SECONDS = 10


class SoundEffect(StrEnum):
    """A short sound. Its value names its file."""

    CARD = auto()
    DEAL = auto()
    TOKEN = auto()
    OMEN = auto()
    SHIELD = auto()
    QUESTION = auto()
    HUSH = auto()
    YES = auto()
    NO = auto()
    CLUE = auto()
    VOTE = auto()
    DRUM_ROLL = auto()
    PASSED = auto()
    FAILED = auto()
    PROWL = auto()
    KILL = auto()
    PEACE = auto()
    SNARL = auto()
    GHOST = auto()
    DAWN = auto()
    NIGHTFALL = auto()
    ALPHA_WINS = auto()
    INVESTIGATOR_WINS = auto()
    CLICK = auto()
    REFUSED = auto()
    TURN = auto()


def sound_file(name: str) -> Path:
    """Where an effect or an ambience is kept."""
    folder = "ambience" if name in _AMBIENCES else "effects"
    return FOLDER / "sounds" / folder / f"{name}.ogg"


class Speaker:
    """Plays sounds. The device is opened when there is first something to hear."""

    def __init__(self, effects: float = 1.0, ambience: float = 1.0) -> None:
        self._effects_volume = effects
        self._ambience_volume = ambience
        self._wanted: Ambience | None = None
        self._playing: Ambience | None = None
        self._sounds: dict[str, pygame.mixer.Sound] | None = None
        self._silent_since: float | None = None
        """When the device was lost, or last failed to open."""

    def play(self, effect: SoundEffect) -> None:
        # After a failed opening SDL watches for no devices, so we have to look again ourselves.
        if self._silent_since and time.monotonic() - self._silent_since > _RETRY_SECONDS:
            self._reopen()
        if self._effects_volume and (sound := self._sound(effect)):
            # Restart it, since copies of one sound played together add up and clip.
            sound.stop()
            sound.set_volume(self._effects_volume)
            sound.play()

    def ambience(self, name: Ambience | None) -> None:
        """Fade over to a loop, or to silence. Asking for the one that plays changes nothing."""
        self._wanted = name
        self._tune_ambience()

    def set_volumes(self, effects: float, ambience: float) -> None:
        """Both run from 0 to 1."""
        self._effects_volume = effects
        self._ambience_volume = ambience
        self._tune_ambience()

    def on_device(self, event: pygame.Event) -> None:
        """Follow a device's coming or going. SDL never takes up again one that it has lost."""
        if event.iscapture:
            return
        if event.type == pygame.AUDIODEVICEREMOVED and self._sounds:
            self._silent_since = time.monotonic()
        elif event.type == pygame.AUDIODEVICEADDED and self._silent_since:
            self._reopen()

    def close(self) -> None:
        """Release the device. The speaker is silent from here on."""
        if self._sounds:
            self._sounds.clear()
            pygame.mixer.quit()
        self._sounds, self._silent_since = {}, None

    def _reopen(self) -> None:
        self.close()
        self._sounds = self._playing = None
        self._tune_ambience()

    def _tune_ambience(self) -> None:
        name = self._wanted if self._ambience_volume else None
        if self._playing and self._playing != name and (old := self._sound(self._playing)):
            old.fadeout(_CROSSFADE_MS)
        if name and (loop := self._sound(name)):
            loop.set_volume(self._ambience_volume)
            if name != self._playing:
                channel = pygame.mixer.Channel(_AMBIENCES.index(name))
                channel.set_volume(1)
                channel.play(loop, loops=-1, fade_ms=_CROSSFADE_MS)
        self._playing = name

    def _sound(self, name: str) -> pygame.mixer.Sound | None:
        if self._sounds is None:
            self._sounds = _open_device()
            self._silent_since = None if self._sounds else time.monotonic()
        return self._sounds.get(name)


def _lists_a_device() -> bool:
    try:
        sdl2.init_subsystem(sdl2.INIT_AUDIO)
        return bool(audio.get_audio_device_names(False))
    except sdl2.error:
        return False
    finally:
        pygame.mixer.quit()  # The mixer opens nothing while SDL's audio is already running.


def _open_device() -> dict[str, pygame.mixer.Sound]:
    """Decode everything at once, so that no later animation stutters for its sound."""
    # Windows waits 8 seconds for a device that is not there. Elsewhere an unlisted one may open.
    if _WINDOWS and not _lists_a_device():
        return {}
    try:
        # The sounds are mono, and would take twice the memory at the device's two channels.
        pygame.mixer.init(channels=1, buffer=_BUFFER_SAMPLES, allowedchanges=0)
    except pygame.error:
        # Each try announces the devices that it could not open, which must not start another.
        if pygame.display.get_init():
            pygame.event.clear(pygame.AUDIODEVICEADDED, pump=False)
        return {}
    pygame.mixer.set_num_channels(_CHANNELS)
    pygame.mixer.set_reserved(len(_AMBIENCES))
    sounds = {}
    for name in (*SoundEffect, *_AMBIENCES):
        with sound_file(name).open("rb") as file:
            sounds[str(name)] = pygame.mixer.Sound(file)
    return sounds
