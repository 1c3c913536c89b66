"""All that stays put during an animation, drawn once for each clip."""

from collections.abc import Callable

from pygame import Surface


class FrameCache:
    """Two pictures, used by turns: this clip's, and the last one's to fade from."""

    def __init__(self) -> None:
        self._pictures: list[Surface] = []
        self._subject: object = None
        self._night: list[bool | None] = [None, None]

    def forget(self) -> None:
        """The table is at rest, so the next clip follows no other."""
        self._subject, self._night = None, [None, None]

    def draw(
        self,
        surface: Surface,
        subject: object,
        paint: Callable[[Surface, bool], None],
        *,
        night: bool,
        arrived: float,
    ) -> None:
        """Draw `subject`, which is `arrived` of the way from the other light into its own."""
        if not self._pictures or self._pictures[0].size != surface.size:
            self._pictures = [Surface(surface.size), Surface(surface.size)]
            for picture in self._pictures:
                picture.blit(surface)  # Memory is slow the first time that it is written.
            self.forget()
        if subject != self._subject:
            self._pictures.reverse()
            self._subject, self._night = subject, [night, self._night[0]]
            paint(self._pictures[0], night)
        now, before = self._pictures
        # Blending at full strength takes SDL ten times as long as at any other.
        if (opacity := round(255 * arrived)) < 255:
            if self._night[1] in (None, night):
                self._night[1] = not night
                paint(before, not night)
            surface.blit(before)
            now.set_alpha(opacity)
        surface.blit(now)
        now.set_alpha(None)
