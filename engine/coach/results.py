"""What the coach sends back from the AI's process."""

from dataclasses import dataclass

from engine import Action, Game, Pair, Phrase, Seat
from engine.coach.facts import Fact


@dataclass(frozen=True)
class Hint:
    """A move, set against another one."""

    action: Action
    alternative: Action | None = None
    """None if there is no other legal move."""
    gain: Fact | None = None
    """The weightiest fact that favours `action`."""
    cost: Fact | None = None
    """The weightiest fact that favours `alternative`, unless it is a trifle beside `gain`."""
    judgement: bool = False
    """Whether the counts, taken together, fail to favour `action`."""
    chances: tuple[float, float] | None = None
    """The AI's chance of winning after each of the two, where that is all that favours `action`."""

    @property
    def reason(self) -> Phrase:
        """The facts, and how much is left to the AI's judgement."""
        return self.worded("this", "other")

    def worded(self, our_name: str, their_name: str) -> Phrase:
        """The same, with other names for the two moves."""
        if self.alternative is None:
            return Phrase("reason.only_move")
        facts = {"gain": self.gain, "cost": self.cost}
        found = {name: fact.phrase(our_name, their_name) for name, fact in facts.items() if fact}
        judged: dict[str, object] = {"judgement": Phrase("reason.judgement")}
        if self.chances:
            ours, theirs = (round(100 * chance) for chance in self.chances)
            judged["judgement"] = Phrase("reason.rated", ours=ours, theirs=theirs)
        return Phrase(
            f"reason.{'_'.join([*found, *['judged'] * self.judgement])}", **found | judged
        )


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
    """A better move set against the one played, or else that one against the natural other."""

    @property
    def mistake(self) -> bool:
        return self.hint.action != self.played

    @property
    def reason(self) -> Phrase:
        return self.hint.worded("better", "played") if self.mistake else self.hint.reason

    @property
    def loss(self) -> float:
        """The chance of winning that it threw away."""
        return self.best_chance - self.chance


@dataclass(frozen=True)
class Review:
    """How a game went."""

    chances: tuple[float, ...]
    """The Alpha's chance of winning at the start, and after each action."""
    remarks: tuple[Remark, ...]
    """In the order of the game."""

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
