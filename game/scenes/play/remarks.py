"""What an AI's character says at the table, in a bubble beside its face."""

import pygame
from pygame import Surface

from engine import Phrase, Seat
from game.look import art, palette, shapes
from game.look.cache import cached
from game.look.fonts import Lettering
from game.look.metrics import Metrics
from game.look.text import Style, typeset
from game.scenes.parts.tabletop import Tabletop
from game.scenes.scene import ScenePart
from game.table.characters import Character
from game.table.layout import layout_for
from game.ui.page import Page

_SECONDS = 3.6
_FIRST_FRAME = 20
_TAIL = 12


@cached(2)
def speech(metrics: Metrics, text: str, size: float, width: int, height: int = 0) -> Surface:
    """A bubble with its tail on the left, within `width`. Given a `height`, it fills that box."""
    tail, line, pad = metrics.px(_TAIL), metrics.line(2), metrics.px(12)
    words = typeset(metrics, text, Style(size, palette.INK, Lettering.BOLD), width - tail - 2 * pad)
    across = width - tail if height else words.width + 2 * pad
    body = across, max(words.height + pad, 4 * tail, height)
    picture = Surface((tail + body[0], body[1]), pygame.SRCALPHA)
    place = picture.blit(shapes.box(body, pad, palette.TEXT, palette.INK, line), (tail, 0))
    point = f'<path d="M{tail + 2 * line} 0L0 {tail}l{tail + 2 * line} {tail}z" fill="url(#fill)"/>'
    tip = shapes.drawing((tail + 2 * line, 2 * tail), point, palette.TEXT)
    picture.blit(tip, tip.get_rect(centery=place.centery))
    art.stamp(picture, words, place.center)
    return picture


class Remarks(ScenePart):
    """Follows the table as it is acted out. No click waits for a remark."""

    def __init__(self, table: Tabletop) -> None:
        self._table, self._position = table, table.position
        players = table.view.players.items()
        self._cast = [Character(seat, player.level) for seat, player in players if player.level]
        self._said = {each: len(each.remarks(self._position)) for each in self._cast}
        self._saying: dict[Seat, Phrase] = {}
        self._seconds_left = 0.0

    def preload(self, metrics: Metrics, size: tuple[int, int]) -> None:
        for character in self._cast:
            character.head(metrics, 64)

    def update(self, seconds: float) -> bool:
        before = dict(self._saying)
        self._seconds_left -= seconds
        if self._seconds_left <= 0:
            self._saying.clear()
        # A clip's first frame has enough to do.
        starting = self._table.busy and self._table.animator.time < _FIRST_FRAME
        if self._table.position is not self._position and not starting:
            self._position = self._table.position
            self._listen()
        return self._saying != before

    def _listen(self) -> None:
        whole = self._table.view.public
        if whole.outcome and self._position.number == whole.number:
            self._saying.clear()  # The end screen has its last word.
            return
        for character in self._cast:
            remarks = character.remarks(self._position)
            if len(remarks) > self._said[character]:
                self._saying[character.seat], self._seconds_left = remarks[-1], _SECONDS
            elif len(remarks) < self._said[character]:  # What it spoke of was taken back.
                self._saying.pop(character.seat, None)
            self._said[character] = len(remarks)

    def draw(self, page: Page) -> None:
        metrics, pointed = page.metrics, page.spots.get(page.pointed)
        for seat, words in self._saying.items():
            tray = layout_for(metrics, page.surface.size).trays[seat]
            room = metrics.within(tray, left=68, right=6, top=6, height=76)
            # It gives way to a player who wants to see the tokens under it.
            if not (pointed and pointed.rect.colliderect(room)):
                bubble = speech(metrics, metrics.say(words), 21, *room.size)
                page.surface.blit(bubble, room)
