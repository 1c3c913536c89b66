"""What the coach sends back from the AI's process."""

from dataclasses import dataclass

from engine import Action, Card, Game, Pair, Phrase, Seat
from engine.coach.clues import Clue
from engine.coach.ideas import Reason


@dataclass(frozen=True)
class Hint:
    """A move, and what speaks for it."""

    action: Action
    reason: Reason
    clues: tuple[Clue, ...] = ()
    """Those that the reason rests on."""
    figures: tuple[Phrase, ...] = ()
    """Counts and chances, for a player who asks why."""

    @property
    def key_clue(self) -> Clue:
        """Of `clues`, the one to start from: it names the card in question, and says most."""
        return min(self.clues, key=lambda c: (self.reason.card not in c.cards, len(c.pairs)))


@dataclass(frozen=True)
class Remark:
    """One decision, judged by what its player could know."""

    number: int
    """The action's number, from 1. `game.rewound(number - 1)` is the moment of choice."""
    seat: Seat
    played: Action
    chance: float
    """The player's chance of winning after the move played, from 0 to 1."""
    best_chance: float
    """The same after `hint.action`."""
    hint: Hint
    """A better move, or else the one played."""

    @property
    def mistake(self) -> bool:
        return self.hint.action != self.played

    @property
    def loss(self) -> float:
        """The chance of winning that it threw away."""
        return self.best_chance - self.chance


@dataclass(frozen=True)
class Tell:
    """A move of the Alpha's that drew the AI's suspicion to a wolf, beyond what it proved."""

    number: int
    played: Action
    wolf: Card
    by_logic: float
    """How likely the AI would have found it that this is a wolf, from the move's clue alone."""
    by_habit: float
    """The same, once it also asked with which wolves an Alpha would play so."""
    link: Phrase
    """What the move had to do with that wolf."""


@dataclass(frozen=True)
class Review:
    """How a game went."""

    chances: tuple[float, ...]
    """The Alpha's chance of winning at the start, and after each action that was weighed."""
    remarks: tuple[Remark, ...]
    """In the order of the game. So too `tells`."""
    tells: tuple[Tell, ...] = ()

    @property
    def mistakes(self) -> list[Remark]:
        """The costliest first."""
        return sorted((each for each in self.remarks if each.mistake), key=lambda each: -each.loss)


@dataclass(frozen=True)
class Escape:
    """How the opponent has got away from a wrong attempt at a puzzle."""

    reason: Phrase
    wolves: Pair | None = None
    """The pair that the reason supposes, if it supposes one."""


@dataclass(frozen=True)
class Ruling:
    """Where an attempt at a "win by force" puzzle stands."""

    forced: bool
    """Whether the solver has won, or can still be sure to win in time."""
    game: Game
    """The same actions, with the wolves that are now worst for an Investigator who is solving."""
    action: Action | None
    """For the opponent, the stubbornest reply; for the solver, a winning action if there is one."""
    escape: Escape | None = None
    """Set once the attempt is over and has failed."""

    @property
    def solved(self) -> bool:
        """Whether the solver has won, in time and not by luck."""
        return self.forced and self.game.outcome is not None
