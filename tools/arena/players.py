"""Everyone who can sit at the arena's table. Each is called with a game and a seed."""

import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from random import Random
from subprocess import PIPE, Popen

from engine import Action, Game, Seat, Verb, read_action, write_record
from engine.ai import Level
from engine.ai.opponent import choose, choose_with
from engine.ai.tracker import BeliefTracker
from engine.rules.abilities import Ability, Effect
from engine.rules.effects import carry_out
from engine.rules.secret import wolves_reach
from tools.strangers.library import COMPILER
from tools.strangers.players import STRANGERS
from tools.train.nets import nets_in

Agent = Callable[[Game, int], Action]
NAMES = (*Level, *STRANGERS, "random", "staller")

_DELAYS = (Verb.PEACE, Verb.NOVOTE, Verb.ACCEPT, Verb.FAIL, Verb.VETO, Verb.NO)
_OBSTRUCTIONS = (Effect.REVIVE, Effect.SHIELD, Effect.BADGE)


def player(name: str) -> Agent:
    """Raises `ValueError` for an unknown name, or for a weights file that cannot be used."""
    level, _, folder = name.partition("@")
    if folder and level in list(Level):
        if not Path(folder, "engine", "__main__.py").is_file():
            raise ValueError(f"{folder} is not a checkout of this project")
        return partial(_from_checkout, level, folder)
    if name.endswith(".npz"):
        _tracker_in(name)
        return partial(_with_weights, name)
    if name in STRANGERS:
        if not COMPILER:
            raise ValueError(f"{name} needs the compiler g++")
        return STRANGERS[name]
    if name not in NAMES:
        raise ValueError(f"no player is called {name}: choose from {', '.join(NAMES)}")
    return {"random": at_random, "staller": staller}.get(name) or partial(_at_level, Level(name))


def _at_level(level: Level, game: Game, seed: int) -> Action:
    return choose(game, level, seed)


def _from_checkout(level: str, folder: str, game: Game, _: int) -> Action:
    bot = _bot(level, folder)
    assert bot.stdin
    assert bot.stdout
    known = game if game.table.to_move is Seat.ALPHA else game.public
    print(write_record(known).replace("\n", ";"), file=bot.stdin, flush=True)
    answer = bot.stdout.readline().strip()
    if not answer or answer.startswith("error"):
        raise RuntimeError(f"the bot in {folder} did not play: {answer or 'it ended'}")
    return read_action(answer)


@cache
def _bot(level: str, folder: str) -> Popen[str]:
    """It ends with its input, when this process does."""
    command = sys.executable, "-m", "engine", "bot", "--level", level
    return Popen(command, cwd=folder, stdin=PIPE, stdout=PIPE, encoding="utf-8")


def _with_weights(path: str, game: Game, seed: int) -> Action:
    return choose_with(_tracker_in(path), game, Level.HARD, seed)


@cache
def _tracker_in(path: str) -> BeliefTracker:
    return BeliefTracker(nets_in(Path(path)))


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
    used = {action: _ability(game, action) for action in legal}
    legal = [action for action in legal if not used[action].kills]
    if game.table.to_move is Seat.ALPHA:
        return max(legal, key=lambda action: _obstructs(used[action]))
    return min(legal, key=lambda one: (_danger(game, one), used[one].effect != Effect.REVIVE))


def _ability(game: Game, action: Action) -> Ability:
    return game.table.deck.abilities[action.cards[0]] if action.verb is Verb.USE else Ability()


def _obstructs(ability: Ability) -> bool:
    return ability.bars_vote or ability.effect in _OBSTRUCTIONS


def _danger(game: Game, action: Action) -> int:
    """How many suspects could kill tonight after an action."""
    table = carry_out(game.table, action).table
    exposed = {table.cell(card) for card in table.omens - table.dead if not table.shielded(card)}
    return sum(bool(exposed & wolves_reach(table, wolves)) for wolves in game.public.suspects)
