"""What an action does to the table. It is the same whoever the wolves are."""

from engine.pieces import Card, Seat
from engine.rules.abilities import ABILITIES
from engine.rules.actions import Action, Verb
from engine.rules.events import Happening, Story
from engine.rules.table import Phase, Rest, Table


def carry_out(table: Table, action: Action, drawn: Card | None = None) -> Story:
    """Carry out a legal action. In a draft, `drawn` is the next card to be turned up."""
    story = Story(table, action.seat or table.to_move or table.whose_turn)
    cards = action.cards
    match action.verb:
        case Verb.PLACE:
            _place(story, action.cell, drawn)
        case Verb.PIPE:
            story.tell(Happening.PIPED, *cards, board=table.swapped(*cards), pipe=None)
        case Verb.KILL:
            story.bury(Happening.KILLED, cards[0])
            story.change(phase=Phase.OMEN)
        case Verb.PEACE:
            story.tell(Happening.PEACE)
            story.change(phase=Phase.OMEN)
        case Verb.OMEN:
            story.tell(Happening.OMEN, *cards, omens=frozenset(cards))
            story.change(phase=Phase.ACTION)
        case Verb.NOVOTE:
            story.tell(Happening.NO_VOTE)
            story.change(phase=Phase.ACTION)
        case Verb.VOTE:
            story.tell(Happening.VOTE_CALLED, *cards, phase=Phase.VERDICT, pending=action)
        case Verb.PASS | Verb.FAIL | Verb.VETO | Verb.OVERRULE | Verb.ACCEPT:
            _settle_vote(story, action.verb)
        case Verb.MOVE:
            story.tell(Happening.MOVED, *cards, board=table.swapped(*cards))
            _end_turn(story)
        case Verb.USE:
            _use(story, action)
        case Verb.YES | Verb.NO:
            _answer(story, yes=action.verb is Verb.YES)
        case Verb.SERVE:
            _shift_marker(story, Happening.SERVED, *cards)
            _rest(story)
        case Verb.LIFT:
            _shift_marker(story, Happening.LIFTED, cards[0], table.pending_cards[0])
            _end_turn(story)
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


def _use(story: Story, use: Action) -> None:
    ability = ABILITIES[use.cards[0]]
    story.change(pending=use)
    if len(use.cards) == 1 and ability.idle(story.table):
        story.tell(Happening.DID_NOTHING, ability.card)
    else:
        ability.perform(story, use)
    if story.table.phase is Phase.ACTION:
        _rest(story)


def _answer(story: Story, *, yes: bool) -> None:
    question = story.table.pending_cards
    story.tell(Happening.SAID_YES if yes else Happening.SAID_NO, *question)
    if question[0] is Card.GIRL and not yes:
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
    _end_turn(story)


def _end_turn(story: Story) -> None:
    table = story.table
    story.change(phase=Phase.ACTION, pending=None)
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
