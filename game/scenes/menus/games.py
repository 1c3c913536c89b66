"""The list of saved games."""

from collections.abc import Callable, Hashable
from functools import partial

from pygame import Rect

from engine import Phrase, Problem, Seat
from game.app import App
from game.campaign.cases import load_cases
from game.look import palette, shapes
from game.look.text import CENTRE
from game.scenes import routes, sheets
from game.scenes.dialogs import Dialog, folder_button
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.session.session import Session
from game.storage import DamagedSave, SavedGame
from game.table.board.board import seat_head
from game.table.view import title
from game.ui.buttons import Button, Tone
from game.ui.page import Page
from game.ui.pager import Pager

_ROWS = 6


class GamesScene(Scene):
    """Unfinished, finished and damaged saves, a page at a time."""

    def __init__(self, app: App, tab: str = "unfinished") -> None:
        super().__init__(app)
        self._show(tab)
        self.refresh()
        if not self._entries():
            self._tab = (
                "unfinished" if self._saves.unfinished or not self._saves.finished else "finished"
            )

    def refresh(self) -> None:
        self._saves = self.app.storage.list_saves()
        self._rated = list(self.app.storage.stakes.games)

    def _entries(self) -> list[SavedGame | DamagedSave]:
        return list(getattr(self._saves, self._tab))

    def _show(self, tab: str) -> None:
        self._tab, self._pager = tab, Pager(_ROWS)

    def draw(self, page: Page) -> None:
        metrics, entries = page.metrics, self._entries()
        sheets.scenic(page, self.app)
        body = sheets.sheet(page, "button.games", 1100, 800)
        tabs: dict[Hashable, Phrase] = {
            name: Phrase(f"games.{name}", count=len(getattr(self._saves, name)))
            for name in ("unfinished", "finished", "damaged")
            if name != "damaged" or self._saves.damaged
        }
        page.choice("tab", metrics.within(body, height=46), tabs, self._tab, self._show)
        for index, entry in enumerate(self._pager.shown(entries)):
            row = metrics.within(body, top=62 + 91 * index, height=83)
            page.surface.blit(shapes.box(row.size, metrics.px(8), "#2c2540"), row)
            if isinstance(entry, SavedGame):
                self._draw_game(page, row, index, entry)
            else:
                self._draw_damaged(page, row, index, entry)
        if not entries:
            page.write("games.none", sheets.REMARK._replace(size=22, align=CENTRE), body)
        sheets.footer(page, body, *self._pager.buttons(len(entries)), Button("back", self.back))

    def _draw_game(self, page: Page, row: Rect, index: int, saved: SavedGame) -> None:
        metrics = page.metrics
        if saved.winner:
            page.surface.blit(
                seat_head(metrics, saved.winner, 56),
                metrics.within(row, left=12, width=56, top=13, height=56),
            )
        words = metrics.within(
            row, left=80 if saved.winner else 18, right=390 if saved.winner else 520
        )
        players = Phrase(
            "games.players", **{seat: title(saved.players[seat], seat) for seat in Seat}
        )
        name = case.title.phrase if (case := load_cases().get(saved.case)) else players
        page.write(name, sheets.LABEL._replace(elide=True), metrics.within(words, top=8, height=32))
        state = (
            f"games.won.{saved.winner}"
            if saved.winner
            else "games.round"
            if saved.round
            else "games.draft"
        )
        rated = saved.id in self._rated
        kinds = {"_rated": rated, "_practice": saved.practice, "_hinted": saved.hinted}
        facts = Phrase(
            "games.facts" + next((kind for kind, holds in kinds.items() if holds), ""),
            state=Phrase(state, round=saved.round),
            time=f"{saved.saved_at.astimezone():%Y-%m-%d %H:%M}",
        )
        page.write(facts, sheets.REMARK, metrics.within(words, top=38, height=42))
        acts: dict[str, Callable[[Session], None]] = {
            "continue": partial(routes.take_seats, self.app),
            "review" if saved.winner else "replay": partial(self._unless_at_stake, self._review),
            "export": partial(self._unless_at_stake, self._export),
        }
        buttons = [
            _row_button(name, index, partial(self._load, saved, act))
            for name, act in acts.items()
            if not (saved.winner if name == "continue" else rated)
        ]
        self._draw_buttons(page, row, index, saved, buttons)

    def _draw_damaged(self, page: Page, row: Rect, index: int, damaged: DamagedSave) -> None:
        style = sheets.REMARK._replace(colour=palette.SALMON, elide=True)
        page.write(
            damaged.problem.phrase,
            style,
            page.metrics.within(row, left=18, right=400, top=2, bottom=2),
        )
        buttons = []
        if good := damaged.last_good:
            restore = partial(self._load, good, partial(routes.take_seats, self.app))
            buttons.append(_row_button("last_good", index, restore))
        self._draw_buttons(page, row, index, damaged, buttons, width=190)

    def _draw_buttons(
        self,
        page: Page,
        row: Rect,
        index: int,
        entry: SavedGame | DamagedSave,
        buttons: list[Button],
        width: int = 128,
    ) -> None:
        delete = Button("delete", partial(self._delete, entry), tone=Tone.RED)
        loses = any(self._saves.holding(game_id) == [entry] for game_id in self._rated)
        question = Phrase("rated.delete" if loses else "ask.delete")
        ask = partial(self.app.stack.open, Dialog(self.app, "button.delete", question, delete))
        buttons = [*buttons, _row_button("delete", index, ask)]
        page.buttons(
            buttons,
            page.metrics.within(
                row, right=12, width=width * len(buttons) + 4 - 12, top=18, height=46
            ),
        )

    def _load(self, saved: SavedGame, act: Callable[[Session], None]) -> None:
        try:
            act(self.app.autosave.load(saved))
        except Problem as problem:
            routes.tell(self.app, "error.file", problem.phrase)

    def _unless_at_stake(self, act: Callable[[Session], None], session: Session) -> None:
        """A replay has hints, which neither a rating nor a case's feats would know of."""
        if session.game.outcome or not (session.rated or session.case):
            act(session)
        elif session.rated:
            routes.tell(self.app, "rated.title", Phrase("rated.closed"))
        else:
            routes.tell(self.app, "campaign.in_play", Phrase("campaign.closed"))

    def _review(self, session: Session) -> None:
        if session.game.outcome:
            Screen.REVIEW.open(self.app, session.game, session.players, session.notes)
        else:
            public = session.game.public
            Screen.REVIEW.open(self.app, public, session.players)

    def _export(self, session: Session) -> None:
        path = self.app.storage.export(session)
        text = Phrase(
            "games.exported" if session.game.outcome else "games.exported_public", path=str(path)
        )
        self.app.stack.open(
            Dialog(self.app, "button.export", text, folder_button(path.parent), dismiss="ok")
        )

    def _delete(self, entry: SavedGame | DamagedSave) -> None:
        self.app.attempt(lambda: self.app.autosave.delete(entry))
        self.refresh()


def _row_button(name: str, index: int, press: Callable[[], object]) -> Button:
    tone = Tone.GOLD if name in ("continue", "review", "last_good") else Tone.PLAIN
    return Button((name, index), press, Phrase(f"button.{name}"), tone)
