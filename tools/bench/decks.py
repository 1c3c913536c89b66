"""How long the workshop takes to test a deck."""

import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import psutil

from engine import Deck, standard_deck
from engine.ai.worker import Worker
from engine.formats.deckfile import shipped_deck
from game.scenes.workshop.playtest.run import Playtest
from game.session.jobs import Jobs


def playtest(_: Path) -> Iterator[str]:
    """From a cold start to the first figures, the last free game and the end, beside Classic."""
    harmless = Deck(tuple(replace(face, reach=frozenset()) for face in standard_deck().faces))
    for name, deck in ("Lantern", shipped_deck("lantern")), ("deck with no reach", harmless):
        with Worker() as worker:
            began, times, free = time.monotonic(), [], ""
            run = Playtest(Jobs(worker, print), {}, (deck, standard_deck()))
            while run.running:
                time.sleep(1 / 15)
                if run.update():
                    used = sum(psutil.Process(worker.pid).cpu_times()[:2])
                    times.append(f"{time.monotonic() - began:.1f} s ({used:.1f} s of CPU)")
                    if run.forcing and not free:
                        free = times[-1]
        games = " + ".join(str(balance.games) for balance in run.balances)
        yield (
            f"{name}: first figures in {times[0]}, {games} games in {free}, "
            f"and the first actions too in {times[-1]}"
        )
