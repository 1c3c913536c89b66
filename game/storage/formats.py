"""The one shape of every stored file: JSON that names its format and its version."""

import json
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from engine import Problem, Unreadable
from engine.formats.reading import decode
from game.storage import disk

T = TypeVar("T")


class Damaged(Problem):
    """A file that no release can read."""


def damaged(path: Path) -> Damaged:
    return Damaged("storage.damaged", name=path.name)


@dataclass(frozen=True)
class Format(Generic[T]):
    """How one kind of value is stored. The annotations of `kind` say what is valid."""

    name: str
    version: int
    kind: type[T]
    max_bytes: int
    checksummed: bool = False
    """For a file in which one changed character could pass for the truth."""

    def encode(self, value: T) -> bytes:
        fields = msgspec.to_builtins(value)
        document = {"format": f"werewolf-village {self.name}", "version": self.version, **fields}
        if self.checksummed:
            document["checksum"] = _checksum(fields)
        # Plain ASCII, which no editor's choice of encoding can change.
        data = json.dumps(document, indent=1).encode()
        if len(data) >= self.max_bytes:
            raise Problem("storage.too_much", limit=self.max_bytes // 1024)
        return data + b"\n"

    def decode(self, data: bytes, path: Path) -> T:
        if len(data) > self.max_bytes:
            raise Damaged("storage.too_large", name=path.name, limit=self.max_bytes // 1024)
        try:
            match json.loads(decode(data, self.max_bytes)):
                case {"format": name, "version": int(version), **fields}:
                    if name != f"werewolf-village {self.name}" or version < 1:
                        raise damaged(path)
                case _:
                    raise damaged(path)
            if version > self.version:
                raise Problem("storage.too_new", name=path.name)
            if self.checksummed and fields.pop("checksum", None) != _checksum(fields):
                raise damaged(path)
            return msgspec.convert(fields, self.kind)
        except (ValueError, Unreadable, RecursionError, msgspec.ValidationError) as error:
            raise damaged(path) from error

    def read(self, path: Path) -> T | None:
        """The value in a file, or None if there is no file."""
        data = disk.read(path, self.max_bytes)
        return None if data is None else self.decode(data, path)

    def read_spare(self, path: Path) -> T | None:
        """The value in a file's spare, or None if that is missing or no better."""
        with suppress(Problem):
            return self.read(disk.spare_of(path))
        return None


def _checksum(fields: object) -> int:
    return zlib.crc32(json.dumps(fields, sort_keys=True).encode())
