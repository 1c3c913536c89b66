"""The Investigator's reasons, counted over the pairs still possible."""

from dataclasses import replace

from engine import Action, Card, Phrase, PublicGame, Seat, Spread, Table, Verb
from engine.coach.reasons.facts import count, in_reach, marked, pairs_after, share
from engine.rules.effects import carry_out
from engine.rules.secret import first_ending


def reason(public: PublicGame, action: Action) -> Phrase | None:
    """None where the suspects have nothing to say."""
    table = public.table
    events = carry_out(table, action).events
    endings = [first_ending(events, wolves) for wolves in public.suspects]
    if all(ending and ending[1].winner is Seat.INVESTIGATOR for ending in endings):
        return Phrase("hint.wins")

    match action.verb, action.cards:
        case Verb.VOTE, (target, *voters):
            return _vote(public, target, voters)
        case Verb.NOVOTE, _:
            return _no_vote(public)
        case Verb.OVERRULE, _:
            return _guilt("hint.guilty", public, table.pending_cards[0])
        case Verb.ACCEPT, _:
            return _guilt("hint.accept", public, table.pending_cards[0])
        case (Verb.MOVE | Verb.PIPE, (one, other)) | (Verb.USE, (Card.BARTENDER, one, other)):
            return _swap(public, replace(table, board=table.swapped(one, other)), action)
        case Verb.USE, (Card.SEER | Card.GIRL, _):
            asked = public.continued(action, carry_out(table, action))
            yes, no = (pairs_after(asked, Action(verb)) for verb in (Verb.YES, Verb.NO))
            total = len(public.suspects)
            if 0 < min(yes, no) < total:
                return Phrase("hint.question", yes=yes, no=no, total=total)
        case Verb.USE, (Card.GUARD, target) if target in table.omens:
            return _danger("hint.shield_omen", public, table, target)
        case Verb.USE, (Card.HUNTER, target):
            return _guilt("hint.guilty", public, target)
        case Verb.USE, (Card.MEDIUM, target):
            return _guilt("hint.revive", public, target)
        case Verb.USE, (Card.CULTIST, target) if action.spread is Spread.SHIFT:
            return _danger("hint.shift_omen", public, table, target)
        case Verb.USE, (Card.CULTIST, target):
            return _guilt("hint.copy_omen", public, target)
    return None


def _guilt(key: str, public: PublicGame, card: Card) -> Phrase:
    return Phrase(key, card=card, share=share(public, lambda wolves: card in wolves))


def _danger(key: str, public: PublicGame, table: Table, card: Card) -> Phrase:
    return Phrase(key, card=card, share=share(public, lambda wolves: in_reach(table, wolves, card)))


def _vote(public: PublicGame, target: Card, voters: list[Card]) -> Phrase:
    clean = share(public, set(voters).isdisjoint)
    if public.table.shielded(target):
        return Phrase("hint.vote_shielded", card=target, clean=clean)
    guilt = _guilt("hint.guilty", public, target)
    if public.table.badge is Seat.INVESTIGATOR:
        return Phrase("hint.vote_with_badge", guilt=guilt)
    key = "hint.vote_against_badge" if public.table.badge else "hint.vote"
    return Phrase(key, guilt=guilt, clean=clean)


def _no_vote(public: PublicGame) -> Phrase:
    table = public.table
    if table.vote_barred:
        return Phrase("hint.barred")
    likeliest = max(table.living, key=lambda card: count(public, lambda wolves: card in wolves))
    if likeliest in public.certain_wolves:
        return Phrase("hint.no_vote_yet", card=likeliest)
    return _guilt("hint.no_vote", public, likeliest)


def _swap(public: PublicGame, swapped: Table, action: Action) -> Phrase | None:
    table = public.table

    def danger(position: Table, card: Card) -> int:
        return count(public, lambda wolves: in_reach(position, wolves, card))

    if not marked(table):
        return None
    card = max(marked(table), key=lambda card: danger(table, card) - danger(swapped, card))
    hunter_ready = action.verb is Verb.PIPE and not table.rest_on(Card.HUNTER)
    if hunter_ready and swapped.reaches(Card.HUNTER, card) and not table.reaches(Card.HUNTER, card):
        return _guilt("hint.into_sights", public, card)
    if danger(swapped, card) < danger(table, card):
        now = _danger("hint.in_reach", public, table, card)
        return Phrase("hint.out_of_reach", now=now, count=danger(swapped, card))
    if 0 < danger(swapped, card) < len(public.suspects):
        return _danger("hint.telling_kill", public, swapped, card)
    return None
