"""The menu of a game in play."""

from collections.abc import Callable
from functools import partial

from engine import Action, Phrase, Verb
from game.app import App
from game.scenes import routes
from game.scenes.dialogs import Dialog, MenuScene
from game.scenes.play.extras import Extras
from game.scenes.routes import Screen
from game.session import turns
from game.session.runner import Runner
from game.ui.buttons import Button, Tone


def open_menu(
    app: App,
    runner: Runner,
    decide: Callable[[Action], None],
    take_back: Callable[[int], None],
    extras: Extras,
) -> None:
    """Offer what the viewer may do besides playing on."""

    def asking(key: str, question: Phrase, act: Callable[[], None]) -> Button:
        dialog = Dialog(app, f"button.{key}", question, Button(key, act, tone=Tone.RED))
        return Button(key, partial(app.stack.open, dialog))

    session, seat = runner.session, runner.seat or runner.due
    buttons = [Screen.SETTINGS.button(app), routes.help_button(app)]
    if seat and seat in session.people and not session.game.outcome:
        casual = session.solo and not session.rated
        if casual and (number := turns.last_own_turn(session, seat)) is not None:
            question = Phrase(
                "campaign.take_back_costs" if extras.help_costs() else "ask.take_back"
            )
            buttons.append(asking("take_back", question, partial(take_back, number)))
        resign = partial(decide, Action(Verb.RESIGN, seat=seat))
        question = Phrase("rated.resign") if session.rated else Phrase("ask.resign", seat=seat)
        buttons.append(asking("resign", question, resign))
    leave = Button("save_and_leave" if session.people else "home", partial(routes.leave_game, app))
    app.stack.open(MenuScene(app, extras.menu([*buttons, leave])))
