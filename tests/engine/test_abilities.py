"""A test for each sentence of each ability."""

from engine import Card, Happening, Phase, Seat
from tests.engine.games import QUIET_DAY, SHUFFLE, cards, game, legal, play, refusal

DAY = f"omen chief; {SHUFFLE}"
CHIEF_DEAD = f"omen chief; {QUIET_DAY}; kill chief"
CLEAN_VOTE = "vote chief by bartender girl hunter piper"
WOLF_VOTE = "vote chief by bartender girl guard piper"


def targets(position, prefix):
    return {Card(text.split()[-1]) for text in legal(position, prefix + " ")}


class TestSeer:
    def test_asks_any_living_villager_the_seer_included(self):
        assert targets(game(f"{CHIEF_DEAD}; omen seer"), "use seer") == set(Card) - {Card.CHIEF}

    def test_a_wolf_at_a_corner_is_not_adjacent(self):
        assert legal(game("omen chief; use seer chief", "girl seer")) == ["no"]


class TestLittleGirl:
    def test_names_any_living_villager_the_girl_included(self):
        assert targets(game("omen chief"), "use girl") == set(Card)

    def test_says_whether_that_villager_is_in_a_wolfs_reach(self):
        assert legal(game("omen chief; use girl chief")) == ["yes"]
        assert legal(game("omen chief; use girl piper")) == ["no"]

    def test_is_herself_the_one_asked_and_so_lies_only_if_she_is_a_wolf(self):
        assert legal(game("omen chief; use girl seer")) == ["no"]
        assert legal(game("omen chief; use girl chief", "girl seer")) == ["no", "yes"]

    def test_a_no_bars_the_vote_until_an_investigators_turn_has_ended(self):
        barred = game("omen chief; use girl piper; no")
        assert legal(barred) == ["novote"]
        assert legal(play(barred, f"novote; {SHUFFLE}; peace; {DAY}"), "vote")

    def test_so_the_bar_bites_only_when_the_alpha_uses_her(self):
        assert legal(game(f"{DAY}; novote; use girl piper; no; peace; {DAY}"), "vote")

    def test_a_yes_bars_nothing(self):
        assert legal(game("omen chief; use girl chief; yes"), "vote")


class TestGuard:
    def test_shields_any_living_villager_the_guard_included(self):
        assert targets(game(f"{CHIEF_DEAD}; omen seer"), "use guard") == set(Card) - {Card.CHIEF}

    def test_the_shield_lasts_until_the_start_of_your_next_turn(self):
        shielded = game("omen chief; use guard chief; novote")
        assert shielded.table.shielded(Card.CHIEF)
        assert "kill chief" in legal(play(shielded, SHUFFLE))

    def test_a_shielded_villager_is_no_target_for_the_kill(self):
        assert refusal(game(f"{DAY}; novote; use guard chief"), "kill chief") == "shielded"

    def test_nor_for_the_hunter(self):
        assert legal(game("omen girl; use guard girl; novote"), "use hunter") == ["use hunter"]

    def test_a_vote_on_them_may_pass_but_they_live(self):
        after = game(f"omen chief; use guard chief; {CLEAN_VOTE}; pass")
        assert [event.kind for event in after.public.events] == [Happening.PASSED, Happening.SPARED]
        assert not after.table.dead


class TestCultist:
    def test_chooses_a_living_villager_without_an_omen_who_shares_a_colour(self):
        assert targets(game("omen girl"), "use cultist shift") == cards(
            "bartender chief guard hunter"
        )

    def test_the_chief_matches_every_card(self):
        assert targets(game("omen chief"), "use cultist copy") == set(Card) - {Card.CHIEF}

    def test_the_bearer_may_be_dead_and_the_target_may_not(self):
        after = game(f"{DAY}; {CLEAN_VOTE}; pass")
        assert targets(after, "use cultist shift") == set(Card) - {Card.CHIEF}
        assert refusal(game(f"{CHIEF_DEAD}; omen girl"), "use cultist shift chief") == "dead"

    def test_shifts_the_omen_or_puts_a_second(self):
        assert game("omen girl; use cultist shift hunter").table.omens == cards("hunter")
        assert game("omen girl; use cultist copy hunter").table.omens == cards("girl hunter")

    def test_the_alpha_still_kills_at_most_once_a_night(self):
        night = game(f"omen girl; use cultist copy chief; novote; {SHUFFLE}")
        assert legal(night, "kill") == ["kill chief", "kill girl"]
        assert not legal(play(night, "kill girl"), "kill")


class TestMedium:
    GHOST = f"{CHIEF_DEAD}; omen seer; use medium chief"

    def test_revives_only_the_dead(self):
        assert targets(game(f"{CHIEF_DEAD}; omen seer"), "use medium") == {Card.CHIEF}

    def test_a_ghost_is_living_for_every_rule(self):
        day = game(self.GHOST)
        assert refusal(day, "vote girl by chief guard piper seer") is None
        assert refusal(play(day, "novote"), "use chief") is None

    def test_a_ghost_wolf_kills_and_keeps_the_alpha_in_the_game(self):
        night = game(
            f"omen guard; {QUIET_DAY}; kill guard; omen chief; use medium guard; "
            f"vote seer by bartender girl hunter piper; pass; {SHUFFLE}"
        )
        assert night.outcome is None
        assert "kill chief" in legal(night)
        assert play(night, f"kill chief; omen girl; {SHUFFLE}").outcome.winner is Seat.INVESTIGATOR

    def test_it_dies_again_as_the_very_last_thing_in_your_next_turn(self):
        acting = game(f"{self.GHOST}; novote; {SHUFFLE}; peace; omen seer")
        assert Card.CHIEF in acting.table.living
        kinds = [event.kind for event in play(acting, "use chief").public.events]
        assert kinds == [
            Happening.TOOK_BADGE,
            Happening.RESTED,
            Happening.GHOST_LEFT,
            Happening.DAWN,
        ]

    def test_shielded_or_not(self):
        after = game(f"{self.GHOST}; novote; {SHUFFLE}; peace; omen seer; use guard chief")
        assert after.table.dead == {Card.CHIEF}

    def test_if_it_is_killed_before_then_that_time_limit_is_gone(self):
        revived_anew = game(
            f"{self.GHOST}; {CLEAN_VOTE}; pass; use bartender girl guard; "
            "serve medium piper; peace; omen seer; use medium chief"
        )
        assert Card.CHIEF in revived_anew.table.living

    def test_there_can_be_two_ghosts_at_once(self):
        second = game(
            f"{self.GHOST}; vote piper by bartender chief girl hunter; pass; "
            "use bartender girl guard; serve medium seer; peace; omen seer; use medium piper"
        )
        assert {ghost.card for ghost in second.public.events[0].table.ghosts} == cards(
            "chief piper"
        )


class TestBartender:
    SERVING = "omen chief; use piper; novote; use bartender girl guard"

    def test_makes_a_move(self):
        assert game("omen chief; use bartender medium seer").table.board[0] is Card.MEDIUM
        assert refusal(game("omen chief"), "use bartender girl seer") == "apart"

    def test_serves_only_if_a_rest_marker_is_on_a_card(self):
        assert game("omen chief; use bartender medium seer").table.phase is Phase.VOTE
        assert game(self.SERVING).table.phase is Phase.SERVE

    def test_puts_a_marker_of_either_colour_on_any_card_but_himself_or_back_where_it_was(self):
        assert targets(game(self.SERVING), "serve piper") == set(Card) - {Card.BARTENDER}
        assert game(f"{self.SERVING}; serve piper seer").table.rest_on(Card.SEER) is Seat.ALPHA

    def test_the_card_may_be_dead_but_may_not_have_a_marker(self):
        serving = game(
            "omen chief; use piper; novote; use medium; kill chief; omen seer; "
            "use bartender girl guard"
        )
        assert refusal(serving, "serve piper chief") is None
        assert refusal(serving, "serve piper medium") == "has_marker"


class TestHunter:
    def test_kills_a_bearer_of_an_omen_in_his_reach(self):
        assert game("omen girl; use hunter girl").table.dead == {Card.GIRL}

    def test_not_out_of_reach_nor_without_an_omen(self):
        assert refusal(game("omen chief"), "use hunter chief") == "far"
        assert refusal(game("omen chief"), "use hunter girl") == "no_omen"


class TestPiper:
    def test_the_pipe_swaps_any_two_cards_before_the_kill(self):
        piped = game(f"omen chief; use piper; novote; {SHUFFLE}; pipe girl seer")
        assert (piped.table.board[0], piped.table.phase) == (Card.GIRL, Phase.KILL)

    def test_or_before_the_vote_and_never_later(self):
        day = game(f"{DAY}; novote; use piper; peace; {DAY}")
        assert len(legal(day, "pipe")) == 36
        assert not legal(play(day, "novote"), "pipe")

    def test_only_its_holder_plays_it(self):
        assert refusal(game("omen chief; use piper"), "pipe girl seer") == "no_pipe"

    def test_one_of_the_two_must_be_living(self):
        night = game(
            f"{CHIEF_DEAD}; omen seer; use piper; "
            f"vote girl by bartender hunter medium piper; pass; {SHUFFLE}"
        )
        assert refusal(night, "pipe chief girl") == "both_dead"


class TestChief:
    def test_the_alpha_may_discard_the_badge_to_veto_whoever_voted(self):
        vote = game(f"omen chief; use chief; {CLEAN_VOTE}")
        assert legal(vote) == ["pass", "veto"]
        after = play(vote, "veto").table
        assert (after.dead, after.badge, after.phase) == (frozenset(), None, Phase.ACTION)

    def test_the_investigator_may_discard_it_right_after_a_failure_to_overrule(self):
        failed = game(f"{DAY}; novote; use chief; peace; {DAY}; {WOLF_VOTE}; fail")
        assert legal(failed) == ["accept", "overrule"]
        overruled, accepted = play(failed, "overrule").table, play(failed, "accept").table
        assert (overruled.dead, overruled.badge) == ({Card.CHIEF}, None)
        assert (accepted.dead, accepted.badge) == (frozenset(), Seat.INVESTIGATOR)

    def test_without_the_badge_there_is_neither(self):
        vote = game(f"{DAY}; {WOLF_VOTE}")
        assert refusal(vote, "veto") == "no_badge"
        assert play(vote, "fail").table.phase is Phase.ACTION
