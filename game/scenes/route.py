"""A way to a scene: mypy checks its arguments, and its module is loaded when it is first taken."""

from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name
from typing import Concatenate, Generic, ParamSpec

from game.app import App
from game.scenes.scene import Scene
from game.ui.buttons import Button, Tone

P = ParamSpec("P")


class LazyName:
    """A dotted name that is imported only when it is called.

    >>> LazyName("os").path.basename("decks/mine.toml")
    'mine.toml'
    """

    def __init__(self, dotted: str) -> None:
        self.dotted = dotted

    def __getattr__(self, name: str) -> "LazyName":
        return LazyName(f"{self.dotted}.{name}")

    def __call__(self, *arguments: object, **options: object) -> object:
        return resolve_name(self.dotted)(*arguments, **options)


class Route(Generic[P]):
    """Takes the same arguments as the scene's constructor."""

    def __init__(self, build: Callable[Concatenate[App, P], Scene]) -> None:
        self.build = build

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name.lower()

    def go(self, app: App, *arguments: P.args, **options: P.kwargs) -> None:
        """Show it in place of every other scene."""
        app.stack.go(self.build(app, *arguments, **options))

    def open(self, app: App, *arguments: P.args, **options: P.kwargs) -> None:
        """Lay it over the present scene."""
        app.stack.open(self.build(app, *arguments, **options))

    def button(self: "Route[[]]", app: App, tone: Tone = Tone.PLAIN) -> Button:
        """A button that opens it. The key is the route's name in lower case."""
        return Button(self._name, partial(self.open, app), tone=tone)
