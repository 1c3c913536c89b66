"""Games for the storage tests to keep."""

from dataclasses import fields, replace
from pathlib import Path

from engine import Card, Seat, read_action, read_record, write_record
from engine.ai import Level
from game.sitting import Mark, Notes, Player, Sitting

SAMPLES = Path(__file__).parent / "samples"
OPENING = """
werewolf-village 1
wolves guard seer
board seer medium cultist piper chief guard hunter bartender girl
omen chief; use piper; novote; use seer chief; yes; kill chief; omen girl
"""


def solo(record=OPENING, **changes):
    players = {Seat.ALPHA: Player(level=Level.HARD), Seat.INVESTIGATOR: Player("Ann")}
    return Sitting(read_record(record).game, players, **changes)


def after(sitting, *actions):
    for action in actions:
        sitting = replace(sitting, game=sitting.game.play(read_action(action)))
    return sitting


def with_every_field_set():
    """The sitting that samples/saves holds."""
    return Sitting(
        game=read_record(OPENING).game,
        players={
            Seat.ALPHA: Player("小明 <b>;#", wins=2),
            Seat.INVESTIGATOR: Player("", Level.HARD),
        },
        id="0123456789abcdef",
        seed=7,
        deduction=False,
        notes=Notes({Card.GIRL: Mark.DOUBT}, {(Card.GUARD, Card.SEER): Mark.LIKELY}, "猎人 lied\n"),
        hinted=True,
        practice=True,
        briefed=True,
        watched={Seat.ALPHA: 7, Seat.INVESTIGATOR: 5},
        settled=5,
        held=read_action("move cultist medium"),
        picks=(Card.SEER, Card.GIRL),
    )


def contents(sitting):
    """A sitting in a form that can be compared: games are equal only to themselves."""
    values = {field.name: getattr(sitting, field.name) for field in fields(sitting)}
    return values | {"game": write_record(sitting.game)}
