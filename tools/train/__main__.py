"""Train the computer opponents by self-play, and write their weights."""

import argparse
import sys
from dataclasses import astuple, replace
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from engine import Problem, load_deck
from engine.ai.net.network import Nets, save_nets
from engine.ai.worker import use_one_thread
from tools.train.nets import nets_in, new_nets
from tools.train.run import TrainingProgress, TrainingSettings, for_adapters, train

_ROOT = Path(__file__).parents[2]


class Checkpoints:
    """Prints progress, and keeps the weights in files named for the seconds trained."""

    def __init__(self, folder: Path, seconds: float) -> None:
        self._folder, self._seconds = folder, seconds
        self._last = TrainingProgress(0, 0, 0, 0, 0)

    def latest(self) -> Path | None:
        return max(self._folder.glob("[0-9]*[0-9].npz"), default=None)

    def __call__(self, nets: Nets, progress: TrainingProgress) -> None:
        write(self._folder / f"{progress.seconds:06.0f}.npz", nets)
        _, games, nights, alpha, investigator = np.subtract(astuple(progress), astuple(self._last))
        self._last = progress
        if alpha + investigator:
            print(
                f"{progress.seconds / 60:5.1f} of {self._seconds / 60:.0f} minutes:",
                f"{progress.games:9,.0f} games, lately {nights / games:.1f} rounds each,",
                f"the Alpha winning {alpha / (alpha + investigator):.0%}",
                flush=True,
            )


def write(path: Path, nets: Nets) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".part")
    with draft.open("wb") as file:
        save_nets(file, nets)
    draft.replace(path)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.train", description=__doc__)
    parser.add_argument("--minutes", type=float, default=70, help="default: %(default)s")
    parser.add_argument("--processes", type=int, default=2, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--checkpoints", type=Path, default=_ROOT / "build" / "checkpoints")
    parser.add_argument("--resume", action="store_true", help="go on from the latest checkpoint")
    parser.add_argument("--start", type=Path, metavar="FILE", help="weights to begin from")
    parser.add_argument("--deck", type=Path, action="append", help="one of the decks to learn")
    parser.add_argument(
        "--varied", type=float, default=TrainingSettings.varied, help="share of made-up decks"
    )
    parser.add_argument(
        "--rate", type=float, default=TrainingSettings.rate, help="default: %(default)s"
    )
    parser.add_argument("--critic-only", action="store_true", help="leave the seats' nets alone")
    parser.add_argument(
        "--adapters-only", action="store_true", help="train only what Classic does not use"
    )
    parser.add_argument(
        "-o", "--output", type=Path, default=_ROOT / "assets" / "ai" / "weights.npz"
    )
    arguments = parser.parse_args()
    if arguments.minutes <= 0 or arguments.processes < 1:
        parser.error("--minutes and --processes must be above zero")
    if not 0 <= arguments.varied <= 1:
        parser.error("--varied must be from 0 to 1")
    if not all(map(find_spec, ("numba", "torch", "pytorch_optimizer"))):
        parser.error('training needs numba and torch: pip install ".[train]"')

    settings = TrainingSettings(
        arguments.minutes * 60, arguments.seed, arguments.processes, arguments.rate
    )
    try:
        decks = tuple(map(load_deck, arguments.deck)) if arguments.deck else settings.decks
    except Problem as problem:
        parser.error(f"--deck: {problem}")
    seats = () if arguments.critic_only else settings.seats
    settings = replace(settings, varied=arguments.varied, decks=decks, seats=seats)
    settings = for_adapters(settings) if arguments.adapters_only else settings
    checkpoints = Checkpoints(arguments.checkpoints, settings.seconds)
    latest = checkpoints.latest()
    if latest and not arguments.resume:
        parser.error(f"{arguments.checkpoints} holds an earlier run: add --resume, or empty it")
    if arguments.resume and not latest:
        parser.error(f"{arguments.checkpoints} holds no checkpoint")
    if start := latest or arguments.start:
        try:
            nets = nets_in(start)
        except ValueError as error:
            parser.error(str(error))
    else:
        nets = new_nets(np.random.default_rng(arguments.seed))

    use_one_thread()
    try:
        trained = train(nets, settings, checkpoints, int(latest.stem) if latest else 0)
        write(arguments.output, trained)
    except KeyboardInterrupt:
        print("Stopped. Add --resume to go on.", file=sys.stderr)
        return 130
    print(f"Wrote {arguments.output}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
