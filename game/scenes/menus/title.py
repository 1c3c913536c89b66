"""The title screen."""

from functools import partial

from engine import Phrase
from game.app import App
from game.look import art
from game.look.text import CENTRE, Style
from game.scenes import routes
from game.scenes.dialogs import Dialog
from game.scenes.menus.daily import DailyCard
from game.scenes.menus.lead import lead_for
from game.scenes.parts.quiet_life import LivingVillage
from game.scenes.routes import Screen
from game.scenes.scene import Scene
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


class TitleScene(Scene):
    """The logo, what to do next, the three ways to play, and the rest at the foot."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._village = LivingVillage(app)
        self.refresh()

    def refresh(self) -> None:
        self._lead = lead_for(self.app)
        self._daily = DailyCard(self.app)
        self.parts = self._village, self._daily

    def draw(self, page: Page) -> None:
        metrics, app = page.metrics, self.app
        self._village.draw(page)
        column = page.centred(620, 900).move_to(left=page.rect.width // 25)
        logo = art.picture(f"logo-{metrics.language}", metrics.px(620))
        page.surface.blit(logo, metrics.within(column, top=70))
        motto = Style(24, "#ecd3dc", align=CENTRE)
        page.write("title.motto", motto, metrics.within(column, top=348, height=40))
        self._lead.draw(page, metrics.within(column, left=20, right=20, top=420, height=180))
        ways = [route.button(app) for route in (Screen.CAMPAIGN, Screen.SETUP)]
        page.buttons(ways, metrics.within(column, left=60, right=60, top=624, height=56))
        page.button(
            Screen.ONLINE.button(app), metrics.within(column, left=60, right=60, top=690, height=56)
        )
        self._daily.draw(page)
        self._draw_foot(page)

    def _draw_foot(self, page: Page) -> None:
        """All the rest, small, in line with the language switch."""
        app, metrics = self.app, page.metrics
        buttons = [
            *(route.button(app) for route in (Screen.TUTORIAL, Screen.PUZZLES, Screen.RULES)),
            *(route.button(app) for route in (Screen.GAMES, Screen.STATISTICS)),
            *(route.button(app) for route in (Screen.WORKSHOP, Screen.SETTINGS)),
            Button("quit", partial(routes.quit_game, app)),
        ]
        place = metrics.within(page.rect, left=12, bottom=12, height=42)
        for button in buttons:
            place.width = button.width(metrics)
            page.button(button, place.copy())
            place.left = place.right + metrics.px(6)
