"""The colours."""

from engine import Colour, Seat

INK = "#15111f"
PANEL = "#1d1830"
PANEL_LIGHT = "#2c2548"
PAPER = "#f3e7cb"
PAPER_DARK = "#dccba1"
TEXT = "#fff6e0"
QUIET = "#b9b0c8"
QUIET_ON_PAPER = "#6b5a48"
GOLD = "#e9b44c"
BRASS = "#80683f"
RED = "#d63a35"
DARK_RED = "#a3221f"
SALMON = "#ff8a70"
YELLOW = "#f6c636"
BLUE = "#24489c"
GREEN = "#1f6b43"
OMEN = "#c874f0"
REACH = "#ff8a5c"
GHOST = "#9ffbe4"
FOCUS = "#5fd4ff"
NIGHT_TINT = "#e6e6fc"

SEAT = {Seat.ALPHA: RED, Seat.INVESTIGATOR: YELLOW}
SEAT_TEXT = {Seat.ALPHA: SALMON, Seat.INVESTIGATOR: YELLOW}
CARD = {Colour.BLUE: BLUE, Colour.GREEN: GREEN}
