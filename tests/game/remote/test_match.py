"""Honest games, and all that can happen to them on the way."""

from collections import Counter
from dataclasses import replace

import pytest

from engine import (
    PAIRS,
    Action,
    Card,
    Colour,
    Ending,
    Game,
    Illegal,
    Outcome,
    Phase,
    Problem,
    PublicGame,
    Seat,
    Verb,
    read_record,
    standard_deck,
    write_record,
)
from game.remote.commitments import Shares, draw_cards, draw_wolves
from game.remote.logs import Stage
from game.remote.match import Match
from game.remote.messages import MAX_PHRASES, Leave, Link, SetPhrase, read_letter
from game.remote.replay import Fault
from game.remote.terms import Terms
from tests.game.remote.sides import (
    ROOM,
    begin,
    forge,
    forget,
    play_until,
    post,
    reopened,
    seated,
    settle,
)

TERMS = Terms(Seat.ALPHA, standard_deck(), draft=False)


def record(match):
    return write_record(match.checked, match.names)


def mover_and_other(*sides):
    return sorted(sides, key=lambda side: not side.my_turn)


@pytest.mark.parametrize("seed", range(6))
def test_a_whole_game_gives_both_sides_the_same_full_record(seed):
    alpha, investigator = seated(seed, draft=seed % 2 == 1)
    wolves = alpha.game.wolves
    play_until(alpha, investigator, seed=seed)
    assert alpha.stage is investigator.stage is Stage.FINISHED
    assert record(alpha) == record(investigator) == record(reopened(investigator))
    replayed = read_record(record(investigator))
    assert (replayed.game.wolves, replayed.game.outcome) == (wolves, alpha.game.outcome)
    assert replayed.names == {Seat.ALPHA: "Ann", Seat.INVESTIGATOR: "小波"}
    assert alpha.delivered
    assert investigator.delivered


def test_a_players_own_deck_reaches_the_friend():
    deck = standard_deck()
    seer = replace(deck[Card.SEER], colours=frozenset(Colour), reach=frozenset({(2, -1)}))
    # No names take more room than these, whose every sign is escaped.
    faces = (replace(face, name="\U000e0080" * 16) for face in (seer, *deck.faces[1:]))
    deck = replace(deck, faces=tuple(faces))
    assert Terms.of(seated(deck=deck)[1].theirs.hello).deck == deck


def test_the_investigators_side_holds_nothing_of_the_wolves_until_the_end():
    alpha, investigator = seated()
    secrets = (alpha.file.seed, Shares(alpha.file.seed).bits)

    def ended():
        held = investigator.file.theirs + ROOM.decrypt(alpha.letter())
        assert any(secret in held for secret in secrets) is investigator.stage.over
        assert isinstance(investigator.game, Game if investigator.stage.over else PublicGame)
        return investigator.stage.over

    assert play_until(alpha, investigator, ended)


def test_either_sides_share_alone_gives_every_pair_and_every_first_card_a_fair_chance():
    shares = [number.to_bytes(32) for number in range(1800)]
    fixed = bytes(32)
    for wolves in (
        Counter(draw_wolves(b"game", share, fixed) for share in shares),
        Counter(draw_wolves(b"game", fixed, share) for share in shares),
    ):
        assert all(25 < wolves[pair] < 80 for pair in PAIRS)
    tops = Counter(draw_cards(b"game", [fixed, share])[0] for share in shares)
    assert all(150 < tops[card] < 250 for card in Card)


def test_no_link_for_the_next_draft_card_is_shown_before_this_card_is_placed():
    alpha, investigator = seated(draft=True)
    for placed in range(8):
        for side in (alpha, investigator):
            assert sum(isinstance(entry, Link) for entry in side.mine.entries) == placed + 1
        mover, other = mover_and_other(alpha, investigator)
        mover.play(mover.game.legal()[0])
        assert len(mover.game.public.turned_up()) == (placed + 1 if placed < 7 else 9)
        settle(mover, other)


def test_a_forced_decision_waits_for_the_player():
    alpha, investigator = seated()

    def forced():
        asked = alpha.my_turn and alpha.game.table.phase in (Phase.VERDICT, Phase.ANSWER)
        return asked and len(alpha.game.legal()) == 1

    assert play_until(alpha, investigator, forced)
    settle(alpha, investigator)
    assert reopened(alpha).my_turn


def hunter_can_win():
    """Two sides, and an action of the Investigator's that ends the game."""
    for seed in range(200):
        alpha, investigator = seated(seed)

        def ending(alpha=alpha, investigator=investigator):
            near = investigator.my_turn and len(alpha.game.table.dead) > 0
            shots = [each for each in alpha.game.legal() if near and each.verb is not Verb.VOTE]
            return next((each for each in shots if alpha.game.play(each).outcome), None)

        if play_until(alpha, investigator, ending, seed):
            return alpha, investigator, ending()
    raise AssertionError("no game got there")


def test_an_investigators_action_that_ends_the_game_waits_for_the_alphas_computer():
    alpha, investigator, action = hunter_can_win()
    suspects = investigator.game.suspects
    investigator.play(action)
    assert (investigator.pending, investigator.my_turn) == (action, False)
    assert investigator.game.suspects == suspects
    # Resigning comes too late to change it.
    investigator.resign()
    settle(alpha, investigator)
    assert investigator.game.public.action == action
    assert record(alpha) == record(investigator)


@pytest.mark.parametrize("draft", [False, True])
@pytest.mark.parametrize("seat", Seat)
def test_resigning_while_the_friend_moves_ends_the_game_alike_on_both_sides(seat, draft):
    alpha, investigator = seated(draft=draft)
    quitter, other = (alpha, investigator) if seat is Seat.ALPHA else (investigator, alpha)
    play_until(alpha, investigator, lambda: other.my_turn)
    quitter.resign()
    other.play(other.game.legal()[0])
    other.say(SetPhrase.GOOD_GAME)
    settle(alpha, investigator)
    assert record(alpha) == record(investigator)
    assert read_record(record(alpha)).game.outcome == Outcome(seat.opponent, Ending.RESIGNED)
    assert quitter.theirs.remarks.phrase is SetPhrase.GOOD_GAME


def test_when_both_resign_at_once_the_alphas_resignation_counts():
    alpha, investigator = seated()
    alpha.resign()
    investigator.resign()
    settle(alpha, investigator)
    assert alpha.game.outcome.winner is investigator.game.outcome.winner is Seat.INVESTIGATOR


def test_a_resignation_is_a_loss_before_the_wolves_come_and_is_checked_when_they_do():
    alpha, investigator = seated()
    investigator.resign()
    assert (investigator.stage, investigator.winner) == (Stage.ENDING, Seat.ALPHA)
    settle(alpha, investigator)
    assert investigator.checked.outcome == Outcome(Seat.ALPHA, Ending.RESIGNED)


def test_a_game_of_version_1_that_was_left_keeps_having_no_winner():
    alpha, investigator = seated()
    play_until(alpha, investigator, lambda: alpha.game.public.number == 5)
    alpha = Match(replace(alpha.file, protocol=1), forget)
    forge(investigator, alpha, Leave())
    assert (reopened(alpha).stage, alpha.winner, alpha.checked.outcome) == (Stage.LEFT, None, None)


def test_an_old_letter_played_again_changes_nothing():
    alpha, investigator = seated()
    letters = []
    play_until(alpha, investigator, lambda: letters.append(alpha.letter()) or len(letters) > 8)
    before = investigator.file
    for letter in [*reversed(letters), investigator.letter()]:
        investigator.receive(read_letter(ROOM, letter))
    assert investigator.file == before


def test_of_two_who_accept_at_once_one_is_seated_and_the_other_is_told():
    host = begin(TERMS, 1)
    first, second = begin(TERMS.swapped(), 2), begin(TERMS.swapped(), 3)
    for guest in (first, second):
        post(host, guest)
    for guest in (first, second):
        settle(guest, host)
    post(second, first)
    assert (host.stage, first.stage, second.stage) == (Stage.PLAYING, Stage.PLAYING, Stage.TAKEN)
    assert (second.game, second.trouble.key) == (None, "online.not_seated")
    assert reopened(second).stage is Stage.TAKEN


@pytest.mark.parametrize("terms", [TERMS, replace(TERMS.swapped(), draft=True)])
def test_the_seat_is_not_given_to_somebody_who_wants_another_game(terms):
    host = begin(TERMS, 1)
    post(begin(terms, 2), host)
    assert host.stage is Stage.INVITING


def test_a_withdrawn_invitation_seats_nobody_and_the_guest_is_told():
    host, guest = begin(TERMS, 1), begin(TERMS.swapped(), 2)
    post(host, guest)
    host.leave()
    settle(guest, host)
    assert (host.theirs, guest.stage, guest.game) == (None, Stage.LEFT, None)


def test_what_cannot_be_saved_is_not_played_and_not_sent():
    alpha, investigator = seated()

    def full_disk(_file):
        raise Problem("storage.disk_full")

    stuck = Match(alpha.file, full_disk)
    with pytest.raises(Problem):
        stuck.play(alpha.game.legal()[0])
    post(stuck, investigator)
    assert stuck.game.public.number == investigator.game.number == 0


def test_an_old_backup_catches_up_from_the_friends_letter():
    alpha, investigator = seated()
    backup = reopened(alpha)
    play_until(alpha, investigator, lambda: alpha.game.public.number == 9)
    settle(investigator, backup)
    assert backup.game.public.actions() == alpha.game.public.actions()
    play_until(backup, investigator)
    assert record(backup) == record(investigator)


def test_a_backup_that_played_other_moves_does_not_blame_the_friend():
    alpha, investigator = seated()
    backup = reopened(alpha)
    alpha.play(alpha.game.legal()[0])
    backup.play(backup.game.legal()[1])
    post(alpha, investigator)
    post(investigator, backup)
    assert backup.file.fault[0] is Fault.COPIED


def test_a_side_cannot_act_for_the_other_or_against_the_rules():
    alpha, investigator = seated()
    for side, action in [
        (investigator, alpha.game.legal()[0]),
        (alpha, Action(Verb.RESIGN, seat=Seat.INVESTIGATOR)),
        (alpha, Action(Verb.PASS)),
    ]:
        before = side.file
        with pytest.raises(Illegal):
            side.play(action)
        assert side.file == before


def test_phrases_are_limited():
    alpha, _ = seated()
    for _ in range(MAX_PHRASES):
        alpha.say(SetPhrase.HELLO)
    with pytest.raises(Problem, match="at most 200"):
        alpha.say(SetPhrase.HELLO)


def test_only_the_two_players_know_the_room_of_their_rematch():
    alpha, investigator = seated()
    assert alpha.next_room() == investigator.next_room()
    assert alpha.next_room() not in (ROOM, seated(1)[0].next_room())


@pytest.mark.parametrize(("code", "stage"), [("", Stage.LEFT), ("1234567890123", Stage.INVITING)])
def test_a_friend_who_calls_off_ends_a_rematch_but_leaves_a_code_open(code, stage):
    terms = Terms(Seat.ALPHA, standard_deck(), draft=False)
    asker, friend = begin(terms, 1, code=code), begin(terms.swapped(), 2, code=code)
    friend.leave()
    settle(asker, friend)
    assert (asker.stage, friend.stage) == (stage, Stage.LEFT)
