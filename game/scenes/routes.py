"""Which scene comes next. Scenes are imported late: they lead to each other, and start-up waits."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from engine import Phase, Phrase, Problem, Seat, load_record
from game.scenes.dialogs import Dialog, HelpScene, UnsavedDialog
from game.session import turns
from game.session.session import Player, Session
from game.ui.buttons import Button, Tone

if TYPE_CHECKING:
    from game.app import App


def start(app: App, record: Path | None = None) -> None:
    """The first screen."""
    from game.scenes.menus.title import offer_tutorial

    home(app)
    if record:
        open_record(app, record)
    elif not app.settings.tutorial_offered:
        offer_tutorial(app)
    for problem in app.storage.problems():
        tell(app, "error.file", problem.phrase)


def home(app: App) -> None:
    """The title."""
    from game.scenes.menus.title import TitleScene

    app.stack.go(TitleScene(app))


def leave_game(app: App) -> None:
    """Go from a game to the title, once it is saved or the player has been warned."""
    _once_saved(app, "leave", app.autosave.flush, partial(home, app))


def quit_game(app: App) -> None:
    """End the program, once everything is saved or the player has been warned."""
    _once_saved(app, "quit", app.flush, app.quit)


def _once_saved(
    app: App, way: str, flush: Callable[[], Problem | None], go: Callable[[], None]
) -> None:
    if isinstance(app.stack.top, UnsavedDialog):
        app.stack.close()
    if problem := flush():
        text = Phrase(f"unsaved.{way}", cause=problem.phrase)
        again = Button("try_again", partial(_once_saved, app, way, flush, go), tone=Tone.GOLD)
        anyway = Button("anyway", go, Phrase(f"unsaved.{way}_anyway"), Tone.RED)
        app.stack.open(UnsavedDialog(app, "unsaved.title", text, anyway, again))
    else:
        go()


def tell(app: App, title: str, text: Phrase) -> None:
    """A message with one button."""
    app.stack.open(Dialog(app, title, text))


def toggle_help(app: App) -> None:
    """Open or close the list of keys."""
    if isinstance(app.stack.top, HelpScene):
        app.stack.close()
    else:
        app.stack.open(HelpScene(app))


def open_record(app: App, path: Path) -> None:
    """Review a record from a file, or say what is wrong with it."""
    from game.scenes.learn.review import ReviewScene

    try:
        record = load_record(path)
    except Problem as problem:
        tell(app, "error.file", Phrase("error.record", name=path.name, cause=problem.phrase))
        return
    players = {seat: Player(record.names.get(seat, "")) for seat in Seat}
    app.stack.go(ReviewScene(app, record.game, players))


def viewer(session: Session) -> Seat | None:
    """Whose view the table should show now; None for the one that two people share."""
    match session.people:
        case []:
            return Seat.ALPHA
        case [person]:
            return person
    return None if session.game.table.phase is Phase.DRAFT else turns.seat_due(session)


def take_seats(app: App, session: Session) -> None:
    """Begin or resume a game, or pass it to the other person, behind whatever curtain is due."""
    from game.scenes.play.briefing import BriefingScene
    from game.scenes.play.curtains import CoverScene, HandoffScene
    from game.scenes.play.play import PlayScene

    seat = viewer(session)
    unbriefed = Seat.ALPHA in session.people and not session.briefed
    if unbriefed:
        # The table saves the game, but a new one could be closed before it gets that far.
        app.keep(session)
    if len(session.people) < len(Seat) or session.game.outcome:
        app.stack.go(BriefingScene(app, session) if unbriefed else PlayScene(app, session, seat))
    elif unbriefed:
        app.stack.go(HandoffScene(app, session, Seat.ALPHA, BriefingScene))
    elif turns.awaits_reply(session):
        app.stack.go(CoverScene(app, session))
    else:
        app.stack.go(HandoffScene(app, session, seat))
