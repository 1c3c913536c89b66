"""A session as a file: the record in the open, its secrets sealed."""

import base64
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import msgspec

from engine import Card, Game, Problem, Seat, Verb, pair, read_action, read_record, write_record
from engine.formats.record import MAX_ACTIONS
from engine.rules.table import round_of
from game.session.choice import Choice
from game.session.session import Count, Mark, Notes, Particulars, Player, Session
from game.storage.formats import Format, damaged
from game.storage.statistics import measured_name

_SECRET_LINES = ("wolves ", "draw ")
# Sealed text is padded, or its length would hint at the wolves' names.
_SEAL_BLOCK = 384


@dataclass(frozen=True)
class SaveFile(Particulars):
    """`winner` and `round` repeat the record, so that a list of games replays none."""

    saved_at: Annotated[datetime, msgspec.Meta(tz=True)]
    players: Annotated[Mapping[Seat, Player], msgspec.Meta(min_length=len(Seat))]
    winner: Seat | None
    round: Count
    record: list[str]
    """The lines of the full record, but for the secret ones."""
    sealed: str
    rated: bool | None = None
    ranked_at: Annotated[datetime, msgspec.Meta(tz=True)] | None = None
    """Its place among the saves, if the clock was behind the newest of them."""
    own_pictures: dict[Card, str] = field(default_factory=dict)
    """A record leaves these out, since they stay on this computer."""


@dataclass(frozen=True)
class _Secrets:
    lines: list[str]
    cards: dict[Card, Mark]
    pairs: list[tuple[Card, Card, Mark]]
    text: str
    held: str | None
    picks: tuple[Card, ...]


SAVE = Format("save", 1, SaveFile, max_bytes=1024 * 1024, checksummed=True)


def pack(session: Session) -> SaveFile:
    game, notes, deck = session.game, session.notes, session.game.table.deck
    if game.public.number > MAX_ACTIONS:
        raise Problem("record.too_long", limit=MAX_ACTIONS)
    lines = write_record(game).splitlines()
    secrets = _Secrets(
        lines=[line for line in lines if line.startswith(_SECRET_LINES)],
        cards=dict(notes.cards),
        pairs=[(*wolves, mark) for wolves, mark in notes.pairs.items()],
        text=notes.text,
        held=str(session.held) if session.held else None,
        picks=session.picks,
    )
    return SaveFile(
        **session.particulars(),
        saved_at=datetime.now(UTC),
        players=dict(session.players),
        winner=game.outcome.winner if game.outcome else None,
        round=round_of(game.table.turn),
        record=[line for line in lines if not line.startswith(_SECRET_LINES)],
        sealed=_seal(secrets, session.id),
        rated=session.rated,
        own_pictures={card: deck[card].picture for card in Card if deck[card].own_picture},
    )


def unpack(file: SaveFile, path: Path) -> Session:
    try:
        secrets = _unseal(file.sealed, file.id)
        record = "\n".join([*file.record[:1], *secrets.lines, *file.record[1:]])
        game = read_record(record, own_pictures=file.own_pictures).game
        held = read_action(secrets.held) if secrets.held else None
    except (Problem, ValueError, RecursionError, msgspec.ValidationError) as error:
        # The cause is not passed on to the player, since it could name a wolf.
        raise damaged(path) from error
    if not isinstance(game, Game) or (held and game.objection(held)):
        raise damaged(path)
    pairs = {pair(one, other): mark for one, other, mark in secrets.pairs}
    session = Session(
        game,
        file.players,
        **file.particulars(),
        notes=Notes(secrets.cards, pairs, secrets.text),
        held=held,
        choice=Choice(Verb.VOTE, secrets.picks) if secrets.picks else None,
    )
    # Before games could be casual, every unaided one against an AI on our decks was rated.
    rated = not (file.hinted or file.practice) if file.rated is None else file.rated
    return replace(
        session,
        rated=rated and session.solo and measured_name(game.table.deck) is not None,
        watched={seat: min(seen, game.public.number) for seat, seen in file.watched.items()},
        settled=min(file.settled, game.public.number),
    )


def _seal(secrets: _Secrets, salt: str) -> str:
    text = json.dumps(msgspec.to_builtins(secrets))
    text += " " * (-len(text) % _SEAL_BLOCK)
    return base64.b64encode(_scramble(text.encode(), salt)).decode()


def _unseal(sealed: str, salt: str) -> _Secrets:
    return msgspec.convert(json.loads(_scramble(base64.b64decode(sealed), salt)), _Secrets)


def _scramble(data: bytes, salt: str) -> bytes:
    """Its own inverse. It stops a casual look, not a programmer: the key is in the file."""
    import hashlib  # Slow to import, and not needed for the first frame.

    stream = hashlib.shake_128(salt.encode()).digest(len(data))
    return (int.from_bytes(data) ^ int.from_bytes(stream)).to_bytes(len(data))
