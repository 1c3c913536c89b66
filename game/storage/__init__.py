"""All that the game keeps on disk, as `docs/storage.md` describes it. No pygame here.

Whatever cannot be read or written is an `engine.Problem`, fit to show to the player.
"""

from game.storage.autosave import Autosave
from game.storage.folder import Storage, data_folder
from game.storage.progress import Progress
from game.storage.saves import DamagedSave, SavedGame, SaveList
from game.storage.settings import Settings
from game.storage.statistics import Statistics, Tally

__all__ = [
    "Autosave",
    "DamagedSave",
    "Progress",
    "SaveList",
    "SavedGame",
    "Settings",
    "Statistics",
    "Storage",
    "Tally",
    "data_folder",
]
