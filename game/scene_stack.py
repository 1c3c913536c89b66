"""The stack of scenes, and the drawing of a frame from it."""

from collections.abc import Hashable, Iterable
from pathlib import Path
from typing import Protocol

import pygame
from pygame import Rect, Surface

from engine import Deck, Phrase
from game.look.life_layer import LifeLayer, Sprite
from game.look.metrics import Metrics
from game.sound import Ambience
from game.ui.controls import NOWHERE, Controls
from game.ui.page import Page

_NOTICE_SECONDS = 7.0
_DIMMED = (96, 90, 116)


class Stackable(Protocol):
    """What the stack and the loop ask of a scene. `game.scenes.scene.Scene` explains each."""

    overlay: bool
    private: bool
    clicks_through: bool
    lock: float
    deck: Deck | None

    @property
    def ambience(self) -> Ambience: ...
    @property
    def busy(self) -> bool: ...
    @property
    def stirring(self) -> bool: ...
    def preload(self, metrics: Metrics, size: tuple[int, int]) -> None: ...
    def draw(self, page: Page) -> None: ...
    def life(self, frame: Surface, time: float) -> Iterable[Sprite]: ...
    def update(self, seconds: float) -> bool: ...
    def skip(self) -> None: ...
    def refresh(self) -> None: ...
    def on_text(self, key: Hashable, text: str) -> None: ...
    def on_drop(self, path: Path) -> bool: ...
    def cancel(self) -> bool: ...
    def back(self) -> None: ...
    def leave(self) -> None: ...


class SceneStack:
    """Only the top scene is live. An overlay shows a dimmed picture of the one that it covers."""

    def __init__(self, controls: Controls) -> None:
        self.scenes: list[Stackable] = []
        self.stale = True
        """Whether the window no longer shows the truth."""
        self.notice: Phrase | None = None
        self.life = LifeLayer()
        self._controls = controls
        self._notice_left = 0.0
        self._underlay: tuple[object, Surface] | None = None

    @property
    def top(self) -> Stackable:
        """The live scene."""
        return self.scenes[-1]

    @property
    def setting(self) -> Stackable:
        """The topmost scene that fills the window."""
        return next(scene for scene in reversed(self.scenes) if not scene.overlay)

    @property
    def deck(self) -> Deck | None:
        """The deck whose names and pictures the cards have on the screen now."""
        for scene in reversed(self.scenes):
            if scene.deck or not scene.overlay:
                return scene.deck
        return None

    def go(self, scene: Stackable) -> None:
        """Replace every scene with this one."""
        self.clear()
        self.open(scene)

    def open(self, scene: Stackable) -> None:
        """Lay a scene over the present one."""
        self.scenes.append(scene)
        self._changed(scene.lock)

    def swap(self, scene: Stackable) -> None:
        """Replace the live scene, and keep those beneath."""
        self.scenes.pop().leave()
        self.open(scene)

    def close(self) -> None:
        """Return to the scene beneath."""
        self.scenes.pop().leave()
        self.top.refresh()
        self._changed(0.0)

    def clear(self) -> None:
        """End every scene."""
        while self.scenes:
            self.scenes.pop().leave()

    def _changed(self, lock: float) -> None:
        # Nothing of the last scene, be it a tip, a focus or a drag, may outlive it.
        self._controls.reset()
        self._controls.guard.arm(self._controls.pointer, lock)
        self._underlay, self.stale, self.life = None, True, LifeLayer()

    def notify(self, notice: Phrase) -> None:
        """Show a line at the top of the window for a while, whatever the scene."""
        self.notice, self._notice_left, self.stale = notice, _NOTICE_SECONDS, True

    def update(self, seconds: float) -> None:
        """Let time pass."""
        self._controls.guard.update(seconds)
        self._notice_left -= seconds
        if self.notice and self._notice_left <= 0:
            self.notice, self.stale = None, True
        if self.top.update(seconds):
            self.stale = True

    def draw(self, surface: Surface, metrics: Metrics) -> None:
        """Draw a frame."""
        underlay = self._under(surface, metrics) if self.top.overlay else None
        # If the first pass moves something under the mouse, the second shows it pointed at.
        for _ in range(2):
            if underlay:
                surface.blit(underlay)
            page = self._controls.begin(surface, metrics)
            self.top.draw(page)
            page.finish(self._controls.pointer, show_focus=self._controls.by_keyboard)
            if not self._controls.settle():
                break
        if self.notice:
            page.note(
                metrics.say(self.notice), Rect(0, 0, surface.width, metrics.px(40)), width=760
            )
        self.life.draw(surface, self.top.life)
        self.stale = False

    def _under(self, surface: Surface, metrics: Metrics) -> Surface:
        if self._underlay is None or self._underlay[0] != (surface.size, metrics):
            picture = Surface(surface.size)
            page = self._controls.begin(picture, metrics)
            page.pointed = None
            self.setting.draw(page)
            page.finish(NOWHERE, show_focus=False)
            picture.fill(_DIMMED, special_flags=pygame.BLEND_RGB_MULT)
            self._underlay = (surface.size, metrics), picture
        return self._underlay[1]
