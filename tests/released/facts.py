"""All that a game in progress holds, as plain data that any release can be compared with."""

from engine import Card, write_record


def facts(session):
    notes = session.notes
    return {
        "record": write_record(session.game).splitlines(),
        "players": {
            seat: [each.name, each.level, each.wins] for seat, each in session.players.items()
        },
        "marked cards": dict(notes.cards),
        "marked pairs": {" ".join(wolves): mark for wolves, mark in notes.pairs.items()},
        "note": notes.text,
        "held": session.held and str(session.held),
        "picks": list(session.picks),
        "watched": dict(session.watched),
        "settled": session.settled,
        "seed": session.seed,
        "deduction": session.deduction,
        "hinted": session.hinted,
        "practice": session.practice,
        "briefed": session.briefed,
    }


def game_facts(game):
    """A game apart from how a record spells its header. The counts show each ability at work."""
    public, deck = game.public, game.table.deck
    history = public.history()
    return {
        "cards": deck_facts(deck),
        "wolves": " ".join(getattr(game, "wolves", ())),
        "actions": "; ".join(map(str, public.actions())),
        "choices": " ".join(str(len(each.legal())) for each in history),
        "suspects": " ".join(str(len(each.suspects)) for each in history),
        "board": " ".join(card or "-" for card in public.table.board),
        "winner": public.outcome and public.outcome.winner,
    }


def deck_facts(deck):
    def reach(face):
        span = range(-2, 3)
        return "/".join("".join(".x"[(x, y) in face.reach] for x in span) for y in span)

    return {
        card: " ".join([*sorted(deck[card].colours), reach(deck[card]), deck[card].name]).strip()
        for card in Card
    }


def session_facts(session):
    return facts(session) | {"record": game_facts(session.game), "open table": session.open_table}
