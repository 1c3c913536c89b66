"""Training's arithmetic. Without numba its loops run as plain Python, on these few positions."""

from copy import deepcopy
from pathlib import Path
from random import Random

import numpy as np
import pytest

from engine import Game, Phase, Seat, standard_deck
from engine.ai.batch import bridge
from engine.ai.batch.masks import ALPHA, INVESTIGATOR
from engine.ai.batch.positions import Positions
from engine.ai.net.belief import Beliefs
from engine.ai.net.features import Features
from engine.ai.net.maths import Maths
from engine.ai.net.network import CRITIC, load_nets, logits, values
from tools.train.__main__ import Checkpoints
from tools.train.games import Games
from tools.train.kernels import CompiledMaths
from tools.train.nets import nets_in, new_nets, with_critic
from tools.train.response import Responses
from tools.train.run import Plan, Progress, train

RELEASED_WEIGHTS = Path(__file__).parents[1] / "released" / "data" / "weights.npz"
NETS = new_nets(np.random.default_rng(0))


def features_for(seat, maths):
    random, game, found = Random(3), Game.shuffled(Random(3)), []
    while len(found) < 2:
        if game.table.to_move is bridge.SEATS[seat] and game.table.phase is not Phase.ACTION:
            found.append(bridge.position_of(game.public))
        game = game.play(random.choice(game.legal()))
    return Features(
        bridge.tables_for(game.table.deck), Positions.join(found), Beliefs.start(2), maths
    )


@pytest.mark.parametrize("seat", [ALPHA, INVESTIGATOR], ids=list(Seat))
def test_the_compiled_loops_agree_with_those_used_in_play(seat):
    plain, compiled = (features_for(seat, maths()) for maths in (Maths, CompiledMaths))
    for run, atol in (logits, 1e-4), (values, 1e-5):
        np.testing.assert_allclose(run(NETS, seat, compiled), run(NETS, seat, plain), atol=atol)


def responses(size, attacker):
    return Responses(size, 0, [standard_deck()], NETS, attacker)


@pytest.mark.parametrize("net", [ALPHA, INVESTIGATOR, CRITIC], ids=[*Seat, "critic"])
def test_every_gradient_matches_a_small_nudge_of_the_weights_used_in_play(net, monkeypatch):
    torch = pytest.importorskip("torch")
    from tools.train import objective

    monkeypatch.setattr(objective, "_FAINT_SLOPE", 0)
    monkeypatch.setattr(objective, "_FAINT_PAIR", 0)
    random, seat = np.random.default_rng(1), net % CRITIC
    features = features_for(seat, Maths())

    # A new critic has units at exactly zero, where there is no gradient.
    start = {n: w + random.normal(0, 0.01, w.shape).astype(w.dtype) for n, w in NETS[net].items()}
    weights = {name: torch.tensor(layer, requires_grad=True) for name, layer in start.items()}
    if net == CRITIC:
        known = values(NETS, seat, features)[ALPHA] > 0
        targets = random.random((2, *known.shape), np.float32)
        examples = objective.Examples.of(features, targets, known.astype(np.float32), random)
        objective.of_values(weights, examples).backward()
    else:
        known = np.isfinite(logits(NETS, seat, features))
        slopes = (random.normal(size=known.shape) * known).astype(np.float32)
        objective.of_logits(weights, features, slopes, random).backward()

    def score(name, nudge):
        nets = list(NETS)
        nets[net] = {**start, name: start[name] + nudge}
        if net != CRITIC:
            return logits(nets, seat, features)[known].astype(np.float64) @ slopes[known]
        chances, wanted = (
            values(nets, seat, features)[:, known].astype(np.float64),
            targets[:, known],
        )
        return -(wanted * np.log(chances) + (1 - wanted) * np.log(1 - chances)).sum()

    for name, layer in weights.items():
        size = np.linalg.norm(gradient := layer.grad.numpy())
        nudge = 1e-3 * gradient / size
        assert (score(name, nudge) - score(name, -nudge)) / 2e-3 == pytest.approx(size, rel=0.03)


def test_a_new_critic_starts_from_the_values_of_the_first_release():
    released, features = nets_in(RELEASED_WEIGHTS), features_for(ALPHA, Maths())
    widened = with_critic(released, np.random.default_rng(0))
    assert widened[CRITIC]
    for run in logits, values:
        np.testing.assert_allclose(
            run(widened, ALPHA, features), run(released, ALPHA, features), atol=1e-4
        )


def test_thinning_keeps_the_sum_of_the_slopes():
    pytest.importorskip("torch")
    from tools.train.objective import thinned

    slopes = np.linspace(0, 0.004, 20_000, dtype=np.float32)
    kept, scale = thinned(slopes, 0.004, np.random.default_rng(0))
    assert len(kept) < 0.6 * len(slopes)
    assert (slopes[kept] * scale).sum() == pytest.approx(slopes.sum(), rel=0.02)


def test_a_training_choice_is_as_likely_as_the_pairs_that_make_it():
    games, seats = Games(2, seed=0, drafted=0), set()
    for decision in (decision for _ in range(4) for decision in games.tick(NETS)):
        thought = decision.thought
        made = decision.supposed[1 - thought.seat, decision.picked]
        assert (thought.wary * made).sum(axis=1) == pytest.approx(decision.chance[:, 0], abs=1e-5)
        seats.add(thought.seat)
    assert seats == {ALPHA, INVESTIGATOR}


def test_a_response_learns_by_the_true_chance_of_each_pair_and_not_by_its_rivals_belief():
    games, others = responses(1, ALPHA), new_nets(np.random.default_rng(1))
    (before,), (after,) = games.tick(others), games.tick(others)
    made = before.thought.played[before.picked]
    assert after.thought.wary == pytest.approx(made / made.sum(), abs=1e-6)
    assert after.thought.wary != pytest.approx(after.thought.rival.wary, abs=1e-6)


@pytest.mark.parametrize("seats", [[ALPHA], [INVESTIGATOR], []], ids=[*Seat, "none"])
def test_only_the_critic_and_the_seats_named_learn(seats):
    pytest.importorskip("torch")
    from tools.train.learner import Learner

    nets = deepcopy(NETS)
    learner = Learner(responses(2, ALPHA) if seats == [ALPHA] else Games(2, seed=0), nets, seats)
    for _ in range(2):  # The optimiser's first step only sets it up.
        learner.step(0.001, 0.01, 1)
    changed = [
        {(old[name] != new[name]).any() for name in old}
        for old, new in zip(NETS, nets, strict=True)
    ]
    assert changed == [{ALPHA in seats}, {INVESTIGATOR in seats}, {True}]


def test_the_rival_chooses_by_its_own_weights():
    others = new_nets(np.random.default_rng(1))
    rival, same, responder = (
        responses(1, attacker).tick(nets)[0].thought.played
        for attacker, nets in ((INVESTIGATOR, others), (INVESTIGATOR, NETS), (ALPHA, others))
    )
    assert rival == pytest.approx(same, abs=1e-5)
    assert responder != pytest.approx(same, abs=1e-5)


def test_checkpoints_report_progress_and_the_latest_can_be_read(tmp_path, capsys):
    checkpoints = Checkpoints(tmp_path, seconds=600)
    assert checkpoints.latest() is None
    checkpoints(NETS, Progress(60, 100, 700, 10, 30))
    checkpoints(NETS, Progress(120, 300, 1700, 70, 70))
    assert "300 games, lately 5.0 rounds each, the Alpha winning 60%" in capsys.readouterr().out
    assert int(checkpoints.latest().stem) == 120
    with checkpoints.latest().open("rb") as file:
        np.testing.assert_equal(load_nets(file), NETS)


def test_a_run_whose_time_is_spent_hands_back_its_weights():
    pytest.importorskip("torch")
    reports = []
    result = train(NETS, Plan(60, processes=1), lambda _, p: reports.append(p), 60)
    np.testing.assert_equal(result, NETS)
    assert reports == [Progress(60, 0, 0, 0, 0)]
