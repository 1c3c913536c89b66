"""A result stands: leaving, silence, claims, backups, and who is blamed."""

import pytest

from engine import Problem, Seat, write_record
from engine.words import LANGUAGES
from game.remote.logs import Stage
from game.remote.messages import Claim, Dispute, Friend, Leave, Log, Refuse, SetPhrase, identity
from game.remote.replay import Fault
from tests.game.remote.network import TERMS
from tests.game.remote.sides import begin, forge, play_until, post, reopened, seated, settle


def waiting_for(seat):
    """The side that waits and the side that owes a move, in the middle of a game."""
    sides = seated()
    owing = sides[seat is Seat.INVESTIGATOR]
    assert play_until(*sides, lambda: owing.game.public.number > 4 and owing.my_turn)
    return sides[seat is Seat.ALPHA], owing


def winners(*sides):
    return [side.winner for side in (*sides, *map(reopened, sides))]


@pytest.mark.parametrize("on_turn", [False, True])
@pytest.mark.parametrize("seat", Seat)
def test_leaving_is_resigning(seat, on_turn):
    waiting, owing = waiting_for(seat if on_turn else seat.opponent)
    (owing if on_turn else waiting).leave()
    settle(waiting, owing)
    assert winners(waiting, owing) == [seat.opponent] * 4
    assert write_record(waiting.checked) == write_record(owing.checked)


@pytest.mark.parametrize("leaver", [0, 1])
def test_a_draw_cannot_be_thrown_back(leaver):
    sides = seated()
    sides[leaver].leave()
    settle(*sides)
    assert winners(*sides) == [sides[1 - leaver].seat] * 4


def test_an_altered_client_that_calls_off_after_moving_has_resigned():
    alpha, investigator = waiting_for(Seat.INVESTIGATOR)
    forge(investigator, alpha, Leave())
    assert (alpha.stage, alpha.winner) == (Stage.FINISHED, Seat.ALPHA)


@pytest.mark.parametrize("silent", Seat)
def test_the_one_who_waited_three_days_wins(silent, set_clock):
    waiting, owing = waiting_for(silent)
    set_clock(days=2, hours=23)
    with pytest.raises(Problem):
        waiting.claim()
    set_clock(days=3, minutes=1)
    with pytest.raises(Problem):
        owing.claim()
    waiting.claim()
    assert (waiting.stage.over, winners(waiting)) == (True, [waiting.seat] * 2)
    settle(waiting, owing)
    assert winners(waiting, owing) == [waiting.seat] * 4
    assert write_record(waiting.checked) == write_record(owing.checked)


def test_the_wait_begins_when_the_move_is_handed_over_and_no_phrase_restarts_it(set_clock):
    alpha, investigator = seated()
    while alpha.my_turn:
        alpha.play(alpha.game.legal()[0])
    set_clock(days=9)
    assert not alpha.waited
    settle(alpha, investigator)
    set_clock(days=11)
    investigator.say(SetPhrase.THINKING)
    settle(alpha, investigator)
    assert alpha.waited.days == 2


@pytest.mark.parametrize("cheat", Seat)
def test_a_clock_that_is_put_forward_takes_no_win_from_the_friend(cheat, set_clock):
    waiting, owing = waiting_for(cheat.opponent)
    set_clock(days=4)
    waiting.claim()
    set_clock()
    settle(waiting, owing)
    assert owing.mine.first(Dispute)
    assert winners(owing) == [owing.seat] * 2


def test_a_move_that_was_made_in_time_and_lost_on_the_way_does_not_lose_the_game(set_clock):
    waiting, owing = waiting_for(Seat.INVESTIGATOR)
    owing.play(owing.game.legal()[0])
    set_clock(days=4)
    waiting.claim()
    settle(waiting, owing)
    assert owing.winner is owing.seat


def test_a_claim_by_the_side_that_owes_the_move_is_its_leaving(set_clock):
    alpha, investigator = waiting_for(Seat.INVESTIGATOR)
    set_clock(days=4)
    forge(investigator, alpha, Claim(len(alpha.mine.entries)))
    assert alpha.winner is Seat.ALPHA


def test_a_claimed_win_is_not_undone_by_a_refusal(set_clock):
    investigator, alpha = waiting_for(Seat.ALPHA)
    set_clock(days=4)
    investigator.claim()
    forge(alpha, investigator, Refuse())
    assert winners(investigator) == [Seat.INVESTIGATOR] * 2


@pytest.mark.parametrize("restored", [0, 1])
def test_a_phrase_from_an_old_backup_never_stops_the_game(restored):
    sides = list(seated())
    backup = reopened(sides[restored])
    play_until(*sides, lambda: sides[0].game.public.number == 9)
    backup.say(SetPhrase.HELLO)
    friend, sides[restored] = sides[1 - restored], backup
    settle(backup, friend)
    assert friend.theirs.remarks.phrase is SetPhrase.HELLO
    play_until(*sides)
    assert backup.stage is friend.stage is Stage.FINISHED


def test_a_backup_that_plays_another_move_is_not_called_a_cheat():
    alpha, investigator = seated()
    backup = reopened(alpha)
    alpha.play(alpha.game.legal()[0])
    post(alpha, investigator)
    backup.play(backup.game.legal()[1])
    settle(backup, investigator)
    assert (investigator.file.fault[0], backup.file.fault[0]) == (Fault.REWRITTEN, Fault.COPIED)
    for language, backed_up, failed in zip(
        LANGUAGES, ("backup", "备份"), ("failed", "未通过"), strict=True
    ):
        assert backed_up in investigator.trouble.say(language)
        assert failed not in investigator.trouble.say(language)


def test_a_guest_whose_seat_is_given_to_another_key_is_not_blamed():
    host, guest, other = begin(TERMS, 1), begin(TERMS.swapped(), 2), begin(TERMS.swapped(), 3)
    post(host, guest)
    forge(host, guest, log=Log(host.mine.hello, (Friend(identity(other.key, other.mine.hello)),)))
    assert "You did nothing wrong" in guest.trouble.say("en")


def test_a_refusal_with_no_cause_does_not_blame_the_honest_side():
    alpha, investigator = seated()
    forge(investigator, alpha, Refuse())
    assert "nothing wrong with yours" in alpha.trouble.say("en")
