"""What every screen has in common."""

from abc import ABC, abstractmethod
from collections.abc import Hashable

from engine import Game, Phrase, PublicGame
from game.app import App
from game.session.thinking import Thought
from game.sound import Ambience
from game.ui.page import Page


class Scene(ABC):
    """Made, then updated and drawn while it is on top of the stack, then left, once.

    A scene owns its timers and the thoughts that it starts. `draw` changes nothing that matters.
    """

    overlay = False
    """Whether the scene beneath shows through."""
    private = False
    """Whether the other player is meant to be looking away. A private scene makes no sound."""
    brisk = False
    """Whether the click that skips an animation also lands: only where no click can do harm."""
    lock = 0.0
    """For how many seconds it ignores every click when it opens."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.thought: Thought | None = None

    @abstractmethod
    def draw(self, page: Page) -> None:
        """Draw a frame, and say what can be clicked in it."""

    def update(self, seconds: float) -> bool:
        """Let time pass. Returns whether the scene must be drawn again."""
        return False

    @property
    def ambience(self) -> Ambience:
        """The sound of the place."""
        return "night"

    @property
    def busy(self) -> bool:
        """Whether an animation is running, which the next click or key would skip."""
        return False

    def skip(self) -> None:  # noqa: B027
        """Finish the animation."""

    def refresh(self) -> None:  # noqa: B027
        """The scene is on top again."""

    def on_mouse_move(self) -> None:  # noqa: B027
        """The mouse has moved."""

    def cancel(self) -> bool:
        """The right button: drop a half-made choice. Returns whether there was one."""
        return False

    def back(self) -> None:
        """The Escape key."""
        if len(self.app.stack.scenes) > 1:
            self.app.stack.close()

    def on_text(self, key: Hashable, text: str) -> None:  # noqa: B027
        """What a text field now holds."""

    def think(self, task: str, game: Game | PublicGame, **arguments: object) -> None:
        """Run a "module:function" in the AI's process, in place of whatever was running."""
        self.stop_thinking()
        self.thought = Thought(self.app.worker, self._report_death, task, game, **arguments)

    def _report_death(self, error: Exception) -> None:
        self.app.storage.log_error(error)
        self.app.stack.notify(Phrase("error.ai_died"))

    def finished_thought(self) -> Thought | None:
        """Take the thought, if it is ready."""
        if not (self.thought and self.thought.ready()):
            return None
        finished, self.thought = self.thought, None
        return finished

    def stop_thinking(self) -> None:
        """Cancel what the AI's process is doing for this scene."""
        if self.thought:
            self.thought.cancel()
        self.thought = None

    def leave(self) -> None:
        """The scene has ended."""
        self.stop_thinking()
