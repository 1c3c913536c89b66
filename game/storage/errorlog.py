"""The log of unexpected errors. It holds tracebacks, and no game."""

import platform
import tempfile
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from game import __version__

MAX_BYTES = 256 * 1024


def log_error(folder: Path, error: BaseException) -> Path | None:
    """Log in the folder or, since the folder may be what is wrong, in a temporary one."""
    now = datetime.now().astimezone().isoformat(timespec="seconds")
    system = f"Python {platform.python_version()}, {platform.platform()}"
    heading = f"== {now}, Werewolf Village {__version__}, {system}\n"
    entry = heading + "".join(traceback.format_exception(error))[-MAX_BYTES // 4 :] + "\n"
    with suppress(OSError):
        return _append(folder, entry)
    with suppress(OSError):
        return _append(Path(tempfile.mkdtemp(prefix="werewolf-village-")), entry)
    return None


def _append(folder: Path, entry: str) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "errors.log"
    if path.exists() and path.stat().st_size > MAX_BYTES:
        path.replace(folder / "errors-older.log")
    with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
        file.write(entry)
    return path
