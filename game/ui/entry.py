"""pygame_gui's one-line text field, made fit for Chinese input methods."""

import pygame
from pygame import Event, Rect, Surface
from pygame_gui import UIManager
from pygame_gui.elements import UITextEntryLine

from game.look import palette
from game.look.metrics import Metrics
from game.look.text import Style, printable, typeset


class Entry(UITextEntryLine):
    """A field that shows the syllables being composed, which pygame_gui's own ignores."""

    def __init__(
        self, manager: UIManager, metrics: Metrics, rect: Rect, text: str, limit: int
    ) -> None:
        super().__init__(rect, manager)
        self.metrics = metrics
        self.composing = ""
        self.set_text_length_limit(limit)
        self.set_forbidden_characters([chr(code) for code in range(32)])
        self.set_text(printable(text)[:limit])

    def focus(self) -> None:
        super().focus()  # type: ignore[no-untyped-call]
        pygame.key.start_text_input()
        # The list of candidates opens beside this rectangle, which SDL wants in points.
        pygame.key.set_text_input_rect(
            Rect([round(side / self.metrics.density) for side in self.rect])
        )

    def unfocus(self) -> None:
        super().unfocus()  # type: ignore[no-untyped-call]
        self.composing = ""
        # Or else an input method would swallow the game's hotkeys.
        pygame.key.stop_text_input()

    def process_event(self, event: Event) -> bool:
        if self.is_focused and event.type == pygame.TEXTEDITING:
            self.composing = printable(event.text)
            return True
        if event.type == pygame.TEXTINPUT:
            self.composing = ""
            event = Event(pygame.TEXTINPUT, text=printable(event.text))
        if self.composing and event.type == pygame.KEYDOWN:
            return True
        return super().process_event(event)

    def draw_composition(self, surface: Surface) -> None:
        """Draw the uncommitted syllables, underlined, at the cursor."""
        if not self.composing or self.font is None:
            return
        syllables = typeset(self.metrics, self.composing, Style(20, palette.INK))
        before = self.font.size(self.text[: self.edit_position])[0] + self.metrics.px(12)
        place = syllables.get_rect(midleft=(self.rect.left + before, self.rect.centery))
        place.right = min(place.right, round(self.rect.right) - self.metrics.px(6))
        surface.fill(palette.PAPER, place)
        surface.blit(syllables, place)
        surface.fill(palette.INK, (place.left, place.bottom - 2, place.width, 2))
