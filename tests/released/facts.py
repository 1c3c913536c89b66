"""All that a game in progress holds, as plain data that any release can be compared with."""

from engine import write_record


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
