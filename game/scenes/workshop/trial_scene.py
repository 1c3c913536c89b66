"""Test this deck: what the AI makes of it, beside another deck."""

from pygame import Rect

from engine import Phrase, Problem
from game.app import App
from game.look import art, palette, shapes
from game.look.text import LEFT, Style, display
from game.scenes import routes, sheets
from game.scenes.scene import Scene
from game.scenes.workshop import charts
from game.scenes.workshop.picker import deck_button
from game.scenes.workshop.trial import GAMES, Results, Trial
from game.storage.decks import ListedDeck
from game.ui.buttons import Button, Tone
from game.ui.page import Page


class TrialScene(Scene):
    """Leaving it stops the games. Their figures stay in `results`."""

    def __init__(self, app: App, listed: ListedDeck, results: Results) -> None:
        super().__init__(app)
        self.deck = listed.deck()
        self._listed, self._results = listed, results
        self._begin(listed.nearest()[0])

    def _begin(self, other: ListedDeck) -> None:
        decks = self._listed.deck(), other.deck()
        self.jobs.cancel()
        self._other, self.trial = other, Trial(self.jobs, self._results, decks)

    def _compare_with(self, key: str) -> None:
        try:
            self._begin(self.app.storage.decks.get(key))
        except Problem as problem:
            routes.tell(self.app, "error.file", problem.phrase)

    def update(self, seconds: float) -> bool:
        return self.trial.update()

    def draw(self, page: Page) -> None:
        metrics, balances = page.metrics, self.trial.balances
        page.surface.blit(art.backdrop("night", page.surface.size))
        sheet = page.centred(1500, 876)
        sheets.framed(page, sheet)
        body = metrics.within(sheet, 32, 24, -32, -26)
        self._draw_decks(page, metrics.within(body, 0, 0, 0, 50))
        self._draw_progress(page, metrics.within(body, 0, 58, 0, 30))
        charts.draw_win_rate(page, metrics.within(body, 0, 98, 780, 244), balances)
        charts.draw_lengths(page, metrics.within(body, 794, 98, 0, 244), balances)
        charts.draw_cards(page, metrics.within(body, 0, 356, 940, 400), balances)
        charts.draw_pairs(page, metrics.within(body, 954, 356, 0, 400), balances)
        foot = metrics.within(body, 0, -58, 0, 0)
        page.write("trial.caveat", sheets.REMARK, metrics.within(foot, 4, 0, -500, 0))
        page.buttons(
            [self._stop_or_go(), Button("back", self.back)], metrics.within(foot, -482, 4, 0, 52)
        )
        page.default = "stop_or_go"

    def _draw_decks(self, page: Page, row: Rect) -> None:
        metrics = page.metrics
        title = display(32, palette.GOLD, LEFT)
        page.write("workshop.test", title, metrics.within(row, 4, 0, 340, 0))
        for left, colour in zip((360, 954), charts.COLOURS, strict=True):
            key = metrics.within(row, left, 13, 24, 24)
            page.surface.blit(shapes.box(key.size, metrics.px(5), colour), key)
        name = sheets.LABEL._replace(size=26, colour=charts.COLOURS[0], elide=True)
        page.write(self._listed.title, name, metrics.within(row, 396, 0, 400, 0))
        beside = sheets.REMARK._replace(align=1)
        page.write("trial.beside", beside, metrics.within(row, 800, 0, 140, 0))
        other = deck_button(self.app, self._other, self._compare_with)
        page.button(other, metrics.within(row, 990, 0, 0, 0))

    def _draw_progress(self, page: Page, row: Rect) -> None:
        metrics, trial = page.metrics, self.trial
        state = "running" if trial.running else "done" if trial.progress >= 1 else "stopped"
        words = Phrase(
            "trial.failed" if trial.failed else f"trial.progress.{state}",
            games=f"{trial.balances[0].games:,}",
            goal=f"{trial.goal:,}",
        )
        page.write(words, Style(20), metrics.within(row, 4, 0, 400, 0))
        bar = metrics.within(row, 410, 10, 0, 10)
        page.surface.fill(palette.PANEL_LIGHT, bar)
        page.surface.fill(palette.PAPER, (bar.topleft, (bar.width * trial.progress, bar.height)))

    def _stop_or_go(self) -> Button:
        trial = self.trial
        if trial.running:
            return Button("stop_or_go", trial.stop, Phrase("trial.stop"))
        more = Phrase("trial.more", games=f"{GAMES:,}")
        label = more if trial.progress >= 1 else Phrase("button.continue")
        return Button("stop_or_go", trial.go_on, label, Tone.GOLD)
