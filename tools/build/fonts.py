"""Which of our dependencies' many font files a bundle needs."""

from pathlib import PurePath

from game.look.font_files import packaged_spares
from game.look.fonts import CHINESE, LATIN

# We draw no text with these, but pygame and pygame_gui open them as they start.
_OPENED_BY_LIBRARIES = ("freesansbold.ttf", "FiraCode-Regular.ttf", "NotoSans-Regular.ttf")


def is_unused_font(path: str) -> bool:
    ours = {font.name for font in (*LATIN.values(), *CHINESE.values(), *packaged_spares())}
    file = PurePath(path)
    return file.suffix in (".ttf", ".otf") and file.name not in {*ours, *_OPENED_BY_LIBRARIES}
