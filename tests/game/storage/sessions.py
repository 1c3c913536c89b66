"""Games for the storage tests to keep."""

from dataclasses import fields, replace
from pathlib import Path

from engine import Card, Seat, Verb, read_action, read_record, write_record
from engine.ai import Level
from game.session.choice import Choice
from game.session.session import Mark, Notes, Player, Session

SAMPLES = Path(__file__).parent / "samples"
OPENING = """
werewolf-village 1
wolves guard seer
board seer medium cultist piper chief guard hunter bartender girl
omen chief; use piper; novote; use seer chief; yes; kill chief; omen girl
"""


def solo(record=OPENING, **changes):
    players = {Seat.ALPHA: Player(level=Level.HARD), Seat.INVESTIGATOR: Player("Ann")}
    return Session(read_record(record).game, players, **{"rated": True} | changes)


def after(session, *actions):
    for action in actions:
        session = replace(session, game=session.game.play(read_action(action)))
    return session


def with_every_field_set():
    """The session that samples/saves holds."""
    return Session(
        game=read_record(OPENING).game,
        players={
            Seat.ALPHA: Player("小明 <b>;#", wins=2),
            Seat.INVESTIGATOR: Player("", Level.HARD),
        },
        id="0123456789abcdef",
        seed=7,
        deduction=False,
        notes=Notes(
            {Card.GIRL: Mark.INNOCENT}, {(Card.GUARD, Card.SEER): Mark.WOLF}, "猎人 lied\n"
        ),
        hinted=True,
        practice=True,
        briefed=True,
        watched={Seat.ALPHA: 7, Seat.INVESTIGATOR: 5},
        settled=5,
        held=read_action("move cultist medium"),
        choice=Choice(Verb.VOTE, (Card.SEER, Card.GIRL)),
    )


def contents(session):
    """A session in a form that can be compared: games are equal only to themselves."""
    values = {field.name: getattr(session, field.name) for field in fields(session)}
    return values | {"game": write_record(session.game)}
