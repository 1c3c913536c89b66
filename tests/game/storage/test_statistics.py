"""Ratings, the scores between people, and the streak."""

import json
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from itertools import product
from pathlib import Path
from random import Random

import pytest

from engine import Card, Game, Seat, standard_deck
from engine.ai import Level, ratings
from engine.formats.deckfile import shipped_deck
from game.session.session import Player
from game.storage import Progress, Statistics, Storage
from game.storage.glicko import START
from game.storage.rating import rated_games
from game.storage.rivals import rivalries
from game.storage.statistics import MOST_LISTED, STATISTICS, Meeting, Result

from .sessions import after, solo

WON, LOST = "resign alpha", "resign investigator"
DAY = date(2028, 3, 1)
NOON = datetime(2028, 3, 1, 12, tzinfo=UTC)


def ratings_in(storage, seat=Seat.INVESTIGATOR):
    return [game.rating.points for game in rated_games(Storage(storage.folder).statistics(), seat)]


def history(*games):
    """Games as the Alpha, each a par and whether it was won."""
    results = [
        Result(Seat.ALPHA, Level.HARD, won, False, DAY, "classic", par) for par, won in games
    ]
    return rated_games(Statistics(dict(reversed(list(enumerate(results))))), Seat.ALPHA)


def between(alpha, investigator, ending=WON, **changes):
    players = {Seat.ALPHA: Player(alpha), Seat.INVESTIGATOR: Player(investigator)}
    return after(replace(solo(**changes), players=players), ending)


def test_a_win_raises_and_a_loss_lowers_the_rating_of_that_seat_alone(storage):
    lost = after(solo(), LOST)
    for session in after(solo(), WON), lost, lost:
        storage.save(session)
    first, second = ratings_in(storage)
    assert START < second < first
    assert ratings_in(storage, Seat.ALPHA) == []


def test_only_rated_games_on_our_decks_are_rated(storage):
    classic, lantern = standard_deck(), shipped_deck("lantern")
    own = classic.changed(Card.SEER, replace(classic[Card.SEER], reach=classic[Card.CHIEF].reach))
    for session in (
        solo(rated=False),
        *(replace(solo(), game=Game.shuffled(Random(0), each)) for each in (own, lantern)),
    ):
        storage.save(after(session, WON))
    (game,) = rated_games(storage.statistics(), Seat.INVESTIGATOR)
    assert game.result.deck == "lantern"
    assert storage.statistics().tally(Seat.INVESTIGATOR, Level.HARD, rated=False) == (2, 2)


def test_a_stronger_ai_changes_no_old_rating_and_is_worth_more_to_beat(tmp_path, monkeypatch):
    old, new = Storage(tmp_path / "old"), Storage(tmp_path / "new")
    old.save(after(solo(), WON))
    before = ratings_in(old)
    monkeypatch.setitem(ratings.PARS["classic"][Seat.INVESTIGATOR], Level.HARD, 2000)
    new.save(after(solo(), WON))
    assert ratings_in(old) == before < ratings_in(new)


@pytest.mark.parametrize("skill", [500, 1000, 1500])
def test_the_rating_finds_a_players_skill_and_stops_being_a_guess(skill):
    random = Random(skill)
    pars = [skill + random.choice((-200, 0, 200)) for _ in range(300)]
    games = history(*((par, random.random() < ratings.chance(skill, par)) for par in pars))
    assert sum(game.rating.points for game in games[100:]) / 200 == pytest.approx(skill, abs=50)
    assert games[0].rating.provisional
    assert not games[30].rating.provisional


def test_beating_a_far_weaker_level_again_and_again_earns_next_to_nothing():
    assert history(*[(400, True)] * 100)[-1].change <= 2


def test_two_people_keep_one_score_whoever_sits_where_and_however_they_type(storage):
    first = between("Ann", "小明")
    for session in (
        first,
        first,
        between("Bo", "Ann"),
        between("小　明", "ＡＮＮ", LOST),
        between("ann ", "小明", LOST),
    ):
        storage.save(session)
    main, other = rivalries(Storage(storage.folder).statistics()).values()
    assert main.names == ("小明", "ann ")
    assert [main.wins(name, seat) for name in main.names for seat in Seat] == [1, 1, 1, 0]
    assert [other.wins(name) for name in other.names] == [1, 0]


def test_games_without_two_named_people_at_this_screen_keep_no_score(storage):
    for session in between("Ann", ""), between("Ann", "ann"), between("Ann", "Bo", practice=True):
        storage.save(session)
    storage.save(after(solo(), WON))
    storage.count_saved_meetings()
    assert not storage.statistics().meetings


def test_a_score_outlives_its_saves(storage):
    storage.save(between("Ann", "Bo"))
    storage.delete(*storage.list_saves().finished)
    assert len(rivalries(Storage(storage.folder).statistics())) == 1


def summary(statistics):
    return (
        [rated_games(statistics, seat)[-1].rating for seat in Seat],
        [statistics.tally(*each, rated=rated) for each in product(Seat, Level) for rated in (0, 1)],
        rivalries(statistics),
    )


def some_game(random, at):
    seat, level = random.choice(list(Seat)), random.choice(list(Level))
    if random.random() < 0.5:
        return Meeting(*random.sample(["Ann", "Bo", "小明"], 2), seat, at)
    return Result(seat, level, random.random() < 0.5, random.random() < 0.2, par=1000)


def test_summing_old_games_changes_no_rating_tally_or_score(monkeypatch):
    def counted():
        random, statistics = Random(1), Statistics()
        for number in range(300):
            statistics = statistics.counting({str(number): some_game(random, NOON)})
        return STATISTICS.decode(STATISTICS.encode(statistics), Path("statistics.json"))

    whole = counted()
    monkeypatch.setattr("game.storage.statistics.MOST_LISTED", 20)
    summed = counted()
    assert summary(summed) == summary(whole)
    assert len(summed.results) == 20
    assert len(summed.meetings) <= 20 + 12


def test_statistics_at_their_size_limit_make_room_for_a_new_game(storage):
    old = Result(Seat.INVESTIGATOR, Level.HARD, won=False, assisted=False, day=DAY, par=1366)
    one, two = (len(STATISTICS.encode(Statistics(dict.fromkeys(ids, old)))) for ids in ("a", "ab"))
    count = (STATISTICS.max_bytes - one) // (two - one + 199)
    full = Statistics({f"{number:0200}": old for number in range(count)})
    path = storage.folder / "statistics.json"
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(STATISTICS.encode(full))
    storage.save(after(solo(id="x" * 400), WON))
    statistics = Storage(storage.folder).statistics()
    assert statistics.tally(Seat.INVESTIGATOR, Level.HARD) == (1, count + 1)
    assert len(statistics.results) == MOST_LISTED


@pytest.mark.parametrize("step", [timedelta(hours=13), timedelta(weeks=9), timedelta(days=-400)])
def test_games_keep_the_order_in_which_they_were_played_whatever_the_clock_does(
    storage, monkeypatch, step
):
    times = [NOON]

    class Clock(datetime):
        @classmethod
        def now(cls, tz=None):
            return times[-1]

    for module in "folder", "savefile":
        monkeypatch.setattr(f"game.storage.{module}.datetime", Clock)
    for name, ending in ("Bo", WON), ("Cy", LOST):
        for session in between("Ann", name), after(solo(), ending), solo(id=name):
            Storage(storage.folder).save(session)
        times.append(NOON + step)
    statistics = storage.statistics()
    games = rated_games(statistics, Seat.INVESTIGATOR)
    assert [game.result.won for game in games] == [True, False]
    assert [game.result.day for game in games] == [at.astimezone().date() for at in times[:2]]
    assert [sorted(each.names)[1] for each in rivalries(statistics).values()] == ["Cy", "Bo"]
    assert [saved.id for saved in storage.list_saves().unfinished] == ["Cy", "Bo"]
    assert not storage.settle_stakes()


def test_an_absurd_par_is_called_damage(storage):
    storage.save(after(solo(id="game"), WON))
    path = storage.folder / "statistics.json"
    stored = json.loads(path.read_bytes())
    stored["results"]["game"]["par"] = 10**9
    path.write_text(json.dumps(stored))
    assert [problem.key for problem in storage.problems()] == ["storage.damaged"]


@pytest.mark.parametrize(
    ("days_ago", "streak", "best"),
    [
        ((), 0, 0),
        ((0, 1, 2), 3, 3),
        ((1, 2), 2, 2),
        ((2, 3), 0, 2),
        ((0, 2, 3, 4), 1, 3),
        ((-5, -1, 0), 1, 2),  # The clock has been set back.
    ],
)
def test_a_streak_lasts_until_a_whole_day_is_missed(storage, days_ago, streak, best):
    for ago in days_ago * 2:
        storage.solve_daily_puzzle(DAY - timedelta(ago))
    progress = Storage(storage.folder).progress()
    assert (progress.streak(DAY), progress.best_streak) == (streak, best)


def test_a_streak_can_be_counted_at_the_ends_of_the_calendar():
    progress = Progress(days=frozenset({date.min, date.max}))
    assert (progress.streak(date.min), progress.streak(date.max)) == (1, 1)
