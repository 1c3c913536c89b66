"""Attacks on one fixed opponent. Their wins are a lower bound on how exploitable it is."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from engine import standard_deck
from engine.ai import Level
from engine.ai.balance import Score
from engine.ai.batch import bridge
from engine.ai.batch.masks import ALPHA, INVESTIGATOR
from engine.ai.batch.positions import Kind
from engine.ai.net.features import FIRST_BADGE_FEATURE, FIRST_KIND_FEATURE
from engine.ai.net.network import Nets, Weights, shipped_nets
from tools.arena.attack import DEEP, ONE_STEP, Attack
from tools.arena.matches import MatchSettings, play_deals, score
from tools.train.nets import nets_in
from tools.train.run import TrainingSettings, train

# Scales a response's first scores. As sure as its rival, it would never try a new line.
_SOFTENING = 0.35
_SCORING_LAYERS = {"choice", "choice_context", "choice_out", "gate", "pair_out", "facts"}


def wins(attack: Attack, seat: int, settings: MatchSettings) -> Score:
    """The attacker's, in one seat and half of the games."""
    table = (attack.attacker, attack.target) if seat == ALPHA else (attack.target, attack.attacker)
    half = replace(settings, games=-(-settings.games // 2))
    return score(play_deals([table], half)[0], bridge.SEATS[seat])


def _report(title: str, attacks: Sequence[Attack], settings: MatchSettings) -> Iterator[str]:
    yield title
    scores = []
    for seat, attack in enumerate(attacks):
        scores.append(wins(attack, seat, settings))
        yield f"  as {bridge.SEATS[seat].title():13} {scores[-1]}"
    yield f"  both seats       {scores[0] + scores[1]}"


def searching_attack(settings: MatchSettings, name: str = Level.HARD) -> Iterator[str]:
    """Attack a level, or the bare policy of the weights file so named."""
    level, nets = (
        (None, nets_in(Path(name)))
        if name.endswith(".npz")
        else (Level(name), shipped_nets(settings.deck))
    )
    for title, search in ("one step of search", ONE_STEP), ("deep search", DEEP):
        yield from _report(
            f"{title} against {name}", [Attack(level, nets, search=search)] * 2, settings
        )


def best_responses(settings: MatchSettings, minutes: float) -> Iterator[str]:
    hard = shipped_nets(settings.deck)
    trained = [_trained(hard, seat, settings, minutes) for seat in (ALPHA, INVESTIGATOR)]
    title = f"best responses to hard, trained for {minutes:g} minutes each"
    for name, search in (title, None), ("with one step", ONE_STEP), ("with deep search", DEEP):
        attacks = [Attack(Level.HARD, hard, nets, search) for nets in trained]
        yield from _report(name, attacks, settings)


def planted_flaw(settings: MatchSettings, minutes: float) -> Iterator[str]:
    """Shows that the training can find a weakness, without which the figure above means little."""
    yield "against hard with a flaw: it neither kills nor votes while the other holds the Badge"
    for seat in ALPHA, INVESTIGATOR:
        flawed = with_flaw(shipped_nets(settings.deck), 1 - seat)
        yield f"  as {bridge.SEATS[seat].title()}"
        trained = _trained(flawed, seat, settings, minutes)
        for when, nets in ("before training", flawed), (f"after {minutes:g} minutes", trained):
            attack = Attack(Level.HARD, flawed, nets, search=None)
            yield f"    {when}  {wins(attack, seat, settings)}"


def with_flaw(nets: Nets, seat: int) -> Nets:
    """The same nets, with one more unit, so that a seat never kills or votes against the Badge.

    Usual play seldom brings this flaw out, so a response gains by it only if it learns to.
    """
    net = dict(nets[seat])
    for name in net.keys() & _SCORING_LAYERS:
        net[name] = np.pad(net[name], ((0, 0), (0, 1)))
    net["choice_out"] = np.insert(net["choice_out"], -1, 0, axis=0)
    kind = FIRST_KIND_FEATURE + (Kind.KILL if seat == ALPHA else Kind.TARGET)
    # With a bias of -1, the unit fires only when both of its features are set.
    net["choice"][[kind, FIRST_BADGE_FEATURE + 1 - seat, -1], -1] = 1, 1, -1
    net["choice_out"][-2, -1], net["gate"][-1, -1] = 1, -100
    return _with(nets, seat, net)


def _with(nets: Nets, seat: int, net: Weights) -> Nets:
    alpha, investigator, critic = nets
    return (net, investigator, critic) if seat == ALPHA else (alpha, net, critic)


def _trained(rival: Nets, seat: int, settings: MatchSettings, minutes: float) -> Nets:
    """Starts from the rival's own weights, so that all the time goes into finding its faults."""
    training = TrainingSettings(
        minutes * 60,
        settings.seed,
        settings.processes,
        rate=0.001,
        policy_rate_share=1,
        temperature=0.002,
        initial_heat=5,
        varied=0,
        decks=(settings.deck or standard_deck(),),
        seats=(seat,),
        rival=rival,
    )
    softened = {**rival[seat], "gate": rival[seat]["gate"] * _SOFTENING}
    return train(_with(rival, seat, softened), training)
