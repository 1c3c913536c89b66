"""Every way in which an altered client could cheat is caught, and named, through a real broker."""

from random import Random

import pytest

from engine import Action, Game, Phase, Seat, Verb, standard_deck
from engine.words import LANGUAGES
from game.remote.channel import Channel
from game.remote.commitments import Shares, commitment
from game.remote.logs import Stage
from game.remote.mailbox import Mailbox
from game.remote.messages import Act, Friend, GoesOn, Hello, Leave, Link, Log, Resign, Reveal
from game.remote.replay import Fault
from game.remote.terms import Terms
from tests.game.remote.network import Network
from tests.game.remote.sides import ROOM, begin, forged, play_until, reopened, seated, settle
from tools.remote.player import hasty


@pytest.fixture(scope="module")
def forge(tmp_path_factory):
    """Posts a forged letter, and has the victim fetch it."""
    network = Network(tmp_path_factory.mktemp("cheats"))
    network.start_broker()
    sender, receiver = (Mailbox([network.broker.address]) for _ in range(2))

    def post(cheat, victim, *entries, log=None):
        letter = forged(cheat, *entries, log=log)
        sender.send(f"{ROOM.topic}/cheat", letter, retain=True)
        message = network.until(
            lambda: next((each for each in receiver.inbox.take(1) if each.payload == letter), None)
        )
        Channel(victim, receiver).receive(message, now=0)

    try:
        network.until(lambda: sender.reached() and receiver.reached())
        for mailbox in (sender, receiver):
            mailbox.watch(ROOM.topic)
        # A mailbox sends only once its broker has answered the subscription.
        network.until(
            lambda: sender.send(f"{ROOM.topic}/a", b"?", retain=False) or receiver.inbox.take(9)
        )
        yield post
    finally:
        sender.close()
        receiver.close()
        network.broker.kill()


def reveal(alpha, investigator, bits=None):
    return Reveal(bits or Shares(alpha.file.seed).bits, len(investigator.mine.entries))


def assert_caught(victim, fault, number=None):
    for match in (victim, reopened(victim)):
        assert (match.stage, match.file.fault[0], match.checked) == (Stage.STOPPED, fault, None)
        assert number in (None, match.file.fault[1])
        assert all(match.trouble.say(language) for language in LANGUAGES)
        assert match.game is not None


def chance_for(cheat):
    """Two sides at the first position in which `cheat(game)` finds an action, and that action."""
    for seed in range(50):
        alpha, investigator = seated(seed)

        def found(alpha=alpha):
            return cheat(alpha.game) if alpha.my_turn else None

        if play_until(alpha, investigator, found, seed):
            return alpha, investigator, found()
    raise AssertionError("no game got there")


@pytest.mark.parametrize(
    ("verb", "fault"),
    [
        (Verb.YES, Fault.ANSWER),
        (Verb.NO, Fault.ANSWER),
        (Verb.FAIL, Fault.VERDICT),
        (Verb.KILL, Fault.KILL),
    ],
)
def test_a_lie_that_other_wolves_would_allow_is_caught_at_the_end(forge, verb, fault):
    def lie(game):
        lies = set(game.public.legal()) - set(game.legal())
        return min((each for each in lies if each.verb is verb), key=str, default=None)

    alpha, investigator, action = chance_for(lie)
    number = investigator.game.number + 1
    log = alpha.mine.adding(Act(str(action)))
    forge(alpha, investigator, log=log)
    assert investigator.stage is Stage.PLAYING
    forge(alpha, investigator, Resign(), reveal(alpha, investigator), log=log)
    assert_caught(investigator, fault, number)


def test_a_lie_that_no_wolves_would_allow_is_caught_at_once(forge):
    def lie(game):
        asked = game.table.phase is Phase.ANSWER
        answers = [Action(Verb.YES), Action(Verb.NO)] if asked else []
        return next((each for each in answers if each not in game.public.legal()), None)

    alpha, investigator, action = chance_for(lie)
    forge(alpha, investigator, Act(str(action)))
    assert_caught(investigator, Fault.ANSWER, alpha.game.public.number + 1)


def last_action(game):
    endings = [each for each in game.legal() if game.play(each).outcome]
    return endings[0] if endings else None


def test_a_false_the_game_goes_on_is_caught(forge):
    alpha, investigator, action = chance_for(last_action)
    log = alpha.mine.adding(Act(str(action)), GoesOn())
    forge(alpha, investigator, log=log)
    forge(alpha, investigator, Leave(), reveal(alpha, investigator), log=log)
    assert_caught(investigator, Fault.GOES_ON, alpha.game.public.number + 1)


def test_an_alpha_cannot_pass_over_the_word_on_a_death(forge):
    alpha, investigator, action = chance_for(last_action)
    forge(alpha, investigator, Act(str(action)), Act("omen seer"))
    assert_caught(investigator, Fault.OUT_OF_TURN)


def test_an_ending_that_the_rules_do_not_give_is_caught(forge):
    alpha, investigator = seated()
    forge(alpha, investigator, reveal(alpha, investigator))
    assert_caught(investigator, Fault.ENDED)


def test_other_wolves_are_caught(forge):
    alpha, investigator = seated()
    forge(alpha, investigator, Resign(), reveal(alpha, investigator, bits=b"x" * 32))
    assert_caught(investigator, Fault.WOLVES)


def test_a_new_commitment_to_other_wolves_is_caught(forge):
    alpha, investigator = seated()
    old, bits = alpha.mine.hello, b"x" * 32
    hello = Hello(old.seat, old.name, old.deck, old.draft, old.chain, commitment(bits))
    log = Log(hello, alpha.mine.entries)
    forge(alpha, investigator, Resign(), reveal(alpha, investigator, bits), log=log)
    assert_caught(investigator, Fault.REWRITTEN)


@pytest.mark.parametrize("placed", [0, 1])
def test_a_chosen_draft_card_is_caught(forge, placed):
    sides = seated(draft=True)
    play_until(*sides, lambda: sides[0].game.public.number == placed)
    mover, other = sorted(sides, key=lambda side: not side.my_turn)
    mover.play(mover.game.legal()[0])
    forge(other, mover, Link(b"x" * 32))
    assert_caught(mover, Fault.CARD)


def test_a_chosen_deal_is_caught(forge):
    terms = Terms(Seat.ALPHA, standard_deck(), draft=False)
    host, waiting = begin(terms, 1), begin(terms.swapped(), 2)
    forge(host, waiting)
    forge(waiting, host)
    forge(host, waiting, Link(b"x" * 32), log=host.mine.cut(1))
    assert (waiting.stage, waiting.file.fault[0]) == (Stage.STOPPED, Fault.CARD)


@pytest.mark.parametrize("cheat", [0, 1])
def test_a_rewritten_log_is_caught_and_the_game_so_far_is_kept(forge, cheat):
    sides = seated()
    play_until(*sides, lambda: sides[0].game.public.number == 8)
    cheat, victim = sides[cheat], sides[1 - cheat]
    entries = cheat.mine.entries
    forge(cheat, victim, Act("peace"), *entries[3:], Act("novote"), log=cheat.mine.cut(2))
    assert_caught(victim, Fault.REWRITTEN)
    assert victim.game.public.actions() == cheat.game.public.actions()


def test_an_alpha_cannot_reveal_as_if_it_had_not_heard_moves_that_it_answered(forge):
    alpha, investigator = seated()
    play_until(alpha, investigator, lambda: alpha.game.table.turn == 4)
    forge(alpha, investigator, Resign(), Reveal(Shares(alpha.file.seed).bits, 2))
    assert_caught(investigator, Fault.OUT_OF_TURN)


@pytest.mark.parametrize(
    ("entries", "fault"),
    [
        ([Act("pass")], Fault.ILLEGAL),
        ([Act("vote seer by seer")], Fault.ILLEGAL),
        ([Act("<b>dance</b>")], Fault.ILLEGAL),
        ([Act("resign alpha")], Fault.ILLEGAL),
        ([Act("novote"), Act("use piper"), Act("peace")], Fault.OUT_OF_TURN),
        ([GoesOn()], Fault.OUT_OF_TURN),
        ([Link(bytes(32))], Fault.OUT_OF_TURN),
        ([Resign(), Act("novote")], Fault.UNREADABLE),
        ([Reveal(bytes(32), 0)], Fault.UNREADABLE),
        ([Friend(bytes(32))], Fault.UNREADABLE),
        ([Act("x" * 1000)], Fault.UNREADABLE),
    ],
)
def test_an_investigator_who_breaks_the_rules_is_stopped_and_is_shown_no_wolves(
    forge, entries, fault
):
    alpha, investigator = seated()
    alpha.play(Action(Verb.OMEN, alpha.game.table.living[:1]))
    alpha.play(next(each for each in alpha.game.legal() if each.verb is Verb.MOVE))
    forge(investigator, alpha, *entries)
    assert_caught(alpha, fault)
    settle(alpha, investigator)
    assert (investigator.stage, investigator.trouble.key) == (Stage.STOPPED, "online.refused")
    assert not isinstance(investigator.game, Game)


def test_nothing_sent_after_the_end_changes_the_result(forge):
    alpha, investigator = seated()
    play_until(alpha, investigator)
    outcome = investigator.game.outcome
    forge(alpha, investigator, Act("peace"), log=alpha.mine.cut(2))
    forge(alpha, investigator, Resign(), Act("peace"))
    forge(investigator, alpha, Resign(), Act("novote"))
    for side in (alpha, investigator, reopened(alpha), reopened(investigator)):
        assert (side.stage, side.game.outcome) == (Stage.FINISHED, outcome)


def test_somebody_else_with_the_code_can_neither_move_nor_stop_the_game(forge):
    alpha, investigator = seated()
    stranger, before = seated(1)[0], investigator.file
    assert stranger.seat is Seat.ALPHA
    forge(stranger, investigator, Act(str(hasty(alpha.game, Random(0)))), log=alpha.mine)
    forge(stranger, investigator, Resign(), Act("?"), log=alpha.mine)
    assert investigator.file == before
