"""Who can sit in a seat: a person at this screen, an AI, or a person elsewhere."""

from abc import ABC, abstractmethod

from engine import Action, Game, Phrase, PublicGame
from engine.ai import Level
from game.session import tasks
from game.session.jobs import Job, Jobs
from game.session.session import Session

AI_PAUSE = 0.6
"""An AI never moves sooner than this, so a forced move looks like any other."""

Answer = Action | Game | PublicGame | None
"""A decision, or the game as it now stands, or nothing yet."""


class Occupant(ABC):
    """Is asked again and again, and answers when it can."""

    @abstractmethod
    def ask(self, game: Game | PublicGame, due: bool, seconds: float) -> Answer:
        """`game` is all that this seat may know, and `seconds` have passed since the last call."""

    def reset(self) -> None:  # noqa: B027
        """The game has changed: drop whatever was being decided."""


class Person(Occupant):
    """Answers with what was clicked. Resigning needs no turn."""

    clicked: Action | None = None

    def ask(self, game: Game | PublicGame, due: bool, seconds: float) -> Answer:
        action, self.clicked = self.clicked, None
        return action


class Computer(Occupant):
    """Thinks in the AI's process."""

    def __init__(self, level: Level, seed: int, jobs: Jobs) -> None:
        self.level = level
        """The level that is really playing."""
        self._seed, self._jobs = seed, jobs
        self._job: Job[Action] | None = None
        self._waited = 0.0

    def ask(self, game: Game | PublicGame, due: bool, seconds: float) -> Answer:
        if not due:
            return None
        self._job = self._job or self._jobs.start(tasks.choose, game, self.level, self._seed)
        self._waited += seconds
        if self._waited < AI_PAUSE or not self._job.ready():
            return None
        if self._job.answer:
            return self._job.answer
        # If no process will run here, think in this one, at a level that is quick.
        self.level = Level.EASY if self.level is Level.EASY else Level.NORMAL
        return tasks.choose(game, self.level, self._seed)

    def reset(self) -> None:
        if self._job:
            self._job.cancel()
        self._job, self._waited = None, 0.0


class Remote(Occupant):
    """A person at another computer, with which the game must be agreed.

    Only the two together know the next card of a draft, and only the Alpha's whether a death has
    ended the game. So it answers with the game as agreed, whoever's decision changed it: at the
    end a whole `Game`, which reveals the wolves.
    """

    @abstractmethod
    def tell(self, action: Action) -> None:
        """Send a decision made here. It is final, and takes effect when `ask` says so."""

    @property
    @abstractmethod
    def waiting(self) -> bool:
        """Whether a decision that was sent has yet to take effect."""

    @abstractmethod
    def keep(self, session: Session) -> None:
        """Save the game, which is not kept among those of this computer."""

    def order(self) -> Phrase | None:
        """What the person here must do before the other can decide, if anything."""
        return None

    def status(self) -> Phrase | None:
        """A line for the person who waits."""
        return None
