"""What a lesson may ask about the learner's choice, and the figures that its texts may quote."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from engine import Action, Card, Game, Pair, Phase, Seat, Table, Verb
from engine.coach import Trick, marks
from engine.coach.sequel import attackers, deaths_needed, prey, ruled_out
from engine.formats.abilitytext import write_ability
from engine.rules import outlook
from engine.rules.abilities import Effect
from engine.rules.legality import objection

# A question is a good one if it rules out this share of what the best would.
_NEARLY = 0.8


@dataclass(frozen=True)
class Pick:
    """A click in the notebook, on a face or on a pair's square."""

    cards: tuple[Card, ...]

    def __str__(self) -> str:
        return " ".join(["pair" if self.cards[1:] else "face", *self.cards])


@dataclass(frozen=True)
class Trial:
    """A choice, and the game in which it is made."""

    game: Game
    choice: Action | Pick

    @cached_property
    def after(self) -> Game:
        return self.game.play(self.choice) if isinstance(self.choice, Action) else self.game

    @property
    def card(self) -> Card:
        """The first that it names: a vote's target, say."""
        return self.choice.cards[0]

    @property
    def others(self) -> tuple[Card, ...]:
        return self.choice.cards[1:]

    def meets(self, condition: str) -> bool:
        """One of `CONDITIONS`, perhaps after "not"."""
        name = condition.removeprefix("not ")
        return CONDITIONS[name](self) == (name == condition)

    def figures(self) -> dict[str, object]:
        """What an answer's text may quote about the choice."""
        cards, public = self.choice.cards, self.game.public
        found: dict[str, object] = {
            "before": len(public.suspects),
            "eyes_before": len(outlook.threats(public.table)),
            "ruled_out": _ruled_out(self.game, self.choice),
        }
        if cards:
            doubtful = [card for card in cards[1:] if card not in public.certain_innocents]
            among = _among(self.game, cards[0])
            found |= {"card": cards[0], "last": cards[-1], "among": among, "doubtful": doubtful}
        return found


def figures(game: Game) -> dict[str, object]:
    """What any text may quote about a position."""
    table, suspects, attacks = game.table, game.public.suspects, _attacks(game.table)
    trusted = [card for card in table.living if card in game.public.certain_innocents]
    return {
        **{card: write_ability(card, table.deck[card].ability) for card in Card},
        "pairs": len(suspects),
        "omen": sorted(table.omens - table.dead),
        "dead": sorted(table.dead),
        "accused": list(table.pending_cards[:1]),
        "most": max(_among(game, card) for card in table.living),
        "certain": len(game.public.certain_wolves),
        "dead_resting": sum(rest.card in table.dead for rest in table.rests),
        "trusted": len(trusted),
        "voters": table.voters_needed,
        "eyes": len(outlook.threats(table)),
        "shields": len(_shieldable(table)),
        "killers": sum(bool(prey(attacks, wolves)) for wolves in suspects),
        # Only a lesson in the Alpha's seat may quote these.
        "hunters": len(_hunting(table, game.wolves)),
        "victims": len(_victims(table, game.wolves)),
        "wolves_alive": sum(wolf in table.living for wolf in game.wolves),
        "innocents_dead": outlook.innocents_dead(table, game.wolves),
        "deaths_needed": deaths_needed(table, game.wolves),
    }


def _attacks(table: Table) -> dict[Card, set[Card]]:
    return attackers(replace(table, phase=Phase.KILL), piping=False)


def _victims(table: Table, wolves: Pair) -> list[Card]:
    """The innocents whom the wolves could kill, as the cards lie."""
    return prey(_attacks(table), wolves)


def _hunting(table: Table, wolves: Pair) -> list[Card]:
    """The wolves who reach an innocent that can be killed."""
    victims = _victims(table, wolves)
    return [wolf for wolf in wolves if any(table.reaches(wolf, card) for card in victims)]


def _shieldable(table: Table) -> list[Card]:
    """The bearers of an omen whom the Guard could shield."""
    acting = replace(table, phase=Phase.ACTION)
    guards = [card for card, each in table.deck.abilities.items() if each.effect is Effect.SHIELD]
    shields = (Action(Verb.USE, (guard, card)) for guard in guards for card in table.omens)
    return [shield.cards[1] for shield in shields if not objection(acting, shield)]


def _among(game: Game, card: Card) -> int:
    return sum(card in wolves for wolves in game.public.suspects)


def _ruled_out(game: Game, choice: Action | Pick) -> int:
    return ruled_out(game.table, game.public.suspects, choice) if isinstance(choice, Action) else 0


def _even(trial: Trial) -> bool:
    return _ruled_out(trial.game, trial.choice) >= _NEARLY * _most_ruled_out(trial.game)


@lru_cache(maxsize=1)
def _most_ruled_out(game: Game) -> int:
    return max(_ruled_out(game, action) for action in game.legal())


def _likeliest(trial: Trial) -> bool:
    counts = {card: _among(trial.game, card) for card in trial.game.table.living}
    return counts.get(trial.card) == max(counts.values())


def _idle_swap(trial: Trial) -> bool:
    """A swap serves the Investigator if fewer cards then reach the omen, and the Alpha if more."""
    before, after, wolves = trial.game.table, trial.after.table, trial.game.wolves
    if before.board == after.board:
        return False
    gained = len(outlook.threats(after)) - len(outlook.threats(before))
    if before.to_move is Seat.INVESTIGATOR:
        return gained >= 0
    return (len(_hunting(after, wolves)) - len(_hunting(before, wolves)), gained) <= (0, 0)


CONDITIONS: dict[str, Callable[[Trial], bool]] = {
    # About what the choice does.
    "threat": lambda t: bool(_hunting(t.after.table, t.game.wolves)),
    "both_reach": lambda t: len(_hunting(t.after.table, t.game.wolves)) == len(t.game.wolves),
    "two_victims": lambda t: len(_victims(t.after.table, t.game.wolves)) == 2,
    "fewer_eyes": lambda t: (
        len(outlook.threats(t.after.table)) < len(outlook.threats(t.game.table))
    ),
    "safe": lambda t: not figures(t.after)["killers"],
    "idle_swap": _idle_swap,
    "asks": lambda t: t.after.table.phase is Phase.ANSWER,
    "even": _even,
    "lie": lambda t: marks(t.after).get(t.after.public.number) is Trick.LIE,
    "forced": lambda t: len(t.game.legal()) == 1,
    # About the cards that it names.
    "possible": lambda t: t.choice.cards in t.game.public.suspects,
    "likeliest": _likeliest,
    "certain": lambda t: t.card in t.game.public.certain_wolves,
    "trusted_voters": lambda t: all(card in t.game.public.certain_innocents for card in t.others),
    "wolf_votes": lambda t: any(card in t.game.wolves for card in t.others),
    "wolf_accused": lambda t: t.card in t.game.wolves,
    "shielded": lambda t: t.game.table.shielded(t.card),
    "wolf": lambda t: t.choice.cards[-1] in t.game.wolves,
    "decisive": lambda t: deaths_needed(t.game.table.without(t.card), t.game.wolves) <= 0,
}
