"""Nothing that the Investigator can see, hear or time depends on the wolves."""

from zlib import crc32

import pygame
import pytest

from engine import Card, Game, Seat, read_action, read_record
from engine.rules import forecast
from game.scenes import routes
from game.scenes.parts.open_table import SECRET
from game.session.seats import Computer
from game.session.session import Player, Session
from game.table.layout import layout_for
from game.ui.secret_button import SECRET_KEYS
from tests.engine.games import BOARD, QUIET_DAY, game
from tests.game.seating import NOTES, play, scene_name, session, sit

# Forced for one pair and free for the other: a peaceful night, an answer and a verdict.
STORY = (
    "omen medium; use piper; novote; use seer chief; yes; peace; omen girl; move hunter bartender; "
    "vote bartender by chief girl hunter medium; pass; move cultist guard; peace; omen chief; "
    "use medium bartender; vote seer by chief guard hunter piper; fail"
)
WOLVES = ("guard seer", "hunter piper")


@pytest.fixture(autouse=True, scope="module")
def _each_night_is_forecast_once():
    """It is the slowest part of a late day, and all these games pass through the same days."""
    lost_tonight, known = forecast.lost_tonight, {}

    def once(public):
        key = public.table, public.suspects
        if key not in known:
            known[key] = lost_tonight(public)
        return known[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(forecast, "lost_tonight", once)
        yield


def witnessed(robot, start_of_game, script, **way):
    """Each step of the app: its scene, its sounds, and its pixels unless it is private."""
    seen, send = [], robot.send

    def watching(*events, seconds=0.0):
        send(*events, seconds=seconds)
        table = getattr(robot.app.stack.setting, "table", None)
        hidden = scene_name(robot) == "BriefingScene" or (table and table.view.wolves)
        frame = "private" if hidden else crc32(robot.picture())
        seen.append((scene_name(robot), tuple(robot.ear.heard), frame))

    robot.send = watching
    routes.take_seats(robot.app, Session(start_of_game, dict.fromkeys(Seat, Player()), **way))
    script(robot)
    return seen


@pytest.mark.pixels
def test_the_same_public_game_looks_and_sounds_the_same_with_other_wolves(start, tmp_path):
    def script(robot):
        play(robot, STORY)
        robot.through_curtains()
        for key in list(robot.app.controls.page.spots):
            if robot.sees(key):
                robot.point(key)
        robot.click("menu", "save_and_leave", "continue")
        robot.through_curtains()

    one, other = (
        witnessed(
            start((1024, 600), tmp_path / wolves, animation_speed=1), game("", wolves), script
        )
        for wolves in WOLVES
    )
    assert one == other
    assert len({frame for _, _, frame in one}) > 60
    assert {"HandoffScene", "CoverScene"} <= {scene for scene, _, _ in one}


@pytest.mark.pixels
def test_after_the_first_look_nothing_at_an_open_table_depends_on_the_wolves(start, tmp_path):
    def script(robot):
        for text in STORY.split(";"):
            robot.through_curtains()
            # What the bar offers, and what a card would do, must not tell either.
            for key in ("peek", SECRET, ("cell", 1)):
                if robot.sees(key):
                    robot.point(key)
            robot.play(read_action(text))
        robot.click("peek", "menu", "save_and_leave", "continue")
        robot.rest()

    one, other = (
        witnessed(
            start((1024, 600), tmp_path / wolves, animation_speed=1),
            game("", wolves),
            script,
            open_table=True,
        )
        for wolves in WOLVES
    )
    assert one == other
    after = one[max(at for at, step in enumerate(one) if step[0] == "BriefingScene") + 1 :]
    assert {scene for scene, _, _ in after} == {"PlayScene", "MenuScene", "TitleScene"}
    frames = {frame for _, _, frame in after}
    assert "private" not in frames
    assert len(frames) > 60
    assert len(after[-1][1]) > 20


@pytest.mark.pixels
def test_no_moment_remark_or_wolf_form_depends_on_the_wolves(start, tmp_path, monkeypatch):
    """Against a scripted AI, in steps short enough to see each build-up, beat and result."""
    actions = (
        "omen chief; use piper; novote; use seer chief; yes; kill chief; omen medium; "
        "move hunter bartender; vote girl by bartender guard hunter piper; fail; "
        "move hunter bartender; peace"
    )
    script = [read_action(text) for text in actions.split(";")]

    def scripted(_, known, due, seconds):
        return (
            script[known.public.number]
            if due and seconds and script[known.public.number :]
            else None
        )

    monkeypatch.setattr(Computer, "ask", scripted)

    def watch(wolves):
        robot, seen = start((1024, 600), tmp_path / wolves, animation_speed=1), []
        routes.take_seats(robot.app, session(game("", wolves), ai=Seat.ALPHA))
        # The Guard is a wolf in only one of the two games.
        robot.click(("wolf", Card.GUARD))
        while robot.scene.busy or robot.view.public.number < len(script):
            if robot.scene.busy or not robot.scene.runner.viewer_is_due:
                robot.wait(0.25)
                seen.append((crc32(robot.picture()), tuple(robot.ear.heard)))
            elif robot.scene.deciding:
                robot.play(script[robot.view.public.number])
            else:
                robot.click("end_turn")
        robot.click(("notebook", "auto"))
        return [*seen, (crc32(robot.picture()), tuple(robot.ear.heard))]

    one, other = map(watch, WOLVES)
    assert one == other
    staged = {"prowl", "kill", "peace", "drum_roll", "failed", "hush", "yes", "clue", "snarl"}
    assert staged <= set(one[-1][1])


def watched_while_given(robot, position, left, *, by_key):
    """Each frame, sound and saved action, from the press of a button or key to the next rest."""
    routes.take_seats(robot.app, session(position, open_table=True))
    robot.rest()
    robot.point(SECRET)
    robot.ear.heard.clear()
    if by_key:
        kinds, given = (pygame.KEYDOWN, pygame.KEYUP), {"key": SECRET_KEYS[not left], "mod": 0}
    else:
        kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
        button = pygame.BUTTON_LEFT if left else pygame.BUTTON_RIGHT
        given = {"button": button, "pos": robot.place(SECRET)}
    seen = []
    for events in [[pygame.Event(kind, given)] for kind in kinds] + [[]] * 6:
        robot.send(*events, seconds=0.3)
        seen.append((crc32(robot.picture()), tuple(robot.ear.heard)))
    saved = robot.app.autosave.load(robot.app.storage.list_saves().unfinished[0])
    return seen, saved.game.public.actions(), robot.app.controls.focus


@pytest.mark.pixels
@pytest.mark.parametrize(
    ("actions", "forbidden_is_left", "free_wolves"),
    [
        (f"omen piper; {QUIET_DAY}", True, "hunter piper"),
        ("omen piper; use cultist copy chief; novote; move girl guard", True, "hunter piper"),
        ("omen chief; use piper; vote seer by chief girl hunter piper", False, "hunter piper"),
        ("omen chief; use seer chief", False, "chief seer"),
    ],
    ids=["kill", "kill with two omens", "verdict", "answer"],
)
def test_a_forbidden_choice_at_an_open_table_looks_and_sounds_like_the_other_one_chosen(
    start, actions, forbidden_is_left, free_wolves
):
    robot = start((1024, 600), animation_speed=1)

    def watched(wolves, left, by_key=False):
        return watched_while_given(robot, game(actions, wolves), left, by_key=by_key)

    on_purpose = watched(free_wolves, not forbidden_is_left)
    assert watched("guard seer", forbidden_is_left) == on_purpose
    assert watched("guard seer", forbidden_is_left, by_key=True) == on_purpose
    assert watched(free_wolves, forbidden_is_left) != on_purpose


@pytest.mark.pixels
def test_a_shared_draft_shows_neither_the_wolves_nor_the_pile(start, tmp_path):
    piles = (BOARD, "seer medium cultist girl bartender hunter guard chief piper")
    one, other = (
        witnessed(
            start(folder=tmp_path / wolves),
            read_record(f"werewolf-village 1; wolves {wolves}; draw {pile}").game,
            lambda robot: play(robot, "place a1; place b2"),
        )
        for wolves, pile in zip(WOLVES, piles, strict=True)
    )
    assert one == other


@pytest.mark.pixels
def test_the_alphas_own_table_does_show_the_wolves(start, tmp_path):
    one, other = (sit(start(folder=tmp_path / wolves), "", wolves).picture() for wolves in WOLVES)
    assert one != other


def test_the_alphas_screen_is_silent_even_when_it_refuses(start):
    robot = sit(start(animation_speed=1), "omen piper; use chief; novote; move girl guard")
    robot.ear.heard.clear()
    robot.click(Card.PIPER, "menu", "resume")
    play(robot, "peace; omen seer")
    assert robot.ear.heard == []


@pytest.mark.pixels
def test_no_tip_or_animation_survives_onto_the_curtain(start, tmp_path):
    pictures = []
    for wolves in WOLVES:
        robot = start(folder=tmp_path / wolves, animation_speed=1)
        sit(robot, "omen chief", wolves, notes=NOTES)
        play(robot, "move chief guard")
        robot.point(("goal", "blue"))
        robot.press(pygame.K_e)
        robot.wait(0)
        assert scene_name(robot) == "HandoffScene"
        pictures.append(robot.picture())
    assert pictures[0] == pictures[1]


def test_no_curtain_lifts_by_itself(robot):
    sit(robot, notes=NOTES)
    curtains = set()
    for text in STORY.split(";"):
        robot.play(read_action(text))
        robot.rest()
        while step := next(filter(robot.sees, ("end_turn", "take_seat", "open_cover")), None):
            waiting = robot.scene
            robot.wait(3600)
            assert robot.scene is waiting
            curtains.add(scene_name(robot))
            robot.click(step)
            robot.rest()
    assert {"HandoffScene", "CoverScene"} <= curtains


@pytest.mark.parametrize(
    ("before", "action"),
    [("omen chief", "use piper"), ("omen chief; use piper; novote", "use chief")],
)
def test_a_turn_ended_by_key_leaves_the_pointer_on_no_card(robot, monkeypatch, before, action):
    moves = []
    monkeypatch.setattr(pygame.mouse, "set_pos", moves.append)
    for card in (Card.GUARD, Card.SEER):
        play(sit(robot, before), action)
        robot.point(card)
        moves.clear()
        prompt = layout_for(robot.app.metrics, robot.app.size).prompt
        robot.press(pygame.K_e)
        robot.rest()
        assert moves == [prompt.center]


def test_a_double_click_on_end_turn_cannot_open_the_curtain(robot):
    play(sit(robot, notes=NOTES), "omen chief; use piper")
    robot.click("end_turn")
    robot.wait(0.1)
    robot.click_at(robot.place("take_seat"))
    robot.press(pygame.K_RETURN, pygame.K_RETURN)
    assert scene_name(robot) == "HandoffScene"


@pytest.mark.parametrize(
    ("actions", "curtain"),
    [
        ("omen chief", "HandoffScene"),
        ("omen chief; use piper; novote; use seer chief", "CoverScene"),
    ],
)
def test_a_game_left_on_the_alphas_screen_resumes_behind_a_curtain(start, actions, curtain):
    sit(start(), actions)
    robot = start()
    robot.click("continue")
    assert scene_name(robot) == curtain


@pytest.mark.pixels
def test_the_replay_of_an_unfinished_game_is_public(start, tmp_path):
    pictures = []
    for wolves in WOLVES:
        robot = sit(start(folder=tmp_path / wolves), STORY, wolves)
        robot.click("menu", "save_and_leave", "games", ("replay", 0), "chart", "eyes", "play_on")
        assert scene_name(robot) == "ReviewScene"
        pictures.append(robot.picture())
    assert pictures[0] == pictures[1]


def test_the_investigators_hint_is_asked_for_with_the_public_game_alone(robot, monkeypatch):
    sit(robot, "omen chief; use piper", ai=Seat.ALPHA)
    given, submit = [], robot.app.worker.submit

    def noting(task, known, *arguments):
        given.append(known)
        return submit(task, known, *arguments)

    monkeypatch.setattr(robot.app.worker, "submit", noting)
    robot.click("hint")
    assert [isinstance(known, Game) for known in given] == [False]
