"""The ways into a rated game, which keep a player from leaving a lost one unfinished."""

from functools import partial

from engine import Phrase, Problem
from game.app import App
from game.scenes import routes
from game.scenes.dialogs import Dialog
from game.scenes.routes import Screen
from game.session.session import Session
from game.ui.buttons import Button, Tone


def begin(app: App, session: Session) -> None:
    """Start a new game. A rated one waits until the last rated one is finished or given up."""
    if session.rated:
        app.attempt(app.storage.settle_stakes)
    if not (session.rated and app.storage.stakes.games):
        routes.take_seats(app, session)
        return
    choices = (
        Button("give_up", partial(_give_up_for, app, session), Phrase("rated.give_up"), Tone.RED),
        Button("finish_it", partial(_finish, app), Phrase("rated.finish_it"), Tone.GOLD),
    )
    app.stack.open(Dialog(app, "rated.waiting_title", Phrase("rated.waiting"), *choices))


def _give_up_for(app: App, session: Session) -> None:
    stakes = app.storage.stakes
    if all(app.attempt(partial(stakes.give_up, game_id)) for game_id in stakes.games):
        routes.take_seats(app, session)


def _finish(app: App) -> None:
    in_play = app.storage.stakes.games
    saved = next((each for each in app.storage.list_saves().unfinished if each.id in in_play), None)
    try:
        if saved:
            routes.take_seats(app, app.autosave.load(saved))
        else:
            Screen.GAMES.open(app, "damaged")
    except Problem as problem:
        routes.tell(app, "error.file", problem.phrase)


def overtaken(app: App, session: Session) -> bool:
    """Whether another window has played on in a rated game. If so, this one goes there too."""
    resumed = app.storage.stakes.resumed(session)
    if resumed is not session:
        routes.take_seats(app, resumed)
        app.stack.notify(Phrase("rated.moved_on" if resumed.rated else "rated.counted"))
    return resumed is not session
