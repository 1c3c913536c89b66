"""The etiquette around the rules: "End turn", undo, and who must be at the screen."""

from dataclasses import replace

from engine import Action, Event, Game, Happening, Phase, PublicGame, Seat, Verb
from engine.rules.effects import carry_out
from engine.rules.events import DEATHS
from game.session.session import Session

SECRET_VERBS = frozenset({Verb.KILL, Verb.PEACE, Verb.PASS, Verb.FAIL, Verb.YES, Verb.NO})
"""What the wolves may forbid, and what it then becomes at an open table."""

_HANDOVERS = (Happening.DAWN, Happening.NIGHTFALL)
# Each of these tells somebody something, so it is final.
_REVELATIONS = frozenset(
    {
        *DEATHS,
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


def ending_turn(session: Session) -> Seat | None:
    """The person who has made their last decision, but has yet to press "End turn"."""
    public = session.game.public
    if session.held:
        return public.table.whose_turn
    handed_over = any(event.kind in _HANDOVERS for event in public.events)
    if public.previous and handed_over and session.settled < public.number:
        return public.previous.table.whose_turn
    return None


def seat_due(session: Session) -> Seat | None:
    """Who the game is waiting for."""
    return ending_turn(session) or session.game.table.to_move


def awaits_reply(session: Session) -> bool:
    """Whether the Investigator's turn is waiting for the Alpha's verdict or answer."""
    return _awaits_reply(session.game.public)


def is_reply(position: PublicGame) -> bool:
    """Whether the last action was such a verdict or answer."""
    return position.previous is not None and _awaits_reply(position.previous)


def _awaits_reply(position: PublicGame) -> bool:
    table = position.table
    return table.to_move is Seat.ALPHA and table.whose_turn is Seat.INVESTIGATOR


def shown(session: Session) -> PublicGame:
    """What the table shows: the game, short of whatever waits for "End turn"."""
    public = session.game.public
    if session.held:
        story = carry_out(public.table, session.held)
        return before_turns_end(public.continued(session.held, story))
    return before_handover(public) if ending_turn(session) else public


def before_turns_end(public: PublicGame) -> PublicGame:
    """A position short of a ghost's leaving, and of the dawn or nightfall."""
    return part_of(public, len(_before(public.events, Happening.GHOST_LEFT, *_HANDOVERS)))


def ghost_waits(session: Session) -> bool:
    """Whether "End turn" will make a ghost leave, after which nothing can be undone."""
    events = carry_out(session.game.table, session.held).events if session.held else ()
    return any(event.kind is Happening.GHOST_LEFT for event in events)


def before_handover(public: PublicGame) -> PublicGame:
    """A position short of the dawn or nightfall, if any, that its last action brought."""
    part = part_of(public, len(_before(public.events, *_HANDOVERS)))
    return public if part is public else replace(part, suspects=public.suspects)


def is_held_back(session: Session, action: Action) -> bool:
    """Whether a decision would end a person's turn with nothing revealed, and so can wait."""
    table, people = session.game.table, session.people
    if table.whose_turn not in people or table.to_move not in people:
        return False
    if action.verb is Verb.RESIGN or session.game.objection(action):
        return False
    # Judged on the public table, so that it cannot depend on whether a ghost is a wolf.
    events = tuple(carry_out(table, action).events)
    own_part = _before(events, Happening.GHOST_LEFT, *_HANDOVERS)
    return own_part != events and not any(map(_reveals, own_part))


def play(session: Session, action: Action) -> Session:
    """Play a decision at once. Raises `Illegal`."""
    game = session.game.play(action)
    own_turn = session.game.table.whose_turn in session.people
    settled = session.settled if own_turn else game.public.number
    return replace(session, game=game, held=None, settled=settled)


def end_turn(session: Session) -> Session:
    """Play the decision that was held back, and make the whole turn final."""
    game = session.game.play(session.held) if session.held else session.game
    return replace(session, game=game, held=None, settled=game.public.number)


def can_undo(session: Session, seat: Seat | None) -> bool:
    """Whether this seat's last decision can be taken back."""
    public = session.game.public
    if session.held:
        return seat is public.table.whose_turn
    return (
        public.previous is not None
        # Turns end by themselves at an open table, where the other player can object.
        and (public.number > session.settled or session.open_table)
        and public.previous.table.to_move is seat
        and not any(map(_reveals, public.events))
        # To undo a peaceful night would show that a kill had been tried.
        and not (session.open_table and was_secret(public))
    )


def final_number(session: Session) -> int:
    """How many actions can no longer be undone, because they are settled or told something."""
    recent = session.game.public.history()[session.settled :]
    told = (position.number for position in recent if any(map(_reveals, position.events)))
    return max(told, default=session.settled)


def was_secret(position: PublicGame) -> bool:
    """Whether the last decision was one that an open table takes in secret."""
    if not (position.action and position.previous):
        return False
    if position.action.verb is Verb.PEACE:
        return any(action.verb is Verb.KILL for action in position.previous.legal())
    return position.action.verb in SECRET_VERBS


def undo(session: Session) -> Session:
    """Take back the last decision."""
    if session.held:
        return replace(session, held=None)
    return _rewound(session, session.game.public.number - 1)


def last_own_turn(session: Session, seat: Seat) -> int | None:
    """How many actions preceded the latest turn in which this seat has decided something."""
    positions = session.game.public.history()[: None if session.held else -1]
    turns = [
        position
        for position in positions
        if position.table.whose_turn is seat and position.table.phase is not Phase.DRAFT
    ]
    if not turns:
        return None
    return next(each.number for each in turns if each.table.turn == turns[-1].table.turn)


def take_back(session: Session, number: int) -> Session:
    """Go back past things that were revealed, which makes this a practice game."""
    return replace(_rewound(session, number), practice=True, settled=number)


def _rewound(session: Session, number: int) -> Session:
    watched = {seat: min(count, number) for seat, count in session.watched.items()}
    game = session.game
    earlier = game.rewound(number) if isinstance(game, Game) else game.history()[number]
    settled = min(session.settled, number)
    return replace(session, game=earlier, watched=watched, settled=settled, held=None, choice=None)


def caught_up(session: Session, *seats: Seat) -> Session:
    """Note that these seats have seen every action so far."""
    seen = dict.fromkeys(seats, session.game.public.number)
    return replace(session, watched={**session.watched, **seen})
