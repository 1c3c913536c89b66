"""What a question asks, whichever ability puts it."""

from dataclasses import dataclass

from engine.pieces import Card, Pair
from engine.rules.abilities import Topic
from engine.rules.actions import Action
from engine.rules.grid import touching
from engine.rules.table import Table


@dataclass(frozen=True)
class Question:
    """Is there a wolf among the cards covered?"""

    topic: Topic
    asked: Card
    """The villager who answers, and who may lie if a wolf."""
    covered: frozenset[Card]

    def truth(self, wolves: Pair) -> bool:
        return not self.covered.isdisjoint(wolves)

    def allows(self, wolves: Pair, *, yes: bool) -> bool:
        """Whether these wolves may give an answer."""
        return self.asked in wolves or self.truth(wolves) is yes


def question_of(table: Table, use: Action) -> Question:
    """The question that a whole use of an asking ability puts."""
    user, named = use.cards[0], use.cards[-1]
    ability = table.deck.abilities[user]
    if not ability.asks:
        raise ValueError(f"{use} asks nothing")

    def covers(card: Card) -> bool:
        match ability.topic:
            case Topic.NEIGHBOURS:
                return table.adjacent(card, named)
            case Topic.TOUCHING:
                return touching(table.cell(card), table.cell(named))
            case Topic.WOLF:
                return card is named
            case Topic.ATTACKERS:
                return table.reaches(card, named)
            case Topic.LINE:
                return use.line is not None and table.cell(card) in use.line.cells

    asked = named if ability.asks_target else user
    return Question(ability.topic, asked, frozenset(filter(covers, table.living)))


def pending_question(table: Table) -> Question:
    """The question that waits for its answer, or has just had it."""
    if table.pending is None:
        raise ValueError("no question is pending")
    return question_of(table, table.pending)
