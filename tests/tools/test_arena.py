import re
from importlib.resources import files
from pathlib import Path
from random import Random

import numpy as np
import pytest

from engine import Game, Phase, Seat, Verb
from engine.ai import Level
from engine.ai.balance import Score
from engine.ai.batch import bridge
from engine.ai.batch.masks import ALPHA, INVESTIGATOR, NOBODY
from engine.ai.batch.positions import Kind
from engine.ai.evaluation import Evaluation
from engine.ai.net.belief import Beliefs
from engine.ai.net.network import shipped_nets
from engine.ai.opponent import choose, own_column
from engine.ai.search.lookahead import SearchBudget
from engine.ai.tracker import evaluate, shipped_tracker
from tests.engine.ai.games import positions
from tools.arena import attack, matches
from tools.arena.__main__ import main
from tools.arena.attack import Attack
from tools.arena.matches import MatchSettings, play, play_deals, score
from tools.arena.players import at_random, player, staller
from tools.arena.response import with_flaw
from tools.train.__main__ import write
from tools.train.nets import new_nets


def verbs(game):
    return {action.verb for action in game.legal()}


def test_the_interval_is_wilsons():
    assert Score(500, 1000, 0).interval() == pytest.approx((0.4691, 0.5309), abs=1e-4)
    assert Score(10, 10, 0).interval() == pytest.approx((0.7225, 1), abs=1e-4)


def test_each_deal_is_played_from_both_seats():
    easy = player("easy")
    one, other = play_deals(
        [(easy, at_random), (at_random, easy)], MatchSettings(games=6, processes=1)
    )
    assert [game.wolves for game in one] == [game.wolves for game in other]
    assert len(one) == len({game.wolves for game in one}) == 3


def test_an_overlong_game_is_counted_apart():
    game = play(staller, staller, MatchSettings(rounds=3), deal=0)
    assert score([game], Seat.ALPHA) == Score(wins=0, finished=0, overlong=1)


def test_a_match_stops_when_its_time_is_up():
    (games,) = play_deals(
        [(at_random, at_random)], MatchSettings(games=50, processes=1, minutes=-1)
    )
    assert len(games) == 1


def test_a_long_match_says_how_far_it_has_come(monkeypatch, capsys):
    monkeypatch.setattr(matches, "_SECONDS_BETWEEN_REPORTS", -1)
    play_deals([(at_random, at_random)] * 2, MatchSettings(games=4, processes=1))
    printed = capsys.readouterr()
    assert [line.split()[:3] for line in printed.err.splitlines()] == [
        ["2", "of", "4"],
        ["4", "of", "4"],
    ]
    assert not printed.out


def test_a_duel_reports_each_seat(capsys):
    assert main(["duel", "normal", "random", "--games", "4", "--processes", "1"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "normal against random"
    assert [line.split()[-1] for line in lines[1:4]] == ["2", "2", "4"]


def test_a_weights_file_plays_as_hard_would_with_it(tmp_path):
    write(tmp_path / "same.npz", shipped_nets())
    write(tmp_path / "untrained.npz", new_nets(np.random.default_rng(0)))
    hard, same, untrained = (
        [player(str(name))(game, 0) for game in positions([0])[:8]]
        for name in ("hard", tmp_path / "same.npz", tmp_path / "untrained.npz")
    )
    assert hard == same != untrained


@pytest.mark.parametrize("content", [None, b"", b"some words", b"PK\x03\x04 cut short"])
def test_a_wrong_weights_file_gets_one_message(content, tmp_path, capsys):
    path = tmp_path / "wrong.npz"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(SystemExit):
        main(["duel", "hard", str(path)])
    assert "wrong.npz" in capsys.readouterr().err


def test_a_deck_that_gives_the_alpha_no_colour_route_makes_longer_games(tmp_path, capsys):
    deck = tmp_path / "deck.toml"
    text = files("assets").joinpath("decks", "standard.toml").read_text(encoding="utf-8")
    deck.write_text(text.replace('"blue"', '"both"').replace('"green"', '"both"'), encoding="utf-8")

    def rounds(*options):
        assert main(["balance", "normal", *options, "--games", "6", "--processes", "1"]) == 0
        return float(re.search(r"mean ([\d.]+)", capsys.readouterr().out)[1])

    assert rounds("--deck", str(deck)) > rounds()


def test_a_wrong_deck_gets_one_message(tmp_path, capsys):
    assert main(["--deck", str(tmp_path / "missing.toml")]) == 2
    assert "missing.toml" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "cause"),
    [("duel hard", "two players"), ("duel hard harder", "harder"), ("--games 0", "above zero")],
)
def test_a_wrong_command_names_its_fault(words, cause, capsys):
    with pytest.raises(SystemExit):
        main(words.split())
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("seat", "verb", "kind"),
    [(ALPHA, Verb.KILL, Kind.KILL), (INVESTIGATOR, Verb.VOTE, Kind.TARGET)],
)
def test_the_planted_flaw_shows_only_while_the_other_seat_holds_the_badge(seat, verb, kind):
    game = next(game for game in positions([0]) if verb in verbs(game)).public
    position, decks = bridge.position_of(game), bridge.tables_for(game.table.deck)

    def chances(nets, holder):
        position.badge[0] = holder
        evaluation = Evaluation(nets, decks, position, Beliefs.start(1))
        return evaluation.policy.chances[evaluation.choices.kind == kind]

    sound, flawed = shipped_nets(), with_flaw(shipped_nets(), seat)
    assert chances(flawed, 1 - seat).max() < 1e-9 < chances(sound, 1 - seat).max()
    for holder in seat, NOBODY:
        assert chances(flawed, holder) == pytest.approx(chances(sound, holder), abs=1e-3)


def test_a_response_plays_its_likeliest_choice_whatever_the_seed():
    response = Attack(Level.HARD, new_nets(np.random.default_rng(0)), shipped_nets(), search=None)
    game = positions([0])[0]
    evaluation = evaluate(game.public)
    likeliest = evaluation.policy.chances[:, own_column(game)].argmax()
    action = bridge.to_action([bridge.listed(evaluation.choices)[likeliest]])
    assert {response.attacker(game, seed) for seed in range(5)} == {action}


def test_the_searching_attack_beats_a_target_whose_weights_are_untrained(monkeypatch):
    monkeypatch.setattr(attack.expert, "_PROOF_BUDGET", 3000)
    search = SearchBudget(8, 2, knows_opponent=True)
    both = Attack(Level.HARD, new_nets(np.random.default_rng(0)), shipped_nets(), search)
    assert play(both.attacker, both.target, MatchSettings(), deal=0).winner is Seat.ALPHA
    assert play(both.target, both.attacker, MatchSettings(), deal=0).winner is Seat.INVESTIGATOR


def test_the_attack_infers_the_wolves_from_how_hard_plays_them():
    hard, shares = player("hard"), []
    for seed in range(4):
        game = Game.shuffled(Random(seed))
        while game.table.turn < 5 and not (after := game.play(hard(game, seed))).outcome:
            game = after
        evidence = attack._Evidence(Level.HARD, shipped_nets(), seed=0)
        evidence.follow(game.public)
        fits = {wolves: evidence.fit[bridge.PAIR_NUMBER[wolves]] for wolves in game.public.suspects}
        shares.append(fits[game.wolves] * len(fits) / sum(fits.values()))
    assert np.mean(shares) > 1


def test_the_attack_foresees_what_expert_will_believe_after_its_move(monkeypatch):
    seen = []
    monkeypatch.setattr(Attack, "_best", lambda _, evaluation, *__: (seen.append(evaluation), 0)[1])
    game = next(g for g in positions([0]) if g.table.turn > 2 and g.table.phase is Phase.OMEN)
    Attack(Level.EXPERT, shipped_nets()).attacker(game, 0)
    (evaluation,) = seen
    (row,) = evaluate(game.public).likeliest_choices(1)
    after = game.play(bridge.to_action([bridge.listed(evaluation.choices)[row]])).public

    foreseen = evaluation.follow(np.array([row]))[1].with_search_models().pairs
    assert foreseen == pytest.approx(shipped_tracker(game.table.deck).in_hindsight(after).posterior)
    assert foreseen != pytest.approx(evaluate(after).posterior, abs=1e-3)


def test_a_checkout_plays_through_its_own_bot():
    seated = player(f"normal@{Path(__file__).parents[2]}")
    games = positions([0])[:4]
    assert [seated(game, 5) for game in games] == [choose(g, Level.NORMAL, 0) for g in games]


def test_the_adapter_passes_openspiels_random_play_test():
    pyspiel = pytest.importorskip("pyspiel")
    from tools.arena.spiel import VillageGame

    village = VillageGame(Game.shuffled(Random(0)).public, last_night=12)
    pyspiel.random_sim_test(village, num_sims=3, serialize=False, verbose=False)


def test_the_solver_and_openspiel_agree_on_exploitability():
    pytest.importorskip("pyspiel")
    from tools.arena.solver import exploitabilities, reduced_games

    ours, theirs = exploitabilities(*next(reduced_games(seed=0, most=250)), iterations=2)
    assert ours == pytest.approx(theirs, abs=1e-6)
    assert ours > 0.001
