"""Acts out, one at a time, the events that a viewer has not yet seen.

The game has always moved on already, so skipping any of it loses nothing.
"""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice

from pygame import Vector2
from pygame.math import lerp

from engine import Happening, Phrase, PublicGame
from engine.coach.clues import Clue, clues, learned, superseded
from engine.rules.events import DEATHS
from game.session.turns import part_of
from game.sound import SoundEffect
from game.table.animation import moments, motion
from game.table.animation.clip import Clip
from game.table.animation.easing import span
from game.table.narration import ANSWERS, tell

_TEACHING = (*DEATHS, *ANSWERS, Happening.FAILED)
_DIMMING = 180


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
        self._heard = 0
        self._last_gloom = 0.0

    @property
    def clip(self) -> Clip | None:
        """What is being acted out now."""
        return self._clips[0] if self._clips else None

    @property
    def gloom(self) -> float:
        """How far down the lights are. They stay down from one clip of a moment to the next."""
        now, *later = (clip.animation for clip in islice(self._clips, 2))
        fallen = lerp(self._last_gloom, now.gloom, span(self.time, 0, _DIMMING))
        if self.position.outcome or (later and later[0].gloom):
            return fallen
        return fallen * (1 - span(self.time, now.length - _DIMMING, _DIMMING))

    def deal(self) -> None:
        """Lay the cards out."""
        self._clips.append(Clip(motion.DEAL, self.position, Phrase("caption.deal"), self.position))

    def cut_to(self, position: PublicGame) -> None:
        """Show a position at once."""
        self._clips.clear()
        self.position, self.time, self._begun = position, 0.0, False
        self._heard, self._last_gloom = 0, 0.0

    def lead_to(self, position: PublicGame) -> None:
        """Act out everything between the last position shown and a later one."""
        seen = self.position
        for step in position.history()[seen.number :]:
            first = len(seen.events) if step.number == seen.number else 0
            news = _new_clues(step) if step.number > seen.number else ()
            self._clips.extend(self._clips_of(step, first, news))
        if position.outcome and not seen.outcome:
            animation = moments.unmasking(position.suspects[0], position.outcome.winner)
            known = position.previous or position
            self._clips.append(Clip(animation, position, Phrase("caption.reveal"), known))
        self.position = position

    def _clips_of(self, step: PublicGame, first: int, news: tuple[Clue, ...]) -> Iterator[Clip]:
        """An action's events from the `first` on. The last that can teach anything deals `news`."""
        known, events = step.previous or step, list(enumerate(step.events))
        teacher = max((index for index, event in events if event.kind in _TEACHING), default=None)
        if teacher is not None and teacher < first and not step.outcome:
            known = step  # Its clues were dealt before the turn was ended.
        for index, event in events[first:]:
            before = part_of(step, index)
            if build_up := moments.build_up(event.kind):
                yield Clip(build_up[0], before, build_up[1], known)
            animation = motion.animation_for(event, before.table, self.dropped)
            if dealing := news and index == teacher:
                animation = moments.with_clues(animation, event, news)
            yield Clip(animation, part_of(step, index + 1), tell(event), known)
            known = step if dealing else known

    def update(self, milliseconds: float) -> None:
        """Let time pass. Each clip is seen from its start, however slow the last frame was."""
        if self._begun:
            self.time += milliseconds
        if self.clip and self.time >= self.clip.animation.length:
            ended = self._clips.popleft().animation
            self._last_gloom = ended.gloom if self.clip and self.clip.animation.gloom else 0.0
            self.time, self._heard = 0.0, 0
        self._begun = self.clip is not None
        for time, sound in self.clip.animation.sounds[self._heard :] if self.clip else ():
            if time <= self.time:
                self._heard += 1
                self._play(sound)

    def skip(self) -> None:
        """Finish every clip now. The last event's sound is still heard."""
        sounds = [sound for clip in self._clips for _, sound in clip.animation.sounds]
        if unheard := [sound for sound in sounds[self._heard :] if sound is not SoundEffect.CLUE]:
            self._play(unheard[-1])
        self.cut_to(self.position)
