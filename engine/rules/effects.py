"""What an action does to the table. It is the same whoever the wolves are."""

from typing import assert_never

from engine.pieces import Card, Seat
from engine.rules.abilities import deeds
from engine.rules.actions import Action, Spread, Verb
from engine.rules.events import Happening, Story
from engine.rules.legality import idle
from engine.rules.questions import pending_question
from engine.rules.table import Phase, Rest, Spell, Table

_ASKED = {
    deeds.Topic.NEIGHBOURS: Happening.SEER_ASKED,
    deeds.Topic.ATTACKERS: Happening.GIRL_ASKED,
    deeds.Topic.LINE: Happening.LINE_ASKED,
}


def carry_out(table: Table, action: Action, drawn: Card | None = None) -> Story:
    """Carry out a legal action. In a draft, `drawn` is the next card to be turned up."""
    story = Story(table, action.seat or table.to_move or table.whose_turn)
    cards = action.cards
    match action.verb:
        case Verb.PLACE:
            _place(story, action.cell, drawn)
        case Verb.PIPE:
            story.change(action_spent=table.deck.pipe[1].costs_action)
            story.tell(Happening.PIPED, *cards, board=table.swapped(*cards), pipe=None)
        case Verb.KILL:
            story.bury(Happening.KILLED, cards[0])
            story.change(phase=Phase.OMEN)
        case Verb.PEACE:
            story.tell(Happening.PEACE)
            story.change(phase=Phase.OMEN)
        case Verb.OMEN:
            story.tell(Happening.OMEN, *cards, omens=frozenset(cards))
            _come_to_action(story)
        case Verb.NOVOTE:
            story.tell(Happening.NO_VOTE)
            _come_to_action(story)
        case Verb.VOTE:
            story.change(badge=None if table.deck.badge[1].quorum else table.badge)
            story.tell(Happening.VOTE_CALLED, *cards, phase=Phase.VERDICT, pending=action)
        case Verb.PASS | Verb.FAIL | Verb.VETO | Verb.OVERRULE | Verb.ACCEPT:
            _settle_vote(story, action.verb)
        case Verb.MOVE:
            story.tell(Happening.MOVED, *cards, board=table.swapped(*cards))
            end_turn(story)
        case Verb.USE:
            _use(story, action)
        case Verb.YES | Verb.NO:
            _answer(story, yes=action.verb is Verb.YES)
        case Verb.SERVE:
            _shift_marker(story, Happening.SERVED, *cards)
            _rest(story)
        case Verb.LIFT:
            _shift_marker(story, Happening.LIFTED, cards[0], table.pending_cards[0])
            end_turn(story)
        case Verb.RESIGN:
            story.tell(Happening.RESIGNED)
    return story


def _place(story: Story, cell: int | None, drawn: Card | None) -> None:
    table = story.table
    board = tuple(table.drawn if at == cell else card for at, card in enumerate(table.board))
    placed = [table.drawn] if table.drawn else []
    story.tell(Happening.PLACED, *placed, board=board, drawn=drawn if None in board else None)
    if None not in board:
        story.tell(Happening.NIGHTFALL, turn=1, phase=Phase.OMEN)


def _settle_vote(story: Story, verb: Verb) -> None:
    vote = story.table.pending_cards
    match verb:
        case Verb.PASS:
            story.tell(Happening.PASSED, *vote)
        case Verb.FAIL:
            story.tell(Happening.FAILED, *vote)
        case Verb.VETO:
            story.tell(Happening.VETOED, *vote, badge=None)
        case Verb.OVERRULE:
            story.tell(Happening.OVERRULED, *vote, badge=None)
        case _:
            story.tell(Happening.ACCEPTED, *vote)
    if verb is Verb.FAIL and story.table.badge is Seat.INVESTIGATOR:
        story.change(phase=Phase.APPEAL)
        return
    story.change(phase=Phase.ACTION, pending=None)
    if verb in (Verb.PASS, Verb.OVERRULE):
        if story.table.shielded(vote[0]):
            story.tell(Happening.SPARED, vote[0])
        else:
            story.bury(Happening.VOTED_OUT, vote[0])
    _come_to_action(story)


def _come_to_action(story: Story) -> None:
    story.change(phase=Phase.ACTION)
    if story.table.action_spent:
        story.tell(Happening.NO_ACTION)
        end_turn(story)


def _use(story: Story, use: Action) -> None:
    story.change(pending=use)
    if len(use.cards) == 1 and idle(story.table, use.cards[0]):
        story.tell(Happening.DID_NOTHING, use.cards[0])
    else:
        _do(story, story.table.deck.abilities[use.cards[0]].does, use)
    if story.table.phase is Phase.ACTION:
        _rest(story)


def _do(story: Story, deed: deeds.Deed, use: Action) -> None:
    """A deed that needs a further decision changes the phase."""
    table, user, target = story.table, use.cards[0], use.cards[-1]
    match deed:
        case deeds.Ask(topic):
            story.tell(_ASKED[topic], target, phase=Phase.ANSWER)
        case deeds.Shoot(dies_too):
            story.bury(Happening.SHOT, target)
            if dies_too:
                story.bury(Happening.MARTYRED, user)
        case deeds.Shield():
            story.tell(Happening.SHIELDED, target, shield=Spell(target, table.turn + 2))
        case deeds.Revive():
            graves = tuple(grave for grave in table.graves if grave.card is not target)
            ghosts = (*table.ghosts, Spell(target, table.turn + 2))
            story.tell(Happening.REVIVED, target, graves=graves, ghosts=ghosts)
        case deeds.SpreadOmen():
            if use.spread is Spread.COPY:
                story.tell(Happening.OMEN_COPIED, target, omens=table.omens | {target})
            else:
                story.tell(Happening.OMEN_SHIFTED, target, omens=frozenset({target}))
        case deeds.SwapAndServe():
            swap = use.cards[1:]
            story.tell(Happening.BARTENDER_MOVED, *swap, board=table.swapped(*swap))
            if table.rests:
                story.change(phase=Phase.SERVE)
        case deeds.TakePipe():
            story.tell(Happening.TOOK_PIPE, user, pipe=story.seat)
        case deeds.TakeBadge():
            story.tell(Happening.TOOK_BADGE, user, badge=story.seat)
        case _:
            assert_never(deed)


def _answer(story: Story, *, yes: bool) -> None:
    story.tell(Happening.SAID_YES if yes else Happening.SAID_NO, *story.table.pending_cards)
    if pending_question(story.table).ask.no_bars_vote and not yes:
        story.change(vote_barred=True)
        # By day the vote is already past, so the bar is no news.
        if story.table.whose_turn is Seat.ALPHA:
            story.tell(Happening.VOTE_BARRED)
    _rest(story)


def _shift_marker(story: Story, kind: Happening, source: Card, target: Card) -> None:
    rests = frozenset(
        Rest(target, rest.owner) if rest.card is source else rest for rest in story.table.rests
    )
    story.tell(kind, source, target, rests=rests)


def _rest(story: Story) -> None:
    table = story.table
    if not table.markers_in_hand(table.whose_turn):
        story.change(phase=Phase.LIFT)
        return
    used = table.pending_cards[0]
    story.tell(Happening.RESTED, used, rests=table.rests | {Rest(used, table.whose_turn)})
    end_turn(story)


def end_turn(story: Story) -> None:
    """Let the ghosts whose time is up leave, and begin the other player's turn."""
    table = story.table
    story.change(phase=Phase.ACTION, pending=None, action_spent=False)
    for ghost in table.ghosts:
        if ghost.last_turn == table.turn:
            story.bury(Happening.GHOST_LEFT, ghost.card)
    turn = table.turn + 1
    if table.whose_turn is Seat.ALPHA:
        story.tell(Happening.DAWN, turn=turn, phase=Phase.VOTE)
    else:
        story.tell(Happening.NIGHTFALL, turn=turn, phase=Phase.KILL, vote_barred=False)
    shield = story.table.shield
    if shield and shield.last_turn == turn:
        story.tell(Happening.SHIELD_GONE, shield.card, shield=None)
