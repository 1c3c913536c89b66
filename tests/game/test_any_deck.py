"""Random abilities on random cards, with random house rules, through every part of the game."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import pytest

from engine import PAIRS, Card, Phase, Seat, read_deck, read_record, write_record
from engine.cli.trace import positions
from engine.coach.clues import clues
from engine.coach.hints import hint
from engine.formats.deckfile import shipped_text
from engine.formats.deckwriter import write_deck
from engine.rules.abilities import wording
from engine.rules.abilities.notation import spell_out
from engine.rules.departures import departures
from engine.rules.random_decks import random_deck
from engine.words import LANGUAGES
from game.scenes import routes
from game.scenes.menus.rules import CHAPTERS
from game.storage.savefile import pack, unpack
from game.table.narration import describe, tell, why_ruled_out
from tests.engine.games import QUIET_DAY, every_ability, random_game
from tests.engine.games import game as position_after
from tests.game.remote.sides import play_until, reopened, seated
from tests.game.seating import last_action, play, session

SEEDS = range(16)
CHIEF_DEAD = f"omen chief; {QUIET_DAY}; kill chief; omen girl"
IDS = re.compile(rf"(?<![\w.])({'|'.join(Card)})(?![\w.])")


@cache
def played(seed):
    random = Random(seed)
    return random_game(random, draft=seed % 5 == 4, deck=random_deck(random))


def renamed(game, ids):
    """The same record with other ids. Each card keeps its face, and the name shown on it."""
    deck = game.table.deck
    for card in Card:
        deck = deck.changed(ids[card], game.table.deck[card])
    rest = write_record(game).partition("wolves")[2]
    start = replace(game.rewound(0).public, table=replace(game.rewound(0).table, deck=deck))
    header = write_record(replace(game, public=start)).partition("wolves")[0]
    return read_record(header + IDS.sub(lambda match: ids[match[0]], f"wolves{rest}")).game


def story(game, language, names):
    """All that the log, the notebook and the coach can say of a game, in no order of names."""
    history, deck = game.public.history(), game.table.deck
    phrases = [tell(event) for position in history for event in position.events]
    phrases += [describe(action, deck) for action in game.public.actions()]
    phrases += [why_ruled_out(history[n], pair) for pair, n in game.public.ruled_out().items()]
    phrases += [clue.spelled_out for clue in clues(game.public)]
    return sorted(sorted(re.findall(r"\w+", each.say(language, names))) for each in phrases)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_deck_and_the_game_are_read_back(seed):
    game = played(seed)
    assert read_deck(write_deck(game.table.deck, shipped_text("classic"))) == game.table.deck
    again = read_record(write_record(game)).game
    assert (again.table, again.outcome) == (game.table, game.outcome)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_clues_allow_exactly_the_suspects(seed):
    last = played(seed).public.previous
    found = clues(last)
    assert tuple(w for w in PAIRS if all(clue.allows(w) for clue in found)) == last.suspects


@pytest.mark.parametrize("seed", SEEDS[:6])
def test_renaming_the_cards_gives_the_same_game_in_the_same_words(seed):
    game = played(seed)
    ids = dict(zip(Card, Random(seed).sample(list(Card), len(Card)), strict=True))
    other = renamed(game, ids)

    def bag(texts, rename=lambda word: word):
        return sorted(sorted(map(rename, text.split())) for text in texts)

    for one, two in zip(positions(game), positions(other), strict=True):
        assert (one["to_move"], one["winner"]) == (two["to_move"], two["winner"])
        for key in "legal", "suspects", "dead":
            assert bag(one[key], lambda word: ids.get(word, word)) == bag(two[key])
    for language in LANGUAGES:
        names = tuple((card, f" N{number} ") for number, card in enumerate(Card))
        moved = tuple((ids[card], name) for card, name in names)
        assert story(game, language, names) == story(other, language, moved)


@pytest.mark.parametrize(
    ("ability", "use", "line"),
    [
        ("hunter.reach", "use guard chief", "The Guard *shoots* the Chief"),
        ("swap", "use guard guard seer", "The Guard swaps places with the Seer"),
        ("piper.near", "use guard", "The Alpha takes the Guard's Pipe"),
        ("girl.named", "use guard seer", "The Guard is asked about the Seer"),
    ],
)
def test_the_log_names_the_card_that_did_it(ability, use, line):
    assert (
        tell(position_after(f"omen chief; {use}", guard=ability).public.events[0]).say("en") == line
    )


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_the_coach_advises_a_legal_action_in_both_languages(seed):
    whole = played(seed)
    acting = [each for each in whole.public.history() if each.table.phase is Phase.ACTION]
    game = whole.rewound(acting[seed].number)
    advice = hint(game, seed)
    assert advice.action in game.legal()
    words = (describe(advice.action, game.table.deck), advice.reason.words, *advice.figures)
    assert all(each.say(language) for each in words for language in LANGUAGES)


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_it_is_played_by_mouse_and_saved_and_its_rules_are_shown(start, seed):
    game, language = played(seed), LANGUAGES[seed % 2]
    robot = start((1024, 600), language=language, large_text=True)
    # The end of a game has the most on the table: the dead, ghosts, tokens and markers.
    first, deck = max(game.public.number - 20, 0), game.table.deck
    routes.take_seats(robot.app, session(game.rewound(first)))
    robot.through_curtains()
    assert robot.sees("house_rules")
    robot.click("rules")
    shown = [each.words for each in robot.scene._paragraphs()]
    assert all(words in shown for words in departures(deck).values())
    robot.click(*(("chapter", chapter) for chapter in CHAPTERS), "done")
    play(robot, ";".join(map(str, game.public.actions()[first:])))
    robot.through_curtains()
    ended = robot.scene.session
    assert write_record(ended.game) == write_record(game)
    assert unpack(pack(ended), Path()).game.table == game.table


def test_each_way_of_choosing_is_made_by_mouse(start):
    robot = start((1024, 600), large_text=True)
    ways = {(wording.short_line(each).key, each.serves): each for each in every_ability()}
    for ability in Random(0).sample([each for each in ways.values() if each.chooses], 14):
        position = position_after(CHIEF_DEAD, piper=spell_out(ability))
        use = [each for each in position.legal() if str(each).startswith("use piper")][-1]
        routes.take_seats(robot.app, session(position))
        play(robot, str(use))
        assert last_action(robot) == str(use), spell_out(ability)


@pytest.mark.parametrize(
    ("deck", "slots"),
    [
        ({"markers": 3}, 5),
        ({"markers": 1, "piper": "none"}, 2),
        ({"piper": "none", "chief": "shield"}, 2),
    ],
)
def test_a_tray_has_a_place_for_each_marker_and_each_token_that_a_card_gives(robot, deck, slots):
    routes.take_seats(robot.app, session(position_after("omen chief", **deck)))
    robot.through_curtains()
    assert [n for n in range(6) if robot.sees(("slot", Seat.ALPHA, n))] == list(range(slots))


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_two_computers_play_it_to_one_end(seed):
    deck = played(seed).table.deck
    own = deck.changed(Card.SEER, replace(deck[Card.SEER], picture="0a1b.png"))
    alpha, investigator = seated(seed, deck=own)
    assert "0a1b" not in alpha.mine.hello.deck
    play_until(alpha, investigator, seed=seed)
    assert investigator.game.outcome == alpha.game.outcome is not None
    assert reopened(investigator).game.table == alpha.game.table
    assert alpha.game.table.deck == deck
