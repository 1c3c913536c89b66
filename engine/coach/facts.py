"""What the coach can count about a move, and how a difference between two moves is worded."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from engine import Card, Phrase
from engine.rules.table import round_of, seat_of


class Measure(StrEnum):
    """Something to count after a move. Its words in `assets/text/coach.toml` define it."""

    # The Investigator's, over the pairs still possible.
    WINS = auto()
    LOSES = auto()
    NIGHT_WINS = auto()
    NIGHT_KILLS = auto()
    AIMS_AT_WOLF = auto()
    CATCHES_WOLF = auto()
    HELPS_ALPHA = auto()
    RULES_OUT = auto()
    SHOT_AT_WOLF = auto()
    # The Alpha's, with the true pair.
    WON = auto()
    LOST = auto()
    SURE_LOSS = auto()
    KILL_TONIGHT = auto()
    SHOT_TONIGHT = auto()
    DEATHS_NEEDED = auto()
    WOLVES_ALIVE = auto()
    PAIRS_LEFT = auto()
    THREAT = auto()
    OMEN_IN_REACH = auto()
    OMEN_COUNTS = auto()
    OMEN_FEARED = auto()
    BARS_VOTE = auto()
    SHIELDS_WOLF = auto()
    COSTS_BADGE = auto()
    WOLF_REACH = auto()
    ESCAPES = auto()
    WOLF_EXPOSED = auto()
    BEST_QUESTION = auto()
    # Either seat's.
    SURE_WIN = auto()
    PIPE = auto()
    BADGE = auto()
    SHOOTER_BLOCKED = auto()
    PIPE_BLOCKED = auto()


Counts = dict[Measure, int]
"""A move's measures. One that does not apply to the move is left out, and is not compared."""


class Unit(Enum):
    """What a measure's number is."""

    PAIRS = auto()
    NUMBER = auto()
    YES_NO = auto()
    HOLDER = auto()
    """1 for the mover, 0 for the supply and -1 for the opponent."""


# The worth to the mover of one unit, or of all the pairs, in about that of one useful death.
# These only order the facts and find the natural move. No player sees them.
_SCALES = {
    Measure.WINS: (Unit.PAIRS, 10),
    Measure.LOSES: (Unit.PAIRS, -10),
    Measure.NIGHT_WINS: (Unit.PAIRS, -4),
    Measure.NIGHT_KILLS: (Unit.PAIRS, -0.8),
    Measure.AIMS_AT_WOLF: (Unit.PAIRS, 3),
    Measure.CATCHES_WOLF: (Unit.PAIRS, 1.5),
    Measure.HELPS_ALPHA: (Unit.PAIRS, -1.2),
    Measure.RULES_OUT: (Unit.PAIRS, 3),
    Measure.SHOT_AT_WOLF: (Unit.PAIRS, 1.5),
    Measure.WON: (Unit.YES_NO, 40),
    Measure.LOST: (Unit.YES_NO, -40),
    Measure.SURE_LOSS: (Unit.YES_NO, -15),
    Measure.KILL_TONIGHT: (Unit.YES_NO, 0.9),
    Measure.SHOT_TONIGHT: (Unit.YES_NO, 0.25),
    Measure.DEATHS_NEEDED: (Unit.NUMBER, -1),
    Measure.WOLVES_ALIVE: (Unit.NUMBER, 2.2),
    Measure.PAIRS_LEFT: (Unit.PAIRS, 2),
    Measure.THREAT: (Unit.YES_NO, 0.7),
    Measure.OMEN_IN_REACH: (Unit.YES_NO, 0.3),
    Measure.OMEN_COUNTS: (Unit.YES_NO, 0.5),
    Measure.OMEN_FEARED: (Unit.PAIRS, 0.4),
    Measure.BARS_VOTE: (Unit.YES_NO, 0.3),
    Measure.SHIELDS_WOLF: (Unit.YES_NO, 0.25),
    Measure.COSTS_BADGE: (Unit.YES_NO, 0.4),
    Measure.WOLF_REACH: (Unit.NUMBER, 0.1),
    Measure.ESCAPES: (Unit.NUMBER, -0.08),
    Measure.WOLF_EXPOSED: (Unit.YES_NO, -1.5),
    Measure.BEST_QUESTION: (Unit.PAIRS, -1.5),
    Measure.SURE_WIN: (Unit.YES_NO, 9),
    Measure.PIPE: (Unit.HOLDER, 0.3),
    Measure.BADGE: (Unit.HOLDER, 0.3),
    Measure.SHOOTER_BLOCKED: (Unit.YES_NO, 0.2),
    Measure.PIPE_BLOCKED: (Unit.YES_NO, 0.1),
}


def lead(ours: Counts, theirs: Counts, total: int) -> dict[Measure, float]:
    """How much each measure that differs favours our move, with `total` pairs possible."""
    return {
        measure: weight * (ours[measure] - theirs[measure]) / (total if unit is Unit.PAIRS else 1)
        for measure, (unit, weight) in _SCALES.items()
        if measure in ours and measure in theirs and ours[measure] != theirs[measure]
    }


def best(measure: Measure, values: list[int]) -> int:
    """The value that the mover would choose."""
    return max(values) if _SCALES[measure][1] > 0 else min(values)


@dataclass(frozen=True)
class Fact:
    """A measure on which two moves differ."""

    measure: Measure
    ours: int
    theirs: int
    total: int
    """How many pairs were possible before the move."""
    turn: int
    """The `Table.turn` that a proof looks ahead to."""
    card: Card | None
    """The card whose ability it is about."""
    provisos: tuple[str, ...] = ()
    """What the count supposes: "if_passed", "with_pipe", or both."""

    def phrase(self, our_name: str, their_name: str) -> Phrase:
        """A sentence that leads with the greater count. The names are keys of `reason.move`.

        It names the seats and never says "you", so that it reads rightly whoever is looking.
        """
        sides = [(self.ours, our_name), (self.theirs, their_name)]
        (high, first), (low, second) = sorted(sides, reverse=True)
        more: object = high
        fewer: object = low
        match _SCALES[self.measure][0]:
            case Unit.PAIRS:
                share = "all" if high == self.total else "some"
                more = Phrase(f"reason.pairs.{share}", some=high, count=self.total)
                fewer = Phrase(f"reason.pairs.{'fewer' if low else 'none'}", count=low)
            case Unit.HOLDER:
                mover = seat_of(self.turn)
                holders = {1: mover, 0: "supply", -1: mover.opponent}
                more, fewer = (Phrase(f"reason.holder.{holders[n]}") for n in (high, low))
        return Phrase(
            f"fact.{self.measure}",
            first=Phrase(f"reason.move.{first}.first"),
            second=Phrase(f"reason.move.{second}.second"),
            more=more,
            fewer=fewer,
            count=high,
            card=self.card,
            when=Phrase(f"when.{seat_of(self.turn)}", round=round_of(self.turn)),
            proviso=Phrase(f"reason.{'_'.join(self.provisos)}") if self.provisos else "",
        )
