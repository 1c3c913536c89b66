"""The first online screen: begin or join a game, or go on with one."""

from collections.abc import Callable, Hashable
from functools import partial

from pygame import Rect

from engine import Phrase
from engine.rules.table import round_of
from game.app import App
from game.look import palette, shapes
from game.remote.channel import Channel, Delivery
from game.remote.code import write_code
from game.remote.logs import Stage
from game.remote.terms import NAME_LIMIT
from game.scenes import routes, sheets
from game.scenes.dialogs import Dialog
from game.scenes.online import clipboard
from game.scenes.online.parts import button, draw_line, draw_network
from game.scenes.online.service import Online, friend_of, literal
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.table.board.board import seat_head
from game.ui.buttons import Button, Tone
from game.ui.page import Page
from game.ui.pager import Pager

_ROWS = 4


def go_online(app: App) -> Scene:
    """The lobby or, the first time, what is sent and through whom."""
    online = Online.of(app)
    if online.settings.nearby is not None:
        return LobbyScene(app)

    def choose(*, network: bool) -> None:
        online.change(agreed=network, nearby=network)
        Screen.ONLINE.go(app)

    def after_ways() -> None:
        (Screen.ONLINE.open if online.settings.nearby is None else Screen.ONLINE.go)(app)

    hosts = ", ".join(each.host for each in online.brokers)
    relays = Phrase(
        "online.consent_relays" if hosts else "online.ways.no_relay", brokers=literal(hosts)
    )
    return Dialog(
        app,
        "button.online",
        Phrase("online.consent", relays=relays),
        Button("ways", partial(Screen.WAYS.open, app, then=after_ways)),
        button("only_messages", partial(choose, network=False)),
        button("agree", partial(choose, network=True), Tone.GOLD),
    )


class LobbyScene(Scene):
    """The games in which it is the player's turn come first."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._online = Online.of(app)
        self._online.connect()
        self._name = self._online.settings.name or app.settings.own_name
        self._pager = Pager(_ROWS)

    def draw(self, page: Page) -> None:
        metrics = page.metrics
        sheets.scenic(page, self.app)
        body = sheets.sheet(page, "button.online", 1100, 820)
        row = sheets.Form(page, body).row("form.name")
        page.entry("name", row, self._name, NAME_LIMIT, None)
        ways = [
            button("invite", partial(self._go, Screen.INVITE.go), Tone.GOLD),
            button("join", partial(self._go, Screen.JOIN.go), Tone.GOLD),
            button("paste_any", partial(self._go, clipboard.paste), tip=Phrase("online.tip.paste")),
        ]
        page.buttons(ways, metrics.within(body, top=62, height=60))
        pages = self._draw_games(page, metrics.within(body, top=142, height=100 * _ROWS))
        draw_network(page, metrics.within(body, bottom=62, height=84), self._online)
        sheets.footer(page, body, Button("back", self.back), Screen.WAYS.button(self.app), *pages)

    def _draw_games(self, page: Page, room: Rect) -> list[Button]:
        """Returns the buttons that turn the pages."""
        online, metrics = self._online, page.metrics
        channels = sorted(online.lobby.channels.values(), key=_urgency, reverse=True)
        games: list[Channel | str] = [*channels, *online.unopened]
        for index, game in enumerate(self._pager.shown(games)):
            row = metrics.within(room, top=100 * index, height=92)
            page.surface.blit(shapes.box(row.size, metrics.px(8), "#2c2540"), row)
            if isinstance(game, Channel):
                self._draw_game(page, row, game)
            else:
                self._draw_unopened(page, row, game)
        if not games and not online.loading:
            draw_line(page, room.inflate(metrics.px(-160), 0), "online.lobby.none")
        return self._pager.buttons(len(games))

    def _draw_game(self, page: Page, row: Rect, channel: Channel) -> None:
        metrics, match = page.metrics, channel.match
        page.surface.blit(
            seat_head(metrics, match.seat, 64),
            metrics.within(row, left=14, width=64, top=14, height=64),
        )
        words = metrics.within(row, left=92, right=300, top=8, bottom=4)
        heading = "online.lobby.against" if match.theirs else "online.lobby.alone"
        if channel.friend_here:
            heading = "online.lobby.against_here"
        players = Phrase(heading, seat=match.seat, name=friend_of(match))
        page.write(players, sheets.LABEL._replace(elide=True), metrics.within(words, height=36))
        facts = Phrase(
            "games.facts",
            state=_state(channel),
            time=f"{match.file.saved_at.astimezone():%m-%d %H:%M}",
        )
        urgent = _needs_player(channel)
        style = sheets.REMARK._replace(colour=palette.YELLOW if urgent else palette.QUIET)
        page.write(facts, style, metrics.within(words, top=38))
        label = Phrase("online.button.open" if match.stage.over else "button.continue")
        sit = partial(self._go, lambda app: Screen.ONLINE_GAME.go(app, channel))
        buttons = [Button(("open", match.file.id), sit, label, Tone.GOLD if urgent else Tone.PLAIN)]
        if match.stage.over or match.winner:
            buttons.append(self._delete_button(match.file.id, unsent=_unsent(channel)))
        page.buttons(
            buttons, metrics.within(row, right=12, width=144 * len(buttons) - 12, top=23, height=46)
        )

    def _draw_unopened(self, page: Page, row: Rect, game_id: str) -> None:
        style = sheets.REMARK._replace(colour=palette.SALMON, elide=True)
        problem = self._online.unopened[game_id]
        page.write(
            problem.phrase, style, page.metrics.within(row, left=18, right=160, top=2, bottom=2)
        )
        if problem.key != "online.open_elsewhere":
            page.button(
                self._delete_button(game_id),
                page.metrics.within(row, right=12, width=132, top=23, height=46),
            )

    def _delete_button(self, game_id: str, *, unsent: bool = False) -> Button:
        def delete() -> None:
            if self._online.attempt(lambda: self._online.lobby.delete(game_id)):
                self._online.unopened.pop(game_id, None)

        question = Phrase("online.ask.delete_unsent" if unsent else "ask.delete")
        confirm = Button("delete", delete, tone=Tone.RED)
        ask = partial(self.app.stack.open, Dialog(self.app, "button.delete", question, confirm))
        return Button(("delete", game_id), ask, Phrase("button.delete"))

    def on_text(self, key: Hashable, text: str) -> None:
        self._name = text

    def _go(self, go: Callable[[App], None]) -> None:
        self._online.change(name=self._name.strip())
        go(self.app)

    def back(self) -> None:
        self._online.change(name=self._name.strip())
        routes.home(self.app)


def _needs_player(channel: Channel) -> bool:
    match = channel.match
    return match.my_turn or match.rematch_offered or channel.may_claim or _must_copy(channel)


def _must_copy(channel: Channel) -> bool:
    match = channel.match
    waiting = match.stage is Stage.PLAYING and not match.my_turn
    return waiting and channel.delivery is Delivery.UNSENT


def _urgency(channel: Channel) -> tuple[object, ...]:
    match = channel.match
    return _needs_player(channel), not match.stage.over, match.file.saved_at


def _unsent(channel: Channel) -> bool:
    return channel.match.game is not None and not channel.match.delivered


def _state(channel: Channel) -> Phrase:
    match, game = channel.match, channel.match.game
    if match.rematch_offered:
        return Phrase("online.state.rematch")
    if match.winner:
        return Phrase("online.state.won" if match.winner is match.seat else "online.state.lost")
    if _must_copy(channel):
        return Phrase("online.state.unsent")
    if channel.may_claim:
        return Phrase("online.state.silent", count=match.waited.days)
    if game and match.stage is Stage.PLAYING:
        turn = game.table.turn
        moment = Phrase("games.round" if turn else "games.draft", round=round_of(turn))
        key = "online.state.my_turn" if match.my_turn else "online.state.their_turn"
        return Phrase(key, moment=moment)
    if match.stage is Stage.INVITING and not match.file.code:
        return Phrase("online.state.rematch_asked")
    return Phrase(f"online.state.{match.stage}", code=write_code(match.file.code))
