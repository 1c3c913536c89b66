"""Feeds the app its events and its time, and draws when something has changed."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import pygame
from pygame import Event, Surface

from game import failure
from game.app import App
from game.preloader import Preloader
from game.scenes import routes
from game.spot_log import SpotLog
from game.ui import keys

_LIVELY = 60
_DOZING = 12
_STAYS_LIVELY = 1.0
# A slow frame must not use up the guard against a double click, nor swallow an animation.
_LONGEST_STEP = 0.1
_RESIZE_SETTLES = 0.15
_ERRORS_IN_A_ROW = 3
_MOUSE_BUTTONS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_WHEEL_BUTTONS = (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN)
_INPUT = (*_MOUSE_BUTTONS, pygame.MOUSEWHEEL, pygame.KEYDOWN, pygame.TEXTINPUT, pygame.TEXTEDITING)


class Loop:
    """Time reaches the app only through `step`, so a test can run it as fast as it likes."""

    def __init__(self, app: App) -> None:
        self.app = app
        self._resizing: tuple[Surface, float] | None = None
        self._errors = 0
        self._drawn = False
        self._just_pressed = False
        self._preloader: Preloader | None = None

    def run(self) -> None:
        """Step until the player quits: 60 times a second when anything moves, and else dozing."""
        app, clock = self.app, pygame.Clock()
        quiet, seconds = 0.0, 0.0
        self._preloader = Preloader(app)
        spot_log = SpotLog.if_asked_for(app)
        while app.running:
            events = pygame.event.get()
            self.step_safely(events, min(seconds, _LONGEST_STEP))
            seen = app.running and not (self._errors or app.display.minimised)
            if spot_log and seen:
                spot_log.note(events)
            moving = seen and (app.stack.top.busy or app.stack.top.stirring)
            quiet = 0.0 if events or moving else quiet + seconds
            seconds = clock.tick(_LIVELY if quiet < _STAYS_LIVELY else _DOZING) / 1000

    def step_safely(self, events: list[Event], seconds: float) -> None:
        """Step. An error is logged and leads to the title, and never ends the program."""
        try:
            self.step(events, seconds)
        except Exception as error:
            self._errors += 1
            if self._errors == _ERRORS_IN_A_ROW and not self._drawn:
                raise  # Not one frame has been drawn: the game has failed to start.
            if self._errors <= _ERRORS_IN_A_ROW:
                self._recover(error)
            if any(event.type == pygame.QUIT for event in events):
                self.app.quit()
        else:
            self._errors = 0

    def _recover(self, error: Exception) -> None:
        app, self._resizing = self.app, None
        text = app.report(error)
        # If this fails too, so does the next step, which is counted and logged.
        with suppress(Exception):
            routes.home(app)
            routes.tell(app, "error.title", text)
        if self._errors == _ERRORS_IN_A_ROW:
            # Our own dialog cannot be drawn, so use the system's.
            failure.show(app.metrics.say("error.title"), app.metrics.say(text))

    def step(self, events: Iterable[Event], seconds: float) -> None:
        """Let time pass, act on events, and draw if need be."""
        app = self.app
        if not self._drawn:
            self._preload()
            app.draw()
            app.display.flip()
            self._drawn = app.stack.stale = True
        app.update(seconds)
        self._just_pressed = False
        for event in events:
            self._handle(event)
        if (entry := app.controls.typing) and entry.update(seconds):
            self._pass_on_text()
            app.stack.stale = True
        if not (app.display.minimised or self._stretch(seconds)):
            self._show(seconds)
        entry = app.controls.typing
        app.display.take_text_at(entry.caret if entry else None)

    def _show(self, seconds: float) -> None:
        app, stack = self.app, self.app.stack
        drifted = app.settings.lively and app.display.focused and stack.life.update(seconds)
        if self._due():
            app.draw()
            app.display.flip()
            app.speaker.ambience(stack.setting.ambience)
        elif drifted and not stack.stale and stack.life.move(app.display.surface, stack.top.life):
            app.display.flip()

    def _due(self) -> bool:
        """Whether to draw now. After a wait for pictures, the window's news comes first."""
        return self.app.stack.stale and not self._preload()

    def _preload(self) -> bool:
        """Returns whether there was a wait. If only stepped, a loop draws pictures as needed."""
        return self._preloader is not None and self._preloader.prepare()

    def _stretch(self, seconds: float) -> bool:
        """While the window is being resized, stretch the old picture: new art is slow to draw."""
        app, surface = self.app, self.app.display.surface
        if self._resizing is None:
            if (surface.size, app.display.density) == (app.size, app.metrics.density):
                return False
            app.controls.let_go()
            self._resizing = Surface(app.size), _RESIZE_SETTLES
            app.stack.draw(self._resizing[0], app.metrics)
        picture, left = self._resizing
        if left > 0:
            self._resizing, app.stack.stale = (picture, left - seconds), True
            surface.blit(pygame.transform.scale(picture, surface.size))
            app.display.flip()
        else:
            self._resizing = None
            app.display.settle()
            app.fit_window()
        return self._resizing is not None

    def _handle(self, event: Event) -> None:
        app = self.app
        app.display.follow(event)
        match event.type:
            case pygame.QUIT:
                routes.quit_game(app)
            case pygame.WINDOWSIZECHANGED if self._resizing:
                self._resizing = self._resizing[0], _RESIZE_SETTLES
            case pygame.WINDOWFOCUSLOST | pygame.WINDOWMINIMIZED | pygame.WINDOWHIDDEN:
                # The button will come up, and the syllables be dropped, without our hearing of it.
                app.controls.let_go()
                app.controls.handle(Event(pygame.TEXTEDITING, text=""))
                app.stack.stale = True
            case pygame.WINDOWRESTORED | pygame.WINDOWMAXIMIZED | pygame.WINDOWEXPOSED:
                app.stack.stale = True
            case pygame.AUDIODEVICEADDED | pygame.AUDIODEVICEREMOVED:
                app.speaker.on_device(event)
            case pygame.KEYUP if app.controls.holding:
                app.controls.holding, app.stack.stale = None, True
            case pygame.DROPFILE:
                routes.open_file(app, Path(event.file))
            case pygame.MOUSEMOTION:
                if not event.dict.get("buttons", (True,))[0]:
                    app.stack.stale |= app.controls.let_go()
                app.stack.stale |= app.controls.move_to(app.display.to_pixels(event.pos))
            case kind if kind in _MOUSE_BUTTONS and app.display.surface.size != app.size:
                app.controls.let_go()  # The stretched picture is not where its spots are.
            case kind if kind in _MOUSE_BUTTONS and event.button in _WHEEL_BUTTONS:
                pass  # pygame tells of the wheel twice.
            case kind if kind in _INPUT:
                self._input(event)

    def _input(self, event: Event) -> None:
        app = self.app
        if self._preload():
            return
        # Input must meet the spots of the present state, even if several events come at once.
        if app.stack.stale and not (self._just_pressed and event.type == pygame.MOUSEBUTTONUP):
            app.draw()
        self._just_pressed, app.stack.stale = event.type == pygame.MOUSEBUTTONDOWN, True
        if event.type in _MOUSE_BUTTONS:
            self._click(event)
        elif event.type == pygame.KEYDOWN:
            self._key(event)
        else:
            app.controls.handle(event)
        self._pass_on_text()

    def _pass_on_text(self) -> None:
        for key, entry in list(self.app.controls.page.entries.items()):
            self.app.stack.top.on_text(key, entry.line.text)

    def _click(self, event: Event) -> None:
        app, scene = self.app, self.app.stack.top
        event = Event(event.type, event.dict | {"pos": app.display.to_pixels(event.pos)})
        pressed = event.type == pygame.MOUSEBUTTONDOWN
        # Another button cancels a drag, and does no more.
        if pressed and app.controls.let_go() and event.button != pygame.BUTTON_LEFT:
            return
        app.controls.move_to(event.pos)
        if pressed and event.button <= pygame.BUTTON_RIGHT and self._spent_on_skipping():
            return
        if not app.controls.handle(event):
            scene.cancel()

    def _spent_on_skipping(self) -> bool:
        scene = self.app.stack.top
        if not scene.busy:
            return False
        scene.skip()
        if scene.clicks_through:
            self.app.draw()
            self.app.stack.stale = True
        return not scene.clicks_through

    def _key(self, event: Event) -> None:
        app, scene = self.app, self.app.stack.top
        if keys.for_the_system(event):
            app.controls.handle(event)  # A text field has shortcuts of its own.
        elif app.controls.let_go() and event.key == pygame.K_ESCAPE:
            return  # Any key ends a drag, and that is all that Escape is meant for.
        elif event.key == pygame.K_F11:
            app.change(full_screen=not app.settings.full_screen)
        elif event.key == pygame.K_F2:
            app.switch_language()
        elif event.key == pygame.K_F1:
            routes.toggle_help(app)
        elif self._spent_on_skipping():
            return
        elif not app.controls.handle(event) and event.key == pygame.K_ESCAPE:
            scene.back()
