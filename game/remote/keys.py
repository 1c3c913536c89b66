"""A room's topic and cipher, which whoever has the code can work out."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b

from nacl.exceptions import CryptoError
from nacl.pwhash import argon2id
from nacl.secret import SecretBox

# No release may change what follows from a code: other versions must still find each other,
# to say that they differ.
_SALT = b"werewolf-village"
_PASSES, _MEMORY = 3, 64 * 1024 * 1024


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
        """Slow on purpose, so that nobody can try every code."""
        return cls(argon2id.kdf(32, code.encode(), _SALT, opslimit=_PASSES, memlimit=_MEMORY))

    @cached_property
    def topic(self) -> str:
        return "werewolf-village/" + digest("topic", self.secret)[:16].hex()

    def encrypt(self, data: bytes) -> bytes:
        return bytes(self._box.encrypt(data))

    def decrypt(self, data: bytes) -> bytes | None:
        """None if it was not written with this room's key."""
        try:
            return self._box.decrypt(data)
        except CryptoError:
            return None

    @cached_property
    def _box(self) -> SecretBox:
        return SecretBox(digest("cipher", self.secret))
