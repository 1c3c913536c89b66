"""Bundle the game for people who have no Python."""

from pathlib import Path

NAME = "WerewolfVillage"
TITLES = {"en": "Werewolf Village", "zh": "狼人村落"}
ROOT = Path(__file__).resolve().parents[2]
DIST = ROOT / "dist"
WORK = ROOT / "build"
OLDEST_MACOS = 11


def check_size(file: Path, limit_mb: int) -> None:
    """Say how much players must download, and fail if it is too much."""
    megabytes = file.stat().st_size / 1e6
    print(f"{file.name}: {megabytes:.1f} MB", flush=True)
    if megabytes >= limit_mb:
        raise SystemExit(f"{file.name} must be under {limit_mb} MB.")
