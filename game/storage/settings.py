"""What the player has chosen in the menus."""

from dataclasses import dataclass
from typing import Literal

from engine.ai import Level
from game.storage.formats import Format

_HIGHEST = {"effects_volume": 1.0, "ambience_volume": 1.0, "animation_speed": 3.0}
_WIDEST_WINDOW = 16_384


@dataclass(frozen=True)
class Settings:
    """A field that a file lacks takes its default, so adding one needs no new version."""

    language: Literal["en", "zh"] | None = None
    """None until the player chooses: the system's language is used."""
    full_screen: bool = False
    window_size: tuple[int, int] = (1600, 900)
    effects_volume: float = 0.8
    ambience_volume: float = 0.5
    animation_speed: float = 1.0
    """0 turns animation off."""
    large_text: bool = False
    tutorial_offered: bool = False
    names: tuple[str, str] = ("", "")
    """The last two names typed for a game between two people."""
    level: Level = Level.EASY
    """The last opponent chosen."""
    maximised: bool = False
    warn_of_defeat: bool = True
    """Whether the Investigator is told when the wolves could win tonight."""
    automatic_notebook: bool = False
    """Whether the notebook opens on the page that deduces by itself."""
    deck: str = ""
    """The last deck chosen: the name of one of ours, or of the player's file."""
    solo_name: str | None = None
    """None until a game is set up. Earlier releases kept it as the first of `names`."""
    rated: bool = False
    """Whether the last game set up against the AI was to be rated."""
    reduced_motion: bool = False
    """Whether events are shown as still pictures, and nothing drifts or flickers."""

    @property
    def lively(self) -> bool:
        """Whether things may move just for the look of it."""
        return bool(self.animation_speed) and not self.reduced_motion

    @property
    def own_name(self) -> str:
        """The name of the player who plays alone."""
        first, second = self.names
        return ("" if second else first) if self.solo_name is None else self.solo_name

    def __post_init__(self) -> None:
        # A number out of range is brought into it, which is kinder than losing every setting.
        for name, highest in _HIGHEST.items():
            object.__setattr__(self, name, max(0.0, min(highest, getattr(self, name))))
        size = tuple(max(1, min(_WIDEST_WINDOW, int(side))) for side in self.window_size)
        object.__setattr__(self, "window_size", size)


SETTINGS = Format("settings", 1, Settings, max_bytes=64 * 1024)
