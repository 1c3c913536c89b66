"""The side of the end screen: the game's story, and the AI's last word."""

from pygame import Rect

from engine import Seat
from game.app import App
from game.look import art
from game.look.cache import forget
from game.look.metrics import Metrics
from game.scenes.play import story
from game.scenes.play.remarks import speech
from game.scenes.scene import ScenePart
from game.session.session import Session
from game.table.animation import sprites
from game.table.animation.easing import out_cubic, span
from game.table.characters import Character
from game.ui.page import Page

_GAP, _SPEAKER = 12, 104
_APART, _ARRIVAL = 300, 400
_TOLD = 4 * _APART + _ARRIVAL


class Epilogue(ScenePart):
    """The pictures arrive one by one. The buttons beside them work from the start."""

    def __init__(self, app: App, session: Session, winner: Seat) -> None:
        self._public, self._winner = session.game.public, winner
        players = session.players.items()
        cast = [Character(seat, player.level) for seat, player in players if player.level]
        self._speaker = max(cast, key=lambda each: each.seat is winner, default=None)
        self._speed = app.settings.animation_speed
        self._time = 0.0 if app.settings.lively else _TOLD

    @property
    def stirring(self) -> bool:
        return self._time < _TOLD

    def update(self, seconds: float) -> bool:
        if stirring := self.stirring:
            self._time += seconds * 1000 * self._speed
        return stirring

    def preload(self, metrics: Metrics, size: tuple[int, int]) -> None:
        story.panels(metrics, self._public)
        if self._speaker:
            self._speaker.head(metrics, _SPEAKER)

    def leave(self) -> None:
        forget(story.panels)

    def draw_beside(self, page: Page, left: int) -> None:
        """Draw it in the middle of what the window has to the right of `left`."""
        metrics, pictures = page.metrics, story.panels(page.metrics, self._public)
        across, down = metrics.size(*(side + _GAP for side in story.PANEL))
        spoken = metrics.px(_SPEAKER) if self._speaker else 0
        room = Rect(0, 0, 2 * across, -(-len(pictures) // 2) * down + spoken)
        room.center = (left + page.rect.right) // 2, page.rect.centery - metrics.px(22)
        for index, picture in enumerate(pictures):
            alone = index == len(pictures) - 1 and index % 2 == 0
            x = room.centerx + (0 if alone else (index % 2 - 0.5) * across)
            if arrived := out_cubic(span(self._time, index * _APART, _ARRIVAL)):
                y = room.top + (index // 2 + 0.5) * down + metrics.px(30) * (1 - arrived)
                art.stamp(page.surface, sprites.grown(picture, 1, arrived), (x, y))
        if self._speaker and self._time >= len(pictures) * _APART:
            head = self._speaker.head(metrics, _SPEAKER)
            place = page.surface.blit(head, head.get_rect(bottomleft=room.bottomleft))
            words = metrics.say(self._speaker.last_word(self._winner))
            bubble = speech(metrics, words, 25, room.right - place.right - metrics.px(110))
            page.surface.blit(bubble, bubble.get_rect(midleft=place.midright))
