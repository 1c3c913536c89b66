"""A one-line text field. pygame_gui's has a single font, and shows no input method's syllables."""

from contextlib import suppress

import pygame
from pygame import Event, Rect, Surface

from engine.text import printable
from game.look import palette, shapes
from game.look.metrics import Metrics
from game.look.text import Style, text_width, typeset
from game.ui import keys
from game.ui.line import TypedLine

_TEXT = Style(21)
_COUNT = Style(15, palette.SALMON)
_WELL, _RIM, _SELECTION = "#0f0c18", "#8f7f66", "#5d4a8c"
_BLINK = 0.55
_REPEAT_AFTER, _REPEAT_EVERY = 0.45, 0.035
_MOVES = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}
_ERASES = {pygame.K_BACKSPACE: -1, pygame.K_DELETE: 1}


class Entry:
    """Outlives the frame, so a new size or language leaves its cursor where it was."""

    def __init__(self, text: str, limit: int, *, focused: bool = False) -> None:
        self.line = TypedLine(text, limit)
        self.focused = focused
        self.composing = ""
        """The syllables that an input method has not yet turned into text."""
        self.caret = Rect()
        """Where the cursor was last drawn."""
        self._metrics = Metrics(1)
        self._left = self._scrolled = 0
        self._idle = 0.0
        self._repeating: tuple[Event, float] | None = None

    def set_focus(self, *, focused: bool) -> None:
        """Gain or lose the cursor."""
        if focused != self.focused:
            self.focused, self.composing, self._idle = focused, "", 0.0
            self.line.move(len(self.line.text))

    def commit(self, text: str) -> None:
        """Take text from the keyboard or an input method."""
        self.composing, self._idle = "", 0.0
        self.line.insert(text)

    def compose(self, syllables: str) -> None:
        """Show what an input method has so far."""
        self.composing, self._idle = printable(syllables), 0.0

    def point_at(self, x: int, *, select: bool) -> None:
        """Put the cursor at the gap nearest to the mouse."""
        line, self._idle = self.line, 0.0
        gap = min(line.stops(), key=lambda stop: abs(self._x(line.text[:stop]) - x))
        line.move(gap, select=select)

    def press(self, event: Event) -> None:
        """Act on a key. While syllables are being composed, the keys are the input method's."""
        self._repeating, self._idle = None, 0.0
        if self.composing:
            return
        line, key, shift = self.line, keys.editing(event), bool(event.mod & pygame.KMOD_SHIFT)
        word = bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_ALT))
        if key in _MOVES and line.selected and not shift:
            line.move(line.span[key == pygame.K_RIGHT])
        elif key in _MOVES:
            line.move(line.beside(_MOVES[key], word=word), select=shift)
        elif key in _ERASES:
            if not line.selected:
                line.move(line.beside(_ERASES[key], word=word), select=True)
            line.insert("")
        elif key in (pygame.K_HOME, pygame.K_END):
            line.move(0 if key == pygame.K_HOME else len(line.text), select=shift)
        elif key == pygame.K_INSERT and shift:
            self._command(pygame.K_v)
        elif keys.is_command(event):
            self._command(keys.character(event))
        if key in _MOVES or key in _ERASES:
            self._repeating = event, _REPEAT_AFTER

    def _command(self, key: int) -> None:
        line = self.line
        # Another program may be holding the clipboard, or have left something else in it.
        with suppress(pygame.error, UnicodeError):
            if key == pygame.K_a:
                line.select_all()
            elif key == pygame.K_v and (text := pygame.scrap.get_text()):
                line.insert(text.strip())
            elif key in (pygame.K_c, pygame.K_x, pygame.K_INSERT) and line.selected:
                pygame.scrap.put_text(line.selected)
                if key == pygame.K_x:
                    line.insert("")

    def update(self, seconds: float) -> bool:
        """Blink, and repeat a held key. Returns whether the field must be drawn again."""
        lit = self._lit
        self._idle += seconds
        # pygame's own repeat would also repeat Enter and Escape, into the next scene.
        if self._repeating and pygame.key.get_pressed()[self._repeating[0].key]:
            event, wait = self._repeating
            if seconds >= wait:
                self.press(event)
            self._repeating = event, _REPEAT_EVERY if seconds >= wait else wait - seconds
            return True
        self._repeating = None
        return self._lit != lit

    @property
    def _lit(self) -> bool:
        return self.focused and self._idle % (2 * _BLINK) < _BLINK

    def _x(self, before: str) -> int:
        return self._left + text_width(self._metrics, before, _TEXT)

    def draw(self, surface: Surface, metrics: Metrics, rect: Rect) -> None:
        """Draw the field. A full one shows its limit, since it will take no more."""
        line, self._metrics = self.line, metrics
        rim = palette.GOLD if self.focused else _RIM
        surface.blit(shapes.box(rect.size, metrics.px(6), _WELL, rim, metrics.line(1.5)), rect)
        room = rect.inflate(metrics.size(-24, -6))
        if self.focused and len(line.text) == line.limit:
            count = typeset(metrics, f"{line.limit}/{line.limit}", _COUNT)
            surface.blit(count, count.get_rect(midright=room.midright))
            room.width -= count.width + metrics.px(8)
        outer = surface.get_clip()
        surface.set_clip(room.clip(outer))
        try:
            self._draw_line(surface, room)
        finally:
            surface.set_clip(outer)

    def _draw_line(self, surface: Surface, room: Rect) -> None:
        line, metrics, thickness = self.line, self._metrics, self._metrics.line(2)
        before = line.text[: line.cursor]
        words = typeset(metrics, before + self.composing + line.text[line.cursor :], _TEXT)
        reach = text_width(metrics, before + self.composing, _TEXT) if self.focused else 0
        visible = room.width - thickness
        furthest = min(reach, words.width - visible)
        self._scrolled = max(0, reach - visible, min(self._scrolled, furthest))
        self._left = room.left - self._scrolled
        place = words.get_rect(midleft=(self._left, room.centery))
        self.caret = Rect(self._left + reach, place.top, thickness, place.height)
        if line.selected and not self.composing:
            start, end = (self._x(line.text[:stop]) for stop in line.span)
            pygame.draw.rect(surface, _SELECTION, (start, place.top, end - start, place.height))
        surface.blit(words, place)
        if self.composing:
            start, y = self._x(before), place.bottom - 1
            pygame.draw.line(surface, palette.GOLD, (start, y), (self.caret.x, y), thickness)
        if self._lit:
            surface.fill(palette.GOLD, self.caret)
