"""`play` accepts what `legal` offers, and resigning, and nothing else."""

from dataclasses import replace
from random import Random

import pytest

from engine import (
    Action,
    Card,
    Game,
    Illegal,
    Line,
    PublicGame,
    Seat,
    Spread,
    Verb,
    read_record,
    standard_deck,
    write_record,
)
from engine.rules.random_decks import random_deck
from tests.engine.games import game, random_game

RESIGNATIONS = [Action(Verb.RESIGN, seat=seat) for seat in Seat]
ODD_PARTS = {
    "verb": [*Verb, "dance", None],
    "spread": [None, *Spread, "both"],
    "cell": [None, 0, 8, 9, -1, "a1"],
    "seat": [None, *Seat, "judge"],
    "line": [None, *Line, "d"],
}


def altered(action, random):
    part = random.choice([*ODD_PARTS, "cards", "cards"])
    if part != "cards":
        return replace(action, **{part: random.choice(ODD_PARTS[part])})
    kept = action.cards[: random.randint(0, len(action.cards))]
    return replace(action, cards=(*kept, *random.choices([*Card, "wolf"], k=random.randint(0, 2))))


@pytest.mark.parametrize("seed", range(12))
def test_an_altered_action_is_played_only_if_it_is_offered(seed):
    random = Random(seed)
    whole = random_game(random, draft=seed % 3 == 0, deck=random_deck(random))
    for number in random.sample(range(whole.public.number), min(whole.public.number, 25)):
        position = whole.rewound(number)
        offered = [*position.legal(), *RESIGNATIONS]
        for_some_pair = set(position.public.legal())
        for action in (altered(random.choice(offered), random) for _ in range(30)):
            if action in offered:
                assert position.play(action).public.action == action
            else:
                with pytest.raises(Illegal):
                    position.play(action)
            if action not in for_some_pair:
                with pytest.raises(Illegal):
                    position.public.play(action, position.pile and position.pile[-1])
    assert write_record(read_record(write_record(whole)).game) == write_record(whole)


@pytest.mark.parametrize(
    "action",
    [
        Action(Verb.USE, (Card.PIPER,), seat=Seat.INVESTIGATOR),
        Action(Verb.USE, (Card.CULTIST, Card.SEER)),
        Action(Verb.USE, (Card.SEER, Card.GIRL), Spread.COPY),
        Action(Verb.RESIGN, (Card.SEER,), seat=Seat.ALPHA),
    ],
)
def test_a_part_too_many_or_too_few_is_refused(action):
    with pytest.raises(Illegal):
        game("omen chief").play(action)


def test_plain_strings_play_as_the_members_that_they_equal():
    after = game("omen chief").play(Action("use", ["cultist", "seer"], "copy"))
    assert after.table.omens == {Card.CHIEF, Card.SEER}


@pytest.mark.parametrize("drawn", [Card.SEER, Card.GIRL, "wolf"])
def test_a_card_that_is_out_of_the_pile_cannot_be_drawn(drawn):
    start = PublicGame.drafted(standard_deck(), Card.SEER)
    second = start.play(Action(Verb.PLACE, cell=0), Card.GIRL)
    place = Action(Verb.PLACE, cell=1)
    with pytest.raises(Illegal, match="not in the pile"):
        second.play(place, drawn)
    with pytest.raises(Illegal, match="not in the pile"):
        Game(second, (Card.GIRL, Card.SEER), (Card.SEER, Card.GIRL, drawn)).play(place)
