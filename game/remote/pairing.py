"""Handing an invitation to a computer nearby, once both screens show the same number.

It is Bluetooth's numeric comparison. The guest commits to a key before it sees the host's, so
somebody in the middle has one chance in a million of making the two numbers agree.
"""

import secrets
from contextlib import suppress
from typing import Annotated, NamedTuple

import msgspec
from nacl.exceptions import CryptoError
from nacl.public import Box, PrivateKey, PublicKey

from engine.text import clean_name
from game.remote.commitments import commitment
from game.remote.keys import digest
from game.remote.messages import Hash, Packed
from game.remote.nearby import Nearby, Peer
from game.remote.terms import NAME_LIMIT

# A guest who sees the host's key and then falls silent must wait this long to try for another.
KNOCK_SECONDS = 5

_Name = Annotated[str, msgspec.Meta(max_length=100)]


class _Listed(Packed, frozen=True):
    id: Hash
    name: _Name


class _Knock(Packed, frozen=True):
    name: _Name
    commitment: Hash


class _Key(Packed, frozen=True):
    value: Hash


class _Welcome(Packed, frozen=True):
    invitation: bytes


class _Goodbye(Packed, frozen=True):
    """Either side gives the pairing up."""


_Step = _Knock | _Key | _Welcome | _Goodbye


class Listing(NamedTuple):
    """An open invitation on this network. Anyone can list any name."""

    name: str
    id: bytes
    peer: Peer


def listings(nearby: Nearby) -> list[Listing]:
    """Two copies call each other, so an invitation may come by two connections."""
    found: dict[bytes, Listing] = {}
    for peer in nearby.peers:
        with suppress(msgspec.DecodeError, ValueError):
            listed = msgspec.msgpack.decode(peer.status.listing, type=_Listed)
            name = clean_name(listed.name, NAME_LIMIT)
            found.setdefault(listed.id, Listing(name, listed.id, peer))
    return sorted(found.values(), key=lambda each: each[:2])


class HostPairing:
    """Lists an invitation until it is closed, and deals with one guest at a time."""

    def __init__(self, nearby: Nearby, name: str, invitation: bytes) -> None:
        self.nearby, self._invitation = nearby, invitation
        self._key = PrivateKey.generate()
        self._knock: tuple[Peer, _Knock] | None = None
        self._their_key = b""
        self._knocked_at = -float(KNOCK_SECONDS)
        nearby.take_notes()
        self._listing = msgspec.msgpack.encode(_Listed(secrets.token_bytes(32), name))
        nearby.listing = self._listing

    @property
    def guest(self) -> tuple[str, str] | None:
        """The name that a guest gave, and the number that must be on their screen."""
        if not self._knock or not self._their_key:
            return None
        name = clean_name(self._knock[1].name, NAME_LIMIT)
        return name, _number(bytes(self._key.public_key), self._their_key)

    def update(self, now: float) -> None:
        waited = now - self._knocked_at >= KNOCK_SECONDS
        if self._knock and (
            self._knock[0] not in self.nearby.peers or (waited and not self._their_key)
        ):
            self.turn_away()
        for peer, step in _steps(self.nearby):
            if isinstance(step, _Knock) and not self._knock and waited:
                self._key, self._knock = PrivateKey.generate(), (peer, step)
                self._knocked_at, waited = now, False
                _send(self.nearby, peer, _Key(bytes(self._key.public_key)))
            elif not self._knock or peer is not self._knock[0]:
                if isinstance(step, _Knock):
                    _send(self.nearby, peer, _Goodbye())
            elif isinstance(step, _Key) and commitment(step.value) == self._knock[1].commitment:
                self._their_key = step.value
            else:
                self.turn_away()

    def admit(self) -> None:
        """The player has seen the same number on the guest's screen."""
        if self._knock and self._their_key:
            with suppress(CryptoError):
                sealed = Box(self._key, PublicKey(self._their_key)).encrypt(self._invitation)
                _send(self.nearby, self._knock[0], _Welcome(bytes(sealed)))
        self._knock, self._their_key = None, b""

    def turn_away(self) -> None:
        if self._knock:
            _send(self.nearby, self._knock[0], _Goodbye())
        self._knock, self._their_key = None, b""

    def close(self) -> None:
        self.turn_away()
        if self.nearby.listing == self._listing:
            self.nearby.listing = b""


class GuestPairing:
    """Asks for a listed invitation. It ends with the `invitation`, or `refused`."""

    def __init__(self, nearby: Nearby, listing: Listing, name: str) -> None:
        self.listing = listing
        self.number = ""
        self.invitation = b""
        self.refused = False
        self._nearby, self._key, self._their_key = nearby, PrivateKey.generate(), b""
        nearby.take_notes()
        _send(nearby, listing.peer, _Knock(name, commitment(bytes(self._key.public_key))))

    def update(self) -> None:
        nearby, host = self._nearby, self.listing.peer
        for peer, step in _steps(nearby):
            if peer is not host or self.invitation:
                continue
            if isinstance(step, _Key) and not self._their_key:
                own, self._their_key = bytes(self._key.public_key), step.value
                self.number = _number(step.value, own)
                _send(nearby, host, _Key(own))
                continue
            if isinstance(step, _Welcome) and self._their_key:
                with suppress(CryptoError):
                    box = Box(self._key, PublicKey(self._their_key))
                    self.invitation = box.decrypt(step.invitation)
            self.refused = not self.invitation
        if not self.invitation and (host not in nearby.peers or not host.status.listing):
            self.refused = True

    def close(self) -> None:
        _send(self._nearby, self.listing.peer, _Goodbye())


def _number(host_key: bytes, guest_key: bytes) -> str:
    digits = f"{int.from_bytes(digest('pairing', host_key, guest_key)) % 10**6:06}"
    return f"{digits[:3]} {digits[3:]}"


def _send(nearby: Nearby, peer: Peer, step: _Step) -> None:
    nearby.send_note(peer, msgspec.msgpack.encode(step))


def _steps(nearby: Nearby) -> list[tuple[Peer, _Step]]:
    steps = []
    for peer, payload in nearby.take_notes():
        with suppress(msgspec.DecodeError, ValueError):
            steps.append((peer, msgspec.msgpack.decode(payload, type=_Step)))
    return steps
