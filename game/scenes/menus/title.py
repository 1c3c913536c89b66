"""The title screen."""

from functools import partial

from engine import Phrase, Problem
from game.app import App
from game.look import art
from game.look.text import CENTRE, Style
from game.scenes import routes
from game.scenes.dialogs import Dialog
from game.scenes.menus.daily import DailyCard
from game.scenes.parts.quiet_life import LivingVillage
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.storage import SavedGame
from game.ui.buttons import Button, Tone
from game.ui.page import Page


def welcome(app: App) -> Dialog:
    """The greeting that a new player gets, once."""

    def translate() -> None:
        app.switch_language()
        Screen.WELCOME.open(app)

    app.change(tutorial_offered=True)
    choices = (
        Button("translate", translate, Phrase("language.other")),
        Button("teach_me", partial(Screen.LESSON.open, app, 0), tone=Tone.GOLD),
    )
    return Dialog(app, "welcome.title", Phrase("welcome.text"), *choices, dismiss="not_now")


def resume(app: App, saved: SavedGame) -> None:
    """Carry on with a saved game, or say why not."""
    try:
        routes.take_seats(app, app.autosave.load(saved))
    except Problem as problem:
        routes.tell(app, "error.file", problem.phrase)


class TitleScene(Scene):
    """The logo and the main menu."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._village = LivingVillage(app)
        self.refresh()

    def refresh(self) -> None:
        self._unsaved = [each for each in self.app.autosave.unsaved if not each.game.outcome]
        self._saves = self.app.storage.list_saves()
        self._daily = DailyCard(self.app)
        self.parts = self._village, self._daily

    def draw(self, page: Page) -> None:
        metrics, app = page.metrics, self.app
        self._village.draw(page)
        column = page.centred(620, 900).move_to(left=page.rect.width // 25)
        logo = art.picture(f"logo-{metrics.language}", metrics.px(620))
        page.surface.blit(logo, metrics.within(column, 0, 70, 0, 0))
        motto = Style(24, "#ecd3dc", align=CENTRE)
        page.write("title.motto", motto, metrics.within(column, 0, 348, 0, 40))
        menu = metrics.within(column, 90, 420, -90, 0)
        waiting = bool(self._unsaved or self._saves.unfinished or self._saves.damaged)
        rows = [
            [Button("continue", self._continue, tone=Tone.GOLD)] * waiting,
            [Screen.SETUP.button(app, Tone.PLAIN if waiting else Tone.GOLD)],
            [Screen.ONLINE.button(app)],
            [Screen.TUTORIAL.button(app), Screen.PUZZLES.button(app)],
            [Screen.GAMES.button(app), Screen.STATISTICS.button(app)],
            [Screen.WORKSHOP.button(app), Screen.RULES.button(app)],
            [Screen.SETTINGS.button(app), Button("quit", partial(routes.quit_game, app))],
        ]
        for index, row in enumerate(filter(None, rows)):
            page.buttons(row, metrics.within(menu, 0, 66 * index, 0, 54))
        self._daily.draw(page)

    def _continue(self) -> None:
        app, saves = self.app, self._saves
        latest = saves.unfinished[0] if saves.unfinished else None
        # The game that the player means may be the damaged one.
        doubtful = any(
            each.last_good and latest and each.last_good.ranked_at > latest.ranked_at
            for each in saves.damaged
        )
        if self._unsaved:
            routes.take_seats(app, self._unsaved[0])
        elif latest and not doubtful:
            resume(app, latest)
        else:
            Screen.GAMES.open(app, "damaged")
