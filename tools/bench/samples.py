"""The games that are measured."""

from dataclasses import replace

from engine import Game, Seat, read_record
from engine.ai import Level
from game.session.session import Player, Session

_OPENING = (
    "werewolf-village 1; wolves guard seer;"
    "board seer medium cultist piper chief guard hunter bartender girl;"
)
_QUIET_ROUND = "omen chief; move bartender hunter; novote; move bartender hunter; peace;"
# Five rounds, the usual length, with nearly every kind of animation.
_STORY = """
omen chief; use piper; novote; use seer chief; yes
pipe girl hunter; kill chief; omen medium; use cultist copy piper
vote girl by bartender guard hunter piper; fail; use medium chief
kill medium; omen hunter; use guard seer; lift piper
vote seer by bartender chief girl hunter; pass; use chief; lift seer
peace; omen hunter; use girl hunter; yes; lift cultist
vote guard by bartender girl hunter; pass; move piper seer
peace; omen girl; use bartender girl bartender; serve chief cultist; lift guard
vote seer by bartender girl hunter; pass
"""


def sample_game(quiet_rounds: int = 0) -> Game:
    """A whole game of the usual length, after as many rounds in which nothing happens."""
    game = read_record(_OPENING + _QUIET_ROUND * quiet_rounds + _STORY).game
    if not isinstance(game, Game):
        raise TypeError("the sample has no wolves")
    return game


def at_the_table(game: Game) -> Session:
    """Two people in mid-game, who have seen all of it."""
    number = game.public.number
    seen = dict.fromkeys(Seat, number)
    return Session(game, dict.fromkeys(Seat, Player()), briefed=True, watched=seen, settled=number)


def against_ai(game: Game, seat: Seat) -> Session:
    """The same, for one person in this seat."""
    players = {seat: Player(), seat.opponent: Player(level=Level.EASY)}
    return replace(at_the_table(game), players=players)
