import re
from importlib.resources import files
from pathlib import Path
from random import Random

import numpy as np
import pytest

from engine import Game, Seat
from engine.ai import Level, settings
from engine.ai.balance import Score
from engine.ai.batch import bridge
from engine.ai.net.network import shipped_nets
from engine.ai.opponent import choose
from engine.ai.settings import SearchBudget
from tests.engine.ai.games import positions
from tools.arena import attack, matches
from tools.arena.__main__ import main
from tools.arena.matches import MatchSettings, play, play_deals, score
from tools.arena.players import at_random, player, staller
from tools.train.__main__ import write
from tools.train.nets import new_nets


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
    [
        ("duel hard", "two players"),
        ("duel hard harder", "harder"),
        ("--games 0", "above zero"),
        ("balance --composed", "duel only"),
    ],
)
def test_a_wrong_command_names_its_fault(words, cause, capsys):
    with pytest.raises(SystemExit):
        main(words.split())
    assert cause in capsys.readouterr().err


def test_with_composed_decks_each_deal_has_its_own():
    def noting(game, seed):
        decks.add(game.table.deck)
        return at_random(game, seed)

    decks = set()
    for deal in range(3):
        play(noting, noting, MatchSettings(composed=True, rounds=1), deal)
    assert len(decks) == 3


def test_the_attack_beats_easy(monkeypatch):
    monkeypatch.setattr(settings, "PROOF_BUDGET", 3000)
    monkeypatch.setattr(attack, "_BUDGETS", (SearchBudget(1, 0), SearchBudget(8, 2)))
    assert play(attack.attacker, player("easy"), MatchSettings(), deal=0).winner is Seat.ALPHA
    assert play(player("easy"), attack.attacker, MatchSettings(), 0).winner is Seat.INVESTIGATOR


def test_the_attack_infers_the_wolves_from_how_hard_plays_them():
    hard, shares = player("hard"), []
    for seed in range(4):
        game = Game.shuffled(Random(seed))
        while game.table.turn < 5 and not (after := game.play(hard(game, seed))).outcome:
            game = after
        (belief,) = attack.informed_belief(game.public)
        shares.append(belief[bridge.PAIR_NUMBER[game.wolves]] * len(game.public.suspects))
    assert np.mean(shares) > 1


def test_a_checkout_plays_through_its_own_bot():
    seated = player(f"normal@{Path(__file__).parents[2]}")
    games = positions([0])[:4]
    assert [seated(game, 5) for game in games] == [choose(g, Level.NORMAL, 0) for g in games]
