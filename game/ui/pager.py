"""A long list, shown a page at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from game.ui.buttons import Button

T = TypeVar("T")


class Pager:
    """Remembers the page. If the list shrinks from under it, the last page is shown.

    >>> pager = Pager(2)
    >>> pager.turn_to(4)
    >>> pager.shown("abcde"), pager.shown("abcd")
    ('e', 'cd')
    """

    def __init__(self, size: int, on_turn: Callable[[], object] = lambda: None) -> None:
        self._size, self._on_turn, self._index = size, on_turn, 0

    def turn_to(self, index: int) -> None:
        """Show the page that holds this item."""
        self._index = index
        self._on_turn()

    def shown(self, items: Sequence[T]) -> Sequence[T]:
        """The items on the page."""
        first = self._first(len(items))
        return items[first : first + self._size]

    def buttons(self, count: int) -> list[Button]:
        """The buttons that turn the pages of so many items. One page needs none."""
        if count <= self._size:
            return []
        before, after = (self._first(count) + step for step in (-self._size, self._size))
        return [
            Button("previous_page", partial(self.turn_to, before), enabled=before >= 0),
            Button("next_page", partial(self.turn_to, after), enabled=after < count),
        ]

    def _first(self, count: int) -> int:
        return min(self._index, max(0, count - 1)) // self._size * self._size
