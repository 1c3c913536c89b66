"""Everyone who can sit at the arena's table. Each is called with a game and a seed."""

from collections.abc import Callable
from functools import partial
from random import Random

from engine import Action, Card, Game, Seat, Verb
from engine.ai import Level
from engine.ai.opponent import choose
from engine.effects import carry_out
from engine.secret import wolves_reach

Player = Callable[[Game, int], Action]
NAMES = (*Level, "random", "staller", "ismcts")

_DELAYS = (Verb.PEACE, Verb.NOVOTE, Verb.ACCEPT, Verb.FAIL, Verb.VETO, Verb.NO)
_OBSTRUCTIONS = (Card.MEDIUM, Card.GIRL, Card.GUARD, Card.CHIEF)


def player(name: str) -> Player:
    if name == "ismcts":
        from tools.arena.spiel import ismcts

        return ismcts
    return {"random": at_random, "staller": staller}.get(name) or partial(_at_level, Level(name))


def _at_level(level: Level, game: Game, seed: int) -> Action:
    return choose(game, level, seed)


def at_random(game: Game, seed: int) -> Action:
    """Any legal action, with equal chances."""
    return Random(f"{seed} {game.public.number}").choice(game.legal())


def staller(game: Game, seed: int) -> Action:
    """Never kills or votes, and does what it can to keep the other side from it."""
    random, legal = Random(f"{seed} {game.public.number}"), game.legal()
    random.shuffle(legal)
    for verb in _DELAYS:
        if Action(verb) in legal:
            return Action(verb)
    legal = [action for action in legal if not _uses(action, Card.HUNTER)]
    if game.table.to_move is Seat.ALPHA:
        return max(legal, key=lambda action: _uses(action, *_OBSTRUCTIONS))
    return min(legal, key=lambda action: (_danger(game, action), not _uses(action, Card.MEDIUM)))


def _uses(action: Action, *cards: Card) -> bool:
    return action.verb is Verb.USE and action.cards[0] in cards


def _danger(game: Game, action: Action) -> int:
    """How many suspects could kill tonight after an action."""
    table = carry_out(game.table, action).table
    exposed = {table.cell(card) for card in table.omens - table.dead if not table.shielded(card)}
    return sum(bool(exposed & wolves_reach(table, wolves)) for wolves in game.public.suspects)
