"""The Alpha's reasons: what the true pair gains, and how many false ones stay to hide it."""

from dataclasses import replace

from engine import Action, Card, Pair, Phrase, PublicGame, Seat, Table, Verb
from engine.coach.reasons.facts import deaths_needed, in_reach, marked, pairs_after, share
from engine.coach.tricks import prey
from engine.rules.effects import carry_out
from engine.rules.secret import first_ending, secret_objection, true_answer, who_is_asked


def reason(public: PublicGame, wolves: Pair, action: Action) -> Phrase | None:
    """None where the wolves have nothing to do with it."""
    table = public.table
    ending = first_ending(carry_out(table, action).events, wolves)
    if ending and ending[1].winner is Seat.ALPHA:
        return Phrase("hint.wins")

    match action.verb, action.cards:
        case (Verb.KILL, (victim,)) | (Verb.USE, (Card.HUNTER, victim)):
            return _death(public, wolves, action, victim)
        case Verb.PEACE, _:
            return _peace(public, wolves)
        case (Verb.OMEN, (bearer,)) | (Verb.USE, (Card.CULTIST, bearer)):
            return _omen(public, wolves, bearer)
        case Verb.PASS | Verb.FAIL | Verb.VETO, _:
            return _verdict(public, wolves, action)
        case Verb.YES | Verb.NO, _:
            return _answer(public, wolves, action)
        case (Verb.MOVE | Verb.PIPE, (one, other)) | (Verb.USE, (Card.BARTENDER, one, other)):
            return _swap(table, replace(table, board=table.swapped(one, other)), wolves)
        case Verb.USE, (Card.GUARD, target) if target in wolves:
            return Phrase("hint.shield_wolf", card=target)
        case Verb.USE, (Card.MEDIUM, target) if target in wolves:
            return Phrase("hint.revive_wolf", card=target)
        case Verb.USE, (Card.GIRL, _):
            if Card.GIRL in wolves or not true_answer(table, wolves, action.cards):
                return Phrase("hint.bar_vote")
    return None


def _cover(public: PublicGame, action: Action) -> Phrase:
    return Phrase("hint.cover", count=pairs_after(public, action))


def _death(public: PublicGame, wolves: Pair, action: Action, victim: Card) -> Phrase:
    if victim in wolves:
        return Phrase("hint.sacrifice", card=victim, cover=_cover(public, action))
    needed = deaths_needed(carry_out(public.table, action).table, wolves)
    return Phrase("hint.death", card=victim, count=needed, cover=_cover(public, action))


def _peace(public: PublicGame, wolves: Pair) -> Phrase:
    total = len(public.suspects)
    victims = prey(public.table, wolves)
    if not victims:
        return Phrase("hint.no_prey")
    left = pairs_after(public, Action(Verb.KILL, (victims[0],)))
    if 0 < left < total:
        return Phrase("hint.bluff_peace", card=victims[0], total=total, count=left)
    return Phrase("hint.peace")


def _omen(public: PublicGame, wolves: Pair, bearer: Card) -> Phrase:
    table = public.table
    if not any(in_reach(table, others, bearer) for others in public.suspects):
        return Phrase("hint.omen_unreached", card=bearer)
    feared = share(public, lambda others: in_reach(table, others, bearer))
    if in_reach(table, wolves, bearer):
        return Phrase("hint.omen", card=bearer, share=feared)
    key = "hint.omen_wolf" if bearer in wolves else "hint.omen_far"
    return Phrase(key, card=bearer, share=feared)


def _verdict(public: PublicGame, wolves: Pair, action: Action) -> Phrase:
    table = public.table
    target = table.pending_cards[0]
    if action.verb is not Verb.PASS:
        key = "hint.save_wolf" if target in wolves else "hint.refuse_vote"
        return Phrase(key, card=target, cover=_cover(public, action))
    if secret_objection(table, wolves, Action(Verb.FAIL)):
        return Phrase("hint.must_pass")
    if table.shielded(target):
        return Phrase("hint.pass_shielded", card=target)
    return _death(public, wolves, action, target)


def _answer(public: PublicGame, wolves: Pair, action: Action) -> Phrase:
    question = public.table.pending_cards
    asked = who_is_asked(question)
    if asked not in wolves:
        return Phrase("hint.must_be_true", card=asked)
    at_night = public.table.whose_turn is Seat.ALPHA
    if at_night and question[0] is Card.GIRL and action.verb is Verb.NO:
        return Phrase("hint.bar_vote")
    other = Action(Verb.NO if action.verb is Verb.YES else Verb.YES)
    return Phrase("hint.answer", cover=_cover(public, action), other=pairs_after(public, other))


def _swap(table: Table, swapped: Table, wolves: Pair) -> Phrase | None:
    for card in marked(table):
        if in_reach(swapped, wolves, card) and not in_reach(table, wolves, card):
            return Phrase("hint.into_reach", card=card)
        exposed = card in wolves and table.reaches(Card.HUNTER, card)
        if exposed and not swapped.reaches(Card.HUNTER, card):
            return Phrase("hint.out_of_sights", card=card)
    before, after = (
        sum(in_reach(position, wolves, card) for card in table.living)
        for position in (table, swapped)
    )
    return Phrase("hint.wider_reach", before=before, count=after) if after > before else None
