"""Reasons that hold in either seat, for when a seat has none of its own."""

from engine import Action, Card, Phrase, Table, Verb
from engine.rules.grid import cells_in_reach
from engine.rules.legality import idle


def reason(table: Table, action: Action) -> Phrase:
    """What the action gains on the open table."""
    match action.verb, action.cards:
        case Verb.PLACE, _ if table.drawn and action.cell is not None:
            cells = cells_in_reach(table.deck[table.drawn].reach, action.cell)
            return Phrase("hint.place", card=table.drawn, count=len(cells))
        case Verb.SERVE, (source, target) if source is target:
            return Phrase("hint.serve_back", card=source)
        case Verb.SERVE, (source, target):
            return Phrase("hint.shift_marker", source=source, target=target)
        case Verb.LIFT, (source,):
            return Phrase("hint.shift_marker", source=source, target=table.pending_cards[0])
        case Verb.USE, (card,) if idle(table, card):
            return Phrase("hint.idle", card=card)
        case Verb.USE, (Card.PIPER,):
            return Phrase("hint.steal_pipe" if table.pipe else "hint.take_pipe")
        case Verb.USE, (Card.CHIEF,):
            return Phrase("hint.steal_badge" if table.badge else f"hint.badge.{table.whose_turn}")
        case Verb.USE, (Card.BARTENDER, *_) if table.rests:
            return Phrase("hint.bartender")
        case Verb.USE, (card, *_):
            return Phrase("hint.rest", card=card)
        case Verb.MOVE, _:
            return Phrase("hint.move")
        case Verb.PIPE, _:
            return Phrase("hint.pipe")
    raise ValueError(f"There is no reason for {action}.")
