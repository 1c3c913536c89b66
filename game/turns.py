"""The etiquette around the rules: "End turn", undo, and who must be at the screen."""

from dataclasses import replace

from engine import Action, Event, Happening, Phase, PublicGame, Seat, Verb
from engine.effects import carry_out
from game.sitting import Sitting

_HANDOVERS = (Happening.DAWN, Happening.NIGHTFALL)
# Each of these tells somebody something, so it is final.
_REVELATIONS = frozenset(
    {
        *(Happening.KILLED, Happening.SHOT, Happening.VOTED_OUT, Happening.GHOST_LEFT),
        *(Happening.PASSED, Happening.FAILED, Happening.VETOED),
        *(Happening.SAID_YES, Happening.SAID_NO, Happening.RESIGNED),
    }
)


def _reveals(event: Event) -> bool:
    return event.kind in _REVELATIONS or event.table.drawn is not None


def _before(events: tuple[Event, ...], *kinds: Happening) -> tuple[Event, ...]:
    return events[: next((at for at, event in enumerate(events) if event.kind in kinds), None)]


def part_of(position: PublicGame, count: int) -> PublicGame:
    """A position as it stood when only `count` of its last action's events had happened."""
    if position.previous is None or count >= len(position.events):
        return position
    if count == 0:
        return position.previous
    return replace(
        position,
        table=position.events[count - 1].table,
        events=position.events[:count],
        suspects=position.previous.suspects,
        outcome=None,
    )


def ending_turn(sitting: Sitting) -> Seat | None:
    """The person who has made their last decision, but has yet to press "End turn"."""
    public = sitting.game.public
    if sitting.held:
        return public.table.whose_turn
    handed_over = any(event.kind in _HANDOVERS for event in public.events)
    if public.previous and handed_over and sitting.settled < public.number:
        return public.previous.table.whose_turn
    return None


def seat_due(sitting: Sitting) -> Seat | None:
    """Who the game is waiting for."""
    return ending_turn(sitting) or sitting.game.table.to_move


def awaits_reply(sitting: Sitting) -> bool:
    """Whether the Investigator's turn is waiting for the Alpha's verdict or answer."""
    table = sitting.game.table
    return table.to_move is Seat.ALPHA and table.whose_turn is Seat.INVESTIGATOR


def shown(sitting: Sitting) -> PublicGame:
    """What the table shows: the game, short of whatever waits for "End turn"."""
    public = sitting.game.public
    if sitting.held:
        whole = public.continued(sitting.held, carry_out(public.table, sitting.held))
        return part_of(whole, len(_before(whole.events, Happening.GHOST_LEFT, *_HANDOVERS)))
    return before_handover(public) if ending_turn(sitting) else public


def before_handover(public: PublicGame) -> PublicGame:
    """A position short of the dawn or nightfall, if any, that its last action brought."""
    part = part_of(public, len(_before(public.events, *_HANDOVERS)))
    return public if part is public else replace(part, suspects=public.suspects)


def decide(sitting: Sitting, action: Action) -> Sitting:
    """Make a decision. Raises `Illegal`."""
    table = sitting.game.table
    played = replace(sitting, game=sitting.game.play(action), held=None, picks=())
    if table.whose_turn not in sitting.people:
        return replace(played, settled=played.game.public.number)
    if table.to_move not in sitting.people or action.verb is Verb.RESIGN:
        return played
    # Judged on the public table, so that it cannot depend on whether a ghost is a wolf.
    events = tuple(carry_out(table, action, played.game.table.drawn).events)
    own_part = _before(events, Happening.GHOST_LEFT, *_HANDOVERS)
    if own_part != events and not any(map(_reveals, own_part)):
        return replace(sitting, held=action, picks=())
    return played


def end_turn(sitting: Sitting) -> Sitting:
    """Play the decision that was held back, and make the whole turn final."""
    game = sitting.game.play(sitting.held) if sitting.held else sitting.game
    return replace(sitting, game=game, held=None, settled=game.public.number)


def can_undo(sitting: Sitting, seat: Seat | None) -> bool:
    """Whether this seat's last decision can be taken back."""
    public = sitting.game.public
    if sitting.held:
        return seat is public.table.whose_turn
    return (
        public.previous is not None
        and public.number > sitting.settled
        and public.previous.table.to_move is seat
        and not any(map(_reveals, public.events))
    )


def undo(sitting: Sitting) -> Sitting:
    """Take back the last decision."""
    if sitting.held:
        return replace(sitting, held=None)
    return _rewound(sitting, sitting.game.public.number - 1)


def last_own_turn(sitting: Sitting, seat: Seat) -> int | None:
    """How many actions preceded the latest turn in which this seat has decided something."""
    positions = sitting.game.public.history()[: None if sitting.held else -1]
    turns = [
        position
        for position in positions
        if position.table.whose_turn is seat and position.table.phase is not Phase.DRAFT
    ]
    if not turns:
        return None
    return next(each.number for each in turns if each.table.turn == turns[-1].table.turn)


def take_back(sitting: Sitting, number: int) -> Sitting:
    """Go back past things that were revealed, which makes this a practice game."""
    return replace(_rewound(sitting, number), practice=True, settled=number)


def _rewound(sitting: Sitting, number: int) -> Sitting:
    watched = {seat: min(count, number) for seat, count in sitting.watched.items()}
    return replace(sitting, game=sitting.game.rewound(number), watched=watched, held=None, picks=())


def caught_up(sitting: Sitting, *seats: Seat) -> Sitting:
    """Note that these seats have seen every action so far."""
    seen = dict.fromkeys(seats, sitting.game.public.number)
    return replace(sitting, watched={**sitting.watched, **seen})
