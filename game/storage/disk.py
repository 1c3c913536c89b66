"""Reading and writing files so that a crash, a full disk or a second copy harms nothing."""

import errno
import filecmp
import itertools
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from engine import Problem

_LOCK_SECONDS = 2
_REFUSALS = {
    errno.ENOSPC: "storage.disk_full",
    errno.EDQUOT: "storage.disk_full",
    errno.EROFS: "storage.read_only",
    errno.EACCES: "storage.read_only",
    errno.EPERM: "storage.read_only",
}


def read(path: Path, limit: int) -> bytes | None:
    """A file's bytes, or None if there is no file. Beyond `limit` only one more is read."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise Problem("storage.closed", name=path.name, cause=error.strerror) from error


def files_in(folder: Path, *suffixes: str) -> list[Path]:
    """A folder's files of some kinds, by name, without the hidden ones that systems leave."""
    try:
        paths = [path for path in folder.iterdir() if path.suffix.lower() in suffixes]
        return sorted(path for path in paths if path.is_file() and not path.name.startswith("."))
    except OSError:
        return []


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    """Hold a folder against other running copies, and put any failure into words.

    The lock is the operating system's, so it dies with a process that is killed.
    """
    import filelock  # Slow to import, and not needed before the first frame.

    try:
        folder.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(folder / ".lock").acquire(_LOCK_SECONDS, poll_interval=0.005):
            yield
    except filelock.Timeout as error:
        raise Problem("storage.busy") from error
    except OSError as error:
        key = _REFUSALS.get(error.errno or 0, "storage.cannot_write")
        raise Problem(key, folder=str(folder), cause=error.strerror) from error


def write(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Replace a file whole or not at all. Call it only while `writing_in` its folder."""
    with _drafting(path) as draft, draft.open("wb") as file:
        file.write(data)
        if durable:
            file.flush()
            os.fsync(file.fileno())


def keep_damaged(path: Path) -> None:
    """Copy a file to NAME-damaged, once, however often the write that replaces it fails."""
    kept = path.with_stem(f"{path.stem}-damaged")
    copies = path.parent.glob(f"{kept.stem}*")
    if not any(filecmp.cmp(path, copy, shallow=False) for copy in copies):
        with _drafting(unused(kept)) as draft:
            shutil.copyfile(path, draft)


@contextmanager
def _drafting(path: Path) -> Iterator[Path]:
    """A file to write, which then takes the place of `path` or else leaves no trace."""
    draft = path.with_name(".draft")
    try:
        yield draft
        _swap_in(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def write_with_spare(path: Path, data: bytes) -> None:
    """Write a file, then a second copy to fall back on if the first is ever damaged."""
    write(path, data)
    # With no room for a new spare the old one stays, and the file itself is safe.
    with suppress(OSError):
        write(spare_of(path), data, durable=False)


def spare_of(path: Path) -> Path:
    return path.with_suffix(".bak")


def unused(path: Path) -> Path:
    """The path itself if it is free, or else the first free one of name-2, name-3 and so on."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(each for each in itertools.chain([path], numbered) if not os.path.lexists(each))


def _swap_in(draft: Path, path: Path) -> None:
    # Windows refuses while anything, such as a virus scanner, has the old file open.
    for pause in (0.01, 0.03, 0.1):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)
