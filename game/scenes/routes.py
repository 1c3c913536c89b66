"""Every screen by name, and the ways between screens that more than one of them takes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from engine import Phrase, Problem, Seat, load_record
from game.app import App
from game.scenes.dialogs import Dialog, HelpScene
from game.scenes.route import LazyName, Route
from game.session import curtains
from game.session.curtains import Curtain
from game.session.session import Player, Session
from game.storage import SavedGame
from game.storage.decks import holds_deck
from game.ui.buttons import Button, Tone

# Screens lead to each other, so only mypy imports them here. The window opens sooner, too.
if TYPE_CHECKING:
    import game.scenes.campaign.campaign
    import game.scenes.learn.lesson
    import game.scenes.learn.puzzles
    import game.scenes.learn.review
    import game.scenes.learn.tutorial
    import game.scenes.menus.games
    import game.scenes.menus.rules
    import game.scenes.menus.settings
    import game.scenes.menus.setup
    import game.scenes.menus.title
    import game.scenes.online.invite
    import game.scenes.online.join
    import game.scenes.online.lobby
    import game.scenes.online.table
    import game.scenes.online.ways
    import game.scenes.play.briefing
    import game.scenes.play.curtains
    import game.scenes.play.play
    import game.scenes.play.result
    import game.scenes.statistics.statistics
    import game.scenes.workshop.workshop
else:
    game = LazyName("game")

_ASKING_FOR_A_FILE = ("workshop.import.heading", "error.file")


class Screen:
    """Where a scene can ask to go."""

    TITLE = Route(game.scenes.menus.title.TitleScene)
    WELCOME = Route(game.scenes.menus.title.welcome)
    SETUP = Route(game.scenes.menus.setup.SetupScene)
    GAMES = Route(game.scenes.menus.games.GamesScene)
    STATISTICS = Route(game.scenes.statistics.statistics.StatisticsScene)
    RULES = Route(game.scenes.menus.rules.RulesScene)
    SETTINGS = Route(game.scenes.menus.settings.SettingsScene)
    BRIEFING = Route(game.scenes.play.briefing.BriefingScene)
    HANDOFF = Route(game.scenes.play.curtains.HandoffScene)
    COVER = Route(game.scenes.play.curtains.CoverScene)
    PLAY = Route(game.scenes.play.play.PlayScene)
    RESULT = Route(game.scenes.play.result.ResultScene)
    CAMPAIGN = Route(game.scenes.campaign.campaign.CampaignScene)
    TUTORIAL = Route(game.scenes.learn.tutorial.TutorialScene)
    LESSON = Route(game.scenes.learn.lesson.LessonScene)
    PUZZLES = Route(game.scenes.learn.puzzles.PuzzlesScene)
    DAILY = Route(game.scenes.learn.puzzles.daily_scene)
    REVIEW = Route(game.scenes.learn.review.ReviewScene)
    WORKSHOP = Route(game.scenes.workshop.workshop.WorkshopScene)
    ONLINE = Route(game.scenes.online.lobby.go_online)
    WAYS = Route(game.scenes.online.ways.WaysScene)
    INVITE = Route(game.scenes.online.invite.InviteScene)
    JOIN = Route(game.scenes.online.join.JoinScene)
    ONLINE_GAME = Route(game.scenes.online.table.take_seat)


def start(app: App, record: Path | None = None) -> None:
    """The first screen."""
    home(app)
    if record:
        open_file(app, record)
    elif not app.settings.tutorial_offered:
        Screen.WELCOME.open(app)
    for problem in app.storage.problems():
        tell(app, "error.file", problem.phrase)
    try:
        if app.storage.settle_stakes():
            tell(app, "rated.title", Phrase("rated.vanished"))
    except Problem as problem:
        app.stack.notify(problem.phrase)


def home(app: App) -> None:
    """The title."""
    Screen.TITLE.go(app)


def leave_game(app: App) -> None:
    """Go from a game to the title, once it is saved or the player has been warned."""
    _once_saved(app, "leave", app.autosave.flush, partial(home, app))


def quit_game(app: App) -> None:
    """End the program, once everything is saved or the player has been warned."""
    _once_saved(app, "quit", app.flush, app.quit)


def _once_saved(
    app: App, way: str, flush: Callable[[], Problem | None], go: Callable[[], None]
) -> None:
    if isinstance(app.stack.top, Dialog) and app.stack.top.title == "unsaved.title":
        app.stack.close()
    if problem := flush():
        text = Phrase(f"unsaved.{way}", cause=problem.phrase)
        again = Button("try_again", partial(_once_saved, app, way, flush, go), tone=Tone.GOLD)
        anyway = Button("anyway", go, Phrase(f"unsaved.{way}_anyway"), Tone.RED)
        app.stack.open(Dialog(app, "unsaved.title", text, anyway, again))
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


def help_button(app: App) -> Button:
    """The button that opens the list of keys."""
    return Button("keys", partial(toggle_help, app))


def open_file(app: App, path: Path) -> None:
    """Take a file that was dropped on the window: the scene's, a deck, or else a record."""
    if not app.stack.top.on_drop(path):
        (import_deck if holds_deck(path) else open_record)(app, path)


def import_deck(app: App, path: Path) -> None:
    """Add the deck in a file to the player's, and choose it."""
    try:
        key = app.storage.decks.import_file(path)
    except Problem as problem:
        tell(app, "error.file", Phrase("error.deck", name=path.name, cause=problem.phrase))
    else:
        adopt_deck(app, key)


def adopt_deck(app: App, key: str) -> None:
    """Choose a deck that has just been imported. Whatever is on the screen goes on."""
    decks = app.storage.decks
    app.change(deck=key)
    if isinstance(app.stack.top, Dialog) and app.stack.top.title in _ASKING_FOR_A_FILE:
        app.stack.close()
    app.stack.top.refresh()
    if app.attempt(decks.flush):
        app.stack.notify(Phrase("workshop.imported", name=decks.get(key).title))


def open_record(app: App, path: Path) -> None:
    """Review a record from a file, or say what is wrong with it."""
    try:
        record = load_record(path)
    except Problem as problem:
        tell(app, "error.file", Phrase("error.record", name=path.name, cause=problem.phrase))
        return
    if app.storage.stakes.covers(record.game.public):
        tell(app, "rated.title", Phrase("rated.closed"))
        return
    players = {seat: Player(record.names.get(seat, "")) for seat in Seat}
    Screen.REVIEW.go(app, record.game, players)


def resume(app: App, saved: SavedGame) -> None:
    """Carry on with a saved game, or say why not."""
    try:
        take_seats(app, app.autosave.load(saved))
    except Problem as problem:
        tell(app, "error.file", problem.phrase)


def take_seats(app: App, session: Session) -> None:
    """Begin or resume a game, or pass it to the other person, behind whatever curtain is due."""
    unbriefed = curtains.needs_briefing(session)
    if unbriefed:
        # The table saves the game, but a new one could be closed before it gets that far.
        app.keep(session)
    viewer = curtains.viewer(session)
    match curtains.curtain_due(session):
        case Curtain.BRIEFING:
            Screen.HANDOFF.go(app, session, Seat.ALPHA, briefing=True)
        case Curtain.COVER:
            Screen.COVER.go(app, session)
        case Curtain.HANDOFF if viewer:
            Screen.HANDOFF.go(app, session, viewer)
        case None if unbriefed:
            Screen.BRIEFING.go(app, session)
        case _:
            Screen.PLAY.go(app, session, viewer)
