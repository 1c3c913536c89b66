"""Has the AI play the campaign in the player's seat, and prints the tables of docs/campaign.md."""

import argparse
import multiprocessing
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from engine import Game, Seat, read_record, write_record
from engine.ai import Level
from engine.ai.balance import MOST_ROUNDS, Score
from engine.ai.selfplay import self_play
from engine.rules.table import round_of
from game.campaign.cases import Case, load_cases, road
from tools.arena.players import player

# Expert foresees our own AI's moves, as it cannot a person's, so a stranger stands in too.
_STRANGER = "sparring"
# For each opponent, how many games each stand-in plays. Expert's cost fifty times normal's.
_GAMES: dict[Level, dict[str, int]] = {
    Level.EXPERT: {Level.HARD: 10, _STRANGER: 40},
    Level.HARD: {Level.NORMAL: 100, Level.HARD: 40, _STRANGER: 60},
    Level.NORMAL: {Level.NORMAL: 100, Level.HARD: 40},
    Level.EASY: {Level.NORMAL: 40},
}
# Hard against hard is ten times quicker in a batch, which counts wins but keeps few records.
_BATCHED_GAMES = 200
_STAND_INS = Level.NORMAL, Level.HARD, _STRANGER


class Attempt(NamedTuple):
    """One game to play."""

    case: str
    stand_in: str
    seed: int


def play(attempt: Attempt) -> str:
    """The game's record. It is unfinished if it ran past the limit of rounds."""
    case, random = load_cases()[attempt.case], Random(f"{attempt.case} {attempt.seed}")
    game, seed = Game.shuffled(random, case.deck), random.getrandbits(32)
    while (seat := game.table.to_move) and round_of(game.table.turn) <= MOST_ROUNDS:
        name = attempt.stand_in if seat is case.seat else case.opponent
        game = game.play(player(name)(game, seed))
    return write_record(game)


def play_batch(case_id: str, games: int, seed: int) -> Score:
    """Hard's wins in the player's seat, against hard."""
    case = load_cases()[case_id]
    alpha = self_play(case.deck, games, seed).alpha_score()
    wins = alpha.wins if case.seat is Seat.ALPHA else alpha.finished - alpha.wins
    return Score(wins, alpha.finished, alpha.overlong)


def _winner(game: Game) -> Seat | None:
    return game.outcome.winner if game.outcome else None


def _figure(score: Score) -> str:
    if not score.finished:
        return ""
    low, high = score.interval()
    unfinished = f", {score.overlong} unfinished" if score.overlong else ""
    return f"{score.rate:.0%} ({100 * low:.0f}–{100 * high:.0f}) of {score.finished}{unfinished}"


def _wins(case: Case, played: Mapping[Attempt, Game]) -> list[Game]:
    return [
        game
        for attempt, game in played.items()
        if attempt.case == case.id and _winner(game) is case.seat
    ]


def table(seat: Seat, played: Mapping[Attempt, Game], batched: Mapping[str, Score]) -> str:
    """A row for each of a seat's cases, in Markdown."""
    winners = defaultdict(list)
    for attempt, game in played.items():
        winners[attempt.case, attempt.stand_in].append(_winner(game))
    columns = [f"{name.title()} wins" for name in _STAND_INS]
    rows = [[f"As {seat.title()}", "Against", *columns, "Wins with each feat"]]
    rows.append(["---"] * len(rows[0]))
    for case in road(seat):
        scores = {name: Score.of(winners[case.id, name], seat) for name in _STAND_INS}
        if case.id in batched:
            scores[Level.HARD] += batched[case.id]
        wins = _wins(case, played)
        counts = " and ".join(str(sum(map(feat.met_in, wins))) for feat in case.feats)
        name, feats = f"{case.number} {case.title.en}", f"{counts} of {len(wins)}"
        rows.append([name, case.opponent, *map(_figure, scores.values()), feats])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def keep_wins(cases: Iterable[Case], played: Mapping[Attempt, Game], folder: Path) -> None:
    """Write the shortest win with each feat. A feat that no game had keeps its old file."""
    folder.mkdir(parents=True, exist_ok=True)
    for case in cases:
        for feat in case.feats:
            if wins := list(filter(feat.met_in, _wins(case, played))):
                record = write_record(min(wins, key=lambda game: game.public.number))
                (folder / f"{case.id}-{feat.measure}.txt").write_text(record, encoding="utf-8")


def measure(
    cases: Sequence[Case], scale: float, seed: int, processes: int
) -> tuple[dict[Attempt, Game], dict[str, Score]]:
    """The games played one by one, and the batches' scores by case."""
    attempts = [
        Attempt(case.id, stand_in, seed + number)
        for opponent, plan in _GAMES.items()
        for case in cases
        if case.opponent is opponent
        for stand_in, games in plan.items()
        for number in range(max(1, round(games * scale)))
    ]
    size = max(1, round(_BATCHED_GAMES * scale))
    batches = [(case.id, size, seed) for case in cases if case.opponent is Level.HARD]
    with multiprocessing.get_context("spawn").Pool(processes) as pool:
        scores = pool.starmap_async(play_batch, batches)
        games = [read_record(record).game for record in pool.imap(play, attempts)]
        batched = {case: score for (case, *_), score in zip(batches, scores.get(), strict=True)}
    pairs = zip(attempts, games, strict=True)
    return {attempt: game for attempt, game in pairs if isinstance(game, Game)}, batched


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.campaign", description=__doc__)
    parser.add_argument(
        "--case", action="append", choices=list(load_cases()), help="play only these"
    )
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of games")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--processes", type=int, default=2)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="write a win for each feat")
    options = parser.parse_args(arguments)
    cases = [load_cases()[each] for each in options.case or load_cases()]
    played, batched = measure(cases, options.scale, options.seed, options.processes)
    print(*(table(seat, played, batched) for seat in (Seat.INVESTIGATOR, Seat.ALPHA)), sep="\n\n")
    if options.keep:
        keep_wins(cases, played, options.keep)


if __name__ == "__main__":
    main()
