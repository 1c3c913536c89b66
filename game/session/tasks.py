"""What the AI's process can be asked. Each imports late, so only that process loads numpy."""

from engine import Action, Deck, Game, PublicGame, Seat
from engine.ai import Level
from engine.ai.balance import Balance
from engine.coach import Hint, Review, Ruling


def choose(game: Game | PublicGame, level: Level, seed: int) -> Action:
    """An AI's decision."""
    from engine.ai import opponent

    return opponent.choose(game, level, seed)


def hint(game: Game | PublicGame, seed: int) -> Hint:
    """Advice for whoever is to move."""
    from engine.coach import hints

    return hints.hint(game, seed)


def review(game: Game, seats: list[Seat], reader: Level | None) -> Review:
    """How a finished game went, and how well these seats played."""
    from engine.coach.review import review

    return review(game, seats, reader)


def self_play(deck: Deck, games: int, seed: int, forced: int = 0) -> Balance:
    """The figures of games that the AI plays against itself, and of `forced` more for openings."""
    from engine.ai import selfplay

    return selfplay.self_play(deck, games, seed, forced)


def rule(game: Game, puzzle_id: str) -> Ruling:
    """Where an attempt at a puzzle stands."""
    from engine.coach import solving

    return solving.rule(game, puzzle_id)
