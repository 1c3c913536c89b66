"""A room's topic and cipher, which whoever has the code can work out."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b

from nacl.exceptions import CryptoError
from nacl.pwhash import argon2id
from nacl.secret import SecretBox

from engine import Problem

# No release may change what follows from a code: other versions must still find each other,
# to say that they differ.
_SALT = b"werewolf-village"
_PASSES, _MEMORY = 3, 64 * 1024 * 1024
_SHORT_NONCE = 8


def digest(purpose: str, *parts: bytes) -> bytes:
    """A hash of 32 bytes that equals no hash made for another purpose or of other parts."""
    state = blake2b(digest_size=32, person=purpose.encode())
    for part in parts:
        state.update(len(part).to_bytes(4) + part)
    return state.digest()


@dataclass(frozen=True)
class Room:
    """Where one game's letters are left. A broker learns neither the code nor their content."""

    secret: bytes = field(repr=False)

    @classmethod
    def of_code(cls, code: str) -> Room:
        """Slow on purpose, so that nobody can try every code. Raises `Problem`."""
        try:
            return cls(argon2id.kdf(32, code.encode(), _SALT, opslimit=_PASSES, memlimit=_MEMORY))
        except (CryptoError, MemoryError):
            raise Problem("online.no_memory") from None

    @cached_property
    def topic(self) -> str:
        """It has no prefix, by which somebody could subscribe to every room."""
        return digest("address", self.secret)[:16].hex()

    @cached_property
    def topic_in_version_1(self) -> str:
        """Where a friend who has the first protocol leaves letters, and looks for them."""
        return "werewolf-village/" + digest("topic", self.secret)[:16].hex()

    def encrypt(self, data: bytes) -> bytes:
        return bytes(self._box.encrypt(data))

    def decrypt(self, data: bytes) -> bytes | None:
        """None if it was not written with this room's key."""
        try:
            return self._box.decrypt(data)
        except CryptoError:
            return None

    def seal(self, data: bytes) -> bytes:
        """As `encrypt`, and 16 bytes shorter: a room has too few messages to repeat a nonce."""
        nonce = secrets.token_bytes(_SHORT_NONCE)
        return nonce + self._box.encrypt(data, nonce.ljust(SecretBox.NONCE_SIZE)).ciphertext

    def unseal(self, data: bytes) -> bytes | None:
        return self.decrypt(data[:_SHORT_NONCE].ljust(SecretBox.NONCE_SIZE) + data[_SHORT_NONCE:])

    @cached_property
    def _box(self) -> SecretBox:
        return SecretBox(digest("cipher", self.secret))
