"""Sets a deck's house rules."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from engine import Deck, Phrase
from engine.rules.deck import RULE_RANGES, HouseRules
from game.app import App
from game.look.text import TOP
from game.scenes import sheets
from game.scenes.scene import Scene
from game.scenes.workshop.editor import Editor
from game.ui.buttons import Button, Tone
from game.ui.page import Page

_PITCH = 142


def _value(rule: str, value: int) -> Phrase:
    if rule == "voters":
        return Phrase(f"house_rules.voters.{('half', 'more', 'fewer')[value]}")
    return Phrase("plain", text=str(value))


class HouseRulesScene(Scene):
    """A row of values for each rule, with the book's marked."""

    overlay = True

    def __init__(self, app: App, editor: Editor) -> None:
        super().__init__(app)
        self._editor = editor

    def draw(self, page: Page) -> None:
        metrics, deck = page.metrics, self._editor.listed.content
        rules = deck.rules if isinstance(deck, Deck) else HouseRules()
        body = sheets.sheet(page, "house_rules.title", 1100, 196 + _PITCH * len(RULE_RANGES))
        for index, (rule, allowed) in enumerate(RULE_RANGES.items()):
            row = metrics.within(body, top=6 + _PITCH * index, height=_PITCH)
            page.write(
                f"house_rules.{rule}.name", sheets.LABEL, metrics.within(row, width=240, height=48)
            )
            labels: dict[Hashable, Phrase] = {value: _value(rule, value) for value in allowed}
            book = getattr(HouseRules(), rule)
            labels[book] = Phrase("house_rules.book", value=labels[book])
            place = metrics.within(row, left=250, height=48)
            page.choice(rule, place, labels, getattr(rules, rule), partial(self._set, rule))
            about = metrics.within(row, left=256, top=54, bottom=4)
            page.write(f"house_rules.{rule}.about", sheets.REMARK, about, TOP)
        sheets.footer(page, body, Button("done", self.back, tone=Tone.GOLD))

    def _set(self, rule: str, value: int) -> None:
        self._editor.edit_deck(
            lambda deck: replace(deck, rules=replace(deck.rules, **{rule: value}))
        )
