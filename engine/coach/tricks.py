"""What the Alpha got away with, which shows only once the wolves are known."""

from enum import StrEnum

from engine import Game, Happening, Pair, Phrase, PublicGame, Seat, Verb
from engine.rules.outlook import attackers, prey
from engine.rules.questions import pending_question


class Trick(StrEnum):
    """A choice that the Alpha made in order to mislead."""

    LIE = "lie"
    BLUFFED_PEACE = "bluffed_peace"
    SACRIFICE = "sacrifice"

    @property
    def phrase(self) -> Phrase:
        """A label of a few words."""
        return Phrase(f"trick.{self}")


def tricks_of(game: Game) -> dict[int, Trick]:
    """The tricks of a game, by the number (from 1) of their action."""
    return {
        position.number: trick
        for position in game.public.history()
        if (trick := _trick(position, game.wolves))
    }


def _trick(position: PublicGame, wolves: Pair) -> Trick | None:
    if not (position.previous and position.action):
        return None
    table, verb = position.previous.table, position.action.verb
    if verb in (Verb.YES, Verb.NO):
        lied = pending_question(table).truth(wolves) != (verb is Verb.YES)
        return Trick.LIE if lied else None
    if verb is Verb.PEACE:
        return Trick.BLUFFED_PEACE if prey(attackers(table, piping=False), wolves) else None
    for event in position.events:
        # A vote that no wolf took part in had to pass, so that wolf was lost and not given.
        given = event.kind in (Happening.KILLED, Happening.SHOT) or (
            event.kind is Happening.VOTED_OUT and set(wolves) <= set(table.pending_cards)
        )
        if given and event.seat is Seat.ALPHA and event.cards[0] in wolves:
            return Trick.SACRIFICE
    return None
