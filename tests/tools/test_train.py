"""Training's arithmetic. Without numba its loops run as plain Python, on these few positions."""

from copy import deepcopy
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np
import pytest

from engine import Game, Phase, Seat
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


@pytest.mark.parametrize("net", [ALPHA, INVESTIGATOR, CRITIC], ids=[*Seat, "critic"])
def test_every_gradient_matches_a_small_nudge_of_the_weights_used_in_play(net, monkeypatch):
    torch = pytest.importorskip("torch")
    from tools.train import objective

    monkeypatch.setattr(objective, "_FAINT", 0)
    random, seat = np.random.default_rng(1), net % CRITIC
    features = features_for(seat, Maths())

    def outputs(layers):
        nets = [layers if number == net else NETS[number] for number in range(3)]
        if net != CRITIC:
            return logits(nets, seat, features).astype(np.float64)
        chances = values(nets, seat, features).astype(np.float64)
        with np.errstate(divide="ignore"):
            return np.log(chances / (1 - chances))

    # A new critic has units at exactly zero, where there is no gradient.
    start = {n: w + random.normal(0, 0.01, w.shape).astype(w.dtype) for n, w in NETS[net].items()}
    known = np.isfinite(outputs(start))
    slopes = (random.normal(size=known.shape) * known).astype(np.float32)
    weights = {name: torch.tensor(layer, requires_grad=True) for name, layer in start.items()}
    of_outputs = objective.of_values if net == CRITIC else objective.of_logits
    of_outputs(weights, features, slopes, random).backward()

    def score(name, nudge):
        return outputs({**start, name: start[name] + nudge})[known] @ slopes[known]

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
    kept, scale = thinned(slopes, np.random.default_rng(0))
    assert len(kept) < 0.6 * len(slopes)
    assert (slopes[kept] * scale).sum() == pytest.approx(slopes.sum(), rel=0.02)


def test_the_weight_of_a_training_step_is_the_posterior_after_it(monkeypatch):
    monkeypatch.setattr("tools.train.games._LEAST_WEIGHT", 0)
    games = Games(2, seed=0, rival=NETS)
    before, after = games.tick(NETS), games.tick(NETS)
    np.testing.assert_allclose(before.weight * before.ratio, after.weight, atol=1e-6)


def test_a_dropped_pair_teaches_nothing_since_it_has_no_next_value():
    games, seats = Games(1, seed=0), set()
    for before, after in pairwise(games.tick(NETS) for _ in range(5)):
        dropped = before.goes_on & (after.value[ALPHA] == 0)
        assert not before.ratio[:, dropped].any()
        seats |= {before.decisions[0].seat} if dropped.any() else set()
    assert seats == {ALPHA, INVESTIGATOR}


@pytest.mark.parametrize(("rival", "seats"), [(NETS, [ALPHA]), (None, [])], ids=["rival", "none"])
def test_only_the_critic_and_the_seats_named_learn(rival, seats):
    pytest.importorskip("torch")
    from tools.train.learner import Learner

    nets = deepcopy(NETS)
    learner = Learner(Games(2, seed=0, rival=rival, seats=seats), nets)
    for _ in range(2):  # The optimiser's first step only sets it up.
        learner.step(0.001, 0.01)
    changed = [
        {(old[name] != new[name]).any() for name in old}
        for old, new in zip(NETS, nets, strict=True)
    ]
    assert changed == [{bool(seats)}, {False}, {True}]


def test_the_rival_chooses_by_its_own_weights():
    others = new_nets(np.random.default_rng(1))
    rival, responder, usual = (
        Games(1, seed=0, rival=NETS, seats=[seat]).tick(nets).decisions[0].policy.chances
        for seat, nets in ((INVESTIGATOR, others), (ALPHA, others), (ALPHA, NETS))
    )
    assert rival == pytest.approx(usual, abs=1e-5)
    assert responder != pytest.approx(usual, abs=1e-5)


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
