"""The readings that are not a card's first."""

from dataclasses import replace
from random import Random

import pytest

from engine import (
    Card,
    Deck,
    Face,
    Game,
    Happening,
    Phase,
    Seat,
    Unreadable,
    read_deck,
    read_record,
    standard_deck,
    write_record,
)
from engine.cli.deal import deal
from engine.formats.deckfile import default_deck, shipped_deck
from engine.rules.abilities import READY_MADE
from engine.rules.abilities.ready_made import READINGS
from tests.engine.games import BOARD, QUIET_DAY, SHUFFLE, cards, game, legal, play, refusal

WITH_PIPE = f"omen chief; use piper; novote; {SHUFFLE}"
INVESTIGATOR_WITH_PIPE = f"omen chief; {SHUFFLE}; novote; use piper; peace; omen chief; {SHUFFLE}"


def deck_text(version="version = 2", piper=""):
    tables = (f'[{card}]\ncolour = "blue"\nreach = "far"\n' for card in Card)
    return f"{version}\n" + "".join(tables).replace("[piper]\n", f"[piper]\n{piper}\n")


class TestPipe:
    @pytest.mark.parametrize(
        ("reading", "swaps"),
        [("any", 36), ("near", 12), ("clear", 28), ("self", 8), ("costly", 36)],
    )
    def test_how_many_swaps_it_offers(self, reading, swaps):
        assert len(legal(game(WITH_PIPE, piper=reading), "pipe")) == swaps

    @pytest.mark.parametrize(
        ("reading", "reason"),
        [("near", "apart"), ("clear", "has_omen"), ("self", "not_itself_either")],
    )
    def test_a_swap_that_it_does_not_offer_is_refused_with_the_reason(self, reading, reason):
        assert refusal(game(WITH_PIPE, piper=reading), "pipe chief seer") == reason

    def test_a_dead_piper_still_swaps_with_the_living(self):
        start = f"omen chief; use piper; vote piper by chief girl medium cultist; pass; {SHUFFLE}"
        assert len(legal(game(start, piper="self"), "pipe")) == 8

    def test_a_costly_pipe_ends_the_night_at_the_omen(self):
        day = game(f"{WITH_PIPE}; pipe chief seer; peace; omen girl", piper="costly")
        assert (day.table.phase, day.table.turn) == (Phase.VOTE, 4)
        assert play(day, "novote").table.phase is Phase.ACTION

    @pytest.mark.parametrize(
        "vote",
        [
            "novote",
            "vote girl by chief medium piper seer; pass",
            "vote girl by chief medium piper seer; fail",
        ],
    )
    def test_a_costly_pipe_ends_the_day_at_the_vote(self, vote):
        night = game(f"{INVESTIGATOR_WITH_PIPE}; pipe chief seer; {vote}", piper="costly")
        assert (night.table.phase, night.table.turn) == (Phase.KILL, 5)

    def test_a_ghost_leaves_though_the_turn_has_no_action(self):
        ghost = (
            f"omen chief; use piper; vote girl by chief medium piper cultist; pass; {SHUFFLE};"
            f"peace; omen chief; use medium girl; novote; {SHUFFLE}"
        )
        after = game(f"{ghost}; pipe chief seer; peace; omen chief", piper="costly")
        assert after.table.dead == cards("girl")


class TestHunter:
    def test_anywhere_shoots_a_bearer_out_of_reach(self):
        assert legal(game("omen cultist"), "use hunter") == ["use hunter"]
        assert legal(game("omen cultist", hunter="anywhere"), "use hunter") == [
            "use hunter cultist"
        ]

    def test_a_martyr_needs_no_omen_dies_too_and_takes_the_marker(self):
        start = game("omen cultist", hunter="martyr")
        assert len(legal(start, "use hunter")) == 4
        after = play(start, "use hunter piper").table
        assert after.dead == cards("piper hunter")
        assert after.rest_on(Card.HUNTER) is Seat.ALPHA

    def test_a_shield_does_not_save_a_martyr(self):
        after = game("omen chief; use guard hunter; novote; use hunter girl", hunter="martyr")
        assert after.table.dead == cards("girl hunter")

    def test_a_martyr_whose_shot_ends_the_game_lives(self):
        day = "omen chief; use chief; vote guard by chief girl medium piper; pass"
        after = game(f"{day}; use hunter seer", hunter="martyr")
        assert after.outcome.winner is Seat.INVESTIGATOR
        assert Card.HUNTER in after.table.living

    def test_a_martyr_s_own_death_can_end_the_game(self):
        after = game("omen chief; use hunter seer", wolves="hunter seer", hunter="martyr")
        assert after.outcome.winner is Seat.INVESTIGATOR
        assert after.public.events[-1].kind is Happening.MARTYRED

    def test_a_martyr_with_nobody_to_kill_lives(self):
        text = f"werewolf-village 2; card hunter green far martyr; wolves guard seer; board {BOARD}"
        centre = "omen chief; move hunter piper; novote; move chief hunter; peace; omen chief"
        assert read_record(f"{text}; {centre}; use hunter").game.table.dead == set()

    def test_a_tracker_names_a_line_and_nothing_else(self):
        start = game("omen piper", hunter="tracker")
        assert legal(start, "use hunter") == [f"use hunter {line}" for line in "123abc"]
        assert refusal(start, "use hunter piper") == "other_reading"
        assert refusal(game("omen piper"), "use hunter a") == "other_reading"

    @pytest.mark.parametrize(("line", "answer"), list(zip("abc123", "ynyyyn", strict=True)))
    def test_an_innocent_tracker_tells_the_truth(self, line, answer):
        asked = game(f"omen piper; use hunter {line}", hunter="tracker")
        assert legal(asked) == ["yes" if answer == "y" else "no"]

    def test_a_tracker_who_is_a_wolf_may_lie_and_bars_no_vote(self):
        asked = game("omen piper; use hunter a", wolves="girl hunter", hunter="tracker")
        assert legal(asked) == ["no", "yes"]
        assert not play(asked, "no").table.vote_barred

    def test_a_tracker_overlooks_a_dead_wolf(self):
        day = "omen chief; use chief; vote guard by chief girl medium piper; pass"
        assert legal(game(f"{day}; use hunter c", hunter="tracker")) == ["no"]


class TestGirlAndGuard:
    def test_whom_they_may_name(self):
        assert legal(game("omen chief", girl="omen"), "use girl") == ["use girl chief"]
        assert legal(game("omen chief", girl="self"), "use girl") == ["use girl girl"]
        near = legal(game("omen chief", guard="near"), "use guard")
        assert near == [f"use guard {card}" for card in ("chief", "cultist", "girl", "guard")]

    def test_with_no_living_bearer_the_girl_is_asked_nothing(self):
        day = game(
            f"omen chief; {SHUFFLE}; vote chief by cultist girl medium piper; pass", girl="omen"
        )
        assert legal(day, "use girl") == ["use girl"]
        assert play(day, "use girl").table.phase is Phase.KILL


class TestQuorum:
    def test_the_alpha_s_badge_adds_a_voter_and_goes_back_with_the_call(self):
        day = game("omen chief; use chief", chief="quorum")
        assert refusal(day, "vote girl by chief medium piper seer") == "voters"
        called = play(day, "vote girl by chief hunter medium piper seer")
        assert (called.table.badge, legal(called)) == (None, ["fail", "pass"])

    def test_the_investigator_s_badge_spares_a_voter_and_allows_no_appeal(self):
        start = f"omen chief; {SHUFFLE}; novote; use chief; peace; omen chief; {SHUFFLE}"
        failed = game(f"{start}; vote girl by chief medium seer; fail", chief="quorum")
        assert failed.table.phase is Phase.ACTION

    def test_the_badge_stays_while_no_vote_is_called(self):
        night = game(f"omen chief; use chief; novote; {SHUFFLE}", chief="quorum")
        assert night.table.badge is Seat.ALPHA

    @pytest.mark.parametrize(
        ("living", "holder", "voters"),
        [
            (2, Seat.ALPHA, 1),
            (3, Seat.ALPHA, 2),
            (2, Seat.INVESTIGATOR, 1),
            (4, Seat.INVESTIGATOR, 1),
        ],
    )
    def test_a_vote_takes_at_least_one_and_at_most_all_the_others(self, living, holder, voters):
        table = replace(
            game(f"omen chief; {QUIET_DAY}", chief="quorum").table,
            badge=holder,
            badge_giver=Card.CHIEF,
        )
        for card in table.living[living:]:
            table = table.without(card)
        assert table.voters_needed == voters


class TestFormats:
    def test_only_a_later_reading_makes_a_record_version_2(self):
        assert write_record(game(piper="any")).startswith("werewolf-village 1\nwolves")
        text = write_record(game(piper="near"))
        assert text.startswith("werewolf-village 2\n")
        assert "card piper blue lines near\n" in text

    @pytest.mark.parametrize(
        ("header", "cause"),
        [
            ("werewolf-village 1; card piper blue lines near", "must begin with"),
            ("werewolf-village 2; card piper blue lines loud", "any, near, clear, self, costly"),
        ],
    )
    def test_a_wrong_reading_in_a_record_is_explained(self, header, cause):
        with pytest.raises(Unreadable, match=cause):
            read_record(f"{header}; board {BOARD}")

    def test_a_deck_file_gives_a_reading_and_a_name(self):
        face = read_deck(deck_text(piper='Reading = "Near"\nname = "Old  Ned"'))[Card.PIPER]
        assert (face.ability, face.name) == (READY_MADE["piper.near"], "Old Ned")

    def test_a_version_1_deck_says_what_a_reading_needs(self):
        with pytest.raises(Unreadable, match="version = 3"):
            read_deck(deck_text("version = 1", 'reading = "near"'))

    def test_a_card_s_name_survives_a_record(self):
        deck = standard_deck()
        deck = deck.changed(Card.SEER, replace(deck[Card.SEER], name="Ｏ; #1 先知"))
        assert read_record(write_record(Game.shuffled(Random(1), deck))).game.table.deck == deck

    def test_a_first_reading_is_the_same_as_none(self):
        faces = (
            Face(f.colours, f.reach, next(iter(READINGS[c].values())))
            for c, f in zip(Card, standard_deck().faces, strict=True)
        )
        assert Deck(tuple(faces)) == standard_deck() == shipped_deck("classic")

    def test_deal_prints_a_header_with_a_new_player_s_deck(self, capsys):
        assert deal(None, 7) == deal(None, 7) == 0
        first, second = capsys.readouterr().out.split("werewolf-village")[1:]
        assert first == second
        dealt = read_record(f"werewolf-village{first}").game
        assert (dealt.table.deck, dealt.public.number) == (default_deck(), 0)
        assert isinstance(dealt, Game)

    def test_deal_names_a_deck_that_it_cannot_read(self, tmp_path, capsys):
        assert deal(tmp_path / "gone.toml", None) == 2
        assert "gone.toml: There is no such file." in capsys.readouterr().err
