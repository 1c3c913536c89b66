"""The parts of an ability, the values of each, and which parts each effect takes."""

from enum import StrEnum, auto


class Effect(StrEnum):
    """What an ability does."""

    NONE = auto()
    ASK = auto()
    KILL = auto()
    SHIELD = auto()
    REVIVE = auto()
    OMEN = auto()
    """Moves the omen."""
    SWAP = auto()
    MARKER = auto()
    """Moves a rest marker."""
    PIPE = auto()
    """Takes the Pipe."""
    BADGE = auto()
    """Takes the Badge."""


class Topic(StrEnum):
    """Among whom a question looks for a wolf."""

    NEIGHBOURS = auto()
    """Those adjacent to the card named."""
    TOUCHING = auto()
    """Those that touch the card named, at a side or a corner."""
    ATTACKERS = auto()
    """Those whose reach holds the card named."""
    WOLF = auto()
    """The card named itself."""
    LINE = auto()
    """Those in the row or column named."""


class Lines(StrEnum):
    """Which lines a question may name."""

    ANY = auto()
    ROWS = auto()
    COLUMNS = auto()


class Spreads(StrEnum):
    """In which ways the omen may be moved."""

    EITHER = auto()
    SHIFT = auto()
    COPY = auto()


class Place(StrEnum):
    """Where a card that is named must lie, as seen from the card used."""

    ANY = auto()
    ANOTHER = auto()
    ADJACENT = auto()
    NEAR = auto()
    """The card used, or one adjacent to it."""
    ITSELF = auto()
    """In a swap, one of the two is the card used, and any conditions are on the other."""


class Omen(StrEnum):
    """Whether a card that is named must bear an omen."""

    ANY = auto()
    BEARS = auto()
    BEARS_NONE = auto()


class Part(StrEnum):
    """The fields of `Ability`, in the order in which a card's sentence comes to them."""

    EFFECT = auto()
    TOPIC = auto()
    LINES = auto()
    SPREADS = auto()
    NEIGHBOURS = auto()
    PLACE = auto()
    OMEN = auto()
    OMEN_COLOUR = auto()
    IN_REACH = auto()
    ASKS_TARGET = auto()
    BARS_VOTE = auto()
    DIES_TOO = auto()
    THIS_TURN = auto()
    SERVES = auto()
    COSTS_ACTION = auto()
    QUORUM = auto()


Value = Effect | Topic | Lines | Spreads | Place | Omen | bool

VALUES: dict[Part, tuple[Value, ...]] = {
    **dict.fromkeys(Part, (False, True)),
    Part.EFFECT: tuple(Effect),
    Part.TOPIC: tuple(Topic),
    Part.LINES: tuple(Lines),
    Part.SPREADS: tuple(Spreads),
    Part.PLACE: tuple(Place),
    Part.OMEN: tuple(Omen),
}
"""Every value of each part. The first is what an ability has where nothing is said."""

CONDITIONS = (Part.PLACE, Part.OMEN, Part.OMEN_COLOUR, Part.IN_REACH)
"""The parts that narrow down which cards may be named."""

TAKES: dict[Effect, tuple[Part, ...]] = {
    Effect.NONE: (),
    Effect.ASK: (Part.TOPIC, Part.LINES, *CONDITIONS, Part.ASKS_TARGET, Part.BARS_VOTE),
    Effect.KILL: (*CONDITIONS, Part.DIES_TOO),
    Effect.SHIELD: CONDITIONS,
    Effect.REVIVE: (*CONDITIONS, Part.THIS_TURN),
    Effect.OMEN: (Part.SPREADS, *CONDITIONS),
    Effect.SWAP: (Part.NEIGHBOURS, *CONDITIONS, Part.SERVES),
    Effect.MARKER: (),
    Effect.PIPE: (Part.NEIGHBOURS, *CONDITIONS, Part.COSTS_ACTION),
    Effect.BADGE: (Part.QUORUM,),
}
