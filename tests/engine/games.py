"""Short ways to write positions."""

from functools import cache

from engine import Card, Game, read_action, read_record, standard_deck
from engine.formats.deckfile import write_face
from engine.rules.abilities import Ability, Part
from engine.rules.abilities.fitting import fitting_values, with_part
from engine.rules.deck import RULE_RANGES

BOARD = "seer medium cultist piper chief guard hunter bartender girl"
# seer      medium     cultist
# piper     chief      guard
# hunter    bartender  girl

SHUFFLE = "move bartender hunter"
"""An action that matters to few tests. Played twice, it changes nothing."""

QUIET_DAY = f"{SHUFFLE}; novote; {SHUFFLE}"
"""From the Alpha's action to the next night's kill."""


def game(actions="", wolves="guard seer", board=BOARD, **readings):
    """The keywords give cards other abilities, and set house rules."""
    rules = [f"rule {rule} {readings.pop(rule)}" for rule in RULE_RANGES if rule in readings]
    faces = (
        f"card {c} {write_face(Card(c), standard_deck()[Card(c)])} {r}" for c, r in readings.items()
    )
    header = f"werewolf-village 3; {'; '.join([*rules, *faces])}; wolves {wolves}; board {board}"
    return read_record(f"{header}; {actions}").game


def play(start, actions):
    for text in actions.split(";"):
        start = start.play(read_action(text))
    return start


def legal(position, prefix=""):
    return sorted(text for text in map(str, position.legal()) if text.startswith(prefix))


def refusal(position, action):
    objection = position.objection(read_action(action))
    return objection and objection.key.removeprefix("illegal.")


def cards(names):
    return {Card(name) for name in names.split()}


@cache
def every_ability():
    found = [Ability()]
    for part in Part:
        found = [with_part(a, part, value) for a in found for value in fitting_values(a, part)]
    return found


def random_game(random, *, draft=False, deck=None):
    """A whole game in which every verb is as likely as any other."""
    position = Game.shuffled(random, deck, draft=draft)
    while not position.outcome:
        actions = position.legal()
        verb = random.choice(sorted({action.verb for action in actions}))
        position = position.play(random.choice([each for each in actions if each.verb is verb]))
    return position
