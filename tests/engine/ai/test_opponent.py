from dataclasses import replace
from math import inf
from random import Random

import numpy as np
import pytest

from engine import (
    Action,
    Card,
    Deck,
    Game,
    Phase,
    Problem,
    PublicGame,
    Seat,
    Verb,
    read_record,
    standard_deck,
    write_record,
)
from engine.ai import Level, heuristic, settings
from engine.ai.batch import bridge
from engine.ai.evaluation import Evaluation
from engine.ai.net.kernels import Kernels
from engine.ai.net.network import shipped_nets
from engine.ai.opponent import choose
from engine.ai.search import expert
from engine.ai.search.proof import Finding, Prover, prove
from engine.ai.search.rollouts import alpha_candidates, rollout_values
from engine.ai.settings import SearchBudget
from engine.ai.stalling import kind_biases
from engine.ai.tracker import BeliefTracker, evaluate, shipped_tracker
from engine.rules.abilities import Ability, Effect
from engine.rules.random_decks import random_deck
from tests.engine.ai.games import other_worlds, played, positions
from tools.arena.matches import MatchSettings, play
from tools.arena.players import at_random, player, staller

pytestmark = pytest.mark.usefixtures("brisk_expert")
every_level = pytest.mark.parametrize("level", Level)


def one_of_each_phase():
    found = {}
    for seed in range(200):
        random = Random(seed)
        game = Game.shuffled(random, draft=seed == 0)
        while not game.outcome:
            found.setdefault(game.table.phase, game)
            legal = game.legal()
            tokens = [action for action in legal if str(action) in ("use chief", "fail")]
            game = game.play(random.choice(tokens or legal))
        if len(found) == len(Phase) - 1:
            return list(found.values())
    raise AssertionError(f"only met {list(found)}")


@pytest.fixture(scope="module")
def every_phase():
    return one_of_each_phase()


@every_level
def test_every_kind_of_decision_gets_a_legal_action(level, every_phase):
    for game in every_phase:
        assert choose(game, level, 1) in game.legal()


@every_level
def test_a_draft_with_a_home_made_deck_is_played_to_its_end(level):
    settings = MatchSettings(deck=random_deck(Random(5)), draft=True, rounds=60)
    assert play(player(level), player(level), settings, deal=1).winner


@every_level
@pytest.mark.parametrize("seat", Seat)
def test_a_game_against_a_staller_comes_to_an_end(level, seat):
    players = (player(level), staller) if seat is Seat.ALPHA else (staller, player(level))
    assert play(*players, MatchSettings(rounds=60), deal=0).winner


@every_level
@pytest.mark.parametrize("seed", range(3))
def test_a_composed_deck_is_played_legally(level, seed):
    random = Random(f"{level} {seed}")
    game = Game.shuffled(random, random_deck(random), draft=seed == 0)
    while not game.outcome and game.table.turn < 6:
        action = choose(game, level, seed)
        assert action in game.legal()
        game = game.play(action)


def test_a_search_stops_short_of_more_work_than_it_may_do(monkeypatch):
    swaps = (replace(face, ability=Ability(Effect.SWAP)) for face in standard_deck().faces)
    root = evaluate(Game.shuffled(Random(0), Deck(tuple(swaps))).public)
    done, values_after = [], Evaluation.values_after
    rows, focus = alpha_candidates(root, 2), np.ones((2, 36), np.float32)
    monkeypatch.setattr(
        Evaluation, "values_after", lambda *a: (done.append(a[0].work), values_after(*a))[1]
    )

    def work_done(limit):
        done.clear()
        rollout_values(root, rows, focus, SearchBudget(4, 6, work=limit), np.random.default_rng(0))
        return sum(done)

    limit = work_done(inf) - 1
    assert 0 < work_done(limit) <= limit


def test_the_nets_know_a_card_by_its_face_and_not_by_its_id():
    random = Random(4)
    deck = random_deck(random)
    new_id = dict(zip(Card, random.sample(list(Card), len(Card)), strict=True))
    faces = {new_id[card]: deck[card] for card in Card}
    game = Game.shuffled(random, deck).public
    renamed = PublicGame.dealt(
        replace(deck, faces=tuple(faces[card] for card in Card)),
        tuple(new_id[card] for card in game.table.board),
    )
    one, other = (evaluate(each).features for each in (game, renamed))
    # Cards that are equally suspect are still ranked by number, which `Renaming` settles.
    unranked = np.r_[:166, 234 : len(one.of_positions)]
    assert one.of_positions[unranked] == pytest.approx(other.of_positions[unranked], abs=1e-5)
    omens = [list(Card).index(new_id[card]) for card in Card]
    assert one.of_choices[1] == pytest.approx(other.of_choices[1][:, omens], abs=1e-5)


def test_expert_stops_searching_against_a_staller(monkeypatch):
    searches, searched = [], expert._searched
    monkeypatch.setattr(expert, "_searched", lambda *a: (searches.append(1), searched(*a))[1])
    game = Game.shuffled(Random(0))
    for turn, count in (3, 1), (15, 0):
        while game.table.turn < turn or game.table.phase is not Phase.ACTION:
            game = game.play(staller(game, 0))
        searches.clear()
        assert choose(game, Level.EXPERT, 0) in game.legal()
        assert len(searches) == count


def test_impatience_starts_only_after_rounds_without_a_death():
    game = Game.shuffled(Random(0))
    while game.table.turn < 12:
        assert kind_biases(game.public).any() == (game.table.turn > 7)
        game = game.play(staller(game, 0))


@pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])
def test_random_play_is_beaten(level):
    results = [
        play(*players, MatchSettings(), deal).winner is seat
        for deal in range(4, 8)
        for seat, players in zip(
            Seat, [(player(level), at_random), (at_random, player(level))], strict=True
        )
    ]
    assert sum(results) >= 7


@every_level
def test_the_investigator_acts_the_same_whoever_the_wolves_are(level):
    games = [game for game in played(1) if game.table.to_move is Seat.INVESTIGATOR]
    for game in games[::4]:
        answers = {choose(world, level, 7) for world in other_worlds(game)[:3]}
        assert answers == {choose(game.public, level, 7)}


@every_level
def test_the_rest_of_the_pile_changes_nothing(level):
    for number, game in enumerate(played(2, draft=True)[:7]):
        seen, unseen = game.pile[: number + 1], game.pile[number + 1 :]
        piles = seen, seen + unseen, seen + unseen[::-1]
        assert len({choose(replace(game, pile=pile), level, 3) for pile in piles}) == 1


@every_level
def test_the_alpha_does_the_same_work_whoever_the_wolves_are(level, monkeypatch):
    work = []

    def counted(function, size):
        return lambda *given: (work.append(size(*given)), function(*given))[1]

    monkeypatch.setattr(Kernels, "average", counted(Kernels.average, lambda _, f, *__: f.tobytes()))
    monkeypatch.setattr(Prover, "_follow", counted(Prover._follow, lambda _, p, c, *__: len(c)))
    monkeypatch.setattr(
        heuristic, "score_choices", counted(heuristic.score_choices, lambda f, _: str(f.positions))
    )
    for phase in Phase.KILL, Phase.VERDICT:
        game = next(
            game
            for game in positions(range(5))
            if game.table.phase is phase and len({len(g.legal()) for g in other_worlds(game)}) > 1
        )
        worlds = sorted(other_worlds(game), key=lambda world: len(world.legal()))
        traces = []
        for world in worlds[0], worlds[-1]:  # One has no choice, and the other has.
            work.clear()
            shipped_tracker.cache_clear()
            choose(world, level, 1)
            traces.append(list(work))
        assert traces[0]
        assert traces[0] == traces[1]


def test_what_was_asked_before_changes_no_belief():
    used = BeliefTracker(shipped_nets())
    games = played(3)[:14]
    detour = games[5].play(next(a for a in games[5].legal() if a != games[6].public.action))
    for game in games[9], detour, played(4)[3], games[2], games[13], games[8]:
        reread = read_record(write_record(game)).game
        fresh = BeliefTracker(shipped_nets()).evaluate(reread.public)
        assert (used.evaluate(game.public).policy.chances == fresh.policy.chances).all()


def test_one_more_action_costs_the_same_however_long_the_game(monkeypatch):
    passes, average = [], Kernels.average
    monkeypatch.setattr(Kernels, "average", lambda *given: (passes.append(1), average(*given))[1])
    tracker, costs = BeliefTracker(shipped_nets()), []
    for game in played(3)[:-1]:
        passes.clear()
        tracker.evaluate(read_record(write_record(game)).game.public)
        costs.append(len(passes))
    # Three for the position, and up to six for what may follow.
    assert max(costs) <= 9


def test_an_endless_game_is_followed_only_so_far_back(monkeypatch):
    monkeypatch.setattr(settings, "ACTIONS_FOLLOWED", 4)
    followed, follow = [], BeliefTracker._likelihood
    monkeypatch.setattr(
        BeliefTracker, "_likelihood", lambda *a: (followed.append(1), follow(*a))[1]
    )
    used = BeliefTracker(shipped_nets())
    for game in played(3)[:-1]:
        followed.clear()
        belief = BeliefTracker(shipped_nets()).evaluate(game.public).belief[0]
        assert len(followed) <= 7
        assert (belief == used.evaluate(game.public).belief[0]).all()
        assert {bridge.WOLF_PAIRS[n] for n in belief.nonzero()[0]} == set(game.public.suspects)
    assert len(game.public.suspects) < 36
    assert game.public.number > 16


def test_the_belief_keeps_exactly_the_pairs_that_logic_allows():
    tracker, game = BeliefTracker(shipped_nets()), Game.shuffled(Random(6))
    while not game.outcome:
        belief = tracker.evaluate(game.public).belief[0]
        believed = {wolves for wolves, n in bridge.PAIR_NUMBER.items() if belief[n] > 0}
        assert believed == set(game.public.suspects)
        assert belief.sum() == pytest.approx(1)
        game = game.play(at_random(game, 6))


def test_hard_varies_with_the_seed():
    assert len({choose(played(2, draft=True)[0], Level.HARD, seed) for seed in range(20)}) > 1


def test_easy_forgets_old_clues_and_normal_does_not():
    days = [game.public for game in positions(range(3)) if game.table.phase is Phase.VOTE]

    def extra(game, weaknesses):
        mask = int(heuristic.remembered(game, weaknesses, seed=1).suspects[0])
        assert mask & bridge.pair_mask(game.suspects) == bridge.pair_mask(game.suspects)
        return mask.bit_count() - len(game.suspects)

    assert any(extra(game, settings.EASY) for game in days)
    assert not any(extra(game, settings.EASY) for game in days if game.table.turn <= 4)
    assert not any(extra(game, settings.NORMAL) for game in days)


def test_easy_goes_over_its_clues_once_a_game_drags_on():
    def forgets(game):
        remembered = heuristic.remembered(game, settings.EASY, seed=1)
        return remembered.suspects[0] != bridge.pair_mask(game.suspects)

    days = (game.public for game in positions(range(3)) if game.table.phase is Phase.VOTE)
    game = next(filter(forgets, days))
    assert forgets(replace(game, table=replace(game.table, turn=20)))
    assert not forgets(replace(game, table=replace(game.table, turn=22)))


@pytest.mark.parametrize("seat", Seat)
def test_expert_takes_a_forced_win(seat, monkeypatch):
    monkeypatch.setattr(settings, "PROOF_BUDGET", 30_000)
    tried = 0
    for game in (game for seed in range(16) for game in played(seed)[-5:-1]):
        if game.table.to_move is seat and tried < 3:
            proof = prove(game, seat, game.table.turn, budget=10_000)
            if proof.finding is Finding.WIN and len(proof.actions) < len(game.legal()):
                tried += 1
                assert choose(game, Level.EXPERT, tried) in proof.actions
    assert tried


def test_a_finished_game_is_refused():
    resigned = played(0)[3].play(Action(Verb.RESIGN, seat=Seat.ALPHA))
    with pytest.raises(Problem, match="over"):
        choose(resigned, Level.EASY, 0)


def test_the_alpha_cannot_move_without_its_wolves():
    with pytest.raises(Problem, match="wolves"):
        choose(played(0)[0].public, Level.HARD, 0)
