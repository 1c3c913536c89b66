"""What a case of the campaign adds to the table and to the end screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import Rect

from engine import Phrase
from game.app import App
from game.campaign import journey
from game.campaign.cases import Case
from game.campaign.feats import Feat
from game.look import palette, shapes
from game.look.text import CENTRE, LEFT, Style, display
from game.scenes import routes
from game.scenes.play.extras import Extras
from game.scenes.play.result import ResultScene, Sequel
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.session.runner import Runner
from game.session.session import Session
from game.table.layout import Layout, layout_for
from game.table.panels.feats import draw_feat
from game.table.view import View
from game.ui.buttons import Button, Tone
from game.ui.page import Page
from game.ui.spots import Spot

_HEIGHT, _GAP, _ROW = 134, 7, 49


class CasePanel(Extras):
    """The case's name and feats, under the notebook. `shown` gives what has been acted out."""

    def __init__(self, app: App, case: Case, runner: Runner, shown: Callable[[], View]) -> None:
        self._app, self._case, self._runner, self._shown = app, case, runner, shown
        self._held = journey.feats_held(case, app.storage.progress().cases)

    def make_room(self, layout: Layout) -> Layout:
        rest = layout.metrics.within(layout.notebook, bottom=_HEIGHT + _GAP)
        return replace(layout, notebook=rest)

    def help_costs(self) -> bool:
        return not (journey.aided(self._runner.session) or all(self._held))

    def standing(self, feat: Feat) -> Phrase:
        """How a feat stands in this game. It reads the view, which hides what the seat's does."""
        if journey.aided(self._runner.session):
            return Phrase("campaign.aided")
        count = feat.count(self._shown().game)
        if count is None:
            return Phrase("campaign.hidden")
        return (
            Phrase("campaign.missed")
            if feat.lost_at(count)
            else Phrase("campaign.count", count=count)
        )

    def draw(self, page: Page) -> None:
        metrics, case = page.metrics, self._case
        rect = metrics.within(
            layout_for(metrics, page.surface.size).notebook, bottom=0, height=_HEIGHT
        )
        shapes.panel(page.surface, metrics, rect)
        name = display(18, palette.GOLD, LEFT)
        page.write(
            case.title.phrase, name, metrics.within(rect, left=14, right=40, top=5, height=28)
        )
        query = shapes.badge("query", metrics.px(24), palette.PANEL_LIGHT, palette.QUIET)
        page.surface.blit(query, metrics.within(rect, right=0, width=34, top=7))
        for index, (feat, lit) in enumerate(zip(case.feats, self._held, strict=True)):
            row = metrics.within(rect, left=12, right=12, top=32 + _ROW * index, height=_ROW)
            draw_feat(page, row, feat, lit=lit, state=self.standing(feat), size=17)
        terms = Phrase("campaign.terms", differs=case.differs.unstressed, idea=case.idea.phrase)
        page.spot(Spot("case", rect, tip=terms))

    def end_screen(self) -> Scene | None:
        session = self._runner.session
        if outcome := session.game.outcome:
            return ResultScene(
                self._app, session, outcome, CaseEnding(self._app, self._case, session)
            )
        return None


class CaseEnding(Sequel):
    """The end of the story and the way on or, after a loss, the case's idea and another try."""

    def __init__(self, app: App, case: Case, session: Session) -> None:
        self._app, self._case, self._session = app, case, session
        self._won, self._earned = app.storage.progress().cases, journey.earned(case, session)
        self._next = None if self._earned is None else journey.next_case(self._won, case.seat)

    def state(self, feat: Feat, *, held: bool) -> Phrase:
        """What became of a feat."""
        if feat.measure in (self._earned or ()):
            return Phrase("campaign.earned")
        if held:
            return Phrase("campaign.earned_before")
        return Phrase("campaign.aided" if journey.aided(self._session) else "campaign.missed")

    def draw_in(self, page: Page, room: Rect) -> None:
        metrics, case = page.metrics, self._case
        words = case.idea if self._earned is None else case.ending
        style = Style(20, palette.GOLD, align=CENTRE)
        page.write(words.phrase, style, metrics.within(room, height=64))
        held = journey.feats_held(case, self._won)
        for index, (feat, lit) in enumerate(zip(case.feats, held, strict=True)):
            row = metrics.within(room, left=10, right=10, top=68 + 31 * index, height=30)
            draw_feat(page, row, feat, lit=lit, state=self.state(feat, held=lit))
        page.buttons(self._buttons(), metrics.within(room, bottom=0, height=52))

    def _buttons(self) -> list[Button]:
        app, session, lost = self._app, self._session, self._earned is None
        review = partial(Screen.REVIEW.open, app, session.game, session.players, session.notes)
        again = Button(
            "rematch", self._again, Phrase("campaign.again"), Tone.GOLD if lost else Tone.PLAIN
        )
        onward = Phrase("campaign.next" if self._next else "campaign.map")
        leave = Button("onward", self.back, onward, Tone.PLAIN if lost else Tone.GOLD)
        return [Button("review", review), *((leave, again) if lost else (again, leave))]

    def _again(self) -> None:
        routes.take_seats(self._app, self._case.deal(self._app.random))

    def back(self) -> None:
        routes.home(self._app)
        Screen.CAMPAIGN.open(self._app, self._next or self._case)
