"""The end screen: who ended the game, how, with which colour, and the rematch."""

from random import Random

import pytest

from engine import Card, Colour, Happening, Seat
from engine.ai import Level
from game.scenes.play import story
from game.scenes.play.ending import last_deed, why_it_won
from game.scenes.play.result import headline
from game.scenes.routes import Screen
from game.session.session import Player
from tests.engine.games import QUIET_DAY, SHUFFLE, game, random_game
from tests.game.seating import play, session, sit

THREE_DEAD = (
    f"omen chief; {QUIET_DAY}; kill chief; omen cultist; {QUIET_DAY}; kill cultist; "
    f"omen medium; {QUIET_DAY}; kill medium"
)
ONE_WOLF = f"omen seer; {SHUFFLE}; vote guard by chief cultist girl piper; pass; {SHUFFLE}"


def words(finished, language="en"):
    lines = (tell(finished.public, finished.outcome) for tell in (last_deed, why_it_won))
    return " ".join(line.say(language) for line in lines).replace("*", "")


@pytest.mark.parametrize(
    ("actions", "told"),
    [
        (
            f"{THREE_DEAD}; omen girl; {SHUFFLE}; vote piper by bartender girl hunter; pass",
            (
                "The Investigator's own vote ended it: the Piper was voted out. "
                "With that, 4 innocents are dead, and no blue one is left."
            ),
        ),
        (
            f"{THREE_DEAD}; omen piper; use hunter piper",
            (
                "The Alpha had the Hunter shoot the Piper. "
                "With that, 4 innocents are dead, and no blue one is left."
            ),
        ),
        (
            f"{ONE_WOLF}; kill seer",
            (
                "The Alpha's own kill ended it: the Seer died in the night. "
                "The Seer was the last wolf alive."
            ),
        ),
        (
            "resign investigator",
            "The Investigator resigned. The wolves were the Guard and the Seer.",
        ),
    ],
)
def test_it_says_who_ended_the_game_and_how(actions, told):
    assert words(game(actions)) == told


def test_every_kind_of_ending_has_words_and_names_the_colour_that_is_gone():
    random, kinds = Random(1), set()
    decks = game().table.deck, game(hunter="martyr").table.deck
    for index in range(30):
        finished = random_game(random, deck=decks[index % 2])
        table, last = finished.table, finished.public.events[-1]
        kinds.add(last.kind)
        assert last.cards[0].name.lower() in words(finished).lower()
        assert "{" not in words(finished, "zh")
        innocents = set(table.living) - set(finished.wolves)
        left = {colour for card in innocents for colour in table.deck[card].colours}
        for colour in Colour:
            gone = finished.outcome.winner is Seat.ALPHA and left == set(Colour) - {colour}
            assert (f"no {colour} one is left" in words(finished)) == gone
    assert kinds >= {Happening.KILLED, Happening.VOTED_OUT, Happening.SHOT, Happening.MARTYRED}


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_wolf_fits_the_end_screen_of_a_small_window(start, language):
    robot = start((1024, 600), language=language, large_text=True)
    for wolf in set(Card) - {Card.CHIEF}:
        finished = game("resign alpha", f"chief {wolf}", hunter="tracker")
        Screen.RESULT.go(robot.app, session(finished), finished.outcome)
        robot.wait()
        assert robot.sees("rematch")


@pytest.mark.parametrize(
    ("button", "winners_seat"), [("rematch", Seat.ALPHA), ("same_seats", Seat.INVESTIGATOR)]
)
def test_a_rematch_in_either_seat_keeps_the_score(robot, button, winners_seat):
    people = {Seat.ALPHA: Player("李雷"), Seat.INVESTIGATOR: Player("Ann")}
    play(sit(robot, players=people), "resign alpha")
    robot.click(button)
    assert robot.scene.session.players == {
        winners_seat: Player("Ann", wins=1),
        winners_seat.opponent: Player("李雷"),
    }
    assert robot.sees("take_seat")


@pytest.mark.parametrize(
    ("seating", "said"),
    [
        ({"ai": Seat.ALPHA}, "You win!"),
        ({"ai": Seat.INVESTIGATOR}, "Pip wins"),
        ({"elsewhere": Seat.ALPHA}, "You win!"),
        ({"elsewhere": Seat.INVESTIGATOR}, "Investigator wins"),
        ({"players": dict.fromkeys(Seat, Player("Ann"))}, "You win, Ann!"),
    ],
)
def test_the_headline_speaks_only_to_a_winner_who_is_here(seating, said):
    assert headline(session(game("resign alpha"), **seating), Seat.INVESTIGATOR).say("en") == said


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_story_of_any_game_fits_a_small_window(start, language):
    robot, random = start((1024, 600), language=language, large_text=True), Random(2)
    for level in [*Level] * 3:
        finished = random_game(random)
        seated = session(finished, random.choice([*Seat]), level)
        Screen.RESULT.go(robot.app, seated, finished.outcome)
        robot.wait()
        assert len(story.panels(robot.app.metrics, finished.public)) in (3, 4)
