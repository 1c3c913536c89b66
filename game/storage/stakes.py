"""The rated games in play. They are noted apart from their saves, which can be copied or lost."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from pathlib import Path

from engine import Card, Game, Phase, PublicGame, Seat, read_action
from game.session import turns
from game.session.session import Session
from game.storage.formats import Format
from game.storage.saves import SaveList
from game.storage.shared_file import SharedFile
from game.storage.statistics import Result, Statistics, result_of


@dataclass(frozen=True)
class Stake:
    """One rated game. All of it is public."""

    loss: Result
    """What giving it up adds to the statistics."""
    layout: tuple[Card | None, ...]
    """The cards as they were first laid out, by which a record of the game is known."""
    actions: tuple[str, ...]
    """Those that can no longer be undone."""


@dataclass(frozen=True)
class _File:
    games: Mapping[str, Stake] = field(default_factory=dict)


_FORMAT = Format("rated games", 1, _File, max_bytes=4 * 1024 * 1024)


class Stakes:
    """Makes every way out of a rated game a loss, and every copy of its save the same game."""

    def __init__(self, path: Path, statistics: SharedFile[Statistics]) -> None:
        self.file, self._statistics = SharedFile(path, _FORMAT), statistics

    @property
    def games(self) -> Mapping[str, Stake]:
        """By their ids."""
        return self.file.read().games

    def covers(self, game: PublicGame) -> bool:
        """Whether a record is of a rated game in play."""
        return any(stake.layout == _layout(game) for stake in self.games.values())

    def follow(self, session: Session) -> None:
        """Take note of a game that has just been saved. Raises `Problem`."""
        if not session.rated:
            return
        if session.game.outcome:
            self._close(session.id)
            return
        old, loss = self.games.get(session.id), result_of(session, won=False, day=None)
        if loss is None or (old is None and session.id in self._statistics.read()):
            return
        new = Stake(loss, _layout(session.game.public), _final_actions(session))
        if new != old and (old is None or new.actions[: len(old.actions)] == old.actions):
            self.file.update(lambda stored: _File({**stored.games, session.id: new}))

    def resumed(self, session: Session) -> Session:
        """A rated game as far as any copy of it has got. Once it is counted, it is casual."""
        game = session.game
        if not (session.rated and isinstance(game, Game)) or game.outcome:
            return session
        stake = self.games.get(session.id)
        if stake is None:
            return (
                replace(session, rated=False) if session.id in self._statistics.read() else session
            )
        if not _is_behind(session, stake):
            return session
        game = game.rewound(0)
        for action in stake.actions:
            game = game.play(read_action(action))
        ahead = replace(session, game=game, settled=game.public.number, held=None, choice=None)
        return turns.caught_up(ahead.with_level(stake.loss.seat.opponent, stake.loss.level), *Seat)

    def give_up(self, game_id: str) -> None:
        """Count a rated game as lost. Raises `Problem`."""
        self._count(game_id, won=False)

    def _count(self, game_id: str, *, won: bool) -> None:
        if stake := self.games.get(game_id):
            result = replace(stake.loss, won=won, day=_today())
            self._statistics.update(lambda stored: stored.counting({game_id: result}))
            self._close(game_id)

    def settle(self, saves: SaveList) -> bool:
        """Count the games that no unfinished save holds. Returns whether one had vanished."""
        winners = {saved.id: saved.winner for saved in saves.finished}
        vanished = False
        for game_id, stake in self.games.items():
            if game_id in winners:
                # The statistics could not be written when it ended.
                self._count(game_id, won=winners[game_id] is stake.loss.seat)
            elif not saves.holding(game_id):
                self.give_up(game_id)
                vanished = True
        return vanished

    def _close(self, game_id: str) -> None:
        if game_id in self.games and not self._statistics.unwritten:
            self.file.update(
                lambda stored: _File(
                    {key: each for key, each in stored.games.items() if key != game_id}
                )
            )


def _today() -> date:
    return datetime.now().astimezone().date()


def _layout(game: PublicGame) -> tuple[Card | None, ...]:
    tables = [position.table for position in game.history()]
    return next((table for table in tables if table.phase is not Phase.DRAFT), game.table).board


def _final_actions(session: Session) -> tuple[str, ...]:
    return tuple(map(str, session.game.public.actions()[: turns.final_number(session)]))


def _is_behind(session: Session, stake: Stake) -> bool:
    played = tuple(map(str, session.game.public.actions()))
    return played[: len(stake.actions)] != stake.actions
