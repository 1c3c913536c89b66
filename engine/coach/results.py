"""What the coach sends back from the AI's process."""

from dataclasses import dataclass

from engine import Action, Game, Phrase, Seat


@dataclass(frozen=True)
class Hint:
    """A suggestion, and a fact in its favour."""

    action: Action
    reason: Phrase


@dataclass(frozen=True)
class Swing:
    """A decision that cost its player dearly, judged by what that player could know."""

    number: int
    """The action's number, from 1. `game.rewound(number - 1)` is the moment of choice."""
    seat: Seat
    loss: float
    """The chance of winning that it threw away, from 0 to 1."""
    better: Action
    reason: Phrase
    """A fact in favour of `better`."""


@dataclass(frozen=True)
class Review:
    """How a game went."""

    chances: tuple[float, ...]
    """The Alpha's chance of winning at the start, and after each action."""
    swings: tuple[Swing, ...]
    """The biggest first."""


@dataclass(frozen=True)
class Ruling:
    """Where an attempt at a "win by force" puzzle stands."""

    forced: bool
    """Whether the solver has won, or can still be sure to win in time."""
    game: Game
    """The same actions, with the wolves that are now worst for an Investigator who is solving."""
    action: Action | None
    """For the opponent, the stubbornest reply; for the solver, a winning action if there is one."""

    @property
    def solved(self) -> bool:
        """Whether the solver has won, in time and not by luck."""
        return self.forced and self.game.outcome is not None
