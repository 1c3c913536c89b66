"""Test this deck: what the AI makes of it, beside another deck."""

from dataclasses import replace
from pathlib import Path

from pygame import Rect

from engine import Game, Phrase, Problem, PublicGame, Seat, read_record
from engine.ai import Level
from engine.rules.table import round_of
from game.app import App
from game.look import art, palette, shapes
from game.look.text import LEFT, Style, display
from game.scenes import routes, sheets
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.scenes.workshop.picker import deck_button
from game.scenes.workshop.playtest import charts
from game.scenes.workshop.playtest.run import GAMES, Playtest, Results
from game.scenes.workshop.playtest.spreadsheet import spreadsheet
from game.scenes.workshop.sharing import export
from game.session.session import Player
from game.storage.decks import ListedDeck
from game.ui.buttons import Button, Tone
from game.ui.lists import Menu, Option
from game.ui.page import Page


class PlaytestScene(Scene):
    """Leaving it stops the games. Their figures stay in `results`."""

    def __init__(self, app: App, listed: ListedDeck, results: Results) -> None:
        super().__init__(app)
        self.deck = listed.deck()
        self._listed, self._results = listed, results
        self._samples: list[Game] = []
        self._begin(listed.nearest()[0])

    def _begin(self, other: ListedDeck) -> None:
        decks = self._listed.deck(), other.deck()
        self.jobs.cancel()
        self._other, self.playtest = other, Playtest(self.jobs, self._results, decks)

    def _compare_with(self, key: str) -> None:
        try:
            self._begin(self.app.storage.decks.get(key))
        except Problem as problem:
            routes.tell(self.app, "error.file", problem.phrase)

    def update(self, seconds: float) -> bool:
        return self.playtest.update()

    def _sample_menu(self) -> Menu:
        records = self.playtest.balances[0].samples
        self._samples += map(self._replayed, records[len(self._samples) :])
        options = [
            Option(index, Phrase("playtest.sample", number=index + 1, **_ending(game)))
            for index, game in enumerate(self._samples)
        ]
        return Menu("sample", options, self._watch, label=Phrase("playtest.watch"))

    def _replayed(self, record: str) -> Game:
        """The games are played without the deck's names and pictures, so they are put back."""
        played = read_record(record).game
        assert isinstance(played, Game)
        first, *later = played.public.history()
        game = Game(PublicGame(replace(first.table, deck=self._listed.deck())), played.wolves)
        for position in later:
            assert position.action
            game = game.play(position.action)
        return game

    def _watch(self, index: int) -> None:
        players = dict.fromkeys(Seat, Player(level=Level.HARD))
        Screen.REVIEW.open(self.app, self._samples[index], players, autoplay=True)

    def _export(self) -> None:
        app, listed = self.app, (self._listed, self._other)
        tested = [
            (each.title, each.deck(), balance)
            for each, balance in zip(listed, self.playtest.balances, strict=True)
        ]

        def write() -> Path:
            name = self._listed.title.say(app.language)
            return app.storage.decks.export_file(name, ".csv", spreadsheet(tested, app.language))

        export(app, "playtest.exported", write, viewable=True)

    def draw(self, page: Page) -> None:
        metrics, balances = page.metrics, self.playtest.balances
        page.surface.blit(art.backdrop("night", page.surface.size))
        sheet = page.centred(1500, 876)
        sheets.framed(page, sheet)
        body = metrics.within(sheet, left=32, right=32, top=24, bottom=26)
        self._draw_decks(page, metrics.within(body, height=50))
        self._draw_progress(page, metrics.within(body, top=58, height=30))
        charts.draw_win_rate(page, metrics.within(body, width=640, top=98, height=244), balances)
        charts.draw_lengths(
            page, metrics.within(body, left=654, width=440, top=98, height=244), balances
        )
        charts.draw_kills(page, metrics.within(body, left=1108, top=98, height=244), balances)
        charts.draw_cards(page, metrics.within(body, width=940, top=356, height=400), balances)
        charts.draw_pairs(page, metrics.within(body, left=954, top=356, height=400), balances)
        foot = metrics.within(body, bottom=0, height=58)
        page.write("playtest.caveat", sheets.REMARK, metrics.within(foot, left=4, right=800))
        samples, any_games = self._sample_menu(), balances[0].games > 0
        buttons = [
            replace(page.menu_button(samples), enabled=bool(samples.options)),
            Button("export", self._export, Phrase("playtest.export"), enabled=any_games),
            self._stop_or_go(),
            Button("back", self.back),
        ]
        page.buttons(buttons, metrics.within(foot, right=0, width=784, top=4, height=52))
        page.default = "stop_or_go"

    def _draw_decks(self, page: Page, row: Rect) -> None:
        metrics = page.metrics
        title = display(32, palette.GOLD, LEFT)
        page.write("workshop.test", title, metrics.within(row, left=4, width=340))
        for left, colour in zip((360, 954), charts.COLOURS, strict=True):
            key = metrics.within(row, left=left, width=24, top=13, height=24)
            page.surface.blit(shapes.box(key.size, metrics.px(5), colour), key)
        name = sheets.LABEL._replace(size=26, colour=charts.COLOURS[0], elide=True)
        page.write(self._listed.title, name, metrics.within(row, left=396, width=400))
        beside = sheets.REMARK._replace(align=1)
        page.write("playtest.beside", beside, metrics.within(row, left=800, width=140))
        other = deck_button(self.app, self._other, self._compare_with)
        page.button(other, metrics.within(row, left=990))

    def _draw_progress(self, page: Page, row: Rect) -> None:
        metrics, playtest = page.metrics, self.playtest
        state = "running" if playtest.running else "done" if playtest.progress >= 1 else "stopped"
        sort = "forcing" if playtest.forcing and state != "done" else "progress"
        words = Phrase(
            "playtest.failed" if playtest.failed else f"playtest.{sort}.{state}",
            games=f"{playtest.played[0]:,}",
            goal=f"{playtest.goal:,}",
        )
        page.write(words, Style(20), metrics.within(row, left=4, width=400))
        page.progress(playtest.progress, metrics.within(row, left=410, top=9, height=12))

    def _stop_or_go(self) -> Button:
        playtest = self.playtest
        if playtest.running:
            return Button("stop_or_go", playtest.stop, Phrase("playtest.stop"))
        more = Phrase("playtest.more", games=f"{GAMES:,}")
        label = more if playtest.progress >= 1 else Phrase("button.continue")
        return Button("stop_or_go", playtest.go_on, label, Tone.GOLD)


def _ending(game: Game) -> dict[str, object]:
    assert game.outcome
    return {"winner": game.outcome.winner, "round": round_of(game.table.turn)}
