"""The running game: what every scene can use, and one turn of the loop."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from random import Random, SystemRandom
from typing import Any

import pygame
from pygame import Event, Surface

from engine import Phrase, Problem
from engine.ai.worker import Worker
from game.display import Display
from game.look.cache import forget_all
from game.look.pen import Pen
from game.scenes import routes
from game.sitting import Sitting
from game.sound import Effect, Speaker
from game.stage import Stage
from game.storage import Settings, Storage
from game.table.layout import design_scale
from game.ui.controls import Controls

_RESIZE_SETTLES = 0.15
_MOUSE_BUTTONS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_INPUT = (*_MOUSE_BUTTONS, pygame.MOUSEWHEEL, pygame.KEYDOWN, pygame.TEXTINPUT, pygame.TEXTEDITING)


def system_language() -> str:
    """Chinese if the system prefers it, and else English."""
    preferred = pygame.system.get_pref_locales()
    return "zh" if preferred and preferred[0]["language"] == "zh" else "en"


class App:
    """Time reaches it only through `step`, so that a test can run it as fast as it likes."""

    def __init__(
        self, storage: Storage, display: Display, speaker: Speaker, language: str | None = None
    ) -> None:
        self.storage, self.display, self.speaker = storage, display, speaker
        self.worker = Worker()
        self.language = language or storage.settings.language or system_language()
        self.running = True
        self.random: Random = SystemRandom()
        """Shuffles the cards."""
        self.unsaved: Sitting | None = None
        """The game in hand, if the disk would not take it."""
        self._size, self._density = display.surface.size, display.density
        self._resizing: tuple[Surface, float] | None = None
        self._hidden = False
        self.controls = Controls(display.surface, self.pen, lambda: self.play(Effect.CLICK))
        self.stage = Stage(self.controls)
        self._apply_settings()

    @property
    def settings(self) -> Settings:
        """What the player has chosen."""
        return self.storage.settings

    @property
    def pen(self) -> Pen:
        """The measures and the language to draw with."""
        scale = design_scale(self._size, self._density)
        return Pen(scale, self.language, self.settings.large_text, self._density)

    def change(self, **settings: Any) -> None:
        """Change settings, and remember them."""
        self.language = settings.get("language", self.language)
        self.attempt(lambda: self.storage.save_settings(replace(self.settings, **settings)))
        self._apply_settings()

    def _apply_settings(self) -> None:
        self.display.window.title = self.pen.say("title.window")
        self.display.set_full_screen(self.settings.full_screen)
        self.speaker.set_volumes(self.settings.effects_volume, self.settings.ambience_volume)
        self.stage.stale = True

    def switch_language(self) -> None:
        """Go over to the other language."""
        self.change(language="en" if self.language == "zh" else "zh")

    def attempt(self, write: Callable[[], object]) -> bool:
        """Write to the disk. If it refuses, warn and carry on."""
        try:
            write()
        except Problem as problem:
            self.stage.notify(problem.phrase)
            return False
        return True

    def keep(self, sitting: Sitting) -> None:
        """Save a game. A disk that refuses is complained of once, and tried again each time."""
        try:
            self.storage.save(sitting)
        except Problem as problem:
            if self.unsaved is None or self.unsaved.id != sitting.id:
                self.stage.notify(problem.phrase)
            self.unsaved = sitting
        else:
            self.unsaved = None

    def play(self, effect: Effect) -> None:
        """Make a sound, unless a private screen is open."""
        if not any(scene.private for scene in self.stage.scenes):
            self.speaker.play(effect)

    def guard(self) -> None:
        """Something new has appeared under the mouse, and must not be clicked by accident."""
        self.controls.guard.arm(self.controls.pointer)

    def quit(self) -> None:
        """End the loop."""
        self.running = False

    def close(self) -> None:
        """Remember the window's size, and release the AI's process and the audio device."""
        self.stage.clear()
        if not self.display.full_screen:
            self.change(window_size=self.display.window.size)
        self.worker.close()
        self.speaker.close()

    def step(self, events: Iterable[Event], seconds: float) -> bool:
        """Let time pass, act on events, and draw if need be. Returns whether it drew."""
        if not self.controls.widgets.awake:
            self.stage.draw(self.display.surface, self.pen)
            self.display.flip()
            self.controls.widgets.awake = self.stage.stale = True
        self.stage.update(seconds)
        for event in events:
            self._handle(event)
        if self.controls.typing:
            self.controls.widgets.manager.update(seconds)
            self.stage.stale = True
        if self._hidden or self._stretch(seconds) or not self.stage.stale:
            return False
        self.stage.draw(self.display.surface, self.pen)
        self.display.flip()
        self.speaker.ambience(self.stage.setting.ambience)
        return True

    def _stretch(self, seconds: float) -> bool:
        """While the window is being resized, stretch the old picture: new art is slow to draw."""
        surface = self.display.surface
        if self._resizing is None:
            if (surface.size, self.display.density) == (self._size, self._density):
                return False
            picture = Surface(self._size)
            self.stage.draw(picture, self.pen)
            self._resizing = picture, _RESIZE_SETTLES
        picture, left = self._resizing
        if left > 0:
            self._resizing = picture, left - seconds
            surface.blit(pygame.transform.scale(picture, surface.size))
            self.display.flip()
            return True
        forget_all()
        self._size, self._density, self._resizing = surface.size, self.display.density, None
        self.stage.stale = True
        return False

    def _handle(self, event: Event) -> None:
        match event.type:
            case pygame.QUIT:
                self.quit()
            case pygame.WINDOWSIZECHANGED if self._resizing:
                self._resizing = self._resizing[0], _RESIZE_SETTLES
            case pygame.WINDOWMINIMIZED:
                self._hidden = True
            case pygame.WINDOWRESTORED | pygame.WINDOWMAXIMIZED | pygame.WINDOWEXPOSED:
                self._hidden, self.stage.stale = False, True
            case pygame.DROPFILE:
                routes.open_record(self, Path(event.file))
            case pygame.MOUSEMOTION:
                self.stage.stale |= self.controls.move_to(self.display.to_pixels(event.pos))
                self.stage.top.stir()
            case kind if kind in _INPUT and not self._resizing:
                self._input(event)

    def _input(self, event: Event) -> None:
        # Input must meet the spots of the present state, even if several events come at once.
        if self.stage.stale:
            self.stage.draw(self.display.surface, self.pen)
        self.stage.stale = True
        if event.type in _MOUSE_BUTTONS:
            event = Event(event.type, button=event.button, pos=self.display.to_pixels(event.pos))
            self.controls.move_to(event.pos)
        scene = self.stage.top
        key = event.key if event.type == pygame.KEYDOWN else None
        if key == pygame.K_F11:
            self.change(full_screen=not self.settings.full_screen)
        elif key == pygame.K_F2:
            self.switch_language()
        elif key == pygame.K_F1:
            routes.toggle_help(self)
        elif (key or getattr(event, "button", 0) == 1) and scene.busy:
            if event.type != pygame.MOUSEBUTTONUP:
                scene.skip()
        elif not self.controls.handle(event):
            if key == pygame.K_ESCAPE:
                scene.back()
            elif key is None:
                scene.cancel()
        for name, entry in self.controls.widgets.entries.items():
            self.stage.top.on_text(name, entry.get_text())

    def recover(self, error: Exception) -> None:
        """After an unexpected error: log it, and say so from the safety of the title."""
        log = self.storage.log_error(error)
        self.display.surface.set_clip(None)
        where = Phrase("error.log", path=str(log)) if log else Phrase("error.no_log")
        routes.home(self)
        routes.tell(self, "error.title", Phrase("error.text", log=where))
