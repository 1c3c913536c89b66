"""Puts a robot at a table."""

from engine import Seat, read_action
from engine.ai import Level
from game.scenes import routes
from game.session.session import Notes, Player, Session
from tests.engine.games import game

NOTES = Notes(text="the Seer?")
"""With something in them, the Investigator gets a curtain too."""


def session(position, ai=None, level=Level.EASY, **fields):
    """A game whose earlier actions everybody has seen. `ai` is the seat of an AI, if any."""
    players = {seat: Player(level=level if seat is ai else None) for seat in Seat}
    number = position.public.number
    seen = {"briefed": True, "watched": dict.fromkeys(Seat, number), "settled": number}
    return Session(position, **{"players": players, "seed": 1} | seen | fields)


def sit(robot, actions="", wolves="guard seer", **fields):
    """Go through the curtains to the next decision after these actions."""
    routes.take_seats(robot.app, session(game(actions, wolves), **fields))
    robot.through_curtains()
    return robot


def play(robot, actions):
    for text in actions.split(";"):
        robot.through_curtains()
        robot.play(read_action(text))
    robot.rest()


def last_action(robot):
    return str(robot.view.public.action)


def prompt(robot):
    """The words in the bar under the board."""
    bar = robot.scene.bar(robot.app.controls.page)
    return " ".join(words.say("en") for words in (bar.order, bar.hint) if words).replace("*", "")


def tip(robot):
    page = robot.app.controls.page
    return page.spots[page.pointed].tip.say("en")


def scene_name(robot):
    return type(robot.scene).__name__
