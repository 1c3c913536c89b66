"""Every number that tunes the AI. Temperatures are in win probability. docs/ai.md explains."""

from dataclasses import dataclass
from math import inf


@dataclass(frozen=True)
class Weaknesses:
    """How a player of rules of thumb falls short."""

    # The size of the random error in its judgement.
    noise: float
    # The share of old clues that it forgets, as the Investigator.
    forgets: float
    # The value that it puts on getting a clue, or on keeping one back.
    clue_weight: float
    # Failing every vote that it can, as the Alpha, gives its wolves away.
    always_fails_votes: bool


@dataclass(frozen=True)
class SearchBudget:
    """How many rollouts are followed side by side, and for how many decisions."""

    width: int
    depth: int
    # The search stops short of a depth at which its `Evaluation.work` would pass this. Decks
    # whose abilities offer many choices would otherwise take seconds.
    work: float = inf


EASY = Weaknesses(noise=0.25, forgets=0.5, clue_weight=0.8, always_fails_votes=True)
NORMAL = Weaknesses(noise=0.04, forgets=0, clue_weight=1, always_fails_votes=False)

# The opponent model.
# The broad policy is the policy at twice the temperature, with this share of the prior.
BROAD_EPSILON = 0.1
# The belief takes the Alpha to play as hard does, but for these shares of broad and prior play.
BELIEF_BROAD_SHARE, BELIEF_PRIOR_SHARE = 0.27, 0.08
# In rollouts the opponent plays as hard does, but for this share of broad play.
ROLLOUT_BROAD_SHARE = 0.25
# The belief follows at least this many of the last actions (about 13 rounds), and under twice as
# many, so that an endless game is no slower. Older ones count through the pairs they ruled out.
ACTIONS_FOLLOWED = 80

# Hard's one-step search.
ALPHA_TEMPERATURE, INVESTIGATOR_TEMPERATURE = 0.03, 0.01
# The Alpha's temperature shrinks as the game is decided, down to this share of itself.
LEAST_VALUE_SCALE = 0.15
# The critic is asked about the Alpha's choices that are at least this likely,
ALPHA_LEAST_CHANCE = 2e-3
# and about this many of the Investigator's, if the broad policy makes them at least this likely.
INVESTIGATOR_CANDIDATES, INVESTIGATOR_LEAST_CHANCE = 6, 0.01

# Expert's prover: the choices that it may try, and the turns that it looks ahead.
PROOF_BUDGET, PROOF_TURNS = 150_000, 3

# Expert's rollouts.
ROLLOUTS = SearchBudget(width=200, depth=7, work=180_000)
# With many suspects there are fewer: each counts its pairs plus five, up to this total.
ROLLOUT_PAIRS = 3400
ROLLOUT_ALPHA_CANDIDATES, ROLLOUT_ALPHA_TEMPERATURE = 7, 0.02
# The lambda of their lambda-return: deeper TD errors are noisier, and count for less.
TRACE_DECAY = 0.93

# The test of a deck. An Investigator who knows the Alpha's very search wins far too often, so here
# the belief supposes the bare policy, but for this share of that search.
SELF_PLAY_SEARCH_SHARE = 0.15

# The coach's rating of actions.
JUDGE_CANDIDATES, JUDGE_ROLLOUTS = 6, SearchBudget(width=120, depth=6)

# Stalling. A bias starts after this many turns without a death, and is full after so many more.
QUIET_TURNS, TURNS_TO_FULL_BIAS = 6, 6
# A full bias adds this to a logit; or to a rule of thumb's value and noise, which breaks cycles.
BIAS_LOGIT, BIAS_VALUE, BIAS_NOISE = 5, 2, 0.4
# Easy forgets nothing after this turn, twice the length of a usual game.
LONG_GAME_TURNS = 20
