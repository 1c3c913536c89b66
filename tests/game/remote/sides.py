"""Two sides of a match, with their letters handed over directly."""

from random import Random
from unittest.mock import patch

from nacl.signing import SigningKey

from engine import Seat, standard_deck
from game.remote.keys import Room, digest
from game.remote.match import Match
from game.remote.messages import read_letter, sign, write_letter
from game.remote.terms import Terms
from tools.remote.player import hasty

ROOM = Room(bytes(32))


def forget(_file):
    pass


def begin(terms, seed, name="", save=forget, code="1234567890123"):
    with patch("secrets.token_bytes", Random(seed).randbytes):
        return Match.begin(ROOM, terms, name, save, code=code)


def post(sender, receiver):
    receiver.receive(read_letter(ROOM, sender.letter()))


def settle(one, other):
    """Pass letters until neither side has anything new."""
    while True:
        before = one.file, other.file
        post(one, other)
        post(other, one)
        if before == (one.file, other.file):
            return


def seated(seed=0, *, draft=False, deck=None):
    """The Alpha and the Investigator of a game that has just begun."""
    terms = Terms(Seat.ALPHA, deck or standard_deck(), draft)
    alpha, investigator = (
        begin(terms, 2 * seed, "Ann"),
        begin(terms.swapped(), 2 * seed + 1, "小波"),
    )
    settle(alpha, investigator)
    return alpha, investigator


def play_until(alpha, investigator, stop=lambda: False, seed=0):
    """Play at random until `stop` holds, and say whether it did before the game ended."""
    random = Random(seed)
    while not stop():
        mover = next((side for side in (alpha, investigator) if side.my_turn), None)
        if mover is None:
            return False
        mover.play(hasty(mover.game, random))
        settle(alpha, investigator)
    return True


def reopened(match):
    return Match(match.file, forget)


def key_of(match):
    return SigningKey(digest("signing", match.file.seed))


def forged(cheat, *entries, log=None):
    """The letter of an altered client, which signs a log of its own making."""
    return write_letter(ROOM, [sign(key_of(cheat), (log or cheat.mine).adding(*entries))])


def forge(cheat, victim, *entries, log=None):
    victim.receive(read_letter(ROOM, forged(cheat, *entries, log=log)))
