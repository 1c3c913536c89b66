"""The cards that wear their wolf forms before the end, because the viewer takes them for wolves."""

from engine import Card
from game.table.animation.easing import span
from game.table.board.board import Board

_FLIP = 300


class WolfForms:
    """Which cards wear one, and how far each change has got."""

    def __init__(self, worn: frozenset[Card]) -> None:
        self.worn = worn
        self._flips: dict[Card, float] = {}

    @property
    def turning(self) -> bool:
        """Whether a card is flipping over."""
        return bool(self._flips)

    def update(self, wolves: frozenset[Card], milliseconds: float, *, flip: bool) -> bool:
        """Let time pass, and follow the notebook. Returns whether anything has changed."""
        changed = self.turning or wolves != self.worn
        later = ((card, time + milliseconds) for card, time in self._flips.items())
        self._flips = {card: time for card, time in later if time < _FLIP}
        if flip:
            self._flips |= dict.fromkeys(wolves ^ self.worn, 0.0)
        self.worn = wolves
        return changed

    def dress(self, board: Board) -> None:
        """Put the forms on the cards."""
        for card, pose in board.poses.items():
            turn = span(self._flips.get(card, _FLIP), 0, _FLIP)
            pose.wolf, pose.squeeze = (card in self.worn) == (turn >= 0.5), abs(1 - 2 * turn)
