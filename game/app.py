"""The running game."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from random import Random, SystemRandom
from typing import TYPE_CHECKING, Any, Protocol

import pygame

from engine import Deck, Phrase, Problem
from game.display import Display
from game.look.cache import forget_all
from game.look.metrics import Metrics
from game.scene_stack import SceneStack
from game.session.session import Session
from game.sound import SoundEffect, Speaker
from game.storage import Autosave, Settings, Storage
from game.system import system_language
from game.table.layout import design_scale
from game.ui.controls import NOWHERE, Controls

if TYPE_CHECKING:
    from engine.ai.worker import Worker

_RETRY_SECONDS = 3


class Background(Protocol):
    """Work that goes on whichever scene is live."""

    def update(self, seconds: float) -> None: ...
    def close(self) -> None: ...


class App:
    """What every scene can use: the stack, the settings, the disk, the speaker and the AI."""

    def __init__(
        self, storage: Storage, display: Display, speaker: Speaker, language: str | None = None
    ) -> None:
        self.storage, self.display, self.speaker = storage, display, speaker
        self.language = language or storage.settings.language or system_language()
        self.running = True
        self.random: Random = SystemRandom()
        """Shuffles the cards."""
        self.autosave = Autosave(storage)
        self.background: Background | None = None
        self.only_brokers: Collection[tuple[str, int]] | None = ()
        """The only relays that may be reached, with no discovery. The game's command lifts it."""
        self.last_folders: dict[str, Path] = {}
        """Where each file chooser, by its title, last took a file."""
        self._complained = False
        self._since_retry = 0.0
        self.size, self._density = display.surface.size, display.density
        metrics = Metrics(design_scale(self.size))
        self.controls = Controls(display.surface, metrics, lambda: self.play(SoundEffect.CLICK))
        self.stack = SceneStack(self.controls)
        self._apply_settings()

    @cached_property
    def worker(self) -> "Worker":
        """The AI's process. Its module is slow to import, and not needed for the first frame."""
        from engine.ai.worker import Worker

        return Worker()

    @property
    def settings(self) -> Settings:
        """What the player has chosen."""
        return self.storage.settings

    @property
    def metrics(self) -> Metrics:
        """The measures and the language to draw with."""
        return self.metrics_for(self.stack.deck)

    def metrics_for(self, deck: Deck | None) -> Metrics:
        """The same, with a deck's names and pictures for the cards."""
        scale = design_scale(self.size)
        shown = (deck.names, self.storage.pictures.of(deck)) if deck else ((), ())
        return Metrics(scale, self.language, self.settings.large_text, self._density, *shown)

    def change(self, **settings: Any) -> None:
        """Change settings, and remember them."""
        self.language = settings.get("language") or self.language
        self.attempt(lambda: self.storage.save_settings(replace(self.settings, **settings)))
        self._apply_settings()

    def _apply_settings(self) -> None:
        self.display.window.title = self.metrics.say("title.window")
        self.display.set_full_screen(self.settings.full_screen)
        self.speaker.set_volumes(self.settings.effects_volume, self.settings.ambience_volume)
        self.stack.stale = True

    def switch_language(self) -> None:
        """Go over to the other language."""
        self.change(language="en" if self.language == "zh" else "zh")

    def attempt(self, write: Callable[[], object]) -> bool:
        """Write to the disk. If it refuses, warn and carry on."""
        try:
            write()
        except Problem as problem:
            self.stack.notify(problem.phrase)
            return False
        return True

    def keep(self, session: Session, wait: bool = True) -> None:
        """Save a game. A disk that refuses is complained of once, and tried again and again."""
        self.autosave.save(session, wait=wait)
        self._complain()

    def _complain(self) -> None:
        problem = self.autosave.problem
        if problem and not self._complained:
            self.stack.notify(problem.phrase)
        self._complained = problem is not None

    def flush(self) -> Problem | None:
        """Write all that is not on the disk yet. Returns why something still is not."""
        problem = self.autosave.flush()
        try:
            self.storage.flush()
        except Problem as other:
            return problem or other
        return problem

    def update(self, seconds: float) -> None:
        """Let time pass."""
        self._since_retry += seconds
        if self._since_retry >= _RETRY_SECONDS:
            self._since_retry = 0.0
            self.autosave.flush_in_background()
        self._complain()
        if self.background:
            self.background.update(seconds)
        self.stack.update(seconds)

    def report(self, error: Exception) -> Phrase:
        """Log an unexpected error, and return what to tell the player."""
        log = self.storage.log_error(error)
        where = Phrase("error.log", path=str(log)) if log else Phrase("error.no_log")
        return Phrase("error.text", log=where)

    def play(self, effect: SoundEffect) -> None:
        """Make a sound, unless a private screen is open."""
        if not any(scene.private for scene in self.stack.scenes):
            self.speaker.play(effect)

    def guard(self) -> None:
        """Something new has appeared under the mouse, and must not be clicked by accident."""
        self.controls.guard.arm(self.controls.pointer)

    def park_pointer(self, place: pygame.Rect) -> None:
        """Move the mouse pointer to the middle of a place, unless it is in there already."""
        if self.controls.pointer != NOWHERE and not place.collidepoint(self.controls.pointer):
            self.controls.pointer = place.center
            pygame.mouse.set_pos(pygame.Vector2(place.center) / self.display.scaling)

    def quit(self) -> None:
        """End the loop."""
        self.running = False

    def close(self) -> None:
        """Remember the window's size, and release the AI's process and the audio device."""
        self.stack.clear()
        self.flush()
        self.change(window_size=self.display.plain_size, maximised=self.display.maximised)
        if self.background:
            self.background.close()
        self.worker.close()
        self.speaker.close()

    def draw(self) -> None:
        """Draw a frame in the window."""
        self.stack.draw(self.display.surface, self.metrics)

    def fit_window(self) -> None:
        """Take up the window's new size."""
        forget_all()
        self.size, self._density = self.display.surface.size, self.display.density
        self.stack.stale = True
