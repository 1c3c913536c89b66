"""A test for each line of the rules, but for the abilities, in the rules' order."""

from dataclasses import replace
from random import Random

import pytest

from engine import (
    PAIRS,
    Card,
    Colour,
    Ending,
    Game,
    Illegal,
    Outcome,
    Phase,
    Seat,
    read_record,
    standard_deck,
)
from engine.rules.grid import CELL_NAMES, NAMED_REACHES, cells_in_reach, reach_name
from engine.rules.secret import outcome
from engine.rules.table import Cause, Grave
from tests.engine.games import BOARD, QUIET_DAY, SHUFFLE, cards, game, legal, play, refusal

DAY = f"omen chief; {SHUFFLE}"
CHIEF_DEAD = f"omen chief; {QUIET_DAY}; kill chief"
THREE_DEAD = (
    f"{CHIEF_DEAD}; omen cultist; {QUIET_DAY}; kill cultist; omen medium; {QUIET_DAY}; kill medium"
)


class TestPieces:
    def test_each_player_has_two_rest_markers_and_both_tokens_start_in_the_supply(self):
        table = game().table
        assert [table.markers_in_hand(seat) for seat in Seat] == [2, 2]
        assert (table.pipe, table.badge) == (None, None)

    def test_omens_rest_markers_and_the_shield_travel_with_their_card(self):
        moved = game(
            "omen guard; use piper; novote; use guard guard; peace; omen guard; move girl guard"
        )
        after = moved.public.events[0].table
        assert after.cell(Card.GUARD) == 8
        assert after.shielded(Card.GUARD)
        assert after.omens == {Card.GUARD}
        assert after.rest_on(Card.GUARD) is Seat.INVESTIGATOR

    def test_omens_and_rest_markers_stay_on_a_card_when_it_dies(self):
        table = game(f"omen chief; use chief; novote; {SHUFFLE}; kill chief").table
        assert table.omens == table.dead == {Card.CHIEF}
        assert table.rest_on(Card.CHIEF) is Seat.ALPHA

    @pytest.mark.parametrize(
        "row",
        [
            "seer blue far",
            "medium blue slant",
            "cultist blue ring",
            "piper blue lines",
            "guard green ring",
            "hunter green lines",
            "bartender green slant",
            "girl green far",
            "chief blue+green star",
        ],
    )
    def test_each_card_has_its_colour_and_reach(self, row):
        name, colours, reach = row.split()
        face = standard_deck()[Card(name)]
        assert face.colours == set(map(Colour, colours.split("+")))
        assert reach_name(face.reach) == reach

    @pytest.mark.parametrize(
        ("reach", "origin", "cells"),
        [
            ("ring", "a1", "b1 a2 b2"),
            ("ring", "b2", "a1 b1 c1 a2 c2 a3 b3 c3"),
            ("far", "a1", "c1 c2 a3 b3 c3"),
            ("far", "b2", ""),
            ("lines", "b1", "a1 c1 b2 b3"),
            ("slant", "b1", "a2 c2 a3 c3"),
            ("star", "a1", "b1 c1 a2 b2 a3 c3"),
        ],
    )
    def test_reach_never_holds_its_own_cell_does_not_wrap_and_is_never_blocked(
        self, reach, origin, cells
    ):
        found = cells_in_reach(NAMED_REACHES[reach], CELL_NAMES.index(origin))
        assert [CELL_NAMES[cell] for cell in sorted(found)] == cells.split()

    def test_a_dead_card_reaches_nothing(self):
        assert game().table.reach(Card.CHIEF)
        assert not game(CHIEF_DEAD).table.reach(Card.CHIEF)

    def test_adjacent_means_sharing_a_side(self):
        table = game().table
        assert {card for card in Card if table.adjacent(Card.SEER, card)} == cards("medium piper")


class TestSetUp:
    def test_any_two_cards_may_be_the_wolves(self):
        assert {Game.shuffled(Random(seed)).wolves for seed in range(400)} == set(PAIRS)

    def test_a_wolf_keeps_its_ability(self):
        assert game("omen chief; use guard chief").table.shielded(Card.CHIEF)

    def test_the_nine_cards_are_shuffled_into_the_grid(self):
        boards = {Game.shuffled(Random(seed)).table.board for seed in range(20)}
        assert len(boards) == 20
        assert all(set(board) == set(Card) for board in boards)

    def test_in_the_draft_the_players_place_in_turn_and_the_investigator_first(self):
        position = read_record(f"werewolf-village 1; wolves guard seer; draw {BOARD}").game
        movers = []
        for cell in reversed(CELL_NAMES):
            movers.append(position.table.to_move)
            position = play(position, f"place {cell}")
        assert movers == [Seat.INVESTIGATOR, Seat.ALPHA] * 4 + [Seat.INVESTIGATOR]
        assert list(position.table.board) == BOARD.split()[::-1]
        assert (position.table.to_move, position.table.phase) == (Seat.ALPHA, Phase.OMEN)

    def test_a_drawn_card_goes_on_an_empty_cell(self):
        position = play(Game.shuffled(Random(0), draft=True), "place b2")
        assert refusal(position, "place b2") == "taken"

    def test_neither_player_knows_the_order_of_the_pile(self):
        one, other = (
            read_record(
                f"werewolf-village 1; wolves guard seer; draw seer chief {rest}; place a1"
            ).game
            for rest in ("girl guard", "guard girl")
        )
        assert one.table == other.table

    def test_the_alpha_takes_the_first_turn_and_turns_alternate(self):
        turns = [game(actions).table.to_move for actions in ("", DAY, f"omen chief; {QUIET_DAY}")]
        assert turns == [Seat.ALPHA, Seat.INVESTIGATOR, Seat.ALPHA]


class TestNight:
    def test_the_kill_is_skipped_on_the_first_turn(self):
        assert legal(game()) == sorted(f"omen {card}" for card in Card)

    def test_the_alpha_may_kill_a_bearer_of_an_omen_in_a_living_wolfs_reach(self):
        night = game(f"omen chief; {QUIET_DAY}")
        assert legal(night) == ["kill chief", "peace"]
        assert refusal(night, "kill girl") == "no_omen"

    def test_a_villager_out_of_reach_cannot_be_killed(self):
        assert refusal(game(f"omen piper; {QUIET_DAY}"), "kill piper") == "out_of_reach"

    def test_a_dead_wolf_does_not_kill(self):
        night = game(f"{DAY}; vote guard by bartender girl hunter piper; pass; {SHUFFLE}")
        assert legal(night) == ["peace"]

    def test_a_wolf_who_bears_an_omen_may_be_killed_wherever_it_stands(self):
        night = game(f"omen seer; {QUIET_DAY}")
        assert not night.table.reaches(Card.GUARD, Card.SEER)
        assert "kill seer" in legal(night)

    def test_a_peaceful_night_does_not_say_why(self):
        could, could_not = (
            game(f"omen chief; {QUIET_DAY}; peace", wolves)
            for wolves in ("guard seer", "girl seer")
        )
        assert could.public.events == could_not.public.events
        assert could.public.suspects == PAIRS

    def test_all_omens_are_removed_and_one_goes_on_any_living_villager(self):
        night = game(f"omen chief; use cultist copy girl; novote; {SHUFFLE}; kill chief")
        assert refusal(night, "omen chief") == "dead"
        assert play(night, "omen seer").table.omens == {Card.SEER}

    def test_the_action_follows_the_omen(self):
        assert game("omen chief").table.phase is Phase.ACTION


class TestDay:
    def test_the_vote_is_optional(self):
        assert game(f"{DAY}; novote").table.phase is Phase.ACTION

    @pytest.mark.parametrize(
        ("actions", "voters"),
        [
            (DAY, 4),
            (f"{CHIEF_DEAD}; omen seer; {SHUFFLE}", 4),
            (f"{THREE_DEAD}; omen seer; {SHUFFLE}", 3),
        ],
    )
    def test_the_voters_are_half_of_the_other_living_villagers_rounded_up(self, actions, voters):
        assert {len(vote.split()) - 3 for vote in legal(game(actions), "vote")} == {voters}

    def test_target_and_voters_are_living_and_distinct(self):
        day = game(f"{CHIEF_DEAD}; omen seer; {SHUFFLE}")
        assert refusal(day, "vote chief by girl guard piper seer") == "dead"
        assert refusal(day, "vote girl by chief guard piper seer") == "dead"
        assert refusal(day, "vote girl by girl guard piper seer") == "twice"

    def test_with_no_wolf_among_the_voters_the_vote_must_pass(self):
        assert legal(game(f"{DAY}; vote guard by bartender girl hunter piper")) == ["pass"]

    def test_with_a_wolf_among_the_voters_the_alpha_chooses(self):
        assert legal(game(f"{DAY}; vote girl by bartender guard hunter piper")) == ["fail", "pass"]

    def test_the_target_dies_only_when_the_vote_passes(self):
        vote = game(f"{DAY}; vote girl by bartender guard hunter piper")
        assert play(vote, "pass").table.dead == {Card.GIRL}
        assert not play(vote, "fail").table.dead

    def test_a_dead_card_stays_in_its_cell(self):
        assert game(CHIEF_DEAD).table.board[4] is Card.CHIEF

    def test_death_does_not_show_whether_it_was_a_wolf(self):
        actions = f"{DAY}; vote guard by bartender girl hunter piper; pass"
        assert game(actions).table == game(actions, "chief seer").table
        assert game(actions).public.suspects == PAIRS


class TestAction:
    def test_the_player_must_move_or_use_an_ability_and_only_once(self):
        acting = game("omen chief")
        assert {text.split()[0] for text in legal(acting)} == {"move", "use"}
        assert play(acting, SHUFFLE).table.to_move is Seat.INVESTIGATOR

    def test_a_move_swaps_two_adjacent_cards(self):
        assert game("omen chief; move medium seer").table.board[:2] == (Card.MEDIUM, Card.SEER)
        assert refusal(game("omen chief"), "move chief seer") == "apart"

    def test_a_move_needs_a_living_card(self):
        acting = game(f"{THREE_DEAD}; omen seer")
        assert refusal(acting, "move chief medium") == "both_dead"
        assert refusal(acting, "move chief piper") is None

    def test_an_ability_needs_a_living_villager_with_no_rest_marker_of_either_colour(self):
        assert refusal(game(f"{CHIEF_DEAD}; omen seer"), "use chief") == "dead"
        theirs = game("omen chief; use piper; novote")
        assert refusal(theirs, "use piper") == "resting"
        assert refusal(play(theirs, f"{SHUFFLE}; peace; omen chief"), "use piper") == "resting"

    def test_the_rest_marker_comes_from_the_hand_if_there_is_one(self):
        table = game("omen chief; use piper").table
        assert (table.rest_on(Card.PIPER), table.markers_in_hand(Seat.ALPHA)) == (Seat.ALPHA, 1)

    def test_or_else_it_is_one_of_your_own_two_by_your_choice(self):
        night = f"novote; {SHUFFLE}; peace; omen chief"
        lifting = game(
            f"omen chief; use piper; {night}; use chief; novote; use medium; peace; "
            "omen seer; use guard seer"
        )
        assert legal(lifting) == ["lift chief", "lift piper"]
        assert {rest.card for rest in play(lifting, "lift piper").table.rests} == cards(
            "chief guard medium"
        )

    def test_an_ability_with_nothing_to_act_on_does_nothing_and_takes_the_marker(self):
        table = game("omen chief; use medium").table
        assert table.rest_on(Card.MEDIUM) is Seat.ALPHA
        assert not table.ghosts

    def test_an_ability_with_something_to_act_on_must_act(self):
        assert refusal(game(f"{CHIEF_DEAD}; omen seer"), "use medium") == "must_act"


class TestQuestions:
    def test_the_alpha_answers_every_question_even_the_alphas_own(self):
        for actions in ("omen chief; use seer chief", f"{DAY}; novote; use seer chief"):
            assert (game(actions).table.to_move, game(actions).table.phase) == (
                Seat.ALPHA,
                Phase.ANSWER,
            )

    def test_dead_villagers_do_not_exist_for_a_question(self):
        day = game(f"{DAY}; vote guard by bartender girl hunter piper; pass")
        assert legal(play(day, "use seer chief")) == ["no"]
        assert legal(play(day, "use girl chief")) == ["no"]
        assert refusal(day, "use seer guard") == "dead"

    def test_the_answer_must_be_true(self):
        assert legal(game("omen chief; use seer chief")) == ["yes"]
        assert legal(game("omen chief; use seer hunter")) == ["no"]

    def test_unless_the_villager_asked_is_a_wolf(self):
        assert legal(game("omen chief; use seer guard")) == ["no", "yes"]


class TestTokens:
    def test_a_token_is_taken_from_the_supply_or_from_the_opponent(self):
        taken = game("omen chief; use chief")
        assert taken.table.badge is Seat.ALPHA
        freed = play(taken, "novote; use bartender girl guard; serve chief seer; peace; omen chief")
        assert play(freed, f"{SHUFFLE}; novote; use chief").table.badge is Seat.INVESTIGATOR

    def test_nothing_happens_if_you_hold_it_already(self):
        again = game(
            "omen chief; use chief; novote; use bartender girl guard; serve chief seer; "
            "peace; omen chief; use chief"
        )
        assert again.table.badge is Seat.ALPHA
        assert again.table.rest_on(Card.CHIEF) is Seat.ALPHA

    def test_a_discarded_token_returns_to_the_supply(self):
        assert game(f"omen chief; use piper; novote; {SHUFFLE}; pipe girl seer").table.pipe is None


class TestTheEnd:
    def test_the_investigator_wins_when_both_wolves_are_dead(self):
        over = game(
            f"omen seer; {SHUFFLE}; vote guard by bartender girl hunter piper; pass; "
            f"{SHUFFLE}; kill seer"
        )
        assert over.outcome == Outcome(Seat.INVESTIGATOR, Ending.WOLVES_DEAD)

    def test_the_alpha_wins_with_four_non_wolves_dead_and_one_colour_left(self):
        assert game(THREE_DEAD).outcome is None
        over = game(f"{THREE_DEAD}; omen piper; move chief piper; novote; {SHUFFLE}; kill piper")
        assert over.outcome == Outcome(Seat.ALPHA, Ending.ONE_COLOUR)

    def test_one_colour_is_not_enough_with_only_three_dead(self):
        kills = "; ".join(f"omen {card}; {QUIET_DAY}; kill {card}" for card in ("chief", "cultist"))
        position = game(
            f"{kills}; omen seer; {SHUFFLE}; vote medium by girl guard hunter; pass", "piper seer"
        )
        assert set(position.table.living) - set(position.wolves) == cards(
            "bartender girl guard hunter"
        )
        assert position.outcome is None

    def test_the_alpha_also_wins_if_no_non_wolf_is_left(self):
        table = game().table
        graves = tuple(Grave(card, Cause.KILL, 1) for card in set(Card) - cards("guard seer"))
        assert outcome(replace(table, graves=graves), (Card.GUARD, Card.SEER)).winner is Seat.ALPHA

    def test_the_alpha_cannot_win_while_an_innocent_chief_lives(self):
        kills = "; ".join(
            f"omen {card}; {QUIET_DAY}; kill {card}"
            for card in ("cultist", "medium", "girl", "hunter")
        )
        position = game(f"{kills}; omen seer; {SHUFFLE}; vote piper by bartender chief; pass")
        assert set(position.table.living) == cards("bartender chief guard seer")
        assert position.outcome is None

    def test_a_win_ends_the_game_at_once(self):
        over = game(f"omen guard; {QUIET_DAY}; kill guard; omen seer; use hunter seer")
        assert over.table.phase is Phase.OVER
        assert over.table.rest_on(Card.HUNTER) is None
        assert over.legal() == []
        with pytest.raises(Illegal, match="over"):
            play(over, "novote")

    def test_a_game_that_goes_on_after_a_death_rules_out_the_pairs_that_would_have_ended_it(self):
        two_dead = game(f"{CHIEF_DEAD}; omen cultist; {QUIET_DAY}; kill cultist")
        assert two_dead.public.ruled_out()[Card.CHIEF, Card.CULTIST] == two_dead.public.number

    def test_there_is_no_turn_limit(self):
        assert game(f"omen chief; {QUIET_DAY}; peace; " * 60).outcome is None

    @pytest.mark.parametrize("seat", Seat)
    def test_either_player_may_resign_at_any_time(self, seat):
        assert game(f"resign {seat}").outcome == Outcome(seat.opponent, Ending.RESIGNED)
        assert not legal(game(), "resign")
