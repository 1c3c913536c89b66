"""When a wrong attempt at a puzzle has been answered, and what the opponent's way out came to."""

from dataclasses import replace

from engine import Action, Game, Phase, Phrase, Seat, Table, Verb
from engine.coach.puzzles import Puzzle
from engine.coach.results import Escape
from engine.rules.outlook import attackers, deaths_needed, prey
from engine.rules.table import round_of


def escape(game: Game, puzzle: Puzzle) -> Escape | None:
    """For an attempt that is no longer sure to win. None while the way out has yet to be shown."""
    table, previous = game.table, game.public.previous
    if not (game.outcome or table.turn > puzzle.last_turn):
        # A turn is played to its end and answered, unless it is the last.
        turn_begins = previous is not None and previous.table.turn < table.turn
        if table.to_move is not puzzle.seat or table.whose_turn is not puzzle.seat:
            return None
        if not (turn_begins or table.turn == puzzle.last_turn):
            return None
    explain = _from_alpha if puzzle.seat is Seat.ALPHA else _from_investigator
    deadline = Phrase(f"when.{puzzle.seat}", round=round_of(puzzle.last_turn))
    return explain(game, puzzle.last_turn) or Escape(Phrase("escape.not_sure", when=deadline))


def _from_alpha(game: Game, last_turn: int) -> Escape | None:
    table, wolves = game.table, game.wolves
    if game.outcome:
        return Escape(Phrase("escape.wolves_dead"))
    if table.phase is Phase.KILL and not prey(attackers(table, piping=True), wolves):
        return Escape(Phrase("escape.no_prey"))
    if table.turn >= last_turn:
        return Escape(Phrase("escape.too_many", count=deaths_needed(table, wolves)))
    return None


def _from_investigator(game: Game, last_turn: int) -> Escape | None:
    table, suspects = game.table, game.public.suspects
    if game.outcome:
        return Escape(Phrase("escape.alpha_won", wolves=game.wolves), game.wolves)
    if table.turn < last_turn:
        return None
    if table.turn == last_turn and (wins := _most_wins(game)):
        return Escape(Phrase("escape.by_luck", some=wins, count=len(suspects)))
    if _vote_to_come(table, last_turn):
        return None
    wolves = min(suspects, key=lambda pair: len(table.dead.intersection(pair)))
    return Escape(Phrase("escape.wolf_lives", wolves=wolves), wolves)


def _most_wins(game: Game) -> int:
    """In how many pairs the Investigator's best move wins at once, whatever the Alpha says."""
    worlds = [replace(game, wolves=wolves) for wolves in game.public.suspects]
    return max(sum(_wins(world.play(action)) for world in worlds) for action in game.legal())


def _wins(game: Game) -> bool:
    if game.table.phase is Phase.VERDICT:
        return all(_wins(game.play(verdict)) for verdict in game.legal())
    if game.table.phase is Phase.APPEAL:
        return _wins(game.play(Action(Verb.OVERRULE)))
    return game.outcome is not None and game.outcome.winner is Seat.INVESTIGATOR


def _vote_to_come(table: Table, last_turn: int) -> bool:
    return table.turn == last_turn and table.phase in (Phase.VOTE, Phase.APPEAL)
