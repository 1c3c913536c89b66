"""What a lesson may ask about the learner's choice, and the figures that its texts may quote."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from engine import Action, Card, Game
from engine.coach.clues import Claim, Clue, clues
from engine.rules import outlook
from game.session.session import Mark


@dataclass(frozen=True)
class Pick:
    """A choice that is no action: a click on a card, or a mark on its face in the notebook."""

    card: Card
    mark: Mark | None = None

    @property
    def cards(self) -> tuple[Card, ...]:
        return (self.card,)

    def __str__(self) -> str:
        return f"{self.mark.name.lower() if self.mark else 'card'} {self.card}"


@dataclass(frozen=True)
class Try:
    """A choice, and the game in which it is made."""

    game: Game
    choice: Action | Pick

    @cached_property
    def after(self) -> Game:
        return self.game.play(self.choice) if isinstance(self.choice, Action) else self.game

    @property
    def doubtful_voters(self) -> list[Card]:
        """Those of a vote's voters who could be wolves."""
        innocents = self.game.public.certain_innocents
        return [card for card in self.choice.cards[1:] if card not in innocents]

    def meets(self, condition: str) -> bool:
        """One of `CONDITIONS`, perhaps after "not"."""
        name = condition.removeprefix("not ")
        return CONDITIONS[name](self) == (name == condition)

    def figures(self) -> dict[str, object]:
        """What its feedback may quote about the choice."""
        if not (cards := self.choice.cards):
            return {}
        doubtful = self.doubtful_voters
        return {"card": cards[0], "last": cards[-1], "others": [*cards[1:]], "doubtful": doubtful}


def newest_clue(game: Game) -> Clue | None:
    """The latest from a kill, a vote or an answer, and not from the game merely going on."""
    told = (clue for clue in reversed(clues(game.public)) if clue.claim is not Claim.AT_MOST_ONE)
    return next(told, None)


def figures(game: Game) -> dict[str, object]:
    """What any text may quote about a position, or take as given."""
    table, clue = game.table, newest_clue(game)
    return {
        "omen": sorted(table.omens - table.dead),
        "reaching": sorted(outlook.threats(table)),
        "clue": sorted(clue.group if clue else ()),
        "accused": list(table.pending_cards[:1]),
        "voters": table.voters_needed,
        "trusted": sorted(card for card in table.living if card in game.public.certain_innocents),
        "winner": game.outcome and game.outcome.winner,
    }


def _threatened(game: Game) -> set[Card]:
    """The innocents who bear an omen in a wolf's reach."""
    return set(outlook.in_reach(game.table, game.wolves)) & game.table.omens - set(game.wolves)


CONDITIONS: dict[str, Callable[[Try], bool]] = {
    "reaches_omen": lambda tried: tried.choice.cards[0] in outlook.threats(tried.game.table),
    "none_reaches": lambda tried: not outlook.threats(tried.after.table),
    "one_reaches": lambda tried: len(outlook.threats(tried.after.table)) == 1,
    "threat": lambda tried: bool(_threatened(tried.after)),
    "two_threats": lambda tried: len(_threatened(tried.after)) == 2,
    "trusted_voters": lambda tried: not tried.doubtful_voters,
}
