"""The measuring of the campaign."""

from engine import Seat, read_record
from engine.ai import Level
from engine.ai.balance import Score
from tests.game.campaign.games import MILL, win
from tools import campaign


def test_a_game_is_played_on_the_cases_deck_and_repeats_with_its_seed():
    attempt = campaign.Attempt(MILL.id, Level.NORMAL, 0)
    record = campaign.play(attempt)
    assert read_record(record).game.table.deck == MILL.deck
    assert campaign.play(attempt) == record


def test_wins_are_counted_by_stand_in_and_kept_by_feat(tmp_path):
    won = win(MILL, MILL.feats[0])
    games = won, won.rewound(3)
    played = {
        campaign.Attempt(MILL.id, Level.NORMAL, seed): each for seed, each in enumerate(games)
    }
    row = campaign.table(Seat.INVESTIGATOR, played, {MILL.id: Score(60, 100, 0)}).split("\n")[2]
    assert "| 100% (21–100) of 1, 1 unfinished | 60% (50–69) of 100 |  | 1 and " in row
    campaign.keep_wins([MILL], played, tmp_path)
    kept = (tmp_path / f"{MILL.id}-{MILL.feats[0].measure}.txt").read_text(encoding="utf-8")
    assert read_record(kept).game.public.actions() == won.public.actions()
