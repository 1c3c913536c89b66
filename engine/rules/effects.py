"""What an action does to the table. It is the same whoever the wolves are."""

from dataclasses import replace
from typing import assert_never

from engine.pieces import Card, Seat
from engine.rules.abilities import Effect
from engine.rules.actions import Action, Spread, Verb
from engine.rules.events import Happening, Story
from engine.rules.legality import idle
from engine.rules.table import Phase, Rest, Spell, Table


def carry_out(table: Table, action: Action, drawn: Card | None = None) -> Story:
    """Carry out a legal action. In a draft, `drawn` is the next card to be turned up."""
    story = Story(table, action.seat or table.to_move or table.whose_turn)
    cards = action.cards
    match action.verb:
        case Verb.PLACE:
            _place(story, action.cell, drawn)
        case Verb.PIPE:
            board, spent = table.swapped(*cards), table.pipe_ability.costs_action
            piped = replace(table, board=board, action_spent=spent, pipe=None, pipe_giver=None)
            story.tell(Happening.PIPED, *cards, after=piped)
        case Verb.KILL:
            story.bury(Happening.KILLED, cards[0])
            story.go_to(Phase.OMEN)
        case Verb.PEACE:
            story.tell(Happening.PEACE)
            story.go_to(Phase.OMEN)
        case Verb.OMEN:
            story.tell(Happening.OMEN, *cards, after=replace(table, omens=frozenset(cards)))
            _come_to_action(story)
        case Verb.NOVOTE:
            story.tell(Happening.NO_VOTE)
            _come_to_action(story)
        case Verb.VOTE:
            called = replace(table, phase=Phase.VERDICT, pending=action)
            after = _without_badge(called) if table.quorum else called
            story.tell(Happening.VOTE_CALLED, *cards, after=after)
        case Verb.PASS | Verb.FAIL | Verb.VETO | Verb.OVERRULE | Verb.ACCEPT:
            _settle_vote(story, action.verb)
        case Verb.MOVE:
            story.tell(Happening.MOVED, *cards, after=replace(table, board=table.swapped(*cards)))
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
    after = replace(table, board=board, drawn=drawn if None in board else None)
    story.tell(Happening.PLACED, *placed, after=after)
    if None not in board:
        story.tell(Happening.NIGHTFALL, after=replace(after, turn=1, phase=Phase.OMEN))


def _without_badge(table: Table) -> Table:
    return replace(table, badge=None, badge_giver=None)


def _settle_vote(story: Story, verb: Verb) -> None:
    vote = story.table.pending_cards
    match verb:
        case Verb.PASS:
            story.tell(Happening.PASSED, *vote)
        case Verb.FAIL:
            story.tell(Happening.FAILED, *vote)
        case Verb.VETO:
            story.tell(Happening.VETOED, *vote, after=_without_badge(story.table))
        case Verb.OVERRULE:
            story.tell(Happening.OVERRULED, *vote, after=_without_badge(story.table))
        case _:
            story.tell(Happening.ACCEPTED, *vote)
    if verb is Verb.FAIL and story.table.badge is Seat.INVESTIGATOR:
        story.go_to(Phase.APPEAL)
        return
    story.table = replace(story.table, phase=Phase.ACTION, pending=None)
    if verb in (Verb.PASS, Verb.OVERRULE):
        if story.table.shielded(vote[0]):
            story.tell(Happening.SPARED, vote[0])
        else:
            story.bury(Happening.VOTED_OUT, vote[0])
    _come_to_action(story)


def _come_to_action(story: Story) -> None:
    story.go_to(Phase.ACTION)
    if story.table.action_spent:
        story.tell(Happening.NO_ACTION)
        end_turn(story)


def _use(story: Story, use: Action) -> None:
    story.table = replace(story.table, pending=use)
    if len(use.cards) == 1 and idle(story.table, use.cards[0]):
        story.tell(Happening.DID_NOTHING, use.cards[0])
    else:
        _take_effect(story, use)
    if story.table.phase is Phase.ACTION:
        _rest(story)


def _take_effect(story: Story, use: Action) -> None:
    """An effect that needs a further decision changes the phase."""
    table, user, target = story.table, use.cards[0], use.cards[-1]
    ability, next_turn = table.deck.abilities[user], table.turn + 2
    match ability.effect:
        case Effect.ASK:
            story.tell(Happening.ASKED, target, after=replace(table, phase=Phase.ANSWER))
        case Effect.KILL:
            story.bury(Happening.SHOT, target)
            if ability.dies_too and target is not user:
                story.bury(Happening.MARTYRED, user)
        case Effect.SHIELD:
            # A card bears one shield: the newer, which outlasts any other.
            others = (shield for shield in table.shields if shield.card is not target)
            shields = (*others, Spell(target, next_turn))
            story.tell(Happening.SHIELDED, target, after=replace(table, shields=shields))
        case Effect.REVIVE:
            graves = tuple(grave for grave in table.graves if grave.card is not target)
            ghosts = (*table.ghosts, Spell(target, table.turn if ability.this_turn else next_turn))
            story.tell(
                Happening.REVIVED, target, after=replace(table, graves=graves, ghosts=ghosts)
            )
        case Effect.OMEN:
            copied = use.spread is Spread.COPY
            after = replace(table, omens=frozenset({target, *(table.omens if copied else ())}))
            kind = Happening.OMEN_COPIED if copied else Happening.OMEN_SHIFTED
            story.tell(kind, target, after=after)
        case Effect.SWAP:
            swap = use.cards[1:]
            story.tell(Happening.SWAPPED, *swap, after=replace(table, board=table.swapped(*swap)))
            if ability.serves and table.rests:
                story.go_to(Phase.SERVE)
        case Effect.MARKER:
            story.tell(Happening.SERVING, user, after=replace(table, phase=Phase.SERVE))
        case Effect.PIPE:
            after = replace(table, pipe=story.seat, pipe_giver=user)
            story.tell(Happening.TOOK_PIPE, user, after=after)
        case Effect.BADGE:
            after = replace(table, badge=story.seat, badge_giver=user)
            story.tell(Happening.TOOK_BADGE, user, after=after)
        case Effect.NONE:
            raise ValueError(f"the {user} has no ability to use")
        case _:
            assert_never(ability.effect)


def _answer(story: Story, *, yes: bool) -> None:
    table, user = story.table, story.table.pending_cards[0]
    story.tell(Happening.SAID_YES if yes else Happening.SAID_NO, *table.pending_cards)
    if table.deck.abilities[user].bars_vote and not yes:
        story.table = replace(table, barred_by=user)
        # By day the vote is already past, so the bar is no news.
        if table.whose_turn is Seat.ALPHA:
            story.tell(Happening.VOTE_BARRED)
    _rest(story)


def _shift_marker(story: Story, kind: Happening, source: Card, target: Card) -> None:
    rests = frozenset(
        Rest(target, rest.owner) if rest.card is source else rest for rest in story.table.rests
    )
    story.tell(kind, source, target, after=replace(story.table, rests=rests))


def _rest(story: Story) -> None:
    table = story.table
    if not table.markers_in_hand(table.whose_turn):
        story.go_to(Phase.LIFT)
        return
    used = table.pending_cards[0]
    rests = table.rests | {Rest(used, table.whose_turn)}
    story.tell(Happening.RESTED, used, after=replace(table, rests=rests))
    end_turn(story)


def end_turn(story: Story) -> None:
    """Let the ghosts whose time is up leave, the oldest first, and begin the next turn."""
    table = story.table = replace(story.table, phase=Phase.ACTION, pending=None, action_spent=False)
    for ghost in table.ghosts:
        if ghost.last_turn == table.turn:
            story.bury(Happening.GHOST_LEFT, ghost.card)
    turn = table.turn + 1
    if table.whose_turn is Seat.ALPHA:
        story.tell(Happening.DAWN, after=replace(story.table, turn=turn, phase=Phase.VOTE))
    else:
        night = replace(story.table, turn=turn, phase=Phase.KILL, barred_by=None)
        story.tell(Happening.NIGHTFALL, after=night)
    for shield in story.table.shields:
        if shield.last_turn == turn:
            kept = tuple(each for each in story.table.shields if each != shield)
            story.tell(Happening.SHIELD_GONE, shield.card, after=replace(story.table, shields=kept))
