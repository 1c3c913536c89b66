"""Training's arithmetic. Without numba its loops run as plain Python, on these few positions."""

from copy import deepcopy
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from engine import Game, Phase, Seat
from engine.ai.batch import bridge
from engine.ai.batch.masks import ALPHA, INVESTIGATOR
from engine.ai.batch.positions import Positions
from engine.ai.heuristic import score_choices
from engine.ai.net.belief import uniform
from engine.ai.net.features import Features
from engine.ai.net.kernels import Kernels
from engine.ai.net.network import CRITIC, load_nets, logits, values
from engine.ai.settings import NORMAL
from engine.formats.deckfile import shipped_deck
from tools.train.__main__ import Checkpoints
from tools.train.games import Games
from tools.train.kernels import CompiledKernels
from tools.train.nets import new_nets
from tools.train.run import TrainingProgress, TrainingSettings, train

LANTERN = shipped_deck("lantern")
NETS = new_nets(np.random.default_rng(0))


def features_for(seat, kernels):
    random, game, found = Random(3), Game.shuffled(Random(3), LANTERN), []
    while len(found) < 2:
        if game.table.to_move is bridge.SEATS[seat] and game.table.phase is not Phase.ACTION:
            found.append(bridge.position_of(game.public))
        game = game.play(random.choice(game.legal()))
    positions = Positions.join(found)
    return Features(bridge.tables_for(LANTERN), positions, uniform(positions.suspects), kernels)


@pytest.mark.parametrize("seat", [ALPHA, INVESTIGATOR], ids=list(Seat))
def test_the_compiled_loops_agree_with_those_used_in_play(seat):
    plain, compiled = (features_for(seat, kernels()) for kernels in (Kernels, CompiledKernels))
    np.testing.assert_allclose(logits(NETS, seat, compiled), logits(NETS, seat, plain), atol=1e-4)
    np.testing.assert_allclose(values(NETS, compiled), values(NETS, plain), atol=1e-5)


@pytest.mark.parametrize("net", [ALPHA, INVESTIGATOR, CRITIC], ids=[*Seat, "critic"])
def test_every_gradient_matches_a_small_nudge_of_the_weights_used_in_play(net, monkeypatch):
    torch = pytest.importorskip("torch")
    from tools.train import objective

    monkeypatch.setattr(objective, "_SMALL_GRADIENT", 0)
    monkeypatch.setattr(objective, "_SMALL_PAIR_WEIGHT", 0)
    random, seat = np.random.default_rng(1), net % CRITIC
    features = features_for(seat, Kernels())

    # New biases are exactly zero, where a unit with no input has no gradient.
    start = {n: w + random.normal(0, 0.01, w.shape).astype(w.dtype) for n, w in NETS[net].items()}
    weights = {name: torch.tensor(layer, requires_grad=True) for name, layer in start.items()}
    if net == CRITIC:
        known = values(NETS, features)[ALPHA] > 0
        targets = random.random((2, *known.shape), np.float32)
        examples = objective.Examples.of(features, targets, known.astype(np.float32), random)
        objective.critic_loss(weights, examples).backward()
    else:
        known = np.isfinite(logits(NETS, seat, features))
        gradients = (random.normal(size=known.shape) * known).astype(np.float32)
        objective.policy_loss(weights, features, gradients, random).backward()

    def score(name, nudge):
        nets = list(NETS)
        nets[net] = {**start, name: start[name] + nudge}
        if net != CRITIC:
            return logits(nets, seat, features)[known].astype(np.float64) @ gradients[known]
        chances, wanted = (
            values(nets, features)[:, known].astype(np.float64),
            targets[:, known],
        )
        return -(wanted * np.log(chances) + (1 - wanted) * np.log(1 - chances)).sum()

    for name, layer in weights.items():
        size = np.linalg.norm(gradient := layer.grad.numpy())
        nudge = 1e-3 * gradient / size
        assert (score(name, nudge) - score(name, -nudge)) / 2e-3 == pytest.approx(size, rel=0.03)


def test_subsampling_keeps_the_sum_of_the_gradients():
    pytest.importorskip("torch")
    from tools.train.objective import subsampled

    gradients = np.linspace(0, 0.004, 20_000, dtype=np.float32)
    kept, scale = subsampled(gradients, 0.004, np.random.default_rng(0))
    assert len(kept) < 0.6 * len(gradients)
    assert (gradients[kept] * scale).sum() == pytest.approx(gradients.sum(), rel=0.02)


def test_a_training_choice_is_as_likely_as_the_pairs_that_make_it(monkeypatch):
    monkeypatch.setattr("tools.train.games._KERNELS", Kernels())
    games, seats = Games(2, seed=0, varied=1, drafted=0), set()
    for experience in (experience for _ in range(4) for experience in games.tick(NETS)):
        evaluation = experience.evaluation
        made = experience.assumed_policies[1 - evaluation.seat, experience.picked]
        assert (experience.posterior * made).sum(axis=1) == pytest.approx(
            experience.chance[:, 0], abs=1e-5
        )
        seats.add(evaluation.seat)
    assert seats == {ALPHA, INVESTIGATOR}


@pytest.mark.parametrize("seats", [[ALPHA], [INVESTIGATOR], []], ids=[*Seat, "none"])
def test_only_the_critic_and_the_seats_named_learn(seats):
    pytest.importorskip("torch")
    from tools.train.learner import Learner

    nets = deepcopy(NETS)
    learner = Learner(Games(2, seed=0, decks=[LANTERN]), nets, seats)
    for _ in range(3):  # The first step sets the optimiser up, and the second the adapters' ends.
        learner.step(0.001, 0.01, 1)
    changed = [
        {(old[name] != new[name]).any() for name in old}
        for old, new in zip(NETS, nets, strict=True)
    ]
    assert changed == [{ALPHA in seats}, {INVESTIGATOR in seats}, {True}]


def test_the_adapters_can_learn_alone():
    pytest.importorskip("torch")
    from tools.train.learner import Learner

    nets, games = deepcopy(NETS), Games(2, seed=0, varied=1)
    learner = Learner(games, nets, (ALPHA, INVESTIGATOR), adapters_only=True)
    for _ in range(3):
        learner.step(0.001, 0.01, 1)
    for old, new in zip(NETS, nets, strict=True):
        assert all((old[name] != new[name]).any() == ("adapter" in name) for name in old)


def test_checkpoints_report_progress_and_the_latest_can_be_read(tmp_path, capsys):
    checkpoints = Checkpoints(tmp_path, seconds=600)
    assert checkpoints.latest() is None
    checkpoints(NETS, TrainingProgress(60, 100, 700, 10, 30))
    checkpoints(NETS, TrainingProgress(120, 300, 1700, 70, 70))
    assert "300 games, lately 5.0 rounds each, the Alpha winning 60%" in capsys.readouterr().out
    assert int(checkpoints.latest().stem) == 120
    with checkpoints.latest().open("rb") as file:
        np.testing.assert_equal(load_nets(file), NETS)


def test_a_run_whose_time_is_spent_hands_back_its_weights():
    pytest.importorskip("torch")
    reports = []
    result = train(NETS, TrainingSettings(60, processes=1), lambda _, p: reports.append(p), 60)
    np.testing.assert_equal(result, NETS)
    assert set(reports) == {TrainingProgress(60, 0, 0, 0, 0)}


def test_normal_scores_a_batch_of_positions_as_it_does_each_alone(monkeypatch):
    monkeypatch.setattr("tools.train.games._KERNELS", Kernels())
    games = Games(4, seed=1, varied=1, drafted=0)
    for batch in (each.evaluation for _ in range(8) for each in games.tick(NETS)):
        alone = (
            replace(batch, positions=batch.positions.take(row), belief=batch.belief[row])
            for row in np.arange(len(batch.positions))[:, None]
        )
        expected = np.vstack([score_choices(each.features, NORMAL) for each in alone])
        np.testing.assert_allclose(score_choices(batch.features, NORMAL), expected, atol=1e-5)
