"""The campaign's map, beside the chosen case's file."""

from functools import partial

from pygame import Rect

from engine import Phrase, Seat
from game.app import App
from game.campaign import journey
from game.campaign.cases import Case, road
from game.look import art, palette, shapes
from game.look.fonts import Lettering
from game.look.metrics import Metrics
from game.look.text import LEFT, Style, display
from game.scenes import routes, sheets
from game.scenes.campaign import valley
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.table.characters import Character
from game.table.panels.feats import draw_feat
from game.ui.buttons import Button, Tone
from game.ui.page import Page

_FILE_WIDTH, _GAP = 486, 14
_HEADING = display(18, palette.GOLD, LEFT)


class CampaignScene(Scene):
    """It opens on `case`, or else on the next to be won."""

    def __init__(self, app: App, case: Case | None = None) -> None:
        super().__init__(app)
        self._won = app.storage.progress().cases
        self._unfinished = app.storage.list_saves().unfinished
        self.case = case or journey.next_case(self._won) or road(Seat.INVESTIGATOR)[0]

    def preload(self, metrics: Metrics, size: tuple[int, int]) -> None:
        super().preload(metrics, size)
        valley.preload(metrics, self._won)

    def _choose(self, case: Case) -> None:
        self.case = case

    def draw(self, page: Page) -> None:
        metrics, (width, height) = page.metrics, valley.SIZE
        page.surface.blit(art.backdrop("night", page.surface.size))
        whole = page.centred(width + _GAP + _FILE_WIDTH, height)
        valley.draw(page, metrics.within(whole, width=width), self._won, self.case, self._choose)
        file = metrics.within(whole, right=0, width=_FILE_WIDTH).inflate(0, metrics.px(6))
        sheets.framed(page, file)
        body = metrics.within(file, left=26, right=26, top=20, bottom=22)
        self._draw_story(page, body)
        self._draw_terms(page, metrics.within(body, top=332))
        page.buttons(self._ways_in(), metrics.within(body, bottom=52, height=56))
        rules = Button("rules", partial(Screen.RULES.open, self.app, self.case.deck))
        page.buttons((Button("back", self.back), rules), metrics.within(body, bottom=0, height=44))

    def _draw_story(self, page: Page, body: Rect) -> None:
        metrics, case = page.metrics, self.case
        number = Phrase("campaign.number", number=case.number, seat=case.seat)
        seat = display(18, palette.SEAT_TEXT[case.seat])
        page.write(number, seat, metrics.within(body, height=28))
        page.write(
            case.title.phrase, display(32, palette.GOLD), metrics.within(body, top=26, height=46)
        )
        paper = metrics.within(body, top=78, height=162)
        page.surface.blit(shapes.box(paper.size, metrics.px(8), shapes.PAPER), paper)
        page.write(
            case.story.phrase,
            Style(21, palette.INK),
            metrics.within(paper, left=16, right=12, top=4, bottom=4),
        )
        row = metrics.within(body, top=250, height=74)
        opponent = Character(case.seat.opponent, case.opponent)
        art.stamp(
            page.surface, opponent.head(metrics, 70), (row.left + metrics.px(35), row.centery)
        )
        level = Phrase(f"level.{case.opponent}")
        against = Phrase("campaign.against", name=opponent.name, level=level)
        page.write(against, Style(21, face=Lettering.BOLD), metrics.within(row, left=82, height=30))
        page.write(
            opponent.about, Style(18, palette.QUIET), metrics.within(row, left=82, top=28), 0.2
        )

    def _draw_terms(self, page: Page, room: Rect) -> None:
        metrics, case = page.metrics, self.case
        page.write("campaign.differs", _HEADING, metrics.within(room, height=28))
        differs = Style(20, stress=palette.YELLOW)
        used = page.write(case.differs.phrase, differs, metrics.within(room, top=30, height=110), 0)
        below = metrics.within(room.move_to(top=used.bottom), top=8, height=80)
        page.write(case.idea.phrase, Style(19, palette.QUIET), below, 0)
        page.write("campaign.feats", _HEADING, metrics.within(room, top=228, height=28))
        held = journey.feats_held(case, self._won)
        for index, (feat, lit) in enumerate(zip(case.feats, held, strict=True)):
            row = metrics.within(room, top=258 + 32 * index, height=30)
            draw_feat(page, row, feat, lit=lit, state=Phrase("campaign.earned") if lit else None)
        page.write(
            "campaign.unaided",
            Style(17, palette.QUIET),
            metrics.within(room, top=322, height=50),
            0.2,
        )

    def _ways_in(self) -> list[Button]:
        case, tone = self.case, Tone.of(self.case.seat)
        if not journey.is_open(case, self._won):
            locked = Phrase("campaign.locked", number=case.number - 1)
            return [Button("begin", self._begin, locked, enabled=False)]
        if saved := next((each for each in self._unfinished if each.case == case.id), None):
            return [
                Button("begin", self._begin, Phrase("campaign.afresh")),
                Button("continue", partial(routes.resume, self.app, saved), tone=tone),
            ]
        label = Phrase("campaign.again" if case.id in self._won else "campaign.begin")
        return [Button("begin", self._begin, label, tone)]

    def _begin(self) -> None:
        routes.take_seats(self.app, self.case.deal(self.app.random))
