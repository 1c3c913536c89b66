"""Works the real app by mouse and key events alone, in its own time. For tests and tools."""

import time
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from random import Random
from typing import cast

import pygame
from pygame import Event

from engine import Action, Card, Table, Verb
from engine.rules.legality import spreads_of
from engine.rules.questions import pending_question
from game.app import App
from game.display import Display
from game.loop import Loop
from game.scenes import routes
from game.scenes.parts.chooser import Chooser
from game.scenes.parts.open_table import SECRET, OpenTableChooser
from game.scenes.parts.tabletop import Tabletop
from game.scenes.scene import Scene
from game.session.turns import SECRET_VERBS
from game.sound import SoundEffect, Speaker
from game.storage import Storage
from game.table.view import View

Point = tuple[int, int]

_TIME_LIMIT = 60


def clicks_for(action: Action, table: Table) -> list[Hashable]:
    """The spots and cards to click for an action."""
    cards, verb = action.cards, action.verb
    swap = [cards[-2], ("arrow", table.cell(cards[-1]))] if len(cards) > 1 else []
    match verb:
        case Verb.PLACE:
            return [("cell", action.cell)]
        case Verb.MOVE:
            return [*swap]
        case Verb.USE:
            ability = table.deck.abilities[cards[0]]
            targets = [("lane", action.line)] if action.line else cards[1:]
            confirm = "shoot" if ability.kills and targets else None
            confirm = action.spread if len(spreads_of(ability)) > 1 else confirm
            chosen: Sequence[Hashable] = swap if ability.swaps and ability.neighbours else targets
            if ability.swaps and ability.swap.with_user:
                chosen = [card for card in cards if card is not cards[0]]
            return [cards[0], "use", *chosen, *([confirm] if confirm else [])]
        case Verb.KILL | Verb.VOTE:
            return [*cards, verb]
        case Verb.PIPE:
            return [verb, *cards]
        case Verb.YES | Verb.NO:
            return [f"{verb}_{pending_question(table).topic}"]
        case Verb.RESIGN:
            return ["menu", verb, verb]
    return [*cards] or [verb]


class Ear(Speaker):
    """A speaker that only notes what it was asked to play."""

    def __init__(self) -> None:
        super().__init__(0, 0)
        self.heard: list[SoundEffect] = []

    def play(self, effect: SoundEffect) -> None:
        self.heard.append(effect)

    def set_volumes(self, effects: float, ambience: float) -> None:
        """Stay silent."""


class ScaledDisplay(Display):
    """A window with more pixels than points, as on a high-density screen."""

    def __init__(self, size: Point, scale: float) -> None:
        super().__init__(size)
        self._pixels = pygame.Surface((round(size[0] * scale), round(size[1] * scale)))

    @property
    def surface(self) -> pygame.Surface:
        return self._pixels


class Robot:
    """Starts at the title. It finds things by the keys of their spots, and clicks their places.

    If it is not `painted`, all the drawing code still runs, but leaves the window's pixels alone.
    """

    def __init__(
        self,
        folder: Path,
        size: Point = (1024, 600),
        scale: float = 1,
        *,
        painted: bool = True,
        **settings: object,
    ) -> None:
        self.ear, self._painted = Ear(), painted
        self._awaited: object = None
        self._sleep = 0.0
        display = Display(size) if scale == 1 else ScaledDisplay(size, scale)
        self.app = App(Storage(folder), display, self.ear)
        self.loop = Loop(self.app)
        self.app.random = Random(0)
        self.app.change(**{"tutorial_offered": True, "language": "en"} | settings)
        routes.start(self.app)
        self.wait()

    def close(self) -> None:
        """Quit the game."""
        self.app.close()
        self.app.display.window.destroy()

    @property
    def scene(self) -> Scene:
        """The live scene."""
        return cast("Scene", self.app.stack.top)

    @property
    def table(self) -> Tabletop:
        """The live scene's table. Raises `ValueError` if it has none."""
        (table,) = (part for part in self.scene.parts if isinstance(part, Tabletop))
        return table

    @property
    def chooser(self) -> Chooser:
        """The part that turns clicks into an action. Raises `ValueError` if there is none."""
        (chooser,) = (part for part in self.scene.parts if isinstance(part, Chooser))
        return chooser

    @property
    def view(self) -> View:
        """What the table shows."""
        return self.table.view

    def send(self, *events: Event, seconds: float = 0.0) -> None:
        """One turn of the app's loop."""
        pygame.event.get()  # `clear` would never free the widgets that pygame_gui's events hold.
        if not self._painted:
            self.app.display.surface.set_clip((0, 0, 1, 1))
        self.loop.step(events, seconds)

    def wait(self, seconds: float = 1.0) -> None:
        """Let time pass in one step: enough, by default, for the guard against double clicks."""
        self.send(seconds=seconds)

    def until(self, condition: Callable[[], object], step: float = 0.7) -> None:
        """Let time pass until something holds. The AI's process works in real time."""
        deadline = time.monotonic() + _TIME_LIMIT
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(f"stuck in {type(self.scene).__name__}")
            if not self.scene.busy:
                self._let_the_ai_think()
            self.wait(step)

    def _let_the_ai_think(self) -> None:
        """The longer a job has taken, the longer the sleep: each look at it draws a frame."""
        if jobs := self.scene.jobs.running:
            self._sleep = min(1.5 * self._sleep, 0.1) if jobs == self._awaited else 0.005
            self._awaited = jobs
            time.sleep(self._sleep)

    def rest(self) -> None:
        """Wait for every animation, and then for the guard."""
        self.wait()
        self.until(lambda: not (self.scene.busy or self.app.controls.guard.blocking))

    def sees(self, key: Hashable) -> bool:
        """Whether a spot is on the page."""
        return key in self.app.controls.page.spots

    def place(self, target: Hashable) -> Point:
        """The middle of a spot or of a card, in points."""
        if isinstance(target, Card):
            target = ("cell", self.view.table.cell(target))
        x, y = self.app.controls.page.spots[target].rect.center
        scaling = self.app.display.scaling
        return round(x / scaling), round(y / scaling)

    def move(self, point: Point) -> None:
        """Move the mouse."""
        self.send(Event(pygame.MOUSEMOTION, pos=point))

    def point(self, target: Hashable) -> None:
        """Hover over a spot or a card."""
        self.move(self.place(target))

    def click_at(self, point: Point, button: int = pygame.BUTTON_LEFT) -> None:
        """Press and release at once."""
        kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
        self.send(*(Event(kind, pos=point, button=button) for kind in kinds))

    def click(self, *targets: Hashable) -> None:
        """Click spots or cards, one after another, as a patient person would."""
        for target in targets:
            self.rest()
            self.click_at(self.place(target))

    def choose(self, menu: Hashable, value: Hashable) -> None:
        """Click a row of a list, after opening its drop-down and scrolling to it if need be."""
        if self.sees(menu):
            self.click(menu)
        controls, key = self.app.controls, (menu, value)
        (rows,) = controls.page.lists
        for turns in (len(rows.item_list), *[-1] * len(rows.item_list)):
            if self.sees(key) and controls.page.spots[key].rect.height > 2:
                break
            self.send(Event(pygame.MOUSEWHEEL, x=0, y=turns))
        self.click(key)

    def drag(self, start: Point, end: Point) -> None:
        """Press in one place and release in another."""
        self.rest()
        self.send(Event(pygame.MOUSEBUTTONDOWN, pos=start, button=pygame.BUTTON_LEFT))
        self.move(end)
        self.send(Event(pygame.MOUSEBUTTONUP, pos=end, button=pygame.BUTTON_LEFT))

    def press(self, *keys: int, mod: int = 0) -> None:
        """Press keys."""
        for key in keys:
            self.send(Event(pygame.KEYDOWN, key=key, mod=mod, unicode=""))

    def type(self, text: str) -> None:
        """Commit text, as a keyboard or an input method does."""
        self.send(Event(pygame.TEXTINPUT, text=text))

    def resize(self, size: Point) -> None:
        """Resize the window, and wait for the picture to settle."""
        self.app.display.window.size = size
        self.wait()
        self.wait()

    def play(self, action: Action) -> None:
        """Make a decision by mouse."""
        self.rest()
        if self.sees(SECRET) and action.verb in SECRET_VERBS:
            self._give_in_secret(action)
            return
        self.click(*self.clicks(action))
        if self.sees("use_anyway"):
            self.click("use_anyway")

    def _give_in_secret(self, action: Action) -> None:
        """At an open table. Of several victims, all before the one meant are spared."""
        chooser, asked = cast("OpenTableChooser", self.chooser), self.view.public
        while self.view.public is asked:
            self.rest()
            kills = action.verb is Verb.KILL and action.cards[0] is chooser.victims[0]
            left = kills or action.verb in (Verb.PASS, Verb.YES)
            self.click_at(self.place(SECRET), pygame.BUTTON_LEFT if left else pygame.BUTTON_RIGHT)

    def clicks(self, action: Action) -> list[Hashable]:
        """What to click for an action."""
        return clicks_for(action, self.view.table)

    def through_curtains(self) -> None:
        """End a turn and pass every curtain, until somebody must decide or the game is over."""
        steps = ("end_turn", "take_seat", "ready", "open_cover")
        deadline = time.monotonic() + _TIME_LIMIT
        while time.monotonic() < deadline:
            self.rest()
            if step := next(filter(self.sees, steps), None):
                self.click(step)
            elif self.sees("rematch") or getattr(self.scene, "deciding", False):
                return
            else:
                self._let_the_ai_think()
        raise TimeoutError(f"stuck in {type(self.scene).__name__}")

    def picture(self, area: pygame.Rect | None = None) -> bytes:
        """The pixels in the window, or in a part of it."""
        if not self._painted:
            raise RuntimeError("this window is not painted: mark the test with `pixels`")
        surface = self.app.display.surface
        if area is None:
            return surface.get_buffer().raw
        return pygame.image.tobytes(surface.subsurface(area), "RGB")
