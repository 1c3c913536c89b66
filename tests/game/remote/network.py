"""Computers that talk through a real broker on loopback."""

import time

from engine import Seat, standard_deck
from game.remote.lobby import Lobby
from game.remote.mailbox import Mailbox
from game.remote.store import Store
from game.remote.terms import Terms
from tests.game.remote.sides import ROOM
from tools.remote.local_broker import LocalBroker

TERMS = Terms(Seat.ALPHA, standard_deck(), draft=False)


class Network:
    """Computers on one broker, whose clocks move only when a test moves them."""

    def __init__(self, folder):
        self.folder = folder
        self.broker = LocalBroker(folder / "broker")
        self.lobbies, self.robots = [], []
        self.now = 0

    def computer(self, name):
        mailbox = Mailbox([self.broker.address])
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
        invitation = lobby.look_for("", room)
        self.until(lambda: invitation.offer)
        return lobby.accept(invitation, invitation.offer, "Bo")

    def game(self, host, guest, room=ROOM):
        channels = host.host("", room, TERMS, "Ann"), self.join(guest, room)
        self.until(lambda: all(each.friend_here and each.match.delivered for each in channels))
        return channels
