"""The ideas that the coach knows, and a reason: one idea as it applies to one move."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto

from engine import Action, Card, Pair, Phrase


class Idea(StrEnum):
    """What a player would call a move. Its words are in `assets/text/ideas.toml`."""

    # The Investigator's.
    CATCH_WOLF = auto()
    BEST_SUSPECT = auto()
    TEST_VOTE = auto()
    HOLD_BACK = auto()
    QUESTION = auto()
    OUT_OF_REACH = auto()
    TRAP = auto()
    PROTECT = auto()
    BUY_TIME = auto()
    LINE_UP = auto()
    DISARM = auto()
    # The Alpha's.
    OPENING = auto()
    KILL = auto()
    LIE_LOW = auto()
    THREAT = auto()
    INTO_REACH = auto()
    BLUFF = auto()
    COVER = auto()
    PASS_TO_HIDE = auto()
    SAVE_WOLF = auto()
    ANSWER = auto()
    BAR_VOTE = auto()
    # Either seat's.
    WIN = auto()
    PIPE = auto()
    BADGE = auto()
    REST = auto()
    PLACE = auto()
    ONLY_MOVE = auto()
    JUDGEMENT = auto()


class Strength(IntEnum):
    """How far a reason would convince a player by itself."""

    NONE = 0
    SLIGHT = 1
    GOOD = 2
    DECISIVE = 3


# Their nudge names `card`, which is what the move is about and not the move itself.
_NUDGE_NAMES_CARD = {
    *(Idea.OUT_OF_REACH, Idea.TRAP, Idea.PROTECT, Idea.DISARM, Idea.INTO_REACH),
    *(Idea.COVER, Idea.PASS_TO_HIDE, Idea.SAVE_WOLF, Idea.ANSWER),
}


@dataclass(frozen=True)
class Reason:
    """Two sentences in favour of a move. All that they say is true of the position."""

    idea: Idea
    case: str
    """Which of the idea's wordings applies."""
    strength: Strength
    card: Card | None = None
    """Whom it is about."""
    cards: tuple[Card, ...] = ()
    """The group that it speaks of."""
    other: Card | None = None
    """A second card that it names, such as the wolf who would kill."""
    clause: Phrase | None = None
    """A part that several wordings share, such as what the voters can do."""
    ruled_out: frozenset[Pair] = frozenset()
    """The pairs that it takes to be impossible, which clues must show."""
    then: frozenset[Action] = frozenset()
    """If it announces the mover's next move, the moves that would keep its word."""

    @property
    def name(self) -> Phrase:
        return Phrase(f"idea.{self.idea}.name")

    @property
    def worth_a_nudge(self) -> bool:
        """Whether there is anything for the player to work out."""
        return self.idea not in (Idea.ONLY_MOVE, Idea.JUDGEMENT)

    @property
    def nudge(self) -> Phrase:
        """Where to look, without the move."""
        return Phrase(f"idea.{self.idea}.nudge", card=self.card)

    @property
    def nudge_cards(self) -> tuple[Card, ...]:
        return (self.card,) if self.card and self.idea in _NUDGE_NAMES_CARD else ()

    @property
    def words(self) -> Phrase:
        return Phrase(
            f"idea.{self.idea}.{self.case}",
            card=self.card,
            cards=self.cards,
            count=len(self.cards),
            other=self.other,
            clause=self.clause,
        )

    @property
    def named(self) -> tuple[Card, ...]:
        """Every card that the words rest on."""
        return tuple(dict.fromkeys(filter(None, (self.card, self.other, *self.cards))))
