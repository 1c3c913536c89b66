"""Gives the cards ids that follow from their faces, so that their own can decide nothing.

The nets never see an id, but ties have to be broken, and lists sampled, in some order.
"""

from dataclasses import replace
from functools import lru_cache

from engine import Action, Card, Deck, Game, Pair, PublicGame, pair
from engine.ai.net.traits import group_of
from engine.rules.abilities import Part
from engine.rules.deck import Face


class Renaming:
    """The cards in the order of their faces. Equal faces go in the order dealt or drawn."""

    def __init__(self, game: PublicGame | Game) -> None:
        public, deck = game.public, game.table.deck
        seen = [*(public.turned_up() or public.history()[0].table.board), *Card]
        order = sorted(Card, key=lambda card: (_sort_key(deck[card]), seen.index(card)))
        self._order = tuple(order)
        self._new = dict(zip(order, Card, strict=True))
        self._old = dict(zip(Card, order, strict=True))
        self.game = self._renamed(game)
        """The same game, which must still be in play, under the new ids."""

    def _renamed(self, game: PublicGame | Game) -> PublicGame | Game:
        if self._order == tuple(Card):
            return game
        start, *later = game.public.history()
        public = _started(start, self._order)
        for action, drawn in ((at.action, at.table.drawn) for at in later if at.action):
            public = _after(public, self.action(action), drawn and self._new[drawn])
        return Game(public, self.pair(game.wolves)) if isinstance(game, Game) else public

    def pair(self, wolves: Pair) -> Pair:
        return pair(*(self._new[card] for card in wolves))

    def action(self, action: Action) -> Action:
        return replace(action, cards=tuple(self._new[card] for card in action.cards))

    def restored(self, action: Action) -> Action:
        """An action under the game's own ids."""
        return replace(action, cards=tuple(self._old[card] for card in action.cards))


# These two are remembered so that a review, which asks about every position, replays a game once.
@lru_cache(maxsize=4)
def _started(start: PublicGame, order: tuple[Card, ...]) -> PublicGame:
    table, new = start.table, dict(zip(order, Card, strict=True))
    deck = Deck(tuple(table.deck[card] for card in order), table.deck.rules)
    if table.drawn:
        return PublicGame.drafted(deck, new[table.drawn])
    return PublicGame.dealt(deck, tuple(new[card] for card in table.board if card))


@lru_cache(maxsize=1024)
def _after(game: PublicGame, action: Action, drawn: Card | None) -> PublicGame:
    return game.continued(action, game.story_of(action, drawn))


def _sort_key(face: Face) -> tuple[object, ...]:
    parts = [face.ability[part] for part in Part]
    return group_of(face.ability), parts, sorted(face.colours), sorted(face.reach)
