"""The test of a deck: its games, its verdict and its spreadsheet."""

import csv
from collections import Counter
from dataclasses import replace

import pytest

from engine import PAIRS, Card, Phrase, Seat, standard_deck
from engine.ai.balance import Balance
from game.scenes.workshop.playtest import charts, run
from game.scenes.workshop.playtest.spreadsheet import spreadsheet
from tests.game.workshop.helpers import click_field, edited, said


def rows(data):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(data.decode("utf-8-sig").splitlines()))


def test_the_ai_plays_both_decks_and_its_games_can_be_watched_and_exported(
    workshop, monkeypatch, tmp_path
):
    monkeypatch.setattr(run, "GAMES", 4)
    monkeypatch.setattr(run, "_FIRST_BATCH", 2)
    click_field(workshop, "card_name")
    workshop.type("Ann")
    workshop.click(("colour", "green"))
    deck = edited(workshop)
    workshop.click("test")
    playtest = workshop.scene.playtest
    workshop.until(lambda: playtest.progress)
    workshop.click_at(workshop.place("stop_or_go"))
    assert not workshop.scene.jobs.running
    workshop.click("stop_or_go")
    workshop.until(lambda: playtest.forcing)
    assert [(each.games, each.openings.total()) for each in playtest.balances] == [(4, 0)] * 2
    workshop.until(lambda: not playtest.running)
    assert [(each.games, each.openings.total()) for each in playtest.balances] == [(4, 4)] * 2
    assert "What a kill tells" in said(workshop, monkeypatch)
    workshop.click("export", "ok")
    _, first, *_ = rows((tmp_path / "exports" / "Classic copy.csv").read_bytes())
    assert float(first[3]) == pytest.approx(playtest.balances[0].alpha_score().rate, abs=1e-4)
    workshop.choose("sample", 1)
    assert workshop.view.table.deck == deck
    workshop.until(lambda: workshop.scene.number == 2)
    workshop.click("earlier")
    stopped_at = workshop.scene.number
    workshop.wait(10)
    assert workshop.scene.number == stopped_at
    workshop.click("leave", "back", "test")
    assert workshop.scene.playtest.balances == playtest.balances


@pytest.mark.parametrize("name", ["=1+1", "-2", "007", "3/4", '狼,"人"'])
def test_a_spreadsheet_keeps_a_players_text_as_text_and_its_figures_as_numbers(name):
    deck = standard_deck().changed(Card.SEER, replace(standard_deck()[Card.SEER], name=name))
    balance = Balance(
        Counter({(PAIRS[0], Seat.ALPHA): 3, (PAIRS[0], Seat.INVESTIGATOR): 1}),
        Counter({5: 4}),
        kills=Counter({(36, 18): 1, (10, 10): 1}),
        openings=Counter({(Card.SEER, Seat.ALPHA): 1, (Card.SEER, Seat.INVESTIGATOR): 4}),
    )
    _, *body = rows(spreadsheet([(Phrase("plain", text=name), deck, balance)], "zh"))
    assert {row[0] for row in body} == {f"牌组 1：{name}"}
    values = {(figure, subject): float(value) for _, figure, subject, value, *_ in body}
    assert values["狼头领的胜率", ""] == 0.75
    assert values["一次杀人平均排除的剩余组合比例", ""] == 0.25
    assert values["强制以此开局时狼头领的胜率", f"第 1 张：{name}"] == 0.2


@pytest.mark.parametrize(
    ("wins", "losses", "unfinished", "verdict"),
    [
        (30, 20, 0, "early"),
        (500, 500, 0, "fair"),
        (540, 460, 0, "close"),
        (600, 400, 0, "alpha"),
        (5, 45, 0, "investigator"),
        (400, 400, 200, "unfinished"),
    ],
)
def test_the_verdict_claims_no_more_than_the_games_show(wins, losses, unfinished, verdict):
    counts = {Seat.ALPHA: wins, Seat.INVESTIGATOR: losses, None: unfinished}
    balance = Balance(Counter({(PAIRS[0], winner): n for winner, n in counts.items()}))
    assert charts.verdict(balance).key == f"playtest.verdict.{verdict}"
