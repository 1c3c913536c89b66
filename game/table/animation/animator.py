"""Acts out, one at a time, the events that a viewer has not yet seen.

The game has always moved on already, so skipping any of it loses nothing.
"""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from pygame import Vector2

from engine import Phrase, PublicGame, Seat
from game.session.turns import part_of
from game.sound import Effect
from game.table.animation import motion
from game.table.narration import tell

_ENDINGS = {Seat.ALPHA: Effect.ALPHA_WINS, Seat.INVESTIGATOR: Effect.INVESTIGATOR_WINS}


class Beat(NamedTuple):
    """An animation, the position that it leads to, and its caption."""

    act: motion.Act
    position: PublicGame
    caption: Phrase


class Animator:
    """A queue of beats, and the clock of the first."""

    def __init__(self, position: PublicGame, play: Callable[[Effect], None]) -> None:
        self.position = position
        """Where the last beat leads."""
        self.time = 0.0
        self.dropped: Vector2 | None = None
        """Where a dragged card was let go, for the swap that is about to be queued."""
        self._beats: deque[Beat] = deque()
        self._play = play
        self._begun = False

    @property
    def beat(self) -> Beat | None:
        """What is being acted out now."""
        return self._beats[0] if self._beats else None

    def deal(self) -> None:
        """Lay the cards out."""
        self._beats.append(Beat(motion.DEAL, self.position, Phrase("caption.deal")))

    def cut_to(self, position: PublicGame) -> None:
        """Show a position at once."""
        self._beats.clear()
        self.position, self.time, self._begun = position, 0.0, False

    def lead_to(self, position: PublicGame) -> None:
        """Act out everything between the last position shown and a later one."""
        seen = self.position
        for step in position.history()[seen.number :]:
            first = len(seen.events) if step.number == seen.number else 0
            for index, event in list(enumerate(step.events))[first:]:
                act = motion.act_for(event, part_of(step, index).table, self.dropped)
                self._beats.append(Beat(act, part_of(step, index + 1), tell(event)))
        if position.outcome and not seen.outcome:
            wolves = position.suspects[0]
            act = motion.reveal(wolves, _ENDINGS[position.outcome.winner])
            self._beats.append(Beat(act, position, Phrase("caption.reveal")))
        self.position = position

    def update(self, milliseconds: float) -> None:
        """Let time pass. Each beat is seen from its start, however slow the last frame was."""
        if self._begun:
            self.time += milliseconds
        if self.beat and self.time >= self.beat.act.length:
            self._beats.popleft()
            self.time, self._begun = 0.0, False
        if self.beat and not self._begun:
            self._begun = True
            if self.beat.act.sound:
                self._play(self.beat.act.sound)

    def skip(self) -> None:
        """Finish every beat now. The last one's sound is still heard."""
        unheard = [beat.act.sound for beat in list(self._beats)[self._begun :] if beat.act.sound]
        if unheard:
            self._play(unheard[-1])
        self.cut_to(self.position)
