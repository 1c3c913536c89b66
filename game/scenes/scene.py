"""What every screen has in common."""

from collections.abc import Hashable, Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import Surface

from engine import Deck, Phrase
from game.app import App
from game.look import art
from game.look.canvas import Recorder
from game.look.life_layer import Sprite
from game.look.metrics import Metrics
from game.sound import Ambience
from game.ui.page import Page

if TYPE_CHECKING:
    from game.session.jobs import Jobs


def unseen_page(app: App, metrics: Metrics, size: tuple[int, int]) -> Page:
    """For preloading: a frame drawn on it sets its text and fills its caches, and shows nowhere."""
    page = app.controls.page.aside(Recorder(size))
    page.metrics, page.pointed = metrics, None
    return page


class ScenePart:
    """A piece of a scene, which passes it the calls of the same names."""

    @property
    def ambience(self) -> Ambience:
        return "night"

    @property
    def busy(self) -> bool:
        return False

    @property
    def stirring(self) -> bool:
        return False

    def update(self, seconds: float) -> bool:
        return False

    def cancel(self) -> bool:
        return False

    def life(self, frame: Surface, time: float) -> Iterable[Sprite]:
        return ()

    def preload(self, metrics: Metrics, size: tuple[int, int]) -> None: ...
    def draw(self, page: Page) -> None: ...
    def skip(self) -> None: ...
    def leave(self) -> None: ...


class Scene:
    """Made, then updated and drawn while it is on top of the stack, then left, once.

    A scene owns its timers and the jobs that it starts. `draw` changes nothing that matters.
    """

    overlay = False
    """Whether the scene beneath shows through."""
    private = False
    """Whether the other player is meant to be looking away. A private scene makes no sound."""
    clicks_through = False
    """Whether the click that skips an animation also lands: only where no click can do harm."""
    lock = 0.0
    """For how many seconds it ignores every click when it opens."""
    deck: Deck | None = None
    """The deck whose names for the cards hold in every text, here and in overlays above."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.parts: tuple[ScenePart, ...] = ()

    @cached_property
    def jobs(self) -> "Jobs":
        """Its work in the AI's process. The title has none, and is drawn before this is loaded."""
        from game.session.jobs import Jobs

        return Jobs(self.app.worker, self._report_death)

    def preload(self, metrics: Metrics, size: tuple[int, int]) -> None:
        """Draw slow pictures into their caches, on another thread, before the first frame."""
        if not self.parts:
            art.backdrop(self.ambience, size)
        for part in self.parts:
            part.preload(metrics, size)

    def draw(self, page: Page) -> None:
        """Draw a frame, and say what can be clicked in it."""
        for part in self.parts:
            part.draw(page)

    def life(self, frame: Surface, time: float) -> Iterable[Sprite]:
        """What drifts over the finished frame, so many seconds after the scene came on top."""
        return [sprite for part in self.parts for sprite in part.life(frame, time)]

    def update(self, seconds: float) -> bool:
        """Let time pass. Returns whether the scene must be drawn again."""
        return sum(part.update(seconds) for part in self.parts) > 0

    @property
    def ambience(self) -> Ambience:
        """The sound of the place."""
        return self.parts[0].ambience if self.parts else "night"

    @property
    def busy(self) -> bool:
        """Whether an animation is running, which the next click or key would skip."""
        return any(part.busy for part in self.parts)

    @property
    def stirring(self) -> bool:
        """Whether something moves quickly, though no click need wait for it."""
        return any(part.stirring for part in self.parts)

    def skip(self) -> None:
        """Finish the animation."""
        for part in self.parts:
            part.skip()

    def refresh(self) -> None:
        """The scene is on top again."""

    def cancel(self) -> bool:
        """The right button: drop a half-made choice. Returns whether there was one."""
        return any(part.cancel() for part in self.parts)

    def back(self) -> None:
        """The Escape key."""
        if not self.cancel() and len(self.app.stack.scenes) > 1:
            self.app.stack.close()

    def on_text(self, key: Hashable, text: str) -> None:
        """What a text field now holds."""

    def on_drop(self, path: Path) -> bool:
        """A file has been dropped on the window. Returns whether the scene has taken it."""
        return False

    def _report_death(self, error: Exception) -> None:
        self.app.storage.log_error(error)
        self.app.stack.notify(Phrase("error.ai_died"))

    def leave(self) -> None:
        """The scene has ended."""
        self.jobs.cancel()
        for part in self.parts:
            part.leave()
