"""Acts out, one at a time, the events that a viewer has not yet seen.

The game has always moved on already, so skipping any of it loses nothing.
"""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from pygame import Vector2

from engine import Phrase, PublicGame, Seat
from engine.coach.clues import Clue, clues, learned, superseded
from game.session.turns import part_of
from game.sound import SoundEffect
from game.table.animation import motion
from game.table.narration import tell

_ENDINGS = {Seat.ALPHA: SoundEffect.ALPHA_WINS, Seat.INVESTIGATOR: SoundEffect.INVESTIGATOR_WINS}


class Clip(NamedTuple):
    """An animation, the position that it leads to, and its caption."""

    animation: motion.Animation
    position: PublicGame
    caption: Phrase
    known: PublicGame
    """The position whose clues have been dealt."""


def _new_clues(position: PublicGame) -> tuple[Clue, ...]:
    """What the last action taught, less what an earlier clue has said already."""
    news = learned(position)
    needless = superseded(clues(position)) if news else set()
    return tuple(clue for clue in news if clue not in needless)


class Animator:
    """A queue of clips, and the clock of the first."""

    def __init__(self, position: PublicGame, play: Callable[[SoundEffect], None]) -> None:
        self.position = position
        """Where the last clip leads."""
        self.time = 0.0
        self.dropped: Vector2 | None = None
        """Where a dragged card was let go, for the swap that is about to be queued."""
        self._clips: deque[Clip] = deque()
        self._play = play
        self._begun = False

    @property
    def clip(self) -> Clip | None:
        """What is being acted out now."""
        return self._clips[0] if self._clips else None

    def deal(self) -> None:
        """Lay the cards out."""
        self._clips.append(Clip(motion.DEAL, self.position, Phrase("caption.deal"), self.position))

    def cut_to(self, position: PublicGame) -> None:
        """Show a position at once."""
        self._clips.clear()
        self.position, self.time, self._begun = position, 0.0, False

    def lead_to(self, position: PublicGame) -> None:
        """Act out everything between the last position shown and a later one."""
        seen = self.position
        for step in position.history()[seen.number :]:
            first = len(seen.events) if step.number == seen.number else 0
            known = step.previous or step
            for index, event in list(enumerate(step.events))[first:]:
                animation = motion.animation_for(event, part_of(step, index).table, self.dropped)
                self._clips.append(Clip(animation, part_of(step, index + 1), tell(event), known))
            if step.number > seen.number and (news := _new_clues(step)):
                self._clips.append(Clip(motion.dealing(news), step, Phrase("caption.clue"), known))
        if position.outcome and not seen.outcome:
            wolves, known = position.suspects[0], position.previous or position
            animation = motion.reveal(wolves, _ENDINGS[position.outcome.winner])
            self._clips.append(Clip(animation, position, Phrase("caption.reveal"), known))
        self.position = position

    def update(self, milliseconds: float) -> None:
        """Let time pass. Each clip is seen from its start, however slow the last frame was."""
        if self._begun:
            self.time += milliseconds
        if self.clip and self.time >= self.clip.animation.length:
            self._clips.popleft()
            self.time, self._begun = 0.0, False
        if self.clip and not self._begun:
            self._begun = True
            if self.clip.animation.sound:
                self._play(self.clip.animation.sound)

    def skip(self) -> None:
        """Finish every clip now. The last one's sound is still heard."""
        unheard = [
            clip.animation.sound
            for clip in list(self._clips)[self._begun :]
            if clip.animation.sound
        ]
        if unheard:
            self._play(unheard[-1])
        self.cut_to(self.position)
