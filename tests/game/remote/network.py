"""Computers that talk on loopback: through a real broker, directly, or not at all."""

import time

from engine import Seat, standard_deck
from game.remote.lobby import Lobby
from game.remote.mailbox import Mailbox
from game.remote.nearby import Nearby
from game.remote.store import Store
from game.remote.terms import Terms
from tests.game.remote.sides import ROOM
from tools.remote.local_broker import LocalBroker

CODE = "1234567890123"
TERMS = Terms(Seat.ALPHA, standard_deck(), draft=False)


class Network:
    """Computers whose clocks move only when a test moves them."""

    def __init__(self, folder):
        self.folder = folder
        self.brokers, self.lobbies, self.robots, self._plugged = [], [], [], []
        self.now = 0

    def start_broker(self):
        self.broker = LocalBroker(self.folder / "broker")
        self.broker.start()
        self.brokers = [self.broker.address]

    def plug_in(self, lobby):
        """Connect a computer to those plugged in before, as discovery would."""
        nearby = Nearby(lobby.mailbox.inbox)
        lobby.mailbox.use_nearby(nearby)
        for other in self._plugged:
            nearby.call(str(other.port), ["127.0.0.1"], other.port)
        self._plugged.append(nearby)
        return nearby

    def computer(self, name, brokers=None):
        mailbox = Mailbox(brokers or self.brokers)
        self.lobbies.append(Lobby(Store(self.folder / name), mailbox, lambda: self.now))
        return self.lobbies[-1]

    def quit(self, lobby):
        self.lobbies.remove(lobby)
        lobby.close(seconds=30)

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not (found := condition()):
            assert time.monotonic() < deadline
            assert [problem for lobby in self.lobbies for problem in lobby.poll()] == []
            for robot in self.robots:
                robot.wait(0.05)
            time.sleep(0.005)
        return found

    def join(self, lobby, room=ROOM):
        invitation = lobby.look_for(CODE, room)
        self.until(lambda: invitation.offer)
        return lobby.accept(invitation, invitation.offer, "Bo")

    def game(self, host, guest, room=ROOM):
        channels = host.host("", room, TERMS, "Ann"), self.join(guest, room)
        self.until(lambda: all(each.friend_here and each.match.delivered for each in channels))
        return channels
