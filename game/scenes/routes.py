"""Every screen by name, and the ways between screens that more than one of them takes."""

from collections.abc import Callable
from enum import Enum
from functools import partial
from pathlib import Path
from pkgutil import resolve_name

from engine import Phrase, Problem, Seat, load_record
from game.app import App
from game.scenes.dialogs import Dialog, HelpScene
from game.scenes.scene import Scene
from game.session import curtains
from game.session.curtains import Curtain
from game.session.session import Player, Session
from game.storage.decks import holds_deck
from game.ui.buttons import Button, Tone

_ASKING_FOR_A_FILE = ("workshop.tools.import", "error.file")


class Screen(Enum):
    """Where a scene can ask to go. A screen's module is loaded when it is first shown."""

    TITLE = "menus.title:TitleScene"
    WELCOME = "menus.title:welcome"
    SETUP = "menus.setup:SetupScene"
    GAMES = "menus.games:GamesScene"
    STATISTICS = "statistics.statistics:StatisticsScene"
    RULES = "menus.rules:RulesScene"
    SETTINGS = "menus.settings:SettingsScene"
    BRIEFING = "play.briefing:BriefingScene"
    HANDOFF = "play.curtains:HandoffScene"
    COVER = "play.curtains:CoverScene"
    PLAY = "play.play:PlayScene"
    RESULT = "play.result:ResultScene"
    TUTORIAL = "learn.tutorial:TutorialScene"
    LESSON = "learn.lesson:LessonScene"
    PUZZLES = "learn.puzzles:PuzzlesScene"
    DAILY = "learn.puzzles:daily_scene"
    REVIEW = "learn.review:ReviewScene"
    WORKSHOP = "workshop.workshop:WorkshopScene"
    ONLINE = "online.lobby:go_online"
    RELAYS = "online.relays:RelaysScene"
    INVITE = "online.invite:InviteScene"
    JOIN = "online.join:JoinScene"
    ONLINE_GAME = "online.table:take_seat"

    def build(self, app: App, *arguments: object, **options: object) -> Scene:
        """Make the scene."""
        make: Callable[..., Scene] = resolve_name(f"game.scenes.{self.value}")
        return make(app, *arguments, **options)

    def go(self, app: App, *arguments: object, **options: object) -> None:
        """Show it in place of every other scene."""
        app.stack.go(self.build(app, *arguments, **options))

    def open(self, app: App, *arguments: object, **options: object) -> None:
        """Lay it over the present scene."""
        app.stack.open(self.build(app, *arguments, **options))

    def button(self, app: App, tone: Tone = Tone.PLAIN) -> Button:
        """A button that opens it. The key is the screen's name in lower case."""
        return Button(self.name.lower(), partial(self.open, app), tone=tone)


def start(app: App, record: Path | None = None) -> None:
    """The first screen."""
    home(app)
    if record:
        open_file(app, record)
    elif not app.settings.tutorial_offered:
        Screen.WELCOME.open(app)
    for problem in app.storage.problems():
        tell(app, "error.file", problem.phrase)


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
    """Take a file that was dropped on the window: a deck, or else a record."""
    (import_deck if holds_deck(path) else open_record)(app, path)


def import_deck(app: App, path: Path) -> None:
    """Add a deck to the player's and choose it. Whatever is on the screen goes on."""
    decks = app.storage.decks
    try:
        key = decks.take_in(path)
    except Problem as problem:
        tell(app, "error.file", Phrase("error.deck", name=path.name, cause=problem.phrase))
        return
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
    players = {seat: Player(record.names.get(seat, "")) for seat in Seat}
    Screen.REVIEW.go(app, record.game, players)


def take_seats(app: App, session: Session) -> None:
    """Begin or resume a game, or pass it to the other person, behind whatever curtain is due."""
    unbriefed = curtains.needs_briefing(session)
    if unbriefed:
        # The table saves the game, but a new one could be closed before it gets that far.
        app.keep(session)
    match curtains.curtain_due(session):
        case Curtain.BRIEFING:
            Screen.HANDOFF.go(app, session, Seat.ALPHA, briefing=True)
        case Curtain.COVER:
            Screen.COVER.go(app, session)
        case Curtain.HANDOFF:
            Screen.HANDOFF.go(app, session, curtains.viewer(session))
        case None if unbriefed:
            Screen.BRIEFING.go(app, session)
        case None:
            Screen.PLAY.go(app, session, curtains.viewer(session))
