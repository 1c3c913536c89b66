"""The AI's characters, one for each seat and level, and when they speak."""

from typing import NamedTuple

from pygame import Surface

from engine import Happening, Phrase, PublicGame, Seat
from engine.ai import Level
from game.look import art, palette
from game.look.metrics import Metrics

# The lines for the first, second... event of a kind. After those, a character lets it pass.
_CUES = {
    Happening.OMEN: ("hello",),
    Happening.KILLED: ("kill", "kill_again"),
    Happening.PEACE: ("peace",),
    Happening.VOTE_CALLED: ("vote",),
    Happening.FAILED: ("failed",),
    Happening.ASKED: ("question",),
}


class Character(NamedTuple):
    """The AI of one level, in one seat."""

    seat: Seat
    level: Level

    @property
    def name(self) -> Phrase:
        """What it is called."""
        return self.line("name")

    @property
    def about(self) -> Phrase:
        """Who it is, in a sentence."""
        return self.line("about")

    @property
    def portrait(self) -> str:
        """What to give `art.portrait` or `art.head`."""
        return f"opponents/{self.seat}-{self.level}"

    def head(self, metrics: Metrics, size: float) -> Surface:
        """Its face in a round frame."""
        return art.head(self.portrait, metrics.px(size), palette.SEAT[self.seat])

    def line(self, cue: str, **details: object) -> Phrase:
        """One of its texts."""
        return Phrase(f"character.{self.seat}.{self.level}.{cue}", **details)

    def last_word(self, winner: Seat) -> Phrase:
        """What it says when the game is over."""
        return self.line("won" if winner is self.seat else "lost")

    def remarks(self, public: PublicGame) -> list[Phrase]:
        """All that it has said in a game so far. It reads only the events that both players saw."""
        unsaid = {kind: list(cues) for kind, cues in _CUES.items()}
        return [
            self.line(unsaid[event.kind].pop(0), card=event.cards[:1])
            for position in public.history()
            for event in position.events
            if unsaid.get(event.kind)
        ]
