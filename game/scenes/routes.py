"""Which scene comes next. Scenes are imported late: they lead to each other, and start-up waits."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from engine import Phase, Phrase, Problem, Seat, load_record
from game import turns
from game.scenes.dialogs import Dialog, HelpScene
from game.sitting import Player, Sitting

if TYPE_CHECKING:
    from game.app import App


def start(app: App, record: Path | None = None) -> None:
    """The first screen."""
    from game.scenes.title import offer_tutorial

    home(app)
    if record:
        open_record(app, record)
    elif not app.settings.tutorial_offered:
        offer_tutorial(app)
    for problem in app.storage.problems():
        tell(app, "error.file", problem.phrase)


def home(app: App) -> None:
    """The title."""
    from game.scenes.title import TitleScene

    app.stage.go(TitleScene(app))


def tell(app: App, title: str, text: Phrase) -> None:
    """A message with one button."""
    app.stage.open(Dialog(app, title, text))


def toggle_help(app: App) -> None:
    """Open or close the list of keys."""
    if isinstance(app.stage.top, HelpScene):
        app.stage.close()
    else:
        app.stage.open(HelpScene(app))


def open_record(app: App, path: Path) -> None:
    """Review a record from a file, or say what is wrong with it."""
    from game.scenes.review import ReviewScene

    try:
        record = load_record(path)
    except Problem as problem:
        tell(app, "error.file", Phrase("error.record", name=path.name, cause=problem.phrase))
        return
    players = {seat: Player(record.names.get(seat, "")) for seat in Seat}
    app.stage.go(ReviewScene(app, record.game, players))


def viewer(sitting: Sitting) -> Seat | None:
    """Whose view the table should show now; None for the one that two people share."""
    match sitting.people:
        case []:
            return Seat.ALPHA
        case [person]:
            return person
    return None if sitting.game.table.phase is Phase.DRAFT else turns.seat_due(sitting)


def take_seats(app: App, sitting: Sitting) -> None:
    """Begin or resume a game, or pass it to the other person, behind whatever curtain is due."""
    from game.scenes.briefing import BriefingScene
    from game.scenes.curtains import CoverScene, HandoffScene
    from game.scenes.play import PlayScene

    seat = viewer(sitting)
    unbriefed = Seat.ALPHA in sitting.people and not sitting.briefed
    if unbriefed:
        # The table saves the game, but a new one could be closed before it gets that far.
        app.keep(sitting)
    if len(sitting.people) < len(Seat) or sitting.game.outcome:
        app.stage.go(BriefingScene(app, sitting) if unbriefed else PlayScene(app, sitting, seat))
    elif unbriefed:
        app.stage.go(HandoffScene(app, sitting, Seat.ALPHA, BriefingScene))
    elif turns.awaits_reply(sitting):
        app.stage.go(CoverScene(app, sitting))
    else:
        app.stage.go(HandoffScene(app, sitting, seat))
