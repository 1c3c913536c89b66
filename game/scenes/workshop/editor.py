"""What the workshop does to decks, apart from how it looks."""

from collections.abc import Callable, Hashable
from dataclasses import replace

from engine import Card, Deck, Face, Phrase, Problem
from game.app import App
from game.storage.decks import DEFAULT


class Editor:
    """Works on the deck last chosen, and saves every change at once, but for those of a gesture.

    A gesture, such as a word being typed or a stroke of the mouse, is undone whole.
    """

    def __init__(self, app: App) -> None:
        self._app, self._decks = app, app.storage.decks
        self.listed = self._decks.get(app.settings.deck)
        self.card = next(iter(Card))
        """The card being edited."""
        self.history: list[tuple[Card, Deck]] = []
        """For each change, the card being edited, and the deck as it was before."""
        self.deleted: str | None = None
        """The key of the deck that has just been deleted."""
        self.unsaved: Phrase | None = None
        """Why the disk refused the last change."""
        self.news: Phrase | None = None
        """What the last step did that the player may not expect."""
        self._gesture: Hashable = None

    def reload(self) -> bool:
        """Take up another choice of deck, or an edit by hand. Returns whether there was one."""
        old, self.listed = self.listed, self._decks.get(self._app.settings.deck)
        if self.listed != old:
            self.history.clear()
            self.deleted = self.news = self._gesture = None
        return self.listed != old

    def edit_deck(self, edit: Callable[[Deck], Deck], gesture: Hashable = None) -> None:
        """Change the deck as its file is now. A change to one of ours goes into a copy."""
        self.reload()
        if not isinstance(deck := self.listed.content, Deck):
            return
        if self._store(deck, edit(deck), wait=gesture is None):
            if gesture is None or gesture != self._gesture:
                self.history.append((self.card, deck))
            self._gesture = gesture

    def edit_face(self, edit: Callable[[Face], Face], gesture: Hashable = None) -> None:
        """Change the card being edited."""
        self.edit_deck(lambda deck: deck.changed(self.card, edit(deck[self.card])), gesture)

    def give_reach_to_all(self) -> None:
        """Give every card the reach of the one being edited."""

        def edit(deck: Deck) -> Deck:
            reach = deck[self.card].reach
            return replace(deck, faces=tuple(replace(face, reach=reach) for face in deck.faces))

        self.edit_deck(edit)

    def undo(self) -> None:
        """Take back the last change, or the deletion."""
        self.reload()
        if deleted := self.deleted:
            self._app.attempt(lambda: self._show(self._decks.restore(deleted)))
        elif self.history and isinstance(deck := self.listed.content, Deck):
            self.card, before = self.history.pop()
            self._gesture = None
            self._store(deck, before)

    def new(self) -> None:
        self._add(DEFAULT, Phrase("workshop.new_name"))

    def copy(self) -> None:
        self._add(self.listed.key, Phrase("workshop.copy_name", name=self.listed.title))

    def rename(self, name: str) -> None:
        """Raises `Problem`."""
        self._choose(self._decks.rename(self.listed.key, name))

    def delete(self) -> None:
        def set_aside() -> None:
            deleted = self._decks.delete(self.listed.key)
            news = Phrase("workshop.deleted", name=self.listed.title)
            self._show(DEFAULT)
            self.deleted, self.news = deleted, news

        self._app.attempt(set_aside)

    def save(self) -> None:
        """Write what is not on the disk yet, or note why that cannot be done."""
        try:
            self._decks.flush()
            self.unsaved = None
        except Problem as problem:
            self.unsaved = problem.phrase

    def _add(self, key: str, name: Phrase) -> None:
        self._app.attempt(lambda: self._show(self._decks.copy(key, name.say(self._app.language))))

    def _store(self, deck: Deck, changed: Deck, *, wait: bool = True) -> bool:
        if changed == deck:
            return False
        if was_ours := self.listed.ours:
            self.copy()
        done = self._app.attempt(lambda: self._decks.change(self.listed.key, changed))
        self._choose(self.listed.key, wait=wait)
        if was_ours:
            self.news = Phrase("workshop.copied", name=self.listed.title)
        return done

    def _show(self, key: str) -> None:
        self.history.clear()
        self._gesture = None
        self._choose(key)

    def _choose(self, key: str, *, wait: bool = True) -> None:
        if key != self._app.settings.deck:
            self._app.change(deck=key)
        self.listed, self.deleted, self.news = self._decks.get(key), None, None
        if wait:  # Otherwise `Autosave` writes it within seconds, on its own thread.
            self.save()
