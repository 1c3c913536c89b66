"""Judges an attempt at a "win by force" puzzle, and plays the other side."""

from dataclasses import replace

from engine import Action, Game, Phase, Seat, Verb
from engine.ai.search.proof import Finding, prove
from engine.coach.escapes import escape
from engine.coach.puzzles import Puzzle, puzzle_by_id
from engine.coach.results import Ruling

# A hundred times what the first position of a puzzle may need, so no attempt runs out.
_BUDGET = 30_000_000


def rule(game: Game, puzzle_id: str) -> Ruling:
    """Where an attempt stands. Ask after every action, and play on from the ruling's game."""
    return rule_on(game, puzzle_by_id(puzzle_id))


def rule_on(game: Game, puzzle: Puzzle) -> Ruling:
    """The same for any puzzle, shipped or not."""
    public = game.public
    if public.previous and public.action and public.number > puzzle.game.public.number:
        game = _play(game.rewound(public.number - 1), public.action, puzzle.seat)
    turn, winning = _quickest_win(game, puzzle)
    forced = turn <= puzzle.last_turn
    if not forced and (way_out := escape(game, puzzle)):
        return Ruling(forced, game, None, way_out)
    if game.outcome:
        return Ruling(forced, game, None)
    if game.table.to_move is puzzle.seat:
        return Ruling(forced, game, min(winning, key=_plainness, default=None))

    def stubbornness(reply: Action) -> tuple[int, bool, int]:
        after = _play(game, reply, puzzle.seat)
        turn, winning = _quickest_win(after, puzzle)
        return turn, after.outcome is None, -len(winning)

    replies = _replies(game, puzzle.seat)
    reply = max(replies, key=stubbornness) if forced else _way_out(game, replies, puzzle)
    return Ruling(forced, replace(game, wolves=_play(game, reply, puzzle.seat).wolves), reply)


def _way_out(game: Game, replies: list[Action], puzzle: Puzzle) -> Action:
    """A reply that wins, if there is one, and else the plainest that escapes."""
    after = {reply: _play(game, reply, puzzle.seat) for reply in replies}
    ended_first = sorted(replies, key=lambda reply: after[reply].outcome is None)
    return next(r for r in ended_first if _quickest_win(after[r], puzzle)[0] > puzzle.last_turn)


def _quickest_win(game: Game, puzzle: Puzzle) -> tuple[int, frozenset[Action]]:
    """The first turn by which the solver can be sure to win, and how; or a turn too late."""
    for turn in range(game.table.turn, puzzle.last_turn + 1):
        proof = prove(game, puzzle.seat, turn, _BUDGET)
        if proof.finding is Finding.WIN:
            return turn, proof.actions
    return puzzle.last_turn + 1, frozenset()


def _play(game: Game, action: Action, solver: Seat) -> Game:
    """Against an Investigator the wolves are whichever pair does best, so luck never helps."""
    if solver is Seat.ALPHA:
        return game.play(action)

    def value_to_alpha(after: Game) -> int:
        return 1 if after.outcome is None else 2 * (after.outcome.winner is Seat.ALPHA)

    games = (replace(game, wolves=wolves) for wolves in (game.wolves, *game.public.suspects))
    results = (each.play(action) for each in games if not each.objection(action))
    return max(results, key=value_to_alpha)


def _replies(game: Game, solver: Seat) -> list[Action]:
    if solver is Seat.INVESTIGATOR:
        return sorted(game.public.legal(), key=_plainness)
    legal = sorted(game.legal(), key=_plainness)
    if game.table.phase is not Phase.VOTE:
        return legal

    # To an Alpha whose wolves are given, voters differ only in whether one is a wolf.
    def kind(action: Action) -> object:
        if action.verb is not Verb.VOTE:
            return action
        return action.cards[0], set(game.wolves).isdisjoint(action.cards[1:])

    return list({kind(action): action for action in legal}.values())


def _plainness(action: Action) -> tuple[int, str]:
    """Among equally good actions, show the one with the least to it."""
    return len(action.cards), str(action)
