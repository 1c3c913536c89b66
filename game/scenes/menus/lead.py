"""The one thing that the title screen puts first."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Rect

from engine import Phrase, Seat
from game.app import App
from game.campaign import journey
from game.campaign.cases import Case, load_cases
from game.look import art, palette, shapes
from game.look.text import LEFT, Style, display
from game.scenes import routes
from game.scenes.menus import daily
from game.scenes.routes import Screen
from game.session.session import Session
from game.storage import SavedGame
from game.storage.saves import SaveList
from game.table.characters import Character
from game.ui.buttons import Button, Tone
from game.ui.page import Page


class Lead(NamedTuple):
    """A face, a small line over a large one, and the button."""

    portrait: str
    caption: Phrase
    name: Phrase
    button: Button

    def draw(self, page: Page, rect: Rect) -> None:
        metrics = page.metrics
        shapes.panel(page.surface, metrics, rect, rim=palette.GOLD, line=2)
        head = art.head(self.portrait, metrics.px(136), palette.GOLD)
        art.stamp(page.surface, head, (rect.left + metrics.px(88), rect.centery))
        room = metrics.within(rect, left=174, right=20, top=14, bottom=18)
        page.write(self.caption, Style(20, palette.QUIET), metrics.within(room, height=30))
        page.write(self.name, display(28, align=LEFT), metrics.within(room, top=30, height=46))
        page.button(self.button, metrics.within(room, bottom=0, height=62))


def lead_for(app: App) -> Lead:
    """A game to go on with, the guided game, the next case, today's puzzle, or a new game."""
    saves, progress = app.storage.list_saves(), app.storage.progress()
    if waiting := _waiting(app, saves):
        return waiting
    if not (progress.lessons or progress.cases or saves.finished):
        teach = _gold(partial(Screen.LESSON.open, app, 0), "button.teach_me")
        return Lead("investigator", Phrase("lead.new_here"), Phrase("lead.guided"), teach)
    if case := journey.next_case(progress.cases):
        button = _gold(partial(Screen.CAMPAIGN.open, app, case), "lead.open_case")
        return _of_case(case, button)
    if daily.today() not in progress.days:
        solve = _gold(lambda: Screen.DAILY.open(app, daily.today()), "daily.solve")
        return Lead("seer", Phrase("lead.today"), daily.title_on(daily.today()), solve)
    new_game = _gold(partial(Screen.SETUP.open, app), "button.start")
    return Lead("wolf", Phrase("lead.all_done"), Phrase("lead.free_game"), new_game)


def _gold(press: Callable[[], object], label: str) -> Button:
    return Button("lead", press, Phrase(label), Tone.GOLD)


def _of_case(case: Case, button: Button) -> Lead:
    number = Phrase("campaign.number", number=case.number, seat=case.seat)
    opponent = Character(case.seat.opponent, case.opponent)
    return Lead(opponent.portrait, number, case.title.phrase, button)


def _waiting(app: App, saves: SaveList) -> Lead | None:
    unsaved = next((each for each in app.autosave.unsaved if not each.game.outcome), None)
    latest = next(iter(saves.unfinished), None)
    # The game that the player means may be the damaged one.
    doubtful = any(
        each.last_good and latest and each.last_good.ranked_at > latest.ranked_at
        for each in saves.damaged
    )
    if unsaved:
        return _resuming(unsaved, partial(routes.take_seats, app, unsaved))
    if latest and not doubtful:
        return _resuming(latest, partial(routes.resume, app, latest))
    return _resuming(None, partial(Screen.GAMES.open, app, "damaged")) if saves.damaged else None


def _resuming(game: Session | SavedGame | None, press: Callable[[], object]) -> Lead:
    button, caption = Button("continue", press, tone=Tone.GOLD), Phrase("lead.waiting")
    if game and (case := load_cases().get(game.case)):
        return _of_case(case, button)._replace(caption=caption)
    for seat in Seat:
        if game and (level := game.players[seat].level):
            opponent = Character(seat, level)
            return Lead(
                opponent.portrait, caption, Phrase("lead.against", name=opponent.name), button
            )
    return Lead("wolf", caption, Phrase("lead.game"), button)
