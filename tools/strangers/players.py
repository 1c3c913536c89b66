"""The strangers, as players of the arena."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

import numpy as np

from engine import Action, Deck, Game, Phase
from engine.ai.batch import bridge
from engine.ai.batch.masks import Floats
from engine.ai.batch.positions import Kind
from engine.ai.opponent import own_column
from tools.strangers.library import blank_weights, call, compiled_deck, record_of


@dataclass(frozen=True)
class Stranger:
    """A net from its own seed and set of facts, and how far it searches."""

    name: str
    seed: int
    fact_set: int
    rollouts: int
    """For each decision. With none it plays its bare policy."""
    depth: int

    @property
    def path(self) -> Path:
        return Path(__file__).with_name(f"{self.name}.npy")

    def __call__(self, game: Game, seed: int) -> Action:
        random = Random(f"{seed} {game.public.number}")
        if game.table.phase is Phase.DRAFT:
            return random.choice(game.legal())
        deck, record, wolves = game.table.deck, record_of(game.public), own_column(game)
        steps = [self.choose(deck, record, wolves, random.getrandbits(31))]
        if steps[0][0] == Kind.TARGET:
            steps.append(self.choose(deck, [*record, *steps[0]], wolves, random.getrandbits(31)))
        return bridge.to_action(steps)

    def choose(self, deck: Deck, record: list[int], wolves: int, seed: int) -> bridge.ChoiceKey:
        found, net = np.zeros(5, np.int64), (_weights(self.path), self.fact_set)
        game = compiled_deck(deck), np.array(record, np.int32), len(record), wolves
        call("choose", *net, *game, self.rollouts, self.depth, seed, found)
        kind, first, second, user, _ = found.tolist()
        return kind, first, second, user


STRANGERS = {
    "sparring": Stranger("sparring", seed=1, fact_set=0, rollouts=72, depth=8),
    # Only for final figures: nothing may be trained or tuned against it.
    "heldout": Stranger("heldout", seed=2, fact_set=1, rollouts=480, depth=12),
}


@cache
def _weights(path: Path) -> Floats:
    weights = blank_weights()
    weights[:] = np.load(path, allow_pickle=False)
    return weights
