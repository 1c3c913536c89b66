"""The easy and normal levels, which play by rules of thumb and use no net."""

from dataclasses import dataclass
from random import Random

import numpy as np

from engine import PublicGame
from engine.ai.batch import bridge
from engine.ai.batch.decks import Decks
from engine.ai.batch.masks import ALPHA, COUNT, Floats, Ints, unpack
from engine.ai.batch.positions import QUESTIONS, Choices, Kind, Positions, Step
from engine.ai.net.belief import Beliefs
from engine.ai.net.facts import Named
from engine.ai.net.features import Features
from engine.ai.net.maths import Maths
from engine.ai.stalling import drags_on

# What each fact is worth to the Alpha, in about the worth of one useful death.
_WORTH = {
    "needs_1": 1.6,
    "needs_2": 1.1,
    "needs_3": 0.9,
    "needs_4": 0.8,
    "lone_wolf_later": -2.2,
    "won_later": 3.0,
    "lost_later": -6.0,
    "reaches_one": 0.15,
    "reaches_all": 0.1,
    "omen_on_wanted": 0.15,
    "one_move_away": 0.15,
    "can_kill_wanted": 0.5,
    "no_dodge": 0.25,
    "can_win": 1.2,
    "shot_aims_at_wolf": -0.5,
}
_WIN, _LOSS = 10, -7
_TOKENS = {Kind.TAKE_BADGE: 0.35, Kind.TAKE_PIPE: 0.25}
_SPENT = {Kind.PIPE: 0.3, Kind.VETO: 0.6, Kind.OVERRULE: 0.3}
_CLUES_STAY_FRESH = 1  # turns


@dataclass(frozen=True)
class Habits:
    """How a player of rules of thumb falls short."""

    # The size of the random error in its judgement.
    noise: float
    # The share of old clues that it forgets, as the Investigator.
    forgets: float
    # What it will give for a clue, or to keep one back.
    curiosity: float
    # Whether, as the Alpha, it fails a vote whenever it can, and so gives its wolves away.
    panics: bool


EASY = Habits(noise=0.25, forgets=0.5, curiosity=0.8, panics=True)
NORMAL = Habits(noise=0.04, forgets=0, curiosity=1, panics=False)


def remembered(game: PublicGame, habits: Habits, seed: int) -> Positions:
    """The position, with the pairs put back that only a forgotten clue ruled out."""
    position = bridge.position_of(game)
    if habits.forgets and position.mover[0] != ALPHA and not drags_on(game):
        history, blamed = game.history(), game.ruled_out()
        forgotten = {
            number
            for number in set(blamed.values())
            if game.table.turn - history[number - 1].table.turn > _CLUES_STAY_FRESH
            and Random(f"{seed} {number}").random() < habits.forgets
        }
        decks = bridge.tables_for(game.table.deck)
        over = decks.alpha_has_won[position.alive] | decks.wolves_are_dead[position.alive]
        position.suspects |= ~over & bridge.pair_mask(w for w in blamed if blamed[w] in forgotten)
    return position


def weigh(decks: Decks, position: Positions, habits: Habits) -> tuple[Choices, Floats]:
    """The choices in one position, and their worth `[choice, pair]` to whoever moves."""
    suspects = unpack(position.suspects)[0]
    belief = (suspects / suspects.sum()).astype(np.float32)
    features = Features(decks, position, Beliefs.start(1), Maths())
    features.weights = belief[None]
    choices, facts = features.choices, features.choice_facts()
    kind = choices.kind

    worth = np.where(unpack(facts["wins"]), _WIN, _worth(facts))
    worth = np.where(unpack(facts["loses"]), _LOSS, worth)
    must_agree, must_deny = unpack(facts["must_agree"]), unpack(facts["must_deny"])
    if position.mover[0] == ALPHA:
        allowed = unpack(choices.allowed)
        if position.step[0] == Step.ANSWER:
            worth += habits.curiosity * 0.3 * (allowed @ belief)[:, None]
        # Its own question only gives a clue away.
        worth -= 0.4 * habits.curiosity * np.isin(kind, QUESTIONS)[:, None]
        worth += (kind == Kind.FAIL)[:, None] * (1.5 if habits.panics else -0.3)
        scores = np.where(allowed, worth, -np.inf)
    else:
        # With a wolf among the voters, the Alpha takes the verdict that it likes better.
        votes = np.isin(kind, (Kind.TARGET, Kind.VOTERS))[:, None]
        spoiled = np.maximum(worth, _worth(features.general_facts))
        worth = np.where(votes & ~must_agree, spoiled, worth)
        clue = np.minimum(must_agree @ belief, must_deny @ belief)
        # A vote tells something too, and is worth more while there are villagers to spare.
        clue += votes[:, 0] * 0.03 * COUNT[position.alive[0]]
        scores = (habits.curiosity * clue - worth @ belief)[:, None]
    return choices, (scores + _token_worth(position, kind)[:, None]).astype(np.float32)


def _worth(facts: Named) -> Floats:
    flags = unpack(np.stack([facts[name] for name in _WORTH], axis=1))
    return np.array(list(_WORTH.values()), np.float32) @ flags


def _token_worth(position: Positions, kind: Ints) -> Floats:
    worth = np.zeros(len(Kind), np.float32)
    worth[list(_SPENT)] = [-cost for cost in _SPENT.values()]
    for taking, holder in (Kind.TAKE_BADGE, position.badge), (Kind.TAKE_PIPE, position.pipe):
        worth[taking] = _TOKENS[taking] * (holder[0] != position.mover[0])
    return worth[kind]
