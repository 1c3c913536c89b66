"""Keeps the window answering while a scene's slow pictures are drawn on another thread."""

import time
from concurrent.futures import Future, ThreadPoolExecutor, wait

import pygame
from pygame import Rect, Surface

from engine.memory import release_freed_memory
from game.app import App
from game.look import palette
from game.look.metrics import Metrics
from game.look.text import Style, typeset
from game.scenes import routes

_UNNOTICED_SECONDS = 0.03
_FRAME_SECONDS = 1 / 25
# Until then only a thin light runs along the top, so that a short wait flashes no notice.
_NOTICE_SECONDS = 0.6
_SWEEP_SECONDS = 1.2
# Aimed at the old picture, these must not land on the new one.
_DROPPED = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.KEYDOWN, pygame.TEXTINPUT)


class Preloader:
    """Fonts are not safe to share between threads, so no text is set here while the other works."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._ready: object = None

    def prepare(self) -> bool:
        """Get the scene's pictures ready, if it or the window has changed.

        Returns whether that took so long that the window may have changed again.
        """
        app = self._app
        scene, metrics, size = wanted = app.stack.setting, app.metrics, app.size
        if wanted == self._ready:
            return False
        self._ready = wanted
        words = typeset(metrics, metrics.say("preloading.notice"), Style(26))
        with ThreadPoolExecutor(1, "preload") as pool:
            work = pool.submit(scene.preload, metrics, size)
            if slow := not wait([work], _UNNOTICED_SECONDS).done:
                self._keep_answering(work, metrics, words)
        work.result()
        release_freed_memory()
        return slow

    def _keep_answering(self, work: Future[None], metrics: Metrics, words: Surface) -> None:
        app, last_frame = self._app, self._app.display.surface.copy()
        app.controls.let_go()
        began = time.monotonic()
        while app.running and not work.done():
            pygame.event.clear(_DROPPED)
            if pygame.event.peek(pygame.QUIT):
                pygame.event.clear(pygame.QUIT)
                routes.quit_game(app)
            surface = app.display.surface
            surface.blit(pygame.transform.scale(last_frame, surface.size))
            _draw_light(surface, Rect(0, 0, surface.width, metrics.line(4)))
            if time.monotonic() - began > _NOTICE_SECONDS:
                _draw_notice(surface, metrics, words)
            app.display.flip()
            wait([work], _FRAME_SECONDS)
        if not app.running:
            app.display.window.hide()


def _draw_notice(surface: Surface, metrics: Metrics, words: Surface) -> None:
    margin, line = metrics.px(28), metrics.line(2)
    place = words.get_rect(center=surface.get_rect().center)
    plate = place.inflate(4 * margin, 2 * margin)
    surface.fill(palette.BRASS, plate.inflate(2 * line, 2 * line))
    surface.fill(palette.PANEL, plate)
    surface.blit(words, place)


def _draw_light(surface: Surface, track: Rect) -> None:
    along = time.monotonic() / _SWEEP_SECONDS % 1
    light = track.move_to(width=track.width // 3, right=track.left + along * track.width * 4 / 3)
    surface.fill(palette.GOLD, light.clip(track))
