"""Abilities built from parts, on any card, and house rules: the rulings of `docs/rules.md`."""

from dataclasses import replace

import pytest

from engine import Card, Happening, Phase, Seat
from tests.engine.games import QUIET_DAY, SHUFFLE, cards, game, legal, play, refusal

DAY = f"omen chief; {SHUFFLE}"
CHIEF_DEAD = f"omen chief; {QUIET_DAY}; kill chief; omen girl"


def named(position, user):
    return {Card(text.split()[-1]) for text in legal(position, f"use {user} ")}


def kinds(position):
    return [event.kind for event in position.public.events]


def test_a_ready_made_ability_lies_on_any_card_and_the_event_names_that_card():
    shot = game("omen chief; use guard chief", guard="hunter.reach")
    event = shot.public.events[0]
    assert (event.kind, event.user, event.cards) == (Happening.SHOT, Card.GUARD, (Card.CHIEF,))
    assert game("omen chief; use chief seer", chief="guard.any").table.shielded(Card.SEER)
    assert legal(game("omen chief; use seer b", "girl piper", seer="hunter.tracker")) == ["no"]


def test_a_card_with_no_ability_cannot_be_used_and_a_move_is_always_left():
    position = game("omen chief", **dict.fromkeys(Card, "none"))
    assert refusal(position, "use seer") == "no_ability"
    assert len(legal(position)) == len(legal(position, "move")) == 12


@pytest.mark.parametrize(
    ("conditions", "allowed"),
    [
        ("omen", "seer"),
        ("no-omen", "medium cultist piper chief guard hunter bartender girl"),
        ("omen-colour", "seer medium cultist piper chief"),
        ("in-reach", "medium cultist chief bartender girl"),
        ("adjacent", "cultist chief girl"),
        ("itself-or-adjacent", "cultist chief girl guard"),
        ("itself", "guard"),
        ("another", "seer medium cultist piper chief hunter bartender girl"),
        ("adjacent omen-colour", "cultist chief"),
    ],
)
def test_conditions_narrow_down_who_may_be_named(conditions, allowed):
    assert named(game("omen seer", guard=f"shield {conditions}"), "guard") == cards(allowed)


class TestQuestions:
    @pytest.mark.parametrize(
        ("question", "answer"),
        [("wolf-adjacent", "no"), ("wolf-touching", "yes"), ("is-wolf", "no")],
    )
    def test_wolves_at_the_corners_touch_the_centre(self, question, answer):
        asked = game("omen chief; use medium chief", "girl seer", medium=f"ask {question}")
        assert legal(asked) == [answer]

    def test_only_the_one_asked_may_lie(self):
        actions = "omen chief; use medium seer"
        assert legal(game(actions, medium="ask is-wolf")) == ["yes"]
        assert legal(game(actions, medium="ask is-wolf named-answers")) == ["no", "yes"]
        assert legal(game(actions, "girl medium", medium="ask is-wolf")) == ["no", "yes"]

    def test_a_line_can_be_limited_to_rows(self):
        position = game("omen chief", seer="ask wolf-in-line rows-only")
        assert legal(position, "use seer") == ["use seer 1", "use seer 2", "use seer 3"]
        assert refusal(position, "use seer a") == "other_reading"

    def test_any_question_can_bar_the_vote_and_the_refusal_names_its_card(self):
        barred = game("omen chief; use piper 3; no", piper="ask wolf-in-line bars-vote")
        assert legal(barred) == ["novote"]
        assert barred.table.barred_by is Card.PIPER


class TestKills:
    def test_a_card_that_names_itself_and_dies_too_dies_once(self):
        shot = game("omen chief; use piper piper", piper="kill dies-too")
        assert [grave.card for grave in shot.table.graves] == [Card.PIPER]
        assert shot.table.rest_on(Card.PIPER) is Seat.ALPHA

    def test_the_shielded_are_never_a_target(self):
        position = game("omen chief; use guard chief; novote", piper="kill")
        assert named(position, "piper") == set(Card) - {Card.CHIEF}


class TestShields:
    BOTH = "omen chief; use guard seer; novote; use piper chief"

    def test_two_stand_at_once_and_each_ends_in_its_own_time(self):
        position = game("omen chief; use guard seer; novote", piper="guard.any")
        night = play(position, "use piper chief")
        assert night.public.events[0].table.shielded(Card.SEER)
        assert [shield.card for shield in night.table.shields] == [Card.CHIEF]
        assert not play(night, f"peace; {DAY}").table.shields

    def test_a_second_on_one_card_outlasts_the_first(self):
        night = game("omen chief; use guard chief; novote; use piper chief", piper="shield")
        assert refusal(night, "kill chief") == "shielded"
        assert Happening.SHIELD_GONE not in kinds(night)


class TestOmens:
    TWO = "omen seer; use cultist copy piper; novote"

    def test_a_shift_gathers_every_omen_on_the_card_chosen(self):
        shifted = game(f"{self.TWO}; use girl shift guard", girl="move-omen")
        assert shifted.table.omens == {Card.GUARD}

    def test_a_copy_adds_a_third(self):
        copied = game(f"{self.TWO}; use girl copy guard", girl="move-omen")
        assert copied.table.omens == cards("seer piper guard")

    def test_the_omen_s_colour_is_that_of_any_bearer(self):
        two = "omen seer; use girl copy guard; novote"
        assert named(game(two, girl="move-omen"), "cultist") == set(Card) - cards("seer guard")

    def test_one_way_can_be_the_only_one(self):
        position = game("omen seer", girl="move-omen copy-only")
        assert refusal(position, "use girl shift guard") == "other_reading"
        assert refusal(position, "use girl copy guard") is None


class TestGhosts:
    def test_one_revived_for_this_turn_leaves_as_it_ends(self):
        revived = game(f"{CHIEF_DEAD}; use medium chief", medium="revive this-turn")
        assert kinds(revived)[:3] == [Happening.REVIVED, Happening.RESTED, Happening.GHOST_LEFT]
        assert Card.CHIEF in revived.table.dead

    def test_two_whose_time_is_up_together_leave_the_older_first(self):
        both = f"{CHIEF_DEAD}; use medium chief; novote; {SHUFFLE}; kill girl; omen seer"
        left = game(f"{both}; use piper girl", piper="revive this-turn").public.events
        assert [e.cards[0] for e in left if e.kind is Happening.GHOST_LEFT] == ["chief", "girl"]


class TestSwaps:
    def test_conditions_hold_for_both_cards(self):
        swaps = legal(game("omen seer", guard="swap adjacent"), "use guard")
        assert swaps == [
            *("use guard chief cultist", "use guard chief girl", "use guard cultist girl")
        ]

    def test_with_the_card_itself_they_hold_for_the_other(self):
        position = game("omen seer", guard="swap itself omen")
        assert legal(position, "use guard") == ["use guard guard seer"]

    def test_with_nothing_to_swap_no_marker_is_moved_either(self):
        used = game("omen seer; use piper; novote; use guard", guard="swap omen then-marker")
        assert kinds(used)[0] is Happening.DID_NOTHING
        assert used.table.phase is Phase.KILL

    def test_a_marker_is_moved_only_if_the_ability_says_so(self):
        actions = "omen seer; use piper; novote; use guard girl seer"
        assert game(actions, guard="swap").table.phase is Phase.KILL
        assert game(actions, guard="swap then-marker").table.phase is Phase.SERVE


def test_moving_a_marker_is_a_use_and_then_a_serve():
    assert kinds(game("omen seer; use guard", guard="move-marker"))[0] is Happening.DID_NOTHING
    serving = game("omen seer; use piper; novote; use guard", guard="move-marker")
    assert legal(serving) == sorted(f"serve piper {card}" for card in Card if card != "guard")
    served = play(serving, "serve piper seer").table
    assert [served.rest_on(card) for card in ("piper", Card.SEER, Card.GUARD)] == [None, *Seat]


class TestTokens:
    TAKEN = "omen chief; use piper; novote"

    def test_the_pipe_is_of_the_kind_of_the_card_that_it_was_taken_from(self):
        stolen = game(f"{self.TAKEN}; use seer; peace; {DAY}", seer="piper.self")
        assert len(legal(stolen, "pipe")) == 8
        assert all("seer" in swap for swap in legal(stolen, "pipe"))

    def test_whoever_holds_it_already_keeps_the_kind_that_they_have(self):
        again = f"{self.TAKEN}; {SHUFFLE}; peace; omen chief; use seer; novote; {SHUFFLE}"
        assert len(legal(game(again, seer="piper.self"), "pipe")) == 36

    def test_so_too_the_badge(self):
        vote = "vote chief by bartender girl hunter piper"
        assert "veto" in legal(game(f"omen chief; use chief; {vote}", seer="chief.quorum"))
        assert game("omen chief; use seer", seer="chief.quorum").table.voters_needed == 5


class TestHouseRules:
    def test_with_one_marker_its_lift_is_still_asked(self):
        used = game(f"omen chief; use piper; novote; {SHUFFLE}; peace; omen chief", markers=1)
        assert legal(play(used, "use chief")) == ["lift piper"]

    def test_with_three_the_third_comes_from_the_hand(self):
        again = f"novote; {SHUFFLE}; peace; omen chief"
        actions = f"omen chief; use piper; {again}; use chief; {again}; use medium"
        assert game(actions).table.phase is Phase.LIFT
        assert len(game(actions, markers=3).table.rests) == 3

    @pytest.mark.parametrize("deaths", [3, 4, 5, 6])
    def test_the_alpha_needs_that_many_deaths_and_still_one_colour(self, deaths):
        position = game("", "girl guard", deaths=deaths, seer="kill")
        for victim in ("chief", "hunter", "bartender", "medium", "cultist", "piper"):
            acting = replace(position.table, phase=Phase.ACTION, rests=frozenset())
            position = replace(position, public=replace(position.public, table=acting))
            position = play(position, f"use seer {victim}")
            if position.outcome:
                break
        assert (len(position.table.dead), position.outcome.winner) == (deaths, Seat.ALPHA)

    @pytest.mark.parametrize(
        ("voters", "living", "holder", "needed"),
        [
            (1, 9, None, 5),
            (-1, 9, None, 3),
            (1, 9, Seat.ALPHA, 6),
            (-1, 9, Seat.INVESTIGATOR, 2),
            (-1, 3, None, 1),
            (-1, 3, Seat.ALPHA, 1),
            (1, 2, None, 1),
            (1, 4, Seat.ALPHA, 3),
        ],
    )
    def test_voters_are_limited_once_after_the_badge(self, voters, living, holder, needed):
        table = game(DAY, voters=voters, chief="quorum").table
        table = replace(table, badge=holder, badge_giver=holder and Card.CHIEF)
        for card in table.living[living:]:
            table = table.without(card)
        assert table.voters_needed == needed

    def test_a_vote_of_six_is_read(self):
        vote = "vote chief by bartender cultist girl hunter medium piper"
        assert legal(game(f"omen chief; use chief; {vote}", voters=1, chief="quorum")) == ["pass"]
