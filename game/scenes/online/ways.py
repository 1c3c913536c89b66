"""Which ways a game may travel by, and the list of brokers, which players know as relays."""

from collections.abc import Callable, Hashable
from functools import partial

from pygame import Rect

from engine import Phrase, Problem
from game.app import App
from game.look import palette, shapes
from game.look.text import RIGHT, TOP, Style
from game.remote.brokers import MAX_BROKERS, Broker, read_broker, write_brokers
from game.scenes import sheets
from game.scenes.online.parts import GOOD, button, draw_line
from game.scenes.online.service import Online, literal
from game.scenes.scene import Scene
from game.storage.online_settings import DEFAULT_BROKERS
from game.ui.buttons import Button, Tone
from game.ui.page import Page
from game.ui.pager import Pager

_ROWS = 3
_FIELDS = {"address": 300, "user": 100, "password": 100}


class WaysScene(Scene):
    """Changing anything connects to nothing, unless the player is online already."""

    overlay = True

    def __init__(self, app: App, then: Callable[[], None] | None = None) -> None:
        super().__init__(app)
        self._online, self._then = Online.of(app), then
        self._pager = Pager(_ROWS)

    def draw(self, page: Page) -> None:
        metrics, online = page.metrics, self._online
        body = sheets.sheet(page, "button.ways", 1140, 830)
        form = sheets.Form(page, body, pitch=58)
        self._draw_switch(form, "nearby", on=bool(online.settings.nearby))
        form.remark("online.ways.about_nearby", lines=2)
        form = sheets.Form(page, metrics.within(body, top=128), pitch=58)
        self._draw_switch(form, "agreed", on=online.settings.agreed)
        form.remark("online.ways.about_agreed", lines=2)
        brokers = online.brokers
        for index, broker in enumerate(self._pager.shown(brokers)):
            self._draw_relay(
                page, metrics.within(body, left=200, top=246 + 62 * index, height=56), broker
            )
        if not brokers:
            draw_line(
                page, metrics.within(body, left=200, top=246, height=170), "online.ways.no_relay"
            )
        add = partial(self.app.stack.open, AddRelayScene(self.app))
        room, usual = len(brokers) < MAX_BROKERS, read_broker(DEFAULT_BROKERS)
        restore = partial(online.change, brokers=write_brokers([usual, *brokers]))
        buttons = [
            button("add_relay", add, enabled=room),
            button("usual_relays", restore, enabled=room and usual not in brokers),
            *self._pager.buttons(len(brokers)),
        ]
        page.buttons(buttons, metrics.within(body, left=200, top=436, height=46))
        last = sheets.Form(page, metrics.within(body, top=524)).row("online.ways.message")
        page.write("online.ways.about_message", sheets.REMARK, last.inflate(0, metrics.px(20)))
        sheets.footer(page, body, Button("done", self.back, tone=Tone.GOLD))

    def _draw_switch(self, form: sheets.Form, name: str, *, on: bool) -> None:
        labels: dict[Hashable, Phrase] = {
            True: Phrase("online.ways.on"),
            False: Phrase("online.ways.off"),
        }
        row = form.page.metrics.within(form.row(f"online.ways.{name}"), width=360)
        form.page.choice(name, row, labels, on, lambda value: self._online.change(**{name: value}))

    def _draw_relay(self, page: Page, row: Rect, broker: Broker) -> None:
        metrics = page.metrics
        page.surface.blit(shapes.box(row.size, metrics.px(8), "#2c2540"), row)
        page.write(
            literal(str(broker)), Style(20, elide=True), metrics.within(row, left=14, width=400)
        )
        if relay := self._online.lobby.mailbox.relays.get(broker):
            style = Style(18, GOOD if relay.ready else palette.SALMON, align=RIGHT)
            page.write(
                f"online.relay.{relay.state}", style, metrics.within(row, left=420, right=140)
            )
        rest = write_brokers(each for each in self._online.brokers if each != broker)
        remove = partial(self._online.change, brokers=rest)
        label = Phrase("online.button.remove")
        page.button(
            Button(("remove", broker), remove, label),
            metrics.within(row, right=8, width=120, top=7, height=42),
        )

    def back(self) -> None:
        self.app.stack.close()
        if self._then:
            self._then()


class AddRelayScene(Scene):
    """The address of a relay of one's own, and its account if it has one."""

    overlay = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._typed: dict[Hashable, str] = dict.fromkeys(_FIELDS, "")
        self._fault: Phrase | None = None

    def draw(self, page: Page) -> None:
        metrics = page.metrics
        body = sheets.sheet(page, "online.button.add_relay", 1060, 640)
        page.write("online.brokers.about", Style(21), metrics.within(body, height=170), TOP)
        form = sheets.Form(page, metrics.within(body, top=180))
        for name, limit in _FIELDS.items():
            row = form.row(f"online.brokers.field.{name}")
            page.entry(name, row, self._typed[name], limit, self._add, focused=name == "address")
        if self._fault:
            draw_line(page, metrics.within(body, top=356, height=96), self._fault, palette.SALMON)
        sheets.footer(page, body, Button("cancel", self.back), button("add", self._add, Tone.GOLD))

    def on_text(self, key: Hashable, text: str) -> None:
        if text != self._typed.get(key, text):
            self._typed[key], self._fault = text, None

    def _add(self) -> None:
        online = Online.of(self.app)
        try:
            broker = read_broker(*(text.strip() for text in self._typed.values()))
        except Problem as problem:
            self._fault = problem.phrase
            return
        others = [each for each in online.brokers if str(each) != str(broker)]
        online.change(brokers=write_brokers([broker, *others]))
        self.back()
