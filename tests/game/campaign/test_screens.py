"""The campaign in the window, from the title to a case's end."""

from dataclasses import replace

import pytest

from engine import Phrase, Seat
from engine.words import LANGUAGES
from game.campaign.cases import load_cases, road
from game.scenes import routes
from game.scenes.menus import daily
from game.scenes.menus.lead import lead_for
from game.scenes.play.case import CaseEnding
from game.scenes.routes import Screen
from game.table.layout import layout_for
from tests.game.campaign.games import FOLD, MILL, WELL, playing, win
from tests.game.seating import scene_name


def sit(robot, case, game, **fields):
    routes.take_seats(robot.app, playing(case, game, **fields))
    robot.rest()


def own_turns(case, game):
    """The positions of a game in which the player decides, so that no AI is asked."""
    positions = map(game.rewound, range(game.public.number))
    return [each for each in positions if each.table.to_move is case.seat]


def test_the_title_leads_with_what_is_next(robot):
    def lead():
        return lead_for(robot.app).name.say("en")

    storage = robot.app.storage
    assert lead() == "One short guided game"
    robot.click("lead")
    assert scene_name(robot) == "LessonScene"
    storage.finish_lesson("first-game")
    assert lead() == MILL.title.en
    for case in load_cases().values():
        storage.save(playing(case, win(case, case.feats[0])))
    assert lead() in {f"Daily puzzle: {grade}" for grade in ("Easy", "Tricky", "Hard")}
    storage.solve_daily_puzzle(daily.today())
    assert lead() == "A game of your own"
    storage.save(playing(WELL, win(WELL, WELL.feats[0]).rewound(2)))
    assert (lead(), lead_for(robot.app).button.key) == (WELL.title.en, "continue")


def test_a_case_is_begun_from_the_map_and_continued_after_a_restart(start):
    robot = start()
    robot.click("campaign", ("case", road(Seat.ALPHA)[1].id), "begin")
    assert scene_name(robot) == "CampaignScene"
    robot.click(("case", FOLD.id), "begin", "ready")
    begun = robot.scene.session
    assert (begun.case, begun.rated, begun.game.table.deck) == (FOLD.id, False, FOLD.deck)
    later = start()
    later.click("campaign", ("case", FOLD.id), "continue")
    assert later.scene.session.id == begun.id
    assert later.sees("case")


def test_a_case_in_play_has_no_replay_in_which_to_take_free_hints(robot):
    robot.click("campaign", ("case", FOLD.id), "begin", "ready", "menu", "save_and_leave")
    robot.click("games", ("replay", 0))
    assert robot.scene.text.key == "campaign.closed"


def test_a_win_leads_to_the_next_case_and_a_loss_to_another_try(robot):
    sit(robot, FOLD, own_turns(FOLD, win(FOLD, FOLD.feats[0]))[0])
    lost = robot.scene.session
    robot.click("menu", "resign", "resign", "rematch", "ready")
    assert robot.scene.session.case == FOLD.id
    assert robot.scene.session.id != lost.id
    assert not robot.app.storage.progress().cases
    sit(robot, MILL, win(MILL, MILL.feats[0]))
    (ending,) = (part for part in robot.scene.parts if isinstance(part, CaseEnding))
    assert ending.state(MILL.feats[0], held=True) == Phrase("campaign.earned")
    robot.click("onward")
    assert robot.scene.case is WELL
    robot.click("back")
    assert scene_name(robot) == "TitleScene"


def test_the_player_is_asked_before_help_costs_the_feats(robot):
    sit(robot, MILL, own_turns(MILL, win(MILL, MILL.feats[0]))[-1])
    robot.click("menu", "take_back")
    assert robot.scene.text == Phrase("campaign.take_back_costs")
    robot.click("cancel", "hint", "cancel")
    assert not robot.scene.session.hinted
    robot.click("hint", "hint")
    assert robot.scene.session.hinted


@pytest.mark.pixels
@pytest.mark.parametrize("case", [MILL, WELL], ids=lambda case: case.id)
def test_the_investigators_feats_look_the_same_whoever_the_wolves_are(robot, case):
    positions = own_turns(case, win(case, case.feats[0]))
    games = (
        [replace(each, wolves=wolves) for wolves in each.public.suspects] for each in positions
    )

    def counts(game):
        return tuple(feat.count(game) for feat in case.feats)

    telling = next(found for each in games if len(found := {counts(g): g for g in each}) > 1)
    pictures = set()
    for game in telling.values():
        sit(robot, case, game)
        pictures.add(robot.picture(layout_for(robot.app.metrics, robot.app.size).notebook))
    assert len(pictures) == 1


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_case_fits_the_smallest_window(start, language):
    robot = start((1024, 600), language=language, large_text=True)
    Screen.CAMPAIGN.open(robot.app)
    for case in load_cases().values():
        robot.click(("case", case.id))
        assert robot.scene.case is case
    for case in load_cases().values():
        won = win(case, case.feats[0])
        sit(robot, case, own_turns(case, won)[0])
        assert robot.sees("case")
        sit(robot, case, won)
        assert robot.sees("onward")
    sit(robot, MILL, own_turns(MILL, win(MILL, MILL.feats[0]))[-1])
    robot.click(("notebook", "pairs"), ("notebook", "auto"))
    wordiest = max(load_cases().values(), key=lambda case: len(case.idea.phrase.say(language)))
    sit(robot, wordiest, own_turns(wordiest, win(wordiest, wordiest.feats[0]))[0])
    robot.click("menu", "resign", "resign", "onward")
    assert robot.scene.case is wordiest
