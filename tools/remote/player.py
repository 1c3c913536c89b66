"""Takes a seat and plays it out, through the same code as the window."""

import sys
import time
from collections.abc import Callable
from functools import cache
from random import Random

from engine import Action, Game, Phrase, Problem, PublicGame, Verb, write_record
from game.remote.channel import Channel
from game.remote.invitation import Invitation, Offer
from game.remote.lobby import Lobby
from game.remote.logs import Stage
from game.remote.match import Match

POLL_SECONDS = 0.25
CONNECT_SECONDS = 10

Decide = Callable[[Game | PublicGame], Action]


def hasty(game: Game | PublicGame, random: Random) -> Action:
    """A legal action at random, with a liking for those that bring the end nearer."""
    legal = game.legal()
    deadly = [action for action in legal if action.verb in (Verb.KILL, Verb.PASS)]
    return random.choice(deadly if deadly and random.random() < 0.7 else legal)


def await_offer(lobby: Lobby, invitation: Invitation, seconds: float) -> Offer:
    """Raises `Problem` if there is no seat to take."""
    deadline = time.monotonic() + seconds
    while not invitation.offer and not invitation.refusal and time.monotonic() < deadline:
        _poll(lobby)
    # The letter of somebody who has taken the seat may be just behind the offer.
    time.sleep(POLL_SECONDS)
    lobby.poll()
    if invitation.refusal:
        raise Problem(invitation.refusal.key)
    if not invitation.offer:
        raise Problem("online.not_found") if lobby.mailbox.reached() else _no_relay(lobby)
    return invitation.offer


def play_out(lobby: Lobby, match: Match, decide: Decide) -> None:
    """Play until the game is over, however long the friend or the brokers are away."""
    online_at = time.monotonic()
    while not match.stage.over:
        if match.my_turn and match.game:
            match.play(decide(match.game))
            lobby.poll()
            continue
        _poll(lobby)
        if lobby.mailbox.reached() or not lobby.mailbox.relays:
            online_at = time.monotonic()
        elif time.monotonic() - online_at > CONNECT_SECONDS:
            _warn(str(_no_relay(lobby)))
        if match.other_version:
            _warn(str(Problem("online.other_version")))


def see_delivered(lobby: Lobby, channel: Channel, seconds: float) -> None:
    """Stay until the friend has the last word, since a broker may yet lose it."""
    deadline = time.monotonic() + seconds
    match = channel.match
    while match.stage is not Stage.TAKEN and time.monotonic() < deadline:
        if channel.dormant or (channel.posted and match.delivered):
            return
        _poll(lobby)


def record(match: Match) -> str:
    """The full record if the game was checked, or else as much as is public."""
    game = match.checked or (match.game and match.game.public)
    return write_record(game, match.names) if game else ""


def _no_relay(lobby: Lobby) -> Problem:
    relay = next(iter(lobby.mailbox.relays.values()))
    state = Phrase(f"online.relay.{relay.state}")
    return Problem("online.network.failed", relay=str(relay.broker), state=state, others="")


def _poll(lobby: Lobby) -> None:
    lobby.mailbox.inbox.wait(POLL_SECONDS)
    for problem in lobby.poll():
        raise problem


@cache
def _warn(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
