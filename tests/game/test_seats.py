"""A game runs the same whoever sits in its seats, and with no more than a seat may know."""

from pathlib import Path

import pytest

from engine import Game, Phrase, PublicGame, Seat, load_record, read_action, write_record
from engine.ai import Level
from game.scenes.routes import Screen
from game.session import curtains, turns
from game.session.runner import Runner
from game.session.seats import Remote
from game.session.session import Player, Session
from tests.engine.games import game
from tests.game.seating import play, prompt, scene_name

RECORDS = sorted((Path(__file__).parent / "records").glob("*.txt"))
PEOPLE = dict.fromkeys(Seat, Player())
DAY = "omen chief; use piper"


class FarAlpha(Remote):
    """Referees on its own, and lets out only the public game until the end."""

    def __init__(self, whole, script=()):
        self.whole, self.script, self.told, self.kept = whole, list(script), [], []
        self.unheard, self.online = None, True

    def tell(self, action):
        self.told.append(action)
        self.unheard = action

    @property
    def waiting(self):
        return self.unheard is not None

    def ask(self, game, due, seconds):
        if not (self.online and seconds and (self.unheard or (due and self.script))):
            return None
        self.whole, self.unheard = self.whole.play(self.unheard or self.script.pop(0)), None
        return self.whole if self.whole.outcome else self.whole.public

    def keep(self, session):
        self.kept.append(session.game)

    def status(self):
        return Phrase("plain", text="far away")

    def session(self):
        return Session(self.whole.public, PEOPLE, elsewhere=Seat.ALPHA)


def against(far):
    return Runner(far.session(), Seat.INVESTIGATOR, None, lambda *_: pytest.fail("saved"), far)


def decisions(whole, seat):
    steps = whole.public.history()[1:]
    return [each.action for each in steps if each.previous.table.to_move is seat]


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_the_investigators_side_runs_from_the_public_game_alone(path):
    whole = load_record(path).game
    far = FarAlpha(whole.rewound(0), decisions(whole, Seat.ALPHA))
    runner, own = against(far), decisions(whole, Seat.INVESTIGATOR)
    for action in own:
        while not runner.viewer_is_due:
            assert runner.update(1)
        runner.decide(action)
        if runner.session.held:
            runner.end_turn()
        assert not runner.can_undo
    while runner.update(1):
        pass
    assert far.told == own
    assert {type(each) for each in far.kept if not each.outcome} == {PublicGame}
    assert isinstance(runner.session.game, Game)
    assert write_record(runner.session.game) == write_record(whole)


def test_a_turns_last_decision_is_sent_only_at_its_end():
    far = FarAlpha(game(f"{DAY}; novote"))
    runner = against(far)
    runner.decide(read_action("use chief"))
    assert runner.can_undo
    runner.undo()
    runner.decide(read_action("use guard seer"))
    assert far.told == []
    runner.end_turn()
    assert (far.told, runner.due) == ([read_action("use guard seer")], Seat.ALPHA)


def test_a_person_elsewhere_is_played_in_the_window_with_no_curtain_hint_or_take_back(robot):
    far = FarAlpha(game(DAY), map(read_action, ["yes", "resign alpha"]))
    Screen.PLAY.go(robot.app, far.session(), Seat.INVESTIGATOR, far)
    far.online = False
    play(robot, "novote")
    assert "far away" in prompt(robot)
    robot.click("menu")
    assert (robot.sees("resign"), robot.sees("take_back")) == (True, False)
    robot.click("resume")
    assert not robot.sees("hint")
    far.online = True
    play(robot, "use seer chief")
    robot.through_curtains()
    assert scene_name(robot) == "ResultScene"
    assert robot.app.storage.list_saves().finished == []


@pytest.mark.parametrize(
    ("fields", "curtained"),
    [
        ({"players": PEOPLE}, True),
        ({"players": PEOPLE, "elsewhere": Seat.INVESTIGATOR}, False),
        ({"players": PEOPLE | {Seat.INVESTIGATOR: Player(level=Level.EASY)}}, False),
    ],
)
def test_only_two_people_at_one_screen_need_a_curtain(fields, curtained):
    session = Session(game(f"{DAY}; novote; use seer chief"), briefed=True, **fields)
    assert turns.awaits_reply(session)
    assert (curtains.curtain_due(session) is not None) is curtained
