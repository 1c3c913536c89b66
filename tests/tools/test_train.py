"""Training's arithmetic. Without numba its loops run as plain Python, on these few positions."""

from copy import deepcopy
from random import Random

import numpy as np
import pytest

from engine import Game, Phase, Seat
from engine.ai.batch import bridge
from engine.ai.batch.masks import ALPHA, INVESTIGATOR, unpack
from engine.ai.batch.positions import Positions
from engine.ai.net.belief import Beliefs
from engine.ai.net.features import Features
from engine.ai.net.maths import Maths
from engine.ai.net.network import Pass, load_nets
from tools.train.__main__ import Checkpoints
from tools.train.games import Games
from tools.train.kernels import CompiledMaths
from tools.train.nets import new_nets
from tools.train.run import Plan, Progress, train

NETS = new_nets(np.random.default_rng(0))
CHOICE_LAYERS = {"choice", "choice_context", "choice_out", "gate"}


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
    plain, compiled = (
        Pass(NETS[seat], seat, features_for(seat, m())) for m in (Maths, CompiledMaths)
    )
    np.testing.assert_allclose(compiled.logits(), plain.logits(), atol=1e-4)
    np.testing.assert_allclose(compiled.values(), plain.values(), atol=1e-5)


@pytest.mark.parametrize("seat", [ALPHA, INVESTIGATOR], ids=list(Seat))
def test_every_gradient_matches_a_small_nudge_of_the_weights_used_in_play(seat, monkeypatch):
    torch = pytest.importorskip("torch")
    from tools.train import objective

    monkeypatch.setattr(objective, "_FAINT", 0)
    random, features = np.random.default_rng(1), features_for(seat, Maths())
    run = Pass(NETS[seat], seat, features)
    legal, suspects = np.isfinite(run.logits()), unpack(features.positions.suspects)
    to_logits = (random.normal(size=legal.shape) * legal).astype(np.float32)
    to_values = (random.normal(size=run.values().shape) * suspects).astype(np.float32)
    weights = {name: torch.tensor(layer, requires_grad=True) for name, layer in NETS[seat].items()}
    objective.objective(weights, run, to_logits, to_values, random).backward()
    totals = {name: layer.grad.numpy() for name, layer in weights.items()}

    def score(name, nudge):
        nudged = Pass({**NETS[seat], name: NETS[seat][name] + nudge}, seat, features)
        values = nudged.values()[:, suspects].astype(np.float64)
        of_values = np.log(values / (1 - values)) * to_values[:, suspects]
        return of_values.sum() + nudged.logits()[legal].astype(np.float64) @ to_logits[legal]

    for name, gradient in totals.items():
        size = np.linalg.norm(gradient)
        nudge = 1e-3 * gradient / size
        assert (score(name, nudge) - score(name, -nudge)) / 2e-3 == pytest.approx(size, rel=0.03)


def test_thinning_keeps_the_sum_of_the_slopes():
    pytest.importorskip("torch")
    from tools.train.objective import thinned

    slopes = np.linspace(0, 0.004, 20_000, dtype=np.float32)
    kept, scale = thinned(slopes, np.random.default_rng(0))
    assert len(kept) < 0.6 * len(slopes)
    assert (slopes[kept] * scale).sum() == pytest.approx(slopes.sum(), rel=0.02)


def test_the_weight_of_a_training_step_is_the_posterior_after_it():
    games = Games(2, seed=0, rival=NETS)
    before, after = games.tick(NETS), games.tick(NETS)
    np.testing.assert_allclose(before.weight * before.ratio, after.weight, atol=1e-6)


def test_a_best_response_learns_its_own_choices_and_the_worth_of_every_position():
    pytest.importorskip("torch")
    from tools.train.learner import Learner

    nets = deepcopy(NETS)
    learner = Learner(Games(2, seed=0, rival=NETS, seats=[ALPHA]), nets)
    for _ in range(2):  # The optimiser's first step only sets it up.
        learner.step(0.001, 0.01)
    own, other = (
        {name for name in old if (old[name] == new[name]).all()}
        for old, new in zip(NETS, nets, strict=True)
    )
    assert (own, other) == (set(), CHOICE_LAYERS)


def test_the_rival_chooses_by_its_own_weights():
    others = new_nets(np.random.default_rng(1))
    rival, responder, usual = (
        Games(1, seed=0, rival=NETS, seats=[seat]).tick(nets).decisions[0].policy.chances
        for seat, nets in ((INVESTIGATOR, others), (ALPHA, others), (ALPHA, NETS))
    )
    assert (rival == usual).all()
    assert (responder != usual).any()


def test_some_training_games_begin_after_a_forced_opening_but_none_of_a_best_response():
    def begun(games):
        return (games._positions.omens != 0).mean()

    assert 0.5 < begun(Games(200, seed=0)) < 0.7
    assert begun(Games(200, seed=0, rival=NETS)) == 0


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
    result = train(NETS, Plan(60, processes=1, rival=NETS), lambda _, p: reports.append(p), 60)
    np.testing.assert_equal(result, NETS)
    assert reports == [Progress(60, 0, 0, 0, 0)]
