"""The cases' files, their feats, and the progress that is stored."""

import json
import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from engine import PAIRS, Phrase, Seat, read_action
from engine.ai import Level
from engine.formats.deckfile import shipped_deck
from engine.rules.flaws import flaws
from game.campaign import journey
from game.campaign.cases import load_cases, road
from game.campaign.feats import MEASURES, Feat
from game.storage import Storage
from tests.engine.games import game
from tests.game.campaign.games import FOLD, MILL, WELL, playing, win

CASES = list(load_cases().values())
FEATS = [pytest.param(c, feat, id=f"{c.id}-{feat.measure}") for c in CASES for feat in c.feats]
NUMBERS = {1: "one 一", 3: "three 三", 5: "five 五", 6: "six 六"}


@pytest.mark.parametrize("seat", Seat)
def test_each_seat_has_six_cases_from_easy_to_expert(seat):
    levels = [list(Level).index(case.opponent) for case in road(seat)]
    assert (len(levels), set(levels)) == (6, {0, 1, 2, 3})
    assert levels == sorted(levels)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.id)
def test_a_case_tells_what_it_changes_in_a_sound_deck(case):
    assert case.deck != shipped_deck("classic")
    # The first cases tilt the game toward the player on purpose, and so does the Long Watch.
    tilts = {"many_deaths_by_rule"} if case.id == "investigator-4-watch" else set()
    assert case.number <= 2 or {flaw.kind for flaw in flaws(case.deck)} == tilts
    for index, (language, text) in enumerate(vars(case.differs).items()):
        assert vars(case.story)[language].count("\n") == 1
        assert all(Phrase(f"name.{card}").say(language) in text for card in case.cards.abilities)
        for value in case.deck.rules.departures.values():
            assert NUMBERS[abs(value)].split()[index] in text
        assert len({feat.words.say(language) for feat in case.feats}) == 2


def test_every_measure_is_used():
    assert {feat.measure for case in CASES for feat in case.feats} == set(MEASURES)


@pytest.mark.parametrize(("case", "feat"), FEATS)
def test_each_feat_has_a_win_that_earns_it_only_without_help(case, feat):
    won = win(case, feat)
    assert won.table.deck == case.deck
    assert feat.measure in journey.earned(case, playing(case, won))
    for help_taken in ("hinted", "practice"):
        assert journey.earned(case, playing(case, won, **{help_taken: True})) == set()
    for number in range(won.public.number):
        assert not feat.lost_at(feat.count(won.rewound(number)))


def test_a_case_is_dealt_afresh_and_never_rated():
    random = Random(1)
    sessions = [MILL.deal(random) for _ in range(300)]
    assert {session.wolves for session in sessions} == set(PAIRS)
    assert {(session.rated, *session.people) for session in sessions} == {(False, MILL.seat)}


def test_each_measure_counts_what_its_words_say():
    # The wolves are the Guard and the Seer.
    played = game(
        "omen chief; use piper;"
        "vote medium by seer cultist hunter girl; pass; use seer guard; yes;"
        "pipe chief girl; peace; omen hunter; use cultist copy girl;"
        "vote seer by guard chief hunter girl; fail; move hunter bartender"
    )
    assert {name: Feat(name, 1).count(played) for name in MEASURES if name != "pairs_left"} == {
        "rounds": 3,
        "votes": 2,
        "failed_votes": 1,
        "peaceful_nights": 1,
        "questions": 1,
        "pipes": 1,
        "second_omens": 1,
        "innocents_voted_out": 1,
        "innocents_dead": 1,
        "wolves_dead": 0,
        "votes_let_pass": 1,
        "lies": 1,
    }
    assert Feat("pairs_left", 1).count(played) == len(played.public.suspects) < len(PAIRS)


@pytest.mark.parametrize(
    ("measure", "count", "lost"),
    [
        ("votes", 2, False),
        ("votes", 3, True),
        ("questions", 1, False),
        ("pairs_left", 2, False),
        ("pairs_left", 1, True),
        ("innocents_dead", 3, False),  # One of them may yet come back as a ghost.
    ],
)
def test_a_feat_is_called_missed_only_when_there_is_no_way_back(measure, count, lost):
    assert Feat(measure, 2).lost_at(count) is lost


def test_each_road_opens_in_order_and_the_next_case_stays_on_it():
    def opened(won):
        return {case for case in CASES if journey.is_open(case, won)}

    assert (opened({}), journey.next_case({})) == ({MILL, FOLD}, MILL)
    won = {MILL.id: frozenset(), "of-a-later-release": frozenset()}
    assert (opened(won), journey.next_case(won)) == ({MILL, WELL, FOLD}, WELL)
    won[FOLD.id] = frozenset()
    assert journey.next_case(won) is road(Seat.ALPHA)[1]
    won |= {case.id: frozenset() for case in road(Seat.ALPHA)}
    assert journey.next_case(won) is WELL
    assert journey.next_case({case.id: frozenset() for case in CASES}) is None


def test_wins_and_feats_add_up_on_the_disk_and_a_loss_takes_nothing_away(tmp_path):
    storage, first = Storage(tmp_path), win(MILL, MILL.feats[0])
    resigned = first.rewound(2).play(read_action("resign investigator"))
    storage.save(playing(MILL, resigned))
    storage.save(replace(playing(MILL, first), case=""))
    assert Storage(tmp_path).progress().cases == {}
    storage.save(playing(MILL, first, hinted=True))
    assert Storage(tmp_path).progress().cases == {MILL.id: set()}
    for played in (*(win(MILL, feat) for feat in MILL.feats), resigned):
        storage.save(playing(MILL, played))
    storage.save(playing(MILL, first, practice=True))
    assert Storage(tmp_path).progress().cases == {MILL.id: set(MILL.limits)}
    assert storage.statistics().tally(MILL.seat, MILL.opponent, rated=True).played == 0


@pytest.mark.parametrize(("folder", "version"), [("data", 1), ("data-2", 2)])
def test_a_released_progress_file_takes_a_case_and_loses_nothing(tmp_path, folder, version):
    path = Path(
        shutil.copy(Path(__file__).parents[2] / "released" / folder / "progress.json", tmp_path)
    )
    assert json.loads(path.read_bytes())["version"] == version
    before = Storage(tmp_path).progress()
    assert before.lessons
    Storage(tmp_path).save(playing(FOLD, win(FOLD, FOLD.feats[0]), hinted=True))
    assert Storage(tmp_path).progress() == replace(before, cases={FOLD.id: frozenset()})
    assert json.loads(path.read_bytes())["version"] == 3
