"""What the table tells without being asked: counts, forecasts, last changes and warnings."""

from dataclasses import replace
from random import Random

import pygame
import pytest

from engine import Card, Deck, Line, Seat
from engine.formats.deckfile import default_deck
from engine.rules.forecast import Forecast
from engine.rules.grid import OFFSETS
from game.look import palette
from game.look.metrics import Metrics
from game.scenes import routes
from game.table.board import reach_map
from game.table.board.board import Board, Tag
from game.table.board.cards import SHADOW, Appearance, on_table, portrait_foot
from game.table.changes import Change, last_changes
from game.table.layout import layout_for
from game.table.panels.detail import reach_text
from tests.engine.games import QUIET_DAY, SHUFFLE, cards, game, random_game
from tests.game.seating import play, prompt, session, sit

THREE_DEAD = (
    f"omen chief; {QUIET_DAY}; kill chief; omen cultist; {QUIET_DAY}; kill cultist; "
    f"omen medium; {QUIET_DAY}; kill medium"
)
LAST_BLUE = f"{THREE_DEAD}; omen seer; {SHUFFLE}; novote"
"""The Investigator is to act, and the Seer and the Piper are the last two in blue."""


def tagged(robot, tag):
    page = robot.app.controls.page
    board = Board(layout_for(page.metrics, page.surface.size), robot.view.table, None)
    robot.chooser.highlight(page, board)
    return {card for card, pose in board.poses.items() if pose.tag is tag}


def prospect(robot):
    return robot.chooser.weighing(robot.app.controls.page).prospect


def test_no_two_tags_share_a_sign_and_only_a_wolf_is_red():
    assert [tag for tag in Tag if tag.value[0] == palette.RED] == [Tag.WOLF]
    assert [tag for tag in Tag if tag.value[0] in (palette.YELLOW, palette.GOLD)] == [Tag.VOTER]
    signs = [tag.value[2] for tag in Tag if tag.value[2] and tag is not Tag.IN_REACH]
    assert len(signs) == len(set(signs))


def test_each_reach_of_the_new_players_deck_is_told_in_words():
    assert "reach.drawn" not in {reach_text(default_deck()[card]).key for card in Card}


def test_the_cards_tagged_as_moved_are_all_that_the_last_turn_moved():
    random, seen = Random(4), set()
    for _ in range(10):
        starts = {}
        for public in random_game(random).public.history()[:-1]:
            now = starts.setdefault(public.table.turn, public.table)
            then, changes = starts.get(now.turn - 1, now), last_changes(public)
            having = {kind: {card for card in changes if kind in changes[card]} for kind in Change}
            assert having[Change.MOVED] >= {c for c in Card if now.cell(c) != then.cell(c)}
            seen |= {kind for kind in Change if having[kind]}
    assert seen == set(Change)


def test_the_other_players_changes_stay_for_one_whole_turn():
    moved = {Card.BARTENDER: [Change.MOVED], Card.HUNTER: [Change.MOVED]}
    assert last_changes(game(f"omen girl; {SHUFFLE}").public) == moved
    assert last_changes(game(f"omen girl; {SHUFFLE}; novote; use seer seer").public) == moved
    assert last_changes(game(f"omen girl; {SHUFFLE}; novote; use piper").public) == {}


def test_no_tag_repeats_a_token_so_none_can_outlast_it():
    shifted = "omen girl; use guard piper; novote; use cultist shift hunter"
    for position in game(shifted).public.history():
        assert last_changes(position) == {}


def board_of(robot, table, wolves=None):
    return Board(layout_for(robot.app.metrics, robot.app.size), table, wolves)


def test_a_sign_that_would_stand_on_nearly_every_card_is_left_off(robot):
    table = game("omen girl").table
    assert set(board_of(robot, table).threats) == cards("seer medium chief guard hunter")
    faces = (replace(face, reach=OFFSETS) for face in table.deck.faces)
    wide = board_of(robot, replace(table, deck=Deck(tuple(faces))), (Card.GUARD, Card.SEER))
    assert (wide.threats, wide.reach_tags) == ([], {})
    narrow = board_of(robot, table, (Card.CULTIST, Card.MEDIUM))
    assert narrow.reach_tags == dict.fromkeys(cards("seer bartender"), Tag.OUT_OF_REACH)
    narrow = board_of(robot, table, (Card.CULTIST, Card.GUARD))
    assert narrow.reach_tags == dict.fromkeys(cards("medium chief bartender girl"), Tag.IN_REACH)


def test_every_token_lies_wholly_on_its_card(robot):
    table = game("omen guard; use guard guard").table
    board = board_of(robot, table)
    tokens = [token for token in board.tokens if token.place is Card.GUARD]
    assert len(tokens) == 3
    for token in tokens:
        centre, size = board.token_place(token)
        place = pygame.Rect(0, 0, size, size).move_to(center=centre)
        assert board.layout.card(table.cell(Card.GUARD)).contains(place)


@pytest.mark.pixels
def test_a_cards_map_lights_the_cells_that_it_reaches_from_where_it_stands(robot):
    def lit(table):
        picture = reach_map.of_card(table, Card.CULTIST, 90)
        middles = {cell: (19 + 26 * (cell % 3), 19 + 26 * (cell // 3)) for cell in range(9)}
        return {c for c, at in middles.items() if picture.get_at(at) == pygame.Color(palette.REACH)}

    assert lit(game().table) == {1, 4, 5}
    assert lit(game("omen seer; move cultist guard").table) == {1, 2, 4, 7, 8}


@pytest.mark.pixels
def test_larger_text_is_larger_on_the_cards_too(robot):
    def ink(large_text):
        metrics = robot.app.metrics._replace(large_text=large_text, language="zh")
        card = on_table(metrics, Card.SEER, game().table.deck[Card.SEER], Appearance.LIVING)
        foot = metrics.within(
            card.get_rect(), left=20, right=20, top=SHADOW + portrait_foot(metrics) + 32, bottom=18
        )
        dark = pygame.mask.from_threshold(card.subsurface(foot), palette.INK, (90, 90, 90))
        letters = dark.get_bounding_rects()
        return letters[0].unionall(letters).width

    assert ink(large_text=True) > 1.1 * ink(large_text=False)


def test_the_columns_keep_their_width_while_the_window_is_being_made_smaller():
    metrics = Metrics(1)
    assert layout_for(metrics, (1100, 900)).log.size == layout_for(metrics, (1530, 900)).log.size


@pytest.mark.parametrize("size", [(1024, 600), (1366, 697), (1366, 768)])
def test_the_board_the_clues_the_goals_and_the_last_moves_all_show_at_once(start, size):
    robot = sit(start(size), LAST_BLUE.removesuffix("; novote"), ai=Seat.ALPHA)
    layout, last = layout_for(robot.app.metrics, size), robot.view.public.number
    assert all(map(robot.sees, [("cell", 0), ("cell", 8), ("clue", 3), ("line", last, 0)]))
    areas = [layout.board, layout.notebook, layout.log, layout.prompt, *layout.trays.values()]
    assert all(area.collidelistall(areas) == [index] for index, area in enumerate(areas))
    whole = areas[0].unionall(areas)
    assert pygame.Rect((0, 0), size).contains(whole)
    assert whole.width > size[0] - 20


@pytest.mark.parametrize(
    ("use", "asked"),
    [("seer piper", Card.PIPER), ("girl chief", Card.GIRL), ("hunter a", Card.HUNTER)],
)
def test_an_answer_stays_on_the_card_that_gave_it(use, asked):
    question = game(f"omen girl; use {use}", hunter="tracker")
    answer = next(iter(question.legal()))
    changes = last_changes(question.play(answer).public)
    said = Change(f"said_{answer.verb}")
    assert [card for card in changes if said in changes[card]] == [asked]


@pytest.mark.parametrize(
    "pending", ["use seer chief", f"{SHUFFLE}; vote seer by chief girl hunter piper"]
)
def test_no_reach_is_lit_among_the_cards_of_a_question_or_a_vote_that_waits(robot, pending):
    assert not sit(robot, f"omen chief; {pending}", open_table=True).chooser.shows_reach()


def test_a_card_that_cannot_be_used_is_offered_only_a_move(robot):
    sit(robot, "omen chief; use piper; novote").click(Card.PIPER)
    assert prompt(robot).startswith("Investigator: move the Piper The Piper bears a rest marker.")


@pytest.mark.pixels
def test_the_widest_sign_is_shown_whole_in_the_rules_of_a_small_window(start):
    robot = start((1024, 600))
    robot.click("rules", ("chapter", "signs"))
    tag, blue = Tag.COVERED.pill(robot.app.metrics), Tag.COVERED.value[0]
    drawn, whole = (
        pygame.mask.from_threshold(each, blue, (1, 1, 1)).count()
        for each in (robot.app.display.surface, tag)
    )
    assert drawn >= whole > 0


@pytest.mark.pixels
def test_a_cards_full_text_leaves_the_last_moves_in_view(robot):
    sit(robot, LAST_BLUE)
    page = robot.app.controls.page
    lines = [spot.rect for key, spot in page.spots.items() if key[0] == "line"]
    newest = sorted(lines, key=lambda line: line.top)[-3:]
    area = newest[0].unionall(newest)
    before, whole = robot.picture(area), robot.picture()
    robot.point(Card.GIRL)
    assert robot.picture() != whole
    assert robot.picture(area) == before


@pytest.mark.parametrize(
    ("user", "pointed", "covered", "words"),
    [
        (Card.SEER, Card.SEER, "medium piper", "13 would say yes and 15 no. In 8 the Seer"),
        (Card.GIRL, Card.SEER, "piper chief hunter bartender girl", "In 8 the Little Girl"),
        (Card.HUNTER, ("lane", Line.TOP), "seer medium cultist", "18 would say yes and 10 no"),
    ],
)
def test_a_question_lights_what_it_covers_and_splits_the_pairs(
    robot, user, pointed, covered, words
):
    routes.take_seats(robot.app, session(game("omen chief", hunter="tracker"), deduction=True))
    robot.through_curtains()
    robot.click(user, "use")
    robot.rest()
    robot.point(pointed)
    assert tagged(robot, Tag.COVERED) == cards(covered)
    assert words in prompt(robot)
    assert len(prospect(robot).results) == 36
    assert not robot.chooser.shows_reach()


def test_a_vote_says_nothing_until_it_has_a_voter_and_then_counts_pairs(robot):
    sit(robot, f"{THREE_DEAD}; omen seer; {SHUFFLE}", deduction=True).click(Card.PIPER)
    assert "pairs" not in prompt(robot)
    assert prospect(robot) is None
    robot.click(Card.GIRL)
    assert "Of 11 pairs, it wins in 0, can fail in 4 and loses in 1." in prompt(robot)


@pytest.mark.parametrize("open_table", [False, True])
def test_a_turn_that_lets_the_wolves_win_is_warned_of_and_can_be_mended(robot, open_table):
    sit(robot, LAST_BLUE, open_table=open_table)
    assert "might win tonight" in prompt(robot)
    play(robot, SHUFFLE)
    assert prompt(robot).startswith("You may lose tonight.")
    assert prospect(robot).results[Card.GUARD, Card.PIPER] is Forecast.LOSES
    robot.click("undo")
    play(robot, "use guard seer")
    assert "tonight" not in prompt(robot)


@pytest.mark.pixels
def test_the_warning_is_the_same_whoever_the_wolves_are(start, tmp_path):
    suspects, pictures = game(LAST_BLUE).public.suspects, set()
    for wolves in (suspects[0], (Card.GUARD, Card.SEER)):
        robot = sit(start(folder=tmp_path / wolves[0]), LAST_BLUE, " ".join(wolves))
        play(robot, SHUFFLE)
        assert "might win tonight" in prompt(robot)
        pictures.add(robot.picture())
    assert len(pictures) == 1


def test_the_warning_counts_pairs_only_for_those_who_ask_and_goes_with_its_setting(robot):
    play(sit(robot, LAST_BLUE), SHUFFLE)
    assert "pairs" not in prompt(robot)
    robot.click(("notebook", "auto"))
    assert "of the 11 pairs" in prompt(robot)
    robot.click("menu", "settings", ("warn_of_defeat", False), "done")
    assert "tonight" not in prompt(robot)
    assert prospect(robot) is None
