"""The easy and normal levels, which play by rules of thumb and use no net."""

from random import Random

import numpy as np

from engine import PublicGame
from engine.ai.batch import bridge
from engine.ai.batch.decks import DeckTables
from engine.ai.batch.masks import ALPHA, COUNT, Flags, Floats, unpack
from engine.ai.batch.positions import QUESTIONS, Kind, Positions, Step
from engine.ai.net.belief import uniform
from engine.ai.net.facts import NamedFacts
from engine.ai.net.features import Features
from engine.ai.settings import Weaknesses
from engine.ai.stalling import drags_on

# Each fact's value to the Alpha, where a death that helps it is about 1.
_FACT_VALUES = {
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
# The value of each further death that the Alpha needs, beyond those that the facts count.
_DEATHS_COUNTED, _FURTHER_DEATH = 4, -0.7
_WIN, _LOSS = 10, -7
_TOKENS = {Kind.TAKE_BADGE: 0.35, Kind.TAKE_PIPE: 0.25}
_SPENT = {Kind.PIPE: 0.3, Kind.VETO: 0.6, Kind.OVERRULE: 0.3}
_CLUES_STAY_FRESH = 1  # turns


def remembered(game: PublicGame, weaknesses: Weaknesses, seed: int) -> Positions:
    """The position, with the pairs put back that only a forgotten clue ruled out."""
    position = bridge.position_of(game)
    if weaknesses.forgets and position.mover[0] != ALPHA and not drags_on(game):
        history, blamed = game.history(), game.ruled_out()
        forgotten = {
            number
            for number in set(blamed.values())
            if game.table.turn - history[number - 1].table.turn > _CLUES_STAY_FRESH
            and Random(f"{seed} {number}").random() < weaknesses.forgets
        }
        decks = bridge.tables_for(game.table.deck)
        over = decks.alpha_has_won[position.alive] | decks.wolves_are_dead[position.alive]
        position.suspects |= ~over & bridge.pair_mask(w for w in blamed if blamed[w] in forgotten)
    return position


def score_choices(features: Features, weaknesses: Weaknesses) -> Floats:
    """`[choice, pair]`: each choice's value to the mover. The Investigator has one column."""
    decks, positions, choices = features.decks, features.positions, features.choices
    facts, kind, owner = features.choice_facts(), choices.kind, choices.owner
    belief = uniform(positions.suspects)[owner]

    def mean(by_pair: Floats | Flags) -> Floats:
        means: Floats = (by_pair * belief).sum(axis=1, keepdims=True)
        return means

    value = _value_of(decks, features.successors[0].after, facts)
    value = np.where(unpack(facts["wins"]), _WIN, value)
    value = np.where(unpack(facts["loses"]), _LOSS, value)
    must_agree, must_deny = unpack(facts["must_agree"]), unpack(facts["must_deny"])
    if positions.mover[0] == ALPHA:
        allowed, answers = unpack(choices.allowed), positions.step[owner, None] == Step.ANSWER
        value += weaknesses.clue_weight * 0.3 * mean(allowed) * answers
        # Its own question only gives a clue away.
        value -= 0.4 * weaknesses.clue_weight * np.isin(kind, QUESTIONS)[:, None]
        value += (kind == Kind.FAIL)[:, None] * (1.5 if weaknesses.always_fails_votes else -0.3)
        scores = np.where(allowed, value, -np.inf)
    else:
        # With a wolf among the voters, the Alpha takes the verdict that it likes better.
        votes = np.isin(kind, (Kind.TARGET, Kind.VOTERS))[:, None]
        spoiled = np.maximum(value, _value_of(decks, positions, features.general_facts)[owner])
        value = np.where(votes & ~must_agree, spoiled, value)
        clue = np.minimum(mean(must_agree), mean(must_deny))
        # A vote tells something too, and is worth more while there are villagers to spare.
        clue += votes * 0.03 * COUNT[positions.alive[owner, None]]
        scores = weaknesses.clue_weight * clue - mean(value)
    return (scores + _token_values(positions)[owner, kind, None]).astype(np.float32)


def _value_of(decks: DeckTables, positions: Positions, facts: NamedFacts) -> Floats:
    flags = unpack(np.stack([facts[name] for name in _FACT_VALUES], axis=1))
    near = decks.needs_at_most[_DEATHS_COUNTED - 1 :, positions.deck * 512 + positions.alive]
    further = unpack(near[-1] & ~near).sum(axis=0, dtype=np.float32)
    value: Floats = np.array(list(_FACT_VALUES.values()), np.float32) @ flags
    value += _FURTHER_DEATH * further
    return value


def _token_values(positions: Positions) -> Floats:
    """`[position, kind]`"""
    value = np.zeros((len(positions), len(Kind)), np.float32)
    value[:, list(_SPENT)] = [-cost for cost in _SPENT.values()]
    for taking, holder in (Kind.TAKE_BADGE, positions.badge), (Kind.TAKE_PIPE, positions.pipe):
        value[:, taking] = _TOKENS[taking] * (holder != positions.mover)
    return value
