"""Best responses: nets trained to beat one fixed opponent. They bound its exploitability below."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from engine import Action, Game, standard_deck
from engine.ai import Level
from engine.ai.balance import Score
from engine.ai.batch import bridge
from engine.ai.batch.masks import ALPHA, INVESTIGATOR
from engine.ai.batch.positions import Kind
from engine.ai.net.features import FIRST_BADGE_FEATURE, FIRST_KIND_FEATURE
from engine.ai.net.network import Nets, shipped_nets
from engine.ai.opponent import choose, own_column
from engine.ai.tracker import BeliefTracker
from tools.arena.matches import Terms, play_deals, score
from tools.train.run import Plan, train

# Scales a response's first scores. As sure as its rival, it would never try a new line.
_SOFTENING = 0.35
_SCORING_LAYERS = {"choice", "choice_context", "choice_out", "gate", "pair_out", "facts"}


class Rivalry:
    """Hard with the `rival` weights, and an opponent who knows them and plays by `nets`."""

    def __init__(self, rival: Nets, nets: Nets) -> None:
        self._tracker, self._nets = BeliefTracker(rival), nets

    def hard(self, game: Game, seed: int) -> Action:
        return choose(game, Level.HARD, seed, self._tracker)

    def respond(self, game: Game, _: int) -> Action:
        """Always its likeliest choice: against a fixed opponent, varying gains nothing."""
        thought, steps = self._tracker.think(game.public), []
        while True:
            row = int(
                replace(thought, nets=self._nets).policy.chances[:, own_column(game)].argmax()
            )
            steps.append(bridge.listed(thought.choices)[row])
            if steps[-1][0] != Kind.TARGET:
                return bridge.to_action(steps)
            thought = thought.then(row)

    def score(self, seat: int, terms: Terms) -> Score:
        table = (self.respond, self.hard) if seat == ALPHA else (self.hard, self.respond)
        return score(play_deals([table], terms)[0], bridge.SEATS[seat])


def best_responses(terms: Terms, minutes: float) -> Iterator[str]:
    hard, half = shipped_nets(), replace(terms, games=-(-terms.games // 2))
    yield f"best responses to hard, trained for {minutes:g} minutes each"
    scores = []
    for seat in ALPHA, INVESTIGATOR:
        scores.append(Rivalry(hard, _trained(hard, seat, terms, minutes)).score(seat, half))
        yield f"  as {bridge.SEATS[seat].title():13} {scores[-1]}"
    yield f"  both seats       {scores[0] + scores[1]}"


def planted_flaw(terms: Terms, minutes: float) -> Iterator[str]:
    """Shows that the training can find a weakness, without which the figure above means little."""
    half = replace(terms, games=-(-terms.games // 2))
    yield "against hard with a flaw: it neither kills nor votes while the other holds the Badge"
    for seat in ALPHA, INVESTIGATOR:
        flawed = cowed(shipped_nets(), 1 - seat)
        yield f"  as {bridge.SEATS[seat].title()}"
        yield f"    before training  {Rivalry(flawed, flawed).score(seat, half)}"
        trained = _trained(flawed, seat, terms, minutes)
        yield f"    after {minutes:g} minutes  {Rivalry(flawed, trained).score(seat, half)}"


def cowed(nets: Nets, seat: int) -> Nets:
    """The same nets, with one more unit, which stays one seat's hand while the other has the Badge.

    Usual play seldom brings this flaw out, so a response gains by it only if it learns to.
    """
    net = dict(nets[seat])
    for name in net.keys() & _SCORING_LAYERS:
        net[name] = np.pad(net[name], ((0, 0), (0, 1)))
    net["choice_out"] = np.insert(net["choice_out"], -1, 0, axis=0)
    deed = FIRST_KIND_FEATURE + (Kind.KILL if seat == ALPHA else Kind.TARGET)
    # With a bias of -1, the unit fires only when both of its features are set.
    net["choice"][[deed, FIRST_BADGE_FEATURE + 1 - seat, -1], -1] = 1, 1, -1
    net["choice_out"][-2, -1], net["gate"][-1, -1] = 1, -100
    return (net, nets[INVESTIGATOR]) if seat == ALPHA else (nets[ALPHA], net)


def _trained(rival: Nets, seat: int, terms: Terms, minutes: float) -> Nets:
    """Starts from the rival's own weights, so that all the time goes into finding its faults."""
    plan = Plan(
        minutes * 60, terms.seed, terms.processes, 0.002, (0.002, 0.002), warmer=5, varied=0
    )
    plan = replace(plan, decks=(terms.deck or standard_deck(),), seats=(seat,), rival=rival)
    start = dict(rival[ALPHA]), dict(rival[INVESTIGATOR])
    start[seat]["gate"] = start[seat]["gate"] * _SOFTENING
    return train(start, plan)
